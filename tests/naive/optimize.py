"""Slow, obvious versions of what the kernels do."""

import itertools

import numpy as np


def coverage(w, alpha):
    return lambda picks: np.minimum(w[picks].sum(axis=0), alpha * w.sum(axis=0)).sum()


def facility_location(w):
    return lambda picks: w[picks].max(axis=0, initial=0).sum()


def graph_cut(w, redundancy):
    return lambda picks: w[:, picks].sum() - redundancy * w[np.ix_(picks, picks)].sum()


def set_cover(chances, weights):
    return lambda picks: (weights * (1 - (1 - chances[picks]).prod(axis=0))).sum()


def feature_coverage(features, concave, weights):
    return lambda picks: (weights * concave(features[picks].sum(axis=0))).sum()


def diversity(labels, rewards):
    return lambda picks: sum(sum(rewards[j] for j in picks if labels[j] == k) ** 0.5 for k in set(labels))


def log_determinant(w, ridge):
    return lambda picks: np.linalg.slogdet(np.eye(len(picks)) + w[np.ix_(picks, picks)] / ridge)[1]


def within(groups, quotas):
    return lambda picks: all(list(groups[picks]).count(group) <= most for group, most in quotas.items())


def greedy(value, costs, capacity, exponent=1.0, chosen=(), needs=None, allowed=None, scatter=True):
    """Every step scores every item. An item brings along the items that it needs.

    With `scatter`, items that gain nothing go by the golden ratio, and not by index.
    """
    picks = list(chosen)
    while True:
        best, best_key = None, None
        for item in range(len(costs)):
            new = [member for member in [*(needs[item] if needs else ()), item] if member not in picks]
            if item in picks or costs[picks + new].sum() > capacity or (allowed and not allowed(picks + new)):
                continue
            key = (value(picks + new) - value(picks)) / costs[new].sum() ** exponent
            if scatter and abs(key) < 1e-11:
                key = 1e-7 * ((item + 1) * (5**0.5 - 1) / 2 % 1)
            if key > -1e-11 and (best is None or key > best_key + 1e-11):
                best, best_key = new, key
        if best is None:
            return picks
        picks += best


def greedy_plus_max(value, costs, capacity):
    """The best value of a greedy prefix with one more item."""
    picks = greedy(value, costs, capacity)
    tries = ([*picks[:end], item] for end in range(len(picks) + 1) for item in range(len(costs)))
    fitting = (t for t in tries if len(set(t)) == len(t) and costs[t].sum() <= capacity)
    return max(map(value, fitting), default=0)


def optimum(value, costs, capacity, allowed=lambda picks: True):
    subsets = (
        list(s) for size in range(len(costs) + 1) for s in itertools.combinations(range(len(costs)), size)
    )
    return max(value(subset) for subset in subsets if costs[subset].sum() <= capacity and allowed(subset))


def dense(rows):
    matrix = np.zeros((rows.height, rows.width))
    for row in range(rows.height):
        np.add.at(matrix[row], rows.columns[rows.row(row)], rows.values[rows.row(row)])
    return matrix


def cosines(vectors, least=0):
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.maximum(units @ units.T, least)


def nearest_only(w, count):
    """Each column keeps its largest entries, and any that tie with the last."""
    return w * (w >= np.sort(w, axis=0)[-min(count, len(w))])
