"""The one place that knows how long a summary is."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.characters import ENDINGS
from comprehensum_shared.text.corpus import Corpus

SENTENCE_GAP, PARAGRAPH_GAP = " ", "\n\n"

Measure = Callable[[str], float]

_SAMPLE = 512


@dataclass(frozen=True, eq=False)
class Budget:
    """A summary fits when its sentences' `costs`, plus `paragraph_cost` a break, total at most `capacity`."""

    corpus: Corpus
    limit: float
    unit: str
    """words, chars, bytes or sentences, unless there is a `measure`."""
    measure: Measure | None = None
    measured: dict[int, float] = field(default_factory=dict)
    """A measure is slow, so it runs only on the sentences asked for, and once."""

    @property
    def capacity(self) -> float:
        """Every cost includes a gap, and the last sentence has none."""
        return self.limit + self._gap

    @property
    def paragraph_cost(self) -> float:
        return 0 if self.measure else self._gap * (len(PARAGRAPH_GAP) - len(SENTENCE_GAP))

    @cached_property
    def _gap(self) -> float:
        if self.measure is not None:  # what it charges for no text is paid once, not by each sentence
            return -_checked(self.measure(""))
        return len(SENTENCE_GAP) if self.unit in ("chars", "bytes") else 0

    def lowered(self, spent: float, length: float, margin: float) -> "Budget":
        """A budget that sentences costing `spent` would have met, had their joined `length` been foreseen."""
        return replace(self, limit=spent * self.capacity / (length + self._gap) * margin - self._gap)

    def lengths(self, sentences: Ints) -> Doubles:
        if self.measure is not None:
            return np.array([self._measure(self.measure, sentence) for sentence in sentences.tolist()], float)
        if self.unit == "sentences":
            return np.ones(len(sentences))
        sizes: Ints = getattr(self.corpus.sizes, self.unit)
        return sizes[sentences].astype(np.float64)

    def costs(self, sentences: Ints) -> Doubles:
        return np.maximum(self.lengths(sentences) + self._gap, 0)

    def known_costs(self) -> Doubles | None:
        """Every sentence's cost, unless that would take a measure."""
        return None if self.measure else self.costs(np.arange(len(self.corpus), dtype=np.int32))

    def may_fit(self) -> Flags:
        """False for each sentence that is known to be too long by itself."""
        costs = self.known_costs()
        return np.ones(len(self.corpus), np.bool_) if costs is None else costs <= self.capacity

    def holds_all(self, sentences: Ints) -> bool:
        spent = 0.0
        for start in range(0, len(sentences), _SAMPLE):
            spent += self.costs(sentences[start : start + _SAMPLE]).sum()
            if spent > self.capacity:
                return False
        return True

    def expected_sentences(self) -> float:
        """About how many sentences of average length fit: the scale for a strategy's constants."""
        sample = np.arange(0, len(self.corpus), 1 + len(self.corpus) // _SAMPLE, dtype=np.int32)
        mean = max(float(self.costs(sample).mean()), 1e-9)
        return min(max(self.capacity / mean, 1.0), len(self.corpus))

    def _measure(self, measure: Measure, sentence: int) -> float:
        if sentence not in self.measured:
            self.measured[sentence] = _checked(measure(self.corpus.text(sentence)))
        return self.measured[sentence]


def _checked(cost: float) -> float:
    if not isinstance(cost, Real) or not 0 <= cost < np.inf:
        raise InputError(f"the cost function gave {cost!r:.40}; a cost is a finite number, and not negative")
    return float(cost)


def join(paragraphs: list[list[str]]) -> str:
    """A summary's text. A sentence with no full stop ends its line, or it would run into the next."""
    gapped = (
        [text + (SENTENCE_GAP if text[-1:] in ENDINGS else "\n") for text in texts] for texts in paragraphs
    )
    return PARAGRAPH_GAP.join("".join(texts)[:-1] for texts in gapped)
