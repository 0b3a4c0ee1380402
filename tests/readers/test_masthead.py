"""What a file knows of itself, from reading to the result."""

import datetime
import json
import os

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.readers import read_all
from comprehensum.readers.bylines import split_authors
from comprehensum.readers.dates import parse_date
from comprehensum.readers.formats import plain

BODY = "The kiln was relined on 9 May 2019, and it has held its heat since.\n"


@pytest.mark.parametrize(
    ("name", "top", "date"),
    [
        ("a.txt", "Date: March 5, 2024\n\n", "2024-03-05"),
        ("a.txt", "Tuesday, 5 March 2024\n\n", "2024-03-05"),
        ("a.txt", "OSLO, March 5, 2024 (Reuters) - ", "2024-03-05"),
        ("a.txt", "By Ana Reyes | 5 Mar 2024\n\n", "2024-03-05"),
        ("minutes_2024-03-05.txt", "", "2024-03-05"),
        ("GMT20240305-1400.txt", "", "2024-03-05"),
        ("2020-01-01.txt", "Date: 2024-03-05\n\n", "2024-03-05"),
        ("2024-03-05/a.txt", "", None),
        ("01-02-2024.txt", "", None),
        ("a.txt", "", None),
    ],
)
def test_a_date_comes_from_the_top_or_the_name_and_never_from_the_file_system(save, name, top, date):
    path = save(name, top + BODY)
    os.utime(path, (10**9, 10**9))
    assert cs.read(path)[0].date == date


@pytest.mark.parametrize(
    ("value", "date"),
    [
        ("2024-03-05T23:10:00-08:00", "2024-03-05"),
        ("13/02/2024", "2024-02-13"),
        ("05.03.2024", "2024-03-05"),
        ("March 2024", "2024-03"),
        ("2024", "2024"),
        ("01/02/2024", None),
        ("2024-02-30", None),
        ("12", None),
    ],
)
def test_a_date_is_as_exact_as_its_field(value, date):
    assert parse_date(value) == date


def test_authors(save):
    assert split_authors("Reyes, Ana; Bo Lind, Cy Oduya and Di Wu") == (
        "Reyes, Ana",
        "Bo Lind",
        "Cy Oduya",
        "Di Wu",
    )
    (signed,) = cs.read(save("a.txt", f"Kilns\n=====\n\nBy Ana Reyes and Bo Lind\n\n{BODY}"))
    assert signed.authors == ("Ana Reyes", "Bo Lind")
    assert cs.read(save("b.txt", f"By Friday Ana will reline it\n\n{BODY}"))[0].authors == ()


def test_each_sentence_has_its_heading_and_the_command_lists_them(save, comp):
    path = save("a.txt", f"Kilns\n=====\n\nThey get hot.\n\nRepairs\n-------\n\n{BODY}")
    sentences = cs.analyze(cs.read(path)).sentences
    assert [(s.title, s.heading) for s in sentences] == [("Kilns", "Kilns"), ("Kilns", "Repairs")]
    assert comp("sections", path).out == "a.txt\n  Kilns\n    Repairs\n"


def test_a_callers_facts_come_back_and_are_written_as_json():
    metadata = {"row": np.int64(7), "score": float("nan"), "seen": datetime.date(2024, 1, 2)}
    document = cs.Document(
        "a", BODY, date=datetime.date(2024, 3, 5), authors=["Ana Reyes"], metadata=metadata
    )
    summary = cs.summarize(document)
    assert (summary.sentences[0].metadata["row"], summary in {summary}) == (7, True)
    (written,) = json.loads(cs.to_json(summary))["sentences"]
    assert (written["date"], written["authors"]) == ("2024-03-05", ["Ana Reyes"])
    assert written["metadata"] == {"row": 7, "score": None, "seen": "2024-01-02"}
    with pytest.raises(cs.InputError, match="not one date"):
        cs.summarize(cs.Document("a", BODY, date="01/02/2024"))


def test_a_clusters_documents_bring_their_facts(save):
    documents = [
        {"text": BODY, "date": "2024-03-05", "authors": ["Ana Reyes"], "metadata": {"desk": 4}},
        {"sentences": [BODY], "date": "last week"},
    ]
    (cluster,) = cs.read_clusters(save("c.jsonl", json.dumps({"id": 1, "documents": documents})))
    assert [(each.date, each.authors, each.metadata) for each in cluster.documents] == [
        ("2024-03-05", ("Ana Reyes",), {"desk": 4}),
        (None, (), {"date": "last week"}),
    ]


def test_a_stray_byte_in_utf_8_is_named(refusal):
    assert "byte 11 (0xA3), on line 2" in refusal("a.txt", "café é\n".encode() + b"a \xa35")


@pytest.mark.parametrize("fault", [RecursionError, MemoryError, KeyError])
def test_whatever_one_file_trips_a_folder_goes_on(save, tmp_path, monkeypatch, fault):
    def trip(source):
        raise fault

    save("a.txt", BODY), save("b.srt", "x")
    monkeypatch.setattr(
        "comprehensum.readers.reading.reader", lambda name: trip if name != "plain" else plain.read
    )
    reading = read_all(tmp_path)
    assert ([each.id for each in reading.documents], len(reading.skipped)) == (["a.txt"], 1)
