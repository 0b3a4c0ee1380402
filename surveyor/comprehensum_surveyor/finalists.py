"""The few sentences that are read closely for a survey. Edits are slow to find."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, union
from comprehensum_shared.editing.edit import Sentence
from comprehensum_shared.editing.omissions import leans_on_a_mark
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.scouting import scout
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_surveyor.contributions import contributions
from comprehensum_surveyor.opener import states_the_topic
from comprehensum_surveyor.tuning import Tuning


class Finalists(NamedTuple):
    candidates: Candidates
    reader: Reader
    scores: Doubles
    """For the whole input. The rest go by place in the pool."""
    opens: Doubles
    """The chance that it says what the story or topic is."""
    opening_odds: Doubles
    barred: Flags
    """Not even context."""
    needs_context: Doubles
    """The chance of a loose reference at which it brings its context."""
    contributions: Ints
    heads: Ints
    """For a contribution and its sequels, its place. For any other sentence, -1."""


def finalists(candidates: Candidates, labels: Ints, scores: Doubles, tuning: Tuning) -> Finalists:
    """The likeliest openers, the newest figures, each paper's contribution, and each subtopic's best."""
    task, signals, corpus = candidates.task, candidates.task.signals, candidates.task.corpus
    stated, with_context, sequels = contributions(candidates, tuning)
    own, eligible = union(stated, sequels), candidates.eligible.copy()
    eligible[own] = True
    candidates = replace(candidates, eligible=eligible, listed=corpus.numbers[eligible])
    newest = candidates.listed[signals.figures.latest.sizes[candidates.listed] > 0]
    newest = newest[np.argsort(-scores[newest], kind="stable")[: tuning.finalist_openers]]
    scouted = candidates.shortlisted(candidates.within_groups(scores, labels), also=np.append(newest, own))
    pool, reader = scouted.pool, signals.reader(scouted.pool)

    fits = scouted.costs <= task.budget.capacity  # under a cost function that is known only now
    odds = signals.focused(eligible * 1.0)[pool] * fits * ~np.isin(pool, sequels)
    opens = reader.opens if signals.papers is None else states_the_topic(signals, signals.papers, reader)
    odds *= opens**tuning.opens_power * scores[pool] ** tuning.opener_salience
    odds /= (scouted.costs + 1) ** tuning.opener_exponent
    if signals.structure is not None:
        odds *= signals.structure.prominence[pool] + 1e-9
    openers, clean = scout(corpus, reader, odds, tuning.finalist_openers)
    worth = np.zeros(len(scores))
    worth[pool] = scores[pool] * clean**tuning.scouting * fits
    also = np.concatenate([openers, newest, own, signals.answers])
    most = int(tuning.finalists + tuning.finalists_a_pick * task.budget.expected_sentences)
    rankings = worth, scouted.within_groups(worth, labels)
    best = scouted.shortlisted(*rankings, also=np.intersect1d(also, scouted.listed), most=most)

    places, heads = best.pool.searchsorted(stated).astype(np.int32), np.full(len(best.pool), -1, np.int32)
    heads[places] = places
    heads = np.where(np.isin(best.pool, own), np.maximum.accumulate(heads), -1)
    opens, odds = (each[pool.searchsorted(best.pool)] for each in (opens, odds))
    needs_context = np.full(len(best.pool), tuning.needs_context)
    needs_context[places] = ~np.isin(stated, with_context)
    return Finalists(
        best, reader.among(best.pool), scores, opens, odds, _barred(best), needs_context, places, heads
    )


def _barred(finalists: Candidates) -> Flags:
    """What makes sense only inside its paper, such as "Section 3 shows" and "Unlike [12]"."""
    corpus, signals, pool = finalists.task.corpus, finalists.task.signals, finalists.pool
    barred = signals.internal[pool] & ~finalists.eligible[pool]
    if signals.papers is not None:
        barred |= [leans_on_a_mark(Sentence.of(corpus, each), corpus.language) for each in pool.tolist()]
    return barred
