"""The largest products of each query, kept in a heap while blocks of products arrive."""

import numpy as np

from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.jit import kernel


@kernel
def keep_largest(products: Floats, queries: Ints, items: Ints, heaps: Floats, holders: Ints) -> None:
    """`products` is these queries by these items. A query's heap starts as zeros, least on top."""
    size = np.uint64(heaps.shape[1])
    one = np.uint64(1)
    for line in range(len(queries)):
        heap, ids = heaps[queries[line]], holders[queries[line]]
        least = heap[0]
        for place in range(len(items)):
            product = products[line, place]
            if product > least:
                at, child = np.uint64(0), one
                while child < size:
                    if child + one < size:
                        child += np.uint64(heap[child + one] < heap[child])
                    if product <= heap[child]:
                        break
                    heap[at], ids[at], at, child = heap[child], ids[child], child, child + child + one
                heap[at], ids[at] = product, items[place]
                least = heap[0]
