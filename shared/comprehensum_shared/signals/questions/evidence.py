"""The named features that tell whether a sentence answers a query, and whether the input does."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats
from comprehensum_shared.kernels.intern import places_in
from comprehensum_shared.kernels.matching import best_of, cosines, nearby_best, unit
from comprehensum_shared.signals import Features
from comprehensum_shared.signals.questions.form import Form
from comprehensum_shared.signals.questions.index import AMOUNT, TIME, Index, Words
from comprehensum_shared.signals.questions.slips import forgive_slips
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import QUESTION_MARKS

_UNRELATED = 0.25  # the cosine that two words have by chance
_SOURCES, _SHARPNESS, _NAMED, _MOST_NAMES = 3, 6, 0.3, 1.5  # of the two hops
_FADING = 0.75  # of a match, from one paragraph of a section to the next
_SHORT = 6


class Evidence(NamedTuple):
    input: Index
    form: Form
    meaning: Floats
    """The query's vector."""
    likeness: Floats
    """The input's forms by the query's subjects."""
    unasked: Flags
    """The forms that are none of those."""
    features: Floats
    """A row for each feature, and a column for each sentence."""
    of_input: dict[str, float]
    matches: Floats
    """Sentences by the query's subjects, from 0 to 1: the nearest word of the sentence or its heading."""
    weights: Floats
    """How much each subject tells. They sum to 1."""
    best: Floats
    """Each subject's best match in any allowed sentence. It is 1 for its own stem."""
    second_hop: Doubles
    """From 0 to 1: how surely one of the best sentences leads to each."""

    @property
    def matched(self) -> Floats:
        """From 0 to 1: how much of the query each sentence holds."""
        matched: Floats = self.features[0]
        return matched


def gather(index: Index, query: Corpus, form: Form, allowed: Flags) -> Evidence:
    """The answer must be among the `allowed`. Outside English, only stems match."""
    corpus, labels, asked = index.corpus, index.labels, Words(query, index.space)
    subjects, telling = asked.vectors.take(form.subjects, axis=0), asked.lengths.take(form.subjects)
    aims = np.divide(subjects, telling[:, None], dtype=np.float32), query.vocabulary.keys.take(form.subjects)
    (likeness, unasked), (label_likeness, unnamed) = index.words.likeness(*aims), labels.likeness(*aims)
    if corpus.language.code == "en":
        spelled = [query.vocabulary.lowered[at] for at in form.subjects.tolist()]
        forgive_slips(likeness, unasked, index, spelled)
    own = _close(nearest := best_of(corpus.tokens, likeness))
    by_label = _close(best_of(labels.corpus.tokens, label_likeness)).take(labels.of_sentence, axis=0)
    matches = np.maximum(own, by_label)
    holders = np.einsum("ij,ij->j", matches, matches)
    weights = _shares(np.log((len(corpus) + 1) / (holders + 0.5)) * np.sqrt(telling))
    whole = unit(np.add.reduce(asked.vectors.take(query.tokens.ids, axis=0)))
    meaning, with_those_before, lengths = cosines(corpus.tokens, index.words.vectors, whole, index.opens)
    paragraph, passages = corpus.spans.paragraph, np.maximum.reduceat(matches, index.passages)
    matched, named = _weighed(matches, weights), labels.share_in(~unnamed)

    first_hop = matched + _weighed(passages, weights).take(paragraph) + with_those_before + _NAMED * named
    sources = (-first_hop).argsort(kind="stable")[:_SOURCES].tolist()
    first_hop = np.exp(_SHARPNESS * (first_hop - first_hop[sources[0]]))
    labelled, shared = _second_hop(index, index.rarity * unasked, sources, first_hop)
    passage, lacking = nearby_best(first_hop, paragraph, index.opens, _FADING), 1 - matches[sources[0]]
    linked = np.sqrt(np.maximum(passage, np.maximum(labelled, shared)))
    labelled *= 1 - named * named  # a label that the query itself names takes no hop
    toward_lacking = _weighed(index.words.vectors, unit(_weighed(subjects.T, lacking)))
    of_sentences = {
        "words": matched,
        "related_words": _weighed(np.maximum(nearest, matches), weights),
        "words_that_the_best_lacks": _weighed(own, lacking * weights) * linked,
        "meaning": meaning,
        "meaning_that_the_best_lacks": corpus.tokens.sums(toward_lacking) / lengths * linked,
        "meaning_with_those_before": with_those_before,
        "passage": passage,
        "title_named_by_the_best": labelled,
        "shares_a_name_with_the_best": shared,
        **_kinds(index, form, unasked, np.sqrt(linked)),
        "early_in_passage": -np.log1p(corpus.numbers - index.passages.take(paragraph)),
        "not_short": corpus.sizes.words >= _SHORT,
        "not_a_question": ~corpus.ends_with(QUESTION_MARKS),
    }
    best, by_telling = matches[allowed].max(axis=0), _shares(telling)
    wholes = {
        "best_meaning": meaning,
        "best_meaning_with_those_before": with_those_before,
        "best_sentence": _weighed(matches, by_telling),
        "best_passage": _weighed(passages, by_telling)[paragraph],
    }
    of_input = {name: float(each[allowed].max()) for name, each in wholes.items()}
    of_input["words_anywhere"] = float(best @ by_telling)
    features, hop = np.array([*of_sentences.values()], np.float32), np.maximum(labelled, shared)
    return Evidence(index, form, whole, likeness, unasked, features, of_input, matches, weights, best, hop)


def _second_hop(
    index: Index, rarity: Doubles, sources: list[int], strengths: Doubles
) -> tuple[Doubles, Doubles]:
    """How far a sentence's label is named by one of the best elsewhere, and the rare names they share."""
    corpus, vocabulary, theirs = index.corpus, index.corpus.vocabulary, index.labels.corpus.vocabulary
    label_stems = places_in(vocabulary.stems, theirs.keys)
    labelled, shared = np.zeros(len(corpus)), np.zeros(len(corpus))
    for source in sources:
        held = np.zeros(len(vocabulary.stems) + 1, np.bool_)
        held.put(vocabulary.stem_of.take(corpus.tokens.of(source)), True)
        held[-1] = False
        elsewhere = (index.section != index.section[source]) * strengths[source]
        np.maximum(labelled, elsewhere * index.labels.share_in(held.take(label_stems)) ** 2, out=labelled)
        common = corpus.tokens.sums(rarity * held.take(vocabulary.stem_of))
        np.maximum(shared, elsewhere * np.minimum(common, _MOST_NAMES), out=shared)
    return labelled, np.maximum.reduceat(shared, index.passages).take(corpus.spans.paragraph) / _MOST_NAMES


def _kinds(index: Index, form: Form, unasked: Flags, linked: Doubles) -> Features:
    """Whether it has the kind of answer that the query wants, in words that the query lacks."""
    features = dict.fromkeys(("time", "amount", "name"), np.zeros(len(linked)))
    for kind in form.kinds.intersection(features):
        forms = index.is_name if kind == "name" else index.shapes & (TIME if kind == "time" else AMOUNT) > 0
        features[kind] = (index.corpus.tokens.sums(forms & unasked) > 0) * linked
    return {f"has_the_{kind}_wanted": feature for kind, feature in features.items()}


def _close(likeness: Floats) -> Floats:
    return np.maximum((likeness - _UNRELATED) / (1 - _UNRELATED), 0)


def _weighed(rows: Floats, weights: Floats) -> Floats:
    sums: Floats = np.einsum("ij,j", rows, weights)
    return sums


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / np.add.reduce(weights)
    return shares
