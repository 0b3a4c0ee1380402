"""`where`: keeping some rows of a table."""

import json

import pytest

import comprehensum as cs

TABLE = """Review Text,Stars,Home Store,Sent,Paid,"Ease (1=hard, 5=easy)"
The first row is here.,1,Leeds,13/01/2024,"$1,200.50",1
The second row is here.,2.0,  NEW   york,01/02/2024,$99,5
The third row is here.,10,Zürich,29/02/2024,-$5,4 stars
The fourth row is here.,,,05/03/2025,"12,5",
"""


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "rows.csv").write_text(TABLE, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ("stars=2", [3]),
        ("STARS < 3", [2, 3]),
        ("stars>2", [4]),
        ("stars>=2", [3, 4]),
        ("stars!=1", [3, 4, 5]),
        ("stars=", [5]),
        ("stars!=", [2, 3, 4]),
        ("home_store=new york", [3]),
        ("Home Store == 'ZÜRICH'", [4]),
        (["home store=leeds", "home store=zürich"], [2, 4]),
        (["home store!=leeds", "home store!=zürich"], [3, 5]),
        (["stars>1", "stars<=2"], [3]),
        ({"stars": [1, 10], "home store": "Leeds"}, [2]),
        ("paid>100", [2]),
        ("paid<13", [4, 5]),
        ("sent<2024-02-01", [2]),
        ("sent=2024-02", [3, 4]),
        ("sent>2024", [5]),
        ("sent>=02/02/2024", [4, 5]),
        ("sent=1 February 2024", [3]),
        ("date>2024-02", [5]),
        ("Ease (1=hard, 5=easy)>3", [3, 4]),
    ],
)
def test_conditions(table, where, rows):
    assert [each.id for each in cs.read(table, where=where)] == [f"rows.csv:{row}" for row in rows]


def test_json_fields_may_be_nested_lists_or_flags(tmp_path):
    records = [
        {"text": "The first row is here.", "user": {"plan": "Pro"}, "tags": ["bug", "ui"], "open": True},
        {"text": "The second row is here.", "user": {"plan": "Free"}, "tags": [], "open": False},
    ]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, records)))
    for where, line in (("user.plan=pro", 1), ("tags=ui", 1), ("tags!=ui", 2), ("open=false", 2)):
        assert [each.id for each in cs.read(path, where=where)] == [f"rows.jsonl:{line}"]


@pytest.mark.parametrize(
    ("where", "code", "words"),
    [
        ("stars", 2, "in quotes"),
        ("shop=Leeds", 1, "'Stars', 'Home Store', 'Sent'"),
        ("home store=York", 1, "'Leeds'"),
        ("stars>10", 1, "'1' to '10'"),
        ("sent<2020", 1, "'13/01/2024' to '05/03/2025'"),
        ("home store<M", 1, "numbers or days"),
        ("stars<few", 1, "numbers or days"),
        ("sent<2024-02-01 14:00", 1, "numbers or days"),
    ],
)
def test_a_bad_condition_gets_one_line_that_says_what_there_is(comp, table, where, code, words):
    assert comp("summarize", table, "--where", where).failed(code, words)


def test_the_commands_take_several_and_the_report_says_which(comp, table):
    conditions = "--where", "stars<3", "--where", "home store!=leeds"
    assert comp("summarize", table, *conditions).out == "The second row is here.\n"
    assert "first" not in comp("analyze", table, *conditions).out
    assert (
        "rows.csv (stars&lt;3, home store!=leeds)"
        in comp("summarize", table, *conditions, "--format", "html").out
    )
