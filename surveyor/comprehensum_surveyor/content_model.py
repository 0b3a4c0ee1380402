"""The content model (Barzilay and Lee, 2004): an HMM whose states are subtopics."""

from dataclasses import dataclass

import numpy as np
from hmmlearn._hmmc import viterbi  # its public classes import scikit-learn, which takes half a second

from comprehensum_shared.arrays import Doubles, Ints, Offsets, pointers
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.emissions import log_emissions, read_bigrams
from comprehensum_surveyor.subtopics import by_size
from comprehensum_surveyor.tuning import Tuning

_MOST_ROUNDS = 8
_SETTLED = 0.01  # the share of labels still moving; a few may swap back and forth for ever
_LARGEST_FOLD = 0.2  # of the fitted sentences


@dataclass(frozen=True, eq=False)
class ContentModel:
    labels: Ints
    """Each fitted sentence's subtopic, largest first, or -1 for the "etcetera" state."""
    transitions: Doubles
    """Between subtopics. Row 0 is the start state, and row i + 1 is subtopic i."""
    moved: int
    """How many sentences re-estimation took out of their first community."""


def fit(corpus: Corpus, sentences: Ints, communities: Ints, tuning: Tuning) -> ContentModel:
    """Starting from these labels, count and relabel by Viterbi until they settle."""
    text = read_bigrams(corpus, sentences)
    breaks = np.flatnonzero((np.diff(sentences) != 1) | (corpus.position[sentences[1:]] == 0)) + 1
    folds = _folds(np.diff(breaks, prepend=0, append=len(sentences)))
    states, count = as_states(communities)
    first = states
    for _ in range(_MOST_ROUNDS):
        chain = count_transitions(corpus, sentences, states, count, tuning)
        emissions = tuning.evidence * log_emissions(text, folds, states, count, tuning)
        paths = [viterbi(chain[0], chain[1:], run)[1] for run in np.split(emissions, breaks)]
        before, states = states, np.concatenate(paths).astype(np.int32)
        if np.mean(states != before) <= _SETTLED:
            break
    labels = by_size(np.where(states > communities.max(), -1, states))
    transitions = count_transitions(corpus, sentences, labels, int(labels.max()) + 1, tuning)
    return ContentModel(labels, transitions, int(np.count_nonzero(states != first)))


def count_transitions(corpus: Corpus, sentences: Ints, states: Ints, count: int, tuning: Tuning) -> Doubles:
    """p(j | i) = (Count(i, j) + δ) / (Count(i) + δ·m), for m states. Row 0 is the start state."""
    opens = corpus.position[sentences] == 0
    previous = np.roll(states, 1)
    follows = (sentences - np.roll(sentences, 1) == 1) & (previous >= 0)
    seen = (opens | follows) & (states >= 0)
    counts = np.full((count + 1, count), tuning.transition_smoothing)
    np.add.at(counts, (np.where(opens, 0, previous + 1)[seen], states[seen]), 1)
    transitions: Doubles = counts / counts.sum(axis=1, keepdims=True)
    return transitions


def _folds(lengths: Offsets) -> Offsets:
    """What is left out while a sentence is scored: its document, so that states are what documents share.

    A document that is much of the input cannot be spared, and there the sentence alone is left out.
    """
    starts = np.repeat(lengths > _LARGEST_FOLD * lengths.sum(), lengths)
    starts[pointers(lengths)[:-1]] = True
    return np.append(np.flatnonzero(starts), len(starts))


def as_states(labels: Ints) -> tuple[Ints, int]:
    """Sentences of no subtopic, if there are any, get the last state."""
    states = np.where(labels < 0, labels.max() + 1, labels).astype(np.int32)
    return states, int(states.max()) + 1
