"""Cells that were exported as HTML. "a < b" and List<String> are not."""

import html
import re

from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.source import Source

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_LINE_BREAK = re.compile(r" *</?br ?/?>(?! (?:tag|element)s?\b)[ \n]*", re.IGNORECASE)
_NAMES = (
    "a|b|blockquote|body|code|del|div|em|font|h[1-6]|hr|html|i|img|li|ol|p|pre|s|script|span|strike|strong"
    "|style|sub|sup|table|td|th|tr|u|ul"
)
_EVIDENT = re.compile(rf"</(?:{_NAMES})>|<(?:a href|img src)=|<p>(?! tag| element)|<hr ?/>", re.IGNORECASE)
_BRACKET = re.compile(r"<(?:!|/?([A-Za-z][\w:-]*)(?: */?>|(?:\s+[\w-]+){1,5}(?:>|=.)))?")
_ATTRIBUTE = re.compile("=[\"']")
_CLOSED = re.compile(r"</([\w:-]+)>")
_NEED_NO_END = {"br", "col", "hr", "img", "input", "li", "link", "meta", "p", "source", "td", "tr", "wbr"}


def without_markup(cell: str, source: Source) -> str:
    if "<" in cell and _EVIDENT.search(cell):
        return _rendered(cell, source)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _LINE_BREAK.sub("\n", cell)).strip()


def _rendered(cell: str, source: Source) -> str:
    from comprehensum.readers.formats.web import add_html  # Most tables never need its parser.

    closed = set(_CLOSED.findall(cell.lower()))

    def escaped(bracket: re.Match[str]) -> str:
        """What a person typed amid the markup is often not escaped."""
        name = (bracket[1] or "").lower()
        is_tag = name in closed or name in _NEED_NO_END or bracket[0] == "<!" or _ATTRIBUTE.search(bracket[0])
        return bracket[0] if is_tag else html.escape(bracket[0])

    if not closed & {"p", "div", "li"}:
        cell = cell.replace("\n", "<br>")
    add_html(prose := Prose(source), _BRACKET.sub(escaped, cell))
    return prose.document().text
