"""The places where a sentence could end, and sentencex's verdict on each."""

import re
from typing import NamedTuple

import numpy as np
import sentencex
from numpy.typing import NDArray

from comprehensum_shared.arrays import Bytes, Codes, Flags, Ints
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.text.characters import LETTER, decode
from comprehensum_shared.text.splitting import marks
from comprehensum_shared.text.splitting.marks import BLANK, BRACKET, NEWLINE, ROLES, SINGLE_QUOTE, STOP
from comprehensum_shared.text.splitting.unwrap import MARGIN, Flow

LONGEST_QUOTATION = 200
"""In characters. A quotation or an aside up to this long stays whole, and a longer one is split."""

_CITATIONS = (
    r"(?: ?\[(?:\d[\d,;–\- ]{0,200}|[a-z]|(?:note|nb) \d{1,3}|[a-z ]{1,20} needed)\]"
    r"(?::\s?\d[\d–-]{0,9})?,?){1,20}"
    r"(?= [^a-z]|\n|[A-Z])|(?:\d{1,3}(?:[,–-]\d{1,3}){0,60}|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–]{0,30})(?= [A-Z]|\n)"
)
_INCH_MARK, _ZERO, _NINE, _SMALL_A, _SMALL_X = map(ord, '"09ax')
_Tables = tuple[Bytes, Bytes, NDArray[np.int8]]  # each character's class, role and side


class Stops(NamedTuple):
    """Runs of ".", "?" and their like, except those that end a paragraph or sit in a short quotation."""

    start: Ints
    last: Ints
    """The last mark of the run."""
    end: Ints
    """Past the closing quotes, brackets and citation markers that follow."""
    cited: Flags
    proposed: Flags
    """Whether sentencex ends a sentence here."""


def find_stops(flow: Flow, text: str, language: str) -> Stops | None:
    """None where there are none, as in most queries and titles."""
    codes = flow.codes
    if language == "el":
        codes = np.where((codes == ord(";")) | (codes == 0x37E), np.uint32(ord("?")), codes)
    bare, table = codes.copy(), np.empty((len(codes), 3), np.int32)
    count = _scan(codes, (flow.classes, ROLES, marks.SIDES), bare, np.zeros(BRACKET + 1, np.int32), table)
    if not count:
        return None
    start, last, end = table[:count].T.copy()
    cited = _take_citations(codes, text, start, end)

    # sentencex never cuts between paired marks, so one stray mark would swallow a page. It is shown none.
    pieces = sentencex.segment(language, decode(bare))
    cuts = np.fromiter(map(len, pieces), np.int32, len(pieces)).cumsum()
    proposed = cuts[cuts.searchsorted(start, "right")] <= end + MARGIN - 1
    return Stops(start, last, end, cited, proposed)


def _take_citations(codes: Codes, text: str, start: Ints, end: Ints) -> Flags:
    """Move each end past a marker such as "[12]" or "12,13", which belongs to the sentence before it."""
    following, before = codes[end], codes[start - 1]
    superscript = (following == 0xB9) | (following >> 1 == 0xB2 >> 1) | (following >> 4 == 0x207)
    after_word = marks.is_lower(before) & marks.is_lower(codes[start - 2]) | (ROLES[before] >= SINGLE_QUOTE)
    raised = (marks.is_digit(following) | superscript) & (after_word | (before == ord("%")))
    cited = np.zeros(len(end), np.bool_)
    likely = (raised | (following == ord("[")) | (codes[end + 1] == ord("["))).nonzero()[0]
    if len(likely):
        match = re.compile(_CITATIONS).match
        moved = [found.end() if (found := match(text, at)) else at for at in end[likely].tolist()]
        cited[likely] = moved != end[likely]
        end[likely] = moved
    return cited


@kernel
def _scan(codes: Codes, tables: _Tables, bare: Codes, opened: Ints, stops: Ints) -> int:
    """List the stops as (start, last, end), and blank out paired marks, bullets and newlines in `bare`."""
    (classes, roles, sides), count, paragraph = tables, 0, 0
    for place in range(np.uint64(len(codes))):
        code = codes[place]
        role = roles[code]
        if (role != STOP) & (role < marks.UNUSABLE) & (code != NEWLINE):
            if (role == marks.BULLET) & (code > 127):  # sentencex would take all the rest for its item
                bare[place] = BLANK
            continue
        at = int(np.int64(place))
        latest = count - 1
        follows = count > 0 and stops[latest, 2] == at
        spaced = count > 0 and stops[latest, 2] == at - 1 and codes[at - 1] == BLANK
        if role == STOP:
            if follows or (spaced and codes[at - 2] == code):
                stops[latest, 1], stops[latest, 2] = at, at + 1
            else:
                stops[count, 0], stops[count, 1], stops[count, 2] = at, at, at + 1
                count += 1
            continue
        bare[at] = BLANK
        if role < SINGLE_QUOTE:
            if code == NEWLINE:
                count, paragraph = count - follows, at
            continue
        before, after = codes[at - 1], codes[at + 1]
        doubled = (before == code) | (after == code)
        if role == SINGLE_QUOTE:
            if doubled:
                role = marks.DOUBLE_QUOTE
            elif classes[before] == LETTER:  # an apostrophe
                bare[at] = _SMALL_X if classes[after] == LETTER else BLANK
                continue
        # Languages disagree on which way a quotation mark faces, so the spaces around it count for more.
        side = sides[code]
        if role != BRACKET:
            if (
                code == _INCH_MARK
                and _ZERO <= before <= _NINE
                and after == BLANK
                and codes[at + 2] >= _SMALL_A
            ):
                side = opened[role] = 0  # 6" may also close a quotation, but must not hold one together
            elif before == code:
                side = -1 if follows else 0
            elif (before <= BLANK) != (after <= BLANK):
                side = 1 if before <= BLANK else -1
            elif side == 0 and before > BLANK:
                side = 1 if classes[after] == LETTER else -1
        if side > 0:
            opened[role] = at
        elif side < 0:
            closes_stop = follows or (spaced and after <= BLANK)
            first, kept = opened[role], count - closes_stop
            if first > paragraph and at - first <= LONGEST_QUOTATION:
                while kept > 0 and stops[kept - 1, 0] > first:
                    kept -= 1
            if closes_stop:
                stops[kept, 0], stops[kept, 1], stops[kept, 2] = stops[latest, 0], stops[latest, 1], at + 1
            count, opened[role] = kept + closes_stop, 0
    return count
