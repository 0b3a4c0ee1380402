"""What the structure of long documents does to the objective, and to a reader's chances.

    content(S) = concepts(S), with each sentence's clarity times its prominence
               + v·σ·Σ_p weight_p · (1 − Π_{j∈S} (1 − share_jp))     over documents, sections and subsections
               + v·η·(1 − Π_{j∈S} (1 − headline_j))

v is the worth of the concepts in as many average sentences as fit.
"""

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.greedy import COVER
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.signals.reader.given import Standing
from comprehensum_shared.signals.reader.model import Flaws, Reader
from comprehensum_shared.signals.structure import Structure
from comprehensum_shared.signals.table import Signals

_SECTION_SHARE, _HEADLINE_SHARE = 0.8, 0.3  # what the best sentence covers of each
_FULL = 0.8  # the quantile of worth below which a sentence says too little to speak for a section
_SCRAP = 0.6  # the least chance that what is not prose is an aside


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
    headlines = (_HEADLINE_SHARE * structure.headlines * clear)[over].astype(np.float32)
    return concepts + Objective(
        Term(COVER, shares, structure.weights, weight=tuning.sections * scale),
        Term(COVER, headlines[:, None], 1.0, weight=tuning.headlines * scale),
    )


def reader_of(signals: Signals, sentences: Ints, tuning: Tuning) -> Reader:
    if signals.structure is None:
        return signals.reader(sentences)
    return _ReportReader(signals, signals.structure, sentences, tuning)


class _ReportReader(Reader):
    """The model learned from news, where a sentence far from the lead is an aside. Here layout tells that."""

    def __init__(self, signals: Signals, structure: Structure, sentences: Ints, tuning: Tuning) -> None:
        super().__init__(signals.for_reader, sentences)
        self._structure, self._tuning = structure, tuning
        self._trust = 1 - (1 - tuning.trust) * emphasis(signals)[sentences]
        # What stands before the opener in its document is lost.
        prominence, corpus = structure.prominence, signals.corpus
        documents, before = corpus.spans.document[sentences], np.cumsum(prominence) - prominence
        lost = before[sentences] - before[corpus.document_bounds[documents]]
        lost /= np.bincount(corpus.spans.document, prominence)[documents] + 1e-9
        self._standing = (
            prominence[sentences] / prominence.max() * np.exp(-2 * signals.expected_sentences * lost)
        )

    @property
    def opens(self) -> Doubles:
        opens: Doubles = (super().opens * self._standing[self._places]) ** (1 / self._tuning.opens_power)
        return opens

    def flaws(self, standing: Standing) -> Flaws:
        flaws, structure, trust = super().flaws(standing), self._structure, self._trust[self._places]
        aside = np.where(structure.is_prose[self.sentences], trust * flaws.aside, flaws.aside.clip(_SCRAP))
        aside[structure.prominence[self.sentences] == 0] = 1
        return flaws._replace(aside=aside, reference=trust * flaws.reference)

    def repeats(self, ranks: Ints) -> Rows:
        """The results of two segments are worded alike."""
        repeats, is_result = super().repeats(ranks), self._structure.says.headline[self.sentences]
        both = is_result[repeats.columns] & np.repeat(is_result, repeats.sizes)
        return repeats._replace(values=np.where(both, self._tuning.trust * repeats.values, repeats.values))
