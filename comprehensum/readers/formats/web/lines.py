"""What a block's own lines show: where its paragraphs end, and whether it is links, code or prose."""

import re
from collections.abc import Iterator

from comprehensum.readers.formats.prose import BULLETS, ends_sentence, is_prose_cell

BREAK = "\0"
"""Stands for <br>. The parser lets no such character through."""

_ITEM = re.compile(rf"\s*(?:[-+*–{BULLETS}]\s+(?=[^\W\d])|(?=\d{{1,2}}[.)] ))")
_RUNS_ON = re.compile(r"(?:,|\b(?:the|a|an|of|in|on|at|to|by|for|from|with|and|or|that))\s*$")
_LABEL = re.compile(r"(?:[^\W\d_]+ ){0,2}[^\W\d_]+ ?[:：]")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\x7f]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_SIGN_OF_CODE = re.compile(
    r"[{}=\\|<>]|\w_\w|\w\(|--\w|::|\S {3,}\S|;$|^ *(?:[#$%]|//|/\*)|\b\d\d:\d\d:\d\d\b", re.MULTILINE
)
_RULE = re.compile(r"^ *[-=_*~]{3,} *$", re.MULTILINE)


def paragraphs(text: str, unlinked: str) -> Iterator[tuple[str, str]]:
    """Each with its part of `unlinked`. Two line breaks end a paragraph, and one does in a list of lines."""
    if BREAK not in text:
        yield text, unlinked
        return
    run: list[tuple[str, str]] = []
    for line, plain in zip([*text.split(BREAK), ""], [*unlinked.split(BREAK), ""], strict=True):
        if line.strip():
            run.append((line, plain))
        elif run:
            yield from _joined(run)
            run = []


def _joined(run: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    is_wrapped = any(line.lstrip()[0].islower() or _RUNS_ON.search(line[-20:]) for line, _ in run)
    is_list = not is_wrapped and not ends_sentence(run[-1][0].rstrip())
    groups: list[list[tuple[str, str]]] = []
    for line, plain in run:
        item = _ITEM.match(line) if len(run) > 1 else None
        if item or is_list or not groups:
            groups.append([])
        marker = item[0] if item else ""
        groups[-1].append((line.removeprefix(marker), plain.removeprefix(marker)))
    for group in groups:
        yield " ".join(line for line, _ in group), " ".join(plain for _, plain in group)


def is_only_links(text: str, unlinked: str, *, in_list: bool) -> bool:
    """Labels aside, as in "Next: Setup". A link that is a sentence is prose, but not a list's question."""
    if len(unlinked) < 100 and ":" in unlinked:
        unlinked = _LABEL.sub("", unlinked).replace(" and ", "")
    if _WORD.search(unlinked):
        return False
    return not is_statement(text) or text.endswith(("…", "...")) or (in_list and text.endswith("?"))


def is_statement(text: str) -> bool:
    return ends_sentence(text) and is_prose_cell(text)


def preformatted_prose(text: str, *, is_marked_as_code: bool) -> list[tuple[str, bool]]:
    """Its paragraphs, each with whether it is prose. Amid code, a sentence is a comment or a message."""
    text = text.replace(BREAK, "\n")
    if not is_marked_as_code:
        parts = [part.strip() for part in _BLANK_LINE.split(_RULE.sub("", text))]
        judged = [(part, _is_plain_language(part)) for part in parts if part]
        in_sentences = sum(len(part) for part, is_prose in judged if is_prose and ends_sentence(part))
        if in_sentences > sum(len(part) for part, is_prose in judged if not is_prose):
            return [(item, is_prose) for part, is_prose in judged for item in _items(part)]
    return [(text, False)]


def _is_plain_language(text: str) -> bool:
    """Whether it has under one sign of code in 25 words."""
    return 25 * len(_SIGN_OF_CODE.findall(text)) < len(text.split())


def _items(paragraph: str) -> list[str]:
    return re.split(r"(?:^|\n) *[-+*] +(?=[^\W\d])", paragraph)
