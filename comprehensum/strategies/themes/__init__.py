"""Themes in rows of feedback: what the rows say, grouped, named and quoted."""

from dataclasses import replace

import numpy as np

from comprehensum.strategies.themes.grouping import NO_THEME, group
from comprehensum.strategies.themes.names import name
from comprehensum.strategies.themes.quotations import quote
from comprehensum.strategies.themes.remarks import Remarks
from comprehensum.strategies.themes.vectors import Vectors
from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.optimize.task import Picks, Task, Topics
from comprehensum_shared.signals.questions.second_opinions import encoded

_NEAR, _NEAR_BY_STEMS = 0.15, 0.07
_ROW_FIT, _SENTENCE_FIT = 0.3, 0.6  # A long row has many chances to seem to raise a theme.


def themes(task: Task, themes: int | None = None) -> Picks:
    """One paragraph of quotations a theme, largest first. The budget bounds the quotations alone."""
    vectors = Vectors(task.corpus, task.signals.space)
    remarks = Remarks.of(task.corpus, vectors)
    wordings, firsts = remarks.wordings()

    def embed(chosen: Ints) -> Floats:
        return vectors.of(remarks.words.take(firsts[chosen]))

    encoder = task.signals.opinions.encoder
    near = _NEAR if encoder or vectors.has_meanings else _NEAR_BY_STEMS
    source = encoded(encoder, remarks.texts(firsts)).__getitem__ if encoder else embed
    groups = group(source, wordings, themes, near, _SENTENCE_FIT if remarks.are_sentences else _ROW_FIT)
    labels = _largest_first(groups.labels[wordings], remarks.rows)
    topics = Topics(remarks.by_sentence(labels, NO_THEME), name(remarks, labels, firsts, vectors.telling))
    picks = quote(task, remarks, vectors, topics, groups.fits[wordings])
    return replace(picks, topics=topics, path="sampled" if groups.sampled else "exact")


def _largest_first(labels: Ints, rows: Ints) -> Ints:
    """By rows, and then by which comes first. An empty theme has no number."""
    held = labels[intern_pairs(np.column_stack([labels, rows]))[1]]
    found, firsts, sizes = np.unique(held[held >= 0], return_index=True, return_counts=True)
    numbers = np.full(labels.max() + 2, NO_THEME, np.int32)
    numbers[found[np.lexsort((firsts, -sizes))]] = np.arange(len(found))
    return numbers[labels]
