import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum.strategies.coherent import coverage, features
from comprehensum.strategies.coherent.model import MODEL, chances
from comprehensum.strategies.coherent.tuning import Tuning

REPORTS = [
    "Frost ruined the apricot harvest in the Orrin valley. Growers lost half of the apricot harvest.",
    "The apricot harvest failed after a late frost. Prices doubled. No reason was given. Growers want aid.",
    "Growers in the Orrin valley asked the ministry for aid after frost killed the blossom on their trees.",
]


def signals_of(texts):
    return as_task(texts, Length(100, "words"), "en").signals


def test_the_network_kernel_equals_matrix_products():
    model, rng = MODEL.load(), np.random.default_rng(0)
    concepts = features.measure_concepts(signals_of(REPORTS), 100)
    values = rng.normal(0, 2, (features.FEATURES, 300)).astype(np.float32)
    presence = rng.random(300).astype(np.float32)
    frost = np.full(300, concepts.corpus.vocabulary.id_of("frost"), np.int32)
    clipped = np.clip(values.T, model["lowest"], model["highest"])
    logits = (
        np.maximum(clipped @ model["hidden"].T + model["hidden_bias"], 0) @ model["output"]
        + model["output_bias"]
    )
    found = chances(concepts._replace(terms=frost, features=values, presence=presence), model)
    np.testing.assert_allclose(found, presence / (1 + np.exp(-logits.clip(-20, 20))), rtol=1e-3)


def test_a_very_large_input_is_described_by_whole_documents_from_all_over_it(monkeypatch):
    monkeypatch.setattr(features, "MOST_SENTENCES", 40)
    texts = [
        f"The {fruit} crop failed. Growers of {fruit} want aid."
        for fruit in ("plum", "pear")
        for _ in range(50)
    ]
    concepts = features.measure_concepts(signals := signals_of(texts), 100)
    mentions = dict(zip(concepts.terms.tolist(), concepts.mentions.tolist(), strict=True))
    counts = [mentions[signals.corpus.vocabulary.id_of(stem)] for stem in ("plum", "pear", "crop", "aid")]
    assert counts == [20, 20, 20, 20]


def test_a_small_words_bias_moves_only_the_concepts_that_hold_it():
    concepts = features.measure_concepts(signals_of(REPORTS), 100)
    plain = MODEL.load() | {
        "small_words": np.frombuffer(b"after", np.uint8),
        "habits": np.zeros((3, 2), "f4"),
    }
    biased = plain | {"habits": np.array([[0, 1], [0, 1], [0, 1]], "f4")}
    raised = concepts.terms[chances(concepts, biased) > chances(concepts, plain)]
    after = concepts.corpus.vocabulary.stem_of[concepts.corpus.vocabulary.forms.index("after")]
    terms = concepts.corpus.terms
    assert raised.tolist() == np.flatnonzero((terms.left == after) | (terms.right == after)).tolist()


def test_a_reprinted_sentence_counts_once():
    def mentions(texts):
        signals = signals_of(texts)
        return features.measure_concepts(signals, 100).mentions[signals.corpus.vocabulary.id_of("ministri")]

    assert mentions([*REPORTS, REPORTS[2]]) == mentions(REPORTS) == 1
    assert mentions([*REPORTS, "The ministry refused.", "The ministry refused."]) == 3


def test_features_count_mentions_and_documents():
    signals = signals_of(REPORTS)
    concepts, id_of = features.measure_concepts(signals, 100), signals.corpus.vocabulary.id_of
    for stem, mentions, documents in [("apricot", 3, 2), ("frost", 3, 3), ("price", 1, 1)]:
        assert concepts.mentions[id_of(stem)] == mentions
        assert concepts.features[concepts.names.index("document_share"), id_of(stem)] == pytest.approx(
            documents / 3
        )


def test_features_name_no_word():
    renamed = [text.replace("apricot", "pumpkin").replace("Orrin", "Belam") for text in REPORTS]
    before, after = (features.measure_concepts(signals_of(texts), 100) for texts in (REPORTS, renamed))
    by_use = [not any(part in name for part in ("telling", "meaning", "_to_")) for name in before.names]
    np.testing.assert_allclose(before.features[by_use], after.features[by_use], atol=0.2)


def test_each_mention_earns_a_share_of_the_last():
    terms, rng = signals_of(REPORTS * 2).corpus.terms, np.random.default_rng(0)
    worth = (rng.random(len(terms.left)) * (rng.random(len(terms.left)) < 0.8)).astype(np.float32)
    picks = np.array([0, 1, 2, 7], np.int32)
    expected = 0
    for term, count in enumerate(terms.counts.take(picks).column_sums()):
        kind = int(term >= terms.stems)
        lasting = Tuning().repeat[kind] * worth[term]
        expected += Tuning().weight[kind] * worth[term] * sum(lasting**n for n in range(int(count)))
    objective = coverage.concept_coverage(
        terms.counts, terms.stems, worth, np.ones(terms.counts.height), Tuning()
    )
    assert objective.at(picks)[0] == pytest.approx(expected, rel=1e-4)


def test_a_gap_is_not_stuffed_with_filler():
    for words in range(15, 45):
        text = cs.summarize(REPORTS, "coherent", words=words).text
        assert text.count("No reason") == text.count("Prices doubled. No reason")


def test_reviews_without_full_stops_get_a_line_each():
    reviews = ["the zip broke in a week", "roomy and light to carry", "the zip sticks and then splits"]
    assert sorted(cs.summarize(reviews).text.split("\n")) == sorted(reviews)
