"""Changing figures in the objective: the newest value is worth having, and two values of one are not."""

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.greedy import COVER, CUT
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.signals.figures import Figures
from comprehensum_shared.signals.table import Signals


def with_latest(content: Objective, signals: Signals, over: Ints, tuning: Tuning) -> Objective:
    """Concepts favour the value that most sources give, which is seldom the last."""
    figures = signals.figures
    if not len(figures.weights):
        return content
    latest = figures.latest.take(over)
    if signals.focus is not None:
        latest = latest.weighted(signals.focus[over])
    weight = tuning.latest * content.alone.max()
    return content + Objective(Term(COVER, latest, figures.weights, weight=weight))


def without_clashes(objective: Objective, figures: Figures, pool: Ints) -> Objective:
    clashes = figures.clashes(pool)
    if not len(clashes.values):
        return objective
    return objective + Objective(Term(CUT, clashes, weight=2 * objective.alone.max()))
