"""Sort statements into quantities. The likeliest to be the story's own goes first, and others join it."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.signals.figures.mentions import NONE, SO_FAR, TALLY, Mentions, mentions
from comprehensum_shared.signals.figures.roles import BROAD, Forms, Role, read_forms
from comprehensum_shared.signals.figures.sameness import Claim, Quantity
from comprehensum_shared.signals.figures.settings import Settings
from comprehensum_shared.signals.figures.statements import LEAD, Statement
from comprehensum_shared.signals.space import Space
from comprehensum_shared.signals.word_vectors import MODEL, WordVectors
from comprehensum_shared.text.corpus import Corpus

_MOST_STATEMENTS, _MOST_OF_A_KIND = 5000, 4
_MOST_SYNONYMS, _SYNONYMOUS = 300, 0.69  # Below this cosine are pairs such as "revenue" and "profit".
_VAGUE = (Role.LENGTH, Role.PERCENT, Role.CURRENCY)  # kinds that name no quantity without a detail
_LEAST_SHARE, _ENOUGH_SOURCES = 0.3, 8
_CROWDED = 2  # values a source
_LEAST_STANDING, _LEAST_OTHER_STANDING = 2, 3.5  # for the first quantity of a kind, and for the others


def quantities(corpus: Corpus, space: Space) -> Iterator[list[Statement]]:
    """The statements of each quantity that has several sources and values: by date, then by value."""
    if len(corpus.documents) < 2 or corpus.language.code != "en":
        return
    words = read_forms(corpus.vocabulary)
    if not (kinds := _by_kind(corpus, space, words)):
        return
    settings = Settings(corpus, words)
    for (kind, _), statements in kinds.items():
        if not _is_promising(statements):
            continue
        for rank, quantity in enumerate(_sorted_out(statements, settings)):
            if _matters(quantity, rank, len(corpus.documents)):
                # "The $240 million bridge" does not say "cost", but the sum gives it away.
                sums = {each.high for each in quantity.statements if each.role == Role.CURRENCY}
                echoes = [each for each in kinds.get((kind, NONE), ()) if each.high in sums]
                yield sorted(quantity.statements + echoes, key=attrgetter("date", "high", "sentence"))


def _is_promising(statements: list[Statement]) -> bool:
    """Whether sources differ on a kind, and one leads with it, gives it as a total, or repeats another."""
    first = statements[0]
    if first.document == statements[-1].document or (first.role in _VAGUE and first.detail == NONE):
        return False
    repeats = first.role in BROAD and len({each.high for each in statements}) < len(statements)
    return _varies(statements) and (repeats or any(not each.is_passing for each in statements))


def _matters(quantity: Quantity, rank: int, documents: int) -> bool:
    """Figures that few sources give, and only in passing, are mostly of different things."""
    sources, leads = len(quantity.by_source), any(each.position < LEAD for each in quantity.statements)
    if sources < max(2, min(_LEAST_SHARE * documents, _ENOUGH_SOURCES) / (2 if leads else 1)):
        return False
    if rank and quantity.is_crowded and quantity.first.figure.role == Role.FATE:
        return False
    least = _LEAST_OTHER_STANDING if rank else _LEAST_STANDING - (sources > 2)
    return quantity.first.standing >= least and _varies(quantity.statements)


def _varies(statements: list[Statement]) -> bool:
    return any(each.high != statements[0].high for each in statements)


def _by_kind(corpus: Corpus, space: Space, words: Forms) -> dict[tuple[int, int], list[Statement]]:
    """By kind, and for a vague kind by detail too. Of a large input, those nearest to a lead."""
    found = mentions(corpus.tokens, words)
    kept = np.sort(np.argsort(corpus.position[found.sentence], kind="stable")[:_MOST_STATEMENTS])
    found = Mentions._make(column[kept] for column in found)
    senses = _synonymous(corpus, space, words, np.concatenate([found.kind, found.detail]))
    columns = (
        *found._replace(kind=senses[found.kind], detail=senses[found.detail]),
        *(words.role[found.kind], corpus.position[found.sentence], corpus.spans.document[found.sentence]),
    )
    dates = [str(each.date or "") for each in corpus.documents]
    kinds: dict[tuple[int, int], list[Statement]] = {}
    for row in zip(*(column.tolist() for column in columns), strict=True):
        each = Statement._make((*row, dates[row[-1]]))
        kinds.setdefault((each.kind, each.detail if each.role in _VAGUE else NONE), []).append(each)
    return kinds


def _synonymous(corpus: Corpus, space: Space, words: Forms, named: Ints) -> Ints:
    """Each form's sense, with one for "homes" and "houses" among these forms. The last entry is NONE."""
    senses = np.append(words.sense, np.int32(NONE))
    forms = np.flatnonzero(np.bincount(named[named != NONE]))
    forms = forms[words.role[forms] <= Role.PARTICIPLE][:_MOST_SYNONYMS]
    if len(forms) > 1:
        spelled = [corpus.vocabulary.lowered[form] for form in forms.tolist()]
        vectors = unit(MODEL.load_as(WordVectors, space.models).of(spelled))
        alike = (vectors @ vectors.T >= _SYNONYMOUS) | (senses[forms] == senses[forms, None])
        senses[forms] = senses[forms[alike.argmax(axis=1)]]
    return senses


def _sorted_out(statements: list[Statement], settings: Settings) -> list[Quantity]:
    given = {(each.high, each.document) for each in statements}
    sources = Counter(value for value, _ in given)
    is_crowded = len(given) > _CROWDED * len({document for _, document in given})
    claims = filter(None, (_claim(each, settings, sources[each.high]) for each in statements))
    found: list[Quantity] = []
    for claim in sorted(claims, key=lambda each: (-each.standing, each.figure.start)):
        homes = [each for each in found if each.is_echoed_by(claim)]
        homes = homes or [each for each in found if each.admits(claim)]
        if homes:
            max(homes, key=lambda each: each.likeness(claim)).add(claim)
        elif len(found) < _MOST_OF_A_KIND:
            found.append(Quantity(claim, settings, is_crowded))
    return found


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
