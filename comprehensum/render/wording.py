"""Phrases and citations that every format words alike. For people, sentences count from 1."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from comprehensum.render.safe import one_line
from comprehensum.results import Link, Sentence, Span, Summary, SummarySentence
from comprehensum_shared.text.english import MONTHS

_OWN_CITATION = re.compile(r"\[\d[\d,;\s–-]*\]")

_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")


class Cited(NamedTuple):
    paragraphs: list[list[tuple[str, str]]]
    """Each sentence with its citation mark."""
    sources: list[str]
    """In the order of their numbers."""


def cite(summary: Summary, escape: Callable[[str], str] = one_line) -> Cited:
    """Number each file and page, or speaker and time, as it is first cited."""
    # A paper's own "[12]" must not pass for one of ours.
    mark = "[source {}]" if _OWN_CITATION.search(summary.text) else "[{}]"
    numbers: dict[str, int] = {}
    cited = [
        [
            (escape(sentence.shown), mark.format(numbers.setdefault(source(sentence), len(numbers) + 1)))
            for sentence in paragraph
        ]
        for paragraph in paragraphs(summary.sentences)
    ]
    return Cited(cited, [escape(name) for name in numbers])


def paragraphs(sentences: Iterable[SummarySentence]) -> list[list[SummarySentence]]:
    return [list(run) for _, run in groupby(sentences, key=lambda sentence: sentence.paragraph)]


def source(words: Sentence | Span) -> str:
    return ", ".join([words.document, *place(words)])


def place(words: Sentence | Span) -> list[str]:
    """Where and when a document says them."""
    page = None if words.page is None else f"p. {words.page}"
    turn = (words.speaker, words.time) if isinstance(words, Sentence) else ()
    return list(filter(None, [page, *turn, day(words.date)]))


def day(date: str | None) -> str:
    """ "2024-03-05" is "5 March 2024", whatever the locale."""
    if not (found := _ISO_DATE.fullmatch(date or "")):
        return date or ""
    year, month, number = found.groups("")
    return f"{number.lstrip('0')} {MONTHS[int(month) - 1]} {year}".lstrip()


def reason(link: Link) -> str:
    return f"{link.cause} “{link.cue}”" if link.cue else link.cause


def in_turn(sentence: Sentence) -> list[int]:
    """The part of its context that it needs only through other sentences."""
    return sorted(set(sentence.needs) - {link.index for link in sentence.links})


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
