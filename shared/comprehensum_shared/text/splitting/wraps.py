"""Which line breaks are only wraps. Each array here describes the break before a line.

A wrapper breaks a line only when the next word does not fit. So a run is wrapped when nearly all of its
unfinished lines are full, and in a wrapped run a line that is not full ends a paragraph or is a title.
"""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.splitting.lines import Lines, above
from comprehensum_shared.text.splitting.marks import is_lower, is_upper

_RAGGED = 0.75  # of the width: a full line of proportional type, or of text wrapped by hand
_SLACK = 3  # columns that a wrapper may have spent on spaces
_NARROW = 30  # columns: below this, a full line is weak evidence


class _Runs(NamedTuple):
    """What each run shows by itself."""

    wrapped: Flags
    wraps: Flags
    width: Ints
    needed: Ints
    """The width at which the line's first word would have fitted above."""


def find_wraps(lines: Lines) -> Flags:
    """Which lines carry on the line above."""
    marked, after_stop = lines.marker > 0, above(lines.stopped)
    joinable = ~(lines.opens_run | lines.is_rule | above(lines.is_rule))
    unfinished = joinable & ~after_stop & ~marked
    wrapped, wraps, width, needed = _judge_runs(lines, unfinished)

    # A dash or a number can land at the start of a wrapped line by chance.
    announced = after_stop | above(lines.last == ord(":"))
    stray = marked & joinable & ~announced & (needed > width) & (above(lines.length) >= _NARROW)
    stray &= lines.punctuated & (lines.count(marked) == 1)

    # A run too short to tell follows the rest of its document.
    voters, document = unfinished & wrapped | stray, lines.document
    usual = (np.bincount(document, width * voters) / np.maximum(np.bincount(document, voters), 1))[document]
    at_usual_width = (needed > usual) & (width <= usual * np.where(unfinished, 2.2, 1.3))
    wraps |= at_usual_width & (~wrapped | unfinished)

    if marked.any():
        by_chance = stray | joinable & (wrapped & (needed > width) | at_usual_width)
        is_list = (lines.count(marked & ~by_chance) > 0) | (lines.count(marked & announced) > 1)
        wraps = np.where(marked, ~is_list, wraps)
        # A hanging indent carries an item on.
        item = np.maximum.accumulate(np.arange(len(marked)) * (marked | lines.opens_run))
        wraps |= is_list & ~marked & marked[item] & (lines.indent > lines.indent[item])
    return wraps & joinable


def _judge_runs(lines: Lines, unfinished: Flags) -> _Runs:
    count, punctuated = lines.count, lines.punctuated
    lower, upper = is_lower(lines.first), is_upper(lines.first)
    runs_on = unfinished & lower
    breaks, carried = count(unfinished), count(runs_on)
    opens_lower = count(lower & (lines.marker == 0) & (lines.opens_run | above(lines.stopped)))
    cased = punctuated & (3 * carried >= breaks) & (carried > 8 * opens_lower) & (count(upper) > 0)

    width = _width(lines, np.where(cased, runs_on, unfinished & (breaks > 3)))
    needed = above(lines.length) + _SLACK + np.where(lines.unspaced, 1, lines.first_word)
    full, nearly_full = needed > width, needed > _RAGGED * width
    below_title = unfinished & ~(above(lines.opens_run) & (breaks > 1) & punctuated)
    judged, nearly = count(below_title), count(below_title & nearly_full)
    fits = 10 * count(below_title & full) >= 9 * judged

    # Where sentences start with capitals, a small letter carries on, however short the line above.
    prose = cased & (
        (4 * carried >= 3 * breaks) & (breaks < 8) | (4 * nearly >= 3 * judged) | (carried == breaks)
    )
    # The items of a list start alike, and any stops are at their ends.
    stopped, capitals = (
        count(lines.stopped),
        count(unfinished & upper & ~is_upper(lines.codes[lines.start + 1])),
    )
    listed = (capitals == breaks) & (~punctuated | (breaks > 3) & ~fits) | (stopped > breaks + 3)
    wide = width >= _NARROW
    ragged = (10 * nearly >= 9 * judged) & (breaks > 9) & (4 * stopped < breaks)
    filled = fits & (punctuated | wide) | ragged & wide
    wrapped = prose | filled & (breaks > 0) & ~listed

    exact = np.where(prose, count(runs_on & ~full) == 0, fits)
    wraps = wrapped & (np.where(exact, full, nearly_full) | runs_on & punctuated)
    # A short line, such as a name in capitals, that a full line leads into and a small letter carries on.
    inside = unfinished & upper & nearly_full & np.append((runs_on & ~nearly_full)[1:], False) & cased
    wraps |= inside | above(inside) & runs_on
    comma = (lines.last == ord(",")) | (lines.last == ord("，")) | (lines.last == ord("、"))
    return _Runs(wrapped, wraps | above(comma) & (runs_on | lines.unspaced), width, needed)


def _width(lines: Lines, likely_wraps: Flags) -> Ints:
    """The longest line of each run, but for a lone word such as a URL, or two lines joined at a hyphen."""
    overruns = 2 * lines.length * lines.count(likely_wraps) > 3 * lines.count(
        above(lines.length) * likely_wraps
    )
    overruns &= 4 * lines.count(overruns) <= lines.count(likely_wraps) + 3
    overruns |= ~lines.unspaced & (lines.first_word == lines.end - lines.start)
    return lines.most(np.where(overruns, 0, lines.length))
