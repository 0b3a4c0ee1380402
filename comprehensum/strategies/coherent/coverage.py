"""Weighted concept coverage, as a probabilistic set cover.

    F(S) = Σ_c weight_c · (1 − Π_{j∈S} (1 − clarity_j · (1 − lasting_c^count_jc)))

With weight_c = worth_c / (1 − lasting_c), a concept's first mention earns its worth, and each next one
`lasting_c` times what the last did.
"""

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.greedy import COVER
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, empty_rows
from comprehensum_shared.optimize.objectives import Objective, Term


def concept_coverage(counts: Rows, stems: int, worth: Floats, clarity: Doubles, tuning: Tuning) -> Objective:
    """The objective over these sentences. Only the concepts that they hold become columns."""
    held = counts.column_counts()
    terms = np.flatnonzero((held > 0) & (worth > 0))
    slots = np.full(counts.width, -1, np.int32)
    slots[terms] = np.arange(len(terms))
    worths = worth[terms].astype(np.float64)
    lasting = worths * np.where(terms < stems, *tuning.repeat)
    shares = empty_rows(np.zeros_like(counts.bounds), held[terms].sum(), len(terms))
    _fill_shares(counts, slots, lasting, clarity, shares)
    return Objective(Term(COVER, shares, worths * np.where(terms < stems, *tuning.weight) / (1 - lasting)))


@kernel
def _fill_shares(counts: Rows, slots: Ints, lasting: Doubles, clarity: Doubles, shares: Rows) -> None:
    size = 0
    for sentence in range(len(clarity)):
        for entry in range(counts.bounds[sentence], counts.bounds[sentence + 1]):
            slot, count = slots[counts.columns[entry]], counts.values[entry]
            if slot >= 0:
                left = lasting[slot] if count == 1 else lasting[slot] ** count
                shares.columns[size], shares.values[size] = slot, clarity[sentence] * (1 - left)
                size += 1
        shares.bounds[sentence + 1] = size
