import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from comprehensum.readers import read, read_all
from comprehensum_shared.errors import InputError
from pdf_writer import PICTURE, Text, column, pdf, wrap

FROST = (
    "The frost came in the last week of April, when the trees stood in full flower. Growers lit candles"
    " between the rows all night, and some of them ran fans from the backs of their tractors. By morning the"
    " blossom had turned brown in every orchard below the church, and only the highest slopes were spared."
)
LOAN = (
    "The cooperative expects a tenth of the usual crop. It has asked the county for a loan to pay the pickers"
    " who were hired in March. A decision is due before the end of May, and the bank has agreed to wait until"
    " the council has met and heard from the growers themselves."
)
COUNT = "We counted the dead buds on ten trees in each row, and we did so again a week later to be sure."
LEFT, RIGHT = 72, 320


def paper():
    frost, loan = wrap(FROST), wrap(LOAN)
    first = [
        Text(200, 720, "Frost in Pear Orchards", 16, "bold"),
        Text(250, 695, "Ann Lind", 12, "bold"),
        Text(220, 680, "Valley College of Farming", 12),
        Text(20, 300, "Preprint number 12 of the valley archive.", 18, direction="0 1 -1 0"),
        Text(LEFT, 640, "Abstract", 12, "bold"),
        *column(LEFT, 620, wrap("One cold night cost the valley its pears, and we say how.", 40), 9),
        Text(LEFT, 580, "1 Introduction", 12, "bold"),
        *column(LEFT, 560, frost[:4]),
        *column(LEFT, 100, wrap("1 The church stands at ninety metres above the sea, on the old road."), 8),
        Text(RIGHT, 640, "Row"),
        Text(RIGHT + 100, 640, "Buds that were lost"),
        Text(RIGHT, 628, "North"),
        Text(RIGHT + 100, 628, "nearly all of them"),
        *column(RIGHT, 605, wrap("Table 1: The buds that were lost in each row of the orchard by the mill.")),
        *column(RIGHT, 560, frost[4:]),
        Text(RIGHT, 500, "1.1 Money", 10, "bold"),
        *column(RIGHT, 482, loan[:3]),
    ]
    second = [
        *column(LEFT, 700, loan[3:]),
        Text(LEFT, 640, "2 Method", 12, "bold"),
        *column(LEFT, 620, wrap(COUNT)),
        Text(LEFT + 50, 580, "d = (a + b) / 2n"),
        *column(LEFT, 555, ["for tree in row:", "    count the dead buds."], font="code"),
        Text(RIGHT, 700, "References", 12, "bold"),
        *column(
            RIGHT, 680, wrap("Ann Lind. 1999. Cold nights and what they do to fruit. Pear Press, Upton.")
        ),
    ]
    return [
        [
            Text(LEFT, 760, "This journal is printed for the growers of the valley."),
            *page,
            Text(300, 40, str(number)),
        ]
        for number, page in enumerate([first, second], 1)
    ]


INTRODUCTION = ["# 1 Introduction", FROST, "# 1.1 Money", LOAN]
WHOLE = [
    "# Frost in Pear Orchards",
    "# Abstract",
    "One cold night cost the valley its pears, and we say how.",
    *INTRODUCTION,
    "# 2 Method",
    COUNT,
]


def test_a_paper_gives_its_prose_in_reading_order(blocks):
    assert blocks("a.pdf", pdf(*paper())) == WHOLE


def test_a_section_keeps_its_pages(blocks, save):
    assert blocks("a.pdf", pdf(*paper()), section="introduction") == INTRODUCTION
    (document,) = read(save("a.pdf", pdf(*paper())), section="introduction")
    assert document.title == "Frost in Pear Orchards"
    turn = document.text.index(wrap(LOAN)[3])
    assert [document.page_at(offset) for offset in (0, turn - 2, turn)] == [1, 1, 2]


@pytest.mark.parametrize("order", [lambda text: (-text.x, -text.y), lambda text: (-text.y, text.x)])
@pytest.mark.parametrize("shift", [0, 5])
def test_columns_in_whatever_order_they_were_drawn(blocks, order, shift):
    page = [*column(LEFT, 700, wrap(FROST)), *column(RIGHT, 700 - shift, wrap(LOAN))]
    assert blocks("a.pdf", pdf(sorted(page, key=order))) == [FROST, LOAN]


@pytest.mark.parametrize(("before", "after"), [("as we show in", "Table 2."), ("when we came on Oct.", "9.")])
def test_a_column_may_open_like_a_caption_or_an_item(blocks, before, after):
    left = [*wrap(FROST), f"The buds were black by then, {before}"]
    right = [*wrap(f"{after} {COUNT}"), "That was all."]
    page = [*column(LEFT, 700, left), *column(RIGHT, 700, [*right, *wrap(LOAN)])]
    assert " ".join(blocks("a.pdf", pdf(page))) == " ".join([*left, *right, LOAN])


def test_a_loosely_justified_line_is_no_table_row(blocks):
    loose = Text(LEFT, 700, "Every orchard suffered unprecedented")
    page = ["25 Tw", loose, "0 Tw", Text(LEFT, 688, "losses in the last week of April, and the growers met")]
    assert blocks("a.pdf", pdf(page, column(LEFT, 700, wrap(f"to say so. {LOAN}")))) == [
        f"{loose.text} losses in the last week of April, and the growers met to say so. {LOAN}"
    ]


def test_hyphens_and_ligatures(blocks):
    lines = [
        "A late-flowering pear escapes the ﬁrst frosts of the sea-",
        "son, and so the growers of the valley now plant late-",
        "flowering trees, as their neighbours do in Saxony-",
        "Anhalt and in the hills.",
    ]
    assert blocks("a.pdf", pdf(column(LEFT, 700, lines))) == [
        "A late-flowering pear escapes the first frosts of the season, and so the growers of the valley"
        " now plant late-flowering trees, as their neighbours do in Saxony-Anhalt and in the hills."
    ]


def test_a_raised_mark_goes_and_a_level_digit_stays(blocks):
    page = [
        Text(LEFT, 700, "Pears froze."),
        Text(LEFT + 47.5, 704, "1", 7),
        Text(LEFT + 54, 700, "So did row2 too."),
    ]
    assert blocks("a.pdf", pdf(page)) == ["Pears froze. So did row2 too."]


def test_a_double_spaced_draft_with_line_numbers(blocks):
    lines = column(LEFT, 700, wrap(FROST, 90) + wrap(LOAN, 90), leading=2.4)
    page = [text for at, line in enumerate(lines, 1) for text in (Text(40, line.y, str(at)), line)]
    assert blocks("a.pdf", pdf(page)) == [FROST, LOAN]


def test_list_items_lose_their_markers(blocks):
    page = column(LEFT, 700, [*wrap(COUNT, 70), "• Candles", "• Fans on tractors", "1. Water the rows."])
    assert blocks("a.pdf", pdf(page)) == [COUNT, "Candles", "Fans on tractors", "Water the rows."]


def test_slides_keep_their_phrases(blocks):
    slide = [
        Text(LEFT, 700, "Frost", 30),
        *column(LEFT, 600, ["Pears lost", "Plums spared"], 20, leading=3.5),
    ]
    assert blocks("a.pdf", pdf(slide)) == ["# Frost", "Pears lost", "Plums spared"]


def test_a_page_turned_on_its_side(blocks):
    page = [Text(100 + 12 * at, 72, line, direction="0 1 -1 0") for at, line in enumerate(wrap(FROST))]
    assert blocks("a.pdf", pdf(page, rotate=90)) == [FROST]


def test_scanned_pages_among_others_are_named(save):
    reading = read_all([save("a.pdf", pdf(column(LEFT, 700, wrap(FROST)), [PICTURE], []))])
    assert reading.documents[0].text == FROST
    assert [reason for _, reason in reading.skipped] == ["only page 2: no text there; a scan needs OCR"]


def test_files_that_cannot_be_read(refusal):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    assert "OCR" in refusal("a.pdf", pdf([PICTURE]))
    assert "encrypted" in refusal("a.pdf", pdf(*paper(), trailer=lock))
    assert "cut short" in refusal("a.pdf", pdf(*paper())[:-400])
    assert "not a PDF" in refusal("a.pdf", "<html>Sign in to read this paper.</html>")
    assert "damaged" in refusal("a.pdf", "%PDF-1.4\nnothing\n%%EOF")


def test_any_scatter_of_text_is_read_or_refused(save):
    generator = random.Random(1)
    pieces = [
        *wrap(FROST),
        "1",
        "•",
        "a)",
        "Abstract",
        "Abstract.",
        "References",
        "Table 1:",
        "2 Method",
        "sea-",
        "¨",
        " ",
    ]
    read_count = 0
    for _ in range(150):
        page = [
            Text(
                generator.choice([LEFT, RIGHT, 90]),
                700 - 6 * generator.randrange(30),
                generator.choice(pieces),
                generator.choice([10, 10, 10, 7, 14, 0.5]),
                generator.choice(["plain", "plain", "bold", "code"]),
            )
            for _ in range(generator.randint(1, 30))
        ]
        try:
            (document,) = read(save("a.pdf", pdf(page, page[::2])))
        except InputError:
            continue
        read_count += 1
        assert all(document.text[start:end].strip() for start, end, _ in document.headings)
        assert document.page_at(0) in (1, 2)
        assert document.text.replace("\n", "").isprintable()
    assert read_count > 100


def test_many_threads(save):
    path = save("a.pdf", pdf(*paper()))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, [path] * 60)) == [read(path)] * 60
