"""A result beside its sources, as one web page that needs nothing else."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any, NamedTuple

import jinja2

from comprehensum.inputs import Texts, as_documents
from comprehensum.render.facts import facts, is_dependent
from comprehensum.render.picture import draw
from comprehensum.render.safe import inert
from comprehensum.render.sources import Source, trace
from comprehensum.render.wording import counted
from comprehensum.results import Analysis, Summary
from comprehensum_shared.text.document import Document

MOST_CHARACTERS = 1_000_000
MOST_DOCUMENTS = 200
MOST_ANALYZED = 10_000
MOST_LISTED = 12


class Bar(NamedTuple):
    source: Source
    share: float


def to_html(
    result: Summary | Analysis,
    documents: Texts,
    *,
    title: str | None = None,
    skipped: Iterable[tuple[str, str]] = (),
) -> str:
    """The report. `documents` are those that the result was made from; the page holds their text."""
    given = as_documents(documents)
    kind = "summary" if isinstance(result, Summary) else "analysis"
    view = _summary(result, given) if isinstance(result, Summary) else _analysis(result, given)
    view["facts"] = {
        source.anchor(s.index): facts(s, source) for source in view["sources"] for s in source.sentences
    }
    # A report gets passed around, and its reader has no use for the writer's folders.
    view["skipped"] = [(PurePath(file).name, reason) for file, reason in skipped]
    page = _environment().get_template(f"{kind}.html")
    return page.render(view, result=result, title=title or kind.capitalize(), document_count=len(given))


def _summary(summary: Summary, documents: Sequence[Document]) -> dict[str, Any]:
    small = len(documents) <= MOST_DOCUMENTS and _size(documents) <= MOST_CHARACTERS
    sources, traced = trace(summary.sentences, documents, uncited=small)
    for sentence, source in zip(summary.sentences, traced, strict=True):
        source.mark(sentence.index, (sentence.start, sentence.end), "pick")
        for index, span in zip(sentence.needs, sentence.need_spans, strict=False):
            if index not in source.marks:
                source.mark(index, span, "missing")
    cut = None
    if _size(source.document for source in sources) > MOST_CHARACTERS:
        cut = "The input is large, so only the passages around the summary’s sentences are shown."
        for source in sources:
            source.keep_excerpts()
    elif len(sources) < len(documents):
        cut = "The input is large, so only the documents that the summary cites are shown."
    length = sum(len(sentence.text) for sentence in summary.sentences)
    bars = [Bar(each, sum(len(sentence.text) for sentence in each.sentences) / length) for each in sources]
    anchors = [each.anchor(sentence.index) for sentence, each in zip(summary.sentences, traced, strict=True)]
    return {
        "sources": sources,
        "cut": cut,
        "picks": [{"sentence": s, "source": each} for s, each in zip(summary.sentences, traced, strict=True)],
        "bars": sorted(bars, key=lambda bar: -bar.share),
        "picture": draw(summary, anchors),
    }


def _analysis(analysis: Analysis, documents: Sequence[Document]) -> dict[str, Any]:
    shown = analysis.sentences[:MOST_ANALYZED]
    sources, traced = trace(shown, documents)
    for sentence, source in zip(shown, traced, strict=True):
        kinds = ["dependent"] * is_dependent(sentence) + ["opens"] * (sentence.unit == sentence.index)
        source.mark(sentence.index, (sentence.start, sentence.end), " ".join(kinds))
    cut = None
    if len(shown) < len(analysis.sentences):
        cut = f"The input is large, so only its first {len(shown):,} sentences are shown; the JSON has all."
        traced[-1].windows = [(0, shown[-1].end)]
    bars = [
        Bar(source, sum(scores) / len(scores))
        for source in sources
        if (scores := [each.independence for each in source.sentences if each.independence is not None])
    ]
    dependent = [pair for pair in zip(shown, traced, strict=True) if is_dependent(pair[0])]
    return {
        "sources": sources,
        "cut": cut,
        "bars": sorted(bars, key=lambda bar: bar.share),
        "units": sum(sentence.unit == sentence.index for sentence in analysis.sentences),
        "weakest": sorted(dependent, key=lambda pair: pair[0].independence or 0)[:6],
    }


def _size(documents: Iterable[Document]) -> int:
    return sum(len(document.text) for document in documents)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("comprehensum.render"),
        autoescape=True,
        finalize=lambda value: inert(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["counted"] = counted
    environment.tests["dependent"] = is_dependent
    environment.globals["most_listed"] = MOST_LISTED
    # The page's policy names its own style and script by their hashes, so nothing else can run.
    for name, file in (("style", "report.css"), ("script", "report.js")):
        code = files("comprehensum.render").joinpath("templates", file).read_text(encoding="utf-8")
        digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        environment.globals[name] = {"code": code, "hash": f"sha256-{digest}"}
    return environment
