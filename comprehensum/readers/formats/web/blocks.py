"""One walk over a page, which gives its text as a browser would break it into blocks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from lxml import etree

from comprehensum.readers.formats.prose import CAPTION, ends_sentence, is_prose_cell, tidy, under_labels
from comprehensum.readers.formats.scripts import Scripts, subscript
from comprehensum.readers.formats.web import roles
from comprehensum.readers.formats.web.formulas import formula_text
from comprehensum.readers.formats.web.lines import (
    BREAK,
    is_only_links,
    is_statement,
    paragraphs,
    preformatted_prose,
)
from comprehensum.readers.formats.web.parsing import Element, text_of
from comprehensum.readers.formats.web.styles import styled_tags

_NOTE_MARK = re.compile(r"\[[^\]]{1,25}\]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4}|[*†‡§]{1,3})\)?(?:[,–-] ?\d{1,3})*")
_ANCHOR_SIGN = re.compile("[¶#§↩↑^🔗⚓\u200b\ufe0e\ufe0f\ue000-\uf8ff ]+")
_EDIT_LINK = re.compile(r"\[[^\[\]]{1,50}\]\s*$")
_EMPTY_BRACKETS = re.compile(r"\[[\s|]*\]\s*$")
_PICTURED_TEXT = re.compile(r"math|tex\b|emoji|smiley")
_PARTS_OF_CITATION = re.compile(r"\.[\"”]?\s+\S|[(,] ?[12]\d{3}\b")
_QUOTES = tuple('"“„«‘')
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(slots=True)
class Block:
    text: str
    element: Element
    level: int = 0
    """Of a heading."""
    left_out: str | None = None
    """The kind of text that it is, if not prose."""
    linked: int = 0
    """How many of its characters are in links."""


@dataclass(slots=True)
class Box:
    """An element that breaks the line and holds text, with the range of its blocks."""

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


_replaced: Callable[..., _Context] = cache(_Context._replace)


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
        if not self._context.in_link or text[0] == BREAK:
            self._unlinked.append(text)
        if self._only_code and not self._context.in_code and _LETTER.search(text):
            self._only_code = False

    def _replacement(self, element: Element, tag: str) -> str | None:
        """The text that stands for an element whose content is not to be walked."""
        if tag == "br":
            return BREAK * (1 + _follows_a_bold_line(element))
        if tag in ("svg", "input") and self._pieces and _LETTER.match((element.tail or "").lstrip()):
            shown = "descendant::text//text() | self::*[not(@type) or @type='text' or @type='number']/@value"
            return " ".join(element.xpath(shown))
        if tag == "math" or tag.endswith(":math"):
            return formula_text(element)
        if tag == "img":
            alt: str = element.get("alt", "")
            is_sign = len(alt) == 1 and not alt.isascii() and "".join(self._pieces[-2:]).strip()
            return alt if is_sign or _PICTURED_TEXT.search(element.get("class", "")) else ""
        if tag == "object" and (element.get("data") or element.get("classid")):
            return text_of(element) if _PICTURED_TEXT.search(element.get("class", "")) else ""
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
        link = element if tag == "a" else next(element.iter("a"), None)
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
                self._boxes.append(Box(element, tag, len(self.blocks)))
                self._context = self._block_context(element, tag)
            self._in_preformatted += tag in roles.PREFORMATTED
        elif tag in roles.CONTROLS or (tag == "a" and element.get("href") is not None):
            self._context = _replaced(self._context, in_link=True)
        elif tag in roles.CODE:
            self._context = _replaced(self._context, in_code=True)
        elif tag == "q" and not text_of(element).startswith(_QUOTES):
            self._write("“")

    def _block_context(self, element: Element, tag: str) -> _Context:
        context = self._context
        if tag == "main":  # even inside a menu that was never closed
            return _Context()
        is_note = element.get("id") in self._notes and tag not in ("section", "article", *roles.HEADINGS)
        if not context.left_out and (kind := "notes" if is_note else roles.kind_left_out(element, tag)):
            context = _replaced(context, left_out=kind)
        if tag == "table":
            return _replaced(context, in_data_table=bool(element.xpath("tr/th | */tr/th")))
        # A term that can be linked to opens an entry, as a function's signature does in a manual.
        level = 6 if tag == "dt" and element.get("id") else roles.HEADINGS.get(tag, 0)
        return _replaced(context, level=level) if level or (context.level and tag == "p") else context

    def _close(self, element: Element, tag: str, first_piece: int) -> None:
        if tag in roles.BLOCKS:
            self._in_preformatted -= tag in roles.PREFORMATTED
            if not self._in_preformatted:
                self._end_block()
                box = self._boxes.pop()
                box.end = len(self.blocks)
                if box.start < box.end:
                    self._boxes[-1].children.append(box)
                    self._judge(box)
        elif tag == "q" and not text_of(element).startswith(_QUOTES):
            self._write("”")
        elif tag in ("sup", "sub") and len(self._pieces) > first_piece:
            text = "".join(self._pieces[first_piece:])
            before = "".join(self._pieces[max(first_piece - 8, 0) : first_piece])
            self._pieces[first_piece:] = [
                self._scripts.raised(text, before, _text_after(element)) if tag == "sup" else subscript(text)
            ]

    def _end_block(self) -> None:
        if not self._pieces:
            return
        text, unlinked, only_code = "".join(self._pieces), "".join(self._unlinked), self._only_code
        self._pieces, self._unlinked, self._only_code = [], [], True
        if text.isspace():
            return
        box, (kind, level, *_) = self._boxes[-1], self._context
        if box.tag in roles.PREFORMATTED:
            for part, is_prose in preformatted_prose(text, is_marked_as_code=_is_code(box.element)):
                self.blocks.append(Block(tidy(part), box.element, 0, kind or (None if is_prose else "code")))
        elif level:
            linked = max(len(text) - len(unlinked), 0)
            text = _EDIT_LINK.sub("", text) if linked and _EMPTY_BRACKETS.search(unlinked) else text
            self.blocks.append(Block(tidy(text.replace(BREAK, " ")), box.element, level, kind, linked))
        else:
            for part, plain in paragraphs(text, unlinked):
                block = Block(tidy(part), box.element, 0, kind, linked=max(len(part) - len(plain), 0))
                if block.linked and is_only_links(block.text, plain, in_list=box.tag == "li"):
                    block.left_out = roles.NAVIGATION
                elif not kind and only_code and _LETTER.search(part) and not is_statement(block.text):
                    block.left_out = "code"
                elif not kind and CAPTION.match(block.text) and not ends_sentence(block.text):
                    block.left_out = "captions"
                self.blocks.append(block)

    def _judge(self, box: Box) -> None:
        """Leave out what only the whole of an element shows not to be prose."""
        if box.tag == "table":
            self._label_cells(box)
        if box.end - box.start > 20:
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
        elif inside and _is_caption(box):
            kind = "captions"
        for block in inside if kind else ():
            block.left_out = kind

    def _label_cells(self, table: Box) -> None:
        above: dict[int, str] = {}
        rows = (row for part in table.children for row in (part, *part.children) if row.tag == "tr")
        for number, row in enumerate(rows):
            columns = {cell: at for at, cell in enumerate(row.element)}
            texts = ["", *(self.blocks[cell.start].text for cell in row.children), ""]
            for cell, left, text, right in zip(row.children, texts, texts[1:], texts[2:], strict=False):
                column = columns.get(cell.element, -1)
                for block in self.blocks[cell.start : cell.end]:
                    if not (block.left_out or block.level):
                        block.text = under_labels(block.text, above.get(column, ""), left, right)
                if not number:
                    above[column] = text


def _is_code(preformatted: Element) -> bool:
    """Marked as such, or coloured by a highlighter."""
    return bool(preformatted.xpath("boolean(.//code | .//samp | descendant::span[@class][3])"))


def _is_cited_work(item: Element, text: str) -> bool:
    cite = next(item.iter("cite"), None)
    cited = "" if cite is None else text_of(cite)
    return len(cited) > 0.7 * len(text) and _PARTS_OF_CITATION.search(cited) is not None


def _is_caption(box: Box) -> bool:
    """Text in a picture's figure, or straight after a picture and marked as its caption."""
    if box.tag == "figure":
        return bool(box.element.xpath("descendant::img and not(descendant::blockquote)"))
    if "caption" not in box.element.get("class", "") or (picture := box.element.getprevious()) is None:
        return False
    return next(picture.iter("img"), None) is not None and not text_of(picture).strip()


def _follows_a_bold_line(line_break: Element) -> bool:
    """One that opens its block, and stands over a sentence as a heading would."""
    bold, block = line_break.getprevious(), line_break.getparent()
    if bold is None or bold.tag not in ("b", "strong") or bold.getprevious() is not None:
        return False
    return (
        not f"{block.text or ''}{bold.tail or ''}".strip() and _text_after(line_break).lstrip()[:1].isupper()
    )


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
