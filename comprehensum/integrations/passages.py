"""From retrieved passages to what each gives to one summary, whatever the framework."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from numbers import Real
from operator import attrgetter
from typing import Any, NamedTuple

from comprehensum.api import summarize
from comprehensum.inputs import as_documents
from comprehensum.options import UNITS, check_models, check_options
from comprehensum.results import SummarySentence
from comprehensum.strategies import DEFAULT_STRATEGY, STRATEGIES
from comprehensum_shared.errors import BudgetError, NotFoundError, OptionError
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.language_codes import standard_code
from comprehensum_shared.text.punctuation import gap_after

DEFAULT_WORDS = 200


class Passage(NamedTuple):
    text: str
    metadata: Mapping[str, Any]
    offset: int | None
    """Where it starts in its source, if the framework knows."""


class Excerpt(NamedTuple):
    position: int
    """Of its passage, since ids may be missing or repeated."""
    text: str
    added: dict[str, Any]
    """Metadata that says how it was chosen."""


def checked_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `summarize`, and `min_confidence`. A saved adapter hands them back under `options`."""
    options = {**given.get("options", {}), **given}
    options = {name: value for name, value in options.items() if value is not None and name != "options"}
    if "query" in options:
        raise OptionError("the query comes with each call, so it is not an option")
    least = options.get("min_confidence", 0)
    if isinstance(least, bool) or not isinstance(least, Real) or not 0 <= float(least) <= 1:
        raise OptionError(f"min_confidence must be a number from 0 to 1, not {least!r}")
    if options.keys().isdisjoint(UNITS):
        options["words"] = DEFAULT_WORDS
    check_options(**{name: options[name] for name in options.keys() - {"known", "min_confidence"}})
    check_models(options.get("models"))
    if "language" in options:
        standard_code(str(options["language"]))
    if "known" in options:  # an iterator would be spent by the first call
        options["known"] = as_documents(options["known"])
    return options


def excerpts(
    passages: Iterable[Passage], query: str | None, /, *, min_confidence: float = 0, **options: Any
) -> list[Excerpt]:
    """One for each passage that contributes, in the retriever's order."""
    passages = list(passages)
    if not any(character.isalnum() for passage in passages for character in passage.text):
        return []
    documents = [
        Document(str(at), text, title if isinstance(title := metadata.get("title"), str) else None)
        for at, (text, metadata, _) in enumerate(passages)
    ]
    is_asked = query and query.strip() and STRATEGIES[options.get("strategy", DEFAULT_STRATEGY)].takes_query
    # An excerpt is made of spans of its passage. Under a query edits omit nothing, and find lead-ins.
    settings: dict[str, Any] = options if is_asked else options | {"verbatim": True}
    try:
        summary = summarize(documents, query=query if is_asked else None, **settings)
    except (NotFoundError, BudgetError):
        return []
    if summary.confidence is not None and summary.confidence < min_confidence:
        return []
    found = []
    ordered = sorted(summary.sentences, key=attrgetter("document_index", "start"))
    for at, group in groupby(ordered, attrgetter("document_index")):
        spans = sorted({span for each in group for span in _spans(each)})
        added = {
            "comprehensum_confidence": summary.confidence,
            "comprehensum_spans": list(map(list, spans)),
            "comprehensum_offset": passages[at].offset,
        }
        texts = (documents[at].collapsed(*span) for span in spans)
        found.append(Excerpt(at, "".join(text + gap_after(text) for text in texts).rstrip(), added))
    return found


def _spans(sentence: SummarySentence) -> list[tuple[int, int]]:
    """Its own, and those of what leads in to it, such as "Staff must not:"."""
    lead_ins = (edit.support for edit in sentence.edits if edit.kind == "heading")
    return [*((each.start, each.end) for each in lead_ins if each), (sentence.start, sentence.end)]
