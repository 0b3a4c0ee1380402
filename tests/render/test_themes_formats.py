"""Themes as text, Markdown, JSON and a report."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import comprehensum as cs

TABLE = Path(__file__).parents[2] / "examples" / "feedback.csv"
ROWS = cs.read(TABLE)


@pytest.fixture(scope="module")
def found():
    return cs.summarize(ROWS, "themes")


def test_text_gives_names_counts_and_quotations_even_in_a_pipe(comp, found):
    lines = comp("summarize", TABLE, "-s", "themes").out.splitlines()
    first = found.sentences[0]
    assert lines[:4] == [
        "7 themes in 75 rows.",
        "",
        "1. Late delivery: 16 rows (21%)",
        f"   “{first.text}” ({first.document})",
    ]
    assert lines[-1] == "No theme: 6 rows (8%)"
    assert max(map(len, cs.to_text(found, 40).splitlines())) <= 40


def test_json_lists_each_themes_rows(comp, found):
    result = json.loads(comp("summarize", TABLE, "-s", "themes", "--format", "json").out)
    assert [theme["documents"] for theme in result["subtopics"]] == [
        list(t.documents) for t in found.subtopics
    ]
    assert (result["rows"], result["unthemed"]) == (75, list(found.unthemed))


def test_markdown_has_a_table_and_no_live_markup(found):
    spoilt = replace(found.subtopics[0], name="a|b <img> \x1b[31m*c*")
    markdown = cs.to_markdown(replace(found, subtopics=(spoilt, *found.subtopics[1:])))
    assert "| 1. a&#124;b &lt;img&gt; \\[31m\\*c\\* | 16 | 21% |" in markdown
    assert f"> “{found.sentences[0].text}”" in markdown


def test_a_large_tables_report_is_bounded_unless_all_is_asked_for():
    rows = [f"The parcel came late{', and very late' * 100}."] * 999 + ["?"]
    found = cs.summarize(rows, "themes", language="en")
    page = cs.to_html(found, rows)
    assert "Read 200 of the 999 rows" in page and "&gt;99%" in page and "&lt;1%" in page
    assert (page.count("<li "), page.count("…")) == (201, 200)
    assert cs.to_html(found, rows, full_sources=True).count(rows[0]) >= 999


def test_the_report_holds_no_other_column_and_needs_the_same_rows(found):
    assert "Northgate" not in cs.to_html(found, ROWS)
    for other in (ROWS[1:], ROWS[::-1]):
        with pytest.raises(cs.InputError, match="not the documents"):
            cs.to_html(found, other)
