"""An order for papers that have no dates: by average linkage, so that each stands beside its closest kin."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.sparse import similarity
from comprehensum_shared.signals.reader.papers import Papers

_MOST_TO_LINK = 300  # papers, since it takes cubic time


def by_kinship(papers: Papers, documents: Ints) -> Ints:
    """A paper unlike the others joins last, at one end. The order runs toward that end."""
    if not 1 < len(documents) <= _MOST_TO_LINK:
        return documents
    vectors = papers.vectors.take(documents)
    chain = documents[_linked(similarity(vectors, vectors).astype(np.float64))]
    return chain if papers.likeness[chain[0]] >= papers.likeness[chain[-1]] else chain[::-1]


def _linked(cosines: Doubles) -> list[int]:
    """Join the two chains of highest mean cosine, end to nearest end, until there is one."""
    chains, means = {at: [at] for at in range(len(cosines))}, cosines.copy()
    np.fill_diagonal(means, -np.inf)
    while len(chains) > 1:
        one, other = divmod(int(means.argmax()), len(means))
        first, second = chains[one], chains.pop(other)
        ways = ((first[::left], second[::right]) for left in (1, -1) for right in (1, -1))
        head, tail = max(ways, key=lambda way: cosines[way[0][-1], way[1][0]])
        chains[one] = head + tail
        means[one] = means[:, one] = (len(first) * means[one] + len(second) * means[other]) / len(head + tail)
        means[other] = means[:, other] = -np.inf
    return chains.popitem()[1]
