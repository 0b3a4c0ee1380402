"""The named features of a pair of sentences that tell whether one mostly restates the other."""

import math
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Floats, Ints
from comprehensum_shared.discourse.linear import Records, record
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, Runs, similarity
from comprehensum_shared.signals.reader.excerpt import Excerpt

_LEAST_COSINE, _UNKNOWN_DAYS = 0.04, 7
_MAIN_CLAUSE = 5  # content words
_OVERLAP = record("words all_words rare all_rare phrases all_phrases figures all_figures opening", np.float32)
"""What the later sentence shares with the earlier, and what it has in all."""


class Pairs(NamedTuple):
    """Those that have enough in common to be worth judging, each both ways round."""

    later: Ints
    earlier: Ints
    """With `later`, positions among the places that were given."""
    mirrors: Ints
    """Each pair's place the other way round."""
    features: Floats


def pairs(excerpt: Excerpt, places: Ints) -> Pairs:
    """Among the excerpt's sentences at these places."""
    corpus, papers, sentences = excerpt.corpus, excerpt.source.papers, excerpt.sentences.take(places)
    cosines = similarity(vectors := excerpt.vectors.take(places), vectors)
    np.fill_diagonal(cosines, 0)
    later, earlier = np.array((np.minimum(cosines, cosines.T) > _LEAST_COSINE).nonzero(), np.int32)
    mirrors, shared = earlier.argsort(kind="stable").astype(np.int32), np.zeros(len(later), _OVERLAP)
    words = corpus.tokens, corpus.vocabulary.content_stem, corpus.vocabulary.is_figure, corpus.idf
    both = sentences.take(later), sentences.take(earlier)
    _overlap(corpus.vectors, words, *both, np.full(vectors.width, -1, np.int32), shared)
    one, other, meant = places.take(later), places.take(earlier), excerpt.meanings.take(places, 0)
    days, opens = abs(excerpt.days[one] - excerpt.days[other]), excerpt.position == 0
    is_one_source, opening = excerpt.documents[one] == excerpt.documents[other], shared["opening"]
    none = np.zeros(len(later), np.bool_)
    both_define = none if papers is None else papers.moves.defines[both[0]] & papers.moves.defines[both[1]]
    announces = none if papers is None else papers.moves.announces[both[0]]
    structure = excerpt.source.structure
    results = np.zeros(len(corpus), np.bool_) if structure is None else structure.says.headline
    features = {
        "cosine": np.sqrt(cosines[later, earlier]),
        "shared_words": np.log1p(shared["words"]),
        "new_words": np.log1p(shared["all_words"] - shared["words"]),
        "share_of_rare_words": shared["rare"] / shared["all_rare"],
        "share_of_phrases": shared["phrases"] / (shared["all_phrases"] + 1),
        "share_of_its_opening": opening,
        "shares_a_figure": shared["figures"] > 0,
        "has_a_new_figure": shared["all_figures"] > shared["figures"],
        "meaning": np.einsum("ij,ij->i", meant.take(later, 0), meant.take(earlier, 0)),
        "days_between": np.log1p(np.where(np.isnan(days), _UNKNOWN_DAYS, days)),
        "one_document": is_one_source,
        "both_open_documents": opens[one] & opens[other],
        "both_define_one_subject": 3 * both_define * np.sqrt(opening * opening[mirrors]),
        "both_give_results": results[both[0]] & results[both[1]],
        "announces_for_another_paper": announces & ~is_one_source,
    }
    return Pairs(later, earlier, mirrors, np.array(list(features.values()), np.float32))


@kernel
def _overlap(
    terms: Rows,
    words: tuple[Runs, Ints, Flags, Floats],
    later: Ints,
    earlier: Ints,
    holder: Ints,
    rows: Records,
) -> None:
    tokens, content_stem, is_figure, idf = words
    for pair in range(len(rows)):
        row, own, other = rows[pair], later[pair], earlier[pair]
        for entry in range(terms.bounds[other], terms.bounds[other + 1]):
            holder[terms.columns[entry]] = other
        for entry in range(terms.bounds[own], terms.bounds[own + 1]):
            term = terms.columns[entry]
            is_shared = np.float32(holder[term] == other)
            if term >= len(is_figure):
                row.phrases += is_shared
                row.all_phrases += 1
            else:
                row.words += is_shared
                row.all_words += 1
                row.rare += is_shared * idf[term]
                row.all_rare += idf[term]
                row.figures += is_shared * is_figure[term]
                row.all_figures += is_figure[term]
        weight = 1 / _MAIN_CLAUSE  # A follow-up opens with its news, and then recaps.
        for token in range(tokens.bounds[own], tokens.bounds[own + 1]):
            stem = content_stem[tokens.ids[token]]
            if stem >= 0:
                row.opening += weight * (holder[stem] == other)
                weight *= math.exp(-1 / _MAIN_CLAUSE)
