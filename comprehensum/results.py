"""What `summarize` and `analyze` return."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, Literal

from comprehensum_shared.text.document import Document

LOW_CONFIDENCE = 0.5


class _Result:
    __slots__ = ()

    def to_dict(self: Any) -> dict[str, Any]:
        """As JSON holds it. `dataclasses.asdict` copies every value, which costs as much as a summary."""
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        for name, value in fields.items():
            if isinstance(value, tuple) and value and isinstance(value[0], _Result):
                fields[name] = [item.to_dict() for item in value]
            elif isinstance(value, _Result):
                fields[name] = value.to_dict()
        if fields.get("metadata"):
            fields["metadata"] = _plain(fields["metadata"])
        return fields


@dataclass(frozen=True, slots=True)
class Link(_Result):
    """Why a sentence needs an earlier one of its document."""

    index: int
    cause: str
    cue: str
    """The words that point back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Span(_Result):
    """Some words of a document. The fields mean what a sentence's do."""

    text: str
    document: str
    document_index: int = 0
    start: int
    end: int
    page: int | None = None
    date: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit(_Result):
    """Words that a summary puts into a sentence, or leaves out of it."""

    kind: str
    start: int
    """With `end`, offsets into `Document.text`. They are equal for an insertion."""
    end: int
    inserted: str = ""
    """Without its square brackets."""
    omitted: str = ""
    shown_at: int
    """Its offset in the sentence's `shown`: that of the opening bracket, or of the gap."""
    support: Span | None = None
    """Where a source says what is inserted. A date has none: it rests on its document's own."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rival(_Result):
    """A figure of a sentence, and another source's for the same quantity."""

    ours: Span
    theirs: Span
    relation: Literal["earlier", "later", "conflict"]
    """Theirs is an earlier one that ours replaces, or a later one, or dates do not settle it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence(_Result):
    """A sentence of the input. `index`, `unit` and `needs` count sentences within its document."""

    text: str
    document: str
    document_index: int = 0
    """Its document's position in the input, since two documents may share an id."""
    index: int
    start: int
    """With `end`, offsets into `Document.text`. That slice is `text` once whitespace is collapsed."""
    end: int
    page: int | None = None
    heading: str | None = None
    """The nearest one above it."""
    speaker: str | None = None
    time: str | None = None
    """In a transcript, when the cue or turn in which it starts began: "00:05:31"."""
    title: str | None = None
    """With `date`, `authors` and `metadata`, its document's."""
    date: str | None = None
    authors: tuple[str, ...] = ()
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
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

    shown: str = ""
    """As it stands in the summary: `text` with its `edits`."""
    edits: tuple[Edit, ...] = ()
    rivals: tuple[Rival, ...] = ()
    need_spans: tuple[tuple[int, int], ...] = ()
    """The offsets of each of `needs`, which the summary may not hold."""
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

    def __post_init__(self) -> None:
        if not self.shown:
            object.__setattr__(self, "shown", self.text)


@dataclass(frozen=True, slots=True)
class Subtopic(_Result):
    terms: tuple[str, ...]
    size: int
    """How many sentences of the input belong to it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference(_Result):
    """A document, without its text. The fields mean what a sentence's do."""

    document: str
    document_index: int = 0
    title: str | None = None
    authors: tuple[str, ...] = ()
    date: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary(_Result):
    confidence: float | None = None
    """With a query, the chance that the summary answers it."""
    notes: tuple[str, ...] = ()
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
    papers: bool = False
    """Whether the input is a set of papers, which are cited by author and year."""
    uncited: tuple[Reference, ...] = ()
    """In a survey or a summary of papers, the first hundred documents that gave no sentence."""
    uncited_count: int = 0
    known_count: int = 0
    """In an update, how many documents the reader had seen."""

    @property
    def doubt(self) -> str | None:
        """The first of the notes, if the confidence is low."""
        is_low = self.confidence is not None and self.confidence < LOW_CONFIDENCE
        return self.notes[0] if is_low and self.notes else None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme(Subtopic):
    """What some rows of a table say. Its `size` counts rows, and its `terms` are the phrases of its name."""

    name: str
    share: float
    """Of all the rows, from 0 to 1."""
    documents: tuple[str, ...]
    """The ids of its rows."""
    document_indexes: tuple[int, ...]
    spans: tuple[tuple[int, int], ...] = ()
    """Where rows raise several themes, the offsets of each row's first sentence on this one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Themes(Summary):
    """Its sentences are the quotations."""

    subtopics: tuple[Theme, ...] = ()
    """Largest first."""
    rows: int
    unthemed: tuple[str, ...]
    """The ids of the rows that fit no theme."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(_Result):
    comprehensibility: float | None
    sentences: tuple[Sentence, ...]
    language: str = "en"
    notes: tuple[str, ...] = ()


def paper_key(work: Sentence | Reference | Document) -> tuple[str, str, str] | None:
    """Equal for two copies or parts of one paper. None where too little is known of it to tell."""
    if not (work.title and work.authors):
        return None
    return " ".join(work.title.casefold().split()), work.authors[0].casefold(), str(work.date)[:4]


def _plain(value: Any) -> Any:
    """A caller's metadata may hold dates, NumPy's numbers or NaN, and JSON has none of them."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, float):
        return value if isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)
