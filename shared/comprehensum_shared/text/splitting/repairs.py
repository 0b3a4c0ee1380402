"""Which stops end a sentence: sentencex's verdict, mended where it errs in a regular way."""

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.characters import LETTER
from comprehensum_shared.text.languages import Language
from comprehensum_shared.text.splitting import abbreviations as kinds
from comprehensum_shared.text.splitting.marks import BLANK, PAUSE, ROLES, is_digit, is_lower, is_upper
from comprehensum_shared.text.splitting.stops import Stops
from comprehensum_shared.text.splitting.unwrap import Flow
from comprehensum_shared.text.splitting.words import Words, words_after, words_before

# These write "3rd" as "3.".
_DOTTED_ORDINALS = frozenset(
    ["bs", "cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "no", "sk", "sl", "sr", "tr"]
)
_FIRST_UNSPACED_STOP = 0x3000  # from here up, a stop needs no space after it


def sentence_ends(flow: Flow, stops: Stops, language: Language) -> Ints:
    """Where sentences end inside paragraphs."""
    codes, lexicon = flow.codes, kinds.lexicon_of(language.code, language.stop_words)
    word, following = words_before(flow, lexicon, stops.start), words_after(flow, lexicon, stops.end)
    earlier = words_before(flow, lexicon, word.start - 1)
    size, first, next_first = word.end - word.start, codes[word.start], codes[following.start]
    next_size = following.end - following.start
    mark, closed = codes[stops.start], stops.end > stops.last + 1
    period = (mark == ord(".")) & (stops.start == stops.last)
    capitalized, number = is_upper(first), is_digit(first)
    capital_next = is_upper(next_first)
    lower_next = is_lower(next_first) & ~following.mixed
    initial_next = (next_size == 1) & (codes[following.end] == ord("."))
    opener_next = following.are(kinds.OPENER) & ~initial_next

    # Abbreviations end a sentence only on the evidence of the next word.
    joined = (ROLES[codes[word.start - 1]] > PAUSE) & (
        flow.classes[codes[word.start - 2]] == LETTER
    )  # "Ann's"
    letter = (size == 1) & ~number & ~(joined & ~capitalized)
    dotted = word.dotted & ~number & (size < 8) & (codes[stops.start - 2] == ord("."))
    numbered = word.are(kinds.NUMBERED)
    short = period & (letter | dotted | word.are(kinds.TRAILING))
    ends = np.where(short, opener_next, stops.proposed | opener_next)
    if language.code == "en":
        plain = period & ~capitalized & ~(letter & word.are(kinds.TRAILING))  # not the "v." of a lawsuit
        ends |= (
            capital_next
            & (plain | closed | ~period & (mark != ord(".")))
            & ~(word.are(kinds.CLOCK) & following.are(kinds.ZONE))
        )
        ends |= short & letter & capitalized & capital_next & ~initial_next & _is_label(flow, word, earlier)
    ends |= stops.cited & capital_next & ~short
    label_next = is_digit(next_first) | capitalized & (
        following.mixed | (next_size == 1) & (first != ord("N"))
    )
    ends &= ~(period & ~closed & (word.are(kinds.LEADING) | numbered & label_next))
    ends &= ~(numbered & stops.cited & is_digit(codes[stops.last + 1]))

    # A small letter starts a sentence only after a plain stop, as in text typed without capitals.
    ellipsis = (mark == ord("…")) | (mark == ord(".")) & ~period
    ends &= ~(lower_next & (closed | ellipsis | numbered | capitalized & (size < 6) | number & (size < 3)))
    ends &= ROLES[next_first] != PAUSE
    if language.code == "ja":
        ends &= ~(closed & ((next_first == ord("と")) | (next_first == ord("っ"))))  # 「…」と: "…," he said

    if language.code in _DOTTED_ORDINALS:
        ends &= ~(period & number & (size < 3) & ~closed) | opener_next
    glued = codes[stops.end] > BLANK
    if glued.any():
        apart = _glued_sentences(flow, stops, word, following) & capital_next & ~short & ~numbered
        ends &= ~glued | (mark >= _FIRST_UNSPACED_STOP) | apart | stops.cited
    counter = ends & period & ~closed & (number | letter)
    if counter.any():
        ends &= ~(counter & _opens_item(flow, stops, word, ends))
    return stops.end[ends & (codes[stops.end] != ord("\n"))]


def _is_label(flow: Flow, letter: Words, earlier: Words) -> Flags:
    """Whether a single capital is a name for something ("vitamin D", "37 °C") rather than an initial."""
    first, before = flow.codes[earlier.start], flow.codes[letter.start - 1]
    spaced = (before == BLANK) & (earlier.end > earlier.start)
    described = earlier.are(kinds.LABEL) | is_digit(first) | is_lower(first) & ~earlier.are(kinds.BEFORE_NAME)
    return (
        spaced & described
        | (before == ord("°"))
        | (before == ord("/"))
        | (flow.codes[letter.start - 2] == ord("="))
    )


def _glued_sentences(flow: Flow, stops: Stops, word: Words, following: Words) -> Flags:
    """Tell "on Monday.Engineers found" from "torch.Tensor", a file name or an address."""
    codes = flow.codes
    before, after = codes[word.start - 1], codes[following.end]
    spaced = codes[stops.end] <= BLANK
    in_prose = (before <= BLANK) | (before == ord("-")) | (before == ord("'")) | (before == ord("’"))
    in_prose &= (after == BLANK) | (after == ord(",")) | (after == ord("'")) | (after == ord("’"))
    likely = ~spaced & in_prose & ~word.dotted & ~following.dotted & ~following.mixed
    likely &= is_upper(codes[following.start]) & (
        (following.end - following.start > 1) | following.are(kinds.OPENER)
    )
    # A writer who leaves out the space does so as a habit.
    paragraph = flow.ends.searchsorted(stops.start)
    habit = np.bincount(paragraph, likely) >= np.bincount(paragraph, spaced)
    apart: Flags = likely & (habit[paragraph] | following.are(kinds.OPENER))
    return apart


def _opens_item(flow: Flow, stops: Stops, number: Words, ends: Flags) -> Flags:
    """Whether a number or letter counts off the item after it, as it does at the start of a clause."""
    before = flow.codes[number.start - 2]
    opens: Flags = (before == ord(";")) | (before == ord(":")) & (flow.codes[number.start] == ord("1"))
    opens &= flow.codes[number.start - 1] == BLANK
    opens |= flow.codes[number.start - 1] == ord("\n")
    opens[1:] |= ends[:-1] & (stops.end[:-1] == number.start[1:] - 1)
    return opens
