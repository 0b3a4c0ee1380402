"""The walk over subtopics: the paper's Figure 4."""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.budget import Budget
from comprehensum_surveyor.draft import Draft

_PARAGRAPH_SENTENCES = 2.5  # the least share of a subtopic, so that it makes a paragraph
_LEAST_PARAGRAPHS = 4  # unless the budget is too short for that
_ROOM_TO_OPEN = 1.5  # sentences
_SCRAP = 0.02  # of the budget


def pull(worths: Doubles, transitions: Doubles | None, current: int = -1) -> Doubles:
    """How strongly each subtopic draws the walk from this one, or from the start."""
    return worths if transitions is None else transitions[current + 1] * worths


def walk(draft: Draft, budget: Budget, worths: Doubles, transitions: Doubles | None) -> None:
    """Fill the draft. The next subtopic is argmax_j p(j | current) · worth_j · unspent_j.

    Each subtopic has a share of the budget, in proportion to its worth, and unspent_j is the part of it that
    is left. Without transitions, the walk spends each share in turn, from the worthiest.
    """
    sentence = budget.capacity / budget.expected_sentences()
    least = min(_PARAGRAPH_SENTENCES * sentence, budget.capacity / _LEAST_PARAGRAPHS)
    shares = np.maximum(worths / worths.sum() * budget.capacity, least)
    spent = np.zeros(len(worths))
    has_more, visited = np.ones(len(worths), np.bool_), np.zeros(len(worths), np.bool_)

    def has_room() -> bool:
        """The last scrap would go to a sentence whose only merit is that it is short."""
        return not draft.gains or draft.room > min(_SCRAP * budget.capacity, sentence / 2)

    current = -1
    while has_more.any() and has_room():
        # Near the end, a new subtopic would get a paragraph of one short sentence.
        closing = draft.room < _ROOM_TO_OPEN * sentence and (has_more & visited).any()
        allowed = has_more & visited if closing else has_more
        if (spent >= shares)[allowed].all():
            spent[allowed] = 0
        unspent = np.maximum(1 - spent / shares, 0) * allowed
        chosen = int(
            np.argmax(pull(worths, transitions, current) * (unspent > 0 if transitions is None else unspent))
        )
        room = draft.room
        if draft.add_best(chosen, paragraph=chosen):
            current, visited[chosen] = chosen, True
            spent[chosen] += room - draft.room
        else:
            has_more[chosen] = False
    while has_room() and draft.add_best(-1, paragraph=-1):
        pass
