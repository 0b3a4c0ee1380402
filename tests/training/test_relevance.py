import json

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import random_array

import comprehensum as cs
from comprehensum.readers.datasets.marks import checksum
from comprehensum.training.closer_look import Contests
from comprehensum.training.vectors import ridge

CROPS = "pears plums figs oats rye beans kale leeks limes hops flax rice".split()  # noqa: SIM905


def cluster(crop, place):
    """The answer is always a question itself, which the shipped weights avoid."""
    texts = [
        f"Growers at {place} sell {crop} in town.",
        f"Do growers at {place} sell {crop} in town?",
        "Rain fell.",
    ]
    return {"id": crop + place, "query": f"Who sells {crop}?", "documents": texts, "answers": ["do growers"]}


def test_training_learns_from_the_users_own_questions(comp, tmp_path):
    (tmp_path / "a.txt").write_text("The weir was mended in May.\n\nThe mill is shut.")
    on_a_file = {"file": "a.txt", "questions": [{"query": "Who owns the weir?", "answers": []}]}
    records = [cluster(crop, place) for crop in CROPS for place in ("Orrin", "Belam")]
    (path := tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, [*records, on_a_file])))
    assert comp("train", "relevance", path, "--files", tmp_path, "-o", tmp_path / "m").code == 0
    texts = ["Growers sell corn in town.", "Do growers sell corn?", "Rain fell."]
    picks = [
        cs.summarize(texts, query="Who sells corn?", sentences=1, models=m) for m in (None, tmp_path / "m")
    ]
    assert [pick.text for pick in picks] == texts[:2]


def test_marked_sentences_teach_what_the_first_look_cannot_see(comp, tmp_path):
    """The two sentences differ in having a figure, which only the network has a feature for."""

    def texts(crop, swap):
        return [f"Growers sell {crop} at {price}." for price in ("market", "40")][:: -1 if swap else 1]

    inputs = {f"{crop}{swap}": (crop, texts(crop, swap)) for crop in CROPS for swap in (0, 1)}
    clusters = [{"id": id, "documents": [*each, "Rain fell."]} for id, (_, each) in inputs.items()]
    (tmp_path / "farms.jsonl").write_text("\n".join(map(json.dumps, clusters)))
    for liked in ("market", "40"):
        asked = {
            id: {"query": f"Do growers sell {crop}?", "best": [checksum(t) for t in each if liked in t]}
            for id, (crop, each) in inputs.items()
        }
        lines = (json.dumps({"set": "farms", "id": id, "questions": [each]}) for id, each in asked.items())
        (path := tmp_path / "q.jsonl").write_text("\n".join(lines))
        assert comp("train", "relevance", path, "--clusters", tmp_path, "-o", tmp_path / liked).code == 0
        for swap in (0, 1):
            found = cs.summarize(texts("corn", swap), query="Do growers sell corn?", models=tmp_path / liked)
            assert liked in found.sentences[0].text


def test_marks_that_name_no_input_are_refused(comp, tmp_path):
    (tmp_path / "farms.jsonl").write_text(json.dumps(cluster("pears", "Orrin")))
    (path := tmp_path / "q.jsonl").write_text(json.dumps({"set": "farms", "id": "x", "questions": []}))
    assert comp("train", "relevance", path, "--clusters", tmp_path, "-o", tmp_path).failed(
        1, "no cluster 'x'"
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_slopes_of_a_contest_are_those_of_its_loss(seed):
    random = np.random.default_rng(seed)
    answers, logits = np.array([1, 0, 0, 0, 1, 1, 0], bool), random.normal(size=7)
    contests = Contests([3, 4], answers, weights := random.random(2))
    shares = [
        np.exp(logits[part])[answers[part]].sum() / np.exp(logits[part]).sum() for part in np.s_[:3, 3:]
    ]
    value, slopes = contests.loss(logits)
    assert value == pytest.approx(-weights @ np.log(shares))
    assert np.allclose(slopes, approx_fprime(logits, lambda each: contests.loss(each)[0]), atol=1e-5)


@pytest.mark.parametrize("files", [1, 4])
def test_any_four_answered_inputs_are_enough(comp, tmp_path, files):
    """Each in a file of its own, or every fourth of one file."""
    lines = []
    for crop in CROPS[:4]:
        (tmp_path / f"{crop}.txt").write_text("\n\n".join(cluster(crop, "Orrin")["documents"]))
        asked = [{"query": f"Who sells {crop}?", "answers": ["do growers"]}] * 5
        others = [cluster(crop, place) | {"answers": ["nobody"]} for place in ("Belam", "Tarn", "Wick")]
        records = [{"file": f"{crop}.txt", "questions": asked}, *others]
        lines.append("".join(f"{json.dumps(each)}\n" for each in records))
    paths = [tmp_path / f"{number}.jsonl" for number in range(files)]
    for number, path in enumerate(paths):
        path.write_text("".join(lines[number::files]))
    assert comp("train", "relevance", *paths, "-o", tmp_path / "m").code == 0


def test_too_few_questions_are_refused(comp, tmp_path):
    (path := tmp_path / "q.jsonl").write_text(json.dumps(cluster("pears", "Orrin")))
    assert comp("train", "relevance", path, "-o", tmp_path / "m").failed(1, "20 answered questions")


@pytest.mark.parametrize("seed", range(3))
def test_ridge_equals_the_closed_form(seed):
    rows = random_array((40, 8), density=0.4, rng=seed).tocsr()
    targets = np.random.default_rng(seed).normal(size=(40, 3)) * [1, 1, 0]
    exact = np.linalg.solve((rows.T @ rows).toarray() + 0.7 * np.eye(8), rows.T @ targets)
    assert np.allclose(ridge(rows, targets, 0.7), exact, atol=1e-5)
