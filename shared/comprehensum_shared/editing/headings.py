"""The heading or lead-in that a sentence is true only under.

"Revenue rose 19%" is so under "Europe", and "Smoke indoors" under "Staff must not:".
"""

import re
from functools import cached_property
from typing import NamedTuple

from comprehensum_shared.editing.edit import Edit, Place, Sentence
from comprehensum_shared.editing.labels import Labels, asks, is_not_as_stated, stems_of
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.lists import Items, Lists
from comprehensum_shared.text.outline import Outlines, Section
from comprehensum_shared.text.section_roles import is_of_actions, is_of_decisions

_QUANTITY = re.compile(r"[$€£¥]\s?\(?\d|\d\s?%|(?<=[a-z] )(?!(?:1[5-9]|20)\d\d\b)\d[\d,.]*(?: [a-z]|\.?$)")
_RESULT = re.compile(r"[$€£¥]\s?\(?\d|\b(?:rose|fell|grew|increased|decreased|declined) (?:\w+ )?\d")
_FEW_SECTIONS, _LONGEST_SERIES, _TITLE_STEMS = 8, 200, 6


class Scope(NamedTuple):
    edits: tuple[Edit, ...]
    """From the outermost."""
    within: range
    """The sentences that the last one holds for."""

    @property
    def entity(self) -> str:
        return f"heading {self.within.start} {self.edits[-1].words}"


class Headings:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._outlines, self._lists = corpus, Outlines(corpus), Lists(corpus)
        self._scopes: dict[int, Scope | None] = {}
        self._labels, self._telling = Labels(corpus), dict[int, set[str]]()

    def of(self, number: int) -> Scope | None:
        if number not in self._scopes:
            self._scopes[number] = self._scope(Sentence.of(self._corpus, number))
        return self._scopes[number]

    def opened_by(self, number: int) -> Scope | None:
        """That of the list that it leads in to."""
        return self.of(items.first) if (items := self._lists.after(number)) else None

    def _scope(self, sentence: Sentence) -> Scope | None:
        items = self._lists.around(sentence.number)
        if items and items.lead_in is not None:
            return self._led_in_by(items.lead_in, sentence, items)
        path = self._outlines.path(sentence.number)
        if (item := self._agenda_item(sentence, path)) or sentence.source.turns:
            return item
        scope = (items and self._listed_under(sentence, items, path)) or self._set_apart(sentence, path)
        if not (titled := self._under_its_title(sentence, path[0])):
            return scope
        return scope._replace(edits=titled.edits + scope.edits) if scope else titled

    def _led_in_by(self, lead_in: int, sentence: Sentence, items: Items) -> Scope:
        """An item takes its lead-in, after whatever that needs itself."""
        words, outer = self._corpus.text(lead_in), self.of(lead_in)
        words += ":" * (words[-1].isalnum() or words[-1] == ")")
        edits = [_before(sentence, each.words, each.support) for each in (outer.edits if outer else ())]
        edits.append(_before(sentence, words, Place(sentence.document, *self._corpus.span(lead_in))))
        return Scope(tuple(edits), range(items.first, items.stop))

    def _agenda_item(self, sentence: Sentence, path: list[Section]) -> Scope | None:
        """Where each item has its "Conclusion", only the item says what that and the talk are of."""
        path = path + path[-1].children[-1:] if sentence.source.turns else path
        if len(path) < 3 or not (is_of_decisions(path[-1].name) or is_of_actions(path[-1].name)):
            return None
        return _under(sentence, path[-2]) if self._labels.is_repeated(path) else None

    def _listed_under(self, sentence: Sentence, items: Items, path: list[Section]) -> Scope | None:
        """A heading such as "Fixed" leads in to the list that opens its section. Each version has one."""
        if len(path) < 2 or items.first != path[-1].first:
            return None
        label = self._labels.of(path)
        if not label.stems or label.stems <= stems_of(sentence.text):
            return None
        beside = (self._labels.of([*path[:-1], each]) for each in path[-2].children[:_FEW_SECTIONS])
        recurs = label.is_repeated or any(each.is_repeated for each in beside)
        parent = self._labels.of(path[:-1]) if len(path) > 2 else None
        is_named = parent and (parent.stems or path[-2].name[:1].isdigit())
        has_parent = parent and (
            (label.is_repeated and path[-2].name) or (is_named and (recurs or not parent.telling))
        )
        return _under(sentence, *path[-2 if has_parent else -1 :])

    def _set_apart(self, sentence: Sentence, path: list[Section]) -> Scope | None:
        """A figure needs the nearest heading that sets it apart. Anything needs a name or another voice."""
        if len(path) < 2 or sentence.start <= path[-1].span[0]:
            return None
        if not self._outlines.is_surely_under(path[-1], sentence.number):
            return None
        stems, subject = stems_of(sentence.text), stems_of(sentence.source.title or "")
        items = self._lists.after(sentence.number)
        told = sentence.source.text[
            sentence.start : self._corpus.span(items.stop - 1)[1] if items else sentence.end
        ]
        # One that names the document's subject is of the whole, but a result may still be of one part.
        has_figure = bool((_RESULT if subject and subject <= stems else _QUANTITY).search(told))
        for depth in range(len(path), 1, -1):
            label = self._labels.of(path[:depth])
            if not label.stems or label.is_repeated:
                continue
            if not label.is_said_by(stems) and (has_figure or label.binds_all):
                return _under(sentence, path[depth - 1])
            has_figure = False
        return None

    def _under_its_title(self, sentence: Sentence, root: Section) -> Scope | None:
        """Among several, one may be archived, or give the figures of one period or plan."""
        if not (title := sentence.source.title) or len(self._corpus.documents) < 2:
            return None
        if not is_not_as_stated(title):
            telling = _QUANTITY.search(sentence.text) and self._telling_in_title(sentence.document)
            if not telling or telling <= stems_of(sentence.text):
                return None
        start = sentence.source.text.find(title, 0, sentence.start)
        support = Place(sentence.document, start, start + len(title)) if start >= 0 else None
        return Scope((_before(sentence, f"{title}:", support),), range(root.first, root.stop))

    def _telling_in_title(self, document: int) -> set[str]:
        """The word or two in which its title differs from another's, as "Q1" or "Team" does."""
        if document not in self._telling:
            own = self._titles[document] if document < len(self._titles) else set()
            alike = (each for each in self._titles if 0 < len(own ^ each) <= 2 * min(2, len(own & each)))
            self._telling[document] = own - next(alike, own) if len(own) <= _TITLE_STEMS else set()
        return self._telling[document]

    @cached_property
    def _titles(self) -> list[set[str]]:
        return [stems_of(each.title or "") for each in self._corpus.documents[:_LONGEST_SERIES]]


def _under(sentence: Sentence, *sections: Section) -> Scope:
    edits = (
        _before(sentence, each.name + ":" * (not asks(each)), Place(sentence.document, *each.span))
        for each in sections
    )
    return Scope(tuple(edits), range(sections[-1].first, sections[-1].stop))


def _before(sentence: Sentence, words: str, support: Place | None) -> Edit:
    return Edit(sentence.start, sentence.start, "heading", words, support)
