"""The one tokenizer. It also measures each sentence, since it reads every character anyway.

A token is a run of letters and digits, one character of a script without spaces, or one symbol.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Codes, Ints, Keys, Offsets, pointers
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.kernels.threads import in_threads
from comprehensum_shared.text.characters import LETTER, SPACE, UNSPACED, decode, encode
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.lexicon import Spellings
from comprehensum_shared.text.sentences import Spans

_BLOCK_CHARACTERS = 1 << 20
_NEWLINE = ord("\n")
_ONE = np.uint64(1)  # unsigned indexes skip Numba's check for negative ones
_FNV_BASIS, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


class Sizes(NamedTuple):
    """Each sentence's length once its whitespace is collapsed. Two unspaced characters count as a word."""

    words: Ints
    chars: Ints
    bytes: Ints


class _Block(NamedTuple):
    ids: Ints
    hashes: Keys
    lines: Codes
    measures: Ints


def tokenize(documents: Sequence[Document], spans: Spans) -> tuple[Runs, Spellings, Sizes]:
    """Every sentence's tokens, the distinct forms that their ids index, and every sentence's size."""
    bounds = pointers(spans.end - spans.start)
    if bounds[-1] < _BLOCK_CHARACTERS:
        whole = _tokenize_block(documents, spans, bounds)
    else:
        block_of = bounds[1:] // _BLOCK_CHARACTERS
        cuts = [0, *((block_of[1:] != block_of[:-1]).nonzero()[0] + 1).tolist(), len(block_of)]
        parts = [
            (Spans(*(column[start:stop] for column in spans)), bounds[start : stop + 1] - bounds[start])
            for start, stop in pairwise(cuts)
        ]
        whole = _joined(in_threads(lambda part: _tokenize_block(documents, *part), parts))
    ids, hashes, lines, measures = whole
    sizes = Sizes(measures[1], measures[2], measures[3])
    return Runs(pointers(measures[0]), ids), Spellings(hashes, decode(lines)), sizes


def _joined(blocks: list[_Block]) -> _Block:
    _, *columns = zip(*blocks, strict=True)
    hashes, lines, measures = (np.concatenate(column, axis=-1) for column in columns)
    numbers, first = intern(hashes)
    form_bounds = pointers(np.array([len(block.hashes) for block in blocks]))
    bounds = pointers(np.array([len(block.ids) for block in blocks]))
    ids = np.empty(bounds[-1], np.int32)

    def renumber(at: int) -> None:
        ids[bounds[at] : bounds[at + 1]] = numbers[form_bounds[at] :].take(blocks[at].ids)

    in_threads(renumber, range(len(blocks)))
    forms = Runs(np.append(0, np.flatnonzero(lines == _NEWLINE) + 1), lines.view(np.int32)).take(first)
    return _Block(ids, hashes[first], forms.ids.view(np.uint32), measures)


def _tokenize_block(documents: Sequence[Document], spans: Spans, bounds: Offsets) -> _Block:
    cuts = zip(spans.document.tolist(), spans.start.tolist(), spans.end.tolist(), strict=True)
    codes, classes = encode("".join([documents[owner].text[start:end] for owner, start, end in cuts]))
    hashes, places = np.empty(len(codes), np.uint64), np.empty((len(codes), 2), np.int32)
    measures = np.empty((4, len(spans.start)), np.int32)
    ids, first = intern(hashes[: _scan(codes, classes, bounds, hashes, places, measures)])
    lines = np.empty(len(codes) + len(first), np.uint32)
    return _Block(ids, hashes.take(first), lines[: _list_forms(codes, places, first, lines)].copy(), measures)


@kernel
def _list_forms(codes: Codes, places: Ints, tokens: Ints, lines: Codes) -> int:
    size = 0
    for token in tokens:
        for at in range(places[token, 0], places[token, 1]):
            lines[size] = codes[at]
            size += 1
        lines[size] = _NEWLINE
        size += 1
    return size


@kernel
def _scan(codes: Codes, classes: Bytes, bounds: Offsets, hashes: Keys, places: Ints, measures: Ints) -> int:
    count = 0
    for sentence in range(len(bounds) - 1):
        at, end = np.uint64(bounds[sentence]), np.uint64(bounds[sentence + 1])
        before, runs, unspaced, chars, extra_bytes, after_space = count, 0, 0, 0, 0, True
        while at < end:
            kind = classes[codes[at]]
            if kind == SPACE:
                after_space = True
                at += _ONE
                continue
            start, digest = at, _FNV_BASIS
            while True:
                code = codes[at]
                digest = (digest ^ np.uint64(code)) * _FNV_PRIME
                if code > 0x7F:
                    extra_bytes += 1 + (code > 0x7FF) + (code > 0xFFFF)
                at += _ONE
                if kind != LETTER or at == end or classes[codes[at]] != LETTER:
                    break
            hashes[count], places[count, 0], places[count, 1] = digest, start, at
            count += 1
            chars += int(np.int64(at - start))
            runs += after_space
            unspaced += kind == UNSPACED
            after_space = False
        if runs:
            chars += runs - 1
        measures[0, sentence] = count - before
        measures[1, sentence] = runs + unspaced // 2
        measures[2, sentence] = chars
        measures[3, sentence] = chars + extra_bytes
    return count
