"""Markdown, through markdown-it-py."""

import html
import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document

_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_PARSER.parse("")  # It builds its rule lists on first use, which two threads must not do at once.

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_TITLE = re.compile(r"""^title ?[:=] *["']?(.*?)["']?$""", re.MULTILINE)
# Common extensions that CommonMark takes for text.
_NOT_PROSE = re.compile(
    r"\[\^[^\]]+\]:|\$\$|<[A-Za-z][\w.]*\s[^>]*>$|\{[{%].*[%}]\}$|import .* from [\"']", re.DOTALL
)
_EXTENSION_MARKS = re.compile(
    r"^\[[ xX]\] |^\[![A-Za-z]+\]|^(?::::|!!!).*|\[\^[^\]\s]+\]| ?\{#[\w-]+\}"
    r"|\[\[(?:[^\]|\n]*\|)?([^\]\n]*)\]\]",
    re.MULTILINE,
)
_HTML_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|table|figure|svg|summary)\b.*?(?:</\1>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_HTML_BLOCK = re.compile(r"<(/?(?:p|div|li|h[1-6]|blockquote|dd|dt))\b[^<>]*>", re.IGNORECASE)
_HTML_TAG = re.compile(r"<[^<>]*>")


def read(source: Source) -> list[Document]:
    text, title = decode(source.data), None
    if front := _FRONT_MATTER.match(text):
        text, title = text[front.end() :], found[1] if (found := _TITLE.search(front[2])) else None
    prose = Prose(source)
    in_html_table = False
    for opener, token in pairwise([Token("", "", 0), *_PARSER.parse(text)]):
        if token.type == "html_block":
            markup = "<table>" * in_html_table + token.content
            in_html_table = markup.count("<table") > markup.count("</table")
            _add_html(prose, markup)
        elif opener.type == "heading_open":
            prose.heading(_inline_text(token), int(opener.tag[1]))
        elif opener.type == "paragraph_open" and not in_html_table and _is_prose(token):
            prose.paragraph(_inline_text(token))
    return [prose.document(title)]


def _is_prose(inline: Token) -> bool:
    """Not so for a paragraph of nothing but links, images or code, such as badges and tables of contents."""
    if _NOT_PROSE.match(inline.content):
        return False
    links, linked = 0, ""
    for child in inline.children or ():
        if child.type in ("link_open", "link_close"):
            links += child.nesting
        elif child.type == "text" and links:
            linked = child.content
        elif child.type == "text" and any(map(str.isalpha, child.content)):
            return True
    return linked.endswith((".", "!"))


def _inline_text(inline: Token) -> str:
    pieces, struck = [], 0
    for child in inline.children or ():
        if child.type in ("s_open", "s_close"):
            struck += child.nesting
        elif struck:
            continue
        elif child.type == "text":
            pieces.append(_EXTENSION_MARKS.sub(lambda mark: mark[1] or "", child.content))
        elif child.type == "code_inline":
            pieces.append(child.content)
        elif child.type == "softbreak":
            pieces.append("\n")
        elif child.type == "hardbreak" or child.content.startswith("<br"):
            pieces.append(" ")
    return "".join(pieces)


def _add_html(prose: Prose, markup: str) -> None:
    pieces = ["p", *_HTML_BLOCK.split(_HTML_NOT_PROSE.sub("", markup))]
    for tag, inner in zip(pieces[::2], pieces[1::2], strict=True):
        text = html.unescape(_HTML_TAG.sub(lambda found: " " * found[0].startswith("<br"), inner))
        if tag[0] in "hH":
            prose.heading(text, int(tag[1]))
        else:
            prose.paragraph(text)
