"""Louvain communities (Blondel et al., 2008), which raise the modularity

Q = Σ_ij (w_ij − k_i k_j) · [i and j share a community], where the weights sum to 1 and k_i = Σ_j w_ij.
"""

from typing import Any

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel

_LEAST_RISE = 1e-3  # of Q, for another pass or another level


def louvain(network: Any) -> Ints:
    """Each node's community, in a symmetric SciPy CSR array with some weight. Nodes are taken in order."""
    network = network.astype(np.float64) / network.sum(dtype=np.float64)
    communities, rise = np.arange(network.shape[0], dtype=np.int32), np.inf
    while rise > _LEAST_RISE:
        nodes, degrees = np.arange(network.shape[0], dtype=np.int32), network.sum(axis=1)
        edges = network.indptr.astype(np.int64), network.indices.astype(np.int32), network.data
        labels = nodes.copy()
        rise = _move_nodes(*edges, degrees, labels, degrees.copy(), np.zeros(len(nodes)))
        labels = np.unique(labels, return_inverse=True)[1].astype(np.int32)
        # Each community becomes a node of the next level.
        members = type(network)((np.ones(len(nodes)), (nodes, labels)))
        network, communities = (members.T @ network @ members).tocsr(), labels[communities]
    return communities


@kernel
def _move_nodes(
    bounds: Offsets,
    others: Ints,
    weights: Doubles,
    degrees: Doubles,
    labels: Ints,
    totals: Doubles,
    links: Doubles,
) -> float:
    """Move each node to the neighbouring community that raises Q most, and return the whole rise.

    `totals` holds each community's degree, and `links` its weight to the node in hand.
    """
    rise, before = 0.0, -np.inf
    while rise - before > _LEAST_RISE:
        before = rise
        for node in range(len(labels)):
            for edge in range(bounds[node], bounds[node + 1]):
                if others[edge] != node:
                    links[labels[others[edge]]] += weights[edge]
            home = best = labels[node]
            totals[home] -= degrees[node]
            staying = most = links[home] - degrees[node] * totals[home]
            for edge in range(bounds[node], bounds[node + 1]):
                label = labels[others[edge]]
                gain = links[label] - degrees[node] * totals[label]
                if gain > most or (gain == most and best != home and label < best):
                    best, most = label, gain
            for edge in range(bounds[node], bounds[node + 1]):
                links[labels[others[edge]]] = 0
            labels[node] = best
            totals[best] += degrees[node]
            rise += 2 * (most - staying)
    return rise
