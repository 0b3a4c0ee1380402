"""The table of strategies and their parameters. Importing it loads no strategy, so `comp --help` is quick."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from comprehensum_shared import MOST_CONTEXT

if TYPE_CHECKING:
    from comprehensum_shared.task import Picks


class Parameter(NamedTuple):
    kind: type[int] | type[float]
    help: str
    lowest: float = 0
    highest: float = 1e6


class Strategy(NamedTuple):
    location: str
    """module:function. The function takes a Task and its parameters, and returns Picks."""
    description: str
    parameters: tuple[str, ...] = ()
    budget: tuple[str, int] = ("words", 100)
    takes_query: bool = True

    def load(self) -> "Callable[..., Picks]":
        module, function = self.location.split(":")
        run: Callable[..., Picks] = getattr(import_module(module), function)
        return run


PARAMETERS = {
    "saturation": Parameter(
        float, "a in α = a / N: how many average picks cover a sentence, at 100 words.", 1e-3
    ),
    "diversity": Parameter(float, "λ1, the weight of diversity."),
    "independence": Parameter(float, "λ2, the weight of standing alone."),
    "cost_exponent": Parameter(float, "r in the greedy rule, gain / cost^r.", 0, 2),
    "caution": Parameter(float, "How hard to avoid sentences that may lack their context.", 0, 10),
    "max_context": Parameter(
        int, "The most earlier sentences that one sentence may bring along.", 0, MOST_CONTEXT
    ),
}

_SUBMODULAR = ("saturation", "diversity", "cost_exponent")
_SURVEY = ("chars", 2000)

STRATEGIES = {
    "coherent": Strategy(
        "comprehensum.strategies.coherent:coherent",
        "The concepts that a person's summary would hold, each sentence with its context.",
        ("max_context", "caution", "cost_exponent"),
    ),
    "submodular-ci": Strategy(
        "comprehensum.strategies.submodular:submodular_ci",
        "Coverage and diversity, with a bias toward sentences that stand alone.",
        (*_SUBMODULAR, "independence"),
    ),
    "hmm-midc": Strategy(
        "comprehensum_surveyor.survey:hmm_midc",
        "A survey: a walk over subtopics, each sentence with its context.",
        ("max_context",),
        _SURVEY,
    ),
    "submodular": Strategy(
        "comprehensum.strategies.submodular:submodular", "Coverage and diversity.", _SUBMODULAR
    ),
    "hmm-only": Strategy("comprehensum_surveyor.survey:hmm_only", "The survey's walk, without context."),
    "midc-only": Strategy(
        "comprehensum_surveyor.survey:midc_only", "Subtopics by size, with context.", ("max_context",)
    ),
    "c-lexrank": Strategy(
        "comprehensum_surveyor.baselines:c_lexrank", "Each community's most central sentences."
    ),
    "lexrank": Strategy("comprehensum_surveyor.baselines:lexrank", "The most central sentences."),
    "lead": Strategy("comprehensum.strategies.lead:lead", "The opening of the input.", takes_query=False),
}

DEFAULT_STRATEGY = "coherent"
