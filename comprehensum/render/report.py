"""A result beside its sources, as one web page that needs nothing else."""

import base64
import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any, NamedTuple

import jinja2

from comprehensum.inputs import Texts, as_documents
from comprehensum.readers import Skipped
from comprehensum.render import themes
from comprehensum.render.citations import cite, uncited
from comprehensum.render.claims import claims
from comprehensum.render.facts import facts, is_dependent
from comprehensum.render.picture import draw
from comprehensum.render.safe import inert
from comprehensum.render.sources import Source, trace
from comprehensum.render.wording import counted, day, kind_of, opens_unit
from comprehensum.results import Analysis, Summary, Themes
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

MOST_CHARACTERS = 20_000_000
MOST_DOCUMENTS = 20_000
MOST_ANALYZED = 10_000
MOST_LISTED = 12
_DETAILS = re.compile(r";| \((?=it has|\w+Error)")


class Bar(NamedTuple):
    source: Source
    share: float


def to_html(
    result: Summary | Analysis,
    documents: Texts,
    *,
    title: str | None = None,
    skipped: Iterable[tuple[str, str]] = (),
    full_sources: bool = False,
) -> str:
    """The report. `documents` are those that the result was made from.

    A summary's holds only the passages around its sentences, unless `full_sources` asks for all the text.
    """
    given = as_documents(documents)
    if isinstance(result, Summary) and full_sources:
        _check_size(given)
    if isinstance(result, Themes):
        kind, view = "themes", themes.view(result, given, full_sources)
    elif isinstance(result, Summary):
        kind, view = "summary", _summary(result, given, full_sources)
    else:
        kind, view = "analysis", _analysis(result, given)
    # A report gets passed around, so it shows none of the writer's folders, or a file's headings.
    view["skipped"] = [Skipped(PurePath(file).name, _DETAILS.split(reason)[0]) for file, reason in skipped]
    page = _environment().get_template(f"{kind}.html")
    return page.render(view, result=result, title=title or kind_of(result), document_count=len(given))


def _check_size(documents: Sequence[Document]) -> None:
    if len(documents) > MOST_DOCUMENTS or sum(len(each.text) for each in documents) > MOST_CHARACTERS:
        limit = f"{MOST_DOCUMENTS:,} documents and {MOST_CHARACTERS:,} characters"
        raise InputError(f"a report with full sources is limited to {limit}")


def _summary(summary: Summary, documents: Sequence[Document], whole: bool) -> dict[str, Any]:
    sources, traced = trace(summary.sentences, documents, uncited=whole)
    for sentence, source in zip(summary.sentences, traced, strict=True):
        source.mark(sentence.index, (sentence.start, sentence.end), "pick")
        for index, span in zip(sentence.needs, sentence.need_spans, strict=False):
            if index not in source.marks:
                source.mark(index, span, "missing")
    if not whole:
        summary = _with_shown_terms(summary, " ".join(source.keep_excerpts() for source in sources))
    citations, listed = cite(summary)
    for source, label in dict.fromkeys(zip(traced, (each.label for each in citations), strict=True)):
        source.labels.append(label)
    picks = claims(summary.sentences, traced, citations, sources)
    length = sum(len(sentence.text) for sentence in summary.sentences)
    bars = [Bar(each, sum(len(sentence.text) for sentence in each.sentences) / length) for each in sources]
    hues = {pick.citation: pick.source.number for pick in picks}
    return {
        "sources": sources,
        "cut": None if whole else "Only the passages around the summary’s sentences are in this report.",
        "picks": picks,
        "facts": {pick.anchor: facts(pick.sentence, pick.source, pick.remarks) for pick in picks},
        "references": [(citation, hues[citation]) for citation in listed],
        # The name of a private file may itself be private. A paper's is not.
        "uncited": uncited(summary, named=whole or summary.papers),
        "bars": sorted(bars, key=lambda bar: -bar.share),
        "picture": draw(summary, [pick.anchor for pick in picks]),
    }


def _with_shown_terms(summary: Summary, shown: str) -> Summary:
    """Key terms come from the whole input, so they could tell of text that the report does not hold."""
    words = set(re.findall(r"\w+", shown := shown.casefold()))

    def is_shown(term: str) -> bool:
        return words.issuperset(re.findall(r"\w+", term)) or (not term.isascii() and term in shown)

    named = (
        replace(each, terms=tuple(t for t in each.terms if is_shown(t.casefold())))
        for each in summary.subtopics
    )
    return replace(summary, subtopics=tuple(named))


def _analysis(analysis: Analysis, documents: Sequence[Document]) -> dict[str, Any]:
    shown = analysis.sentences[:MOST_ANALYZED]
    sources, traced = trace(shown, documents)
    for sentence, source in zip(shown, traced, strict=True):
        kinds = ["dependent"] * is_dependent(sentence) + ["opens"] * opens_unit(sentence)
        source.mark(sentence.index, (sentence.start, sentence.end), " ".join(kinds))
    for source in sources:
        source.labels.append(str(source.number))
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
        "facts": {source.anchor(s.index): facts(s, source) for s, source in zip(shown, traced, strict=True)},
        "bars": sorted(bars, key=lambda bar: bar.share),
        "units": sum(map(opens_unit, analysis.sentences)),
        "weakest": sorted(dependent, key=lambda pair: pair[0].independence or 0)[:6],
    }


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
    environment.filters["day"] = day
    environment.tests["dependent"] = is_dependent
    environment.globals["most_listed"] = MOST_LISTED
    # The page's policy names its own style and script by their hashes, so nothing else can run.
    folder = files("comprehensum.render") / "templates"
    for name, parts in (("style", ["report.css", "themes.css"]), ("script", ["report.js", "copy.js"])):
        code = "\n".join((folder / part).read_text(encoding="utf-8") for part in parts)
        digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        environment.globals[name] = {"code": code, "hash": f"sha256-{digest}"}
    return environment
