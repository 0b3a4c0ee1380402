"""Where each sentence stands in a survey, or would stand if it were added now."""

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import story_ranks

_UNSAID, _WITH_THE_OPENER = -1, 0


class Layout:
    """Paragraphs stand in the order of first visit, and within one the sources run in time order.

    A sentence goes to join its context, or the sentence before it, if the survey has that.
    Sentences are places in the pool. Each has a slot: a paragraph's is its number, from 1.
    """

    def __init__(self, finalists: Candidates, labels: Ints, opener: int, opening: int) -> None:
        corpus, pool = finalists.task.corpus, finalists.pool
        self._labels, self._opener, self._needs = labels[pool], opener, finalists.needs
        self._in_time = story_ranks(corpus, pool, opener)
        self._follows = (np.diff(pool, prepend=-2) == 1) & (corpus.position[pool] > 0)
        self._slots = np.full(len(pool), _UNSAID)
        self._paragraphs = [opening, opening]  # by slot

    @property
    def is_said(self) -> Flags:
        return self._slots > _UNSAID

    def home(self, places: list[int], paragraph: int) -> int:
        """The paragraph that these must join, or else the one given."""
        slot = self._joined(places)
        return paragraph if slot == _UNSAID else self._paragraphs[slot]

    def put(self, places: list[int], paragraph: int) -> None:
        if paragraph not in self._paragraphs:
            self._paragraphs.append(paragraph)
        slot = _WITH_THE_OPENER if self._opener in places else self._joined(places)
        self._slots[places] = self._slot_of(paragraph) if slot == _UNSAID else slot

    def remove(self, places: list[int]) -> None:
        self._slots[places] = _UNSAID

    def ranks(self) -> Ints:
        """In reading order."""
        slots, needs = self._slots, self._needs
        joined = np.where(self._follows, np.roll(slots, 1), _UNSAID)
        np.maximum.at(
            joined, np.repeat(np.arange(len(needs.bounds) - 1), np.diff(needs.bounds)), slots[needs.ids]
        )
        own = np.array([self._slot_of(label) for label in (*range(self._labels.max() + 1), -1)])[self._labels]
        slots = np.where(self.is_said, slots, np.where(joined == _UNSAID, own, joined))
        return np.argsort(np.lexsort((self._in_time, slots))).astype(np.int32)

    def paragraphs(self) -> dict[int, list[int]]:
        found = dict[int, list[int]]()
        for at in np.lexsort((self._in_time, self._slots))[np.count_nonzero(~self.is_said) :].tolist():
            found.setdefault(self._paragraphs[self._slots[at]], []).append(at)
        return found

    def _joined(self, places: list[int]) -> int:
        ties = [at - 1 for at in places if self._follows[at]]
        ties += self._needs.of(places[-1]).tolist() if len(self._needs.bounds) else []
        return max(map(self._slots.item, ties), default=_UNSAID)

    def _slot_of(self, paragraph: int) -> int:
        return (
            self._paragraphs.index(paragraph, 1) if paragraph in self._paragraphs else len(self._paragraphs)
        )
