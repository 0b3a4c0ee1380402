"""Sentence spans. The steps are in `splitting`; docs/text.md gives the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.threads import in_threads
from comprehensum_shared.text.characters import decode
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.languages import Language
from comprehensum_shared.text.splitting.blocks import Block, make_blocks
from comprehensum_shared.text.splitting.chunks import CHUNK_WORDS, chunk_ends
from comprehensum_shared.text.splitting.datelines import skip_datelines
from comprehensum_shared.text.splitting.marks import BLANK
from comprehensum_shared.text.splitting.repairs import sentence_ends
from comprehensum_shared.text.splitting.stops import find_stops
from comprehensum_shared.text.splitting.unwrap import Flow, unwrap

_TOP_PARAGRAPHS = 3  # a title and a byline may stand above a dateline


class Spans(NamedTuple):
    """One entry a sentence, in reading order. Offsets index the document's own text."""

    document: Ints
    start: Ints
    end: Ints
    paragraph: Ints
    """Counts up through the whole input, so no two documents share a paragraph."""


class _Found(NamedTuple):
    table: Ints
    """Rows of document, start, end, and whether the sentence opens a paragraph."""
    chunked: list[int]
    """The documents in which some text was cut into chunks."""


def split(documents: Sequence[Document], language: Language) -> tuple[Spans, list[str]]:
    """Every sentence of the documents, and notes for the user."""
    blocks = [] if all(document.spans is not None for document in documents) else make_blocks(documents)
    found = in_threads(
        lambda block: _split_block(block, language), [each for each in blocks if any(each.texts)]
    )
    tables = [part.table for part in found]
    if len(given := np.fromiter(_given_spans(documents), np.int32)) or not found:
        tables.append(given.reshape(-1, 4).T.copy())
    table = tables[0] if len(tables) == 1 else np.concatenate(tables, axis=1)
    if len(given) and found:
        table = table.take(table[0].argsort(kind="stable"), axis=1)
    document, start, end, opens = table[0], table[1], table[2], table[3]
    opens[:1] = 0
    chunked = sorted({number for part in found for number in part.chunked})
    notes = [_chunk_note(documents[chunked[0]], len(chunked) - 1)] if chunked else []
    return Spans(document, start, end, np.add.accumulate(opens, out=opens)), [*language.notes, *notes]


def _given_spans(documents: Sequence[Document]) -> Iterator[int]:
    """Even a blank sentence is kept, so that indexes match the user's."""
    for number, document in enumerate(documents):
        if document.spans:
            text, previous = document.text, -1
            for start, end in document.spans:
                opens = previous < 0 or text.count("\n", previous, start) > 1
                sentence = text[start:end].lstrip()
                first = end - len(sentence)
                yield from (number, first, first + len(sentence.rstrip()), opens)
                previous = end


def _split_block(block: Block, language: Language) -> _Found:
    text, document_starts = block.join()
    flow = unwrap(text, document_starts)
    if not len(flow.starts):
        return _Found(np.empty((4, 0), np.int32), [])
    flowed = decode(flow.codes)
    owner = document_starts.searchsorted(flow.origin[flow.starts], "right") - 1
    near_top = (np.arange(len(owner)) - owner.searchsorted(owner) < _TOP_PARAGRAPHS) & (block.start == 0)
    flow = flow._replace(starts=skip_datelines(flow, flowed, near_top))

    cuts = flow.ends[:0]
    if (stops := find_stops(flow, flowed, language.code)) is not None:
        cuts = sentence_ends(flow, stops, language)
        # Stops inside a list marker or a dateline end nothing.
        cuts = cuts[cuts > flow.starts[flow.ends.searchsorted(cuts)]]
    starts, ends = _spans_between(flow, cuts)
    chunked = []
    if len(further := chunk_ends(flow, starts, ends)):
        starts, ends = _spans_between(flow, np.concatenate([cuts, further]))
        chunked = (np.unique(owner[flow.ends.searchsorted(further)]) + block.first).tolist()

    paragraph = flow.ends.searchsorted(ends)
    document, opens = owner[paragraph], starts == flow.starts[paragraph]
    opens[0] = not block.continues
    shift = block.start - document_starts[document]
    rows = [document + block.first, flow.origin[starts] + shift, flow.origin[ends - 1] + 1 + shift, opens]
    return _Found(np.array(rows, np.int32), chunked)


def _spans_between(flow: Flow, cuts: Ints) -> tuple[Ints, Ints]:
    starts = np.concatenate([flow.starts, cuts + (flow.codes[cuts] == BLANK)])
    ends = np.concatenate([flow.ends, cuts])
    starts.sort()
    ends.sort()
    return starts, ends


def _chunk_note(first: Document, others: int) -> str:
    where = first.id + (f" and {others:,} more" if others else "")
    return f"{where}: text with no sentence ends was cut into chunks of about {CHUNK_WORDS} words."
