"""From cues to links: P(s needs t, by this cue) = P(the cue points outside s) · P(it points to t)."""

from enum import IntEnum, auto
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Floats, Ints, Offsets, clipped
from comprehensum_shared.discourse.antecedents import chances_of, describe_choices
from comprehensum_shared.discourse.cue_columns import NEVER, describe_cues
from comprehensum_shared.discourse.cues import KIND_OF, TEMPLATES, Kind, find_cues
from comprehensum_shared.discourse.linear import Records, Templates, record
from comprehensum_shared.discourse.passage import Parse
from comprehensum_shared.discourse.phrases import Trait
from comprehensum_shared.kernels.jit import kernel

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
_ENTITY = int(Cause.ENTITY)
_LINK = record("cue gap cause start stop")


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
    likely = likely.take(every["at"].take(likely).argsort())
    choices = describe_choices(parse, cues := every.take(likely))
    chances, left = chances_of(choices, antecedent_weights), np.ones(len(likely), np.float32)
    links = np.empty(choices.size, _LINK)
    links = links[: _link(cues, outside.take(likely), choices, chances, np.full(NEVER, -1), left, links)]
    missed, by = outside.copy(), likely.take(links["cue"])
    missed[likely] *= left
    return LinkTable(
        pointing=_any(sentence, outside, count),
        risk=_any(sentence, missed, count),
        has_a_verb=parse.phrases.met.take(parse.passage.edges[1:]) & int(Trait.VERB) != 0,
        counts=np.bincount(sentence.take(by), minlength=count),
        gaps=links["gap"],
        causes=links["cause"].astype(np.uint8),
        kinds=kinds.take(by),
        chances=outside.take(by),
        cue_starts=links["start"],
        cue_stops=links["stop"],
    )


@kernel
def _link(
    cues: Records,
    outside: Floats,
    choices: Records,
    chances: Floats,
    makers: Offsets,
    left: Floats,
    links: Records,
) -> int:
    """The cues are in reading order. `left` gets each one's chance of pointing where no link goes."""
    count, first, rows = 0, 0, len(choices) - 1
    for last in range(len(cues)):
        best = 0
        for row in range(rows):
            best = row if chances[row, last] > chances[best, last] else best
        for row in range(rows):
            # A cue always gets its best sentence, however poor, so that it never looks independent. One
            # that takes up a pronoun is too rare for the ranker to learn its full weight.
            choice = choices[row, last]
            is_linked = row == best or choice.takes_up or chances[row, last] * outside[last] >= _PLAUSIBLE
            maker = makers[choice.gap]
            if is_linked and (maker < 0 or outside[last] > outside[maker // rows]):  # the surest explains it
                makers[choice.gap] = last * rows + row
        if last + 1 < len(cues) and cues[last + 1].sentence == cues[last].sentence:
            continue
        for number in range(first, last + 1):
            for row in range(rows):
                left[number] -= chances[row, number] * (makers[choices[row, number].gap] >= 0)
        for gap in range(cues[last].reach, -1, -1):
            if makers[gap] >= 0:
                number, link = makers[gap] // rows, links[count]
                cue, shares_noun = cues[number], choices[makers[gap] % rows, number].shares_noun
                kind = KIND_OF[cue.group]
                link.cue, link.gap, link.start = number, gap, cue.at - cue.start - 1
                link.stop = (cue.at if kind == _CONNECTIVE else cue.head) - cue.start
                link.cause = _ENTITY if kind == _DEFINITE and shares_noun else _CAUSES[kind]
                count, makers[gap] = count + 1, -1
        first = last + 1
    return count


def _any(sentence: Ints, chances: Floats, count: int) -> Floats:
    """The chance that at least one of a sentence's cues does so."""
    none = np.exp(np.bincount(sentence, np.log1p(-chances), count))
    chance: Floats = (1 - (1 - _UNCUED) * none).astype(np.float32)
    return chance
