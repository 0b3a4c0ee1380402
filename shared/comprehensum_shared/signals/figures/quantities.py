"""Sort statements into quantities. The likeliest to be the story's own goes first, and others join it."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from comprehensum_shared.signals.figures.mentions import mentions
from comprehensum_shared.signals.figures.roles import BROAD, Forms, Role, read_forms
from comprehensum_shared.signals.figures.sameness import Claim, Quantity
from comprehensum_shared.signals.figures.settings import Settings
from comprehensum_shared.signals.figures.statements import LEAD, NONE, PLANNED, SO_FAR, TALLY, Statement
from comprehensum_shared.signals.figures.updates import Updates
from comprehensum_shared.text.corpus import Corpus

_MOST_SENTENCES, _MOST_OF_A_KIND = 10_000, 4
_VAGUE = (Role.LENGTH, Role.PERCENT, Role.CURRENCY)  # kinds that name no quantity without a detail
_LEAST_SHARE, _ENOUGH_SOURCES = 0.3, 8
_LEAST_STANDING, _LEAST_OTHER_STANDING = 2, 3.5  # for the first quantity of a kind, and for the others
_CROWDED = 2  # values a source


class Found(NamedTuple):
    statements: list[Statement]
    """By date, then by value."""
    parts: list[Statement]
    """Other totals so far of its kind, such as one city's. They are no rivals, but they age with it."""


def quantities(corpus: Corpus) -> Iterator[Found]:
    """Each quantity that has several sources and values."""
    if len(corpus.documents) < 2 or corpus.language.code != "en":
        return
    words = read_forms(corpus.vocabulary)
    kinds = _by_kind(corpus, words)
    settings, updates = cache(lambda: Settings(corpus, words)), Updates(corpus, words)
    for stated in kinds.values():
        if stated[0].document == stated[-1].document or (
            stated[0].role in _VAGUE and stated[0].detail == NONE
        ):
            continue
        statements = [each for each in stated if not each.marks & PLANNED]
        groups = (
            _sorted_out(statements, settings(), len(corpus.documents)) if _is_promising(statements) else []
        )
        for series in updates.among(stated):
            groups = _joined(groups, series)
        grouped = {each for found in groups for each in found}
        parts = [each for each in statements if each.runs and each.role in BROAD and each not in grouped]
        for found in groups:
            # "The $240 million bridge" does not say "cost", but the sum gives it away.
            sums = {each.high for each in found if each.role == Role.CURRENCY}
            echoes = [each for each in kinds.get((found[0].kind, NONE), ()) if each.high in sums]
            yield Found(sorted(found + echoes, key=attrgetter("date", "high", "sentence")), parts)


def _by_kind(corpus: Corpus, words: Forms) -> dict[tuple[int, int], list[Statement]]:
    """By kind, and for a vague kind by detail too. Of a large input, only the leads are read."""
    read = np.sort(np.argsort(corpus.position, kind="stable")[:_MOST_SENTENCES]).astype(np.int32)
    found = mentions(corpus.tokens.take(read) if len(read) < len(corpus) else corpus.tokens, words)
    found, senses = found._replace(sentence=read[found.sentence]), np.append(words.sense, NONE)
    columns = (
        *found._replace(kind=senses[found.kind], detail=senses[found.detail]),
        *(words.role[found.kind], corpus.position[found.sentence], corpus.spans.document[found.sentence]),
    )
    kinds: dict[tuple[int, int], list[Statement]] = {}
    for row in zip(*(column.tolist() for column in columns), strict=True):
        each = Statement._make((*row, str(corpus.documents[row[-1]].date or "")))
        kinds.setdefault((each.kind, each.detail if each.role in _VAGUE else NONE), []).append(each)
    return kinds


def _is_promising(statements: list[Statement]) -> bool:
    """Whether sources differ on a kind, and one leads with it, gives it as a total, or repeats another."""
    values = {each.high for each in statements}
    if len(values) < 2 or statements[0].document == statements[-1].document:
        return False
    repeats = statements[0].role in BROAD and len(values) < len(statements)
    return repeats or any(not each.is_passing for each in statements)


def _joined(groups: list[list[Statement]], series: list[Statement]) -> list[list[Statement]]:
    """A series extends the first quantity that has one of its statements, or else is one of its own."""
    home = next((each for each in groups if not set(each).isdisjoint(series)), [])
    taken = {each for found in groups for each in found}
    others = [each for each in groups if each is not home]
    return [*others, home + [each for each in series if each not in taken]]


def _sorted_out(statements: list[Statement], settings: Settings, documents: int) -> list[list[Statement]]:
    given = {(each.high, each.document) for each in statements}
    sources = Counter(value for value, _ in given)
    is_crowded = len(given) > _CROWDED * len({document for _, document in given})
    claims = [claim for each in statements if (claim := _claim(each, settings, sources[each.high]))]
    found: list[Quantity] = []
    for claim in sorted(claims, key=lambda each: (-each.standing, each.figure.start)):
        homes = [each for each in found if each.is_echoed_by(claim)]
        homes = homes or [each for each in found if each.admits(claim)]
        if homes:
            max(homes, key=lambda each: each.likeness(claim)).add(claim)
        elif len(found) < _MOST_OF_A_KIND:
            found.append(Quantity(claim, settings, is_crowded))
    return [each.statements for rank, each in enumerate(found) if _matters(each, rank, documents)]


def _matters(quantity: Quantity, rank: int, documents: int) -> bool:
    """Figures that few sources give, and only in passing, are mostly of different things."""
    sources, leads = len(quantity.by_source), any(each.position < LEAD for each in quantity.statements)
    if sources < max(2, min(_LEAST_SHARE * documents, _ENOUGH_SOURCES) / (2 if leads else 1)):
        return False
    first = quantity.first.figure
    is_total = first.runs or (leads and any(each.runs for each in quantity.statements))
    if quantity.is_crowded and first.role == Role.FATE and (rank or not is_total):
        return False
    least = _LEAST_OTHER_STANDING if rank else _LEAST_STANDING - (sources > 2)
    return quantity.first.standing >= least and len({each.high for each in quantity.statements}) > 1


def _claim(figure: Statement, settings: Settings, sources: int) -> Claim | None:
    """None for a figure that holds for one period, or for one writer, as "we paid $90" does."""
    setting = settings.of(figure)
    outlasts_period = not figure.is_passing if figure.role in BROAD else figure.marks & SO_FAR
    if setting.recurs or (setting.has_period and not outlasts_period):
        return None
    if setting.is_personal and not (figure.role == Role.FATE and figure.date):
        return None
    standing = (
        2 * (figure.position < LEAD)
        + min(sources - 1, 3) * (0.3 if figure.is_small else 0.7)
        + (1.5 if figure.marks & TALLY else 1 if figure.marks & SO_FAR else 0)
        + 2 * len(setting.words & settings.common) / (len(setting.words) + 1)
        - 1.5 * bool(setting.places)
        - 3 * ((setting.year or settings.first_year) < settings.first_year - 1)
        - (figure.role not in BROAD)
    )
    return Claim(figure, setting, standing)
