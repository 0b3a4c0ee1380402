"""The heading that a sentence is true only under, as "Revenue rose 19%" is under "Europe"."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from comprehensum_shared.editing.edit import Edit, Place, Sentence
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.outline import Outlines, Section
from comprehensum_shared.text.section_roles import Role, role_of

_WORD = re.compile(r"[^\W_]{2,}")
_QUANTITY = re.compile(r"[$€£¥]\s?\(?\d|\d\s?%|(?<=[a-z] )(?!(?:1[5-9]|20)\d\d\b)\d[\d,.]*(?: [a-z]|\.?$)")
_RESULT = re.compile(r"[$€£¥]\s?\(?\d|\b(?:rose|fell|grew|increased|decreased|declined) (?:\w+ )?\d")
_ANOTHER_VOICE = re.compile(
    r"\b(?:dissent(?:ing)?|concurring|concurrence|(?:minority|additional) (?:views?|report)"
    r"|scenarios?|hypothetical|case study|myths?|misconceptions?|rejected"
    r"|alternatives considered|non-goals|out of scope)\b",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(
    r"^(?:background|history|details|analysis|methods?|evaluation|experiments?)$|\?$", re.IGNORECASE
)
_MOST_WORDS, _STEM_LETTERS = 6, 5


class Scope(NamedTuple):
    edit: Edit
    section: Section

    @property
    def entity(self) -> str:
        return f"heading {self.edit.support}"


class _Label(NamedTuple):
    stems: set[str]
    telling: set[str]
    """Its names, or else the stems that the headings beside it lack."""
    binds_all: bool
    """Whether every sentence needs it. Otherwise only a figure does."""
    is_repeated: bool

    def is_said_by(self, stems: set[str]) -> bool:
        most = 2 * len(self.stems & stems) > len(self.stems)
        return bool(self.telling & stems) or (most and not self.binds_all)


class Headings:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._outlines = corpus, Outlines(corpus)
        self._scopes: dict[int, Scope | None] = {}
        self._labels: dict[Section, _Label] = {}
        self._counts: dict[Section, tuple[Counter[str], Counter[str]]] = {}

    def of(self, number: int) -> Scope | None:
        if number not in self._scopes:
            path = self._outlines.path(number)
            self._scopes[number] = self._scope(Sentence.of(self._corpus, number), *path) if path[1:] else None
        return self._scopes[number]

    def _scope(self, sentence: Sentence, root: Section, *sections: Section) -> Scope | None:
        """A figure needs the nearest heading that sets it apart. Anything needs a name or another voice."""
        if sentence.source.turns or sentence.start <= sections[-1].span[0]:
            return None
        stems, subject = _stems(sentence.text), _stems(sentence.source.title or "")
        # One that names the document's subject is of the whole, but a result may still be of one part.
        has_figure = bool((_RESULT if subject and subject <= stems else _QUANTITY).search(sentence.text))
        for section, parent in reversed(list(zip(sections, [root, *sections], strict=False))):
            if section not in self._labels:
                self._labels[section] = self._label(section, parent, root, sentence)
            label = self._labels[section]
            if not label.stems or label.is_repeated:
                continue
            if not label.is_said_by(stems) and (has_figure or label.binds_all):
                support = Place(sentence.document, *section.span)
                return Scope(
                    Edit(sentence.start, sentence.start, "heading", f"{section.name}:", support), section
                )
            has_figure = False
        return None

    def _label(self, section: Section, parent: Section, root: Section, sentence: Sentence) -> _Label:
        name, stop_words = section.name, self._corpus.language.stop_words
        if _ANOTHER_VOICE.search(name) and len(name.split()) <= 2 * _MOST_WORDS:
            return _Label({name}, set(), True, False)
        if role_of(section) is not Role.BODY or len(name.split()) > _MOST_WORDS or _SAYS_NOTHING.search(name):
            return _Label(set(), set(), False, False)
        words = [word for word in _WORD.findall(name) if word.lower() not in stop_words]
        own = [word for word in words if self._counted(parent)[0][_stem(word)] == 1] or words
        names = [word for word in own if self._is_its_name(word, section, sentence)]
        is_repeated = not names and self._counted(root)[1][name] > self._counted(parent)[1][name]
        return _Label(set(map(_stem, words)), set(map(_stem, names or own)), bool(names), is_repeated)

    def _counted(self, section: Section) -> tuple[Counter[str], Counter[str]]:
        """The stems of its subsections' headings, and the headings at any depth inside it."""
        if section not in self._counts:
            stems, names = Counter[str](), Counter[str]()
            for child in section.children:
                stems.update(_stems(child.name))
                names.update([child.name, *self._counted(child)[1].elements()])
            self._counts[section] = stems, names
        return self._counts[section]

    def _is_its_name(self, word: str, section: Section, sentence: Sentence) -> bool:
        """Whether the text always capitalizes the word, and uses it mostly in this section."""
        corpus = self._corpus
        if corpus.language.code != "en" or word.lower() in self._forms or word not in self._forms:
            return False
        text, spans = sentence.source.text, corpus.spans
        inside = text[section.span[1] : spans.end.item(section.stop - 1)]
        is_mid_sentence = bool(re.search(rf"[a-z,] {word}\b", inside))
        return is_mid_sentence and 3 * (inside.count(word) + 1) >= text.count(word)

    @cached_property
    def _forms(self) -> set[str]:
        return set(self._corpus.vocabulary.forms)


def _stem(word: str) -> str:
    return word.casefold().removesuffix("s")[:_STEM_LETTERS]


def _stems(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text)))
