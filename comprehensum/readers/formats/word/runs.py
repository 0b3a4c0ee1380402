"""The text that a paragraph shows, with every tracked change accepted."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from comprehensum.readers.formats.scripts import Scripts, subscript
from comprehensum.readers.formats.symbols import as_drawn, symbol
from comprehensum.readers.formats.word.fields import Fields
from comprehensum.readers.formats.word.formulas import formula
from comprehensum.readers.formats.word.markup import Element, M, W, is_on, path
from comprehensum.readers.formats.word.styles import Look, Setting, Styles

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_EMOJI = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}"
_EMBEDDED = "{urn:schemas-microsoft-com:office:office}OLEObject"
_SIGNS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_UNSHOWN = {W + name for name in ("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "sectPr", "delText")}
_PICTURES = {f"{W}drawing", f"{W}pict", f"{W}object"}
_SYMBOLS = {f"{W}sym": W, f"{_EMOJI}symEx": _EMOJI}
_OFFSET_FIGURE = re.compile(r"[-−–+]?\d[\d,–+-]{0,5} ?")
"""Words too are moved off the baseline, by typesetters and by converters of PDF."""
_LONGEST_SCRIPT = 40
"""In characters. More than that is raised only for its looks."""
_CONTEXT = 40


def shown_children(parent: Element) -> Iterator[Element]:
    """Less what is deleted, a form's prompts, and all but one version of what is stored in several."""
    if parent.tag == f"{_COMPATIBILITY}AlternateContent":
        return islice(parent, 1)
    if parent.tag == f"{W}sdt" and is_on(parent.find(path("sdtPr/showingPlcHdr"))):
        return iter(())
    return (child for child in parent if child.tag not in _UNSHOWN)


class Line:
    """Gathers the runs of a paragraph, or of several whose marks are deleted."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._pieces: list[tuple[Look, str]] = []
        self.boxes: list[Element] = []
        """Text boxes, and any other blocks that stand inside it."""
        self.struck: list[str] = []
        self.kinds: set[str] = set()
        """Of the fields that its words are in."""
        self.listed: list[tuple[str, str]] = []
        """The kind and text of each run of a generated list, such as the contents."""
        self.has_picture = False

    def add(self, parent: Element, setting: Setting, fields: Fields, look: Look | None = None) -> None:
        for node in shown_children(parent):
            tag = node.tag
            if tag == f"{W}r":
                own = self._styles.look(node.find(f"{W}rPr"), setting)
                if own.white and not self._styles.is_on_white(node, setting):
                    own = own._replace(white=False)
                self.add(node, setting, fields, own)
            elif look and (text := self._content(node, look, fields)) is not None:
                self._show(text, look, fields)
            elif tag in (f"{M}oMath", f"{M}oMathPara"):
                text = formula(node, lambda run: self._math_run(run, setting, fields))
                self._show(f" {text} " if tag == f"{M}oMathPara" else text, Look(), fields)
            elif tag in (f"{W}fldSimple", f"{W}hyperlink"):
                fields.begin(node.get(f"{W}instr") or "HYPERLINK \\l " + node.get(f"{W}anchor", ""))
                if len(node):
                    fields.separate()
                self.add(node, setting, fields)
                self._show(fields.end(), Look(), fields)
            elif tag == f"{W}txbxContent":
                self.boxes.append(node)
            elif tag in (f"{W}p", f"{W}tbl", f"{W}altChunk"):
                self._show("\n", Look(), fields)
                self.add(node, setting, fields)
            elif len(node):
                self.add(node, setting, fields, look)

    def is_bold(self) -> bool:
        return all(look.bold for look, text in self._pieces if text.strip())

    def text(self, scripts: Scripts) -> str:
        stretches = [
            (*shift, "".join(text for _, text in pieces))
            for shift, pieces in groupby(self._pieces, lambda piece: (piece[0].script, piece[0].offset))
        ]
        written, before = [], ""
        for at, (script, offset, text) in enumerate(stretches):
            if not script and before[-1:].strip() and _OFFSET_FIGURE.fullmatch(text):
                script = offset
            if script and len(stretches) > 1 and len(text) <= _LONGEST_SCRIPT:
                after = stretches[at + 1][2][:_CONTEXT] if at + 1 < len(stretches) else ""
                text = subscript(text) if script == "subscript" else scripts.raised(text, before, after)
            written.append(text)
            before = (before + text[-_CONTEXT:])[-_CONTEXT:]
        return "".join(written)

    def _content(self, node: Element, look: Look, fields: Fields) -> str | None:
        """The text of a run's child, or None if it has to be looked into."""
        tag = node.tag
        if tag in (f"{W}t", f"{M}t"):
            return as_drawn((node.text or "").replace("\n", " "), look.font)
        if tag in _SYMBOLS:
            return symbol(node.get(f"{_SYMBOLS[tag]}char", ""), node.get(f"{_SYMBOLS[tag]}font", ""))
        if tag == f"{W}fldChar":
            return fields.mark(node)
        if tag == f"{W}instrText":
            fields.add_code(node.text or "")
        elif tag == _EMBEDDED and node.get("ProgID", "").startswith("Equation"):
            return "[formula]"  # It is stored as a picture, and a silent gap would change the sentence.
        elif tag in _PICTURES:
            self.has_picture = True
            return "" if look.hidden else None
        return _SIGNS.get(tag)

    def _math_run(self, run: Element, setting: Setting, fields: Fields) -> str:
        inner = Line(self._styles)
        # Here a tracked change stands inside the run, around its properties.
        look = self._styles.look(run.find(f".//{W}rPr"), setting)
        inner.add(run, setting, fields, look._replace(white=False))
        return "".join(text for _, text in inner._pieces)

    def _show(self, text: str, look: Look, fields: Fields) -> None:
        if look.white:  # Its spaces still part the words around it.
            text = re.sub(r"\S+", "", text)
        if not text or look.hidden or fields.in_code:
            return
        self.kinds |= fields.kinds
        if look.struck or look.struck_twice:
            self.struck.append(text)
        elif listed := fields.kinds & {"contents", "references"}:
            self.listed.append((min(listed), text))
        elif _is_note_mark(text, look, fields):
            self._pieces.append((Look(), " " * text[-1].isspace()))
        else:
            self._pieces.append((look, text))


def _is_note_mark(text: str, look: Look, fields: Fields) -> bool:
    """Word's own marks hold no text. These are typed in their style, or are raised links to notes."""
    is_mark = look.note_mark or (look.script == "superscript" and "note" in fields.kinds)
    return is_mark and not text.strip("0123456789,–-[]()*†‡§¶ ")
