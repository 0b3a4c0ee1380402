"""`comp summarize` and `comp analyze`, called in this process."""

import io
import json
import logging

import pytest

import comprehensum as cs
from comprehensum.strategies import PARAMETERS, STRATEGIES


def test_a_pipe_gets_exactly_the_summary(comp, news):
    assert comp("summarize", news) == (0, cs.summarize(cs.read(news)).text + "\n", "")


def test_a_survey_keeps_its_paragraphs(comp, news):
    survey = cs.summarize(cs.read(news), "hmm-midc")
    count = len({sentence.paragraph for sentence in survey.sentences})
    assert count > 1
    assert comp("summarize", news, "-s", "hmm-midc").out.count("\n\n") == count - 1
    markdown = comp("summarize", news, "-s", "hmm-midc", "--format", "markdown").out
    assert markdown.partition("## Sources")[0].count("\n\n") == count


def test_json_traces_each_sentence_and_names_skipped_files(comp, news):
    (news / "blank.txt").touch()
    run = comp("summarize", news, "--format", "JSON")
    result = json.loads(run.out)
    assert result["format_version"] == 1
    assert [each["file"] for each in result["skipped"]] == [str(news / "blank.txt")]
    assert "blank.txt" in run.err
    assert result["sentences"]
    for sentence in result["sentences"]:
        text = (news / sentence["document"]).read_text(encoding="utf-8")
        assert text[sentence["start"] : sentence["end"]] == sentence["text"]


@pytest.mark.parametrize(
    "options",
    [
        {"words": 40},
        {"chars": 300},
        {"bytes": 300},
        {"sentences": 2},
        {"ratio": 0.2},
        {"query": "Who owns the barge?"},
        {"language": "de"},
        {"strategy": "submodular-ci", "cost_exponent": 1.5, "diversity": 0},
    ],
    ids=str,
)
def test_options_reach_the_library(comp, news, options):
    words = [word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", value)]
    expected = cs.summarize(cs.read(news), **options)
    assert expected != cs.summarize(cs.read(news))
    assert comp("summarize", news, *words).out == expected.text + "\n"


def test_known_may_be_repeated(comp, news):
    first, second, *_ = sorted(news.iterdir())
    expected = cs.summarize(cs.read(news), known=cs.read(first, second)).text
    assert expected != cs.summarize(cs.read(news), known=cs.read(second)).text
    assert comp("summarize", news, "--known", first, "--known", second).out == expected + "\n"


def test_section_and_text_field_reach_the_readers(comp, tmp_path):
    (tmp_path / "a.md").write_text("# One\n\nThe river rose overnight.\n\n# Two\n\nThe ferry ran all day.\n")
    (tmp_path / "b.csv").write_text("good,bad\nThe soup was hot.,The bread was stale and cold.\n")
    assert comp("summarize", tmp_path / "a.md", "--section", "two").out == "The ferry ran all day.\n"
    assert comp("summarize", tmp_path / "b.csv", "--text-field", "good").out == "The soup was hot.\n"


def test_standard_input(comp, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"The ferry ran all day.")))
    assert comp("summarize", "-", "-o", "-").out == "The ferry ran all day.\n"


def test_help_lists_every_strategy_and_parameter(comp):
    text = "".join(comp("summarize", "--help").out.split())
    assert all(name in text for name in STRATEGIES)
    assert all(f"--{name.replace('_', '-')}" in text for name in PARAMETERS)
    assert "summarize" in comp().out
    assert comp("train").code == 0
    assert comp("--version").out.startswith("comp 0.")


@pytest.mark.parametrize("command", ["summarize", "analyze"])
@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (None, "no such file"), (bytes(range(256)) * 8, "binary")]
)
def test_bad_input_gets_one_line(comp, tmp_path, command, content, cause):
    if content is not None:
        (tmp_path / "in.txt").write_bytes(content)
    assert comp(command, tmp_path / "in.txt").failed(1, "in.txt", cause)


def test_a_broken_jsonl_line_is_named(comp, tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": "The ferry ran all day."}\n{"text": \n')
    assert comp("summarize", tmp_path / "rows.jsonl").failed(1, "rows.jsonl", "line 2")


def test_an_impossible_budget_gets_one_line(comp, news):
    assert comp("summarize", news, "--chars", 3).failed(1, "no sentence fits")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--words", "many"], "--words"),
        (["--words", "0"], "words"),
        (["--words", "9", "--chars", "90"], "one budget"),
        (["-s", "best"], "submodular-ci"),
        (["--format", "pdf"], "markdown"),
        (["--colour"], "--colour"),
        (["-s", "lead", "--diversity", "1"], "diversity"),
        (["-", "--known", "-"], "only once"),
    ],
)
def test_a_wrong_call_exits_2_before_any_reading(comp, tmp_path, words, cause):
    assert comp("summarize", tmp_path / "absent.txt", *words).failed(2, cause)


def test_an_interruption_is_silent(comp, news, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("comprehensum.api.summarize", interrupt)
    assert comp("summarize", news) == (130, "", "")


def test_logs_and_notes_reach_standard_error_without_escape_codes(comp, news, monkeypatch):
    def noisy(*_, **__):
        logging.getLogger("comprehensum").warning("logged \x1b[2J\nagain")
        return cs.Summary(strategy="", text="x", comprehensibility=None, sentences=(), notes=("noted\u202e",))

    monkeypatch.setattr("comprehensum.api.summarize", noisy)
    assert comp("summarize", news) == (0, "x\n", "comp: logged [2J again\ncomp: noted\n")


def test_analyze_shows_what_a_sentence_needs_and_why(comp, tmp_path):
    path = tmp_path / "story.txt"
    path.write_text("Maria Lopez opened a bakery in Leeds last year. She sells rye bread on Saturdays.")
    analysis = cs.analyze(cs.read(path))
    text = comp("analyze", path).out
    assert "needs 1 (" in text
    assert "“She”" in text
    assert f"Comprehensibility index: {analysis.comprehensibility:.2f}" in text
    assert json.loads(comp("analyze", path, "--format", "json").out)["sentences"][1]["needs"] == [0]
    assert comp("analyze", path, "-o", tmp_path / "out.md").failed(2, "out.md")


def test_analyze_gives_no_index_outside_english(comp, tmp_path):
    (tmp_path / "de.txt").write_text("Die Fähre fährt heute nicht. Sie liegt im Hafen.", encoding="utf-8")
    assert "No comprehensibility index" in comp("analyze", tmp_path / "de.txt", "--language", "de").out
    page = comp("analyze", tmp_path / "de.txt", "--language", "de", "--format", "html").out
    assert "no comprehensibility index" in page
