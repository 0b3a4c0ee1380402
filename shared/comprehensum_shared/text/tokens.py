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
from comprehensum_shared.text.sentences import Spans

_BLOCK_CHARACTERS = 1 << 20
_NEWLINE = ord("\n")
_FNV_BASIS, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


class Sizes(NamedTuple):
    """Each sentence's length once its whitespace is collapsed. Two unspaced characters count as a word."""

    words: Ints
    chars: Ints
    bytes: Ints


class _Block(NamedTuple):
    ids: Ints
    forms: list[str]
    measures: Ints


def tokenize(documents: Sequence[Document], spans: Spans) -> tuple[Runs, list[str], Sizes]:
    """Every sentence's tokens, the distinct forms that their ids index, and every sentence's size."""
    block_of = pointers(spans.end - spans.start)[1:] // _BLOCK_CHARACTERS
    cuts = [0, *((block_of[1:] != block_of[:-1]).nonzero()[0] + 1).tolist(), len(block_of)]
    blocks = in_threads(lambda cut: _tokenize_block(documents, spans, slice(*cut)), list(pairwise(cuts)))
    forms, ids = blocks[0].forms, blocks[0].ids
    if len(blocks) > 1:
        known: dict[str, int] = {}
        for block in blocks:
            renumbered = np.array([known.setdefault(form, len(known)) for form in block.forms], np.int32)
            block.ids[:] = renumbered[block.ids]
        forms, ids = list(known), np.concatenate([block.ids for block in blocks])
    counts, *sizes = np.concatenate([block.measures for block in blocks], axis=1)
    return Runs(pointers(counts), ids), forms, Sizes(*sizes)


def _tokenize_block(documents: Sequence[Document], spans: Spans, part: slice) -> _Block:
    owners, starts, ends = spans.document[part].tolist(), spans.start[part], spans.end[part]
    text = "".join(
        [documents[d].text[a:b] for d, a, b in zip(owners, starts.tolist(), ends.tolist(), strict=True)]
    )
    codes, classes = encode(text)
    hashes, places = np.empty(len(text), np.uint64), np.empty((len(text), 2), np.int32)
    measures = np.empty((4, len(owners)), np.int32)
    count = _scan(codes, classes, pointers(ends - starts), hashes, places, measures)
    ids, first = intern(hashes[:count])
    # One string is split much faster than many are cut out.
    lines = np.empty(len(text) + len(first), np.uint32)
    return _Block(ids, decode(lines[: _list_forms(codes, places, first, lines)]).split("\n")[:-1], measures)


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
        at, end = bounds[sentence], bounds[sentence + 1]
        before, runs, unspaced, chars, extra_bytes, after_space = count, 0, 0, 0, 0, True
        while at < end:
            kind = classes[codes[at]]
            if kind == SPACE:
                after_space = True
                at += 1
                continue
            start, digest = at, _FNV_BASIS
            while True:
                code = codes[at]
                digest = (digest ^ np.uint64(code)) * _FNV_PRIME
                if code > 0x7F:
                    extra_bytes += 1 + (code > 0x7FF) + (code > 0xFFFF)
                at += 1
                if kind != LETTER or at == end or classes[codes[at]] != LETTER:
                    break
            hashes[count], places[count, 0], places[count, 1] = digest, start, at
            count += 1
            chars += at - start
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
