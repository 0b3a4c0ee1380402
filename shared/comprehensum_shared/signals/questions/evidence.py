"""The named features that tell whether a sentence answers a query, and whether the input does."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints
from comprehensum_shared.kernels.matching import best_of, cosines, unit
from comprehensum_shared.signals.questions.form import Form
from comprehensum_shared.signals.questions.index import Index, Words
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import MONTHS, NUMBER_WORDS, WEEKDAYS

_UNRELATED = 0.25  # the cosine that two words have by chance
_SOURCES, _SHARPNESS, _NAMED, _MOST_NAMES = 3, 6, 0.3, 1.5  # of the two hops
_SHORT = 6
_DATES = frozenset({*MONTHS, *WEEKDAYS})

Features = dict[str, NDArray[Any]]


class Evidence(NamedTuple):
    of_sentences: Features
    of_input: dict[str, float]
    matches: Floats
    """Sentences by the query's subjects, from 0 to 1: the nearest word of the sentence or its heading."""
    weights: Floats
    """How much each subject tells. They sum to 1."""
    best: Floats
    """Each subject's best match in any allowed sentence. It is 1 for its own stem."""


def gather(index: Index, query: Corpus, form: Form, allowed: Flags) -> Evidence:
    """The answer must be among the `allowed`. Outside English, only stems match."""
    corpus, labels, label_of, asked = index.corpus, index.labels, index.label_of, Words(query, index.space)
    likeness, label_likeness = _likeness(index.words, asked, form), _likeness(labels, asked, form)
    nearest, by_label = (
        best_of(corpus.tokens, likeness),
        _close(best_of(labels.corpus.tokens, label_likeness)),
    )
    own = _close(nearest)
    matches = np.maximum(own, by_label[label_of])
    holders, telling = np.einsum("ij,ij->j", matches, matches), asked.lengths[form.subjects]
    weights = _shares(np.log1p((len(corpus) - holders + 0.5) / (holders + 0.5)) * np.sqrt(telling))
    whole = unit(asked.vectors[query.tokens.ids].sum(axis=0))
    unlabelled = unit(np.einsum("ij,jk", 1 - by_label, asked.vectors[form.subjects]))
    meaning, beyond_label, with_those_before = cosines(
        corpus.tokens, index.words.vectors, whole, label_of, unlabelled, index.opens
    )
    paragraph, passages = corpus.spans.paragraph, np.maximum.reduceat(matches, index.passages)
    matched, named = _weighed(matches, weights), _share_of_label(index, (label_likeness == 1).any(axis=1))
    first_hop = matched + _weighed(passages, weights)[paragraph] + with_those_before + _NAMED * named
    first_hop = np.exp(_SHARPNESS * (first_hop - first_hop.max()))
    sources = np.argsort(-first_hop, kind="stable")[:_SOURCES].astype(np.int32)
    unasked = np.asarray((likeness < 1).all(axis=1))
    labelled, shared = _second_hop(index, index.is_name & unasked, sources, first_hop)
    passage, shared = (np.maximum.reduceat(each, index.passages)[paragraph] for each in (first_hop, shared))
    linked = np.sqrt(np.maximum.reduce([passage, labelled, shared / _MOST_NAMES]))
    of_sentences = {
        "words": matched,
        "related_words": _weighed(np.maximum(nearest, matches), weights),
        "words_that_the_best_lacks": _weighed(own, (1 - matches[sources[0]]) * weights) * linked,
        "meaning": meaning,
        "meaning_beyond_heading": beyond_label,
        "meaning_with_those_before": with_those_before,
        "passage": passage,
        "title_named_by_the_best": labelled * (1 - named**2),
        "shares_a_name_with_the_best": shared,
        **{name: has * np.sqrt(linked) for name, has in _kinds(index, form, unasked).items()},
        "early_in_passage": -np.log1p(corpus.numbers - index.passages[paragraph]),
        "not_short": corpus.sizes.words >= _SHORT,
        "not_a_question": ~corpus.ends_with("?？؟"),
    }
    best, by_telling = matches[allowed].max(axis=0), _shares(telling)
    of_input = {
        "best_meaning": meaning[allowed].max(),
        "best_meaning_with_those_before": with_those_before[allowed].max(),
        "best_sentence": _weighed(matches, by_telling)[allowed].max(),
        "best_passage": _weighed(passages, by_telling)[paragraph[allowed]].max(),
        "words_anywhere": best @ by_telling,
    }
    return Evidence(of_sentences, of_input, matches, weights, best)


def _likeness(words: Words, asked: Words, form: Form) -> Floats:
    """Forms by subjects: their cosine, which stays below 1, or 1 where they have one stem."""
    likeness: Floats = np.einsum("ij,kj->ik", words.vectors, unit(asked.vectors[form.subjects]))
    likeness *= (0.99 * words.is_content / words.lengths)[:, None]
    ours, theirs = words.corpus.vocabulary, asked.corpus.vocabulary
    stems = theirs.stems_in(ours)[theirs.stem_of[form.subjects]]
    stems[stems < 0] = -2
    likeness[ours.stem_of[:, None] == stems] = 1
    return likeness


def _second_hop(index: Index, names: Flags, sources: Ints, strengths: Doubles) -> tuple[Doubles, Doubles]:
    """How far a sentence's label is named by one of the best elsewhere, and the rare names they share."""
    corpus, section, theirs = index.corpus, index.opens.cumsum(), index.labels.corpus.vocabulary
    vocabulary = corpus.vocabulary
    label_stems = np.append(theirs.stems_in(vocabulary), -1)[theirs.stem_of]
    rarity = (
        np.append(corpus.idf[: corpus.terms.stems] / corpus.idf.max(), 0)[vocabulary.stem_of] ** 3 * names
    )
    labelled, shared = np.zeros((2, len(corpus)))
    for source in sources:
        held = np.zeros(len(vocabulary.stems) + 1, np.bool_)
        held[vocabulary.stem_of[corpus.tokens.of(source)]] = True
        held[-1] = False
        elsewhere = (section != section[source]) * strengths[source]
        labelled = np.maximum(labelled, elsewhere * _share_of_label(index, held[label_stems]) ** 2)
        common = corpus.tokens.sums(rarity * held[vocabulary.stem_of])
        shared = np.maximum(shared, elsewhere * np.minimum(common, _MOST_NAMES))
    return labelled, shared


def _kinds(index: Index, form: Form, unasked: Flags) -> Features:
    """Whether it has the kind of answer that the query wants, in words that the query lacks."""
    corpus, vocabulary = index.corpus, index.corpus.vocabulary
    features = dict.fromkeys(("time", "amount", "name"), np.zeros(len(corpus)))
    if form.kinds:
        times = vocabulary.forms_among(_DATES)
        figures = vocabulary.forms_of(vocabulary.is_figure)
        for at in np.flatnonzero(figures).tolist():
            times[at] = len(year := vocabulary.forms[at].removesuffix("s")) == 4 and "1000" <= year < "2100"
        for kind in form.kinds:
            forms = index.is_name if kind == "name" else figures | vocabulary.forms_among(NUMBER_WORDS)
            counts = corpus.tokens.sums((times if kind == "time" else forms & ~times) & unasked)
            features[kind] = np.minimum(counts, 1)
    return {f"has_the_{kind}_wanted": feature for kind, feature in features.items()}


def _share_of_label(index: Index, forms: Flags) -> Doubles:
    """For each sentence, how much of its label is in these forms."""
    tokens, every = index.labels.corpus.tokens, index.labels.lengths * index.labels.is_content.astype(float)
    return (tokens.sums(every * forms) / np.maximum(tokens.sums(every), 1e-30))[index.label_of]


def _close(likeness: Floats) -> Floats:
    return np.maximum((likeness - _UNRELATED) / (1 - _UNRELATED), 0)


def _weighed(rows: Floats, weights: Floats) -> Floats:
    sums: Floats = np.einsum("ij,j", rows, weights)
    return sums


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum()
    return shares
