"""One run of the greedy kernel for `select`."""

import math
from typing import NamedTuple

import numpy as np

from comprehensum.quotas import Quotas
from comprehensum_shared.arrays import Bytes, Doubles, Ints
from comprehensum_shared.errors import InputError
from comprehensum_shared.kernels.greedy import (
    FIRST_GAIN,
    GAIN,
    PICK_GAIN,
    SLACK,
    Rules,
    Volumes,
    greedy,
    new_ledger,
)
from comprehensum_shared.optimize.objectives import Objective

_UNUSED, _NO_FLOATS, _NO_RIVAL = np.zeros(0), np.zeros(0, np.float32), np.full(4, -np.inf)


class Run(NamedTuple):
    picks: list[int]
    gains: list[float]
    value: float
    evaluations: int
    first_value: float
    """Of what was given."""
    first_gains: Doubles
    """No open item adds more than this to what was given."""
    last_gains: Doubles
    """Nor more than this to greedy's last set, which is worth no more than `value`."""


def solve(
    objective: Objective, rules: Rules, status: Bytes | int, given: Ints, quotas: Quotas, augment: bool
) -> Run:
    """Greedy after the items `given`. With `augment`, Greedy+Max."""
    terms, profile, start = objective.packed, objective.profile, len(given)
    ledger = _, _, table, picks = new_ledger(terms, status)
    ceilings = _UNUSED if start else profile.ceilings  # they would hold, but loosen the bound
    narrow = np.empty(profile.narrow_width, np.float32) if profile.narrow_width else _NO_FLOATS
    rival, (groups, most) = _NO_RIVAL.copy() if augment else _UNUSED, quotas
    extras = ceilings, groups, most.copy() if len(most) else most, rival, narrow
    volumes = _volumes(objective, rules) if objective.volumes else None
    packed = (*terms[:-1], profile.modular.copy()) if volumes else terms[:]
    count, evaluations, first_value, value = greedy(packed, rules, ledger, given, None, None, extras, volumes)
    for *_, items, _ in volumes[1] if volumes else ():
        if not math.isfinite(items.item(0)):
            raise InputError("a log determinant needs a similarity that is positive semi-definite")
    taken = picks[0, start:count].tolist(), table[PICK_GAIN, start:count].tolist()
    run = Run(*taken, value, evaluations, first_value, table[FIRST_GAIN], table[GAIN])
    return _or_rival(run, rival, start) if augment else run


def _volumes(objective: Objective, rules: Rules) -> Volumes:
    costs, capacity, _, most = rules
    if most >= len(costs):  # no more can be taken than of the cheapest items
        most = int(np.sort(costs).cumsum().searchsorted(capacity * (1 + 1e-6), "right"))
    factorizations = [
        (*arrays, of_vectors, ridge, float(weight), items.copy(), np.empty((most, width)))
        for arrays, width, of_vectors, ridge, items, weight in objective.volumes
    ]
    return objective.modular, tuple(factorizations)


def _or_rival(run: Run, rival: Doubles, given: int) -> Run:
    value, length, item, gain = rival.tolist()
    if value <= run.value + abs(run.value) * (SLACK - 1):
        return run
    kept = int(length) - given
    return run._replace(picks=[*run.picks[:kept], int(item)], gains=[*run.gains[:kept], gain], value=value)
