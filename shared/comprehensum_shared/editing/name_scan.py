"""One pass over the tokens that finds each name, pronoun and noun for a person."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints, Offsets
from comprehensum_shared.editing import traits as t
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Runs

NONE = -1
PERSON, THING, SPEAKS, SHORT, _PLAUSIBLE, _LIKELY = (1 << bit for bit in range(6))
"""Marks. A SHORT name is, or may be, the end or the start of a person's longer one."""
_ALONE, _HEARD, _AS_A_THING, _OPENS, _ENDS, _ENDS_A_LONG_NAME = (1 << bit for bit in range(6))
"""What the text shows of a word: how it behaves alone, and its place in people's names."""
_LONGEST_SENTENCE, _LONGEST_ASIDE, _LONGEST_ROLE, _MOST_WORDS = 400, 30, 6, 4


class Name(NamedTuple):
    sentence: int
    start: int
    stop: int
    """Its tokens, counted from the start of the sentence, without titles or "Jr"."""
    words: int
    """0 for a pronoun or a noun."""
    first: int
    last: int
    """The forms that open its first and its last word, initials and particles apart."""
    title: int
    """The form of the last title before it."""
    traits: int
    """Those of all its words."""
    opening: int
    before: int
    after: int
    """The traits of its first word, and of the tokens on each side."""
    marks: int


_SENTENCE, _START, _STOP, _WORDS, FIRST, LAST, _TITLE, _TRAITS, _OPENING, _BEFORE, _AFTER, _MARKS = range(12)


def scan(tokens: Runs, sentences: range, traits: Offsets) -> tuple[Offsets, Offsets]:
    """A row for each `Name` in these sentences, and where each sentence's rows start."""
    bounds = tokens.bounds[sentences.start : sentences.stop + 1]
    ids = tokens.ids[bounds[0] : bounds[-1]]
    by_token, starts = traits.take(ids), np.empty(len(bounds), np.int64)
    most = np.count_nonzero(by_token & (t.CAPITAL | t.INITIAL | t.SOMEONE | t.PRONOUN))
    rows = np.empty((most + 1, len(Name._fields)), np.int64)
    _scan(
        Runs(bounds - bounds[0], ids),
        by_token,
        sentences.start,
        rows,
        starts,
        np.zeros(len(traits), np.uint8),
    )
    return rows[: starts[-1]], starts


@kernel
def _scan(tokens: Runs, by_token: Offsets, first: int, rows: Offsets, starts: Offsets, shown: Bytes) -> None:
    count = 0
    for sentence in range(len(starts) - 1):
        starts[sentence], begin, end = count, tokens.bounds[sentence], tokens.bounds[sentence + 1]
        ids, traits, at = tokens.ids[begin:end], by_token[begin:end], 0
        while at < len(traits) <= _LONGEST_SENTENCE:
            row = rows[count]
            if not traits[at] & (t.CAPITAL | t.INITIAL | t.PARTICLE | t.SOMEONE | t.PRONOUN):
                at += 1
                continue
            at = _read(ids, traits, at, row)
            if row[_WORDS] or row[_TRAITS] & (t.SOMEONE | t.PRONOUN):
                row[_SENTENCE], row[_MARKS] = first + sentence, _marks(traits, row)
                _show(row, shown)
                count += 1
    starts[-1] = count
    for row in rows[:count]:
        first_word, last_word = shown[row[FIRST]], shown[row[LAST]]
        is_apart = not (first_word & _ALONE or last_word & _AS_A_THING)  # unlike "Iraqi Kurds"
        if row[_MARKS] & _PLAUSIBLE and (
            (first_word & _OPENS and last_word & _ENDS)
            or (is_apart and (row[_MARKS] & _LIKELY or last_word & _HEARD))
        ):
            row[_MARKS] |= PERSON
            _show(row, shown)
    for row in rows[:count]:
        is_part = shown[row[LAST]] & (_OPENS | _ENDS if row[_WORDS] == 1 else _ENDS_A_LONG_NAME)
        if is_part and 0 < row[_WORDS] <= 2 - (row[_TRAITS] & t.GIVEN != 0) and not row[_MARKS] & THING:
            row[_MARKS] |= SHORT


@subkernel
def _show(row: Offsets, shown: Bytes) -> None:
    if row[_WORDS] == 1:
        is_heard = row[_MARKS] & SPEAKS or row[_BEFORE] & t.COURTESY
        is_thing = row[_BEFORE] & (t.ARTICLE | t.LOCATIVE)
        shown[row[LAST]] |= _ALONE | (_AS_A_THING if is_thing else _HEARD if is_heard else 0)
    if row[_MARKS] & PERSON:
        shown[row[FIRST]] |= _OPENS if row[_WORDS] > 1 else 0
        shown[row[LAST]] |= _ENDS | (_ENDS_A_LONG_NAME if row[_WORDS] > 2 else 0)


@subkernel
def _at(traits: Offsets, at: int) -> int:
    return int(traits[at]) if 0 <= at < len(traits) else 0


@subkernel
def _word_end(traits: Offsets, at: int) -> int:
    """The token after "Rusk", "Rusk-Vane", "O'Hara", "B." or "Gov.", and `at` if no such word is here."""
    own, following = _at(traits, at), _at(traits, at + 1)
    if (
        own & t.INITIAL
        and _at(traits, at + 2) & (t.CAPITAL | t.INITIAL)
        and following & (t.DOT | t.APOSTROPHE)
    ):
        return at + (2 if following & t.DOT else 3)
    if not own & t.CAPITAL:
        return at
    at += 2 if own & t.ABBREVIATED and following & t.DOT else 1
    while _at(traits, at) & t.HYPHEN and _at(traits, at + 1) & (t.CAPITAL | t.SMALL):
        if _at(traits, at + 1) & t.STOP:  # a dash
            break
        at += 2
    return at


@subkernel
def _read(ids: Ints, traits: Offsets, at: int, row: Offsets) -> int:
    """Fill in the name that starts here, or else this one token, and return the token after it."""
    row[_START], row[_STOP], row[_WORDS], row[_TITLE], row[_TRAITS] = at, at + 1, 0, NONE, traits[at]
    row[FIRST] = row[LAST] = NONE
    row[_OPENING], row[_BEFORE], previous = 0, _at(traits, at - 1), 0
    if row[_BEFORE] & t.HYPHEN and not _at(traits, at - 2) & (t.CAPITAL | t.SMALL):
        row[_BEFORE] = 0  # a dash
    while True:
        word = at
        while _at(traits, word) & t.PARTICLE:  # "de la Garza" and "al-Hadi", but not "Al Rusk"
            is_hyphened = _at(traits, word + 1) & t.HYPHEN != 0
            if traits[word] & t.GIVEN and not is_hyphened:
                break
            word += 1 + is_hyphened
        stop = _word_end(traits, word)
        if stop == word or (row[_WORDS] and traits[word] & t.SUFFIX):
            break
        word = stop - 1 if _at(traits, word + 1) & t.APOSTROPHE and stop == word + 3 else word
        own, ending = traits[word], traits[stop - 1]
        own |= ending & (t.ROLE | (t.COMMON if ending & t.WORDLIKE else 0))  # "Vice-Chair", "Oslo-based"
        is_label = previous & (t.THING | t.PLACE | t.COMMON | t.WORDLIKE) or (previous and not row[_BEFORE])
        is_given = own & t.GIVEN and _at(traits, stop) & (t.CAPITAL | t.INITIAL | t.PARTICLE)
        is_given = is_given and not previous & (t.NAMESAKE | t.INITIAL)
        if not row[_TRAITS] & t.GIVEN and (previous & t.ROLE or (is_label and is_given)):
            row[_TITLE], row[_BEFORE] = row[LAST] if previous & t.ROLE else NONE, previous
            row[_START], row[_WORDS], row[FIRST] = at, 0, NONE
        row[_TRAITS] = own | (row[_TRAITS] if row[_WORDS] else 0)
        row[_OPENING] = row[_OPENING] if row[_WORDS] else own
        if row[FIRST] == NONE and not own & t.INITIAL:
            row[FIRST] = ids[word]
        row[_WORDS], row[LAST], row[_STOP] = row[_WORDS] + 1, ids[word], stop
        previous, at = own, stop
    row[_AFTER] = _at(traits, row[_STOP])
    return int(row[_STOP] + (row[_WORDS] > 0 and row[_AFTER] & t.SUFFIX != 0))


@subkernel
def _speaks(traits: Offsets, start: int, stop: int) -> bool:
    """As in "X said", "X, a pilot, also said", ", said the pilot X" and "according to X"."""
    reach = _LONGEST_ASIDE if _at(traits, stop) & t.COMMA and not traits[start] & t.PRONOUN else 0
    for at in range(stop, min(stop + reach + 1, len(traits))):
        if at == stop or (traits[at - 1] & t.COMMA and at > stop + 1):
            verb = at
            while _at(traits, verb) & t.BEFORE_A_VERB:
                verb += 1
            if _at(traits, verb) & t.SAYING:
                return True
    if _at(traits, stop) & t.APOSTROPHE or traits[start] & t.PRONOUN:
        return False
    for at in range(start - 1, max(start - 2 * _LONGEST_ROLE, 0), -1):
        if traits[at] & (t.STOP | t.SAYING | t.COMMA) and not traits[at] & (t.ARTICLE | t.INITIAL):
            return bool(traits[at - 1] & (t.COMMA | t.QUOTE if traits[at] & t.SAYING else t.ACCORDING))
    return False


@subkernel
def _is_described(traits: Offsets, stop: int) -> bool:
    """As in "X who", "X, 47," and "X, a ferry pilot"."""
    if not _at(traits, stop) & t.COMMA:
        return _at(traits, stop) & t.WHO != 0
    if _at(traits, stop + 1) & t.DIGITS:
        return _at(traits, stop + 2) & t.COMMA != 0
    for at in range(stop + 1, min(stop + 1 + _LONGEST_ROLE, len(traits))):
        if traits[at] & (t.SOMEONE | t.WHO | t.COMMA | t.SAYING):
            return traits[at] & (t.SOMEONE | t.WHO) != 0 and not _at(traits, at + 1) & t.CAPITAL
    return False


@subkernel
def _marks(traits: Offsets, row: Offsets) -> int:
    words, own, opening, before = row[_WORDS], row[_TRAITS], row[_OPENING], row[_BEFORE]
    marks, is_titled = SPEAKS if _speaks(traits, row[_START], row[_STOP]) else 0, row[_TITLE] != NONE
    if not words:
        return marks
    is_office = not opening & t.GIVEN and traits[row[_STOP] - 1] & t.ROLE and (words > 1 or is_titled)
    if own & (t.THING | t.SAYING) or opening & t.NAMESAKE or is_office or words > _MOST_WORDS:
        return marks | THING
    if row[FIRST] == NONE or (words > 1 and row[FIRST] == row[LAST] and not opening & t.INITIAL):
        return marks | THING
    if words == 1:
        is_person = is_titled and (not own & (t.COMMON | t.PLACE) or marks or before & t.COURTESY)
        return marks | (PERSON if is_person else 0)
    if is_titled or (opening & t.GIVEN and not before & t.ARTICLE):
        return marks | PERSON
    is_word = opening & t.PLACE or ((own if words > 2 else opening) & t.COMMON and not own & t.INITIAL)
    if is_word or before & (t.ARTICLE | t.LOCATIVE | t.HYPHEN):
        return marks
    if before & t.ROLE:
        return marks | PERSON
    if (marks and not own & (t.COMMON | t.PLACE)) or (
        _is_described(traits, row[_STOP]) and not before & t.OF
    ):
        return marks | _PLAUSIBLE | _LIKELY
    is_adverb = opening & t.WORDLIKE and not before & (t.SMALL | t.COMMA)  # "Apparently Rusk"
    return marks if is_adverb else marks | _PLAUSIBLE
