"""A document's paragraphs in reading order, through content controls, text boxes and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from comprehensum.readers.formats.headings import depth, has_usual_name
from comprehensum.readers.formats.prose import ends_sentence, is_prose_cell, under_labels
from comprehensum.readers.formats.scripts import Scripts
from comprehensum.readers.formats.word.fields import Fields, all_fields_end
from comprehensum.readers.formats.word.markup import TRUE, VALUE, Element, W, is_on, path, value
from comprehensum.readers.formats.word.runs import Line, shown_children
from comprehensum.readers.formats.word.styles import Setting, Styles, outline_level

_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_GALLERIES = {"Table of Contents": "contents", "Bibliographies": "references"}
_REGIONS = {"firstRow": 0x20, "lastRow": 0x40, "firstCol": 0x80, "lastCol": 0x100}
"""The parts of a table that its style may set apart, and their bits in w:tblLook."""
_LONGEST_HEADING, _LONGEST_TYPED_HEADING = 200, 80


@dataclass(slots=True)
class Block:
    text: str = ""
    level: int = 0
    """Of a heading."""
    is_styled: bool = False
    """The markup gives its level, which is otherwise guessed."""
    kind: str = ""
    """What the markup says it is, if not running text."""
    chunk: str = ""
    """The link to a file that is embedded here."""
    html: str = ""
    """Such a file's markup."""
    is_figure: bool = False
    """It holds a picture or a figure's number, or is in a table."""
    depth: int = 0
    """In a list."""


class Body:
    def __init__(self, body: Element, styles: Styles) -> None:
        self._body, self._styles, self._scripts = body, styles, Scripts()
        self._fields, self._fields_end = Fields(), all_fields_end(body)

    def blocks(self) -> list[Block]:
        return list(self._blocks(self._body, Setting()))

    def _blocks(self, parent: Element, around: Setting) -> Iterator[Block]:
        line, last = Line(self._styles), None
        for node in _find(parent, f"{W}p", f"{W}tbl", f"{W}altChunk", f"{W}sdt"):
            if node.tag == f"{W}p":
                if last is None and not len(node):
                    continue
                setting = around._replace(paragraph=self._style_of(node))
                line.add(node, setting, self._fields)
                last = node
                if not self._fields_end:  # One that is left open would swallow the rest of the text.
                    self._fields = Fields()
                if self._runs_on(node, setting):
                    continue
            if last is not None:
                yield from self._paragraph(last, line)
                line, last = Line(self._styles), None
            if node.tag == f"{W}tbl":
                yield from self._table(node)
            elif node.tag == f"{W}altChunk":
                yield Block(chunk=node.get(_LINK_ID, "?"))
            elif node.tag == f"{W}sdt":
                kind = _generated_kind(node)
                yield from (Block(block.text, kind=kind) for block in self._blocks(node, around))
        if last is not None:
            yield from self._paragraph(last, line)

    def _style_of(self, paragraph: Element) -> str:
        return value(paragraph, "pPr/pStyle") or self._styles.usual("paragraph")

    def _runs_on(self, paragraph: Element, setting: Setting) -> bool:
        """Whether it is one with the next: its mark is deleted or hidden, or it is a dropped capital."""
        if (properties := paragraph.find(f"{W}pPr")) is None:
            return False
        if (mark := properties.find(f"{W}rPr")) is not None:
            if mark.find(f"{W}del") is not None or mark.find(f"{W}moveFrom") is not None:
                return True
            # A hidden mark also sets a heading or a sentence on the line of the next.
            if is_on(mark.find(f"{W}vanish")) and not self._styles.role(setting.paragraph).level:
                return not ends_sentence("".join(paragraph.itertext(f"{W}t")).strip())
        frame = properties.find(f"{W}framePr")
        return frame is not None and frame.get(f"{W}dropCap") in ("drop", "margin")

    def _paragraph(self, paragraph: Element, line: Line) -> Iterator[Block]:
        is_figure = line.has_picture or "counter" in line.kinds
        if text := line.text(self._scripts).strip():
            level, kind = self._styles.role(style := self._style_of(paragraph))
            list_depth = self._styles.list_depth(paragraph, style)
            if (direct := outline_level(paragraph)) is not None:
                level, kind = direct, "" if direct else kind
            is_styled = level > 0
            if not (level or kind) and len(text) <= _LONGEST_TYPED_HEADING:
                level = _typed_heading_level(text, line, paragraph.find(path("pPr/numPr")) is not None)
            # People also give whole paragraphs a heading's style.
            level *= len(text) < _LONGEST_HEADING
            yield Block(text, level, is_styled, kind, is_figure=is_figure, depth=list_depth)
        elif is_figure:
            yield Block(is_figure=True)
        elif self._styles.role(self._style_of(paragraph)).kind == "preformatted":
            yield Block(kind="preformatted")  # A blank line there ends a paragraph.
        for box in line.boxes:
            yield from self._blocks(box, Setting())
        yield from (Block(text, kind=kind) for kind, text in line.listed)
        if line.struck:
            yield Block("".join(line.struck), kind="struck text")

    def _table(self, table: Element) -> Iterator[Block]:
        """A cell is read if it holds prose, or most of its column does. Labels and figures are not."""
        cells = [(column, row, blocks) for column, row, blocks in self._cells(table) if blocks]
        holds_prose = [
            is_prose_cell(" ".join(block.text for block in blocks if not block.kind))
            for _, _, blocks in cells
        ]
        votes = Counter[int]()
        for (column, row, _), prose in zip(cells, holds_prose, strict=True):
            votes[column] += 1 if prose else -(row > 0)
        may_lay_out = any(holds_prose)
        texts = {(column, row): blocks[0].text for column, row, blocks in cells}
        for (column, row, blocks), prose in zip(cells, holds_prose, strict=True):
            is_read = prose or len(cells) == 1 or (row > 0 and votes[column] > 0)
            for block in blocks:
                if not (is_read or block.kind or (block.is_styled and may_lay_out)):
                    block.level, block.kind = 0, "tables"
                elif len(blocks) == 1 < len(cells) and not block.is_styled:
                    block.level = 0
                if is_read and block.text and not (block.kind or block.level):
                    beside = (texts.get((column + step, row), "") for step in (-1, 1))
                    block.text = under_labels(block.text, texts.get((column, 0), "") * (row > 0), *beside)
                block.is_figure = True
                yield block

    def _cells(self, table: Element) -> Iterator[tuple[int, int, list[Block]]]:
        style = value(table, "tblPr/tblStyle") or self._styles.usual("table")
        styled = _styled_regions(table)
        rows = [row for row in _find(table, f"{W}tr") if len(row) and not _is_gone(row)]
        for number, row in enumerate(rows):
            cells = [c for c in _find(row, f"{W}tc") if len(c) and c.find(path("tcPr/cellDel")) is None]
            for column, cell in enumerate(cells):
                places = (number == 0, number == len(rows) - 1, column == 0, column == len(cells) - 1)
                regions = (name for name, is_in in zip(_REGIONS, places, strict=True) if is_in)
                setting = Setting(style, ("wholeTable", *filter(styled.__contains__, regions)))
                yield column, number, list(self._blocks(cell, setting))


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost of these, through whatever wraps them. A content control is a mere wrapper as a rule."""
    for child in shown_children(parent):
        if child.tag in tags and (child.tag != f"{W}sdt" or _generated_kind(child)):
            yield child
        elif len(child):
            yield from _find(child, *tags)


def _generated_kind(control: Element) -> str:
    if control.find(path("sdtPr/bibliography")) is not None:
        return "references"
    return _GALLERIES.get(value(control, "sdtPr/docPartObj/docPartGallery"), "")


def _is_gone(row: Element) -> bool:
    return row.find(path("trPr/del")) is not None or is_on(row.find(path("trPr/hidden")))


def _styled_regions(table: Element) -> set[str]:
    if (look := table.find(path("tblPr/tblLook"))) is None:
        return set(_REGIONS)
    bits = int(look.get(VALUE), 16) if re.fullmatch(r"[\da-fA-F]{1,4}", look.get(VALUE, "")) else 0
    return {
        name
        for name, bit in _REGIONS.items()
        if bits & bit or look.get(W + name.replace("Col", "Column")) in TRUE
    }


def _typed_heading_level(text: str, line: Line, is_listed: bool) -> int:
    """A heading made without a style: a short line in bold, or one of the usual names."""
    usual = has_usual_name(text)
    if not usual and (ends_sentence(text) or is_listed):
        return 0
    if line.is_bold() or (usual and not is_listed):
        return (depth(text) or (1 if usual else 8)) + 1
    return 0
