"""A survey being written: what it holds, what is left of the budget, and each subtopic's queue."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.greedy import BARRED, OPEN, TAKEN, mark_repeats
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.signals.space import members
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


class Draft:
    def __init__(
        self, candidates: Candidates, labels: Ints, scores: Doubles, unsaid_power: float = 0
    ) -> None:
        """A score is multiplied by how much the sentence would add, to the power `unsaid_power`."""
        self._candidates = best = candidates.shortlisted(candidates.within_groups(scores, labels))
        pool, listed, budget = best.pool, best.pool.searchsorted(best.listed), best.task.budget
        self._scores: list[float] = scores[pool].tolist()
        self._costs: list[float] = best.costs.tolist()
        self._queues = [
            sorted((-self._scores[at], at) for at in listed[group].tolist())
            for group in members(labels[best.listed], int(labels.max()) + 1)
        ]
        self._unsaid, self._unsaid_power = Unsaid(best.task.corpus, pool), unsaid_power
        self._status, self._shares = np.full(len(pool), OPEN, np.uint8), np.ones(len(pool))
        self._paragraph_of: dict[int, int] = {}
        self._paragraph_cost = budget.surface.paragraph_cost
        self.room = budget.capacity + self._paragraph_cost  # the first paragraph has no break
        self.paragraphs: dict[int, list[int]] = {}
        """By subtopic, in the order of first visit."""
        self.context, self.gains = set[int](), dict[int, float]()
        urgent = (
            pool.searchsorted(np.intersect1d(best.urgent, best.listed)) if len(best.urgent) else listed[:0]
        )
        self._queues.insert(-1, sorted((-self._scores[at], at) for at in urgent.tolist()))
        while midc := self.most_salient(_URGENT, paragraph=_URGENT):
            self.add(midc)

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

    def _fitting(self, subtopic: int, paragraph: int) -> Iterator[Midc]:
        queue, placed, needs = self._queues[subtopic], self._paragraph_of, self._candidates.needs
        while queue:
            at = heapq.heappop(queue)[1]
            if self._costs[at] > self.room or at in placed:
                continue
            needed = needs.of(at).tolist() if len(needs.bounds) else []
            new = [*(member for member in needed if member not in placed), at]
            # Context that is in the summary already is not repeated: the sentence goes to join it.
            homes = {placed[member] for member in needed if member in placed}
            home = next(key for key in reversed(self.paragraphs) if key in homes) if homes else paragraph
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
