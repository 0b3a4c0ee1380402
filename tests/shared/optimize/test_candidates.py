"""The order in which a strategy's wishes give way."""

from dataclasses import replace

import numpy as np

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum_shared.optimize.candidates import first_that_fits
from comprehensum_shared.optimize.task import Picks
from comprehensum_shared.signals.quality import SOUND

PAPER = [
    "Ada Voss measured lichens on forty granite boulders.",
    "However, she found no lichens on the youngest of them.",
    "In this paper we date twelve glacial moraines by lichens.",
    "Lichen growth",
    "* * *",
    "They are all younger than three centuries, see Table 2.",
]


def offered(task, **wishes):
    seen = []
    first_that_fits(task, lambda candidates: seen.append(candidates) or Picks([]), **wishes)
    return seen


def task_of(sentences):
    return as_task(cs.Document.from_sentences("d", sentences), Length(30, "words"), "en")


def test_contexts_give_way_then_generality_then_quality():
    attempts = offered(replace(task_of(PAPER), quality_bar=SOUND), max_context=0, general=True)
    assert [(each.listed.tolist(), each.contexts is not None) for each in attempts] == [
        ([0], True),
        ([0, 1], False),
        ([0, 1, 2, 5], False),
        ([0, 3], True),
        ([0, 1, 3], False),
        ([0, 1, 2, 3, 5], False),
    ]


def test_a_shortlist_holds_the_best_of_each_ranking_and_their_contexts():
    sentences = [*PAPER[:2], *(f"Boulder b{n}x carries moss m{n}x and fern f{n}x." for n in range(60))]
    candidates = offered(replace(task_of(sentences), least_pool=0), max_context=3)[0]
    half, rising = candidates.most_listed // 2, np.arange(62.0)
    best = candidates.shortlisted(rising, np.where(rising > 0, -rising, -99))
    assert best.listed.tolist() == [*range(1, half + 1), *range(62 - half, 62)]
    assert best.pool[best.needs.of(1)].tolist() == [0]


def test_fragments_stay_out_while_sentences_can_fill_the_budget():
    assert "Lichen growth" not in cs.summarize(cs.Document.from_sentences("d", PAPER), "lead", words=10).text
    assert "Lichen growth" in cs.summarize(cs.Document.from_sentences("d", PAPER), "lead", words=40).text
