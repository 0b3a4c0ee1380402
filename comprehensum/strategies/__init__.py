"""The table of strategies and their parameters. Importing it loads no strategy, so `comp --help` is quick."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from comprehensum_shared import MOST_CONTEXT

if TYPE_CHECKING:
    from comprehensum_shared.optimize.task import Picks, Task

_resolved = cache(resolve_name)


class Parameter(NamedTuple):
    kind: type[int] | type[float]
    help: str
    lowest: float = 0
    highest: float = 1e6


class Strategy(NamedTuple):
    location: str
    """module:function. It takes a Task and any fields of its `Tuning`, and returns Picks."""
    description: str
    parameters: tuple[str, ...] = ()
    budget: tuple[str, int] = ("words", 100)
    takes_query: bool = True
    edits: bool = False
    without: tuple[str, ...] = ()
    """For an ablation, the fields of that record which are set to 0."""

    def run(self, tuning: dict[str, Any], task: "Task") -> "Picks":
        picks: Picks = _resolved(self.location)(task, **dict.fromkeys(self.without, 0) | tuning)
        return picks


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
    "themes": Parameter(int, "How many themes to find. Default: as many as stand out, up to 20.", 1, 100),
}

THEMES = "themes"

_EQUATION_4 = "comprehensum.strategies.submodular:submodular_ci"
_SURVEY, _BASELINES = "comprehensum_surveyor.survey:survey", "comprehensum_surveyor.baselines"
_SUBMODULAR, _CONTEXT = ("saturation", "diversity", "cost_exponent"), ("max_context",)

STRATEGIES = {
    "coherent": Strategy(
        "comprehensum.strategies.coherent:coherent",
        "What a person's summary would hold, chosen and lightly edited to read as one text.",
        ("max_context", "caution", "cost_exponent"),
        edits=True,
    ),
    "submodular-ci": Strategy(
        _EQUATION_4,
        "Coverage and diversity, with a bias toward sentences that stand alone.",
        (*_SUBMODULAR, "independence"),
    ),
    "hmm-midc": Strategy(
        _SURVEY,
        "A survey: a walk over subtopics, each sentence with its context.",
        _CONTEXT,
        ("chars", 2000),
        edits=True,
    ),
    THEMES: Strategy(
        "comprehensum.strategies.themes:themes",
        "For rows of feedback: each theme with its name, its share of the rows and quotations.",
        ("themes",),
        ("sentences", 200),
        takes_query=False,
    ),
    "submodular": Strategy(_EQUATION_4, "Coverage and diversity.", _SUBMODULAR, without=("independence",)),
    "hmm-only": Strategy(_SURVEY, "The survey's walk, without context.", without=("contexts", "reader")),
    "midc-only": Strategy(
        _SURVEY, "Subtopics by size, with context.", _CONTEXT, without=("transitions", "reader")
    ),
    "c-lexrank": Strategy(f"{_BASELINES}:c_lexrank", "Each community's most central sentences."),
    "lexrank": Strategy(f"{_BASELINES}:lexrank", "The most central sentences."),
    "lead": Strategy("comprehensum.strategies.lead:lead", "The opening of the input.", takes_query=False),
}

DEFAULT_STRATEGY = "coherent"
