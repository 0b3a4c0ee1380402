"""What a strategy is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property

from comprehensum_shared import MOST_CONTEXT
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.editing.editor import Editor
from comprehensum_shared.optimize.budget import Budget
from comprehensum_shared.optimize.surface import Edits
from comprehensum_shared.signals.figures import Figures
from comprehensum_shared.signals.quality import FRAGMENT
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus

_ANSWER_CONTEXT = 3


@dataclass(frozen=True, eq=False)
class Task:
    corpus: Corpus
    signals: Signals
    budget: Budget
    quality_bar: int = FRAGMENT
    """The least quality of a candidate, until nothing fits."""
    least_pool: int = 2000
    """An input with no more candidates than this is never shortlisted."""
    verbatim: bool = True

    @cached_property
    def editor(self) -> Editor:
        """An answer may lie in any word, so with a query nothing is omitted."""
        edits = not self.verbatim
        omits, superseded = edits and self.signals.query is None, self.signals.figures.superseded
        return Editor(self.signals.discourse, inserts=edits, omits=omits, superseded=superseded)

    def context_limit(self, given: int | None, least: int, sentences_a_step: int) -> int:
        """How long an MIDC may be. A long summary has room for long passages, and an answer is worth one."""
        limit = least + int(self.budget.expected_sentences) // sentences_a_step
        limit += 0 if self.signals.relevance is None else _ANSWER_CONTEXT
        return min(limit, MOST_CONTEXT) if given is None else given

    def comes_back_whole(self, *, general: bool = False, current: bool = False) -> bool:
        """Whether the budget holds the input, and the strategy would leave none of it out.

        A `general` summary of several papers leaves out their "we". A `current` one gives one value a figure.
        """
        signals = self.signals
        if signals.focus is not None or not self.budget.holds(self.corpus.numbers):
            return False
        is_of_papers = general and len(self.corpus.documents) > 1 and signals.internal.any()
        return not (is_of_papers or (current and signals.figures.disputed))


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
    edits: Edits = field(default_factory=dict)
    figures: Figures | None = None
    """From a strategy that weighed conflicting figures."""

    @property
    def sentences(self) -> list[int]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]
