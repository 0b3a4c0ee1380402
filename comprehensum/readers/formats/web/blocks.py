"""One walk over a page, which gives its text as a browser would break it into blocks."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from comprehensum.readers.formats.prose import is_prose_cell
from comprehensum.readers.formats.scripts import Scripts
from comprehensum.readers.formats.web import roles
from comprehensum.readers.formats.web.formulas import formula_text
from comprehensum.readers.formats.web.lines import BREAK, is_only_links, paragraphs, preformatted_prose
from comprehensum.readers.formats.web.parsing import Element, text_of
from comprehensum.readers.formats.web.styles import styled_tags

_NOTE_MARK = re.compile(r"\[[^\]]{1,25}\]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4}|[*†‡§]{1,3})\)?(?:[,–-] ?\d{1,3})*")
_ANCHOR_SIGN = re.compile("[¶#§↩↑^🔗⚓\u200b\ufe0e\ufe0f\ue000-\uf8ff ]+")
_EDIT_LINK = re.compile(r"\[[^\[\]]{1,50}\]\s*$")
_PICTURED_TEXT = re.compile(r"math|tex\b|emoji|smiley")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(slots=True)
class Block:
    text: str
    element: Element
    level: int = 0
    """Of a heading."""
    left_out: str | None = None
    """The kind of text that it is, if not prose."""
    is_linked: bool = False
    """Whether any of it is a link."""


@dataclass(slots=True)
class Box:
    """An element that breaks the line, and the range of the blocks in it."""

    element: Element
    tag: str
    start: int
    end: int = 0
    children: list["Box"] = field(default_factory=list)


class _Context(NamedTuple):
    """What an element hands down to its text."""

    left_out: str | None = None
    level: int = 0
    in_link: bool = False
    in_code: bool = False
    in_data_table: bool = False


def find_blocks(page: Element) -> tuple[list[Block], Box]:
    walk = _Walk(page)
    return walk.blocks, walk.root


class _Walk:
    def __init__(self, page: Element) -> None:
        self.blocks: list[Block] = []
        self.root = Box(page, "html", 0)
        self._styled, self._scripts = styled_tags(page), Scripts()
        self._boxes, self._context = [self.root], _Context()
        self._notes: set[str] = set()
        """The ids that note marks have pointed to."""
        self._pieces: list[str] = []
        self._unlinked: list[str] = []
        self._only_code = True
        self._in_preformatted = 0

        opened: list[tuple[str, _Context, int]] = []
        walker = etree.iterwalk(page, events=("start", "end"))
        for event, element in walker:
            if event == "start":
                tag = self._styled.get(element) or roles.acting_tag(element)
                if (text := self._replacement(element, tag)) is None:
                    opened.append((tag, self._context, len(self._pieces)))
                    self._open(element, tag)
                    text = element.text
                else:
                    opened.append(("", self._context, 0))
                    walker.skip_subtree()
            else:
                tag, context, first_piece = opened.pop()
                self._close(element, tag, first_piece)
                self._context, text = context, element.tail
            if text:
                self._write(text)
        self.root.end = len(self.blocks)

    def _write(self, text: str) -> None:
        self._pieces.append(text)
        if not self._context.in_link or text == BREAK:
            self._unlinked.append(text)
        if self._only_code and not self._context.in_code and _LETTER.search(text):
            self._only_code = False

    def _replacement(self, element: Element, tag: str) -> str | None:
        """The text that stands for an element whose content is not to be walked."""
        if tag == "br":
            return BREAK
        if tag == "math" or tag.endswith(":math"):
            return formula_text(element)
        if tag == "img":
            return str(element.get("alt", "")) if _PICTURED_TEXT.search(element.get("class", "")) else ""
        if tag in roles.UNREAD:
            if element.get("role") == "doc-noteref":
                self._notes.add(element.get("href", "").rpartition("#")[2])
            return text_of(element) if element.get("type", "").startswith("math/tex") else ""
        if tag == "noscript":  # A plea to turn scripts on, unless it is the whole text.
            return "" if len(text_of(element)) < 500 else None
        if tag in ("a", "sup") and self._is_mark(element, tag):
            return ""
        return "" if element.get("aria-hidden") == "true" and _repeats_a_formula(element) else None

    def _is_mark(self, element: Element, tag: str) -> bool:
        """A link to a note, or the sign of a heading's own link."""
        link = element if tag == "a" else element.find(".//a")
        if link is None or "#" not in (target := link.get("href", "")):
            return False
        text = text_of(element).strip()
        if (tag == "sup" or element.find("sup") is not None) and _NOTE_MARK.fullmatch(text):
            self._notes.add(target.rpartition("#")[2])
            return True
        in_sentence = text in "§#" and (element.tail or "").strip() and not self._context.level
        return bool(_ANCHOR_SIGN.fullmatch(text)) and not in_sentence

    def _open(self, element: Element, tag: str) -> None:
        if tag in roles.BLOCKS:
            if self._in_preformatted:
                self._write("\n")
            else:
                self._end_block()
                self._boxes[-1].children.append(box := Box(element, tag, len(self.blocks)))
                self._boxes.append(box)
                self._context = self._block_context(element, tag)
            self._in_preformatted += tag in roles.PREFORMATTED
        elif tag in roles.CONTROLS or (tag == "a" and element.get("href") is not None):
            self._context = self._context._replace(in_link=True)
        elif tag in roles.CODE:
            self._context = self._context._replace(in_code=True)

    def _block_context(self, element: Element, tag: str) -> _Context:
        context = self._context
        if tag == "main":  # even inside a menu that was never closed
            return _Context()
        is_note = element.get("id") in self._notes and tag not in ("section", "article", *roles.HEADINGS)
        if not context.left_out and (kind := "notes" if is_note else roles.kind_left_out(element, tag)):
            context = context._replace(left_out=kind)
        if tag == "table":
            return context._replace(in_data_table=bool(element.xpath("tr/th | */tr/th")))
        # A term that can be linked to opens an entry, as a function's signature does in a manual.
        level = 6 if tag == "dt" and element.get("id") else roles.HEADINGS.get(tag, 0)
        return context._replace(level=level) if level or (context.level and tag == "p") else context

    def _close(self, element: Element, tag: str, first_piece: int) -> None:
        if tag in roles.BLOCKS:
            self._in_preformatted -= tag in roles.PREFORMATTED
            if not self._in_preformatted:
                self._end_block()
                box = self._boxes.pop()
                box.end = len(self.blocks)
                self._judge(box)
        elif tag in ("sup", "sub") and len(self._pieces) > first_piece:
            text = "".join(self._pieces[first_piece:])
            before = "".join(self._pieces[max(first_piece - 8, 0) : first_piece])
            self._pieces[first_piece:] = [
                self._scripts.raised(text, before, _text_after(element))
                if tag == "sup"
                else Scripts.lowered(text)
            ]

    def _end_block(self) -> None:
        text, unlinked, only_code = "".join(self._pieces), "".join(self._unlinked), self._only_code
        self._pieces, self._unlinked, self._only_code = [], [], True
        if not text or text.isspace():
            return
        box, (kind, level, *_) = self._boxes[-1], self._context
        if box.tag in roles.PREFORMATTED:
            for part, is_prose in preformatted_prose(text, is_marked_as_code=_is_code(box.element)):
                self.blocks.append(Block(part, box.element, 0, kind or (None if is_prose else "code")))
        elif level:
            is_linked = text != unlinked
            text = _EDIT_LINK.sub("", text) if is_linked and re.search(r"\[[\s|]*\]\s*$", unlinked) else text
            self.blocks.append(Block(text.replace(BREAK, " "), box.element, level, kind, is_linked))
        else:
            for part, plain in paragraphs(text, unlinked):
                is_linked = part != plain
                own_kind = roles.NAVIGATION if is_linked and is_only_links(part, plain) else kind
                own_kind = own_kind or ("code" if only_code and _LETTER.search(part) else None)
                self.blocks.append(Block(part, box.element, 0, own_kind, is_linked))

    def _judge(self, box: Box) -> None:
        """Leave out what only the whole of an element shows not to be prose."""
        if box.start == box.end or box.end - box.start > 20:
            return
        inside = [
            block for block in self.blocks[box.start : box.end] if not block.left_out and not block.level
        ]
        kind = None
        if box.tag in ("td", "th"):
            kind = "tables"
            if self._context.in_data_table:
                inside = [block for block in inside if not is_prose_cell(block.text)]
            elif box.end - box.start > 2 or any(is_prose_cell(block.text) for block in inside):
                return
        elif box.tag == "li" and len(inside) == 1 and _is_cited_work(box.element, inside[0].text):
            kind = "references"
        elif len(inside) == 1 and _is_captioned_picture(box):
            kind = "captions"
        for block in inside if kind else ():
            block.left_out = kind


def _is_code(preformatted: Element) -> bool:
    """Marked as such, or coloured by a highlighter."""
    return bool(preformatted.xpath("boolean(.//code | .//samp | descendant::span[@class][3])"))


def _is_cited_work(item: Element, text: str) -> bool:
    cite = item.find(".//cite")
    return cite is not None and "." in (cited := text_of(cite)) and len(cited) > 0.7 * len(text)


def _is_captioned_picture(box: Box) -> bool:
    """A picture with one block of text, which the markup says belongs to it."""
    if box.tag not in ("figure", "div", "dl") or box.element.find(".//img") is None:
        return False
    if box.tag == "figure":
        return box.element.find(".//blockquote") is None
    return any("caption" in child.element.get("class", "") for child in box.children)


def _repeats_a_formula(element: Element) -> bool:
    """KaTeX and MathJax draw a formula beside its MathML."""
    return any(
        each is not None and each.find("math") is not None
        for each in (element.getprevious(), element.getnext())
    )


def _text_after(element: Element) -> str:
    while not element.tail:
        if (following := element.getnext()) is not None:
            return str(next(following.itertext(), ""))
        if (element := element.getparent()) is None or element.tag in roles.BLOCKS:
            return ""
    return str(element.tail)
