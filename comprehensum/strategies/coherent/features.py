"""Describe each concept by how it is used in the input, never by which word it is."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum.strategies.coherent.traits import sentence_traits
from comprehensum_shared.arrays import Doubles, Floats, Ints, pointers
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, spread, tally
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus

FEATURES = 63
MOST_CONCEPTS, MOST_SENTENCES = 100_000, 100_000

_SAMPLE_WORDS = 15_000
_LONG_SENTENCES, _PART_SENTENCES = 150, 40
_REPRINT_WORDS = 12
_SELECTIVE = 20
"""Words of several sources for each of the summary's. Past this, bigrams met once sway nothing."""
_SUMMARY_WORDS = (40, 400)

# The columns of the table of sums.
_COUNT, _DOCUMENTS, _DOCUMENT_SHARES, _FIRST_MENTIONS, _SENTENCES = range(5)
_Parts = tuple[Ints, Ints, Doubles]
"""Each sentence's part and position, and what a word of each part weighs."""


class Concepts(NamedTuple):
    corpus: Corpus
    terms: Ints
    names: tuple[str, ...]
    features: Floats
    """One row for each of `names`, one column a concept. Stored models rely on the order of the rows."""
    mentions: Floats
    presence: Floats
    """A large input is described as a sample of it would be. This is the chance of being in that sample."""


def measure_concepts(signals: Signals, summary_words: float) -> Concepts:
    corpus, terms = signals.corpus, signals.corpus.terms
    asked = None if signals.bearing is None else signals.bearing.terms
    # With a query, the input is the sentences that bear on it.
    scope = corpus.numbers if signals.relevance is None else corpus.numbers[signals.relevance > 0]
    words, document = corpus.sizes.words, _parts(corpus)
    scope = _of_some_parts(document, _without_reprints(corpus, scope))
    counts = terms.counts.take(scope)
    document_words = np.bincount(document[scope], words[scope])
    total, documents = float(document_words.sum()), np.count_nonzero(document_words)
    is_selective = len(corpus.documents) > 1 and total > _SELECTIVE * summary_words
    kept = _commonest(counts, terms.stems, least_for_a_bigram=1 + is_selective)
    slots = np.full(len(terms.left), -1, np.int32)
    slots[kept] = np.arange(len(kept))
    summary_words = min(max(summary_words, _SUMMARY_WORDS[0]), _SUMMARY_WORDS[1])
    thinning = min(1.0, _SAMPLE_WORDS / total)

    trait_names, traits = sentence_traits(signals, scope, counts)
    sums = np.zeros((len(kept), _SENTENCES + traits.shape[1]), np.float32)
    shares = 1 / np.maximum(document_words, 1) / documents
    parts = document, corpus.position, shares
    _add_up(counts, scope, slots, parts, traits, np.full_like(kept, -1), sums)
    sums = np.ascontiguousarray(sums.T)
    (count, holders, share, first_mentions, sentences), by_trait = np.split(sums, [_SENTENCES + 1])
    mean = dict(zip(trait_names, np.divide(by_trait, sentences, out=by_trait), strict=True))
    opening, early, quoted, on_query = (mean.pop(name) for name in ("opening", "early", "quoted", "on_query"))

    # A term too rare for the sample is described as if it occurred there once.
    presence = np.minimum(count * thinning, 1)
    scale = summary_words / presence
    sampled = sentences * thinning / presence
    of_term = {
        "rate": np.log(count * scale / total),
        "rate_by_document": np.log(share * scale),
        "document_share": holders / presence / documents,
        "opens_documents": np.sqrt(opening * sentences / presence / documents),
        "quoted": quoted,
        "asked": np.zeros(len(kept), np.bool_) if asked is None else asked[kept],
        "query_lift": np.log((on_query * sentences * thinning / presence + 0.3) / (sampled + 0.3)),
    }
    sides = {"first": terms.left.take(kept).astype(np.intp), "last": terms.right.take(kept).astype(np.intp)}
    spelling = _spelling(corpus)
    meant = signals.meaning._asdict() | {"telling": np.log1p(signals.meaning.telling)}
    places = {side: slots[stems].astype(np.intp) for side, stems in sides.items()}
    rows = {
        **of_term,
        "early_rate": np.log(0.01 + early * sentences * scale / total),
        "earliness": np.log(early),
        **{
            name: mean.pop(name) for name in ("near_top", "independence", "centrality", "length", "relevance")
        },
        "mentions": np.log(count * thinning / presence),
        "documents": np.log(np.maximum(holders * thinning, 1)),
        "is_lone": count * thinning <= 1,
        "first_mention": np.sqrt(first_mentions / presence / documents),
        "is_bigram": kept >= terms.stems,
        **{f"{side}_word_{name}": _at(row, places[side]) for name, row in of_term.items() for side in sides},
        **{f"{side}_word_{name}": _at(row, sides[side]) for side in sides for name, row in spelling.items()},
        "input_documents": np.log(max(documents * thinning, 1)),
        "input_is_one_document": documents == 1,
        "summary_words": np.log(summary_words),
        "compression": np.log(total * thinning / summary_words),
        "has_query": asked is not None,
        **mean,
        **{f"{side}_word_{name}": _at(row, sides[side]) for side in sides for name, row in meant.items()},
        "has_meaning": bool(signals.meaning.telling.any()),
    }
    features = np.empty((FEATURES, len(kept)), np.float32)
    for feature, row in zip(features, rows.values(), strict=True):
        feature[:] = row
    return Concepts(corpus, kept, tuple(rows), features, count, presence)


def _at(row: NDArray[Any], places: NDArray[np.intp]) -> Floats:
    """Narrowed first, or the rows in waiting would take more memory than the table."""
    return row.astype(np.float32, copy=False).take(places)


def _parts(corpus: Corpus) -> Ints:
    """Each sentence's document, with a long one cut into parts: a book's subjects are those that recur."""
    sizes = corpus.document_sizes
    parts = np.where(sizes > _LONG_SENTENCES, sizes // _PART_SENTENCES, 1)
    document = corpus.spans.document
    return (pointers(parts)[document] + corpus.position * parts[document] // sizes[document]).astype(np.int32)


def _without_reprints(corpus: Corpus, scope: Ints) -> Ints:
    """Two writers do not hit on one long sentence. A report that reprints another is no second witness."""
    kept = corpus.sizes.words[scope] < _REPRINT_WORDS
    kept[intern(corpus.twins[scope].astype(np.uint64))[1]] = True
    return scope[kept]


def _of_some_parts(part: Ints, scope: Ints) -> Ints:
    """Of very many sentences, those of whole parts spread over the input. More would tell nothing new."""
    if len(scope) <= MOST_SENTENCES:
        return scope
    count = int(part.max()) + 1
    is_read = np.zeros(count, np.bool_)
    is_read[spread(count, math.ceil(count * MOST_SENTENCES / len(scope)))] = True
    return scope[is_read[part[scope]]]


def _commonest(counts: Rows, stems: int, least_for_a_bigram: int) -> Ints:
    """The terms of these sentences, or the commonest of many. A bigram is no commoner than its words."""
    holders = counts.column_counts()
    least = np.partition(holders, -MOST_CONCEPTS)[-MOST_CONCEPTS] if len(holders) > MOST_CONCEPTS else 1
    is_kept = holders >= max(least, 1)
    is_kept[stems:] &= holders[stems:] >= least_for_a_bigram
    return is_kept.nonzero()[0].astype(np.int32)


def _spelling(corpus: Corpus) -> dict[str, NDArray[Any]]:
    """For each stem, means over its uses."""
    vocabulary = corpus.vocabulary
    uses = tally(corpus.tokens.ids, len(vocabulary.forms))
    by_form = zip(
        ("capitalized", "numeric", "letters"),
        vocabulary.entries.recall(_spelled, (vocabulary.forms,)).T,
        strict=True,
    )
    stems, total = vocabulary.stem_of + 1, np.bincount(vocabulary.stem_of + 1, uses)[1:]
    means = {name: np.bincount(stems, uses * trait)[1:] / total for name, trait in by_form}
    return {"is_stop": vocabulary.is_stop, **means}


def _spelled(forms: list[str]) -> Ints:
    initials, letters = np.array(forms, "U1"), np.minimum(np.fromiter(map(len, forms), np.int32), 12)
    return np.column_stack([np.strings.isupper(initials), np.strings.isdigit(initials), letters])


@kernel
def _add_up(
    counts: Rows, scope: Ints, slots: Ints, parts: _Parts, traits: Floats, last_document: Ints, sums: Floats
) -> None:
    document, position, shares = parts
    for place in range(len(scope)):
        sentence = scope[place]
        owner, earliness = document[sentence], (1.0 + position[sentence]) ** -0.5
        for entry in range(counts.bounds[place], counts.bounds[place + 1]):
            slot = slots[counts.columns[entry]]
            if slot < 0:
                continue
            sums[slot, _COUNT] += counts.values[entry]
            sums[slot, _DOCUMENT_SHARES] += counts.values[entry] * shares[owner]
            if last_document[slot] != owner:
                last_document[slot] = owner
                sums[slot, _DOCUMENTS] += 1
                sums[slot, _FIRST_MENTIONS] += earliness
            row, own = sums[slot, _SENTENCES:], traits[place]
            for trait in range(len(own)):
                row[trait] += own[trait]
