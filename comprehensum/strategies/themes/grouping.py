"""Group remarks by facility location: F(S) = Σ_i rows_i · max_{j∈S} (cos(i, j) − floor)⁺.

A remark is too short to place by itself, so it is first averaged with its neighbours. Themes are found in
a sample, and every other remark joins the nearest.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from comprehensum.strategies.themes.vectors import background, centred
from comprehensum_shared.arrays import Floats, Ints, pointers
from comprehensum_shared.kernels.greedy import BEST
from comprehensum_shared.kernels.matching import summed, unit
from comprehensum_shared.kernels.network import strongest
from comprehensum_shared.kernels.sparse import Runs, spread
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.optimize.problem import Problem

NO_THEME = -1
MOST_THEMES = 20

_SAMPLE, _FACILITIES, _BLOCK = 2500, 800, 1024
_NEIGHBOURS, _FEWEST = 0.33, 4  # for each √remarks, and at least
_LEAST_STEPS, _MOST_STEPS, _ROUNDS = 6, 16, 8  # of smoothing; of reassignment
_STEPS_IF_TOLD = 12  # More steps part the themes more cleanly, but hide how many there are.
_CLOSE, _CLOSE_PAIRS, _PROBED = 0.7, 0.04, 200  # smoothing stops when this share of pairs has that cosine
_FLOOR = 0.4
_LEAST_GAIN = 0.008  # of F, were every remark a facility
_SAME = 0.65  # how alike two themes are, against how alike the looser is within
_CHANCE = 0.25  # over √remarks: how much better a few may fit by chance


class Groups(NamedTuple):
    labels: Ints
    """Each wording's theme."""
    cosines: Floats
    """Wordings by themes. To its own, it is compared with the rest."""
    floors: Floats
    """The least cosine at which a wording may join each theme."""
    sampled: bool


def group(
    embed: Callable[[Ints], Floats], wordings: Ints, count: int | None, near: float, least_fit: float
) -> Groups:
    """`wordings` numbers each remark, copies alike, and `embed` takes such numbers.

    Remarks on one subject have a cosine of `near` at least. A theme's have `least_fit` of its median fit.
    """
    size = int(wordings.max()) + 1
    drawn = wordings[spread(len(wordings), _SAMPLE)] if size > _SAMPLE else wordings
    sample, copies = np.unique(drawn, return_counts=True)
    points, weights = embed(sample), copies.astype(np.float32)
    points = centred(points, shared := background(points))
    smooth = _smoothed(points, near, _STEPS_IF_TOLD if count else _LEAST_STEPS)
    own = _reassigned(smooth, _located(smooth, weights, count))
    own = own if count else _merged(points, own, near)

    sums = _sums(points, own, weights)
    cosines, centres = np.empty((size, len(sums)), np.float32), unit(sums)
    rest = np.delete(np.arange(size, dtype=np.int32), sample)
    for start in range(0, len(rest), _BLOCK):
        block = rest[start : start + _BLOCK]
        cosines[block] = centred(embed(block), shared) @ centres.T
    cosines[sample] = points @ centres.T
    labels = cosines.argmax(axis=1).astype(np.int32)
    labels[sample], cosines[sample, own] = own, np.einsum("ij,ij->i", points, unit(sums[own] - points))
    fits = cosines[np.arange(size), labels]

    typical = np.array([np.median(fits[sample[own == theme]]) for theme in range(len(sums))])
    stands_out = bool(count) | (typical >= near + _CHANCE / np.sqrt(np.bincount(own, weights)))
    floors = np.where(stands_out, near, np.inf).astype(np.float32)
    fitting = fits >= np.maximum(least_fit * typical, floors)[labels]
    if count:  # Each of the themes that were asked for keeps its better half.
        fitting[sample] |= fits[sample] >= typical[own]
    return Groups(np.where(fitting, labels, np.int32(NO_THEME)), cosines, floors, len(rest) > 0)


def joined(parts: list[tuple[Ints, Groups]], size: int) -> Groups:
    """Each part groups some of `size` wordings. If no two are alike, the first few stand alone."""
    if all((part.labels == NO_THEME).all() for _, part in parts):
        labels, alone = (
            np.arange(size, dtype=np.int32),
            np.eye(size, min(size, MOST_THEMES), dtype=np.float32),
        )
        labels[MOST_THEMES:] = NO_THEME
        return Groups(labels, alone, alone.diagonal(), any(part.sampled for _, part in parts))
    floors, labels = np.concatenate([part.floors for _, part in parts]), np.full(size, NO_THEME, np.int32)
    cosines, first = np.zeros((size, len(floors)), np.float32), 0
    for own, part in parts:
        labels[own] = np.where(part.labels == NO_THEME, NO_THEME, part.labels + first)
        cosines[own, first : first + len(part.floors)] = part.cosines
        first += len(part.floors)
    return Groups(labels, cosines, floors, any(part.sampled for _, part in parts))


def _smoothed(points: Floats, near: float, least_steps: int) -> Floats:
    """A link counts both ways, and a remark with many links gives less to each.

    Loose remarks, and those compared by stems alone, take more steps to draw together.
    """
    others, cosines = strongest(points @ points.T, max(_FEWEST, round(_NEIGHBOURS * len(points) ** 0.5)))
    is_near = cosines > near
    out = Runs(pointers(is_near.sum(axis=1)), others[is_near])
    back = out.transposed(len(points))
    shares = (1 / (2 + np.diff(out.bounds) + np.diff(back.bounds))).astype(np.float32)
    probed = spread(len(points), _PROBED)
    for step in range(1, _MOST_STEPS + 1):
        points = unit(
            2 * shares[:, None] * points + summed(out, points, shares) + summed(back, points, shares)
        )
        if step >= least_steps:
            if np.mean(points[probed] @ points[probed].T > _CLOSE) >= _CLOSE_PAIRS:
                break
            points = centred(points, background(points))  # or all would drift to one point
    return points


def _located(points: Floats, weights: Floats, count: int | None) -> Ints:
    """Each remark's facility. Without a `count`, facilities are opened while each adds enough."""
    cosines = points[spread(len(points), _FACILITIES)] @ points.T
    served = np.maximum(cosines - np.float32(_FLOOR), 0) * weights
    found = Problem(Objective(Term(BEST, served)), np.ones(len(served)), count or MOST_THEMES).greedy()
    least = 0 if count else _LEAST_GAIN * (1 - _FLOOR) * weights.sum()
    opened = found.items[: max(np.count_nonzero(found.gains > least), 1)]
    return cosines[opened].argmax(axis=0).astype(np.int32) if len(opened) else np.zeros(len(points), np.int32)


def _reassigned(points: Floats, labels: Ints) -> Ints:
    """Each remark moves to the nearest mean."""
    for _ in range(_ROUNDS):
        labels = (points @ unit(_sums(points, labels, np.ones(len(labels), np.float32))).T).argmax(axis=1)
    return np.unique(labels, return_inverse=True)[1].astype(np.int32)


def _merged(points: Floats, labels: Ints, near: float) -> Ints:
    """Join themes whose remarks are nearly as alike between them as within the looser of the two."""
    while True:
        sums, sizes = _sums(points, labels, np.ones(len(labels), np.float32)), np.bincount(labels)
        products = sums @ sums.T
        within = (products.diagonal() - sizes) / np.maximum(sizes * (sizes - 1), 1)
        within = np.where(sizes > 1, np.maximum(within, near), 1)
        alike = np.triu(products / np.outer(sizes, sizes) / np.minimum.outer(within, within), 1)
        if alike.max() < _SAME:
            return labels
        first, second = divmod(int(alike.argmax()), len(alike))
        labels = np.where(labels == second, first, labels - (labels > second)).astype(np.int32)


def _sums(points: Floats, labels: Ints, weights: Floats) -> Floats:
    members = Runs(pointers(np.bincount(labels)), np.argsort(labels, kind="stable").astype(np.int32))
    return summed(members, points, weights)
