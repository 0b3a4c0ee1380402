"""What a heading says, and which of the sentences under it cannot do without it."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.outline import Section
from comprehensum_shared.text.punctuation import QUESTION_MARKS
from comprehensum_shared.text.section_roles import Role, is_a_version, role_of

_WORD = re.compile(r"[^\W_]{2,}")
_OF_ANOTHER = "dissent(?:ing)?|concurring|concurrence|(?:minority|additional) (?:views?|report)|objections"
_SUPPOSED = (
    "scenarios?|hypothe(?:tical|s[ei]s)|case study|alternatives considered|(?:should|would|could) have"
    r"|(?:option|alternative|proposal|plan) (?:\d|[A-F])"
)
_UNTRUE = "myths?|misconceptions?|rumou?rs|rejected|ruled out|disproved"
_ENDED = "withdrawn|archived|superseded|repealed|obsolete|(?:old|former|previous) (?:policy|rules?|plan)"
_DENIED = "non-goals|out of scope|exclusions?|prohibited|forbidden|(?:is|are|do) not|don.ts|never"
_NOT_AS_STATED = re.compile(rf"\b(?:{_OF_ANOTHER}|{_SUPPOSED}|{_UNTRUE}|{_ENDED}|{_DENIED})\b", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"^(?:background|history|details|analysis|methods?|evaluation|experiments?)$", re.IGNORECASE
)
_IDENTIFIER = re.compile(r"^(?:[\w.]*[a-z]_[a-z]|[\w.]+\(|--\w)")  # of an entry in a manual
_MOST_WORDS, _STEM_LETTERS, _LEAST_QUESTIONS = 6, 5, 3


class Label(NamedTuple):
    stems: set[str]
    telling: set[str]
    """Its names, or else the stems that the headings beside it lack."""
    binds_all: bool
    """Whether every sentence needs it. Otherwise only a figure does."""
    is_repeated: bool

    def is_said_by(self, stems: set[str]) -> bool:
        most = 2 * len(self.stems & stems) > len(self.stems)
        return bool(self.telling & stems) or (most and not self.binds_all)


class Labels:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._labels = corpus, dict[Section, Label]()
        self._counts: dict[Section, tuple[Counter[str], Counter[str]]] = {}

    def of(self, path: list[Section]) -> Label:
        """Of the last of these. One that says nothing has no stems."""
        if path[-1] not in self._labels:
            self._labels[path[-1]] = self._read(path)
        return self._labels[path[-1]]

    def is_repeated(self, path: list[Section]) -> bool:
        """Whether the last of these has its name under another parent too."""
        return self._counted(path[0])[1][path[-1].name] > self._counted(path[-2])[1][path[-1].name]

    def _read(self, path: list[Section]) -> Label:
        (parent, section), name, stop_words = path[-2:], path[-1].name, self._corpus.language.stop_words
        if is_not_as_stated(name, 2 * _MOST_WORDS) or is_a_version(section):  # A later one may undo it.
            return Label({name}, set(), True, False)
        is_asked = asks(section) and _is_of_questions(parent)
        is_a_label = role_of(section) is Role.BODY and len(name.split()) <= _MOST_WORDS
        if not is_asked and (not is_a_label or asks(section) or _SAYS_NOTHING.search(name)):
            return Label(set(), set(), False, False)
        words = [word for word in _WORD.findall(name) if word.lower() not in stop_words]
        own = [word for word in words if self._counted(parent)[0][_stem(word)] == 1] or words
        names = [] if is_asked else [word for word in own if self._is_its_name(word, section)]
        is_repeated = not names and self.is_repeated(path)
        telling = set(map(_stem, names or own))
        binds_all = is_asked or bool(names) or bool(_IDENTIFIER.search(name))
        return Label(set(map(_stem, words)), telling, binds_all, is_repeated)

    def _counted(self, section: Section) -> tuple[Counter[str], Counter[str]]:
        """The stems of its subsections' headings, and the headings at any depth inside it."""
        if section not in self._counts:
            stems, names = Counter[str](), Counter[str]()
            for child in section.children:
                stems.update(stems_of(child.name))
                names.update([child.name, *self._counted(child)[1].elements()])
            self._counts[section] = stems, names
        return self._counts[section]

    def _is_its_name(self, word: str, section: Section) -> bool:
        """Whether the text always capitalizes the word, and uses it mostly in this section."""
        corpus = self._corpus
        if corpus.language.code != "en" or word.lower() in self._forms or word not in self._forms:
            return False
        text, spans = corpus.documents[corpus.spans.document[section.first]].text, corpus.spans
        inside = text[section.span[1] : spans.end.item(section.stop - 1)]
        is_mid_sentence = bool(re.search(rf"[a-z,] {word}\b", inside))
        return is_mid_sentence and 3 * (inside.count(word) + 1) >= text.count(word)

    @cached_property
    def _forms(self) -> set[str]:
        return set(self._corpus.vocabulary.forms)


def is_not_as_stated(name: str, most_words: int = _MOST_WORDS) -> bool:
    """Whether it says that what stands under it is another's view, or is supposed, untrue or ended."""
    return len(name.split()) <= most_words and bool(_NOT_AS_STATED.search(name))


def asks(section: Section) -> bool:
    return section.name[-1:] in QUESTION_MARKS


def _is_of_questions(section: Section) -> bool:
    """Then each answer is of its own question. Elsewhere such a heading is only a flourish."""
    return sum(map(asks, section.children)) >= max(_LEAST_QUESTIONS, len(section.children) / 2)


def _stem(word: str) -> str:
    return word.casefold().removesuffix("s")[:_STEM_LETTERS]


def stems_of(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text)))
