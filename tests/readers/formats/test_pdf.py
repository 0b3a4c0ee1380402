import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from comprehensum.readers import read, read_all
from comprehensum.readers.formats.pdf.document import read_document
from comprehensum.readers.limits import Allowance
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from pdf_writer import PICTURE, SCAN, Text, column, mixed, pdf, stream, wrap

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


def test_a_ligature_that_the_file_calls_f_is_told_by_its_width(blocks):
    meanings = (
        "1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <01> <0066> <02> <0066> endbfchar"
    )
    font = "/odd<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 3 0 R"
    font += "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>"
    line = Text(
        LEFT, 700, "The \x01rm \x01led for a \x02exible rate after its staff \x02ed the \x02ood.", font="odd"
    )
    assert blocks("a.pdf", pdf([line], shared=[stream(meanings)], fonts=font)) == [
        "The firm filed for a flexible rate after its staff fled the flood."
    ]


def test_a_ligature_that_is_given_in_full_gains_no_letter(blocks):
    meanings = "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <01> <00660066> endbfchar"
    font = "/odd<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 3 0 R"
    font += "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>>>"
    line = Text(LEFT, 700, "The farms su\x01er from the e\x01ects of frost.", font="odd")
    assert blocks("a.pdf", pdf([line], shared=[stream(meanings)], fonts=font)) == [
        "The farms suffer from the effects of frost."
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


def test_a_file_that_is_partly_read_is_not_called_skipped(save, caplog):
    code = column(LEFT, 600, ["count(buds, row=north, twice=True)"] * 7, font="code")
    path = save("a.pdf", pdf([*column(LEFT, 700, wrap(FROST)), *code, *column(LEFT, 400, wrap(LOAN))]))
    read(path)
    assert caplog.messages == [f"Read {path}, but left out 30% of its text (code 30%)"]


def test_files_that_cannot_be_read(refusal):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    assert "OCR" in refusal("a.pdf", pdf([PICTURE]))
    assert "encrypted" in refusal("a.pdf", pdf(*paper(), trailer=lock))
    assert "cut short" in refusal("a.pdf", pdf(*paper())[:-400])
    assert "not a PDF" in refusal("a.pdf", "<html>Sign in to read this paper.</html>")
    assert "damaged" in refusal("a.pdf", "%PDF-1.4\nnothing\n%%EOF")


def test_any_scatter_of_text_is_read_or_refused():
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
        "II",
        "Item 7.",
        "By",
        ".",
        "¨",
        " ",
    ]
    read_count = 0
    for _ in range(400):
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
            document = read_document(Source("a.pdf", pdf(page, page[::2])), lambda *_: None)
        except InputError:
            continue
        read_count += 1
        assert all(document.text[start:end].strip() for start, end, _ in document.headings)
        assert document.page_at(0) in (1, 2)
        assert document.text.replace("\n", "").isprintable()
    assert read_count > 300


def test_many_threads(save):
    path = save("a.pdf", pdf(*paper()))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, [path] * 60)) == [read(path)] * 60


def up(text):
    return text, 7, 3.5


def down(text):
    return text, 7, -2


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["It held 10", up("6"), " spores."], "It held 10⁶ spores."),
        (["It held 10", up("-3"), " grams."], "It held 10⁻³ grams."),
        (["The plot has 40 m", up("2"), "."], "The plot has 40 m²."),
        (["Leaves take CO", down("2"), " and H", down("2"), "O."], "Leaves take CO₂ and H₂O."),
        (["There are 2", up("n"), " ways."], "There are 2ⁿ ways."),
        (["Call the yield y", down("t"), " here."], "Call the yield y_t here."),
        (["Growers", up("12"), " agree on the 4", up("th"), " row."], "Growers agree on the 4th row."),
        (["It froze.", up("[4][5]"), " We wept", up("[citation needed]"), "."], "It froze. We wept."),
        (["It froze in 2021.", up("3,4"), " We replanted."], "It froze in 2021. We replanted."),
        (
            ["The yield was ", ("\x01\x02", 10, 0, "unknown"), " 40 crates."],
            "The yield was \ufffd 40 crates.",
        ),
    ],
)
def test_raised_lowered_and_special_characters(blocks, pieces, expected):
    page = [*column(LEFT, 700, wrap(FROST, 90)), mixed(LEFT, 600, *pieces)]
    assert blocks("a.pdf", pdf(page)) == [FROST, expected]


def test_an_accent_that_is_drawn_after_its_word(blocks):
    page = [
        Text(LEFT, 600, "Muller"),
        Text(LEFT + 9.7, 600, "¨"),
        Text(LEFT + 30, 600, "lost all of her pears."),
    ]
    assert (
        blocks("a.pdf", pdf([*column(LEFT, 700, wrap(FROST, 90)), *page]))[1]
        == "Müller lost all of her pears."
    )


def test_private_characters_of_the_symbol_font(blocks):
    meanings = stream("begincmap 2 beginbfchar <6d> <f06d> <b3> <f0b3> endbfchar endcmap")
    font = "/symbol<</Type/Font/Subtype/Type1/BaseFont/Symbol/ToUnicode 3 0 R>>"
    line = mixed(LEFT, 600, "Add ", ("³", 10, 0, "symbol"), " 50 ", ("m", 10, 0, "symbol"), "g to the water.")
    assert blocks("a.pdf", pdf([line], shared=[meanings], fonts=font)) == ["Add ≥ 50 µg to the water."]


def test_smaller_code_in_a_line_does_not_make_it_small_print(blocks):
    line = mixed(LEFT, 600, "Then run ", ("count buds --every row --twice", 8, 0, "code"), " and so the")
    page = [
        Text(LEFT, 630, "make tally", 8, "code"),
        line,
        Text(LEFT, 588, "tally is made."),
        *column(LEFT, 560, wrap(FROST)),
    ]
    assert blocks("a.pdf", pdf(page)) == [
        "Then run count buds --every row --twice and so the tally is made.",
        FROST,
    ]


def test_italic_letters_drawn_one_by_one(blocks):
    widths = {"f": 2.78, "i": 2.78, "t": 2.78, "l": 2.78, " ": 2.5, "e": 4.44, "r": 3.89, "s": 3.89}
    sentence, page, x = "Our staff and half of our guests differ on the offer of a stiff loan.", [], LEFT
    for letter in sentence:
        page += [Text(x, 700, letter, font="italic")] * (letter != " ")
        x += 7.22 if letter == "O" else widths.get(letter, 5)
    assert blocks("a.pdf", pdf(page)) == [sentence]


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("both the short-", "and long-term harm.", "short- and long-term"),
        ("either the pre-", "or postwar trees.", "pre- or postwar"),
        ("years 2010–", "2014 in all.", "2010–2014"),
        ("the harm—", "and much more.", "harm—and"),
    ],
)
def test_dashes_at_a_line_end(blocks, end, start, expected):
    (text,) = blocks("a.pdf", pdf(column(LEFT, 700, [f"The growers of the valley weighed {end}", start])))
    assert expected in text


def test_numbers_that_count_up_are_not_always_line_numbers(blocks):
    lines = [f"{count} trees died in the row by the mill that year." for count in range(11, 17)]
    assert " ".join(blocks("a.pdf", pdf(column(LEFT, 700, lines)))) == " ".join(lines)


@pytest.mark.parametrize(
    "sentence",
    [
        "– 5 degrees was the lowest reading.",
        "[12] The court held in 2019 that the wells are public.",
        "Trees aged > 30 lost < 5% (p < 0.05).",
        "Copyright 1976 law does not cover the maps.",
        "We lost $1.9 million, $2.7 million and $4.3 million in 2020, 2021 and 2022.",
        "He wrote “it froze . . . . . and we wept” in his diary.",
    ],
)
def test_no_paragraph_or_opening_goes_for_its_words(blocks, sentence):
    assert blocks("a.pdf", pdf([*column(LEFT, 700, wrap(FROST, 90)), Text(LEFT, 600, sentence)])) == [
        FROST,
        sentence,
    ]


def test_a_number_at_the_top_of_a_page_may_end_a_sentence(blocks):
    first = [*wrap(FROST), "The number of dead trees in the upper rows then rose to"]
    second = wrap(f"12. {LOAN}")
    assert blocks("a.pdf", pdf(column(LEFT, 300, first), column(LEFT, 700, second))) == [
        " ".join(first + second)
    ]


def test_a_sentence_does_not_close_over_its_formula(blocks):
    before = [*wrap(FROST), "The share of the buds that a tree loses in one night is"]
    page = [
        *column(LEFT, 700, before),
        Text(LEFT + 60, 600, "d = (a + b) / 2n"),
        Text(LEFT, 580, "where a is the cold."),
    ]
    assert blocks("a.pdf", pdf(page)) == [" ".join(before), "where a is the cold."]


def code(text):
    return text, 10, 0, "code"


def under_frost(*rows):
    """Each row is a line's indent, the space above it, its text and perhaps a font."""
    page, y = column(LEFT, 700, wrap(FROST, 90)), 640
    for indent, step, text, *font in rows:
        y -= step
        page.append(Text(LEFT + indent, y, text, 10, *font))
    return pdf([*page, *column(LEFT, 300, wrap(LOAN, 90))])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [(0, "/farm/buds", "code"), (0, "or"), (0, "/farm/rows", "code"), (0, "and nowhere else.")],
            ["The tally of each row is kept in /farm/buds or /farm/rows and nowhere else."],
        ),
        (
            [(20, "/farm/buds", "code"), (0, "Ann reads it daily.")],
            ["The tally of each row is kept in /farm/buds", "Ann reads it daily."],
        ),
        (
            [(20, "open(tally)", "code"), (20, "close(tally)", "code")],
            ["The tally of each row is kept in"],
        ),
    ],
)
def test_a_displayed_line_stays_in_its_sentence_and_a_listing_does_not(blocks, rows, expected):
    page = under_frost((0, 0, "The tally of each row is kept in"), *((x, 20, *rest) for x, *rest in rows))
    assert blocks("a.pdf", page) == [FROST, *expected, LOAN]


@pytest.mark.parametrize(
    ("lead", "line"), [("We count them all.", "count"), ("We count them so:", "> count")]
)
def test_code_after_a_whole_sentence_is_left_out(blocks, lead, line):
    assert blocks("a.pdf", under_frost((0, 0, lead), (0, 20, line, "code"))) == [FROST, lead, LOAN]


def test_a_definition_keeps_its_term(blocks):
    page = under_frost(
        (0, 0, "10-19:", "bold"),
        (25, 12, "Rows that we planted with pears."),
        (0, 20, "bud_count", "code"),
        (25, 12, "This is the sum for one tree."),
        (0, 40, "North", "code"),
        (25, 30, "This stands too far below."),
        (0, 30, "open(tally)", "code"),
        (0, 16, "close(the_tally_of_the_north_rows)", "code"),
        (20, 17.5, "That listing ends above this line."),
    )
    assert blocks("a.pdf", page)[1:-1] == [
        "10-19: Rows that we planted with pears.",
        "bud_count This is the sum for one tree.",
        "This stands too far below.",
        "That listing ends above this line.",
    ]


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        (code("/farm/"), code("buds"), "/farm/buds"),
        (code("/"), code("farm"), "/farm"),
        (code("/farm/buds."), code("txt"), "/farm/buds.txt"),
        (code("BUD_"), code("COUNT"), "BUD_COUNT"),
        (code("farm/"), "only", "farm/ only"),
        ("/farm/rows/", "NORTH/buds", "/farm/rows/NORTH/buds"),
        ("https:", "//farm.example", "https://farm.example"),
        ("https://farm.", "example", "https://farm.example"),
        ("https://farm.example/", "only", "https://farm.example/ only"),
        ("https://farm.example.", "Look", "https://farm.example. Look"),
        ("/farm/buds.", "/farm/rows", "/farm/buds. /farm/rows"),
        ("pears and/", "or", "and/or"),
    ],
)
def test_a_path_that_wraps_gains_no_space(blocks, end, start, expected):
    page = [
        mixed(LEFT, 700, "The growers of the valley keep all their tallies under ", end),
        mixed(LEFT, 688, start, " for as long as they farm."),
    ]
    assert expected in blocks("a.pdf", pdf(page))[0]


def test_a_list_of_paths_is_not_one_path(blocks):
    page = column(
        LEFT, 700, ["They are in these folders, which we made in April:", "farm/rows/", "farm/buds/"]
    )
    assert "farm/rows/ farm/buds/" in " ".join(blocks("a.pdf", pdf([*page, *column(LEFT, 500, wrap(FROST))])))


def test_a_later_fragment_does_not_go_on_from_a_displayed_line(blocks):
    shown = f"/farm/{'north/' * 9}buds"
    page = under_frost(
        (0, 0, "The tally of each row is kept in"),
        (0, 20, shown, "code"),
        (0, 20, "Ann reads it daily."),
        (0, 60, "or else she asks one of the growers to read it to her."),
    )
    assert f"The tally of each row is kept in {shown}" in blocks("a.pdf", page)


def test_a_publishers_banner_and_watermark_are_no_headings(blocks):
    stamps = [Text(150, 250, "Early View", 40, direction=".7 .7 -.7 .7"), Text(250, 770, "EARLY VIEW", 12)]
    cover = [Text(LEFT, 700, "Early View", 18), Text(LEFT, 660, "Frost in pears"), Text(LEFT, 600, COUNT)]
    pages = [[*stamps, *column(LEFT, 700, wrap(text))] for text in (FROST, LOAN)]
    pages += [[stamps[0]], [stamps[0], Text(LEFT, 600, "We wept.")]]
    assert blocks("a.pdf", pdf(cover, *pages, info={"Title": "Frost in pears"})) == [
        COUNT,
        FROST,
        LOAN,
        "We wept.",
    ]


def test_a_numbered_heading_may_be_a_path(blocks):
    page = [Text(LEFT, 730, "3.1. /farm : Tallies", 14, "bold"), *column(LEFT, 700, wrap(FROST))]
    assert blocks("a.pdf", pdf(page)) == ["# 3.1. /farm : Tallies", FROST]


@pytest.mark.parametrize("hiding", ["3 Tr", "1 g"])
def test_hidden_text_is_not_read(blocks, hiding):
    secret = mixed(LEFT, 600, "We offer ninety.").replace(
        " 0 Ts ET", f" {hiding} ( We would take forty.) Tj ET"
    )
    assert blocks("a.pdf", pdf([*column(LEFT, 700, wrap(FROST, 90)), secret])) == [FROST, "We offer ninety."]


@pytest.mark.parametrize("ground", [[SCAN, "3 Tr"], [PICTURE, "1 g"]])
def test_an_ocr_layer_and_white_on_black_are_read(blocks, ground):
    assert blocks("a.pdf", pdf([*ground, *column(LEFT, 700, wrap(FROST))])) == [FROST]


def test_prose_in_a_table_is_read_and_its_figures_are_counted(save):
    rows = [
        ("Ann", "The old pump goes to the scrap yard.", "May"),
        ("Bo", "Order new candles from the works in town", "June"),
        ("Cy", "Ask the county for a loan of some size", "July"),
        *[("Crates sold by the mill in the autumn", "1,200", "1,400")] * 6,
    ]
    cells = [
        Text(x, 600 - 13 * at, cell)
        for at, row in enumerate(rows)
        for x, cell in zip((LEFT, 260, 480), row, strict=True)
    ]
    reading = read_all([save("a.pdf", pdf([*column(LEFT, 700, wrap(FROST, 100)), *cells]))])
    assert reading.documents[0].text.split("\n\n") == [FROST, *(row[1] for row in rows[:3])]
    assert "(tables 4" in reading.skipped[0].reason


def test_prose_under_references_is_read(blocks):
    page = [
        *column(LEFT, 700, wrap(FROST)),
        Text(LEFT, 580, "References", 12, "bold"),
        *column(LEFT, 560, wrap(LOAN)),
    ]
    assert blocks("a.pdf", pdf(page)) == [FROST, "# References", LOAN]


def test_a_watermark_is_no_heading(blocks):
    pages = [
        [*column(LEFT, 600, wrap(text)), Text(LEFT + 20, 570, "Draft Copy", 24)] for text in (FROST, LOAN)
    ]
    assert blocks("a.pdf", pdf(*pages)) == [FROST, LOAN]


def test_an_item_holds_its_subsections_though_they_are_set_alike(blocks):
    def section(y, label, name, text):
        heading = [Text(LEFT, y, label, font="bold"), Text(LEFT + 60 * bool(label), y, name, font="bold")]
        return [*heading, *column(LEFT, y - 20, wrap(text, 90))]

    contents = [
        Text(x, 600 - 14 * at, cell)
        for at, row in enumerate([("Item 7.", "Harvest", "2"), ("Item 7A.", "Risks", "2")])
        for x, cell in zip((LEFT, 132, 500), row, strict=True)
    ]
    page = [
        *section(650, "Item 7.", "Harvest", FROST),
        *section(550, "", "Money", LOAN),
        *section(450, "Item 7A.", "Risks", COUNT),
    ]
    assert blocks("a.pdf", pdf(contents, page), section="item 7") == [
        "# Item 7. Harvest",
        FROST,
        "# Money",
        LOAN,
    ]


def test_a_bookmark_shows_a_heading_that_type_does_not(blocks):
    page = [*column(LEFT, 700, wrap(FROST)), Text(LEFT, 580, "What it costs"), *column(LEFT, 560, wrap(LOAN))]
    assert blocks("a.pdf", pdf(page, bookmarks=[("What it costs", 1)])) == [FROST, "# What it costs", LOAN]


def test_running_heads_name_the_parts_of_an_opinion(blocks):
    heads = ["Syllabus"] * 3 + ["Lind, J., dissenting"] * 3
    texts = [
        f"The {tree} trees stood in flower. {FROST}" for tree in ("pear", "plum", "fig", "lime", "nut", "ash")
    ]
    pages = [
        [Text(150, 740, head, 9), *column(LEFT, 600, wrap(text))]
        for head, text in zip(heads, texts, strict=True)
    ]
    pages[2].append(Text(LEFT, 450, "Judge Lind, dissenting."))
    assert blocks("a.pdf", pdf(*pages), section="dissenting") == [
        "# Lind, J., dissenting",
        "Judge Lind, dissenting.",
        *texts[3:],
    ]


TITLE = Text(200, 720, "Frost in Pear Orchards", 16, "bold")
WRITTEN = {"Creator": "Writer", "CreationDate": "D:20200102030405"}


@pytest.mark.parametrize(
    ("front", "info", "expected"),
    [
        (
            [
                TITLE,
                mixed(200, 695, "Ann Lind", up("1,*"), " and Bo van Eck", up("2")),
                Text(200, 680, "Valley College"),
                Text(200, 660, "5 March 2019"),
            ],
            WRITTEN | {"Title": "Microsoft Word - frost.doc", "Author": "alind"},
            (TITLE.text, ("Ann Lind", "Bo van Eck"), "2019-03-05"),
        ),
        (
            [TITLE, Text(200, 695, "By Ann Lind"), Text(LEFT, 40, "© 2018 Pear Press", 8)],
            WRITTEN,
            (TITLE.text, ("Ann Lind",), "2018"),
        ),
        ([TITLE, Text(200, 695, "Spring Losses", 12)], {}, (TITLE.text, (), None)),
        (
            [],
            WRITTEN | {"Title": "Cold Nights", "Author": "Ann Lind; Bo Eck"},
            ("Cold Nights", ("Ann Lind", "Bo Eck"), "2020-01-02"),
        ),
        (
            [],
            WRITTEN | {"Creator": "Chromium", "Title": "untitled", "Author": "Microsoft Office User"},
            (None, (), None),
        ),
        ([TITLE], WRITTEN | {"Creator": "LaTeX with hyperref"}, (TITLE.text, (), None)),
        ([SCAN, "3 Tr", Text(LEFT, 40, "Downloaded on 3 May 2024", 8)], WRITTEN, (None, (), None)),
    ],
)
def test_title_authors_and_date(save, front, info, expected):
    (document,) = read(save("a.pdf", pdf([*front, *column(LEFT, 600, wrap(FROST, 90))], info=info)))
    assert (document.title, tuple(document.authors), document.date) == expected


@pytest.mark.parametrize("padding", [b" ", b"\0", b"<p>Saved</p>\n"])
def test_padding_after_the_end_is_no_truncation(blocks, padding):
    assert blocks("a.pdf", pdf(*paper()) + padding * 9000) == WHOLE


def test_an_update_that_is_cut_short_is_refused(refusal):
    assert "cut short" in refusal("a.pdf", pdf(*paper()) + b"20 0 obj\n<</Length 90>>\nstream\nBT")


def nested_forms():
    def form(content, inner):
        return stream(content, f"/Subtype/Form/BBox[0 0 612 792]/Resources<</XObject<</X {inner} 0 R>>>>")

    forms = [form("/X Do " * 10, inner) for inner in range(4, 14)]
    return pdf(["/X Do"], shared=[*forms, form(PICTURE, 3)], resources="/XObject<</X 3 0 R>>")


@pytest.mark.parametrize(
    ("make", "allowance", "limit"),
    [
        (
            lambda: pdf(3, shared=[stream(f"{TITLE}\n" * 500_000, packings=2)]),
            Allowance(150_000_000, 60),
            "150 MB of memory",
        ),
        (nested_forms, Allowance(150_000_000, 60), "150 MB of memory"),
        (
            lambda: pdf(*[3] * 2000, shared=[stream("q Q " * 1_000_000, packings=1)]),
            Allowance(10**9, 1),
            "1 seconds of work",
        ),
    ],
)
def test_a_small_file_that_asks_too_much_is_skipped(save, monkeypatch, make, allowance, limit):
    monkeypatch.setattr(Allowance, "of", lambda size: allowance)
    save("folder/a.pdf", make())
    reading = read_all([save("folder/b.pdf", pdf(column(LEFT, 700, wrap(FROST)))).parent])
    assert [document.text for document in reading.documents] == [FROST]
    assert f"over the limit of {limit}" in reading.skipped[0].reason
