"""What the structure of long documents does to the objective.

    content(S) = concepts(S), with each sentence's clarity times its prominence
               + v·σ·Σ_p weight_p · (1 − Π_{j∈S} (1 − share_jp))     over documents, sections and subsections
               + v·η·(1 − Π_{j∈S} (1 − headline_j))     and as much again for the foremost, which is the total

v is the worth of the concepts in as many average sentences as fit.
"""

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.greedy import COVER
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_shared.signals.table import Signals

_SECTION_SHARE, _HEADLINE_SHARE = 0.8, 0.3  # what the best sentence covers of each
_FULL = 0.8  # the quantile of worth below which a sentence says too little to speak for a section
_ONE_OF_SEVERAL = 0.25  # "This paper proposes" speaks for only one of them


def emphasis(signals: Signals) -> Doubles:
    """Prominence, up to 1 for as many sentences as fit twice over."""
    if signals.structure is None:
        return np.ones(len(signals.corpus))
    prominence = signals.structure.prominence
    rank = min(int(2 * signals.expected_sentences) + 1, int(np.count_nonzero(prominence)))
    found: Doubles = np.minimum(prominence / np.partition(prominence, -rank)[-rank], 1)
    return found


def with_sections(
    concepts: Objective, signals: Signals, over: Ints, worth: Floats, clear: Doubles, tuning: Tuning
) -> Objective:
    if (structure := signals.structure) is None:
        return concepts
    told = signals.corpus.terms.counts.dot(worth.astype(np.float64))
    scale = float(told.mean()) * signals.expected_sentences
    fullness = np.sqrt(np.minimum(told / (np.quantile(told, _FULL) + 1e-9), 1))
    shares = structure.shares.take(over).weighted(_SECTION_SHARE * (fullness * clear)[over])
    headlines = _HEADLINE_SHARE * structure.headlines * clear
    is_the_total = signals.corpus.numbers == headlines.argmax()
    results = np.column_stack([headlines, headlines * is_the_total])[over].astype(np.float32)
    return concepts + Objective(
        Term(COVER, shares, structure.weights, weight=tuning.sections * scale),
        Term(COVER, results, 1.0, weight=tuning.headlines * scale),
    )


def opens(signals: Signals, reader: Reader, tuning: Tuning) -> Doubles:
    """A document is quoted in its own order, so what stands out in it before the opener is lost."""
    if signals.structure is None:
        return reader.opens
    prominence, corpus, openers = signals.structure.prominence, signals.corpus, reader.sentences
    documents, before = corpus.spans.document[openers], np.cumsum(prominence) - prominence
    lost = before[openers] - before[corpus.document_bounds[documents]]
    lost /= np.bincount(corpus.spans.document, prominence)[documents] + 1e-9
    standing = prominence[openers] / prominence.max() * np.exp(-2 * signals.expected_sentences * lost)
    if len(corpus.documents) > 1:
        standing *= np.where(signals.structure.says.thesis[openers], _ONE_OF_SEVERAL, 1)
    chances: Doubles = (reader.opens * standing) ** (1 / tuning.opens_power)
    return chances
