"""What a strategy is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from comprehensum_shared import MOST_CONTEXT
from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.budget import Budget
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.text.corpus import Corpus

_ANSWER_CONTEXT = 3


@dataclass(frozen=True, eq=False)
class Task:
    corpus: Corpus
    budget: Budget
    discourse: Discourse
    independence: Floats | None
    """Each sentence's probability of standing alone. None outside English."""
    eligible: Flags
    """Which sentences may be picked for their own sake. Any sentence may serve as context."""
    relevance: Doubles | None = None
    """From 0 to 1: how far each sentence bears on the query."""
    novelty: Doubles | None = None
    """From 0 to 1: how much of each sentence is new to the reader."""
    query_terms: Flags | None = None
    known_terms: Flags | None = None
    notes: tuple[str, ...] = ()

    @cached_property
    def focus(self) -> Doubles | None:
        """From 0 to 1: how far each sentence is both relevant and new. None when neither is asked."""
        if self.novelty is None:
            return self.relevance
        return self.novelty**2 * (1.0 if self.relevance is None else self.relevance)

    def context_limit(self, least: int, sentences_a_step: int) -> int:
        """How long an MIDC may be. A long summary has room for long passages, and an answer is worth one."""
        limit = least + int(self.budget.expected_sentences()) // sentences_a_step
        return min(limit + (0 if self.relevance is None else _ANSWER_CONTEXT), MOST_CONTEXT)

    @property
    def candidates(self) -> Ints:
        return np.flatnonzero(self.eligible).astype(np.int32)

    @cached_property
    def distinct_candidates(self) -> Ints:
        """The first of each set of candidates with the same terms, lest repeats crowd a shortlist."""
        counts, candidates = self.corpus.terms.counts, self.candidates
        signatures = counts.dot(np.random.default_rng(0).random(counts.width))
        distinct: Ints = candidates[intern(signatures[candidates].view(np.uint64))[1]]
        return distinct


@dataclass(frozen=True, eq=False)
class Topics:
    """Subtopics of the input."""

    labels: Ints
    """Each sentence's subtopic, or -1."""
    terms: list[tuple[str, ...]]
    transitions: Doubles | None = None
    """Row 0 is the start state, row i + 1 is subtopic i, and column j is subtopic j."""


@dataclass(frozen=True, eq=False)
class Picks:
    paragraphs: list[list[int]]
    """The chosen sentences, in reading order."""
    context: frozenset[int] = frozenset()
    """Those that came in because another needs them."""
    gains: dict[int, float] = field(default_factory=dict)
    """By sentence, in the order of choosing."""
    term_weights: Floats | None = None
    """What each term is worth to the strategy, if not its tf-idf."""
    value: float | None = None
    upper_bound: float | None = None
    path: str = "exact"
    topics: Topics | None = None

    @property
    def sentences(self) -> list[int]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]
