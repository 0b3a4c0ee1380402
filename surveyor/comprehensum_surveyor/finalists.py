"""The few sentences that are read closely for a survey. Edits are slow to find."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import story_ranks
from comprehensum_shared.signals.reader.given import Standing
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_surveyor.tuning import Tuning


class Finalists(NamedTuple):
    candidates: Candidates
    reader: Reader
    scores: Doubles
    """For the whole input. The rest go by place in the pool."""
    opening_odds: Doubles
    barred: Flags
    """Not even context."""


def finalists(candidates: Candidates, labels: Ints, scores: Doubles, tuning: Tuning) -> Finalists:
    """The likeliest openers, the newest figures, and each subtopic's best as they would follow an opener."""
    task, signals = candidates.task, candidates.task.signals
    newest = candidates.listed[signals.figures.latest.sizes[candidates.listed] > 0]
    newest = newest[np.argsort(-scores[newest], kind="stable")[: tuning.finalist_openers]]
    scouted = candidates.shortlisted(candidates.within_groups(scores, labels), also=newest)
    pool, reader = scouted.pool, signals.reader(scouted.pool)
    odds = signals.focused(np.ones(len(scores)))[pool] * scouted.eligible[pool]
    odds *= reader.opens**tuning.opens_power * scores[pool] ** tuning.opener_salience
    openers = np.argsort(-odds, kind="stable")[: tuning.finalist_openers].astype(np.int32)
    worth = np.zeros(len(scores))
    clean = reader.flaws(Standing(story_ranks(task.corpus, pool, openers[0]), openers[:1])).none
    worth[pool] = scores[pool] * clean**tuning.scouting
    also = np.intersect1d(
        np.concatenate([pool[openers], pool[openers] + 1, newest, signals.answers]), scouted.listed
    )
    most = int(tuning.finalists + tuning.finalists_a_pick * task.budget.expected_sentences)
    best = scouted.shortlisted(worth, scouted.within_groups(worth, labels), also=also, most=most)
    barred = signals.internal[best.pool] & ~best.eligible[best.pool]
    return Finalists(best, reader.among(best.pool), scores, odds[pool.searchsorted(best.pool)], barred)
