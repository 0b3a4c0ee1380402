import numpy as np


def cosine(one, other):
    return one @ other / max(np.linalg.norm(one), 1e-9)


def beside_their_sums(vectors, rows, weights):
    sums = [total / np.linalg.norm(total) for total in weights @ vectors[rows]]
    return [np.linalg.norm(vectors[rows], axis=1), *([cosine(vectors[row], s) for row in rows] for s in sums)]
