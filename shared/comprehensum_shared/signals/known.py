"""How much of each sentence is new to the reader, and which sentences revise what they know."""

from difflib import SequenceMatcher
from itertools import permutations
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, pointers
from comprehensum_shared.errors import NotFoundError
from comprehensum_shared.kernels.sparse import Rows, merged
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import NEGATIONS, NUMBER_WORDS, STOP_WORDS
from comprehensum_shared.text.wording import wording

LEAST_NOVELTY = 0.5
RETOLD, DIFFERENT, REVISED = range(3)

_FIGURE_TERMS = 2  # a new figure makes new bigrams on both sides; a reworded one, on one side
_COMPARED_BELOW = 0.85  # a sentence with more novelty is no retelling
_MOST_HOLDERS, _BLOCK = 20, 4096
_ALIGNED, _CLOSE = 0.5, 0.65  # shares of their words that two tellings of one fact have in common, in order
_MINUS = (("-",), ("–",), ("−",), ("(",))
_NOT = ("un", "in", "im", "il", "ir", "dis", "non")
_SMALL_EDIT = 2  # words

Words = tuple[str, ...]


class News(NamedTuple):
    novelty: Doubles | None = None
    seen_terms: Flags | None = None
    revisions: Ints = np.zeros(0, np.int32)  # one for each known sentence whose figure or verdict has changed


def news(corpus: Corpus, known: Corpus) -> News:
    """Novelty is the share of a sentence's tf-idf weight that lies in terms which the reader has not seen.

    "$4 billion" after "$4 million" has hardly a new word, so such a sentence is set beside its nearest.
    """
    ids, vectors, terms = corpus.term_ids_in(known), corpus.vectors, corpus.terms
    unseen, is_figure = ids < 0, corpus.vocabulary.is_figure
    novelty = vectors.dot(unseen.astype(float)) / np.maximum(vectors.dot(np.ones(vectors.width)), 1e-9)
    figures = unseen & (is_figure[terms.left] | is_figure[terms.right])
    differs = terms.counts.dot(figures.astype(float)) >= _FIGURE_TERMS
    said, holders, revisions = set(map(known.text, range(len(known)))), known.vectors.transposed(), {}
    close = [s for s in np.flatnonzero(novelty < _COMPARED_BELOW).tolist() if corpus.text(s) not in said]
    for start in range(0, len(close), _BLOCK):
        block = np.array(close[start : start + _BLOCK], np.int32)
        for sentence, nearest in _nearest(corpus, holders, ids, block):
            verdict = compare(
                wording(known, nearest), wording(corpus, sentence), corpus.language.code == "en"
            )
            differs[sentence] |= verdict == DIFFERENT
            if verdict == REVISED:
                novelty[sentence], revisions[nearest] = 1, sentence
    novelty[differs] = np.maximum(novelty[differs], LEAST_NOVELTY)
    if novelty.max() < LEAST_NOVELTY:
        raise NotFoundError("nothing in the input is new: the known text says it all")
    return News(novelty, ~unseen, np.array(sorted(revisions.values()), np.int32))


def compare(old: Words, new: Words, english: bool) -> int:
    """REVISED: a figure, a negation or one word has changed. DIFFERENT: more has, so it may say otherwise."""
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    edits = [(old[a:b], new[c:d]) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
    gone, come = ([word for edit in edits for word in edit[side]] for side in range(2))
    negated = english and NEGATIONS.isdisjoint(old) != NEGATIONS.isdisjoint(new)
    if not edits or matcher.ratio() < _ALIGNED:
        return DIFFERENT if edits and (negated or sorted(old) == sorted(new)) else RETOLD
    small = [edit for edit in edits if max(map(len, edit)) <= _SMALL_EDIT + 1]
    if matcher.ratio() >= _CLOSE and any(_reverses(*edit, old, negated) for edit in small):
        return REVISED
    if english:  # A name in place of "he" changes nothing.
        is_one_word = len(edits) == len(gone) == len(come) == 1
        swapped = is_one_word and (gone[0] in STOP_WORDS) == (come[0] in STOP_WORDS)
    else:  # Any word that comes or goes may be a negation.
        swapped = max(len(gone), len(come)) <= _SMALL_EDIT
    if swapped and (len(new) > 2 or any(map(_is_figure, come))):
        return REVISED
    few = max(len(gone), len(come)) <= 2 * _SMALL_EDIT and (come or not english)
    return DIFFERENT if negated or few or sorted(gone) == sorted(come) else RETOLD


def _reverses(dropped: Words, added: Words, old: Words, negated: bool) -> bool:
    """Whether an edit gives another figure, or the opposite."""
    if any(map(_is_figure, dropped)) and any(_is_figure(word) and word not in old for word in added):
        return True
    opposed = any(prefix + one == other for one, other in permutations(dropped + added, 2) for prefix in _NOT)
    return opposed or dropped + added in _MINUS or (negated and not NEGATIONS.isdisjoint(dropped + added))


def _is_figure(word: str) -> bool:
    return word[0].isdigit() or word in NUMBER_WORDS


def _nearest(corpus: Corpus, holders: Rows, ids: Ints, sentences: Ints) -> list[tuple[int, int]]:
    """Each sentence with the known one most like it. Only a term's first holders count, to bound the work."""
    own = corpus.vectors.take(sentences).scaled((ids >= 0).astype(np.float32))
    starts = holders.bounds[ids[own.columns]]
    counts = np.minimum(holders.bounds[ids[own.columns] + 1] - starts, _MOST_HOLDERS)
    bounds = pointers(counts)
    entries = np.repeat(starts - bounds[:-1], counts) + np.arange(bounds[-1])
    products = holders.values[entries] * np.repeat(own.values, counts)
    scores = merged(Rows(bounds[own.bounds], holders.columns[entries], products, holders.width))
    rows = ((sentence, scores.row(place)) for place, sentence in enumerate(sentences.tolist()))
    return [
        (s, int(scores.columns[row][scores.values[row].argmax()])) for s, row in rows if row.stop > row.start
    ]
