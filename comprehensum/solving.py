"""One run of the greedy kernel for `select`."""

from typing import NamedTuple

import numpy as np

from comprehensum.quotas import Quotas
from comprehensum.volumes import Factorization
from comprehensum_shared.arrays import Bytes, Doubles, Ints
from comprehensum_shared.kernels.greedy import FIRST_GAIN, GAIN, PICK_GAIN, SLACK, Rules, greedy, new_ledger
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
    if objective.volumes:
        return _in_steps(objective, rules, status, given, quotas, augment)
    terms, profile, start = objective.packed, objective.profile, len(given)
    ledger = _, _, table, picks = new_ledger(terms, status)
    ceilings = _UNUSED if start else profile.ceilings  # they would hold, but loosen the bound
    rival, narrow = _NO_RIVAL.copy() if augment else _UNUSED, np.empty(profile.narrow_width, np.float32)
    extras = ceilings, quotas.groups, quotas.most.copy(), rival, narrow
    count, evaluations, first_value, value = greedy(terms[:], rules, ledger, given, None, None, extras)
    taken = picks[0, start:count].tolist(), table[PICK_GAIN, start:count].tolist()
    run = Run(*taken, value, evaluations, first_value, table[FIRST_GAIN], table[GAIN])
    return _or_rival(run, rival, start) if augment else run


def _in_steps(
    objective: Objective, rules: Rules, status: Bytes | int, given: Ints, quotas: Quotas, augment: bool
) -> Run:
    """One pick a call. Between calls, the gains of log determinants are renewed in the modular term."""
    costs, capacity, exponent, steps = rules
    factorizations = [Factorization(volume) for volume in objective.volumes]
    modular, start = np.empty(len(costs)), objective.packed.start.copy()
    terms = (*objective.packed[:-2], start, modular)
    ledger = _, levels, table, taken = new_ledger(objective.packed, status)
    picks, gains, room, value, evaluations = list[int](), list[float](), capacity * SLACK, 0.0, 0
    ceilings, left, best_rival = _UNUSED if objective.terms else modular, quotas.most.copy(), _NO_RIVAL
    for step in range(steps):
        others = objective.modular
        for factorization in factorizations:
            if picks:
                factorization.take(picks[-1])
            others = np.add(others, factorization.gains(), out=modular)
        rules, rival = (costs, room, exponent, 1), _NO_RIVAL.copy() if augment else _UNUSED
        extras = ceilings, quotas.groups, left, rival, _NO_FLOATS
        count, swept, _, gain = greedy(terms, rules, ledger, given[step : step + 1], None, None, extras)
        evaluations += swept
        if step == len(given):
            first = value, table[FIRST_GAIN].copy()
        if not count:
            break
        if augment and value + rival[0] > best_rival[0]:
            best_rival = rival + np.array([value, step, 0, 0])
        if objective.terms:
            start[0], ceilings = levels[0], table[GAIN].copy() if step >= len(given) else _UNUSED
        picks.append(taken.item(0))
        gains.append(gain)
        room, value = room - costs.item(picks[-1]), value + gain
    run = Run(picks[len(given) :], gains[len(given) :], value, evaluations, *first, table[GAIN])
    return _or_rival(run, best_rival, len(given)) if augment else run


def _or_rival(run: Run, rival: Doubles, given: int) -> Run:
    value, length, item, gain = rival.tolist()
    if value <= run.value + abs(run.value) * (SLACK - 1):
        return run
    kept = int(length) - given
    return run._replace(picks=[*run.picks[:kept], int(item)], gains=[*run.gains[:kept], gain], value=value)
