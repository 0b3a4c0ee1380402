import json

import numpy as np
import pytest

from comprehensum.cli import main
from comprehensum.readers.datasets.conllu import read_folder
from comprehensum.training import independence as training
from comprehensum_shared.discourse import weights
from comprehensum_shared.discourse.independence import MODEL, Crf, independence
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document

NOUNS = ["ferry", "barge", "trawler", "yacht", "tanker", "canoe"]

# Word, universal tag, Penn tag, head, relation, notes. The connective's numbers count words in the document.
STORY = """
Ada PROPN NNP 2 nsubj Entity=(1-person-new)
bought VERB VBD 0 root _
a DET DT 4 det Entity=(2-object-new
NOUN NOUN NN 2 obj Entity=2)

She PRON PRP 2 nsubj Entity=(1-person-giv:act)
smiled VERB VBD 0 root _

The DET DT 2 det Entity=(2-object-giv:inact
NOUN NOUN NN 3 nsubj Entity=2)
sank VERB VBD 0 root Entity=(3-event-new)

This PRON DT 2 nsubj Entity=(3-event-giv:act)
hurt VERB VBD 0 root _

However ADV RB 3 advmod PDTB=Explicit:Comparison.Concession:however:12:10-11:13-14
rain NOUN NN 3 nsubj _
fell VERB VBD 0 root _
"""


def conllu(noun):
    blocks = []
    for block in STORY.strip().split("\n\n"):
        rows = [line.split() for line in block.split("\n")]
        lines = [
            "\t".join([str(n), word.replace("NOUN", noun), "_", tag, penn, "_", head, relation, "_", notes])
            for n, (word, tag, penn, head, relation, notes) in enumerate(rows, 1)
        ]
        blocks.append("\n".join(lines))
    return f"# newdoc id = {noun}\n" + "\n\n".join(blocks) + "\n\n"


def annotated_folder(tmp_path, change=str):
    folder = tmp_path / "annotated"
    folder.mkdir()
    (folder / "boats.conllu").write_text(change("".join(map(conllu, NOUNS * 3))), encoding="utf-8")
    return folder


def labelled(noun):
    """Labels that the shipped model would not give: a question is dependent, and "He" is not."""
    pairs = [(f"He sold a {noun}.", True), (f"Who wants a {noun}?", False), ("Is rain likely?", False)]
    return [{"text": text, "independent": label} for text, label in [*pairs, ("He left.", True)] * 3]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return str(path)


def corpus_of(*sentences):
    return Corpus.build([Document.from_sentences("a", sentences)], "en")


@pytest.mark.parametrize("change", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_annotations_become_distances(tmp_path, change):
    documents = read_folder(annotated_folder(tmp_path, change))
    assert len(documents) == 18
    assert [labels[0].reach for labels in documents[0].labels] == [0, 1, 2, 1, 1]


def test_train_discourse(tmp_path, capsys):
    models = tmp_path / "models"
    assert main(["train", "discourse", str(annotated_folder(tmp_path)), "-o", str(models)]) == 0
    assert "link recall     1.000" in capsys.readouterr().out
    assert len(weights.MODEL.load(models)["held_out"]) == 90
    discourse = Discourse(corpus_of("Ada bought a tug", "She smiled", "The tug sank", "rain fell"), models)
    assert [discourse.explain(s) for s in (1, 2, 3)] == [
        [(0, "coreference", "She")],
        [(0, "entity", "The tug")],
        [],
    ]


def test_the_crf_learns_from_held_out_evidence_where_there_is_some(tmp_path):
    corpus = corpus_of("Rain fell.", "Snow fell.")
    known = {"fingerprints": training.fingerprints(corpus)[1:], "held_out": [0.9]}
    weights.MODEL.save(tmp_path, {**weights.MODEL.load(), **known})
    discourse = Discourse(corpus, tmp_path)
    assert [item["evidence"] > 0 for item in training.crf_items(discourse, paper=False)] == [True, False]
    assert (independence(discourse) > 0.5).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace("PDTB=", "Other="), "no connective cue"),
        (lambda text: text.replace("Entity=", "Other="), "no pronoun cue"),
        (lambda text: text.replace("\t", " "), "boats.conllu: not UTF-8 CoNLL-U"),
        (lambda text: text.replace(":12:", ":999:"), "boats.conllu: not UTF-8 CoNLL-U"),
        (lambda text: "", "at least 10"),
    ],
)
def test_bad_annotations_get_one_line(tmp_path, capsys, change, cause):
    assert (
        main(["train", "discourse", str(annotated_folder(tmp_path, change)), "-o", str(tmp_path / "m")]) == 1
    )
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize("shape", ["documents", "one document", "sentences", "needs"])
def test_a_users_labels_override_the_shipped_model(tmp_path, capsys, shape):
    documents = [labelled(noun) for noun in NOUNS * 4]
    sentences = [sentence for document in documents for sentence in document]
    as_needs = [
        {"text": s["text"], "needs": [] if s["independent"] else [{"sentence": 0}]} for s in sentences
    ]
    records = {
        "documents": [{"sentences": document} for document in documents],
        "one document": [{"sentences": sentences}],
        "sentences": sentences,
        "needs": [{"sentences": as_needs}],
    }[shape]
    path = write_lines(tmp_path / "labels.jsonl", records)
    assert main(["train", "independence", path, "-o", str(tmp_path)]) == 0
    figures = dict(line.split() for line in capsys.readouterr().out.splitlines()[1:])
    assert list(figures) == ["precision", "recall", "F", "accuracy"]
    assert float(figures["accuracy"]) > 0.9
    corpus = corpus_of("He sold a raft.", "Who wants a raft?")
    assert (independence(Discourse(corpus, tmp_path)) > 0.5).tolist() == [True, False]
    assert (independence(Discourse(corpus)) > 0.5).tolist() == [False, True]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"text": "Rain fell."}, 'line 1: each sentence needs "independent"'),
        ({"text": "Rain fell.", "independent": "false"}, "true or false"),
        ({"sentences": ["Rain fell."]}, "each sentence must be"),
        ({"independent": True}, '"text" is missing'),
        ({"text": "Rain fell.", "independent": True}, "5 dependent"),
    ],
)
def test_bad_labels_get_one_line(tmp_path, capsys, record, cause):
    path = write_lines(tmp_path / "labels.jsonl", [record] * 9)
    assert main(["train", "independence", path, "-o", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err


def test_the_output_must_not_be_a_file(tmp_path):
    path = write_lines(tmp_path / "labels.jsonl", labelled("ferry"))
    assert main(["train", "independence", path, "-o", path]) == 2


@pytest.mark.parametrize("paper", [False, True])
def test_exported_weights_give_crfsuites_marginals(paper):
    random = np.random.default_rng(0)
    pool = [sentence["text"] for sentence in labelled("ferry")] + ["But the ferry sank, and Ada swam."]
    documents = [Document.from_sentences(str(n), random.choice(pool, n).tolist()) for n in range(1, 15)]
    discourse = Discourse(Corpus.build(documents, "en"))
    labels = (discourse.pointing < 0.5) ^ (random.random(len(discourse.corpus)) < 0.2)
    items, runs = training.crf_items(discourse, paper), training.chains(discourse.corpus, labels | True)
    crf = training.fit(items, labels, runs)
    expected = [
        p["independent"] for run in runs for p in crf.predict_marginals_single([items[s] for s in run])
    ]
    assert np.ptp(expected) > 0.2
    assert Crf(training.export(crf, paper)).probabilities(discourse) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "upgrade Comprehensum"),
        ({"transitions": np.zeros((1, 1), np.float32)}, "damaged"),
        ({"weights": np.zeros(1, np.float32)}, "damaged"),
        ({"evidence": np.float32("nan")}, "damaged"),
        ({"weights": np.array([{}], object)}, "damaged"),
    ],
)
def test_a_newer_or_misshapen_model_is_refused(tmp_path, change, cause):
    np.savez(tmp_path / "independence.npz", **{"version": 1, **MODEL.load(), **change})
    with pytest.raises(InputError, match=cause):
        MODEL.load(tmp_path)


def test_model_files(tmp_path):
    assert MODEL.load(tmp_path) is MODEL.load()
    for evidence in (2, 3):
        path = MODEL.save(tmp_path, {**MODEL.load(), "evidence": evidence})
        assert MODEL.load(tmp_path)["evidence"] == evidence
    assert list(tmp_path.iterdir()) == [path]
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        MODEL.load(tmp_path)
    with pytest.raises(InputError, match="no such models folder"):
        MODEL.load(tmp_path / "missing")
