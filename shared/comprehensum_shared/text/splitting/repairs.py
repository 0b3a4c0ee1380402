"""Which stops end a sentence: sentencex's verdict, mended where it errs in a regular way."""

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.characters import LETTER
from comprehensum_shared.text.english import word_set
from comprehensum_shared.text.languages import Language
from comprehensum_shared.text.splitting import abbreviations as kinds
from comprehensum_shared.text.splitting import marks
from comprehensum_shared.text.splitting.marks import BLANK, PAUSE, ROLES, is_digit, is_lower, is_upper
from comprehensum_shared.text.splitting.stops import Stops
from comprehensum_shared.text.splitting.unwrap import Flow
from comprehensum_shared.text.splitting.words import words_after, words_before

# These write "3rd" as "3.".
_DOTTED_ORDINALS = word_set("bs cs da de et fi hr hu is lv no sk sl sr tr")
_LONGEST_CITATION = 50
_FIRST_UNSPACED_STOP = 0x3000  # from here up, a stop needs no space after it


class _Context:
    """What stands around each stop. `word` is the one that it follows."""

    def __init__(self, flow: Flow, stops: Stops, language: Language) -> None:
        self.flow, self.stops, codes = flow, stops, flow.codes
        listed = kinds.word_list(language.code, language.stop_words)
        self.word = word = words_before(flow, listed, stops.start)
        self.earlier = words_before(flow, listed, word.start - 1)
        self.following = following = words_after(flow, listed, stops.end)
        self.period = (codes[stops.start] == ord(".")) & (stops.start == stops.last)  # a single full stop
        self.closed = stops.end > stops.last + 1  # by a quotation mark, a bracket or a citation
        self.capitalized, self.number = is_upper(word.first), is_digit(word.first)
        suffix = (ROLES[codes[word.start - 1]] > PAUSE) & (flow.classes[codes[word.start - 2]] == LETTER)
        self.letter = (word.length == 1) & ~self.number & (self.capitalized | ~suffix)  # not the s of "Ann's"
        dotted = word.dotted & ~self.number & (word.length < 8) & (codes[stops.start - 2] == ord("."))
        # An initial, or a short form that may also end a sentence, such as "U.S." or "etc.".
        self.abbreviated = self.period & (self.letter | dotted | word.are(kinds.TRAILING))
        initial_next = (following.length == 1) & (codes[following.end] == ord("."))
        self.capital_next = is_upper(following.first) & ~(initial_next & self.letter)
        # A word that has a capital only at the start of a sentence.
        self.opener_next = following.are(kinds.OPENER) & ~initial_next


def sentence_ends(flow: Flow, stops: Stops, language: Language) -> Ints:
    """Where sentences end inside paragraphs."""
    around = _Context(flow, stops, language)
    ends = around.opener_next | ~around.abbreviated & (stops.proposed | stops.cited & around.capital_next)
    if language.code == "en":
        ends |= _missed_in_english(around)
    ends &= ~(_leads_on(around) | _carries_on(around, language.code))
    glued = (flow.codes[stops.end] > BLANK) & (flow.codes[stops.start] < _FIRST_UNSPACED_STOP) & ~stops.cited
    if (ends & glued).any():
        ends &= ~glued | _lacks_only_a_space(around)
    if (ends & (around.number | around.letter)).any():
        ends &= ~_counts_an_item(around, ends)
    cuts: Ints = stops.end[ends & (flow.codes[stops.end] != marks.NEWLINE)]
    return cuts


def _missed_in_english(around: _Context) -> Flags:
    """A capital starts a sentence after "12 h.", "etc.", "May.", "vitamin D.", "?" or a closing mark."""
    word, mark = around.word, around.flow.codes[around.stops.start]
    lawsuit = around.letter & word.are(kinds.TRAILING)  # Roe v. Wade
    state = word.are(kinds.STATE) & (around.flow.codes[word.start - 2] == ord(","))
    plain = around.period & (~around.capitalized & ~lawsuit | word.are(kinds.PLAIN) | state)
    labelled = around.period & around.letter & around.capitalized & _is_label(around)
    time_zone = word.are(kinds.CLOCK) & around.following.are(kinds.ZONE)
    missed: Flags = around.capital_next & (plain | labelled | around.closed | (mark != ord("."))) & ~time_zone
    return missed


def _is_label(around: _Context) -> Flags:
    """Whether a single capital names a thing ("vitamin D", "37 °C", "k = N") rather than a person."""
    codes, start, earlier = around.flow.codes, around.word.start, around.earlier
    before = codes[start - 1]
    noun = earlier.are(kinds.LABEL) | is_lower(earlier.first) & ~earlier.are(kinds.BEFORE_NAME)
    described = (before == BLANK) & (earlier.length > 0) & (noun | is_digit(earlier.first))
    label: Flags = described | (before == ord("°")) | (before == ord("/")) | (codes[start - 2] == ord("="))
    return label


def _leads_on(around: _Context) -> Flags:
    """Abbreviations that announce the next word: "Dr. He", "e.g. Rye", "Fig. 3", "App. A"."""
    word, following, stops = around.word, around.following, around.stops
    not_no = around.capitalized & (word.first != ord("N"))  # "No. I won't."
    label_next = is_digit(following.first) | not_no & (following.mixed | (following.length == 1))
    numbered = word.are(kinds.NUMBERED)
    leads: Flags = around.period & ~around.closed & (word.are(kinds.LEADING) | numbered & label_next)
    leads |= numbered & stops.cited & is_digit(around.flow.codes[stops.last + 1])  # "Fig.3" cites nothing
    return leads


def _carries_on(around: _Context, code: str) -> Flags:
    """A small letter starts a sentence only after a plain stop, as in text typed without capitals."""
    word, first = around.word, around.following.first
    mark = around.flow.codes[around.stops.start]
    ellipsis = (mark == ord("…")) | (mark == ord(".")) & ~around.period
    ordinal = around.number & (word.length < 3)
    doubtful = (
        around.closed | ellipsis | ordinal | word.are(kinds.NUMBERED) | around.capitalized & (word.length < 6)
    )
    carries: Flags = is_lower(first) & ~around.following.mixed & doubtful | (ROLES[first] == PAUSE)
    # A bracket that cites goes with what is before it: "Holt et al. (Nature, 2010)", "…winter." (Holt 55).
    codes, stops = around.flow.codes, around.stops
    bracketed = (codes[stops.end + 1] == ord("(")) & ~around.opener_next
    if bracketed.any():
        next_stop = np.append(stops.start[1:], 0)
        next_stop = np.where(next_stop > stops.end, next_stop, len(codes))
        last = np.minimum(next_stop, around.flow.ends[around.flow.ends.searchsorted(stops.end)] - 1)
        cites = (
            (last - stops.end < _LONGEST_CITATION) & (codes[last - 1] == ord(")")) & is_digit(codes[last - 2])
        )
        carries |= bracketed & (around.abbreviated | around.closed & cites)
    if code in _DOTTED_ORDINALS:
        carries |= ordinal & around.period & ~around.closed & ~around.opener_next
    elif code == "ja":  # the particle after a quotation
        carries |= around.closed & ((first == ord("と")) | (first == ord("っ")))
    return carries


def _lacks_only_a_space(around: _Context) -> Flags:
    """Tell "on Monday.Engineers found" from "torch.Tensor", a file name or an address."""
    codes, word, following = around.flow.codes, around.word, around.following
    before, after = codes[word.start - 1], codes[following.end]
    spaced = codes[around.stops.end] <= BLANK
    likely = (before <= BLANK) | (before == ord("-")) | (ROLES[before] == marks.SINGLE_QUOTE)
    likely &= (after == BLANK) | (after == ord(",")) | (ROLES[after] == marks.SINGLE_QUOTE)
    likely &= ~(spaced | word.dotted | following.dotted | following.mixed | around.abbreviated)
    likely &= around.capital_next & ((following.length > 1) | around.opener_next) & ~word.are(kinds.NUMBERED)
    likely &= ~(around.capitalized & following.are(kinds.DOMAIN))  # ASP.Net
    # A writer who leaves out the space does so as a habit.
    paragraph = around.flow.ends.searchsorted(around.stops.start)
    habit = np.bincount(paragraph, likely) >= np.bincount(paragraph, spaced)
    apart: Flags = likely & (habit[paragraph] | around.opener_next)
    return apart


def _counts_an_item(around: _Context, ends: Flags) -> Flags:
    """A number or a letter at the start of a clause belongs to the item after it."""
    codes, word = around.flow.codes, around.word
    before = codes[word.start - 2]
    opens = (before == ord(";")) | (before == ord(":")) & (word.first == ord("1")) & (word.length == 1)
    opens &= (codes[word.start - 1] == BLANK) & (word.length < 3)
    opens |= codes[word.start - 1] == marks.NEWLINE
    opens[1:] |= ends[:-1] & (around.stops.end[:-1] == word.start[1:] - 1)
    bare = ~around.closed | (codes[around.stops.last + 1] == ord(")"))  # "1." or "1.)"
    counts: Flags = opens & around.period & bare & (around.number | around.letter)
    return counts
