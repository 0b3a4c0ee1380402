"""How far each sentence bears on a query."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags
from comprehensum_shared.errors import InputError
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

# Words that ask for a summary, and say nothing of its subject.
_ASKING = frozenset(
    """
    summarize summarise summary describe discuss discussed discussion explain identify include provide give
    list tell note specify detail details mention think talk happen happened happening please
    """.split()  # noqa: SIM905
)
# Words that almost any text holds.
_COMMONPLACE = frozenset(
    """
    one two three four five six seven eight nine ten first second last next new old good best big long
    people thing things way time times day days year years make made get got go going take use used
    """.split()  # noqa: SIM905
)

_LEAST_RELEVANCE = 0.06
_RETRIEVED, _RETRIEVED_A_PICK = 600, 20
_SPREAD = 8  # in sentences
_FEEDBACK, _WITHOUT_MATCH = 0.7, 0.5


class Bearing(NamedTuple):
    relevance: Doubles | None = None
    terms: Flags | None = None
    notes: tuple[str, ...] = ()


def bearing(corpus: Corpus, space: Space, query: Corpus, new: Flags | None, picks: float) -> Bearing:
    """Only `new` sentences are relevant, where some text is known. About `picks` sentences will be taken."""
    vocabulary, terms = query.vocabulary, corpus.terms
    subjects = ~vocabulary.is_stop & ~vocabulary.stems_among(_ASKING)
    if not subjects.any():  # "What happened?" asks for a plain summary
        return Bearing()
    telling = subjects & ~vocabulary.stems_among(_COMMONPLACE)
    telling = telling if telling.any() else subjects
    missing = telling & np.array([stem not in corpus.vocabulary.stems for stem in vocabulary.stems])

    asking = corpus.vocabulary.stems_among(_ASKING)
    asked = (corpus.term_ids_in(query) >= 0) & ~terms.is_stop & ~asking[terms.left] & ~asking[terms.right]
    allowed = corpus.has_words if new is None else new
    relevance = _retrieved(_relevance(corpus, space, asked) * allowed, picks)
    if missing.sum() == telling.sum() or not relevance.any():
        scope, question = "in the input" if new is None else "new", " ".join(query.documents[0].text.split())
        raise InputError(f"nothing {scope} bears on the query {question!r}")
    absent = np.flatnonzero(np.append(missing, 0)[vocabulary.stem_of])
    words = ", ".join(dict.fromkeys(vocabulary.lowered[form] for form in absent))
    note = f"The input may not answer the query: it never mentions {words}."
    return Bearing(relevance, asked, (note,) if 2 * missing.sum() > telling.sum() else ())


def _relevance(corpus: Corpus, space: Space, asked: Flags) -> Doubles:
    """From 0 to 1. A sentence bears on the query by its own terms, and by those of the passage around it."""
    counts = corpus.terms.counts
    own = counts._replace(values=np.minimum(counts.values, 1)).dot(asked * corpus.idf.astype(np.float64) ** 2)
    around = own.copy()
    document = corpus.spans.document
    for distance in range(1, 4 * _SPREAD):
        near = np.exp(-distance / _SPREAD) * (document[distance:] == document[:-distance])
        around[distance:] += near * own[:-distance]
        around[:-distance] += near * own[distance:]
    score = _unit(own) + _unit(around)
    score = _unit(score) + _FEEDBACK * _unit(space.reach(score**3)) * (score > 0)
    return _unit(score * np.where(own > 0, 1, _WITHOUT_MATCH))


def _retrieved(relevance: Doubles, picks: float) -> Doubles:
    """Set to 0 all but the most relevant sentences, or weak matches would drown them in a large input."""
    relevance[relevance < _LEAST_RELEVANCE] = 0
    count = int(max(_RETRIEVED, _RETRIEVED_A_PICK * picks))
    if len(relevance) > count:
        relevance[relevance < np.partition(relevance, -count)[-count]] = 0
    return relevance


def _unit(scores: Doubles) -> Doubles:
    return scores / max(float(scores.max()), 1e-30)
