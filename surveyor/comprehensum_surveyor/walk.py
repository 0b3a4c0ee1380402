"""The walk over subtopics: the paper's Figure 4."""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.budget import Budget
from comprehensum_surveyor.draft import Draft

_LEAST_SHARE = 2.5  # sentences, so that a subtopic makes a paragraph
_LEAST_PARAGRAPHS = 4  # unless the budget is too short for that
_ROOM_TO_OPEN = 1.5  # sentences
_SCRAP = 0.02  # of the budget


def opening(worths: Doubles, transitions: Doubles | None) -> int:
    """The subtopic that follows the start state."""
    return int(np.argmax(worths if transitions is None else transitions[0] * worths))


def walk(draft: Draft, budget: Budget, worths: Doubles, transitions: Doubles | None) -> None:
    """Fill the draft. The next subtopic is argmax_j p(j | current) · worth_j · unspent_j · offer_j².

    Each subtopic has a share of the budget, in proportion to its worth, and unspent_j is the part of it that
    is left. offer_j is the score of its best sentence. Without transitions, the walk spends each share in
    turn, from the worthiest.
    """
    sentence = budget.capacity / budget.expected_sentences()
    least = min(_LEAST_SHARE * sentence, budget.capacity / _LEAST_PARAGRAPHS)
    shares = np.maximum(worths / worths.sum() * budget.capacity, least)
    spent, offers = np.zeros(len(worths)), np.array([draft.offer(j) for j in range(len(worths))])
    visited = np.zeros(len(worths), np.bool_)

    def has_room() -> bool:
        """The last scrap would go to a sentence whose only merit is that it is short."""
        return not draft.gains or draft.room > min(_SCRAP * budget.capacity, sentence / 2)

    def following(current: int) -> int:
        allowed = offers > 0
        if current < 0:
            return opening(worths * allowed, transitions)
        # No paragraph is left at one short sentence, and none is opened that could get no more.
        if allowed[current] and len(draft.paragraphs.get(current, ())) == 1 and spent[current] < least:
            return current
        if draft.room < _ROOM_TO_OPEN * sentence and (allowed & visited).any():
            allowed &= visited
        if (spent >= shares)[allowed].all():
            spent[allowed] = 0
        unspent = np.maximum(1 - spent / shares, 0) * allowed
        if transitions is None:
            # If each overran its share by most of a sentence, the last would never get a turn.
            due = unspent * shares > sentence / 2
            return int(np.argmax(worths * (due if due.any() else unspent > 0)))
        relative = offers / offers[unspent > 0].max()
        return int(np.argmax(transitions[current + 1] * worths * unspent * relative**2))

    current = -1
    while offers.any() and has_room():
        chosen, room = following(current), draft.room
        stale, offers[chosen] = offers[chosen], draft.offer(chosen)
        # An offer that has fallen since it was made must win again.
        if offers[chosen] >= stale and draft.add_best(chosen, paragraph=chosen):
            current, visited[chosen] = chosen, True
            spent[chosen] += room - draft.room
    while has_room() and draft.add_best(-1, paragraph=-1):
        pass
