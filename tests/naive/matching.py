import numpy as np


def cosine(one, other):
    return one @ other / max(np.linalg.norm(one), 1e-9)


def section_of(at, opens):
    return [other for other in range(len(opens)) if not opens[min(at, other) + 1 : max(at, other) + 1].any()]


def cosines(sentences, words, query, opens):
    sums = [words[ids].sum(axis=0) for ids in sentences]
    rows = []
    for at, own in enumerate(sums):
        carried = sum(0.55 ** (at - other) * sums[other] for other in section_of(at, opens) if other <= at)
        rows.append((cosine(own, query), cosine(carried, query), np.linalg.norm(own)))
    return np.transpose(rows)


def likeness(vectors, scales, keys, aims, aim_keys):
    return np.where(keys[:, None] == aim_keys, 1, scales[:, None] * vectors @ aims.T)


def nearby_best(values, paragraph, opens, fading):
    return [
        max(
            values[other] * fading ** abs(paragraph[at] - paragraph[other]) for other in section_of(at, opens)
        )
        for at in range(len(values))
    ]


def beside_their_sums(vectors, rows, weights):
    sums = [total / np.linalg.norm(total) for total in weights @ vectors[rows]]
    return [np.linalg.norm(vectors[rows], axis=1), *([cosine(vectors[row], s) for row in rows] for s in sums)]
