"""From cues to links: P(s needs t, by this cue) = P(the cue points outside s) · P(it points to t)."""

from enum import IntEnum, auto
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Floats, Ints, Offsets, clipped
from comprehensum_shared.discourse.antecedents import chances_of, describe_choices
from comprehensum_shared.discourse.cue_columns import NEVER, describe_cues
from comprehensum_shared.discourse.cues import KIND_OF, TEMPLATES, Kind, find_cues
from comprehensum_shared.discourse.linear import Templates
from comprehensum_shared.discourse.passage import Parse
from comprehensum_shared.discourse.phrases import Trait
from comprehensum_shared.kernels.intern import intern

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


_CAUSES = np.array(
    [Cause.CONNECTIVE if kind == _CONNECTIVE else Cause.COREFERENCE for kind in Kind], np.uint8
)


class LinkTable(NamedTuple):
    """Four columns by sentence, then the others by link. Links are in order of sentence, then of target."""

    pointing: Floats
    risk: Floats
    has_a_verb: Flags
    counts: Offsets
    gaps: Ints
    """How many sentences back the target is."""
    causes: Bytes
    kinds: Bytes
    chances: Floats
    """With `kinds`, of the surest cue that makes it: that it points outside its sentence."""
    cue_starts: Ints
    """With `cue_stops`, the cue's tokens, counted within its sentence."""
    cue_stops: Ints

    @staticmethod
    def empty(count: int) -> "LinkTable":
        by_sentence = (np.zeros(count, kind) for kind in (np.float32, np.float32, np.bool_, np.int64))
        by_link = (
            np.zeros(0, kind) for kind in (np.int32, np.uint8, np.uint8, np.float32, np.int32, np.int32)
        )
        return LinkTable._make([*by_sentence, *by_link])

    def after(self, skipped: int) -> "LinkTable":
        """Without its first sentences."""
        if not skipped:
            return self
        links = self.counts[:skipped].sum()
        columns: tuple[Any, ...] = self
        return LinkTable(*(column[skipped if n < 4 else links :] for n, column in enumerate(columns)))


def read(parse: Parse, cue_weights: Floats, antecedent_weights: Floats) -> LinkTable:
    """`cue_weights` has a table for each kind of cue."""
    found, count = find_cues(parse), len(parse.passage.reach)
    every = describe_cues(parse, np.concatenate(found))
    by_kind = (every[start:stop] for start, stop in pairwise(accumulate(map(len, found), initial=0)))
    scores = np.concatenate(list(map(Templates.score, TEMPLATES.values(), by_kind, cue_weights)))
    sentence, kinds = every["sentence"], KIND_OF.take(every["group"])
    outside = 1 / (1 + np.exp(-clipped(scores, -12, 12)))
    outside = np.maximum(outside, (every["plain"] > 0) * _LEAST_IF_PLAIN.take(kinds))
    likely = ((outside >= _LIKELY) & (every["reach"] > 0)).nonzero()[0]
    likely = likely[(-outside[likely]).argsort(kind="stable")]  # the surest cue explains a shared link
    choices = describe_choices(parse, every.take(likely))
    chances, choices = chances_of(choices, antecedent_weights)[:-1], choices[:-1]

    # A cue that points back always gets its best sentence, however poor, so that it never looks independent.
    linked = chances * outside[likely] >= _PLAUSIBLE
    linked[chances.argmax(axis=0), np.arange(len(likely))] = True
    linked |= choices["takes_up"] > 0  # too rare for the ranker to learn its full weight
    cue, choice = linked.T.nonzero()
    keys = (sentence[likely] + 1) * NEVER - choices["gap"]  # in order of sentence, then of target
    links = keys[choice, cue]
    first = intern(links.astype(np.uint64))[1]
    first = first[links[first].argsort()]
    cue, choice = cue[first], choice[first]

    covered = np.zeros((count + 1) * NEVER, np.bool_)
    covered[links] = True
    missed = outside.copy()
    missed[likely] *= 1 - (chances * covered[keys]).sum(axis=0)
    cues, kinds = every.take(likely[cue]), kinds[likely[cue]]
    causes = _CAUSES.take(kinds)
    causes[(kinds == _DEFINITE) & (choices["shares_noun"][choice, cue] > 0)] = Cause.ENTITY
    return LinkTable(
        pointing=_any(sentence, outside, count),
        risk=_any(sentence, missed, count),
        has_a_verb=parse.phrases.met.take(parse.passage.edges[1:]) & int(Trait.VERB) != 0,
        counts=np.bincount(cues["sentence"], minlength=count),
        gaps=choices["gap"][choice, cue],
        causes=causes,
        kinds=kinds,
        chances=outside[likely[cue]],
        cue_starts=cues["at"] - cues["start"] - 1,
        cue_stops=np.where(kinds == _CONNECTIVE, cues["at"], cues["head"]) - cues["start"],
    )


def _any(sentence: Ints, chances: Floats, count: int) -> Floats:
    """The chance that at least one of a sentence's cues does so."""
    none = np.exp(np.bincount(sentence, np.log1p(-chances), count))
    chance: Floats = (1 - (1 - _UNCUED) * none).astype(np.float32)
    return chance
