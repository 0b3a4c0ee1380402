import random
import textwrap

import pytest

from comprehensum_shared.text.document import Document
from comprehensum_shared.text.languages import choose_language
from comprehensum_shared.text.sentences import split

PROSE = [
    "The potters of Old Tessen fired their wood-burning kiln on Oct. 12. It had stood cold since Mr. Abara "
    "left for the U.S. Virgin Islands - a long way off - in 2009. “We feared. It held,” said Ines Varga.",
    "Nobody expected much.",
    "Forty pots came out whole, and the well-known Tessen Blue glaze ran as it should. Three cracked [2]. "
    "The County Museum of Applied Arts has asked for 12. Others go on sale at https://example.org/tessen/pots.",
]
REVIEWS = [
    "Boils fast and looks good on the counter",
    "The lid broke after two weeks",
    "Too loud",
    "I would buy this kettle again for my mother",
    "Handle gets hot when it is full to the top",
    "Cord is short",
]


def paragraphs(text, code="en"):
    spans, _ = split([Document("a", text)], choose_language([], code))
    found = {}
    for start, end, paragraph in zip(spans.start, spans.end, spans.paragraph, strict=True):
        found.setdefault(paragraph, []).append(" ".join(text[start:end].split()))
    return list(found.values())


def visible(text, code="en"):
    return [[sentence.replace(" ", "") for sentence in paragraph] for paragraph in paragraphs(text, code)]


def wrap(text, width, **options):
    return "\n".join(
        textwrap.fill(line, width, break_long_words=False, **options) for line in text.split("\n")
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "  \n"])
@pytest.mark.parametrize("change", [str, str.upper, str.lower])
def test_wrapping_changes_nothing(newline, change):
    text = change("\n\n".join(PROSE))
    expected = visible(text)
    assert len(expected) == 3
    for width in range(20, 200):
        assert visible(wrap(text, width).replace("\n", newline)) == expected, width


def test_wrapping_changes_no_chunk():
    text = " ".join(random.Random(0).choices(["so", "we", "fired", "the", "well-worn", "kiln", "I"], k=300))
    for width in range(32, 120):
        assert visible(wrap(text, width)) == visible(text), width


def test_wrapped_chinese():
    text = "窑炉在星期五裂开了，工人们损失了一整批陶器。新的窑炉下个月才能运到。" * 4
    for width in 15, 20, 33, 40:
        assert visible(textwrap.fill(text, width), "zh") == visible(text, "zh"), width


def test_ragged_lines_of_prose_are_joined():
    text = (
        "The kiln was lit\nat dawn by the oldest potter in the whole valley, who\nsang. It burned\nall day."
    )
    assert [len(paragraph) for paragraph in paragraphs(text)] == [2]


@pytest.mark.parametrize("width", [60, 72, 1000])
def test_paragraphs_need_no_blank_line(width):
    assert visible(wrap("\n".join(PROSE), width)) == visible("\n\n".join(PROSE))


@pytest.mark.parametrize("change", [str, str.upper, str.lower])
@pytest.mark.parametrize("stopped", [0, 0.3, 0.7])
def test_one_line_items(change, stopped):
    chance = random.Random(0)
    for _ in range(100):
        lines = [change(line) + "." * (chance.random() < stopped) for line in chance.choices(REVIEWS, k=30)]
        assert paragraphs("\n".join(lines)) == [[line] for line in lines]


def test_a_few_items_of_like_length():
    lines = [
        "Boils fast and looks good on the counter",
        "Handle gets hot when it is full",
        "The lid broke in a week",
    ]
    assert paragraphs("\n".join(lines)) == [[line] for line in lines]


@pytest.mark.parametrize("width", [60, 80, 1000])
@pytest.mark.parametrize("title", ["A Cold Kiln Is Lit Again", "A cold kiln\n==========="])
def test_a_title_line(width, title):
    found = visible(f"{title}\n{wrap(PROSE[0], width)}")
    assert found == [[line.replace(" ", "")] for line in title.split("\n")] + visible(PROSE[0])


@pytest.mark.parametrize(
    "markers", ["- |- |- ", "* |* |* ", "•|•|•", "1. |2. |3. ", "a) |b) |c) ", "(1) |(2) |(3) "]
)
@pytest.mark.parametrize("width", [30, 1000])
def test_list_markers_are_left_out(markers, width):
    items = ["dry clay", "a bucket of water from the well behind the Old Mill", "Patience."]
    lines = [marker + item for marker, item in zip(markers.split("|"), items, strict=True)]
    text = wrap("\n".join(["You will need:", *lines]), width, subsequent_indent="  ")
    assert paragraphs(text) == [["You will need:"], *([item] for item in items)]


def test_dates_and_signs_are_no_markers():
    lines = ["3. Mai war es kalt.", "9. Juni war es warm.", "-5 Grad sind selten."]
    assert paragraphs("\n\n".join(lines), "de") == [[line] for line in lines]


def test_items_typed_in_any_manner():
    chance = random.Random(1)
    for _ in range(200):
        lines = [
            chance.choice([str, str.lower])(line) + chance.choice(["", "", ".", "!"]) for line in REVIEWS * 5
        ]
        chance.shuffle(lines)
        assert paragraphs("\n".join(lines)) == [[line] for line in lines]


@pytest.mark.parametrize("change", [str, str.upper])
def test_lines_joined_at_a_hyphen_do_not_set_the_width(change):
    text = change(" ".join(PROSE * 2))
    for width in range(30, 100):
        assert visible(wrap(text, width).replace("-\n", "-")) == visible(text), width
