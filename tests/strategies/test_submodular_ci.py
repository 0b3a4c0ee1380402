import random

import numpy as np
import pytest

import comprehensum as cs
from naive.equation_4 import equation_4
from naive.optimize import greedy
from planted import word

SUBJECTS = [0] * 5 + [1] * 4


def two_subjects(seed):
    chance = random.Random(seed)
    return [" ".join(word(subject, n) for n in chance.sample(range(16), 7)) + "." for subject in SUBJECTS]


def summarize(texts, **options):
    return cs.summarize(cs.Document.from_sentences("d", texts), "submodular-ci", language="en", **options)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "weights",
    [
        {"saturation": 7, "diversity": 6, "independence": 1.4},
        {"saturation": 1, "diversity": 0, "independence": 0},
        {"saturation": 2, "diversity": 30, "independence": 6},
    ],
)
def test_the_objective_is_equation_4(seed, weights):
    sentences = two_subjects(seed)
    summary = summarize(sentences, sentences=3, **weights)
    analysis = cs.analyze(cs.Document.from_sentences("d", sentences), language="en")
    value = equation_4(sentences, SUBJECTS, [s.independence for s in analysis.sentences], 3, **weights)
    assert summary.value == pytest.approx(value([s.index for s in summary.sentences]), rel=1e-4)
    assert summary.value == pytest.approx(value(greedy(value, np.ones(9), 3)), rel=1e-4)


def test_diversity_reaches_a_small_subject_that_coverage_passes_over():
    large = [f"Harbour ferry timetable {detail}." for detail in (f"q{n}a q{n}b" for n in range(7))]
    small = [f"Orchard {detail}." for detail in (f"r{n}a r{n}b r{n}c r{n}d" for n in range(2))]
    texts = [*large[:6], *small, *large[6:]]
    options = {"sentences": 2, "saturation": 1000, "independence": 0}
    assert "Orchard" not in summarize(texts, diversity=0, **options).text
    assert "Orchard" in summarize(texts, diversity=100, **options).text
