"""The citations and the list of sources, which are the same in every format."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from comprehensum.render import wording
from comprehensum.render.authors import in_full, in_short
from comprehensum.render.safe import one_line
from comprehensum.results import Reference, Summary, SummarySentence, paper_key

_OWN_CITATION = re.compile(r"\[\d[\d,;\s–-]*\]")
_MOST_FILES = 10


class Citation(NamedTuple):
    label: str
    """ "1", or "Lee et al., 2019"."""
    mark: str
    """The label as it follows a sentence."""
    entry: str
    """Its line in the list of sources."""
    is_number: bool

    @property
    def bullet(self) -> str:
        """What stands before its entry in plain text."""
        return f"[{self.label}] " if self.is_number else "- "


class Cited(NamedTuple):
    citations: list[Citation]
    """By sentence."""
    sources: list[Citation]
    """Those by author, in alphabetical order, and then the numbers."""


def cite(summary: Summary) -> Cited:
    """A paper is one source. Otherwise each page of a file is, or each turn of a speaker."""
    keys = [_key(sentence, summary.papers) for sentence in summary.sentences]
    groups: dict[Hashable, list[SummarySentence]] = defaultdict(list)
    for key, sentence in zip(keys, summary.sentences, strict=True):
        groups[key].append(sentence)
    cited = _by_author(groups) if summary.papers else {}
    # A paper's own "[12]" must not pass for one of ours.
    mark = "[source {}]" if any(_OWN_CITATION.search(s.shown) for s in summary.sentences) else "[{}]"
    titled = set[tuple[str, int]]()
    for number, key in enumerate([key for key in groups if key not in cited], 1):
        first = groups[key][0]
        entry = _paper(groups[key]) if summary.papers else wording.source(first)
        if first.title and not summary.papers and (first.document, first.document_index) not in titled:
            titled.add((first.document, first.document_index))
            entry += f": “{first.title}”"
        cited[key] = Citation(str(number), mark.format(number), one_line(entry), True)
    return Cited([cited[key] for key in keys], list(cited.values()))


def uncited(summary: Summary, *, named: bool = True) -> list[str]:
    """A line for each document that a survey does not cite, and one that counts the rest."""
    listed = summary.uncited[: None if summary.papers else _MOST_FILES] if named else ()
    lines = [one_line(_paper([each])) if summary.papers else one_line(each.document) for each in listed]
    if rest := summary.uncited_count - len(lines):
        noun = "paper" if summary.papers else "document"
        lines.append(f"and {wording.counted(rest, f'more {noun}')}" if lines else wording.counted(rest, noun))
    return lines


def _key(sentence: SummarySentence, papers: bool) -> Hashable:
    if papers:
        return paper_key(sentence) or (sentence.document, sentence.document_index)
    return sentence.document_index, wording.source(sentence)


def _by_author(groups: dict[Hashable, list[SummarySentence]]) -> dict[Hashable, Citation]:
    """Papers that would share a label get "2019a" and "2019b", in the order of their titles."""
    namesakes: dict[tuple[str, str], list[Hashable]] = defaultdict(list)
    for key, (first, *_) in groups.items():
        if first.date and (names := one_line(in_short(first.authors))):
            namesakes[names, first.date[:4]].append(key)
    cited = {}
    for names, year in sorted(namesakes, key=lambda label: (label[0].casefold(), label[1])):
        keys = sorted(namesakes[names, year], key=lambda key: (groups[key][0].title or "").casefold())
        for position, key in enumerate(keys):
            dated = year + (wording.letters(position).lower() if keys[1:] else "")
            label = f"{names}, {dated}"
            cited[key] = Citation(label, f"({label})", one_line(_paper(groups[key], dated)), False)
    return cited


def _paper(parts: Sequence[SummarySentence | Reference], year: str | None = None) -> str:
    """Pages go with the file's name, since they are the file's and may not be the journal's."""
    first = parts[0]
    year = year or (first.date or "")[:4]
    byline = in_full(first.authors, surname_first=True)
    byline += f" ({year})" if byline and year else ""
    pages: dict[str, set[int]] = {part.document: set() for part in parts}
    for part in parts:
        if isinstance(part, SummarySentence) and part.page is not None:
            pages[part.document].add(part.page)
    files = "; ".join(file + _pages(numbers) for file, numbers in pages.items())
    if first.date and (not byline or first.date.count("-") == 2):
        files += f", {wording.day(first.date)}"
    return "".join(_stopped(words.strip()) for words in (byline, first.title) if words) + files


def _pages(numbers: Iterable[int]) -> str:
    listed = [str(number) for number in sorted(numbers)]
    return f", {'pp.' if listed[1:] else 'p.'} {', '.join(listed)}" if listed else ""


def _stopped(words: str) -> str:
    return words + (" " if words.endswith((".", "?", "!")) else ". ")
