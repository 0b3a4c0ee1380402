"""What a result says of its edits, its rival figures and its papers."""

import json
from dataclasses import replace

import pytest

import comprehensum as cs
from comprehensum.describe import describe_summary
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum_shared.editing.edit import Edit, Place
from comprehensum_shared.optimize.task import Picks

TOLL = "A fire at the Varley mill in Port Averill has killed {} people, the fire service said."


def described(documents, picks, with_figures=False):
    task = as_task(documents, Length(100, "words"), "en")
    return describe_summary(
        "coherent", task, replace(picks, figures=task.signals.figures if with_figures else None)
    )


def test_an_edit_says_what_changed_where_and_on_whose_word():
    first = cs.Document("a", "Mayor Dalia Okonjo spoke.", date="2024-03-03", pages=((0, 7),))
    text = "Rain fell. But  [sic]\nOkonjo left [3] today."
    name, mark = text.index("Okonjo"), text.index(" [3]")
    made = (
        Edit(len(text) - 1, len(text) - 1, "date", "5 March"),
        Edit(11, 16, "connective"),
        Edit(name, name, "name", "Dalia", Place(0, 6, 18)),
        Edit(mark, mark + 4, "citation"),
    )
    summary = described([first, cs.Document("b", text)], Picks([[2]], edits={2: made}))
    (sentence,) = summary.sentences
    assert sentence.text == "But [sic] Okonjo left [3] today."
    assert sentence.shown == summary.text == "[Sic] [Dalia] Okonjo left today [5 March]."
    assert [(e.kind, e.inserted, e.omitted, sentence.shown[e.shown_at :][:6]) for e in sentence.edits] == [
        ("connective", "", "But", "[Sic] "),
        ("name", "Dalia", "", "[Dalia"),
        ("citation", "", "[3]", " today"),
        ("date", "5 March", "", "[5 Mar"),
    ]
    stored = json.loads(cs.to_json(summary))["sentences"][0]["edits"]
    support = {"text": "Dalia Okonjo", "document": "a", "document_index": 0, "start": 6, "end": 18}
    assert [edit["support"] for edit in stored[:2]] == [None, support | {"page": 7, "date": "2024-03-03"}]
    assert (stored[1]["start"], stored[1]["end"]) == (name, name)


@pytest.mark.parametrize(
    ("date", "relation"),
    [("2024-03-04", "earlier"), ("2024-03-05", "conflict"), (None, "conflict"), ("2024-03-06", "later")],
)
def test_a_rival_figure_is_placed_in_time(date, relation):
    theirs = "31" if relation == "later" else "nine"
    ours = cs.Document("a", TOLL.format(17), date="2024-03-05")
    other = cs.Document("b", TOLL.format(theirs), date=date)
    (rival,) = described([ours, other], Picks([[0]]), with_figures=True).sentences[0].rivals
    assert (rival.ours.text, rival.theirs.text, rival.relation) == ("17", theirs, relation)
    assert (rival.theirs.document, rival.theirs.document_index, rival.theirs.date) == ("b", 1, date)
    assert other.text[rival.theirs.start : rival.theirs.end] == theirs


def test_a_source_that_lags_behind_replaces_nothing():
    toll = (
        "The death toll from the fire at the Varley mill in Port Averill rose to {}, the fire service said."
    )
    reports = [
        cs.Document(day, toll.format(n), date=f"2024-03-{day}")
        for day, n in (("11", 17), ("12", 31), ("13", 17))
    ]
    rivals = described(reports, Picks([[2]]), with_figures=True).sentences[0].rivals
    assert [(rival.theirs.text, rival.relation) for rival in rivals] == [("31", "conflict")]


def paper(id, *authors, date="2019", title="On ice", text="Glaciers carve valleys."):
    return cs.Document(id, text, title, authors=authors, date=date)


@pytest.mark.parametrize(
    ("facts", "are_papers"),
    [
        ({}, True),
        ({"date": "2019-03-05"}, False),
        ({"date": "2019-03-05", "text": "In this paper, we study ice."}, True),
        ({"date": None}, False),
    ],
)
def test_papers_are_told_from_signed_news(facts, are_papers):
    documents = [paper("a", "Kim Lee", **facts), paper("b", "Ada Voss", **facts)]
    summary = described(documents, Picks([[0]]))
    assert (summary.papers, summary.uncited_count) == (are_papers, int(are_papers))
    assert not described(documents[:1], Picks([[0]])).papers


@pytest.mark.parametrize(
    ("year", "metadata", "are_papers"),
    [("2012", {}, True), ("2019", {}, False), ("2012", {"stars": 2}, False)],
)
def test_a_survey_takes_files_of_several_years_for_papers_but_not_rows(year, metadata, are_papers):
    dated = paper("a", "Kim Lee", date="2019-03-05"), paper("b", "Ada Voss", date=f"{year}-03-06")
    assert cs.summarize([replace(each, metadata=metadata) for each in dated], "hmm-midc").papers == are_papers


def test_uncited_papers_are_counted_once_and_only_some_are_listed():
    documents = [paper(f"{n}{copy}", "Kim Lee", title=f"Part {n}") for n in range(150) for copy in "ab"]
    summary = described(documents, Picks([[0]]))
    assert summary.uncited_count == 149
    assert [each.title for each in summary.uncited] == [f"Part {n}" for n in range(1, 101)]
    assert cs.to_markdown(summary).endswith("\n- and 49 more papers\n")


def test_a_survey_names_what_it_leaves_out_in_every_format(comp, news):
    survey = ("summarize", news, "-s", "hmm-midc", "--sentences", 1)
    stored = json.loads(comp(*survey, "--format", "json").out)
    left = {path.name for path in news.iterdir()} - {stored["sentences"][0]["document"]}
    assert {each["document"] for each in stored["uncited"]} == left
    for said in (comp(*survey).err, comp(*survey, "--format", "markdown").out.partition("## Not cited")[2]):
        assert {path.name for path in news.iterdir() if path.name in said} == left
    assert "5 documents" in comp(*survey, "--format", "html").out
    assert comp("summarize", news, "--sentences", 1).err == ""


def test_commands_store_and_score_the_edited_text_unless_verbatim(comp, tmp_path):
    source = "The Varley mill in Port Averill will be rebuilt by its owners next spring [4]."
    documents = [source, "The Varley mill in Port Averill will be rebuilt by its owners next spring [5]."]
    clusters, lines = tmp_path / "clusters.jsonl", tmp_path / "lines.jsonl"
    clusters.write_text(json.dumps({"id": "a", "documents": documents, "references": [source[:-5]]}) + "\n")
    for flags, omitted, is_exact in (([], ["[4]"], True), (["--verbatim"], [], False)):
        assert comp("batch", clusters, "--sentences", 1, *flags, "-o", lines, "--overwrite").code == 0
        line = json.loads(lines.read_text())
        assert [edit["omitted"] for edit in line["sentences"][0]["edits"]] == omitted
        assert line["text"] == line["sentences"][0]["shown"]
        scores = cs.evaluate(cs.read_clusters(clusters), cs.read_summaries(lines)["lines"])
        assert (scores.scores["a"].rouge1.precision == 1) == is_exact
        for number, text in enumerate(documents):
            (tmp_path / f"{number}.txt").write_text(text)
        assert (
            comp("summarize", *sorted(tmp_path.glob("*.txt")), "--sentences", 1, *flags).out
            == line["text"] + "\n"
        )
    assert comp("batch", clusters, "--sentences", 1, "-o", lines, "--resume").failed(1, "other options")
    cs.summarize_batch(clusters, lines, sentences=1, overwrite=True)
    assert cs.summarize_batch(clusters, lines, sentences=1, verbatim=False, resume=True).resumed == 1
