"""A survey being written: what it holds, what is left of the budget, and each subtopic's queue."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.kernels.greedy import BARRED, OPEN, TAKEN, mark_repeats
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.signals.space import members
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.unsaid import Unsaid

ETCETERA = -1
"""The queue of sentences of no subtopic, and of near repeats. It is drawn on last."""
_URGENT = -2
_TINY = 1e-100


class Midc(NamedTuple):
    score: float
    places: list[int]
    """In the pool: the context that the survey lacks, and then the sentence."""
    paragraph: int
    cost: float


def plain_draft(candidates: Candidates, labels: Ints, scores: Doubles, unsaid_power: float = 0) -> "Draft":
    """Over each subtopic's best sentences, and begun with what is urgent."""
    draft = Draft(
        candidates.shortlisted(candidates.within_groups(scores, labels)), labels, scores, unsaid_power
    )
    draft.take_urgent()
    return draft


class Draft:
    def __init__(self, candidates: Candidates, labels: Ints, scores: Doubles, unsaid_power: float) -> None:
        """A score is multiplied by how much the sentence would add, to the power `unsaid_power`."""
        self._candidates, pool, budget = candidates, candidates.pool, candidates.task.budget
        listed, groups = (
            pool.searchsorted(candidates.listed),
            members(labels[candidates.listed], labels.max() + 1),
        )
        self._members = [listed[group].astype(np.int32) for group in groups]
        self._members.insert(-1, listed[np.isin(candidates.listed, candidates.urgent)].astype(np.int32))
        self._unsaid, self._unsaid_power = Unsaid(candidates.task.corpus, pool), unsaid_power
        self._status, self._shares = np.full(len(pool), OPEN, np.uint8), np.ones(len(pool))
        self._paragraph_of: dict[int, int] = {}
        self._paragraph_cost = budget.surface.paragraph_cost
        self.room = budget.capacity + self._paragraph_cost  # the first paragraph has no break
        self.paragraphs: dict[int, list[int]] = {}
        """By subtopic, in the order of first visit."""
        self.context, self.gains = set[int](), dict[int, float]()
        self.revise(scores[pool], candidates.costs, candidates.needs, np.ones(len(pool), np.bool_))

    def revise(self, scores: Doubles, costs: Doubles, needs: Runs, is_open: Flags) -> None:
        """Queue the open sentences anew. All go by place in the pool."""
        self._scores: list[float] = scores.tolist()
        self._costs: list[float] = costs.tolist()
        self._needs = needs
        self._queues = [self._queue(group[is_open[group]]) for group in self._members]

    def take_urgent(self, paragraph: int = _URGENT) -> None:
        while midc := self.most_salient(_URGENT, paragraph):
            self.add(midc)

    def take_one(self, places: Ints, paragraph: int) -> None:
        """The best of these that is valid, ahead of the walk."""
        self._queues[_URGENT] = self._queue(places)
        if midc := self.most_salient(_URGENT, paragraph):
            self.add(midc)

    def bar(self, places: Ints) -> None:
        self._status[places[self._status[places] == OPEN]] = BARRED

    def offer(self, subtopic: int) -> float:
        """The score of the subtopic's best sentence that fits, which is positive, or 0 if none is left."""
        for midc in self._fitting(subtopic, subtopic):
            heapq.heappush(self._queues[subtopic], (-midc.score, midc.places[-1]))
            return max(midc.score, _TINY)
        return 0.0

    def most_salient(self, subtopic: int, paragraph: int) -> Midc | None:
        """Remove the subtopic's best valid MIDC: one that fits, and repeats neither the survey nor itself.

        Whatever is turned down leaves the queue for good, since the room only shrinks. So a walk ends.
        """
        for midc in self._fitting(subtopic, paragraph):
            if len(set(self._candidates.copies.wordings[midc.places].tolist())) == len(midc.places):
                return midc
        return None

    def add(self, midc: Midc) -> None:
        self._status[midc.places] = TAKEN
        for at in midc.places:
            self._paragraph_of[at] = midc.paragraph
            mark_repeats(self._candidates.copies, at, self._status, self._shares)
            self._unsaid.say(at)
        *context, sentence = sentences = self._candidates.pool[midc.places].tolist()
        self.paragraphs.setdefault(midc.paragraph, []).extend(sentences)
        self.context.update(context)
        self.gains[sentence], self.room = midc.score, self.room - midc.cost

    def finished(self) -> list[tuple[int, list[int]]]:
        """Its paragraphs in reading order, each with its subtopic."""
        return [(key, _arranged(self._candidates.task.corpus, each)) for key, each in self.paragraphs.items()]

    def _fitting(self, subtopic: int, paragraph: int) -> Iterator[Midc]:
        queue, placed = self._queues[subtopic], self._paragraph_of
        while queue:
            at = heapq.heappop(queue)[1]
            if self._costs[at] > self.room or at in placed:
                continue
            new = [*(member for member in self._needed(at) if member not in placed), at]
            home = self._home(new, paragraph)
            cost = sum(self._costs[member] for member in new)
            cost += self._paragraph_cost * (home not in self.paragraphs)
            if cost > self.room or BARRED in self._status[new]:
                continue
            share = float(self._shares[new].min())
            if share < 1 and subtopic >= 0:
                heapq.heappush(self._queues[ETCETERA], (-self._scores[at] * share, at))
                continue
            score = share * self._scores[at] * self._unsaid.density(new) ** self._unsaid_power
            if queue and (-score, at) > queue[0]:  # lazily: a stale score is taken as a bound
                heapq.heappush(queue, (-score, at))
            else:
                yield Midc(score, new, home, cost)

    def _queue(self, places: Ints) -> list[tuple[float, int]]:
        return sorted((-self._scores[at], at) for at in places.tolist())

    def _needed(self, at: int) -> list[int]:
        return list(self._needs.of(at).tolist()) if len(self._needs.bounds) else []

    def _home(self, new: list[int], paragraph: int) -> int:
        """Context that is in the summary already is not repeated: the sentence goes to join it."""
        homes = {self._paragraph_of.get(member) for member in self._needed(new[-1])}
        return next((key for key in reversed(self.paragraphs) if key in homes), paragraph)


def _arranged(corpus: Corpus, sentences: list[int]) -> list[int]:
    """Each document's sentences together and in its order. Papers open with background, so earliest first."""
    passages: dict[int, list[int]] = {}
    for sentence in sorted(sentences, key=lambda sentence: corpus.position[sentence]):
        passages.setdefault(int(corpus.spans.document[sentence]), []).append(sentence)
    return [sentence for passage in passages.values() for sentence in passage]
