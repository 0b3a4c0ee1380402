"""Slow, obvious versions of the discourse kernels."""

import itertools

import numpy as np

from comprehensum_shared.discourse.tagger import TAGS, Tag
from comprehensum_shared.discourse.words import SHAPES

NOUNS = {Tag.THING, Tag.THINGS, Tag.PERSON, Tag.PEOPLE, Tag.NAME, Tag.PERSON_NAME}


def closure(links, sentence):
    return {member for target in links[sentence] for member in {target} | closure(links, target)}


def marginals(scores, transitions):
    """Add up every labelling of one chain."""
    paths = np.array(list(itertools.product((0, 1), repeat=len(scores))))
    odds = np.exp(paths @ scores + transitions[paths[:, :-1], paths[:, 1:]].sum(axis=1))
    return odds @ paths / odds.sum()


def tags(forms, words, arrays):
    weights = dict(zip(arrays["spellings"].tolist(), arrays["spelling_weights"].astype(int), strict=True))
    history = arrays["history_weights"].astype(int)

    def says(form, part):
        rows = [weights[spelling] for spelling in words.spellings[form].tolist() if spelling in weights]
        return sum(row.reshape(3, TAGS)[part] for row in rows)

    found = [0]
    for at in range(1, len(forms)):
        if forms[at] == words.edge:
            found.append(0)
            continue
        scores = says(forms[at + 1], 0) + says(forms[at], 1) + says(forms[at - 1], 2)
        scores += history[found[-1] * SHAPES + int(words.shape[forms[at]])]
        scores += history[TAGS * SHAPES + (found[-2] if found[-1] else 0)]
        found.append(max(range(TAGS), key=lambda tag, scores=scores: (scores[tag], tag)))
    return found


def ends_phrase(tags, at):
    plural = tags[at] in (Tag.THINGS, Tag.PEOPLE)
    return tags[at] == Tag.PRONOUN or plural or (tags[at] in NOUNS and tags[at + 1] not in NOUNS)


def last_use(tags, stems, at, *, as_head):
    earlier = (k for k in range(at) if tags[k] and stems[k] == stems[at])
    return max((k for k in earlier if not as_head or ends_phrase(tags, k)), default=0)


def is_topic(tags, stems, at, horizon):
    uses = [k for k in range(horizon, at) if tags[k] and stems[k] == stems[at]]
    names = {Tag.NAME, Tag.PERSON_NAME}
    return tags[at] in NOUNS and len(uses) >= 2 and (tags[at] in names or tags[uses[-1]] in names)
