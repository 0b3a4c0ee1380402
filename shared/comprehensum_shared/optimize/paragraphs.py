"""Divide a long summary into paragraphs, where its subject or its source's section changes."""

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints, pointers
from comprehensum_shared.kernels.sparse import similarity_by_row
from comprehensum_shared.optimize.budget import Budget
from comprehensum_shared.optimize.fitting import fitted_edits
from comprehensum_shared.optimize.task import Picks, Task
from comprehensum_shared.text.corpus import Corpus

_LONG_SUMMARY, _LONGEST, _USUAL = 150, 120, 60  # words


def room_for_breaks(budget: Budget) -> float:
    words = budget.expected_words
    return budget.surface.paragraph_cost * (words // _USUAL) if words > _LONG_SUMMARY else 0


def in_paragraphs(task: Task, picks: Picks) -> Picks:
    """With as many of the breaks as the budget has room for."""
    sentences, surface = np.array(picks.sentences, np.int32), task.budget.surface
    breaks, words = _ends_of_headings(task, picks.sentences), task.corpus.sizes.words[sentences]
    if words.sum() > _LONG_SUMMARY:
        if task.signals.structure is not None:  # Each long document has a subject, and a "we", of its own.
            turns = 1 + np.flatnonzero(np.diff(task.corpus.spans.document[sentences]))
            breaks = sorted({*breaks, *turns.tolist()})
        strengths, bounds = _strengths(task.corpus, sentences, picks.context), pointers(words)
        stretches = list(pairwise([0, *breaks, len(sentences)]))
        for start, stop in stretches:  # which grows
            if bounds[stop] - bounds[start] > _LONGEST and stop - start > 1:
                before = (bounds[start + 1 : stop] - bounds[start]) / (bounds[stop] - bounds[start])
                breaks.append(
                    cut := start + 1 + int(np.argmax(strengths[start : stop - 1] * before * (1 - before)))
                )
                stretches += [(start, cut), (cut, stop)]
    if breaks and surface.paragraph_cost:
        room = -task.budget.overrun([picks.sentences], fitted_edits(task, picks))
        del breaks[max(int(room / surface.paragraph_cost), 0) :]
    cuts, chosen = pairwise([0, *sorted(breaks), None]), picks.sentences
    return replace(picks, paragraphs=[chosen[start:stop] for start, stop in cuts])


def _ends_of_headings(task: Task, sentences: list[int]) -> list[int]:
    """A heading that is shown would seem to hold for the rest of its paragraph."""
    ends, shown = [], None
    for place, sentence in enumerate(sentences):
        now = task.editor.heading_after(sentence, shown)
        if shown and not now:
            ends.append(place)
        shown = now
    return ends


def _strengths(corpus: Corpus, sentences: Ints, context: frozenset[int]) -> Doubles:
    """Of the boundary after each sentence but the last."""
    vectors, paragraph = corpus.vectors, corpus.spans.paragraph[sentences]
    strengths = (
        1
        - np.sqrt(similarity_by_row(vectors.take(sentences[:-1]), vectors.take(sentences[1:])).clip(0, 1)) / 2
    )
    strengths = strengths * [1 + _distance(corpus, *pair) for pair in pairwise(sentences.tolist())]
    is_tied = (paragraph[:-1] == paragraph[1:]) | np.isin(sentences[:-1], list(context))
    found: Doubles = np.where(is_tied, strengths / 4, strengths)
    return found


def _distance(corpus: Corpus, earlier: int, later: int) -> float:
    """0 under one heading, and more the higher the heading between them. Most between two documents."""
    spans = corpus.spans
    if spans.document[earlier] != spans.document[later]:
        return 3
    headings = corpus.documents[spans.document[earlier]].headings
    start, stop = (bisect_left(headings, (spans.start.item(each),)) for each in (earlier, later))
    return max((4 / (1 + max(each.level, 1)) for each in headings[start:stop]), default=0)
