"""The constants of `coherent`, chosen by cross-validation: `python bench/quality.py DATA tuning`."""

from collections.abc import Callable
from dataclasses import dataclass

from comprehensum.strategies.coherent.features import Concepts
from comprehensum.strategies.coherent.model import chances
from comprehensum_shared.arrays import Floats
from comprehensum_shared.models import Arrays


@dataclass(frozen=True)
class Tuning:
    """A pair holds the value for a word, then for a bigram."""

    chances: Callable[[Concepts, Arrays], Floats] = chances
    known: tuple[float, float] = (0.4, 0.0)  # what is left of a known term: news of a known subject still names it
    main_concepts: int = 40
    clear_subject: float = 0.35  # below this mean worth of the main concepts, stop words fade
    weight: tuple[float, float] = (0.9, 1.0)
    repeat: tuple[float, float] = (0.6, 0.3)  # a subject's words recur, but a repeated phrase is redundancy
    caution: float = 1.0  # the power of clarity
    own_paper: float = 0.85  # the clarity of "we propose" among several papers
    novelty_power: float = 1.5
    query_breadths: tuple[float, ...] = (0.1, 0.35)  # shares of sentences that a query touches
    query_powers: tuple[float, ...] = (0.6, 0.0)  # the power of relevance at each
    parts: float = 3.0  # λ, the weight of covering each subject of a question
    answer_exponent: float = 0.4  # in place of `cost_exponent`, for a narrow question
    contexts: bool = True
    max_context: int | None = None
    least_breadth: float = 0.5
    finalists: int = 24
    finalist_openers: int = 5
    openers: int = 3
    opening: float = 1.0
    revises: bool = True
    aside: float = 1.0
    clean_power: float = 0.2
    flaws: float = 0.5
    repeats: float = 0.5
    needs_context: float = 0.3
    left_with_context: float = 0.25
    floor: float = 0
    scout_power: float = 1.0
    cost_exponent: float = 0.8
    openings: int = 6  # greedy runs again after each of this many first picks
    drops: int = 24  # of local search
