"""Count a remark only under a name that is true of it."""

import numpy as np

from comprehensum.strategies.themes.grouping import NO_THEME, Groups
from comprehensum.strategies.themes.names import Name, holds
from comprehensum.strategies.themes.vectors import Vectors
from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.space import members

_PARAPHRASE = 0.45  # a cosine to the theme
_TRUSTED = 0.5  # for each remark that has the name's own words
_LEAST_FIT = 0.45  # of the median fit of those remarks


def counted(groups: Groups, names: list[Name], words: Runs, copies: Ints, vectors: Vectors) -> Ints:
    """Each wording's theme.

    A theme keeps those that hold its name or a synonym, those that are very near it, and a few of the next
    nearest. Any other joins the nearest theme whose name it holds, or has none.
    """
    labels, cosines = groups.labels.copy(), groups.cosines
    is_named = _named(vectors.stem_of, words, names)
    synonyms = vectors.read_as(frozenset[int]().union(*(each.stems for name in names for each in name)))
    for theme, own in enumerate(members(labels, len(names))[:-1]):
        sure, doubted = own[is_named[own, theme]], own[~is_named[own, theme]]
        if not names[theme]:
            labels[own] = NO_THEME
        elif len(sure):
            fits = cosines[doubted, theme]
            is_sure = _named(synonyms, words.take(doubted), [names[theme]])[:, 0] | (fits >= _PARAPHRASE)
            order = np.lexsort((-fits, ~is_sure))
            is_trusted = copies[doubted[order]].cumsum() <= _TRUSTED * copies[sure].sum()
            is_trusted &= fits[order] >= _LEAST_FIT * np.median(cosines[sure, theme])
            labels[doubted[order[~is_sure[order] & ~is_trusted]]] = NO_THEME
    left = np.flatnonzero(labels == NO_THEME)
    offers = np.where(is_named[left] & (cosines[left] >= groups.floors), cosines[left], 0)
    labels[left] = np.where(offers.any(axis=1), offers.argmax(axis=1), NO_THEME)
    return labels


def _named(stem_of: Ints, words: Runs, names: list[Name]) -> Flags:
    """Runs by names."""
    held = holds(stem_of, words, [phrase.stems for name in names for phrase in name])
    return np.column_stack(
        [each.any(axis=1) for each in np.split(held, np.cumsum([*map(len, names)])[:-1], 1)]
    )
