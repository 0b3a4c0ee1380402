"""The heading or lead-in that a sentence is true only under.

"Revenue rose 19%" is so under "Europe", and "Smoke indoors" under "Staff must not:".
"""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from comprehensum_shared.editing.edit import Edit, Place, Sentence
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.lists import Items, Lists
from comprehensum_shared.text.outline import Outlines, Section
from comprehensum_shared.text.punctuation import QUESTION_MARKS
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
    r"^(?:background|history|details|analysis|methods?|evaluation|experiments?)$", re.IGNORECASE
)
_IDENTIFIER = re.compile(r"^(?:[\w.]*[a-z]_[a-z]|[\w.]+\(|--\w)")  # of an entry in a manual
_MOST_WORDS, _STEM_LETTERS, _LEAST_QUESTIONS, _FEW_SECTIONS = 6, 5, 3, 8


class Scope(NamedTuple):
    edits: tuple[Edit, ...]
    """From the outermost."""
    within: range
    """The sentences that the last one holds for."""

    @property
    def entity(self) -> str:
        return f"heading {self.edits[-1].support}"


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
        self._corpus, self._outlines, self._lists = corpus, Outlines(corpus), Lists(corpus)
        self._scopes: dict[int, Scope | None] = {}
        self._labels: dict[Section, _Label] = {}
        self._counts: dict[Section, tuple[Counter[str], Counter[str]]] = {}

    def of(self, number: int) -> Scope | None:
        if number not in self._scopes:
            sentence = Sentence.of(self._corpus, number)
            self._scopes[number] = None if sentence.source.turns else self._scope(sentence)
        return self._scopes[number]

    def opened_by(self, number: int) -> Scope | None:
        """That of the list that it leads in to."""
        return self.of(items.first) if (items := self._lists.after(number)) else None

    def _scope(self, sentence: Sentence) -> Scope | None:
        items = self._lists.around(sentence.number)
        if items is None or items.lead_in is None:
            path = self._outlines.path(sentence.number)
            return (items and self._listed_under(sentence, items, path)) or self._set_apart(sentence, path)
        lead_in, outer = Sentence.of(self._corpus, items.lead_in), self.of(items.lead_in)
        place = Place(sentence.document, lead_in.start, lead_in.end)
        edits = [
            each._replace(start=sentence.start, end=sentence.start) for each in (outer.edits if outer else ())
        ]
        own = Edit(sentence.start, sentence.start, "heading", self._corpus.text(items.lead_in), place)
        return Scope((*edits, own), range(items.first, items.stop))

    def _listed_under(self, sentence: Sentence, items: Items, path: list[Section]) -> Scope | None:
        """A heading such as "Fixed" leads in to the list that opens its section. Each version has one."""
        if len(path) < 2 or items.first != path[-1].first:
            return None
        label = self._label(path, sentence)
        if not label.stems or label.stems <= _stems(sentence.text):
            return None
        beside = (self._label([*path[:-1], each], sentence) for each in path[-2].children[:_FEW_SECTIONS])
        recurs = label.is_repeated or any(each.is_repeated for each in beside)
        has_parent = recurs and len(path) > 2 and self._label(path[:-1], sentence).stems
        return _under(sentence, *path[-2 if has_parent else -1 :])

    def _set_apart(self, sentence: Sentence, path: list[Section]) -> Scope | None:
        """A figure needs the nearest heading that sets it apart. Anything needs a name or another voice."""
        if len(path) < 2 or sentence.start <= path[-1].span[0]:
            return None
        stems, subject = _stems(sentence.text), _stems(sentence.source.title or "")
        items = self._lists.after(sentence.number)
        told = sentence.source.text[
            sentence.start : self._corpus.span(items.stop - 1)[1] if items else sentence.end
        ]
        # One that names the document's subject is of the whole, but a result may still be of one part.
        has_figure = bool((_RESULT if subject and subject <= stems else _QUANTITY).search(told))
        for depth in range(len(path), 1, -1):
            label = self._label(path[:depth], sentence)
            if not label.stems or label.is_repeated:
                continue
            if not label.is_said_by(stems) and (has_figure or label.binds_all):
                return _under(sentence, path[depth - 1])
            has_figure = False
        return None

    def _label(self, path: list[Section], sentence: Sentence) -> _Label:
        """Of the last of these."""
        if path[-1] not in self._labels:
            self._labels[path[-1]] = self._read_label(path[-1], path[-2], path[0], sentence)
        return self._labels[path[-1]]

    def _read_label(self, section: Section, parent: Section, root: Section, sentence: Sentence) -> _Label:
        name, stop_words = section.name, self._corpus.language.stop_words
        if _ANOTHER_VOICE.search(name) and len(name.split()) <= 2 * _MOST_WORDS:
            return _Label({name}, set(), True, False)
        is_asked = _asks(section) and _is_of_questions(parent)
        is_a_label = role_of(section) is Role.BODY and len(name.split()) <= _MOST_WORDS
        if not is_asked and (not is_a_label or _asks(section) or _SAYS_NOTHING.search(name)):
            return _Label(set(), set(), False, False)
        words = [word for word in _WORD.findall(name) if word.lower() not in stop_words]
        own = [word for word in words if self._counted(parent)[0][_stem(word)] == 1] or words
        names = [] if is_asked else [word for word in own if self._is_its_name(word, section, sentence)]
        is_repeated = not names and self._counted(root)[1][name] > self._counted(parent)[1][name]
        telling = set(map(_stem, names or own))
        binds_all = is_asked or bool(names) or bool(_IDENTIFIER.search(name))
        return _Label(set(map(_stem, words)), telling, binds_all, is_repeated)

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


def _under(sentence: Sentence, *sections: Section) -> Scope:
    def edit(section: Section) -> Edit:
        words, support = section.name + ":" * (not _asks(section)), Place(sentence.document, *section.span)
        return Edit(sentence.start, sentence.start, "heading", words, support)

    return Scope(tuple(map(edit, sections)), range(sections[-1].first, sections[-1].stop))


def _asks(section: Section) -> bool:
    return section.name[-1:] in QUESTION_MARKS


def _is_of_questions(section: Section) -> bool:
    """Then each answer is of its own question. Elsewhere such a heading is only a flourish."""
    return sum(map(_asks, section.children)) >= max(_LEAST_QUESTIONS, len(section.children) / 2)


def _stem(word: str) -> str:
    return word.casefold().removesuffix("s")[:_STEM_LETTERS]


def _stems(text: str) -> set[str]:
    return set(map(_stem, _WORD.findall(text)))
