"""From cues to links: P(s needs t, by this cue) = P(the cue points outside s) · P(it points to t)."""

from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Floats, Ints, Offsets
from comprehensum_shared.discourse.antecedents import Antecedents
from comprehensum_shared.discourse.cue_columns import NEVER, CueColumns
from comprehensum_shared.discourse.cues import TEMPLATES, Kind, find_cues
from comprehensum_shared.discourse.passage import Parse
from comprehensum_shared.kernels.intern import intern_pairs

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


class LinkTable(NamedTuple):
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

    def after(self, skipped: int) -> "LinkTable":
        """Without its first sentences."""
        links = self.counts[:skipped].sum()
        columns: tuple[Any, ...] = self
        return LinkTable(*(column[skipped if n < 3 else links :] for n, column in enumerate(columns)))


def read(parse: Parse, cue_weights: Floats, antecedent_weights: Floats) -> LinkTable:
    """`cue_weights` has a table for each kind of cue."""
    found, count = find_cues(parse), len(parse.passage.reach)
    by_kind = [CueColumns(parse, at) for at in found]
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
    cues = CueColumns(parse, at[likely])
    choices = Antecedents(cues)
    gaps, chances = choices.gap[:-1], choices.chances(antecedent_weights)[:-1]

    # A cue that points back always gets its best sentence, however poor, so that it never looks independent.
    linked = chances * outside[likely] >= _PLAUSIBLE
    linked[chances.argmax(axis=0), np.arange(len(likely))] = True
    linked |= choices.takes_up[:-1]  # too rare for the ranker to learn its full weight
    cue, choice = linked.T.nonzero()
    source = cues.sentence[cue]
    pairs = np.column_stack([source, source - gaps[choice, cue]])
    first = intern_pairs(pairs)[1]  # each link once
    first = first[np.lexsort(pairs[first].T[::-1])]
    cue, choice = cue[first], choice[first]
    sources, kinds = cues.sentence[cue], choices.kind[cue]

    covered = np.zeros((count, NEVER), np.bool_)
    covered[sources, gaps[choice, cue]] = True
    missed = outside.copy()
    missed[likely] *= 1 - (chances * covered[cues.sentence, gaps]).sum(axis=0)
    causes = np.where(kinds == _CONNECTIVE, Cause.CONNECTIVE, Cause.COREFERENCE).astype(np.uint8)
    causes[(kinds == _DEFINITE) & choices.shares_noun[choice, cue]] = Cause.ENTITY
    last = np.where(choices.kind == _CONNECTIVE, cues.at, cues.head)
    return LinkTable(
        pointing=_any(sentence, outside, count),
        risk=_any(sentence, missed, count),
        counts=np.bincount(sources, minlength=count),
        gaps=gaps[choice, cue],
        causes=causes,
        cue_starts=(cues.at - cues.start - 1)[cue].astype(np.int32),
        cue_stops=(last - cues.start)[cue].astype(np.int32),
    )


def _any(sentence: Ints, chances: Floats, count: int) -> Floats:
    """The chance that at least one of a sentence's cues does so."""
    none = np.exp(np.bincount(sentence, np.log1p(-chances), count))
    chance: Floats = (1 - (1 - _UNCUED) * none).astype(np.float32)
    return chance
