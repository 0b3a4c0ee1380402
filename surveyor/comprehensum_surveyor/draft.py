"""A survey being written: what it holds, what is left of the budget, and each subtopic's queue."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.copies import copies_of
from comprehensum_shared.signals.space import members
from comprehensum_surveyor.unsaid import Unsaid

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
        self._barred, self._paragraph_of = np.zeros(len(pool), np.bool_), dict[int, int]()
        self._paragraph_cost = budget.surface.paragraph_cost
        self.room = budget.capacity + self._paragraph_cost  # the first paragraph has no break
        self.paragraphs: dict[int, list[int]] = {}
        """By subtopic, in the order of first visit."""
        self.context, self.gains = set[int](), dict[int, float]()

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
            later = enumerate(midc.places[1:], 1)
            if all(set(midc.places[:rank]).isdisjoint(self._copies(at)) for rank, at in later):
                return midc
        return None

    def add(self, midc: Midc) -> None:
        for at in midc.places:
            self._paragraph_of[at], self._barred[self._copies(at)] = midc.paragraph, True
            self._unsaid.say(at)
        *context, sentence = sentences = self._candidates.pool[midc.places].tolist()
        self.paragraphs.setdefault(midc.paragraph, []).extend(sentences)
        self.context.update(context)
        self.gains[sentence], self.room = midc.score, self.room - midc.cost

    def _copies(self, place: int) -> Ints:
        return copies_of(self._candidates.copies, place)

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
            if cost > self.room or self._barred[new].any():
                continue
            score = self._scores[at] * self._unsaid.density(new) ** self._unsaid_power
            if queue and (-score, at) > queue[0]:  # lazily: a stale score is taken as a bound
                heapq.heappush(queue, (-score, at))
            else:
                yield Midc(score, new, home, cost)
