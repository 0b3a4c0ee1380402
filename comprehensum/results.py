"""What `summarize` and `analyze` return."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Link:
    """Why a sentence needs an earlier one of its document."""

    index: int
    cause: str
    cue: str
    """The words that point back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
    """A sentence of the input. `index`, `unit` and `needs` count sentences within its document."""

    text: str
    document: str
    index: int
    start: int
    """With `end`, offsets into `Document.text`. That slice is `text` once whitespace is collapsed."""
    end: int
    page: int | None = None
    independence: float | None = None
    """The probability that it is understood alone. None outside English."""
    unit: int | None = None
    """Its locally coherent discourse unit (LDU), named by the index of the sentence that opens it."""
    needs: tuple[int, ...] = ()
    """Its minimum independent discourse context (MIDC), without itself."""
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarySentence(Sentence):
    """A sentence of a summary, and why it is there."""

    paragraph: int = 0
    """Its paragraph in the summary."""
    context: bool = False
    """True when it came in because another sentence needs it."""
    gain: float | None = None
    """What it added to the strategy's objective."""
    concepts: tuple[str, ...] = ()
    """The main terms that it was first to bring."""
    subtopic: int | None = None
    """An index into `Summary.subtopics`."""


@dataclass(frozen=True, slots=True)
class Subtopic:
    terms: tuple[str, ...]
    size: int
    """How many sentences of the input belong to it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    strategy: str
    text: str
    comprehensibility: float | None
    """The mean independence of its sentences. None outside English."""
    sentences: tuple[SummarySentence, ...]
    language: str = "en"
    path: str = "exact"
    """"exact", or the name of the approximation that a large input was given."""
    value: float | None = None
    """The objective's value, for strategies that have one."""
    upper_bound: float | None = None
    """No summary within the budget has a higher value than this."""
    subtopics: tuple[Subtopic, ...] = ()
    transitions: tuple[tuple[float, ...], ...] = ()
    """Row 0 is the start state, row i + 1 is subtopic i, and column j is subtopic j."""
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as JSON holds it."""
        return _plain(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    comprehensibility: float | None
    sentences: tuple[Sentence, ...]
    language: str = "en"
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The analysis as JSON holds it."""
        return _plain(self)


def _plain(result: Any) -> dict[str, Any]:
    # dataclasses.asdict deep-copies every value, which costs as much as making a short summary.
    fields = {name: getattr(result, name) for name in result.__dataclass_fields__}
    for name, value in fields.items():
        if isinstance(value, tuple) and value and hasattr(value[0], "__dataclass_fields__"):
            fields[name] = [_plain(item) for item in value]
    return fields
