"""A summary being written: what it holds, what is left of the budget, and each subtopic's queue."""

import heapq
from collections.abc import Iterator

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.copies import Copies
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.picking import against_group_best, pool_size, shortlist
from comprehensum_shared.task import Task
from comprehensum_surveyor.subtopics import members
from comprehensum_surveyor.unsaid import Unsaid

_TINY = 1e-100


class Draft:
    """Sentences are named inside by their place in a bounded pool: the best candidates and their contexts."""

    def __init__(
        self,
        task: Task,
        labels: Ints,
        scores: Doubles,
        contexts: Contexts | None = None,
        *,
        novelty: float = 0,
    ) -> None:
        """A score is multiplied by how much the sentence would add, to the power `novelty`."""
        candidates = shortlist(task, against_group_best(task, scores, labels), pool_size(task))
        needs = [[] if contexts is None else _needs(contexts, own) for own in candidates.tolist()]
        pool = np.union1d(candidates, np.array([s for needed in needs for s in needed], np.int32))
        self._sentences: list[int] = pool.tolist()
        place = {sentence: at for at, sentence in enumerate(self._sentences)}
        self._units = {
            place[own]: [*map(place.__getitem__, needed), place[own]]
            for own, needed in zip(candidates.tolist(), needs, strict=True)
        }
        self._scores: list[float] = scores[pool].tolist()
        self._costs: list[float] = task.budget.costs(pool).tolist()
        self._queues = [
            sorted((-self._scores[at], at) for at in group.tolist() if at in self._units)
            for group in members(labels[pool], int(labels.max()) + 1)
        ]
        self._copies, self._barred = Copies(task.corpus, pool), np.zeros(len(pool), np.bool_)
        self._unsaid, self._novelty = Unsaid(task.corpus, pool), novelty
        self._paragraph_cost = task.budget.paragraph_cost
        self._paragraph_of: dict[int, int] = {}
        self.room = task.budget.capacity + self._paragraph_cost  # the first paragraph has no break
        self.paragraphs: dict[int, list[int]] = {}
        """By subtopic, in the order of first visit."""
        self.context: set[int] = set()
        self.gains: dict[int, float] = {}

    def offer(self, subtopic: int) -> float:
        """The score of the subtopic's best sentence that fits, which is positive, or 0 if none is left."""
        for at, score, _, _ in self._fitting(subtopic, subtopic):
            heapq.heappush(self._queues[subtopic], (-score, at))
            return max(score, _TINY)
        return 0.0

    def add_best(self, subtopic: int, paragraph: int) -> bool:
        """Add the subtopic's best sentence that fits with its context, or say that none is left.

        Whatever is turned down leaves the queue for good, since the room only shrinks. So a walk ends.
        """
        for at, score, new, home in self._fitting(subtopic, paragraph):
            copies = [self._copies.of(member) for member in new]
            if any(new[later] in found for rank, found in enumerate(copies) for later in range(rank)):
                continue
            self.room -= self._cost(new, home)
            for member, found in zip(new, copies, strict=True):
                self.paragraphs.setdefault(home, []).append(self._sentences[member])
                self._paragraph_of[member] = home
                self._barred[found] = True
                self._unsaid.say(member)
            self.context.update(self._sentences[member] for member in new[:-1])
            self.gains[self._sentences[at]] = score
            return True
        return False

    def _fitting(self, subtopic: int, paragraph: int) -> Iterator[tuple[int, float, list[int], int]]:
        """Best first: a sentence, its score, what it would add, and the paragraph that would take it."""
        queue, placed = self._queues[subtopic], self._paragraph_of
        while queue:
            at = heapq.heappop(queue)[1]
            if self._costs[at] > self.room or at in placed:
                continue
            new = [member for member in self._units[at] if member not in placed]
            # Context that is in the summary already is not repeated: the sentence goes to join it.
            homes = {placed[member] for member in self._units[at] if member in placed}
            home = next(key for key in reversed(self.paragraphs) if key in homes) if homes else paragraph
            if self._cost(new, home) > self.room or self._barred[new].any():
                continue
            score = self._scores[at] * self._unsaid.density(new) ** self._novelty
            if queue and (-score, at) > queue[0]:  # lazily: a stale score is taken as a bound
                heapq.heappush(queue, (-score, at))
            else:
                yield at, score, new, home

    def _cost(self, new: list[int], paragraph: int) -> float:
        return sum(self._costs[at] for at in new) + self._paragraph_cost * (paragraph not in self.paragraphs)


def _needs(contexts: Contexts, sentence: int) -> list[int]:
    needed: list[int] = contexts.members[contexts.bounds[sentence] : contexts.bounds[sentence + 1]].tolist()
    return needed
