"""How much fits in a summary."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.errors import InputError
from comprehensum_shared.optimize.surface import Edits, Surface

_SAMPLE = 512


@dataclass(frozen=True, eq=False)
class Budget:
    """A summary fits when the costs of its sentences and paragraph breaks total at most `capacity`."""

    surface: Surface
    limit: float

    @property
    def capacity(self) -> float:
        """Every cost includes a gap, and the last sentence has none."""
        return self.limit + self.surface.gap

    @cached_property
    def may_fit(self) -> Flags:
        """False for each sentence that is known to be too long by itself."""
        costs = self.surface.known_costs()
        return np.ones(len(self.surface.corpus), np.bool_) if costs is None else costs <= self.capacity

    @cached_property
    def expected_sentences(self) -> float:
        """About how many sentences of average length fit: the scale for a strategy's constants."""
        numbers = self.surface.corpus.numbers
        mean = max(float(self.surface.costs(numbers[:: 1 + len(numbers) // _SAMPLE]).mean()), 1e-9)
        return min(max(self.capacity / mean, 1.0), len(numbers))

    @cached_property
    def expected_words(self) -> float:
        return self.expected_sentences * float(self.surface.corpus.sizes.words.mean())

    def holds(self, sentences: Ints) -> bool:
        spent = 0.0
        for start in range(0, len(sentences), _SAMPLE):
            spent += self.surface.costs(sentences[start : start + _SAMPLE]).sum()
            if spent > self.capacity:
                return False
        return True

    def spent(self, sentences: list[int]) -> float:
        return float(self.surface.costs(np.array(sentences, np.int32)).sum())

    def overrun(self, paragraphs: list[list[int]], edits: Edits) -> float:
        """By how much these sentences, so edited, exceed it."""
        surface = self.surface
        spent = self.spent([*chain.from_iterable(paragraphs)]) + surface.paragraph_cost * (
            len(paragraphs) - 1
        )
        return spent + sum(surface.added_by(*each) for each in edits.items()) - self.capacity

    def lowered(self, sentences: list[int], length: float, margin: float) -> "Budget":
        """A budget that these sentences would have met, had their joined `length` been foreseen."""
        spent, gap = self.spent(sentences), self.surface.gap
        if not spent:
            raise InputError("the cost function charges for joined sentences, but nothing for each alone")
        return Budget(self.surface, spent * self.capacity / (length + gap) * margin - gap)
