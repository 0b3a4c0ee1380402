import pytest

from comprehensum.readers import read
from pdf_writer import Text, column, mixed, pdf, wrap

PROSE = (
    "The frost came in the last week of April, when the trees stood in full flower. Growers lit candles"
    " between the rows all night, and some of them ran fans from the backs of their tractors."
)
ABSTRACT = Text(200, 560, "Abstract", 12, "bold")
DATED = column(200, 680, ["Ann Lind", "5 March 2019"], 12, leading=2)
TEX = {"Producer": "pdfTeX"}


@pytest.fixture
def authors(save):
    def of(front, title=("Frost in Pear Orchards",), info=None):
        page = [*column(150, 740, title, 16, "bold"), *front, *column(72, 540, wrap(PROSE, 90))]
        return list(read(save("a.pdf", pdf(page, info=info)))[0].authors)

    return of


def byline(*lines, leading=1.2):
    return [*column(150, 680, lines, 12, leading=leading), ABSTRACT]


@pytest.mark.parametrize("last", ["Field Notes", "Of ﬁeld Trials"])
def test_a_title_is_no_byline(authors, last):
    assert authors(byline("Ann Lind"), title=("Late Frost and Early Pears", last)) == ["Ann Lind"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Ann Lind", "Upton Nursery", "Upton, U.K."], ["Ann Lind"]),
        (["Ann Lind", "Upton Nursery", "ann@upton.example"], ["Ann Lind"]),
        (["Ann Lind", "Upton Nursery"], ["Ann Lind"]),
        (["Ann Lind", "Bo Eck", "Valley College"], ["Ann Lind", "Bo Eck"]),
        (["Ann Lind", "Bo K. Eck", "Upton, U.K."], ["Ann Lind", "Bo K. Eck"]),
        (["Ann Lind", "Bo Eck", "Cy Holt"], ["Ann Lind", "Bo Eck", "Cy Holt"]),
        (["Ann Lind,", "Bo Eck", "Upton, U.K."], ["Ann Lind", "Bo Eck"]),
        (["ANN LIND, BO ECK, AND CY HOLT"], ["ANN LIND", "BO ECK", "CY HOLT"]),
        (["Ann Lind, Valley College, Upton", "Bo Eck, Pear Institute, Leeds"], ["Ann Lind", "Bo Eck"]),
        (["Ann Lind*& Bo Eck†2"], ["Ann Lind", "Bo Eck"]),
    ],
)
def test_what_stands_under_a_name(authors, lines, expected):
    assert authors(byline(*lines)) == expected


def test_a_byline_may_wrap_inside_a_name(authors):
    front = byline("Ann Lind,† Bo Eck,‡ and Cyrus", "D. Holt*", leading=2)
    assert authors(front) == ["Ann Lind", "Bo Eck", "Cyrus D. Holt"]


@pytest.mark.parametrize(
    "lines", [["Ann Lind, Bo Eck, cy holt,", "Di Voss"], ["Valley College", "Fruit Growing"]]
)
def test_no_author_is_better_than_some_or_a_wrong_one(authors, lines):
    assert authors(byline(*lines, leading=1.8)) == []


def test_a_name_over_a_date_is_a_byline_only_in_tex(authors):
    assert (authors(DATED, info=TEX), authors(DATED)) == (["Ann Lind"], [])


def test_a_letter_that_marks_the_last_name_is_no_part_of_it(authors):
    front = [mixed(150, 680, ("Ann Lind and Bo Holt", 12), ("b", 8, 4)), Text(150, 665, "Valley College", 9)]
    assert authors(front) == ["Ann Lind", "Bo Holt"]


def test_neither_the_contents_nor_a_remark_in_the_metadata_names_authors(authors):
    front = column(150, 680, ["Ann Lind, with much help", "Contents", "Late Frost, Early Pears"], leading=2)
    assert authors([*front, ABSTRACT], info={"Author": "Ann Lind, with much help"}) == []


def test_a_byline_under_a_wordy_subtitle(authors):
    front = column(150, 680, ["What one night in the spring did to us", "by Ann Lind"], 12, leading=2)
    assert authors(front) == ["Ann Lind"]


def test_a_mark_that_stands_for_the_space_joins_no_words(authors):
    front = [mixed(150, 680, ("Ann Lind", 12), ("*", 8, 4), ("and Bo Holt", 12)), ABSTRACT]
    assert authors(front) == ["Ann Lind", "Bo Holt"]


def test_a_stated_author_is_without_an_address(authors):
    assert authors([], info={"Author": "Ann Lind <ann@upton.example>."}) == ["Ann Lind"]


def test_a_diagrams_letters_do_not_confirm_its_labels_as_authors(authors):
    front = column(150, 680, ["North Row", "South Row", "Row A"], 12, leading=3)
    assert authors(front, info={"Author": "Ann Lind"}) == ["Ann Lind"]
