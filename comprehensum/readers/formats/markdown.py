"""Markdown, read as the HTML that it stands for."""

import html
import re
from textwrap import dedent

from pyromark import Markdown, Options

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.front_matter import split_front_matter
from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.formats.web import add_html
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document

_RENDERER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
)

# Extensions that CommonMark takes for code or for text.
_ADMONITION = re.compile(r"\n(?:!!!|\?\?\?\+?|===) \S.*((?:\n(?: {4}|\t).*|\n *(?=\n))*)")
_DIRECTIVE = re.compile(r"\n:::.*")
_NOT_PROSE = re.compile(
    r"<p>(\$\$[^<]*\$\$|\{[{%][^<]*[%}]\}|(?:import [^<\n]* from |export (?:const|default) )[^<]*"
    r"|&lt;[A-Z][\w.]*\s[^<]*&gt;)</p>"
)
_CODE = r"<code\b[^<>]*>[^<]*</code>"
_EXTENSION_MARK = re.compile(
    rf"({_CODE})|\[\^[^\[\]\s<]+\]|(?<=<p>)\[![A-Za-z]+\][-+]?| ?\{{#[\w-]+\}}| ?\[\[[\w-]+\]\](?=</h\d>)"
    r"|\[\[(?:[^\[\]|\n<]*\|)?([^\W\d][^\[\]\n<]*)\]\]"
)

_TAG_WITHOUT_VALUES = re.compile(r"<([A-Za-z][\w-]*+)(?:\s[^<>=/]*+)?>")
_END_TAG = re.compile(r"</([\w-]+)")
_NEEDS_NO_END = {"br", "BR", "hr", "HR", "wbr", "p", "li", "dt", "dd", "tr", "td", "th"}
_PRODUCT = re.compile(r"<(?<=[0-9A-Za-z)]<)(em|strong)>([^<]*)</\1>(?=[0-9A-Za-z(])")
_SPECIAL_NAME = re.compile(
    r"<strong>(init|main|name|file|doc|dict|str|repr|len|iter|call|eq|hash|enter|exit|slots|future|pycache"
    r"|proto|dirname|[gs]et(?:attr|item)|\w+(?=</strong>(?:\(\)|\.py\b)))</strong>"
)


def read(source: Source) -> list[Document]:
    fields, text = split_front_matter(decode(source.data))
    text = _DIRECTIVE.sub("\n", _ADMONITION.sub(lambda found: f"\n\n{dedent(found[1])}\n", f"\n{text}"))
    markup = _NOT_PROSE.sub(r"<pre><code>\1</code></pre>", _RENDERER.html(text))
    if any(sign in markup for sign in ("[^", "[!", "{#", "[[")):
        markup = _EXTENSION_MARK.sub(lambda mark: mark[1] or mark[2] or "", markup)
    add_html(prose := Prose(source), _restore_text(markup, text))
    return [prose.document(**fields)]


def _restore_text(markup: str, text: str) -> str:
    """Put back what only looks like markup: List<String>, 2*3*4 and __init__."""
    tags = _NEEDS_NO_END | set(_END_TAG.findall(markup))
    markup = _TAG_WITHOUT_VALUES.sub(lambda tag: tag[0] if tag[1] in tags else html.escape(tag[0]), markup)
    starred, underlined = set(re.findall(r"\*([^*\n]+)(?=\*)", text)), set(re.findall(r"__([a-z]+)__", text))

    def product(found: re.Match[str]) -> str:
        sign = "*" if found[1] == "em" else "**"
        return f"{sign}{found[2]}{sign}" if html.unescape(found[2]) in starred else found[0]

    markup = _PRODUCT.sub(product, markup)
    return _SPECIAL_NAME.sub(lambda name: f"__{name[1]}__" if name[1] in underlined else name[0], markup)
