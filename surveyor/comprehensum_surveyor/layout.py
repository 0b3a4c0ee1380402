"""Where each sentence stands in a survey, or would stand if it were added now."""

from itertools import groupby

import numpy as np

from comprehensum_shared.arrays import Flags, Ints, Offsets, pointers
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.ordering import story_ranks
from comprehensum_surveyor.finalists import Finalists
from comprehensum_surveyor.kinship import by_kinship

PAPERS = -3
"""In place of a subtopic: the papers' contributions, with which a survey ends."""
_UNSAID, _WITH_THE_OPENER, _LAST = -1, 0, 1000
_PARAGRAPH = 4  # sentences of contributions, after which the next paper begins another


class Layout:
    """Paragraphs stand in the order of first visit, and within one the sources run in time order.

    A sentence goes to join its context, or the sentence before it, if the survey has that.
    Sentences are places in the pool. Each has a slot: a paragraph's is its number, from 1.
    """

    def __init__(self, finalists: Finalists, labels: Ints, opener: int, opening: int) -> None:
        corpus, pool = finalists.candidates.task.corpus, finalists.candidates.pool
        self._labels, self._opener, self._heads = labels[pool], opener, finalists.heads
        self._documents, self._in_time = corpus.spans.document[pool], story_ranks(corpus, pool, opener)
        self._ties, self._turns = _ties(finalists), _turns(finalists)
        # A contribution that opens the survey, or needs its opener, keeps its sequels there.
        is_opener = np.arange(len(pool)) == opener
        is_opener |= (finalists.needs_context == 0) & (self._ties.sums(is_opener) > 0)
        self._papers = np.where(is_opener[self._heads], _WITH_THE_OPENER, _LAST)
        self._slots = np.full(len(pool), _UNSAID)
        self._paragraphs = {_WITH_THE_OPENER: opening, 1: opening, _LAST: PAPERS}
        self._slot_of = {opening: 1, PAPERS: _LAST}

    @property
    def is_said(self) -> Flags:
        return self._slots > _UNSAID

    def home(self, places: list[int], paragraph: int) -> int:
        """The paragraph that these must join, or else the one given."""
        return self._paragraphs.get(self._joined(places), paragraph)

    def put(self, places: list[int], paragraph: int) -> None:
        self._paragraphs[own := self._slot_of.setdefault(paragraph, len(self._slot_of))] = paragraph
        slot = _WITH_THE_OPENER if self._opener in places else self._joined(places)
        slot = own if slot == _UNSAID else slot
        for at in places:  # Context may have a home of its own, further up.
            earlier = _UNSAID if slot == _LAST or at == places[-1] else self._joined([at])
            self._slots[at] = slot if earlier == _UNSAID else min(earlier, slot)

    def remove(self, places: list[int]) -> None:
        self._slots[places] = _UNSAID

    def ranks(self) -> Ints:
        """In reading order."""
        slots, (bounds, ties), new = self._slots, self._ties, len(self._slot_of)
        joined = np.full(len(slots), _UNSAID)
        np.maximum.at(joined, np.repeat(np.arange(len(slots)), np.diff(bounds)), slots[ties])
        joined = np.where(self._heads < 0, joined, self._papers)
        own = np.array([self._slot_of.get(label, new) for label in (*range(self._labels.max() + 1), -1)])
        slots = np.where(self.is_said, slots, np.where(joined == _UNSAID, own[self._labels], joined))
        return np.argsort(self._in_order(slots)).astype(np.int32)

    def paragraphs(self) -> list[tuple[int, list[int]]]:
        """Each with its subtopic."""
        said = self._in_order(self._slots)[np.count_nonzero(~self.is_said) :].tolist()
        found: list[tuple[int, list[int]]] = []
        for key, run in groupby(said, lambda at: self._paragraphs[self._slots[at]]):
            passages = [list(each) for _, each in groupby(run, self._documents.item)]
            # Papers are no story in time, so there a lone sentence may join its neighbours.
            is_lone = found and min(len(found[-1][1]), sum(map(len, passages))) == 1
            if key == PAPERS or not (is_lone and (self._heads >= 0).any()):
                found.append((key, []))
            for passage in passages:
                if key == PAPERS and len(found[-1][1]) >= _PARAGRAPH and passage is not passages[-1]:
                    found.append((key, []))
                found[-1][1].extend(passage)
        return found

    def _in_order(self, slots: Offsets) -> Offsets:
        return np.lexsort((self._in_time, self._turns * (slots == _LAST), slots))

    def _joined(self, places: list[int]) -> int:
        if own := [at for at in places if self._heads[at] >= 0]:
            return int(self._papers[own[-1]])
        return max(
            (self._slots.item(tie) for at in places for tie in self._ties.of(at).tolist()), default=_UNSAID
        )


def _turns(finalists: Finalists) -> Offsets:
    """For each sentence, its paper's place among the contributions. All are 0 if dates give the order."""
    task, pool = finalists.candidates.task, finalists.candidates.pool
    documents, owners = task.corpus.documents, task.corpus.spans.document[pool]
    told, turns = np.sort(owners[finalists.contributions]), np.zeros(len(documents), np.int64)
    if task.signals.papers is not None and not any(documents[each].date for each in told.tolist()):
        turns[by_kinship(task.signals.papers, told)] = np.arange(len(told))
    return turns[owners]


def _ties(finalists: Finalists) -> Runs:
    """Each one's context and the sentence before it. An introduction never leans on its abstract, though."""
    corpus, pool, (bounds, needed) = (
        finalists.candidates.task.corpus,
        finalists.candidates.pool,
        finalists.candidates.needs,
    )
    followers = np.flatnonzero((np.diff(pool, prepend=-2) == 1) & (corpus.position[pool] > 0))
    owners = np.append(np.repeat(np.arange(len(bounds[1:])), np.diff(bounds)), followers)
    ties, blocks = np.append(needed, followers - 1).astype(np.int32), corpus.spans.paragraph[pool]
    kept = (finalists.heads[ties] < 0) | (blocks[ties] == blocks[owners])
    owners, ties = owners[kept], ties[kept]
    return Runs(pointers(np.bincount(owners, minlength=len(pool))), ties[np.argsort(owners, kind="stable")])
