"""Themes in rows of feedback: what the rows say, grouped, named and quoted."""

from dataclasses import replace

import numpy as np

from comprehensum.strategies.themes.counting import counted
from comprehensum.strategies.themes.grouping import MOST_THEMES, NO_THEME, Groups, group, joined
from comprehensum.strategies.themes.languages import MAIN
from comprehensum.strategies.themes.names import name, naming_power
from comprehensum.strategies.themes.quotations import quote
from comprehensum.strategies.themes.remarks import Remarks
from comprehensum.strategies.themes.vectors import Stems, Vectors
from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.kernels.sparse import tally
from comprehensum_shared.optimize.task import Picks, Task, Topics
from comprehensum_shared.signals.questions.second_opinions import encoded

_NEAR, _NEAR_BY_STEMS = 0.15, 0.07
_ROW_FIT, _SENTENCE_FIT = 0.3, 0.6  # A long row has many chances to seem to raise a theme.
_LEAST_LANGUAGE = 0.1  # of the remarks in the commonest


def themes(task: Task, themes: int | None = None) -> Picks:
    """One paragraph of quotations a theme, largest first. The budget bounds the quotations alone."""
    vectors = Vectors(task.corpus, task.signals.space)
    remarks = Remarks.of(task.corpus, vectors)
    wordings, firsts = remarks.wordings()
    groups, copies = _grouped(task, remarks, vectors, wordings, firsts, themes), tally(wordings, len(firsts))
    power = naming_power(task.signals.discourse, vectors)
    names = name(remarks, groups, firsts, copies, vectors, power, must_name=themes is not None)
    labels = counted(groups, names, remarks.words.take(firsts), copies, vectors)
    fits = groups.cosines[np.arange(len(labels)), labels]
    order = _largest_first(labels[wordings], remarks.rows)[: themes or MOST_THEMES]
    numbers = np.full(len(names) + 1, NO_THEME, np.int32)
    numbers[order] = np.arange(len(order))
    terms = [tuple(each.text for each in names[theme]) for theme in order]
    topics = Topics(remarks.by_sentence(numbers[labels][wordings], NO_THEME), terms)
    picks = quote(task, remarks, vectors, topics, [names[theme] for theme in order], fits[wordings])
    return replace(picks, topics=topics, path="sampled" if groups.sampled else "exact")


def _grouped(
    task: Task, remarks: Remarks, vectors: Vectors, wordings: Ints, firsts: Ints, count: int | None
) -> Groups:
    """Each language apart, or a language would be a theme. An encoder may know several, so it takes all."""
    least_fit = _SENTENCE_FIT if remarks.are_sentences else _ROW_FIT

    def in_language(language: int, count: int | None) -> tuple[Ints, Groups]:
        own = np.flatnonzero(is_own := remarks.languages[firsts] == language).astype(np.int32)
        by_meaning = language == MAIN and vectors.has_meanings
        source = vectors if by_meaning else Stems.alone(task.corpus, remarks.words.take(firsts[own]).ids)

        def embed(chosen: Ints) -> Floats:
            return source.of(remarks.words.take(firsts[own[chosen]]))

        numbers = (is_own.cumsum(dtype=np.int32) - 1)[wordings[is_own[wordings]]]
        return own, group(embed, numbers, count, _NEAR if by_meaning else _NEAR_BY_STEMS, least_fit)

    if encoder := task.signals.opinions.encoder:
        found = group(encoded(encoder, remarks.texts(firsts)).__getitem__, wordings, count, _NEAR, least_fit)
        return joined([(np.arange(len(firsts), dtype=np.int32), found)], len(firsts))
    sizes = np.bincount(remarks.languages[firsts][wordings])
    sizes *= sizes >= _LEAST_LANGUAGE * sizes.max()
    seats = np.diff(np.round((count or MOST_THEMES) * sizes.cumsum() / sizes.sum()), prepend=0)
    return joined([in_language(at, count and int(n)) for at, n in enumerate(seats) if n], len(firsts))


def _largest_first(labels: Ints, rows: Ints) -> Ints:
    """The themes that are not empty, by rows and then by which comes first."""
    held = labels[intern_pairs(np.column_stack([labels, rows]))[1]]
    found, firsts, sizes = np.unique(held[held >= 0], return_index=True, return_counts=True)
    order: Ints = found[np.lexsort((firsts, -sizes))]
    return order
