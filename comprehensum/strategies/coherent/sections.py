"""What the structure of long documents does to the objective.

    content(S) = concepts(S), with each sentence's clarity times its emphasis
               + v·σ·Σ_p weight_p · (1 − Π_{j∈S} (1 − share_jp))     over documents, sections and subsections
               + v·η·(1 − Π_{j∈S} (1 − headline_j))     and as much again for the foremost, which is the total

v is the worth of the concepts in as many average sentences as fit.
"""

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.greedy import COVER
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.optimize.task import Task
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_shared.signals.table import Signals

_SECTION_SHARE, _HEADLINE_SHARE = 0.8, 0.3  # what the best sentence covers of each
_FULL = 0.8  # the quantile of worth, or of focus, below which a sentence speaks less for a section
_LONG_SUMMARY, _PAST_THE_INTRODUCTION = (200, 300), 0.5  # words, over which later text comes to lose so much
_ONE_OF_SEVERAL = 0.25  # "This paper proposes" speaks for only one of them


def emphasis(task: Task) -> Doubles:
    """Prominence times focus, up to 1 for as many sentences as fit twice over."""
    if (structure := task.signals.structure) is None:
        return np.ones(len(task.corpus))
    prominence = structure.prominence * structure.focus
    rank = min(int(2 * task.budget.expected_sentences) + 1, int(np.count_nonzero(prominence)))
    found: Doubles = np.minimum(prominence / np.partition(prominence, -rank)[-rank], 1)
    return found if structure.is_fiction else found * _introducing(task, structure.prominence)


def _introducing(task: Task, prominence: Doubles) -> Doubles:
    """A long summary has room for the background, which a document gives in its first words of note."""
    corpus, room = task.corpus, task.budget.expected_words
    words = corpus.sizes.words * np.minimum(prominence, 1)
    before = np.cumsum(words) - words
    before -= before[corpus.numbers - corpus.position]
    is_later = 1 - np.exp(-((before * len(corpus.documents) / room) ** 2))
    found: Doubles = 1 - np.interp(room, _LONG_SUMMARY, (0, _PAST_THE_INTRODUCTION)) * is_later
    return found


def with_sections(
    concepts: Objective, signals: Signals, over: Ints, worth: Floats, clear: Doubles, tuning: Tuning
) -> Objective:
    if (structure := signals.structure) is None:
        return concepts
    told = signals.corpus.terms.counts.dot(worth.astype(np.float64))
    scale = float(told.mean()) * signals.expected_sentences
    fullness = np.sqrt(np.minimum(told / (np.quantile(told, _FULL) + 1e-9), 1))
    fullness *= np.minimum(structure.focus / np.quantile(structure.focus, _FULL), 1)
    shares = structure.shares.take(over).weighted(_SECTION_SHARE * (fullness * clear)[over])
    headlines = _HEADLINE_SHARE * structure.headlines * clear
    is_the_total = signals.corpus.numbers == headlines.argmax()
    results = np.column_stack([headlines, headlines * is_the_total])[over].astype(np.float32)
    return concepts + Objective(
        Term(COVER, shares, structure.weights, weight=tuning.sections * scale),
        Term(COVER, results, 1.0, weight=tuning.headlines * scale),
    )


def opens(signals: Signals, reader: Reader, tuning: Tuning) -> Doubles:
    """The reader's chance that each opens well, by how far it stands out."""
    if (structure := signals.structure) is None:
        return reader.opens
    standing = structure.prominence[reader.sentences] / structure.prominence.max()
    if len(signals.corpus.documents) > 1:
        standing *= np.where(structure.says.thesis[reader.sentences], _ONE_OF_SEVERAL, 1)
    chances: Doubles = (reader.opens * standing) ** (1 / tuning.opens_power)
    return chances


def earliness(signals: Signals, openers: Ints, tuning: Tuning) -> Doubles:
    """A document is quoted in its own order, so all that it says before the opener is lost.

    This is the chance that none of the other picks would have come from there.
    """
    corpus, structure, power = signals.corpus, signals.structure, 2 * (signals.expected_sentences - 1)
    if structure is None:  # Any start is then taken to matter, though it may be a byline.
        lost, power = corpus.position[openers] / len(corpus), min(power, tuning.earliness)
    else:
        before = (np.cumsum(structure.prominence) - structure.prominence) / structure.prominence.sum()
        lost = before[openers] - before[openers - corpus.position[openers]]
    found: Doubles = (1 - lost).clip(1e-9) ** power
    return found
