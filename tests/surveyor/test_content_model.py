from collections import Counter
from math import log

import numpy as np
import pytest

from comprehensum import Document
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor import content_model, emissions, subtopics
from comprehensum_surveyor.tuning import Tuning
from planted import START, TRANSITIONS, planted


def build(documents):
    corpus = Corpus.build(documents, "en")
    return corpus, np.arange(len(corpus), dtype=np.int32)


def fit(corpus, sentences):
    communities = subtopics.communities(Space(corpus.vectors), sentences, Tuning.neighbours)
    return content_model.fit(corpus, sentences, communities, Tuning())


def test_recovers_a_planted_hmm():
    documents, states = planted(60)
    corpus, every = build(documents)
    model = fit(corpus, every)
    found = np.array([Counter(model.labels[states == state]).most_common(1)[0][0] for state in range(4)])
    assert len(set(found)) == 4
    assert np.mean(found[states] == model.labels) > 0.97
    np.testing.assert_allclose(model.transitions[0, found], START, atol=0.1)
    np.testing.assert_allclose(model.transitions[np.ix_(found + 1, found)], TRANSITIONS, atol=0.1)
    np.testing.assert_allclose(model.transitions.sum(axis=1), 1)


@pytest.mark.parametrize(("count", "length"), [(20, 15), (1, 300)])
def test_re_estimation_mends_wrong_labels(count, length):
    documents, states = planted(count, length)
    corpus, every = build(documents)
    wrong = np.where(every % 4 == 0, (states + 1) % 4, states).astype(np.int32)
    model = content_model.fit(corpus, every, wrong, Tuning())
    agreed = Counter(zip(states, model.labels, strict=True)).most_common(4)
    assert sum(count for _, count in agreed) > 0.97 * len(states)
    assert 70 <= model.moved <= 80


def test_transitions_skip_document_ends_gaps_and_the_etcetera_state():
    corpus, _ = build([Document.from_sentences(name, ["One two."] * 5) for name in "ab"])
    sentences, states = np.array([0, 1, 2, 4, 5, 6, 7]), np.array([0, 0, 1, 0, 1, -1, 0])
    counts = np.array([[1, 1], [1, 1], [0, 0]]) + Tuning.transition_smoothing
    expected = counts / counts.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(
        content_model.count_transitions(corpus, sentences, states, 2, Tuning()), expected
    )


@pytest.mark.parametrize("seed", range(4))
def test_emissions_follow_their_formula(seed):
    chance = np.random.default_rng(seed)
    words = [chance.choice(list("bcfghjkpqr"), size).tolist() for size in (*chance.integers(1, 9, 10), 400)]
    corpus, every = build([Document.from_sentences("a", [", ".join(sentence) for sentence in words])])
    states, folds = chance.integers(-1, 3, len(words)).astype(np.int32), np.array([0, 1, 4, 11])
    mu, beta = Tuning.unigram_smoothing, Tuning.bigram_smoothing
    pairs = [list(zip(["^", *sentence], sentence, strict=False)) for sentence in words]
    background = Counter({word for sentence in words for word in sentence})
    background.update(word for s in every[states >= 0] for word in words[s])
    fold = np.searchsorted(folds, every, "right")
    expected = np.zeros((len(words), 3))
    for sentence, state in np.ndindex(expected.shape):
        seen = [
            pair for other in every[(states == state) & (fold != fold[sentence])] for pair in pairs[other]
        ]
        firsts, seconds, both = Counter(v for v, _ in seen), Counter(w for _, w in seen), Counter(seen)
        for v, w in pairs[sentence]:
            unigram = (seconds[w] + mu * background[w] / background.total()) / (len(seen) + mu)
            expected[sentence, state] += log((both[v, w] + beta * unigram) / (firsts[v] + beta))
    found = emissions.log_emissions(emissions.read_bigrams(corpus, every), folds, states, 3, Tuning())
    np.testing.assert_allclose(found, expected)


def test_documents_on_unrelated_subjects_keep_their_own_subtopics():
    chance = np.random.default_rng(0)
    documents = [
        Document.from_sentences(
            name, [" ".join(f"{name}{n}" for n in chance.integers(25, size=9)) for _ in range(12)]
        )
        for name in "bcdfgh"
    ]
    corpus, every = build(documents)
    labels = fit(corpus, every).labels
    assert len(set(labels)) == len(set(zip(labels, corpus.spans.document, strict=True))) >= 6
