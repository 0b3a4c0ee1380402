"""The walk over subtopics: the paper's Figure 4."""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.budget import Budget
from comprehensum_surveyor.draft import Draft

_RUN_SENTENCES = 3.0  # the least that a subtopic is allowed, so that it makes a paragraph
_RUN_SHARE = 0.25
_SLACK = 0.04
_WORTH = 1.0
_LAST = 0.0


def walk(draft: Draft, budget: Budget, worth: Doubles, transitions: Doubles | None) -> None:
    """Fill the draft. The next subtopic is argmax_j p(j | current) · worth_j · unspent_j.

    Each subtopic has a share of the budget, in proportion to its worth, and unspent_j is the part of that
    still left. Without transitions, the walk takes subtopics in order of worth.
    """
    sentence = budget.capacity / budget.expected_sentences()
    least = min(_RUN_SENTENCES * sentence, _RUN_SHARE * budget.capacity)
    shares = np.maximum(worth / worth.sum() * budget.capacity, least)
    spent, is_open = np.zeros(len(worth)), np.ones(len(worth), np.bool_)
    # The last scrap of room would go to a sentence whose only merit is that it is short.
    scrap = min(_SLACK * budget.capacity, sentence / 2)
    current = -1
    while is_open.any() and (draft.room > scrap or not draft.gains):
        unspent = np.maximum(1 - spent / shares, 0) * is_open
        if not unspent.any():  # some subtopics ran dry, so the rest get another share
            spent[:] = 0
            continue
        pull = (
            worth * (unspent > 0)
            if transitions is None
            else transitions[current + 1] * worth**_WORTH * unspent
        )
        if draft.room < _LAST * sentence:
            pull = (
                is_open
                * (pull + 1e-9)
                * np.array([1 if j in draft.paragraphs else 1e-30 for j in range(len(worth))])
            )
        chosen, room = int(np.argmax(pull)), draft.room
        if draft.add_best(chosen, paragraph=chosen):
            current = chosen
            spent[chosen] += room - draft.room
        else:
            is_open[chosen] = False
    while (draft.room > scrap or not draft.gains) and draft.add_best(-1, paragraph=-1):
        pass
