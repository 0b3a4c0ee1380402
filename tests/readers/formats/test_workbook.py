import sys

import pytest

from comprehensum.readers import read, read_all
from office_writer import sheet_rows, xlsx

RIPE, LATE = "The pears were ripe and sweet.", "They came a whole day late."


def test_rows_with_their_places_and_plain_values(save):
    header = ["Date", "Stars", "Kilos", "Again", "Review"]
    rows = [
        ["May export"],
        [],
        header,
        [(45414,), 5, 1.5, True, RIPE],
        [],
        [(45415.5,), 2, "", False, LATE, "x"],
    ]
    first, second = read(save("a.xlsx", xlsx({"May": sheet_rows(rows, first=3, column="B")})))
    assert (first.id, first.text, first.date) == ("a.xlsx:May:6", RIPE, "2024-05-02")
    assert repr(first.metadata) == repr({"Date": "2024-05-02", "Stars": 5, "Kilos": 1.5, "Again": True})
    assert (second.id, second.text, second.date) == ("a.xlsx:May:8", LATE, "2024-05-03")
    assert second.metadata == {"Date": "2024-05-03T12:00:00", "Stars": 2, "Again": False, "6": "x"}


def test_every_visible_sheet_is_read_or_named(save):
    sheets = {
        "May": [["review"], [RIPE]],
        "Private": [["review"], ["We would sell for far less."]],
        "Sums": [["kilos", "price"], [4, 5]],
        "Blank": [],
        "About": [["Read me"], ["Exported on 2024-05-02"]],
        "June": [["id", "comment"], [1, LATE]],
    }
    path = save("a.xlsx", xlsx(sheets, hidden=["Private"]))
    reading = read_all([path])
    assert [(d.id, d.text) for d in reading.documents] == [("a.xlsx:May:2", RIPE), ("a.xlsx:June:2", LATE)]
    assert [reason for _, reason in reading.skipped] == [
        "only sheet 'Sums': no field holds text",
        "only sheet 'About': a few labels, and no sentence",
    ]
    assert "sheet 'May': no field 'comment'" in read_all([path], text_field="comment").skipped[0].reason


def test_unclear_and_damaged_workbooks(refusal):
    both = xlsx({"Notes": [["review"], [RIPE]], "May": [["pros", "cons"], [RIPE, LATE]]})
    assert "sheet 'May': several fields hold text" in refusal("a.xlsx", both)
    assert "sheet 'Sums': no field holds text" in refusal("a.xlsx", xlsx({"Sums": [["kilos"], [4]]}))
    for content in (b"Pears.", both[:400]):
        assert "not a workbook" in refusal("a.xlsx", content)


def test_the_limit_on_unpacked_size(refusal):
    assert "limit of 50 MB" in refusal("a.xlsx", xlsx({"May": " " * 51_000_000}))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on a process's memory")
def test_a_far_cell_is_an_error_and_no_abort(refusal):
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert "stray cell" in refusal("a.xlsx", xlsx({"May": sheet_rows([["review"], [RIPE]]) + far}))


def test_struck_and_raised_text_in_a_cell(save):
    runs = [
        ("", "It is "),
        ("<strike/>", "not "),
        ('<strike val="0"/>', "safe &amp; has 10"),
        ('<vertAlign val="superscript"/>', "6"),
        ("", " spores."),
    ]
    text = "".join(f'<r><rPr>{look}</rPr><t xml:space="preserve">{text}</t></r>' for look, text in runs)
    content = xlsx({"May": '<row><c t="s"><v>0</v></c></row>'}, strings=f"<si>{text}</si>")
    assert [document.text for document in read(save("a.xlsx", content))] == ["It is safe & has 10⁶ spores."]


@pytest.mark.parametrize(("filter", "expected"), [("", [LATE]), ('<filterColumn colId="0"/>', [RIPE, LATE])])
def test_hidden_columns_and_rows_unless_a_filter_hides_them(save, filter, expected):
    rows = sheet_rows([["review", "cost"], [RIPE, 4], [LATE, 5]]).replace('r="2"', 'r="2" hidden="1"')
    settings = f'<cols><col min="2" max="2" hidden="1"/></cols><autoFilter>{filter}</autoFilter>'
    documents = read(save("a.xlsx", xlsx({"May": rows}, settings=settings)))
    assert [(document.text, document.metadata) for document in documents] == [(text, {}) for text in expected]
