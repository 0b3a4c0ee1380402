"""Markdown, read as the HTML that it stands for."""

import html
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from textwrap import dedent
from typing import Any, cast

from pyromark import Markdown, Options

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.front_matter import split_front_matter
from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.formats.transcripts import (
    SAMPLE_LINES,
    as_transcript,
    transcript_cues,
    turn_opening,
)
from comprehensum.readers.formats.web import add_html
from comprehensum.readers.formats.web.lines import preformatted_prose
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
_LITERAL = re.compile(
    r"`[^`\n]*`|(?P<comment> ?\{/\*[^{}]*\*/\})"
    r"|(?P<signs>(?<![\\$])\$(?![\s\d])(?=[^$\n`]*[\\^])[^$\n`]+(?<![\s\\])\$"  # TeX
    r"|(?:(?<=\n)(?<![\"'}]\n)|(?<=\n[-*+] ))>(?==?\d))"  # ">5 mg" is no quotation.
)
_NOT_PROSE = re.compile(
    r"<p>(\$\$[^<]*\$\$|\{[{%][^<]*[%}]\}|&lt;[A-Z][\w.]*\s[^<]*&gt;"
    r"""|(?:import [^<\n]{1,200}? from ["']|export (?:const|default) )[^<]*)</p>"""
)
_CODE = r"<code\b[^<>]*>[^<]*</code>"
_EXTENSION_MARK = re.compile(
    rf"({_CODE})|\[\^[1-9]\d*\]|(?<=\w[.,;!?])(?:\[\^[\w-]+\])+(?=[\s<])"  # [^abc] may be a pattern.
    r"|(?<=<p>)\[![A-Za-z]+\][-+]?| ?\{#[\w-]+\}| ?\[\[[\w-]+\]\](?=</h\d>)"
    r"|(?<![0-9A-Za-z])\[\[(?:[^\[\]|\n<]*\|)?([^\W\d][^\[\]\n<]*)\]\]"
)
# Obsidian's. Neither "50%%" nor the second of "%%time and %%bash" is such a mark.
_COMMENT = re.compile(
    rf"{_CODE}|<[^<>]*>|(?P<space> ?)(?<!\d)%%(?P<body>(?:{_CODE}|[^%]|%(?!%))*+)"
    r"(?!(?<= )%%\w)%%(?=(?P<next>\w?))"
)
_CODE_BLOCK = re.compile(r"<pre><code>([^<]*)</code></pre>")

_TAG_WITHOUT_VALUES = re.compile(r"<([A-Za-z][\w-]*+)(?:\s[^<>=/]*+)?>")
_TAG_NAME = re.compile(r"<(/?[\w-]+)")
_COMPONENT = re.compile(r"<(/?)(?=[A-Z][a-z])")
_NEEDS_NO_END = {"br", "BR", "hr", "HR", "wbr", "p", "li", "dt", "dd", "tr", "td", "th"}
_PRODUCT = re.compile(r"<(?<=[0-9A-Za-z)]<)(em|strong)>([^<]*)</\1>(?=[0-9A-Za-z(])")
_SPECIAL_NAME = re.compile(
    r"<strong>(init|main|name|file|doc|dict|str|repr|len|iter|call|eq|hash|enter|exit|slots|future|pycache"
    r"|proto|dirname|[gs]et(?:attr|item)|\w+(?=</strong>(?:\(\)|\.py\b)))</strong>"
)


def read(source: Source) -> list[Document]:
    fields, text = split_front_matter(decode(source.data).replace("\0", ""))
    text = _with_turns_apart(text)
    text = _DIRECTIVE.sub("\n", _ADMONITION.sub(lambda found: f"\n\n{dedent(found[1])}\n", f"\n{text}"))
    markup = _NOT_PROSE.sub(r"<pre><code>\1</code></pre>", _rendered(_LITERAL.sub(_escaped, text)))
    if any(sign in markup for sign in ("[^", "[!", "{#", "[[")):
        markup = _EXTENSION_MARK.sub(lambda mark: mark[1] or mark[2] or "", markup)
    markup = _restore_signs(_restore_tags(markup), text)
    add_html(prose := Prose(source), _COMMENT.sub(_uncommented, markup) if "%%" in markup else markup)
    return [as_transcript(prose.document(**fields))]


def _with_turns_apart(text: str) -> str:
    """A transcript's lines would run on as one paragraph."""
    sample = "\n".join(text.split("\n", 2 * SAMPLE_LINES)[: 2 * SAMPLE_LINES]).replace("**", "")
    if not transcript_cues("".join(sample.split("```")[::2]).split("\n")):
        return text
    lines = []
    for line in text.split("\n"):
        plain = " ".join(line.replace("**", "").split())
        opening = turn_opening(plain, is_bold=line.startswith("**"))
        lines.append(f"\n{line}" + "\n" * (opening == plain) if opening else line)
    return "\n".join(lines)


def _rendered(text: str) -> str:
    """People indent prose too. A fence is meant for code, whatever it holds."""

    @cache
    def indented() -> set[str]:
        pairs = pairwise(cast("Iterable[Any]", _RENDERER.events(text)))
        return {
            inside["Text"]
            for event, inside in pairs
            if event == {"Start": {"CodeBlock": "Indented"}} and "Text" in inside
        }

    def judged(block: re.Match[str]) -> str:
        content = html.unescape(block[1])
        is_prose = all(is_prose for _, is_prose in preformatted_prose(content, is_marked_as_code=False))
        return _RENDERER.html(dedent(content)) if is_prose and content in indented() else block[0]

    return _CODE_BLOCK.sub(judged, _RENDERER.html(text))


def _uncommented(found: re.Match[str]) -> str:
    """Its tags stay, so that blocks still end. Only a comment that opens a line may run over several."""
    body = found["body"]
    if body is None or ("</p>" in body and found.string[found.start() - 1] not in ">\n"):
        return found[0]
    return found["space"] * bool(found["next"]) + "".join(re.findall(r"<[^<>]*>", body))


def _escaped(found: re.Match[str]) -> str:
    """Signs that CommonMark would take for its own. MDX's comments go, and code stays as it is."""
    if found["signs"]:
        return re.sub(r"[\\*_]|^>", lambda sign: f"&#{ord(sign[0])};", found[0])
    return "" if found["comment"] else found[0]


def _restore_tags(markup: str) -> str:
    """A tag that nothing closes is text, as in List<String>. MDX's <Title> is not HTML's <title>."""
    counts = Counter(_TAG_NAME.findall(markup))

    def restored(tag: re.Match[str]) -> str:
        opened, closed = counts[tag[1]], counts[f"/{tag[1]}"]
        is_a_word = markup[tag.start() - 1] not in ">\n" and markup[tag.end() : tag.end() + 1] in " .,;:)"
        is_text = tag[1] not in _NEEDS_NO_END and (not closed or (opened > closed and is_a_word))
        return html.escape(tag[0]) if is_text else tag[0]

    return _COMPONENT.sub(r"<\1mdx-", _TAG_WITHOUT_VALUES.sub(restored, markup))


def _restore_signs(markup: str, text: str) -> str:
    """Put back those that only look like emphasis: 2*3*4 and __init__."""
    starred, underlined = set(re.findall(r"\*([^*\n]+)(?=\*)", text)), set(re.findall(r"__([a-z]+)__", text))

    def product(found: re.Match[str]) -> str:
        sign = "*" if found[1] == "em" else "**"
        return f"{sign}{found[2]}{sign}" if html.unescape(found[2]) in starred else found[0]

    markup = _PRODUCT.sub(product, markup)
    return _SPECIAL_NAME.sub(lambda name: f"__{name[1]}__" if name[1] in underlined else name[0], markup)
