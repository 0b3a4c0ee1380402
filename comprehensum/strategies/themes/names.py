"""Name each theme by the phrases that many of its remarks use, and few others do."""

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from comprehensum.strategies.themes.remarks import Remarks
from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.kernels.intern import intern, intern_pairs
from comprehensum_shared.kernels.sparse import spread
from comprehensum_shared.signals.space import members
from comprehensum_shared.text.characters import is_unspaced
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import NEGATIONS

_MOST_TOKENS, _LEAST_REMARKS = 40_000, 20  # read in all, and of each theme
_LONGEST, _LONGEST_UNSPACED, _LONGEST_WORD = 4, 7, 40  # in words; in characters
_CHANCE = 0.99  # a word used once names a theme only as a last resort
_MOST_GAIN, _RARITY = 1.7, 0.18  # of a phrase over its best word; the power of its share of that word's uses
_FILLER, _TIE = 0.93, 1.001  # what each stop word does to a phrase's score, and each other word
_MOST_PHRASES, _ENOUGH_WORDS = 3, 4
_FURTHER, _AFTER_ONE_WORD = 0.3, 0.1  # of the first phrase's score
_SPELLINGS = 15
_JOINERS, _APOSTROPHES = frozenset("-'’"), frozenset("'’")
_PARTICLES = frozenset({"up", "out", "off"})


class _Words(NamedTuple):
    """The sample's tokens, less the hyphens and apostrophes within words."""

    stems: Ints
    """-1 where no phrase may pass."""
    sentences: Ints
    places: Ints
    """In the corpus's tokens."""
    tells: Flags
    opens: Flags
    closes: Flags
    is_denied: Flags
    """It follows "not" or "not a"."""


class _Phrases(NamedTuple):
    """One entry for each use of a phrase."""

    ids: Ints
    starts: Ints
    sizes: Ints


def name(remarks: Remarks, labels: Ints, distinct: Ints, telling: Floats) -> list[tuple[str, ...]]:
    """For each theme up to three phrases with no word twice. No two themes open with the same.

    Only `distinct` remarks are read, or one that is often copied would lend all its words.
    """
    corpus, read = remarks.corpus, _sample(remarks, labels, distinct)
    words = _words(remarks, np.flatnonzero(remarks.by_sentence(read, False)).astype(np.int32))
    ids, starts, sizes = phrases = _phrases(words, _LONGEST_UNSPACED if _is_unspaced(corpus) else _LONGEST)
    owners = remarks.of_sentence[words.sentences[starts]]
    stands_for = np.bincount(labels + 1) / np.maximum(np.bincount(labels[read] + 1), 1)
    is_first = np.zeros(len(ids), np.bool_)
    is_first[intern_pairs(np.column_stack([ids, owners]))[1]] = True
    themes = labels[owners]
    in_theme, weights = intern_pairs(np.column_stack([ids, themes]))[0], stands_for[themes + 1]
    counts = np.bincount(in_theme, is_first)[in_theme].astype(np.float64)
    shares = counts * weights / np.bincount(ids, is_first * weights)[ids]
    scores = _scores(words, phrases, counts, shares, telling[corpus.tokens.ids[words.places]])
    scores *= words.opens[starts] & words.closes[starts + sizes - 1]
    # "Long wait" is no name for rows that say "no long wait".
    scores *= (2 * np.bincount(in_theme, words.is_denied[starts]) <= np.bincount(in_theme))[in_theme]

    names, taken = [], set[frozenset[int]]()
    for theme, uses in enumerate(members(themes, len(stands_for) - 1)[:-1]):
        chosen = _distinct(words, phrases, uses := uses[scores[uses] > 0], scores, taken)
        spelled = tuple(_spelled(corpus, words, phrases, uses[ids[uses] == id]) for id in chosen)
        names.append(spelled or (_opening(remarks, int(np.argmax(labels == theme))),))
    return names


def _scores(words: _Words, phrases: _Phrases, counts: Doubles, shares: Doubles, telling: Floats) -> Doubles:
    """A word scores its count in the theme, times the theme's share of its uses, times how much it tells.

    A phrase scores the sum of its words, less as it is rarer than the best of them.
    """
    _, starts, sizes = phrases
    word_counts, word_scores = np.zeros((2, len(words.stems)))
    word_counts[starts[sizes == 1]] = counts[sizes == 1]
    word_scores[starts[sizes == 1]] = ((counts - _CHANCE) * shares)[sizes == 1]
    word_scores *= telling * words.tells
    steps = np.arange(sizes.max(initial=1))[:, None]
    places, is_within = starts + np.minimum(steps, sizes - 1), steps < sizes
    best, told = starts + word_scores[places].argmax(axis=0), (words.tells[places] & is_within).sum(axis=0)
    scores: Doubles = np.minimum(
        (word_scores[places] * is_within).sum(axis=0), _MOST_GAIN * word_scores[best]
    )
    scores *= (counts / word_counts[best]) ** _RARITY * _FILLER ** (sizes - told) * _TIE**told
    scores *= (counts > 1) | (word_counts[best] == 1)
    return scores


def _is_unspaced(corpus: Corpus) -> bool:
    forms = corpus.tokens.ids[spread(len(corpus.tokens.ids), _SPELLINGS)].tolist()
    return 2 * sum(is_unspaced(corpus.vocabulary.forms[form]) for form in forms) > len(forms)


def _opening(remarks: Remarks, remark: int) -> str:
    """For a theme that has no phrase of its own."""
    return " ".join(remarks.texts(np.array([remark]))[0].split()[:_LONGEST])[:_LONGEST_WORD]


def _sample(remarks: Remarks, labels: Ints, distinct: Ints) -> Flags:
    share = _MOST_TOKENS / np.diff(remarks.words.bounds)[distinct].sum()
    read = np.zeros(len(labels), np.bool_)
    for theme in range(-1, labels.max() + 1):
        own = distinct[labels[distinct] == theme]
        read[own[spread(len(own), max(int(share * len(own)), _LEAST_REMARKS))]] = True
    return read


def _words(remarks: Remarks, sentences: Ints) -> _Words:
    corpus, vocabulary = remarks.corpus, remarks.corpus.vocabulary
    bounds, ids = corpus.tokens.take(sentences)
    owners = sentences.repeat(np.diff(bounds))
    places = np.arange(len(ids)) + (corpus.tokens.bounds[sentences] - bounds[:-1]).repeat(np.diff(bounds))
    is_short = np.fromiter(map(len, vocabulary.forms), np.int32, len(vocabulary.forms)) <= _LONGEST_WORD
    stems = np.where(remarks.is_said[places] & is_short[ids], vocabulary.stem_of[ids], -1)
    joins = vocabulary.forms_among(_JOINERS)[ids]
    is_not = vocabulary.forms_among(_APOSTROPHES)[ids] & np.roll(
        vocabulary.forms_among(frozenset("tT"))[ids], -1
    )
    negates = vocabulary.stems_among(NEGATIONS)[stems] | np.roll(is_not, -1)  # as "won" does in "won't"
    is_content = ~vocabulary.is_stop[stems] & ~negates & (stems >= 0)
    is_tail = np.roll(joins & ~vocabulary.forms_among(_APOSTROPHES)[ids], 1)  # as "in" is in "check-in"
    opens = (is_content | negates) & ~np.roll(joins, 1)
    is_tail |= vocabulary.stems_among(_PARTICLES)[stems]
    closes = (is_content | is_tail) & ~np.roll(joins, -1)
    columns: tuple[Any, ...] = stems, owners, places, is_content | negates | is_tail, opens, closes
    negates, is_content, owners = negates[~joins], is_content[~joins], owners[~joins]
    is_denied = np.roll(negates, 1) | np.roll(negates, 2) & ~np.roll(is_content, 1)
    return _Words._make([*(each[~joins] for each in columns), is_denied & (owners == np.roll(owners, 1))])


def _phrases(words: _Words, longest: int) -> _Phrases:
    starts = np.flatnonzero(words.stems >= 0)
    ids, first, found = np.zeros(len(starts), np.int32), 0, []
    for size in range(1, longest + 1):
        last = np.minimum(starts + size - 1, len(words.stems) - 1)
        runs_on = (last - starts == size - 1) & (words.stems[last] >= 0)
        runs_on &= words.sentences[last] == words.sentences[starts]
        starts = starts[runs_on]
        ids, distinct = intern_pairs(np.column_stack([ids[runs_on], words.stems[last[runs_on]]]))
        found.append((ids + first, starts, np.full(len(starts), size)))
        first += len(distinct)
    return _Phrases(*map(np.concatenate, zip(*found, strict=True)))


def _distinct(
    words: _Words, phrases: _Phrases, uses: Ints, scores: Doubles, taken: set[frozenset[int]]
) -> list[int]:
    """The best phrase not yet `taken`, and those nearly as good that share no word with it."""
    chosen, used, first = list[int](), set[int](), 0.0
    uses = uses[intern(phrases.ids[uses].astype(np.uint64))[1]]
    for at in uses[np.argsort(-scores[uses].round(6), kind="stable")].tolist():
        id, start = int(phrases.ids[at]), phrases.starts[at]
        least = first * (_AFTER_ONE_WORD if len(used) == 1 else _FURTHER)
        if len(chosen) == _MOST_PHRASES or len(used) >= _ENOUGH_WORDS or scores[at] < least:
            break
        span = slice(start, start + phrases.sizes[at])
        stems = frozenset(words.stems[span][words.tells[span]].tolist())
        if stems not in taken and used.isdisjoint(stems):
            taken.update([] if chosen else [stems])
            chosen.append(id)
            used.update(stems)
            first = first or scores[at]
    return chosen


def _spelled(corpus: Corpus, words: _Words, phrases: _Phrases, uses: Ints) -> str:
    """As it is most often written, less a capital that only opens a sentence."""
    spellings = Counter[str]()
    for use in uses[:_SPELLINGS].tolist():
        first, last = phrases.starts[use], phrases.starts[use] + phrases.sizes[use] - 1
        forms = corpus.tokens.ids[words.places[first] : words.places[last] + 1]
        pattern = " ?".join(re.escape(corpus.vocabulary.forms[form]) for form in forms)
        if found := re.search(pattern, corpus.text(words.sentences[first])):
            spellings[found[0].lower() if not found.start() and found[0][1:].islower() else found[0]] += 1
    return spellings.most_common(1)[0][0]
