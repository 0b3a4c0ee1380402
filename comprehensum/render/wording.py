"""Phrases that every format words alike. For people, sentences count from 1."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from string import ascii_uppercase

from comprehensum.results import Analysis, Link, Sentence, Span, Summary
from comprehensum_shared.text.english import MONTHS

_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")


def kind_of(result: Summary | Analysis) -> str:
    return "Update" if isinstance(result, Summary) and result.known_count else type(result).__name__


def paragraphs(summary: Summary, texts: Iterable[str]) -> list[str]:
    """These texts, one for each sentence, joined as the summary's paragraphs."""
    runs = groupby(zip(summary.sentences, texts, strict=True), key=lambda pair: pair[0].paragraph)
    return [" ".join(text for _, text in run) for _, run in runs]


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


def opens_unit(sentence: Sentence) -> bool:
    return sentence.unit == sentence.index


def in_turn(sentence: Sentence) -> list[int]:
    """The part of its context that it needs only through other sentences."""
    return sorted(set(sentence.needs) - {link.index for link in sentence.links})


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], between: str = ", ") -> str:
    return " and ".join(filter(None, [between.join(items[:-1]), *items[-1:]]))


def letters(position: int) -> str:
    """A to Z, and then AA."""
    rounds, letter = divmod(position, len(ascii_uppercase))
    return (letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]
