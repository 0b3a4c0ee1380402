"""Text that never ends a sentence is cut into chunks that fit a short budget."""

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Ints
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.text.characters import UNSPACED
from comprehensum_shared.text.splitting.marks import BLANK, PAUSE, ROLES, STOP
from comprehensum_shared.text.splitting.unwrap import Flow

LONGEST_SENTENCE = 1200
"""In characters."""
CHUNK_WORDS = 30

_HYPHEN, _FIRST_IDEOGRAPH = ord("-"), 0x2E80
_WORD = 12  # the weight of a word; characters weigh a part of that
_LONGEST_UNSTOPPED, _LONGEST_UNPUNCTUATED = 45 * _WORD, 90 * _WORD
_SHORT, _SHORT_IF_STOPPED = 90, 450  # characters
_BACK = np.arange(1, 4)[:, None]


def chunk_ends(flow: Flow, starts: Ints, ends: Ints) -> Ints:
    """Further ends, inside those spans that are too long to be sentences."""
    if not len(long := (ends - starts > _SHORT).nonzero()[0]):
        return starts[:0]
    starts, ends = starts[long], ends[long]
    tails = flow.codes[ends - _BACK]
    stopped: Flags = (ROLES[tails] == STOP).any(axis=0) | (tails[0] == ord(":")) | (tails[0] == ord("]"))
    long = (~stopped | (ends - starts > _SHORT_IF_STOPPED)).nonzero()[0]
    if not len(long):
        return starts[:0]
    cuts, weights = np.empty((2, len(flow.codes)), np.int32)
    spans = starts[long], ends[long], stopped[long]
    return cuts[: _chunk(flow, ROLES, spans, weights, cuts)]


@kernel
def _chunk(flow: Flow, roles: Bytes, spans: tuple[Ints, Ints, Flags], weights: Ints, cuts: Ints) -> int:
    codes, classes, (starts, ends, stopped), count = flow.codes, flow.classes, spans, 0
    for span in range(len(starts)):
        start, end = int(starts[span]), int(ends[span])
        total = pauses = run = 0
        for at in range(start, end):
            code = codes[at]
            weights[at] = total
            run = run + 1 if code != BLANK else 0
            if classes[code] == UNSPACED:
                # A Chinese word is about two characters, and a Thai one three or more.
                total += _WORD // 2 if code >= _FIRST_IDEOGRAPH else _WORD // 3
                run = 1
            elif run == 1 and codes[at - 2] != _HYPHEN:  # a wrap after a hyphen makes no new word
                total += _WORD
            elif run > 30:
                total += 1
            pauses += roles[code] == PAUSE
        if end - start <= LONGEST_SENTENCE:
            punctuated = pauses * _LONGEST_UNSTOPPED >= (1 if stopped[span] else 3 * total)
            if punctuated or total <= (_LONGEST_UNPUNCTUATED if stopped[span] else _LONGEST_UNSTOPPED):
                continue
        while total - weights[start] > CHUNK_WORDS * _WORD or end - start > LONGEST_SENTENCE:
            # Even shares leave no stub at the end. A cut at a comma is best, then one at a space.
            left = total - weights[start]
            share = left // (left // (CHUNK_WORDS * _WORD + 1) + 1)
            at, cut, best = start + 1, start + 1, 0
            while at < min(end - 1, start + LONGEST_SENTENCE // 2):
                gap, before = codes[at] == BLANK, codes[at - 1]
                # Thai puts spaces between clauses, and one is worth waiting for.
                patient = (best == 0) & (before < _FIRST_IDEOGRAPH)
                if weights[at] - weights[start] > (_LONGEST_UNSTOPPED if patient else share):
                    break
                at_pause = (roles[before] == PAUSE) & (gap | (before >= _FIRST_IDEOGRAPH))
                rank = (gap & (before != _HYPHEN)) + 2 * at_pause
                if 3 * (weights[at] - weights[start]) < share:
                    rank = 0
                if rank >= best and before != BLANK:
                    cut, best = at, rank
                at += 1
            cuts[count] = cut
            count += 1
            start = cut + (codes[cut] == BLANK)
    return count
