"""Louvain, with the whole modularity computed for every move."""

import numpy as np


def modularity(weights, labels):
    degrees = weights.sum(axis=1)
    return (weights - np.outer(degrees, degrees))[labels[:, None] == labels].sum()


def move_nodes(weights):
    nodes = np.arange(len(weights))
    labels, before = nodes, -np.inf
    while modularity(weights, labels) - before > 1e-3:
        before = modularity(weights, labels)
        for node in nodes:
            choices = [labels[node], *labels[weights[node] > 0]]
            moves = [np.where(nodes == node, label, labels) for label in choices]
            labels = max(moves, key=lambda moved: modularity(weights, moved))
    return np.unique(labels, return_inverse=True)[1]


def louvain(weights):
    weights, communities = weights / weights.sum(), np.arange(len(weights))
    while True:
        labels = move_nodes(weights)
        communities = labels[communities]
        if modularity(weights, labels) - modularity(weights, np.arange(len(weights))) <= 1e-3:
            return communities
        members = np.eye(labels.max() + 1)[labels]
        weights = members.T @ weights @ members
