import io

import docx
import pytest

from comprehensum.readers import read
from comprehensum.readers.sections import keep_section
from comprehensum_shared.text.divisions import is_division_heading, nest
from comprehensum_shared.text.document import Document, Heading, Turn

ITEM_7 = "Item 7. Management’s Discussion and Analysis of the Orchard’s Condition and Results of Harvests"
REPORT = [
    ("PART I", None),
    ("Item 1. Business", "We grow pears."),
    ("Item 1A. Risk Factors", "Frost may come late."),
    ("Hail", "Hail bruises the fruit."),
    ("PART II", None),
    (ITEM_7, "The year went well."),
    ("Overview", "We sold every crate."),
    ("Liquidity", "The bank lent us more."),
    ("Item 7A. Market Risk", "Prices may fall."),
    ("Item 8. Accounts", "The books balance."),
]


def written(heading, paragraph="{}", between="\n\n"):
    contents = [heading.format(title) for title, _ in REPORT if title.startswith(("Item", "PART"))]
    parts = [
        form.format(text)
        for pair in REPORT
        for form, text in zip((heading, paragraph), pair, strict=True)
        if text
    ]
    return between.join([*contents, *parts])


def word_file():
    document, stream = docx.Document(), io.BytesIO()
    for title, text in REPORT:
        document.add_paragraph().add_run(title).bold = True
        document.add_paragraph(text)
    document.save(stream)
    return stream.getvalue()


def sentences(document):
    return [text for _, text in REPORT if text and text in document.text]


def outlined(*sections, **fields):
    """From (level, title, text)."""
    text, headings = "", []
    for level, title, prose in sections:
        headings.append(Heading(len(text), len(text) + len(title), level))
        text += f"{title}\n\n{prose}\n\n"
    return Document("a", text, headings=tuple(headings), **fields)


FILES = {
    "flat.md": written("## {}"),
    "bold.md": written("**{}**"),
    "plain.txt": written("{}"),
    "flat.html": f"<html><body><main>{written('<h2>{}</h2>', '<p>{}</p>', '')}</main></body></html>",
    "bold.html": f"<html><body><main>{written('<p><b>{}</b></p>', '<p>{}</p>', '')}</main></body></html>",
    "bold.docx": word_file(),
}


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("item 7", ["The year went well.", "We sold every crate.", "The bank lent us more."]),
        ("ITEM 7A.", ["Prices may fall."]),
        ("item 1", ["We grow pears."]),
        ("risk factors", ["Frost may come late.", "Hail bruises the fruit."]),
        ("part 1", ["We grow pears.", "Frost may come late.", "Hail bruises the fruit."]),
    ],
)
def test_a_division_runs_to_the_next_of_its_series(save, file, name, expected):
    (document,) = read(save(file, FILES[file]), section=name)
    assert sentences(document) == expected
    assert document.text.count("Item") == (2 if name == "part 1" else 1)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("3.1", "Ten."), ("section 3.1", "Ten."), ("3.10", "Six."), ("tree", "Ten."), ("4 ladders", "Two.")],
)
def test_by_number_or_by_name(name, expected):
    document = outlined((2, "3.1 Trees", "Ten."), (2, "3.10 Rows", "Six."), (1, "4. Ladders", "Two."))
    assert keep_section(document, name).text.split("\n\n")[1:] == [expected]


def test_a_number_means_the_outermost_that_has_it():
    document = outlined((1, "2. Soil", "Clay."), (1, "Questions", "Some."), (2, "2. Why pears?", "Habit."))
    assert keep_section(document, "chapter 2").text == "2. Soil\n\nClay."


def test_a_heading_that_only_mentions_a_division_is_not_it():
    assert keep_section(outlined((1, "Notes on Item 7", "Few.")), "item 7") is None


def test_a_section_keeps_its_speakers_and_what_the_file_knows():
    plain = outlined((1, "Opening", "Hello."), (1, "Budget", "It is short. Then borrow."))
    turns = (Turn(0, "Ann", "00:00:01"), Turn(plain.text.index("Then"), "Bo", "00:07:00"))
    known = {"date": "2024", "authors": ("Ann Lind",), "metadata": {"room": 2}}
    section = keep_section(Document("a", plain.text, headings=plain.headings, turns=turns, **known), "budget")
    assert section.turns == (turns[0], Turn(section.text.index("Then"), "Bo", "00:07:00"))
    assert {field: getattr(section, field) for field in known} == known


@pytest.mark.parametrize(
    ("headings", "levels", "expected"),
    [
        ("Chapter 1|Soil|Chapter 2|Rain|Appendix A", [1, 1, 1, 1, 1], [1, 2, 1, 2, 1]),
        ("Chapter 1|Soil|Chapter 2|Rain|Thanks", [1, 2, 1, 2, 1], [1, 2, 1, 2, 1]),
        ("Pears|Part 1|Part 2|Plums|Part 1", [1, 2, 2, 1, 2], [1, 2, 2, 1, 2]),
        ("Article I|Section 1|Section 2|Article II|Section 1", [1, 1, 1, 1, 1], [1, 2, 2, 1, 2]),
        ("Item 9|Staff|Item 10|Part IV|Item 11", [1, 1, 1, 1, 1], [1, 2, 1, 1, 2]),
    ],
)
def test_nesting(headings, levels, expected):
    assert nest(headings.split("|"), levels) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Item 7 of the Act applies",
        "Section 3. Members shall pay yearly.",
        "Item 2. Land ..... 17",
        "Part a few",
    ],
)
def test_prose_and_contents_are_no_divisions(line):
    assert not is_division_heading(line)


def test_a_section_of_a_text_that_came_split_keeps_no_offsets_of_the_whole():
    sentences = ["We grow pears on the hill.\n\nItem 7. Results\n\nSales rose.", "Costs fell."]
    section = keep_section(Document.from_sentences("a", sentences), "Item 7")
    assert (section.text, section.spans) == ("Item 7. Results\n\nSales rose. Costs fell.", None)
