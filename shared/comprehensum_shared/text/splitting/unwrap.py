"""From lines to paragraphs. Later steps read only the flowed text, so wrapping cannot change a sentence."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Codes, Flags, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.text.characters import SPACE, UNSPACED, encode
from comprehensum_shared.text.splitting import marks
from comprehensum_shared.text.splitting.marks import BLANK, NEWLINE, ROLES, is_digit, is_lower, is_upper

MARGIN = 4
"""Newlines at both ends of a flowed text, so that a look at a neighbour needs no range check."""

_RAGGED = 0.75  # of the width: a full line of proportional type, or of text wrapped by hand
_SLACK = 3  # columns that a wrapper may have spent on spaces
_NARROWEST_UNPUNCTUATED = 30  # below this width, even lines without stops are a list


class Flow(NamedTuple):
    """Text with one blank between words and one newline between paragraphs."""

    codes: Codes
    classes: Bytes
    origin: Ints
    """Each character's offset in the original text."""
    starts: Ints
    """Where each paragraph starts, after its list marker if it has one."""
    ends: Ints


class _Lines(NamedTuple):
    """The lines that hold text. A run is the lines between two blank ones."""

    start: Ints
    end: Ints
    first_word: Ints
    """Its length."""
    indent: Ints
    opens_run: Flags
    document: Offsets


def unwrap(text: str, document_starts: Offsets) -> Flow:
    raw, classes = encode(text)
    codes, origin = np.empty(len(raw) + 2 * MARGIN + 1, np.uint32), np.empty(len(raw) + MARGIN + 1, np.int32)
    table = np.empty((len(raw) // 2 + 2, 4), np.int32)
    count = _collapse(raw, classes, codes, origin, table)
    bounds, first_word, indent, newlines = table[: count + 1].T.copy()
    codes = codes[: bounds[-1] + MARGIN]
    codes[:MARGIN] = codes[bounds[-1] - 1 :] = NEWLINE
    start = bounds[:-1]
    document = document_starts.searchsorted(origin[start], "right") - 1
    lines = _Lines(start, bounds[1:] - 1, first_word[:-1], indent[:-1], newlines[:-1] > 1, document)
    marker = _marker_lengths(codes, lines)
    opens = lines.opens_run
    if not opens.all():
        opens = ~_find_wraps(Flow(codes, classes, origin, lines.start, lines.end), lines, marker > 0)
    codes[start[opens] - 1] = NEWLINE
    ends = np.concatenate([start[opens], bounds[-1:]])[1:] - 1
    return Flow(codes, classes, origin, (start + marker)[opens], ends)


@kernel
def _collapse(raw: Codes, classes: Bytes, codes: Codes, origin: Ints, lines: Ints) -> int:
    """Copy the words, each followed by a blank. A line's row is: start, first word, indent, newlines before."""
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


def _marker_lengths(codes: Codes, lines: _Lines) -> Ints:
    """How much of each line looks like a list marker: "- ", "•", "2. ", "b) ", "(iv) "."""
    size, first = lines.first_word, codes[lines.start]
    last = codes[lines.start + size - 1]
    lengths = np.zeros(len(first), np.int32)
    bullet = ROLES[first] == marks.BULLET
    counted = (size > 1) & (size < 6) & ((last == ord(".")) | (last == ord(")")))
    if not (bullet.any() or counted.any()):
        return lengths
    inner, before_last = codes[lines.start + 1], codes[lines.start + size - 2]
    counted &= (
        (
            is_digit(first) & is_digit(before_last) & (size < 5) & (inner != ord("."))
            | is_digit(first) & (size == 2)
        )
        | is_lower(first) & (size == 2) & (last == ord(")"))
        | (first == ord("(")) & (last == ord(")")) & ((size == 3) | (size == 4) & is_digit(inner))
    )
    # One number alone is more likely a date or a count.
    counted &= np.bincount(lines.document, counted)[lines.document] > 1
    spaced = counted | bullet & (size == 1)
    lengths[spaced] = size[spaced] + 1
    lengths[(first == ord("•")) & (size > 1)] = 1
    lengths[lines.start + lengths >= lines.end] = 0
    return lengths


def _find_wraps(flow: Flow, lines: _Lines, marked: Flags) -> Flags:
    """Which lines carry on the line above. Each array here describes the break before a line.

    A wrapper breaks a line only when the next word does not fit. So a run is wrapped when nearly all of its
    unfinished lines are full, and in a wrapped run a line that is not full ends a paragraph or is a title.
    """
    codes, inner = flow.codes, ~lines.opens_run
    firsts = lines.opens_run.nonzero()[0]
    run = lines.opens_run.cumsum() - 1

    def count(flags: Flags) -> Offsets:
        counts: Offsets = np.add.reduceat(flags, firsts, dtype=np.int64)[run]
        return counts

    first = codes[lines.start]
    length = flow.origin[lines.end - 1] - flow.origin[lines.start] + 1 + lines.indent
    unspaced = flow.classes[first] == UNSPACED
    # A lone word, such as a URL, may overrun the width.
    breakable = unspaced | (lines.first_word < lines.end - lines.start)
    width = np.maximum.reduceat(length * breakable, firsts)[run]
    needed = _above(length) + _SLACK + np.where(unspaced, 1, lines.first_word)
    full, nearly_full = needed > width, needed > _RAGGED * width

    stopped, lower = _ends_with_stop(codes, lines), is_lower(first)
    rule = _is_rule(codes, lines)
    joinable = inner & ~rule & ~_above(rule)
    unfinished = joinable & ~_above(stopped) & ~marked
    runs_on = unfinished & lower
    breaks, carried = count(unfinished), count(runs_on)
    last_line = np.append(lines.opens_run[1:], True)
    paused = ROLES[codes[lines.end - 1]] == marks.PAUSE
    punctuated = (count(last_line & (stopped | paused)) > 0) | _has_inner_stops(codes, lines, firsts)[run]
    # In a list every line starts alike, whether with a capital or without.
    capitals = count(unfinished & is_upper(first) & ~is_upper(codes[lines.start + 1]))
    listed = (capitals == breaks) & ((breaks > 3) | ~punctuated)
    fitting = count(unfinished & full)
    wrapped = np.where(
        punctuated,
        3 * count(unfinished & nearly_full) >= 2 * breaks - (carried > 0),
        (10 * fitting >= 9 * breaks) & (width >= _NARROWEST_UNPUNCTUATED),
    )
    wrapped &= (breaks > 0) & (~listed | punctuated & (fitting == breaks) & (count(stopped) * 4 < breaks))
    exact = count(runs_on & ~full) == 0
    wraps = wrapped & np.where(exact, full, nearly_full)

    # A run too short to tell follows the rest of its document.
    usual = np.zeros(lines.document[-1] + 1, np.int32)
    np.maximum.at(usual, lines.document, width * (wrapped & (carried > 0)))
    usual = usual[lines.document]
    at_usual_width = (needed > usual) & (width <= usual + np.minimum(usual // 2, 12)) & (usual > 0)
    wraps |= at_usual_width & ~wrapped

    # Where sentences start with capitals, a small letter carries on, however short the line above.
    opens_lower = count(lower & ~marked & (lines.opens_run | _above(stopped)))
    prose = punctuated & (wrapped | (opens_lower == 0) & (2 * carried >= breaks))
    wraps |= runs_on & (prose | _above(codes[lines.end - 1] == ord(",")))

    if marked.any():
        # A dash or a number can land at the start of a wrapped line by chance.
        by_chance = (wrapped & full | at_usual_width) & ~_above(stopped | (codes[lines.end - 1] == ord(":")))
        is_list = count(marked & ~(inner & by_chance)) > 0
        wraps = np.where(marked, ~is_list, wraps)
        # A hanging indent carries an item on.
        wraps |= is_list & ~marked & _above(marked) & (lines.indent > _above(lines.indent))
    wraps &= joinable
    return wraps


def _above(values: np.ndarray) -> np.ndarray:
    """Each line's value for the line above it."""
    return np.concatenate([values[:1], values[:-1]])


def _ends_with_stop(codes: Codes, lines: _Lines) -> Flags:
    """Closing quotes may follow the stop. That of "Mr." or "U.S." does not count."""
    last, second, third, fourth = tail = codes[lines.end - np.arange(1, 5)[:, None]]
    roles = ROLES[tail]
    stop, closer = roles == marks.STOP, roles >= marks.SINGLE_QUOTE
    short_name = is_upper(second) & ((third == BLANK) | (third == ord("."))) | is_upper(third) & (
        fourth == BLANK
    )
    stopped: Flags = stop[0] & ~(short_name & (last == ord("."))) | closer[0] & (
        stop[1] | closer[1] & stop[2]
    )
    return stopped


def _has_inner_stops(codes: Codes, lines: _Lines, firsts: Offsets) -> Flags:
    """Whether each run has a full stop for every few lines."""
    periods = (codes == ord(".")).nonzero()[0]
    periods = periods[codes[periods + 1] <= BLANK]
    counts = np.diff(periods.searchsorted(lines.start[firsts]), append=len(periods))
    enough: Flags = 8 * counts >= np.diff(firsts, append=len(lines.start))
    return enough


def _is_rule(codes: Codes, lines: _Lines) -> Flags:
    """Lines such as "-----" and "=====", which underline or divide."""
    first = codes[lines.start]
    drawn = (first == ord("-")) | (first == ord("=")) | (first == ord("_")) | (first == ord("*"))
    rule: Flags = drawn & (codes[lines.start + 1] == first) & (codes[lines.start + 2] == first)
    return rule & (lines.first_word == lines.end - lines.start) & (codes[lines.end - 1] == first)
