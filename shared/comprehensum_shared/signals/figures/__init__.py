"""Statements of one quantity across sources: which give its newest value, and which an older one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby, pairwise, permutations, product, starmap
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, pointers
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.signals.figures.quantities import Found
from comprehensum_shared.signals.figures.roles import BROAD, DEAD, senses_in
from comprehensum_shared.signals.figures.statements import (
    FALLS,
    NONE,
    OVER,
    RUNNING,
    Statement,
    agree,
    is_later,
)
from comprehensum_shared.text.corpus import Corpus

_MOST_RIVALS, _MOST_COMPARED = 5, 200
_AS_RELEVANT = 0.3
_BY_CHANCE = 5  # numbers up to this recur for no reason


class Rival(NamedTuple):
    """Another source's sentence, with each figure's offsets in its own document."""

    sentence: int
    ours: tuple[int, int]
    theirs: tuple[int, int]
    is_earlier: bool
    is_later: bool


class _Change(NamedTuple):
    senses: set[int]
    """Of the words that name the quantity."""
    stale: list[int]
    fresh: list[int]


class Figures(NamedTuple):
    superseded: Flags
    """By sentence: it gives as current a figure that a later source replaces."""
    latest: Rows
    """Sentences by changing quantities: 1 where a sentence gives the newest value."""
    weights: Doubles
    """By changing quantity: the share of sources that give it."""
    corpus: Corpus
    changes: Sequence[_Change]
    disputed: Mapping[int, Sequence[tuple[Sequence[Statement], Sequence[Statement]]]]
    """By sentence: for each quantity with several values, its own statements and all of them."""

    def rivals(self, sentence: int) -> list[Rival]:
        """Other documents' values for this sentence's quantities: each value once, and the newest first."""
        found: list[Rival] = []
        for own, quantity in self.disputed.get(sentence, ()):
            ours, given = own[-1], list(own)
            for theirs in reversed(quantity):
                if len(found) == _MOST_RIVALS:
                    return found
                is_new = not any(agree(theirs, each) for each in given)
                if is_new and theirs.document != ours.document:
                    given.append(theirs)
                    order = is_later(ours, theirs), is_later(theirs, ours)
                    found.append(Rival(theirs.sentence, self._offsets(ours), self._offsets(theirs), *order))
        return found

    def carried_over(self, scores: Doubles, query: Corpus, allowed: Flags | None) -> Doubles:
        """For each quantity that the query names, its newest value scores as high as any older one."""
        if not self.changes:
            return scores
        asked, carried = senses_in(query.vocabulary, self.corpus.vocabulary), scores.copy()
        for senses, stale, fresh in self.changes:
            fresh = [each for each in fresh if allowed is None or allowed[each]]
            if fresh and not senses.isdisjoint(asked):
                carried[fresh[scores[fresh].argmax()]] = scores[stale + fresh].max()
        return carried

    def replaced(self, relevance: Doubles | None) -> Flags:
        """The superseded sentences. Under a query, only those whose newest value bears on it too."""
        if relevance is None:
            return self.superseded
        found = np.zeros_like(self.superseded)
        for _, stale, fresh in self.changes:
            found[stale] |= relevance[fresh].max() > _AS_RELEVANT * relevance[stale]
        return found

    def clashes(self, sentences: Ints) -> Rows:
        """Sentences by sentences: 1 where two sources give one quantity different values."""
        stated = defaultdict[int, list[tuple[int, Sequence[Statement]]]](list)
        for place, sentence in enumerate(sentences.tolist() if self.disputed else ()):
            for own, quantity in self.disputed.get(sentence, ()):
                stated[id(quantity)].append((place, own))
        pairs = {
            (one, other)
            for givers in stated.values()
            for (one, ours), (other, theirs) in permutations(givers[:_MOST_COMPARED], 2)
            if ours[0].document != theirs[0].document and not any(starmap(agree, product(ours, theirs)))
        }
        rows, columns = np.array(sorted(pairs), np.int32).reshape(-1, 2).T.copy()
        bounds = pointers(np.bincount(rows, minlength=len(sentences)))
        return Rows(bounds, columns, np.ones(len(rows), np.float32), len(sentences))

    def _offsets(self, figure: Statement) -> tuple[int, int]:
        return self.corpus.token_span(figure.sentence, figure.start, figure.stop)


def figures(corpus: Corpus, quantities: Iterable[Found]) -> Figures:
    superseded, weights = np.zeros(len(corpus), np.bool_), []
    changes: list[_Change] = []
    disputed: dict[int, list[tuple[list[Statement], list[Statement]]]] = {}
    for quantity, parts in quantities:
        for sentence, own in groupby(sorted(quantity), attrgetter("sentence")):
            disputed.setdefault(sentence, []).append((list(own), quantity))
        fresh, stale = _fresh_and_stale(quantity)
        if stale:
            echoes = _echoes(corpus, [each for each in quantity if each.sentence in stale - fresh])
            echoes.update(each.sentence for each in parts if each.date and is_later(quantity[-1], each))
            senses = {each.kind for each in quantity} | {
                each.detail for each in quantity if each.role not in BROAD
            }
            changes.append(_Change(senses - {NONE}, sorted((stale | echoes) - fresh), sorted(fresh)))
            superseded[changes[-1].stale] = True
            weights.append(len({each.document for each in quantity}) / len(corpus.documents))
    newest = [change.fresh for change in changes]
    givers = np.fromiter(chain.from_iterable(newest), np.int32)
    bounds = pointers(np.fromiter(map(len, newest), np.int64))
    latest = Rows(bounds, givers, np.ones(len(givers), np.float32), len(corpus)).transposed()
    return Figures(superseded, latest, np.array(weights), corpus, changes, disputed)


def _echoes(corpus: Corpus, outdated: list[Statement]) -> set[int]:
    """Where their sources give the same number again, in words that were not read: 10 dead, "10 charges"."""
    (bounds, ids), found = corpus.tokens, set[int]()
    numbers = {
        (each.document, *corpus.tokens.of(each.sentence)[each.start : each.stop].tolist())
        for each in outdated
        if each.high > _BY_CHANCE
    }
    for document, *number in numbers:
        first, last = bounds[corpus.document_bounds[document : document + 2]]
        places = first + np.flatnonzero(ids[first : last - len(number) + 1] == number[0])
        for step, form in enumerate(number[1:], 1):
            places = places[ids[places + step] == form]
        found.update(corpus.tokens.holders(places).tolist())
    return found


def _fresh_and_stale(quantity: list[Statement]) -> tuple[set[int], set[int]]:
    """The sentences that give the newest value, and those that give one which it replaces."""
    dated = [each for each in quantity if each.date]
    if not dated:
        return set(), set()
    # A day's figure is its greatest, unless a source says that the count has come down.
    falls = {each.date: each for each in dated if each.marks & FALLS}
    peaks = list(({each.date: each for each in dated} | falls).values())
    rises = [new.high > old.high for old, new in pairwise(peaks) if not agree(old, new)]
    is_toll = dated[0].kind == DEAD and any(each.marks & (RUNNING | OVER) for each in dated)
    grows = is_toll or (len(rises) > 1 and all(rises))
    newest, greatest = peaks[-1], max(peaks, key=lambda each: each.high)
    grows &= not newest.marks & FALLS
    if grows and any(agree(newest, each) and is_later(greatest, each) for each in dated):
        newest = greatest  # The last source lags behind.
    earlier = {each.high for each in dated if is_later(newest, each)}
    # A value that is new on the last day replaces one that the day's other sources only repeat.
    current = {each.high for each in dated if not is_later(newest, each)}
    current -= set() if newest.high in earlier else earlier

    def is_stale(each: Statement) -> bool:
        if agree(each, newest) or (newest.marks & OVER and each.high > newest.high):
            return False
        return (grows and each.high < newest.high) or each.high in earlier - current

    replaced = {each.high for each in dated if is_stale(each)}  # "about 20" goes with 20
    fresh = {each.sentence for each in quantity if agree(each, newest) and each.high not in replaced}
    return fresh, {each.sentence for each in dated if each.high in replaced}
