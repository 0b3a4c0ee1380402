"""From arrays to results. Python objects are made only for the sentences that are returned."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np

from comprehensum.results import (
    LOW_CONFIDENCE,
    Analysis,
    Edit,
    Link,
    Reference,
    Rival,
    Sentence,
    Span,
    Subtopic,
    Summary,
    SummarySentence,
    paper_key,
)
from comprehensum.strategies import DEFAULT_STRATEGY
from comprehensum_shared import MOST_CONTEXT
from comprehensum_shared.arrays import Ints
from comprehensum_shared.discourse.independence import comprehensibility, units
from comprehensum_shared.editing.edit import edited
from comprehensum_shared.optimize.task import Picks, Task
from comprehensum_shared.signals.figures import Figures
from comprehensum_shared.signals.query import Bearing
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.term_names import term_names

_MOST_CONCEPTS = 4
_MOST_UNCITED = 100
_SEVERAL_PAPERS = 3


def describe_analysis(signals: Signals) -> Analysis:
    corpus = signals.corpus
    return Analysis(
        comprehensibility=comprehensibility(signals.independence),
        sentences=tuple(Sentence(**fields) for fields in _sentence_fields(signals, corpus.numbers)),
        language=corpus.language.code,
        notes=corpus.notes,
    )


def describe_summary(strategy: str, task: Task, picks: Picks) -> Summary:
    corpus, alone, topics = task.corpus, task.signals.independence, picks.topics
    described = _sentence_fields(task.signals, np.array(picks.sentences, np.int32))
    concepts = _concepts(task, picks)
    sentences = tuple(
        SummarySentence(
            **(fields := next(described)),
            **_edited_fields(task, picks, sentence),
            rivals=() if picks.figures is None else tuple(_rivals(corpus, picks.figures, sentence)),
            need_spans=tuple(corpus.span(sentence - fields["index"] + index) for index in fields["needs"]),
            paragraph=number,
            context=sentence in picks.context,
            gain=_rounded(picks.gains.get(sentence)),
            concepts=concepts[sentence],
            subtopic=None if topics is None or topics.labels[sentence] < 0 else int(topics.labels[sentence]),
        )
        for number, paragraph in enumerate(picks.paragraphs)
        for sentence in paragraph
    )
    sizes = np.bincount(topics.labels + 1, minlength=len(topics.terms) + 1)[1:].tolist() if topics else []
    transitions = [] if topics is None or topics.transitions is None else topics.transitions.round(6).tolist()
    confidence, doubt = _confidence(task.signals.bearing, picks)
    return Summary(
        strategy=strategy,
        text=task.budget.surface.text(picks.paragraphs, picks.edits),
        comprehensibility=comprehensibility(None if alone is None else alone[picks.sentences]),
        sentences=sentences,
        language=corpus.language.code,
        path=picks.path,
        value=_rounded(picks.value),
        upper_bound=_rounded(picks.upper_bound),
        subtopics=tuple(map(Subtopic, topics.terms, sizes)) if topics else (),
        transitions=tuple(map(tuple, transitions)),
        notes=doubt + corpus.notes,
        confidence=confidence,
        known_count=0 if task.signals.known is None else len(task.signals.known.documents),
        **_survey_fields(task.signals, picks),
    )


def with_pointer_to_surveys(summary: Summary, task: Task) -> Summary:
    """The default strategy tells one story, and papers each have their own."""
    count, signals = len(task.corpus.documents), task.signals
    is_plain = summary.strategy == DEFAULT_STRATEGY and signals.query is None and signals.known is None
    if not is_plain or count < _SEVERAL_PAPERS or signals.papers is None:
        return summary
    note = f"These {count:,} documents may be papers. For a survey of them, use -s hmm-midc."
    return replace(summary, notes=(*summary.notes, note))


def _survey_fields(signals: Signals, picks: Picks) -> dict[str, Any]:
    documents, owners = signals.corpus.documents, signals.corpus.spans.document
    is_survey = picks.topics is not None and picks.topics.transitions is not None
    papers = len(documents) > 1 and _are_papers(signals, is_survey)
    if not (papers or is_survey):
        return {}
    keys = [paper_key(document) or at for at, document in enumerate(documents)]
    cited = {keys[owner] for owner in owners[picks.sentences].tolist()}
    left = list({key: at for at, key in enumerate(keys) if key not in cited}.values())
    uncited = tuple(_reference(documents[at], at) for at in left[:_MOST_UNCITED])
    return {"papers": papers, "uncited": uncited, "uncited_count": len(left)}


def _are_papers(signals: Signals, is_survey: bool) -> bool:
    """News, posts and reviews have authors and dates too, but they are dated to the day, or are rows."""
    documents = signals.corpus.documents
    signed = [each for each in documents if each.authors and each.date and not each.turns]
    if 2 * sum(str(each.date).count("-") < 2 for each in signed) > len(signed):
        return True
    titled = [each for each in signed if each.title]
    if is_survey and len({str(each.date)[:4] for each in titled if not each.metadata}) > 1:
        return True
    # Otherwise half must speak of themselves as papers do. That takes time to find, so it needs a reason.
    return (is_survey or bool(titled)) and signals.papers is not None


def _reference(document: Document, at: int) -> Reference:
    return Reference(
        document=document.id,
        document_index=at,
        title=document.title,
        authors=tuple(document.authors),
        date=_date(document),
    )


def _date(document: Document) -> str | None:
    return str(document.date) if document.date else None


def _edited_fields(task: Task, picks: Picks, sentence: int) -> dict[str, Any]:
    if not (made := sorted(picks.edits.get(sentence, ()), key=lambda edit: edit[:2])):
        return {}
    corpus, shown = task.corpus, task.budget.surface.shown(sentence, made)
    document, edits = corpus.documents[corpus.spans.document[sentence]], []
    for done, edit in enumerate(made):
        before = len(edited(document.text, corpus.span(sentence)[0], edit.start, made[:done]))
        edits.append(
            Edit(
                kind=edit.kind,
                start=edit.start,
                end=edit.end,
                inserted=" ".join(edit.words.split()),
                omitted=document.collapsed(edit.start, edit.end),
                shown_at=shown.find("[", before) if edit.words else before,
                support=None if edit.support is None else _span(corpus, *edit.support),
            )
        )
    return {"shown": shown, "edits": tuple(edits)}


def _rivals(corpus: Corpus, figures: Figures, sentence: int) -> Iterator[Rival]:
    owners = corpus.spans.document
    for rival in figures.rivals(sentence):
        # A source that lags behind replaces nothing, whatever its date.
        is_replaced = rival.is_earlier and figures.superseded[rival.sentence]
        yield Rival(
            ours=_span(corpus, owners[sentence], *rival.ours),
            theirs=_span(corpus, owners[rival.sentence], *rival.theirs),
            relation="earlier" if is_replaced else "later" if rival.is_later else "conflict",
        )


def _span(corpus: Corpus, owner: int, start: int, end: int) -> Span:
    document = corpus.documents[owner]
    return Span(
        text=document.collapsed(start, end),
        document=document.id,
        document_index=int(owner),
        start=int(start),
        end=int(end),
        page=document.page_at(start),
        date=_date(document),
    )


def _confidence(bearing: Bearing | None, picks: Picks) -> tuple[float | None, tuple[str, ...]]:
    """With a note where it is low."""
    if bearing is None:
        return None, ()
    if (confidence := round(bearing.confidence(picks.sentences), 3)) >= LOW_CONFIDENCE:
        return confidence, ()
    absent = f" The input never mentions {', '.join(bearing.absent)}." if bearing.absent else ""
    return confidence, (f"This may not answer the query (confidence {confidence:.0%}).{absent}",)


def _sentence_fields(signals: Signals, chosen: Ints) -> Iterator[dict[str, Any]]:
    """The fields of a `Sentence`, for each of these. Arrays are read in bulk, for speed."""
    corpus, discourse = signals.corpus, signals.discourse
    spans, indexes = corpus.spans, corpus.position[chosen]
    bounds, needed = discourse.contexts(MOST_CONTEXT).needs
    alone = unit = np.full(len(chosen), None)
    if signals.independence is not None:
        alone = signals.independence[chosen].astype(np.float64).round(4)
        unit = units(corpus, signals.independence)[chosen] - chosen + indexes
    needed, places = corpus.position[needed], [column[chosen] for column in spans[:3]]
    columns = chosen, *places, indexes, alone, unit, bounds[chosen], bounds[chosen + 1]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    for sentence, owner, start, end, index, probability, opener, first, last in rows:
        document, links = corpus.documents[owner], discourse.explain(sentence) if last > first else ()
        turn = document.turn_at(start)
        yield {
            "text": document.collapsed(start, end),
            "document": document.id,
            "document_index": owner,
            "index": index,
            "start": start,
            "end": end,
            "page": document.page_at(start),
            "heading": document.heading_at(start),
            "speaker": turn.speaker,
            "time": turn.time,
            "title": document.title,
            "date": document.date,
            "authors": document.authors,
            "metadata": document.metadata,
            "independence": probability,
            "unit": opener,
            "needs": tuple(needed[first:last].tolist()),
            "links": tuple([Link(target - sentence + index, cause, cue) for target, cause, cue in links]),
        }


def _rounded(number: float | None) -> float | None:
    """The last digits differ between processors, and output should not."""
    return None if number is None else float(f"{number:.6g}")


def _concepts(task: Task, picks: Picks) -> dict[int, tuple[str, ...]]:
    """The weightiest terms that each sentence added, in the order of choosing. No two share a word."""
    corpus, terms, is_stop = task.corpus, task.corpus.terms, task.corpus.vocabulary.is_stop
    if (weights := picks.term_weights) is None:
        weights = corpus.vectors.column_sums().astype(np.float32)
    # A phrase says more than its words, so it goes first when it is nearly as weighty.
    ranks, concepts = -weights, {}
    ranks[terms.stems :] *= 2
    untold = ~(is_stop.take(terms.left) | is_stop.take(terms.right))
    for sentence in dict.fromkeys([*picks.gains, *picks.sentences]):
        held = terms.counts.columns[terms.counts.row(sentence)]
        new = held[untold.take(held)]
        untold.put(new, False)
        ranked = new.take(ranks.take(new).argsort(kind="stable")).tolist()
        concepts[sentence] = term_names(corpus, zip(ranked, repeat(sentence)), _MOST_CONCEPTS)
    return concepts
