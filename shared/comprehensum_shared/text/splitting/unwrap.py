"""From lines to paragraphs. Later steps read only the flowed text, so wrapping cannot change a sentence."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Codes, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.text.characters import SPACE, UNSPACED, encode
from comprehensum_shared.text.splitting.lines import Lines
from comprehensum_shared.text.splitting.marks import BLANK, NEWLINE
from comprehensum_shared.text.splitting.wraps import find_wraps

MARGIN = 4
"""Newlines at both ends of a flowed text, so that a look at a neighbour needs no range check."""


class Flow(NamedTuple):
    """Text with one blank between words and one newline between paragraphs."""

    codes: Codes
    classes: Bytes
    origin: Ints
    """Each character's offset in the original text."""
    starts: Ints
    """Where each paragraph starts, after its list marker if it has one."""
    ends: Ints


def unwrap(text: str, document_starts: Offsets) -> Flow:
    raw, classes = encode(text)
    codes, origin = np.empty(len(raw) + 2 * MARGIN + 1, np.uint32), np.empty(len(raw) + MARGIN + 1, np.int32)
    table = np.empty((len(raw) // 2 + 2, 4), np.int32)
    count = _collapse(raw, classes, codes, origin, table)
    start, first_word, indent, newlines = table[:count].T.astype(np.int32, order="C")
    size, end = table[count, 0], table[1 : count + 1, 0] - 1
    codes = codes[: size + MARGIN]
    codes[:MARGIN] = codes[size - 1 :] = NEWLINE
    offset, opens = origin[start], newlines > 1
    length = origin[end - 1] - offset + 1 + indent
    document = document_starts.searchsorted(offset, "right") - 1
    lines = Lines(
        codes, start, end, first_word, indent, length, classes[codes[start]] == UNSPACED, opens, document
    )
    if not opens.all():
        opens = ~find_wraps(lines)
    codes[start[opens] - 1] = NEWLINE
    return Flow(codes, classes, origin, (start + lines.marker)[opens], end[codes[end] == NEWLINE])


@kernel
def _collapse(raw: Codes, classes: Bytes, codes: Codes, origin: Ints, lines: Ints) -> int:
    """Copy the words, each followed by a blank. List each line's start, first word, indent and gap above."""
    at, size, count, newlines, margin = np.uint64(0), np.uint64(MARGIN), 0, 2, np.uint64(0)
    one, length = np.uint64(1), np.uint64(len(raw))  # unsigned indexes skip Numba's check for negative ones
    while at < length:
        code = raw[at]
        if classes[code] == SPACE:
            at += one
            if code == 0x2029:
                newlines, margin = 2, at
            elif code == NEWLINE or code == 0x2028 or (code == 0x0D and (at == length or raw[at] != NEWLINE)):
                newlines, margin = newlines + 1, at
            continue
        word = at
        while word < length and classes[raw[word]] != SPACE:
            word += one
        if newlines:
            lines[count, 0], lines[count, 1] = size, word - at
            lines[count, 2], lines[count, 3] = at - margin, newlines
            count, newlines = count + 1, 0
        # Copy on through single blanks without a branch a word: this loop reads nearly all of the text.
        after_blank = False
        while at < length:
            code = raw[at]
            is_space = classes[code] == SPACE
            if is_space & (after_blank | (code != BLANK)):
                break
            codes[size], origin[size], after_blank = code, at, is_space
            at += one
            size += one
        if not after_blank:
            codes[size], origin[size] = BLANK, at
            size += one
    lines[count, 0] = size
    return count
