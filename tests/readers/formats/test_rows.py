import csv
import io
import json

import pytest

from comprehensum.readers import read, read_all

TEXTS = [
    "The pears were ripe, sweet and large.",
    'Two were bruised; the box said "fragile".',
    "They came a day late.\nI would order again.",
]
HEADER = ["id", "Product", "Review Text", "stars"]
ROWS = [[number, "Comice pears", text, "4,5"] for number, text in enumerate(TEXTS)]


def table(rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows)
    return stream.getvalue()


def lines(*records):
    return "\n".join(json.dumps(record, ensure_ascii=False) for record in records)


@pytest.fixture
def texts(save):
    return lambda name, content, **options: [d.text for d in read(save(name, content), **options)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("field", [None, "review_text"])
@pytest.mark.parametrize(
    "above",
    [[], [["Reviews, May"], []], [["Reviews", "", "", ""], ["Exported:", "2 May", "", ""], ["", "", "", ""]]],
)
def test_one_table_saved_many_ways(texts, separator, field, above):
    rows = [*above, HEADER, ROWS[0], [], ["", "", "", ""], *ROWS[1:]]
    assert texts("a.csv", table(rows, separator), text_field=field) == TEXTS


def test_rows_are_numbered_as_in_a_spreadsheet(save):
    documents = read(save("r.csv", table([HEADER, ROWS[2], [], ROWS[0]])))
    assert [document.id for document in documents] == ["r.csv:2", "r.csv:4"]


@pytest.mark.parametrize(
    "rows",
    [ROWS, [[text] for text in TEXTS], [["review"], *([text] for text in TEXTS)], [["sep=,"], HEADER, *ROWS]],
)
def test_no_row_is_taken_for_a_header(texts, rows):
    assert texts("a.csv", table(rows)) == TEXTS


def test_one_unquoted_column_keeps_its_commas(texts):
    rows = ["Ripe, sweet and large.", "Late, but good.", "Bruised, sadly."]
    assert texts("a.csv", "\n".join(["review", *rows])) == rows


def test_a_header_under_the_names_of_its_groups(texts):
    assert texts("a.csv", table([["Order", "", "Opinion", "Opinion"], HEADER, *ROWS])) == TEXTS


def test_a_title_above_one_column(texts):
    assert texts("a.csv", table([["May export"], [], ["Review"], *([text] for text in TEXTS)])) == TEXTS


def test_lines_that_lack_the_field_are_named(save):
    reading = read_all([save("a.jsonl", lines({"text": TEXTS[0]}, {"note": "late"}))])
    assert [reason for _, reason in reading.skipped] == ["only line 2: no field 'text'"]


def test_a_question_is_a_header(texts):
    assert texts("a.csv", table([["What did you think of the pears?"], *([text] for text in TEXTS)])) == TEXTS


def test_quotation_marks_in_an_unquoted_tsv(texts):
    rows = ['"Ripe" is not the word for them.', '"Never again, I said to the driver.']
    assert texts("a.tsv", f"id\ttext\n1\t{rows[0]}\n2\t{rows[1]}\n") == rows


def test_a_very_long_cell(texts):
    text = "The pears were ripe. " * 10_000 + "Yes."
    assert texts("a.csv", table([["id", "text"], [1, text]])) == [text]


def test_unclear_tables_name_the_cause(refusal):
    both = table([["pros", "cons"], TEXTS[:2], TEXTS[1:]])
    assert "'pros', 'cons'" in refusal("a.csv", both)
    assert "no field 'body'" in refusal("a.csv", both, text_field="body")
    assert "line 3" in refusal("a.csv", 'id,text\n1,They were ripe.\n2,"They were\n3,They were late.\n')
    assert "row 4 has 3 cells" in refusal(
        "a.csv", "id,text\n1,They were ripe.\n2,They were late.\n3,Good, but hard."
    )
    assert "no rows" in refusal("a.csv", "id,text\n")


def test_json_lines(texts, save):
    content = lines({"id": 1, "Text": TEXTS[0]}, {"text": None}, {"text": "One\u2028two."}) + "\n\n"
    assert [(d.id, d.text) for d in read(save("a.jsonl", content))] == [
        ("a.jsonl:1", TEXTS[0]),
        ("a.jsonl:3", "One\u2028two."),
    ]
    assert texts("a.jsonl", lines(*TEXTS)) == TEXTS
    nested = lines({"ticket": {"body": TEXTS[0], "reply": TEXTS[1]}})
    assert texts("a.jsonl", nested, text_field="Ticket.Reply") == [TEXTS[1]]
    assert texts("a.jsonl", r'{"text": "Sweet pears \ud83c"}') == ["Sweet pears \ufffd"]


def test_clusters(texts, refusal):
    cluster = {
        "id": "x",
        "documents": [{"id": "a", "text": TEXTS[0]}, {"id": "a", "sentences": ["One.", "Two."]}],
    }
    assert texts("a.jsonl", lines(cluster)) == [TEXTS[0], "One. Two."]
    assert "comp batch" in refusal("a.jsonl", lines(cluster, cluster))


def test_bad_json_lines(refusal, texts):
    good = lines({"text": TEXTS[0]})
    assert "line 2: not valid JSON" in refusal("a.jsonl", good + '\n{"text": "cut')
    assert "line 1: not valid JSON" in refusal("a.jsonl", good + good)
    assert "line 1: JSON nested deeper" in refusal("a.jsonl", "[" * 100_000)
    assert texts("a.jsonl", lines({"text": 'A "[" ' * 200})) == ['A "[" ' * 200]


def test_other_columns_are_metadata(save):
    header = ["id", "Title", "Author", "Created At", "note", "text"]
    row = ["007", "Good fruit", "Ann Lind and Bo Ek", "2024-05-02T08:00:00Z", "", TEXTS[0]]
    (document,) = read(save("a.csv", table([header, row])))
    assert (document.title, document.authors) == ("Good fruit", ("Ann Lind", "Bo Ek"))
    assert document.date == "2024-05-02"
    assert document.metadata == dict(zip(header[:4], row, strict=False))


def test_json_values_stay_as_they_are(save):
    others = {
        "Stars": 4.5,
        "tags": ["a"],
        "gift": None,
        "authors": ["Lind, Ann"],
        "meta": {"date": 1714640000},
    }
    (document,) = read(save("a.jsonl", lines({"ticket": {"body": TEXTS[0], "id": 7}} | others)))
    assert document.metadata == {"ticket": {"id": 7}} | others
    assert (document.authors, document.date) == (("Lind, Ann",), "2024-05-02")


@pytest.mark.parametrize(
    ("values", "expected", "note"),
    [
        (["01/02/2024"] * 1500 + ["25/02/2024 08:15"], ["2024-02-01", "2024-02-25"], None),
        (["1.2.2024", "2.25.2024"], ["2024-01-02", "2024-02-25"], None),
        (["45414", "45415.5"], ["2024-05-02", "2024-05-03"], None),
        (["Thu, 2 May 2024 10:00:00 GMT", ""], ["2024-05-02", None], None),
        (["01/02/2024", "03/04/2024"], [None, None], "'01/02/2024' may have the day or the month first"),
        (["01/02/2024", "02/13/2024", "13/02/2024"], [None, "2024-02-13"], "day or the month first"),
        (["2024-05-02", "soon"], ["2024-05-02", None], "'soon' is not a date"),
    ],
)
def test_the_whole_column_settles_its_dates(save, values, expected, note):
    reading = read_all([save("a.csv", table([["date", "text"], *([value, TEXTS[0]] for value in values)]))])
    assert [reading.documents[0].date, reading.documents[-1].date] == expected
    assert [note in reason for _, reason in reading.skipped] == [True] * bool(note)


@pytest.mark.parametrize(
    ("header", "second"),
    [
        (["liked", "disliked"], ["Hard skin", "Late delivery", "No receipt"]),
        (
            ["review", "reply"],
            ["We are glad of that.", "We will send two more.", "Thank you for telling us."],
        ),
        (["review", "What else?"], ["no", "n/a", "The driver left the gate open again."]),
    ],
)
def test_a_second_column_of_text_is_never_passed_over(refusal, header, second):
    message = refusal("a.csv", table([header, *zip(TEXTS, second, strict=True)]))
    assert f"{header[0]!r}, {header[1]!r}" in message


@pytest.mark.parametrize("name", ["text", "opinion"])
def test_titles_and_names_are_not_the_text(save, name):
    labels = [
        ["Best pears I have had in a year", "Ann Lind", "Gift box"],
        ["Not again!", "Bo Ek", "Big sack"],
    ]
    rows = [[*label, text] for label, text in zip(labels, TEXTS, strict=False)]
    reading = read_all([save("a.csv", table([["title", "buyer", "product", name], *rows]))])
    assert ([document.text for document in reading.documents], reading.skipped) == (TEXTS[:2], ())


@pytest.mark.parametrize("header", [["review", "cons"], ["Bewertung", "Ware"]])
def test_phrases_beside_the_evident_text_are_named(save, header):
    reading = read_all([save("a.csv", table([header, [TEXTS[0], "Hard skin"]]))])
    assert f"--text-field '{','.join(header)}'" in reading.skipped[0].reason


def test_several_fields_each_stand_under_their_name(blocks):
    content = table([["id", "Pros", "Cons"], [1, TEXTS[0], "Hard skin"]])
    assert blocks("a.csv", content, text_field="pros, cons") == ["# Pros", TEXTS[0], "# Cons", "Hard skin"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Ripe.<br /><br />Sweet &amp; large, it&#39;s true.", "Ripe.\n\nSweet & large, it's true."),
        (
            "<p>Use <b>List<String></b> if a < b.</p><p>Or 10<sup>3</sup>.</p>",
            "Use List<String> if a < b.\n\nOr 10³.",
        ),
        ("<div>It is <s>bad</s> good.<style>p {}</style><span hidden>No.</span></div>", "It is good."),
        ("Keep List<String> if a < b and c > d.", None),
        ("AT&T links to a?b=1&copy=2 with the <br> tag.", None),
    ],
)
def test_html_in_cells(texts, cell, expected):
    assert texts("a.csv", table([["id", "text"], [1, cell]])) == [expected or cell]
    assert texts("a.jsonl", lines({"text": cell})) == [expected or cell]


@pytest.mark.parametrize("header", [["tag", "tag", "tag 2"], ["tag 3", "tag", "tag"], ["tag", "", "2"]])
def test_a_numbered_column_takes_no_other_columns_name(save, header):
    rows = [[*header, "text"], *(["x", "y", "z", text] for text in TEXTS)]
    document = read(save("a.csv", table(rows)))[0]
    assert list(document.metadata.values()) == ["x", "y", "z"]


def test_a_table_that_is_read_again_without_quotes_counts_what_it_leaves_out_once(save):
    rows = "id\ttext\n" + f"1\t<p>{TEXTS[0]}</p><pre><code>{'x = f(y); ' * 10}</code></pre>\n" * 1100
    quoted, plain = (
        read_all([save("a.tsv", f"{rows}2\t{word} they said.\n")]).skipped for word in ('"Good"', "Good")
    )
    assert quoted == plain != ()
