"""From cues to links: P(s needs t, by this cue) = P(the cue points outside s) · P(it points to t)."""

from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Floats, Ints, Offsets
from comprehensum_shared.discourse.antecedents import Candidates
from comprehensum_shared.discourse.cue_columns import NEVER, Cues
from comprehensum_shared.discourse.cues import TEMPLATES, Kind, find_cues
from comprehensum_shared.discourse.passage import Parse

_LIKELY = 0.25
"""Well under a half: a needless sentence of context costs a reader less than a missing one."""
_PLAUSIBLE = 0.15
"""A likely cue links to every sentence that it is this likely to point to."""
_LEAST_IF_PLAIN = np.array([0.65, 0.65, _LIKELY, 0], np.float32)
"""By kind. GUM marks only entities met before, but "These results" and "The blast" need context too."""
_UNCUED = 0.015
"""The share of sentences without a cue that need context all the same."""
_DEFINITE, _CONNECTIVE = int(Kind.DEFINITE), int(Kind.CONNECTIVE)


class Cause(IntEnum):
    COREFERENCE = 0
    CONNECTIVE = auto()
    ENTITY = auto()


_CAUSE_OF = np.array(
    [Cause.CONNECTIVE if k == Kind.CONNECTIVE else Cause.COREFERENCE for k in Kind], np.uint8
)


class Reading(NamedTuple):
    """Three columns by sentence, then four by link. Links are in order of sentence, then of target."""

    pointing: Floats
    risk: Floats
    counts: Offsets
    gaps: Ints
    """How many sentences back the target is."""
    causes: Bytes
    cue_starts: Ints
    """With `cue_stops`, the cue's tokens, counted within its sentence."""
    cue_stops: Ints

    def after(self, skipped: int) -> "Reading":
        """Without its first sentences."""
        links = self.counts[:skipped].sum()
        columns: tuple[Any, ...] = self
        return Reading(*(column[skipped if n < 3 else links :] for n, column in enumerate(columns)))


def read(parse: Parse, cue_weights: Floats, antecedent_weights: Floats) -> Reading:
    """`cue_weights` has a table for each kind of cue."""
    found, count = find_cues(parse), len(parse.passage.reach)
    by_kind = [Cues(parse, at) for at in found]
    scores = [
        TEMPLATES[kind].score(cues, cues.at.shape, weights)
        for kind, cues, weights in zip(Kind, by_kind, cue_weights, strict=True)
    ]
    at, outside = np.concatenate(found), 1 / (1 + np.exp(-np.concatenate(scores).clip(-12, 12)))
    sentence = parse.passage.sentence.take(at)
    least = [cues.plain * _LEAST_IF_PLAIN[kind] for kind, cues in enumerate(by_kind)]
    outside = np.maximum(outside, np.concatenate(least))
    likely = ((outside >= _LIKELY) & (parse.passage.reach.take(sentence) > 0)).nonzero()[0]
    likely = likely[np.argsort(-outside[likely], kind="stable")]  # the surest cue explains a shared link
    cues = Cues(parse, at[likely])
    candidates = Candidates(cues)
    gaps, chances = candidates.gap[:-1], candidates.chances(antecedent_weights)[:-1]

    # A cue that points back always gets its best sentence, however poor, so that it never looks independent.
    linked = chances * outside[likely] >= _PLAUSIBLE
    linked[chances.argmax(axis=0), np.arange(len(likely))] = True
    linked |= candidates.takes_up[:-1]  # too rare for the ranker to learn its full weight
    cue, choice = linked.T.nonzero()
    _, first = np.unique(cues.sentence[cue] * NEVER - gaps[choice, cue], return_index=True)
    cue, choice = cue[first], choice[first]
    sources, kinds = cues.sentence[cue], candidates.kind[cue]

    covered = np.zeros((count, NEVER), np.bool_)
    covered[sources, gaps[choice, cue]] = True
    missed = outside.copy()
    missed[likely] *= 1 - (chances * covered[cues.sentence, gaps]).sum(axis=0)
    causes = _CAUSE_OF.take(kinds)
    causes[(kinds == _DEFINITE) & candidates.shares_noun[choice, cue]] = Cause.ENTITY
    return Reading(
        pointing=_any(sentence, outside, count),
        risk=_any(sentence, missed, count),
        counts=np.bincount(sources, minlength=count),
        gaps=gaps[choice, cue],
        causes=causes,
        cue_starts=(cues.at - cues.start - 1)[cue].astype(np.int32),
        cue_stops=(np.where(candidates.kind == _CONNECTIVE, cues.at, cues.head) - cues.start)[cue].astype(
            np.int32
        ),
    )


def _any(sentence: Ints, chances: Floats, count: int) -> Floats:
    """The chance that at least one of a sentence's cues does so."""
    none = np.exp(np.bincount(sentence, np.log1p(-chances), count))
    chance: Floats = (1 - (1 - _UNCUED) * none).astype(np.float32)
    return chance
