from pathlib import Path

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_corpus, as_query
from comprehensum_shared.kernels.evidence import OF_INPUT, OF_SENTENCE
from comprehensum_shared.kernels.finalists import OF_FINALIST
from comprehensum_shared.signals.questions.evidence import gather
from comprehensum_shared.signals.questions.finalists import describe, likeliest
from comprehensum_shared.signals.questions.form import form_of
from comprehensum_shared.signals.questions.index import Index, words_of
from comprehensum_shared.signals.space import Space
from naive.questions import Asked

EXAMPLES = Path(__file__).parents[3] / "examples"
WRITERS = [
    cs.Document(
        "a", "Ilka Brandt is a writer. She was born in Graz in 1950.\n\nWas she rich?", "Ilka Brandt"
    ),
    cs.Document("b", "Salt Orchard is a novel by Ilka Brandt. It sold 900 copies.", "Salt Orchard"),
    cs.Document.from_sentences("c", ["", "...", "Omar Tull left Graz because it rained."]),
]


@pytest.mark.parametrize(
    ("source", "text", "language"),
    [
        ("bridge", "Who owns the barge, and why did it hit the pier?", "en"),
        ("bridge", "How long will the Sefton Bridge be shut?", "en"),
        ("annual-report.md", "When did revenue rise, and how much?", "en"),
        (WRITERS, "Where was the author of Salt Orchard born?", "en"),
        (WRITERS, "What is Salt Orchard?", "en"),
        (
            ["A dam, a wall, is called the weir.", "The weir, a dam, broke.", "A weir broke."],
            "What is a weir?",
            "en",
        ),
        (WRITERS, "Wo liegt Graz?", "de"),
        (["Rain fell.", "Figs ripen."], "rain", "en"),
    ],
)
def test_each_feature_equals_its_definition(source, text, language):
    corpus = as_corpus(cs.read(EXAMPLES / source) if isinstance(source, str) else source, language)
    index, form = Index(corpus, Space(corpus.vectors)), form_of(query := as_query(text, language))
    chance = np.random.default_rng(0)
    allowed = corpus.has_words & ((chance.random(len(corpus)) < 0.8) | (corpus.numbers == 0))
    logits = np.where(allowed, 4 * chance.normal(size=len(corpus)), -np.inf)
    finalists, naive = likeliest(logits, 45), Asked(index, words_of(query, index.space), form)
    evidence = gather(index, query, form, allowed)
    expected = naive.of_sentences() | naive.of_finalists(logits, finalists) | naive.of_input(allowed)
    columns = describe(evidence, logits, finalists, 0).T
    for at, name in enumerate(OF_SENTENCE.names + OF_FINALIST.names + OF_INPUT.names):
        assert np.allclose(columns[at], np.broadcast_to(expected[name], len(corpus))[finalists], atol=1e-4), (
            name
        )
