"""Describe each concept by how it is used in the input, never by which word it is."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, pointers
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, tally
from comprehensum_shared.task import Task

FEATURES = 46
MOST_CONCEPTS = 100_000

_SAMPLE_WORDS = 15_000
_LONG_SENTENCES, _PART_SENTENCES = 150, 40
_SUMMARY_WORDS = (40, 400)
_QUOTES = frozenset('"“”`«»„')

# The columns of the table of sums.
_COUNT, _DOCUMENTS, _DOCUMENT_SHARES, _FIRST_MENTIONS, _SENTENCES = range(5)


class Concepts(NamedTuple):
    terms: Ints
    features: Floats
    """One row a feature, one column a concept."""
    mentions: Floats
    presence: Floats
    """A large input is described as a sample of it would be. This is the chance of being in that sample."""


def describe(task: Task, summary_words: float) -> Concepts:
    corpus, terms = task.corpus, task.corpus.terms
    # With a query, the input is the sentences that bear on it.
    scope = np.flatnonzero(np.ones(len(corpus)) if task.relevance is None else task.relevance).astype(
        np.int32
    )
    kept = _commonest(task, scope)
    slots = np.full(len(terms.left), -1, np.int32)
    slots[kept] = np.arange(len(kept))
    left, right = slots[terms.left[kept]], slots[terms.right[kept]]

    words, document = corpus.sizes.words, _parts(task)
    document_words = np.bincount(document[scope], words[scope])
    total, documents = float(document_words.sum()), np.count_nonzero(document_words)
    summary_words = min(max(summary_words, _SUMMARY_WORDS[0]), _SUMMARY_WORDS[1])
    thinning = min(1.0, _SAMPLE_WORDS / total)

    traits = _sentence_traits(task, scope)
    sums = np.zeros((len(kept), _SENTENCES + traits.shape[1]), np.float32)
    shares = 1 / np.maximum(document_words, 1) / documents
    _add_up(
        terms.counts,
        scope,
        slots,
        document,
        corpus.position,
        shares,
        traits,
        np.full(len(kept), -1, np.int32),
        sums,
    )
    count, holders, share, first_mentions, sentences, *by_trait = np.ascontiguousarray(sums.T)
    opening, early, near_top, quoted, alone, central, length, relevant, on_query = by_trait / sentences

    # A term too rare for the sample is described as if it occurred there once.
    presence = np.minimum(count * thinning, 1)
    scale = summary_words / presence
    rate, balanced_rate = np.log(count * scale / total), np.log(share * scale)
    spread, at_top = holders / presence / documents, np.sqrt(opening * sentences / presence / documents)
    early_rate = np.log(0.01 + early * sentences * scale / total)
    asked = np.zeros(len(kept), np.bool_) if task.query_terms is None else task.query_terms[kept]
    lift = np.log(
        (on_query * sentences * thinning / presence + 0.3) / (sentences * thinning / presence + 0.3)
    )

    of_words = [rate, balanced_rate, spread, at_top, quoted, asked, lift]
    spelling = _spelling(task)
    rows = [
        *of_words, early_rate, np.log(early), near_top, alone, central, length, relevant,
        np.log(count * thinning / presence), np.log(np.maximum(holders * thinning, 1)), count * thinning <= 1,
        np.sqrt(first_mentions / presence / documents), kept >= terms.stems,
        *(row[side] for row in of_words for side in (left, right)),
        *spelling[:, terms.left[kept]], *spelling[:, terms.right[kept]],
        np.log(max(documents * thinning, 1)), documents == 1, np.log(summary_words),
        np.log(total * thinning / summary_words), task.query_terms is not None,
    ]  # fmt: skip
    features = np.empty((len(rows), len(kept)), np.float32)
    for number, row in enumerate(rows):
        features[number] = row
    return Concepts(kept, features, count, presence)


def _parts(task: Task) -> Ints:
    """Each sentence's document, with a long one cut into parts: a book's subjects are those that recur."""
    corpus = task.corpus
    sizes = np.diff(corpus.document_bounds)
    parts = np.where(sizes > _LONG_SENTENCES, sizes // _PART_SENTENCES, 1)
    document = corpus.spans.document
    return (pointers(parts)[document] + corpus.position * parts[document] // sizes[document]).astype(np.int32)


def _commonest(task: Task, scope: Ints) -> Ints:
    """The terms of these sentences, or the commonest of many. A bigram is no commoner than its words."""
    corpus, terms = task.corpus, task.corpus.terms
    holders = corpus.term_holders if len(scope) == len(corpus) else terms.counts.take(scope).column_counts()
    least = np.partition(holders, -MOST_CONCEPTS)[-MOST_CONCEPTS] if len(holders) > MOST_CONCEPTS else 1
    return np.flatnonzero(holders >= max(least, 1)).astype(np.int32)


def _sentence_traits(task: Task, scope: Ints) -> Floats:
    """One row a sentence. A concept gets the mean over the sentences that hold it."""
    corpus = task.corpus
    position, vectors = corpus.position, corpus.vectors
    is_quote = np.array([form in _QUOTES for form in corpus.vocabulary.forms])
    quoted = np.zeros(len(corpus), np.bool_)
    quoted[
        np.searchsorted(corpus.tokens.bounds, np.flatnonzero(is_quote[corpus.tokens.ids]), "right") - 1
    ] = True
    relevance, in_scope = task.relevance, np.bincount(scope, minlength=len(corpus)).astype(np.float64)
    columns = [
        1,
        position == 0,
        _relative(1 / (1 + position), scope),
        np.exp(-position / 6),
        quoted,
        0.7 if task.independence is None else task.independence,  # its mean, where there is no model
        _relative(vectors.dot(vectors.column_sums(in_scope)), scope),
        np.log1p(corpus.sizes.words),
        0 if relevance is None else relevance,
        1 if relevance is None else _relative(relevance**3, scope),
    ]
    traits = np.empty((len(corpus), len(columns)), np.float32)
    for number, column in enumerate(columns):
        traits[:, number] = column
    return traits


def _relative(values: Doubles, scope: Ints) -> Doubles:
    return values / max(float(values[scope].mean()), 1e-30)


def _spelling(task: Task) -> Doubles:
    """For each stem: whether it is a stop word, and how often it is capitalized or a number, and how long."""
    vocabulary = task.corpus.vocabulary
    initials = np.array(vocabulary.forms, "U1")
    lengths = np.minimum(np.fromiter(map(len, vocabulary.forms), np.int32), 12)
    uses = tally(task.corpus.tokens.ids, len(lengths))
    stems = vocabulary.stem_of + 1
    totals = [
        np.bincount(stems, uses * trait)[1:]
        for trait in (1, np.strings.isupper(initials), np.strings.isdigit(initials), lengths)
    ]
    return np.vstack([vocabulary.is_stop, totals[1:] / totals[0]])


@kernel
def _add_up(
    counts: Rows,
    scope: Ints,
    slots: Ints,
    document: Ints,
    position: Ints,
    shares: Doubles,
    traits: Floats,
    last_document: Ints,
    sums: Floats,
) -> None:
    for place in range(len(scope)):
        sentence = scope[place]
        owner, earliness = document[sentence], (1.0 + position[sentence]) ** -0.5
        for entry in range(counts.bounds[sentence], counts.bounds[sentence + 1]):
            slot = slots[counts.columns[entry]]
            if slot < 0:
                continue
            sums[slot, _COUNT] += counts.values[entry]
            sums[slot, _DOCUMENT_SHARES] += counts.values[entry] * shares[owner]
            if last_document[slot] != owner:
                last_document[slot] = owner
                sums[slot, _DOCUMENTS] += 1
                sums[slot, _FIRST_MENTIONS] += earliness
            for trait in range(traits.shape[1]):
                sums[slot, _SENTENCES + trait] += traits[sentence, trait]
