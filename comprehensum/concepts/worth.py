"""What each concept is worth to one summary."""

import numpy as np

from comprehensum.concepts.features import describe
from comprehensum.concepts.model import MODEL, chances
from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.task import Task

_KNOWN = (0.4, 0.0)  # for a unigram and a bigram: news of a known subject still names it
_PASSING_WEIGHT = 0.1
_MAIN_CONCEPTS, _CLEAR_SUBJECT = 40, 0.35
_FILLER_WORDS, _FILLER_SUBJECTS = 0.5, 0.8  # as shares of the median sentence's

# These lean on who spoke and when, which a summary does not keep.
_PASSING = frozenset(
    "i me my we us our you your said say says told today yesterday tomorrow tonight "  # noqa: SIM905
    "monday tuesday wednesday thursday friday saturday sunday".split()
)


def concept_worth(task: Task) -> Floats:
    """Each term's chance of being in a reference, less what is passing or already known."""
    corpus, terms = task.corpus, task.corpus.terms
    concepts = describe(task, task.budget.expected_sentences() * float(corpus.sizes.words.mean()))
    worth = np.zeros(len(terms.left), np.float32)
    worth[concepts.terms] = chances(concepts, MODEL.load(task.discourse.models))
    if corpus.language.code == "en":
        passing = corpus.vocabulary.stems_among(_PASSING)
        worth[passing[terms.left] | passing[terms.right]] *= _PASSING_WEIGHT
    if task.relevance is None:
        # Where no subject stands out, as in a book, stop words would decide. So they fade with the subject.
        main = np.sort(worth[concepts.terms[~terms.is_stop[concepts.terms]]])[-_MAIN_CONCEPTS:]
        worth[terms.is_stop] *= min(1.0, main.sum() / _MAIN_CONCEPTS / _CLEAR_SUBJECT) ** 2
    if task.known_terms is not None:
        known = np.flatnonzero(task.known_terms)
        worth[known] *= np.where(known < terms.stems, *_KNOWN)
    return worth


def is_filler(task: Task, worth: Floats) -> Flags:
    """Short sentences that name no subject. "No reason was given" fits any gap, and says nothing alone."""
    terms, words = task.corpus.terms, task.corpus.sizes.words
    is_subject = ~(terms.is_stop[terms.left] | terms.is_stop[terms.right])
    named = terms.counts.dot((worth * is_subject).astype(np.float64))
    short = words < _FILLER_WORDS * np.median(words)
    filler: Flags = short & (named < _FILLER_SUBJECTS * np.median(named[task.eligible]))
    return filler
