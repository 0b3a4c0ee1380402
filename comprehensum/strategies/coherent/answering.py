"""The objective under a query: a topic's concepts and a question's answer, mixed by the query's breadth b.

F(S)     = b²·concepts(S) / max_j concepts({j}) + (1 − b)·(Σ_{j∈S} odds_j + λ·parts(S))
parts(S) = Σ_q weight_q · (1 − Π_{j∈S} (1 − √odds_j·match_jq)), over the query's subjects q

Each sentence that hardly bears on the query costs ε, so a long shot cannot bring much context.
"""

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.greedy import COVER
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.signals.query import Bearing


def answering(
    bearing: Bearing, pool: Ints, novelty: Doubles | None, concepts: Objective | None, tuning: Tuning
) -> Objective:
    breadth, parts = bearing.breadth, list[Objective]()
    if breadth < 1:
        odds = bearing.odds[pool] * (1 if novelty is None else novelty[pool])
        shares = bearing.matches[pool] * np.sqrt(odds, dtype=np.float32)[:, None]
        subjects = Term(COVER, shares, bearing.parts.astype(np.float64), weight=tuning.parts)
        parts.append((1 - breadth) * Objective(subjects, modular=odds))
    if concepts is not None:
        parts.append(breadth**2 / max(float(concepts.alone.max()), 1e-9) * concepts)
    return sum(parts[1:], parts[0])


def padding(bearing: Bearing, pool: Ints, tuning: Tuning) -> Objective:
    is_padding = bearing.relevance[pool] <= bearing.breadth * tuning.off_the_topic
    return Objective(modular=np.where(is_padding, -tuning.padding, 0))
