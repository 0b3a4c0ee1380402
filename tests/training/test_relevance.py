import json

import numpy as np
import pytest
from scipy.sparse import random_array

import comprehensum as cs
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


def test_too_few_questions_are_refused(comp, tmp_path):
    (path := tmp_path / "q.jsonl").write_text(json.dumps(cluster("pears", "Orrin")))
    assert comp("train", "relevance", path, "-o", tmp_path / "m").failed(1, "20 answered questions")


@pytest.mark.parametrize("seed", range(3))
def test_ridge_equals_the_closed_form(seed):
    rows = random_array((40, 8), density=0.4, rng=seed).tocsr()
    targets = np.random.default_rng(seed).normal(size=(40, 3)) * [1, 1, 0]
    exact = np.linalg.solve((rows.T @ rows).toarray() + 0.7 * np.eye(8), rows.T @ targets)
    assert np.allclose(ridge(rows, targets, 0.7), exact, atol=1e-5)
