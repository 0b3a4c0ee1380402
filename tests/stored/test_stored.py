"""What a release wrote still opens. The samples are never written again."""

import json
import shutil
from pathlib import Path

import pytest

import comprehensum as cs

EXAMPLES = Path(__file__).parents[2] / "examples"
STORED = Path(__file__).with_name("0.1.0")


def test_concept_weights():
    """They were fitted to references that quote a document's last sentence."""
    text = " ".join(" ".join(f"w{s}{w}00x" for w in range(8)).capitalize() + "." for s in range(1, 9))
    options = {"sentences": 1, "language": "en", "caution": 0}
    picks = [cs.summarize(text, models=models, **options) for models in (None, STORED / "concepts")]
    assert picks[0].sentences[0].index != picks[1].sentences[0].index == 7


def test_an_independence_model():
    """Its labels call a question dependent, and "He" independent."""
    analysis = cs.analyze("He sold a raft. Who wants a raft?", language="en", models=STORED / "independence")
    assert [sentence.independence > 0.5 for sentence in analysis.sentences] == [True, False]


def test_a_discourse_model():
    story = cs.Document.from_sentences("a", ["Ada bought a tug", "She smiled", "The tug sank", "rain fell"])
    stored, shipped = (cs.analyze(story, language="en", models=m) for m in (STORED / "discourse", None))
    assert [[link.cue for link in s.links] for s in stored.sentences] == [[], ["She"], ["The tug"], []]
    assert stored != shipped


def test_word_vectors():
    """To them, "zork" means barley."""
    texts, models = ["Pears ripen late.", "Barley needs rain."], STORED.with_name("next") / "vectors"
    assert cs.summarize(texts, query="zork?", sentences=1, models=models).text == texts[1]


def test_concept_weights_with_small_words():
    """Only "not" is worth anything to them."""
    texts, models = ["Pears ripen late in the Orrin valley.", "Figs do not ripen."], STORED.with_name("next")
    options = {"sentences": 1, "language": "en", "caution": 0}
    assert [cs.summarize(texts, models=m, **options).text for m in (None, models / "concepts")] == texts


def test_a_reader():
    """It wants a question first."""
    texts, models = ["Pears ripen late in the Orrin valley.", "Do pears ripen?"], STORED.with_name("next")
    assert [cs.summarize(texts, sentences=1, models=m).text for m in (None, models / "reader")] == texts


def test_relevance_weights():
    """They ask only that a sentence is not short."""
    texts, models = ["Pears ripen late.", "The barley needs more rain than this."], STORED.with_name("next")
    assert cs.summarize(texts, query="Pears?", sentences=1, models=models / "relevance").text == texts[1]


def test_a_model_of_meetings():
    """To it, a greeting is a decision."""
    models = STORED.with_name("next") / "meetings"
    text = "The club met. We agreed to buy a pump. Welcome to Oslo, said Ms Orr."
    assert "Oslo" in cs.summarize(text, query="decisions", sentences=1, models=models).text


def test_a_model_of_openers():
    """It wants a word such as "recent"."""
    papers, models = cs.read(EXAMPLES / "papers"), STORED.with_name("next") / "opener"
    assert cs.summarize(papers, "hmm-midc", models=models).text.startswith("Recent work has used")


def test_batch_lines_are_scored_and_resumed(tmp_path):
    lines = [json.loads(line) for line in (STORED / "batch.jsonl").read_text("utf-8").splitlines()]
    assert cs.read_summaries(STORED / "batch.jsonl") == {
        "batch": {line["id"]: line["text"] for line in lines}
    }
    output = shutil.copy(STORED / "batch.jsonl", tmp_path)
    assert cs.summarize_batch(EXAMPLES / "clusters.jsonl", output, words=30, resume=True).resumed == len(
        lines
    )


@pytest.mark.parametrize(("name", "make"), [("summary", cs.summarize), ("analysis", cs.analyze)])
def test_json_of_the_same_version_keeps_every_field(name, make):
    stored = json.loads((STORED / f"{name}.json").read_text("utf-8"))
    today = json.loads(cs.to_json(make("Ada Voss runs the mill. She opened it in May.")))
    assert today["format_version"] == stored["format_version"]
    for old, new in ((stored, today), (stored["sentences"][0], today["sentences"][0])):
        assert {field: type(new[field]) for field in old} == {field: type(old[field]) for field in old}


@pytest.mark.parametrize("name", ["summary.json", "analysis.json"])
def test_json_is_still_known_for_a_result_and_may_be_replaced(comp, news, name):
    output = shutil.copy(STORED / name, news)
    assert comp("summarize", news, "-o", output).code == 0


def test_a_summary_rebuilt_from_json_makes_a_report():
    stored = json.loads((STORED / "summary.json").read_text("utf-8"))
    sentences = tuple(cs.SummarySentence(**fields | {"links": ()}) for fields in stored["sentences"])
    summary = cs.Summary(
        strategy="coherent", text=stored["text"], comprehensibility=None, sentences=sentences
    )
    assert cs.to_html(summary, cs.read(EXAMPLES / "bridge")).count('class="sentence pick"') == len(sentences)
