"""Minimum independent discourse contexts: midc(s) = the union of {t} and midc(t) over the links s → t."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Runs


class Contexts(NamedTuple):
    needs: Runs
    """The sentences that each one needs, in ascending order and without itself."""
    complete: Flags
    """False where the context is longer than the limit. Its nearest sentences are kept."""


def midc(links: Runs, limit: int) -> Contexts:
    """The closure of links to earlier sentences, with at most `limit` members for each sentence."""
    count = len(links.bounds) - 1
    limit, done = max(0, min(limit, count)), 0
    bounds, complete = np.zeros(count + 1, np.int64), np.ones(count, np.bool_)
    members, waiting = np.empty(0, np.int32), np.zeros(count, np.int32)
    while done < count:
        members = np.concatenate([members, np.empty(len(members) + 4 * count + limit, np.int32)])
        done = _close(links, limit, done, waiting, Runs(bounds, members), complete)
    return Contexts(Runs(bounds, members[: bounds[-1]]), complete)


@kernel
def _close(links: Runs, limit: int, start: int, waiting: Ints, needs: Runs, complete: Flags) -> int:
    """Fill in contexts from `start` until `members` may run out of room, and say where that was."""
    (link_bounds, targets), (bounds, members) = links, needs
    for sentence in range(start, len(complete)):
        first = end = bounds[sentence]
        if first + limit > len(members):
            return sentence
        # `waiting` is ascending, so members are met from the nearest to the farthest.
        source, size = sentence, 0
        while True:
            for link in range(link_bounds[source], link_bounds[source + 1]):
                at = size
                while at and waiting[at - 1] > targets[link]:
                    at -= 1
                if at == 0 or waiting[at - 1] != targets[link]:
                    for moved in range(size, at, -1):
                        waiting[moved] = waiting[moved - 1]
                    waiting[at] = targets[link]
                    size += 1
            if size == 0 or end - first == limit:
                break
            size -= 1
            members[end] = source = waiting[size]
            end += 1
        complete[sentence], bounds[sentence + 1] = size == 0, end
        for step in range((end - first) // 2):
            members[first + step], members[end - 1 - step] = members[end - 1 - step], members[first + step]
    return len(complete)
