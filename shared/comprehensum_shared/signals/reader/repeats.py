"""The named features of a pair of sentences that tell whether one mostly restates the other."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Floats, Ints
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.sparse import Rows, similarity
from comprehensum_shared.signals.reader.excerpt import Excerpt

_LEAST_COSINE, _UNKNOWN_DAYS = 0.04, 7
_MAIN_CLAUSE = 5  # content words


class Pairs(NamedTuple):
    """Those that have enough in common to be worth judging, each both ways round."""

    later: Ints
    earlier: Ints
    """With `later`, places among the sentences."""
    names: list[str]
    features: Floats


def pairs(excerpt: Excerpt) -> Pairs:
    source, corpus, sentences = excerpt.source, excerpt.corpus, excerpt.sentences
    terms, cosines = corpus.terms, similarity(excerpt.vectors, excerpt.vectors)
    np.fill_diagonal(cosines, 0)
    later, earlier = np.nonzero(np.minimum(cosines, cosines.T) > _LEAST_COSINE)
    counts = terms.counts.take(sentences)
    held, is_word = counts.columns, counts.columns < terms.stems
    is_content = ~terms.is_stop[held]
    columns, firsts = intern(held.astype(np.uint64))  # the input's terms are many more than theirs
    narrow, ones = Rows(counts.bounds, columns, counts.values, len(firsts)), np.ones(len(firsts), np.float32)

    def overlap(by_entry: Floats | Flags) -> tuple[Floats, Floats]:
        """What the later shares with the earlier, and what it has in all."""
        rows = narrow._replace(values=np.sqrt(by_entry, dtype=np.float32)).scaled(ones)
        products = similarity(rows, rows)
        return products[later, earlier], products.diagonal()[later]

    words, all_words = overlap(is_content & is_word)
    rare, all_rare = overlap(corpus.idf[held] * (is_content & is_word))
    phrases, all_phrases = overlap(is_content & ~is_word)
    figures, all_figures = overlap(is_word & corpus.vocabulary.is_figure[terms.left[held]])
    document, opens, meant = excerpt.documents, excerpt.position == 0, excerpt.meanings
    days = abs(excerpt.days[later] - excerpt.days[earlier])
    openings, none = _openings_shared(excerpt, counts), np.zeros(len(sentences), np.bool_)
    defines = none if source.papers is None else source.papers.moves.defines[sentences]
    announces = none if source.papers is None else source.papers.moves.announces[sentences]
    features = {
        "cosine": np.sqrt(cosines[later, earlier]),
        "shared_words": np.log1p(words),
        "new_words": np.log1p(all_words - words),
        "share_of_rare_words": rare / all_rare,
        "share_of_phrases": phrases / (all_phrases + 1),
        "share_of_its_opening": openings[later, earlier],
        "shares_a_figure": figures > 0,
        "has_a_new_figure": all_figures > figures,
        "meaning": np.einsum("ij,ij->i", meant.take(later, 0), meant.take(earlier, 0)),
        "days_between": np.log1p(np.where(np.isnan(days), _UNKNOWN_DAYS, days)),
        "one_document": document[later] == document[earlier],
        "both_open_documents": opens[later] & opens[earlier],
        "both_define_one_subject": (defines[later] & defines[earlier])
        * np.sqrt(openings[later, earlier] * openings[earlier, later])
        * 3,
        "announces_for_another_paper": announces[later] & (document[later] != document[earlier]),
    }
    table = np.array(list(features.values()), np.float32)
    return Pairs(later.astype(np.int32), earlier.astype(np.int32), list(features), table)


def _openings_shared(excerpt: Excerpt, held: Rows) -> Floats:
    """How much of each one's first words each other has. A follow-up opens with its news, then recaps."""
    vocabulary, tokens = excerpt.corpus.vocabulary, excerpt.tokens
    bounds, ids = tokens.only(vocabulary.is_content[tokens.ids])
    places = np.arange(len(ids)) - np.repeat(bounds[:-1], np.diff(bounds))
    weights = (np.exp(-places / _MAIN_CLAUSE) / _MAIN_CLAUSE).astype(np.float32)
    early = Rows(bounds, vocabulary.stem_of[ids], weights, held.width)
    return similarity(early, held._replace(values=np.ones_like(held.values)))
