"""A document's sections, as runs of its sentences."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.divisions import LABEL
from comprehensum_shared.text.document import Heading
from comprehensum_shared.text.punctuation import ENDINGS

LONG_SENTENCES = 80
"""From here on, a document that has no headings is searched for lines that look like them."""

_NUMBERING = re.compile(
    r"[#\s]*(?:(?:(?:[A-Z]\.)?\d\d?(?P<inner>(?:\.\d+)*)\.?|[IVX]+\.|[A-Z]\.)(?:\s+|$)|(?:[IVX]+|[A-Z])$)?"
)
_VERSION = re.compile(r"[#\s]*\d+\.\d+(?:\.\d+$|[.\d]* [-–—(] ?\d)")  # "2.1.0", "3.0 - 2024-05-02"
_TITLE_WORDS, _MOST_STACKED, _LEAST_TITLES, _DEEPEST = 10, 3, 3, 12
_WHOLE = 0.9  # of the sentences: a heading over so many is the document's title


@dataclass(slots=True, eq=False)
class Section:
    first: int
    stop: int
    """With `first`, its sentences and those of its subsections."""
    name: str = ""
    """Its heading, without a label or a number."""
    label: str = ""
    """The "appendix" of "Appendix B"."""
    span: tuple[int, int] = (0, 0)
    """Of the name."""
    children: list["Section"] = field(default_factory=list)
    is_guessed: bool = False

    @property
    def own_stop(self) -> int:
        """Where its first subsection starts."""
        return self.children[0].first if self.children else self.stop


class Outlines:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._roots = corpus, dict[int, Section]()

    def of(self, document: int) -> Section:
        """The whole document, with those of its sections that have sentences."""
        if document not in self._roots:
            self._roots[document] = self._nested(document)
        return self._roots[document]

    def path(self, sentence: int) -> list[Section]:
        """Its document, and each section around it, from the outermost."""
        path = [self.of(self._corpus.spans.document.item(sentence))]
        while inner := [each for each in path[-1].children if each.first <= sentence < each.stop]:
            path += inner
        return path

    def is_surely_under(self, section: Section, sentence: int) -> bool:
        """Where headings are guessed, a bare line that was not taken for one may yet be the next."""
        return not (section.is_guessed and self._is_bare_line[section.first + 1 : sentence + 1].any())

    def _nested(self, document: int) -> Section:
        corpus, source = self._corpus, self._corpus.documents[document]
        first, stop = corpus.document_bounds[document : document + 2].tolist()
        root, headings = Section(first, stop), list(source.headings)
        if is_guessed := len(headings) < 2 and stop - first >= LONG_SENTENCES and not source.turns:
            headings = self._title_lines(first, stop) or headings
        if not headings:
            return root
        starts = first + corpus.spans.start[first:stop].searchsorted([each.start for each in headings])
        opened = [(0, "", root)]
        for heading, start in zip(headings, starts.tolist(), strict=True):
            level, line = min(max(heading.level, 1), _DEEPEST), source.text[heading.start : heading.end]
            number = "" if _VERSION.match(line) else line[: _numbering(line)[0]].strip("#. \t\r\n")
            while opened[-1][0] >= level or _is_outside(number, opened[-1][1]):
                opened.pop()[2].stop = start
            opened[-1][2].children.append(section := _named(source.text, heading, start, stop))
            section.is_guessed = is_guessed
            opened.append((level, number, section))
        _drop_empty(root)
        if root.children and (title := root.children[0]).stop - title.first >= _WHOLE * (stop - first):
            root.children[:1] = title.children
        return root

    def _title_lines(self, first: int, stop: int) -> list[Heading]:
        """Several in a row are a list, and where they are many they are the text."""
        corpus, found = self._corpus, []
        edges = np.flatnonzero(np.diff(self._is_bare_line[first:stop], prepend=False, append=False))
        for start, end in (first + edges).reshape(-1, 2).tolist():
            is_list = end - start > _MOST_STACKED or (start > first and corpus.text(start - 1).endswith(":"))
            for sentence in () if is_list else range(start, end):
                if (line := corpus.text(sentence).lstrip("# "))[:1].isalnum() and not line[0].islower():
                    found.append(Heading(*corpus.span(sentence), 1 + _numbering(line)[1]))
        return found if _LEAST_TITLES <= len(found) <= (stop - first) / 4 else []

    @cached_property
    def _is_bare_line(self) -> Flags:
        """Whether it is short, has no stop, and is a paragraph to itself."""
        corpus, paragraph = self._corpus, self._corpus.spans.paragraph
        is_short = (corpus.sizes.words <= _TITLE_WORDS) & ~corpus.ends_with(ENDINGS | set(":;,"))
        found: Flags = is_short & (np.bincount(paragraph)[paragraph] == 1)
        return found


def _numbering(line: str) -> tuple[int, int]:
    """Where a heading's number ends, and how many levels down it points: 1 for "3.2"."""
    found = _NUMBERING.match(line)
    assert found
    return found.end(), (found["inner"] or "").count(".")


def _is_outside(number: str, outer: str) -> bool:
    """Whatever their levels, "4.1" is no part of "3", whose successor was not marked, nor "B" of "A"."""
    if len(number) == len(outer) == 1 and outer.isalpha():
        return ord(number) == ord(outer) + 1
    chapter, dot, _ = number.partition(".")
    return bool(dot) and outer[:1].isdigit() and outer.partition(".")[0] != chapter


def _named(text: str, heading: Heading, first: int, stop: int) -> Section:
    line = text[heading.start : heading.end].rstrip("=-#:. \t\r\n")
    start, label = _numbering(line)[0], ""
    if _VERSION.match(line):
        start = len(line) - len(line.lstrip("# "))
    elif found := LABEL.match(line, start):
        start, label = found.end(), found["word"].lower()
    span = heading.start + start, heading.start + len(line)
    return Section(first, stop, " ".join(line[start:].split()), label, span)


def _drop_empty(section: Section) -> None:
    section.children = [child for child in section.children if child.stop > child.first]
    for child in section.children:
        _drop_empty(child)
