"""Weighted concept coverage, as a probabilistic set cover.

    F(S) = Σ_c weight_c · (1 − Π_{j∈S} (1 − clarity_j · (1 − lasting_c^count_jc)))

With weight_c = worth_c / (1 − lasting_c), a concept's first mention earns its worth, and each next one
`lasting_c` times what the last did.
"""

from functools import partial

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Floats, Ints, pointers
from comprehensum_shared.kernels.greedy import COVER
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import BLOCK_ROWS, Rows, Runs, empty_rows
from comprehensum_shared.kernels.threads import in_blocks
from comprehensum_shared.optimize.objectives import Objective, Term


def concept_coverage(counts: Rows, stems: int, worth: Floats, clarity: Doubles, tuning: Tuning) -> Objective:
    """The objective over these sentences. Only the concepts that they hold become columns."""
    is_kept = (counts.column_counts() > 0) & (worth > 0)
    terms = np.flatnonzero(is_kept)
    slots = np.full(counts.width, -1, np.int32)
    slots[terms] = np.arange(len(terms))
    worths = worth[terms].astype(np.float64)
    lasting = worths * np.where(terms < stems, *tuning.repeat)
    bounds = pointers(Runs(counts.bounds, counts.columns).sums(is_kept).astype(np.int64))
    shares = empty_rows(bounds, bounds[-1], len(terms))
    in_blocks(partial(_fill_shares, counts, slots, lasting, clarity, shares), counts.height, BLOCK_ROWS)
    return Objective(Term(COVER, shares, worths * np.where(terms < stems, *tuning.weight) / (1 - lasting)))


@kernel
def _fill_shares(
    counts: Rows, slots: Ints, lasting: Doubles, clarity: Doubles, shares: Rows, start: int, stop: int
) -> None:
    size = shares.bounds[start]
    for sentence in range(start, stop):
        for entry in range(counts.bounds[sentence], counts.bounds[sentence + 1]):
            slot, count = slots[counts.columns[entry]], counts.values[entry]
            if slot >= 0:
                left = lasting[slot] if count == 1 else lasting[slot] ** count
                shares.columns[size], shares.values[size] = slot, clarity[sentence] * (1 - left)
                size += 1
