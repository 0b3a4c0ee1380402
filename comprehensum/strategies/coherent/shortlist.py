"""Narrow the candidates to those that a summary is likely to take."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.problem import NOTHING, Problem

_SPARE_BUDGETS, _MOST_SPARE_PICKS = 2, 200


def shortlisted(
    candidates: Candidates,
    objective: Objective,
    over: Ints,
    exponent: float,
    most: int = 0,
    also: Ints = NOTHING,
) -> Candidates:
    """The picks of a longer summary, and the best first and last picks. `over` are the objective's items."""
    corpus, expected = candidates.task.corpus, candidates.task.budget.expected_sentences
    words, budgets = (
        np.maximum(corpus.sizes.words[over], 1.0),
        1 + min(_SPARE_BUDGETS, 0.5 + _MOST_SPARE_PICKS / expected),
    )
    room = budgets * expected * float(corpus.sizes.words.mean())
    is_open = np.zeros(len(corpus), np.bool_)
    is_open[candidates.distinct] = True
    scouted = Problem(objective, words, room, exponent, open=is_open[over]).greedy().items
    first, last = (objective.at(scouted[: int(len(scouted) / budgets) * part])[1] for part in (0, 1))

    def by_sentence(scores: Doubles) -> Doubles:
        every = np.zeros(len(corpus))
        every[over] = scores
        return every

    rankings = map(by_sentence, (first, first / words, last / words**exponent))
    return candidates.shortlisted(*rankings, also=np.append(over[scouted], also), most=most)
