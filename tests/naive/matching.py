import numpy as np


def cosine(one, other):
    return one @ other / max(np.linalg.norm(one), 1e-9)


def cosines(sentences, words, query, owners, aims, opens):
    sums = [words[ids].sum(axis=0) for ids in sentences]
    rows = []
    for at, own in enumerate(sums):
        start = max(number for number in range(at + 1) if opens[number] or number == 0)
        carried = sum(0.55 ** (at - earlier) * sums[earlier] for earlier in range(start, at + 1))
        rows.append((cosine(own, query), cosine(own, aims[owners[at]]), cosine(carried, query)))
    return np.transpose(rows)
