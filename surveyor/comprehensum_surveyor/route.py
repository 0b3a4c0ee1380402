"""Which subtopic comes next: argmax_j p(j | current) · size_j · unspent_j · offer_j².

Each subtopic has a share of the budget, in proportion to its size, and unspent_j is the part of it that is
left. offer_j is the score of its best sentence. Without transitions, shares are spent from the largest.
"""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.optimize.budget import Budget
from comprehensum_surveyor.draft import ETCETERA, Draft
from comprehensum_surveyor.tuning import Tuning

START = -2


def opening(sizes: Doubles, transitions: Doubles | None) -> int:
    """The subtopic that follows the start state."""
    return int(np.argmax(sizes if transitions is None else transitions[0] * sizes))


class Route:
    def __init__(
        self, draft: Draft, budget: Budget, sizes: Doubles, moves: Doubles | None, tuning: Tuning
    ) -> None:
        self._draft, self._sizes, self._transitions = draft, sizes, moves
        self._sentence = sentence = budget.capacity / budget.expected_sentences
        self._least = min(tuning.least_share * sentence, budget.capacity / tuning.least_paragraphs)
        self._scrap = min(tuning.scrap * budget.capacity, sentence / 2)
        self._to_open = tuning.room_to_open * sentence
        self._shares = np.maximum(sizes / sizes.sum() * budget.capacity, self._least)
        self._offers = np.array([draft.offer(subtopic) for subtopic in range(len(sizes))])
        self._spent, self._visited = np.zeros(len(sizes)), np.zeros(len(sizes), np.bool_)

    def has_room(self) -> bool:
        return not self._draft.gains or self._draft.room > self._scrap

    def next(self, current: int) -> int | None:
        while self._offers.any():
            chosen = self._likeliest(current)
            stale, self._offers[chosen] = self._offers[chosen], self._draft.offer(chosen)
            if self._offers[chosen] >= stale:  # an offer that has fallen since it was made must win again
                return chosen
        return ETCETERA if self._draft.offer(ETCETERA) else None

    def spend(self, subtopic: int, cost: float) -> None:
        if subtopic != ETCETERA:
            self._spent[subtopic], self._visited[subtopic] = self._spent[subtopic] + cost, True

    def _likeliest(self, current: int) -> int:
        allowed, spent, shares = self._offers > 0, self._spent, self._shares
        if current == START:
            return opening(self._sizes * allowed, self._transitions)
        # No paragraph is left at one short sentence, and none is opened that could get no more.
        begun = len(self._draft.paragraphs.get(current, ())) == 1
        if begun and allowed[current] and spent[current] < self._least:
            return current
        if self._draft.room < self._to_open and (allowed & self._visited).any():
            allowed &= self._visited
        if (spent >= shares)[allowed].all():
            spent[allowed] = 0
        unspent = np.maximum(1 - spent / shares, 0) * allowed
        if self._transitions is None:
            # If each overran its share by most of a sentence, the last would never get a turn.
            due = unspent * shares > self._sentence / 2
            return int(np.argmax(self._sizes * (due if due.any() else unspent > 0)))
        relative = self._offers / self._offers[unspent > 0].max()
        return int(np.argmax(self._transitions[current + 1] * self._sizes * unspent * relative**2))
