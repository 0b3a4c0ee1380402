"""Count each theme's rows, and tell whoever summarizes a table that it has themes."""

import re
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

import numpy as np

from comprehensum.readers.formats.rows.memory import collector_paused
from comprehensum.results import Summary, Theme, Themes
from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.optimize.task import Task, Topics
from comprehensum_shared.signals.space import members
from comprehensum_shared.text.corpus import Corpus

_MANY_ROWS, _LONGEST_ROW = 30, 12  # rows; sentences, on average
_ROW_ID = re.compile(r"(?:.*:)?\d+")


@collector_paused()
def as_themes(summary: Summary, corpus: Corpus, topics: Topics, asked: float | None) -> Themes:
    spans, rows, count = corpus.spans, len(corpus.documents), len(topics.terms)
    ids = np.fromiter((each.id for each in corpus.documents), object, rows)
    # For each theme, the first sentence that each row has on it.
    firsts = [
        own[intern(spans.document[own].astype(np.uint64))[1]] for own in members(topics.labels, count)[:-1]
    ]
    raised = np.bincount(spans.document[np.concatenate(firsts)], minlength=rows)
    themes = tuple(
        Theme(
            terms,
            len(own),
            name=_name(terms),
            share=round(len(own) / rows, 6),
            documents=tuple(ids[spans.document[own]]),
            document_indexes=tuple(spans.document[own].tolist()),
            spans=_spans(corpus, own) if raised.max() > 1 else (),
        )
        for terms, own in zip(topics.terms, firsts, strict=True)
    )
    own_fields: dict[str, Any] = {
        "subtopics": themes,
        "notes": (*_notes(summary, themes, rows, asked), *summary.notes),
    }
    inherited = {field.name: getattr(summary, field.name) for field in fields(summary)}
    return Themes(**inherited | own_fields, rows=rows, unthemed=tuple(ids[raised == 0]))


def with_pointer_to_themes(summary: Summary, task: Task) -> Summary:
    """A few sentences cannot stand for many short rows."""
    documents, signals = task.corpus.documents, task.signals
    if len(documents) < _MANY_ROWS or signals.query is not None or signals.known is not None:
        return summary
    is_table = all(_ROW_ID.fullmatch(each.id) and not each.turns for each in documents[:_MANY_ROWS])
    if not is_table or summary.papers or len(task.corpus) > _LONGEST_ROW * len(documents):
        return summary
    note = f"These {len(documents):,} rows may be feedback. For their themes, with counts, use -s themes."
    return replace(summary, notes=(*summary.notes, note))


def _spans(corpus: Corpus, sentences: Ints) -> tuple[tuple[int, int], ...]:
    return tuple(
        zip(corpus.spans.start[sentences].tolist(), corpus.spans.end[sentences].tolist(), strict=True)
    )


def _name(terms: tuple[str, ...]) -> str:
    name = ", ".join(terms)
    return name[:1].upper() + name[1:] if name.partition(" ")[0].islower() else name


def _notes(summary: Summary, themes: tuple[Theme, ...], rows: int, asked: float | None) -> Iterator[str]:
    if rows == 1:
        yield "Themes count rows, and the input is one. If each of its lines is a row, name the file .csv."
    elif themes[0].size == 1 and not asked:
        yield "No two rows share a theme."
    if asked and len(themes) < asked:
        yield f"Of the {asked:g} themes asked for, the rows hold only {len(themes)}."
    if bare := len(themes) - len({sentence.subtopic for sentence in summary.sentences}):
        yield f"The budget leaves {bare} of the {len(themes)} themes without a quotation."
