import json
import random
from collections import Counter
from dataclasses import astuple

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

from comprehensum.cli import main
from comprehensum.evaluation import Scorer, evaluate
from comprehensum.evaluation.dangling import dangling_rate, read_labelled
from comprehensum.evaluation.intervals import bootstrap
from comprehensum.readers.datasets.clusters import Cluster
from comprehensum_shared.errors import InputError, OptionError

CLUSTERS = [Cluster("a", (), references=("red fox ran home",)), Cluster("b", (), references=("owl sat up",))]


def write(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)


@pytest.fixture
def clusters(tmp_path):
    return write(
        tmp_path / "c.jsonl", *({"id": c.id, "documents": [], "references": c.references} for c in CLUSTERS)
    )


@pytest.mark.parametrize(
    "text", ["The mill shut.", "Мост закрыт", "桥今天关闭了。", "पुल बंद है", "Closed", "!!!"]
)
def test_a_text_scores_one_against_itself(text):
    assert astuple(Scorer([text, text]).score(text)) == ((1, 1, 1),) * 3


def test_other_scripts_match_in_part():
    assert Scorer("Мост закрыт").score("МОСТ открыт").rouge1.recall == 0.5
    assert Scorer("大桥关闭").score("大桥开放").rouge2.recall == pytest.approx(1 / 3)
    assert Scorer("caf\u00e9 open").score("cafe\u0301").rouge1.recall == 0.5


def test_references_are_pooled_not_averaged_or_picked():
    score = Scorer(["p q", "p r s t u v"]).score("p q z")
    assert astuple(score.rouge1) == pytest.approx((3 / 8, 3 / 6, 3 / 7))
    assert score.rouge2.recall == pytest.approx(1 / 6)


@pytest.mark.parametrize("seed", range(20))
def test_scores_equal_a_plain_count_and_the_library(seed):
    rng = random.Random(seed)
    summary, *references = (" ".join(rng.choices("abcde", k=rng.randint(2, 30))) for _ in range(4))

    def bigrams(text):
        return Counter(text[at : at + 3] for at in range(0, len(text) - 2, 2))

    matches = sum((bigrams(summary) & bigrams(reference)).total() for reference in references)
    total = sum(bigrams(reference).total() for reference in references)
    assert Scorer(references, rouge_l=False).score(summary).rouge2.recall == pytest.approx(matches / total)
    precision, recall, f = RougeScorer(["rougeL"]).score(references[0], summary)["rougeL"]
    assert astuple(Scorer(references[0]).score(summary).rougeL) == pytest.approx((recall, precision, f))


def test_words_are_stemmed_and_stop_words_kept():
    assert Scorer("the bridges were re-opening").score("The bridge opened.").rouge1.recall == 3 / 5


@pytest.mark.parametrize("cut", [{"words": 2}, {"chars": 5}, {"bytes": 7}])
def test_both_sides_are_cut(cut):
    assert astuple(Scorer("éé \r\n bb cc", **cut).score("éé cc bb").rouge1) == (0.5, 0.5, 0.5)


@pytest.mark.parametrize("cut", [{"words": 0}, {"bytes": -1}, {"words": 5, "chars": 5}])
def test_a_wrong_cut_is_refused(cut):
    with pytest.raises(OptionError):
        Scorer("a", **cut)


def test_a_book_is_too_long_for_rouge_l():
    with pytest.raises(InputError, match="too many for ROUGE-L"):
        Scorer("a " * 6000).score("a " * 6000)


def test_the_interval_is_seeded_and_as_wide_as_theory_says():
    values = np.random.default_rng(1).normal(size=900).tolist()
    estimate = bootstrap(values)
    assert estimate == bootstrap(values[::-1])
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 * np.std(values) / 30, rel=0.08)
    assert astuple(bootstrap([0.25] * 9)) == astuple(bootstrap([0.25])) == (0.25,) * 3


def test_a_missing_summary_scores_zero():
    partial = evaluate(CLUSTERS, {"a": "red fox ran home"})
    assert (partial.rouge1.recall.mean, partial.missing) == (0.5, ("b",))
    whole = evaluate(CLUSTERS[::-1], {"a": "red fox ran home", "b": "owl sat up"})
    assert astuple(whole.minus(partial, "rouge2")) == (0.5, 0, 1)


@pytest.mark.parametrize(
    ("given", "summaries", "cause"),
    [
        (CLUSTERS, {"a": "x", "z": "x"}, "no cluster has the id of the summary 'z'"),
        (CLUSTERS * 2, {"a": "x"}, "two clusters have the id 'a'"),
        ([Cluster("a", (), references=(" ",))], {"a": "x"}, "cluster 'a': there is no reference"),
        ([], {}, "no clusters"),
    ],
)
def test_mismatches_are_errors(given, summaries, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(given, summaries)


def test_the_command_scores_batch_output_beside_other_systems(tmp_path, clusters, capsys):
    ours = write(
        tmp_path / "ours.jsonl",
        {"format_version": 1, "id": "a", "text": "red fox"},
        {"format_version": 1, "id": "b", "error": "owl sat up"},
        {"format_version": 1, "id": None, "error": "not valid JSON"},
    )
    theirs = write(
        tmp_path / "theirs.jsonl",
        *({"system": "\x1b[1mX", "id": c.id, "summary": c.references} for c in CLUSTERS),
    )
    assert main(["evaluate", clusters, ours, theirs, "--against", "ours", "--format", "json"]) == 0
    out, err = capsys.readouterr()
    first, second = json.loads(out)["systems"]
    assert (first["system"], first["missing"], first["rouge1"]["recall"]["mean"]) == ("ours", ["b"], 0.25)
    assert second["difference"]["rouge1"]["mean"] == 0.75
    assert "no summary of 1 of 2 clusters" in err
    assert main(["evaluate", clusters, ours, theirs, "--words", "2"]) == 0
    table = capsys.readouterr().out
    assert "ours (1 missing)     50.00 [0.00, 100.00]" in table
    assert "\x1b" not in table


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([{"id": "a", "summary": "x"}] * 2, "line 2: a second summary of 'a'"),
        ([{"id": "a", "documents": []}], 'expected a "summary"'),
        ([{"format_version": 2, "id": "a", "text": "x"}], "format 2"),
        ([], "no summaries"),
    ],
)
def test_the_command_refuses_doubtful_summaries(tmp_path, clusters, capsys, records, cause):
    assert main(["evaluate", clusters, write(tmp_path / "s.jsonl", *records)]) == 1
    out, err = capsys.readouterr()
    assert cause in err
    assert (out, err.count("\n")) == ("", 1)


def test_published_ids_match_nist_folders(tmp_path, capsys):
    (tmp_path / "d39001t").mkdir()
    (tmp_path / "d39001t/W1").write_text("<TEXT>A mill shut.</TEXT>")
    (tmp_path / "D39001.M.100.T.A").write_text("mill shut")
    summaries = write(tmp_path / "s.jsonl", {"id": "D39001", "summary": "mill"})
    assert main(["evaluate", str(tmp_path), summaries]) == 0
    assert "50.00 [50.00, 50.00]" in capsys.readouterr().out


def test_dangling_rate(tmp_path):
    sentences = [
        {"text": "Ada sang.", "paragraph": 0, "needs": []},
        {"text": "She bowed.", "paragraph": 0, "needs": [{"sentence": 0}]},
        {"text": "That was all.", "paragraph": 1, "needs": [{"sentence": 1}]},
    ]
    (item,) = read_labelled(write(tmp_path / "g.jsonl", {"id": "g", "sentences": sentences}))
    assert item.document.text == "Ada sang. She bowed.\n\nThat was all."
    assert dangling_rate([item] * 2, [[1, 2], [0, 1, 2]]) == 1 / 5
    with pytest.raises(InputError, match="line 1: sentence 0 needs"):
        list(read_labelled(write(tmp_path / "g.jsonl", {"id": "g", "sentences": sentences[1:]})))
