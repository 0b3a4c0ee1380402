import pytest

from comprehensum.readers import read, read_all

TEXT = "The crêperie’s owner said “no pears, no tarts” on Sunday.\n\nShe reopens in June – with luck.\n"
LONG = (
    "The frost came in the last week of April, when the trees stood in full flower, " * 2 + "and it stayed."
)
REPORT = f"""Frost in the Valley

1. Introduction

{LONG}

1.1 Earlier years

Two such frosts are on record.

2 Methods
---------
We counted the buds.
Conclusions
The crop is lost.
"""


def headings(path):
    (document,) = read(path)
    return [document.text[heading.start : heading.end].split("\n")[0] for heading in document.headings]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(save, encoding, line_end):
    assert read(save("a.txt", TEXT.replace("\n", line_end).encode(encoding)))[0].text == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It costs £5 a day.", "cp1252"),
        ("Add ½ cup of milk.", "cp1252"),
        ("Acme™ sells it © 2020.", "cp1252"),
        (f"{LONG} Add ½ cup of milk.", "cp1252"),
        (TEXT, "mac-roman"),
        ("Груши созрели в конце августа. Урожай был хорошим.", "cp1251"),
        ("果园里的梨树在四月底遭遇了一场严重的霜冻。", "gb18030"),
    ],
)
def test_short_files_in_code_pages(save, text, encoding):
    assert read(save("a.txt", text.encode(encoding)))[0].text == text


def test_an_accent_after_a_long_stretch_of_ascii(save):
    text = "The pears are ripe. " * 15_000 + "Visit the café."
    assert read(save("a.txt", text))[0].text == text


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("A well-\nknown pear\nis ripe.", "A well-known pear\nis ripe."),
        ("果园里的梨树在四月底遭遇了一\n场严重的霜冻。", "果园里的梨树在四月底遭遇了一场严重的霜冻。"),
        ("梨很甜\n送货太慢了\n包装不错", "梨很甜\n送货太慢了\n包装不错"),
    ],
)
def test_only_wraps_inside_words_are_removed(save, saved, expected):
    assert read(save("a.txt", saved))[0].text == expected


def test_evident_headings_are_marked(save):
    expected = ["Frost in the Valley", "1. Introduction", "1.1 Earlier years", "2 Methods", "Conclusions"]
    assert headings(save("a.txt", REPORT)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Great Pears\n\nToo Hard\n\nWould Buy Again\n\nThey came on time.\n",
        "1. Pick the pears\n2. Wash them\n3. Boil them with sugar.\n",
        f"It froze.\n\n{LONG}\n",
        f"Nobody saw it coming\n\n{LONG}\n",
        "THE FROST CAME.\n\nTHE CROP IS LOST.\n",
        "We read the\nIntroduction\nand stopped there.\n",
        f"1. Pick the pears\n\n2. Wash them\n\n{LONG}\n",
    ],
)
def test_items_and_short_sentences_are_not_headings(save, text):
    assert headings(save("a.txt", text)) == []


@pytest.mark.parametrize("name", ["introduction", "INTRODUCTION", "3. Introduction", "1"])
def test_a_section_takes_its_subsections(blocks, name):
    expected = ["# 1. Introduction", LONG, "# 1.1 Earlier years", "Two such frosts are on record."]
    assert blocks("a.txt", REPORT, section=name) == expected


def test_the_closest_heading_wins(blocks):
    text = (
        "# An introduction to pears\n\nOne.\n\n## Introduction\n\nTwo.\n\n## Conclusions and plans\n\nThree."
    )
    assert blocks("a.md", text, section="introduction") == ["# Introduction", "Two."]
    assert blocks("a.md", text, section="conclusion") == ["# Conclusions and plans", "Three."]


def test_documents_that_lack_the_section_are_named(save, refusal):
    paths = [save("a.txt", REPORT), save("b.txt", TEXT)]
    reading = read_all(paths, section="methods")
    assert [document.id for document in reading.documents] == ["a.txt"]
    assert reading.skipped == ((str(paths[1]), "no section 'methods' (it has no headings)"),)
    assert "'1. Introduction'" in refusal("a.txt", REPORT, section="results")


def test_a_gutenberg_book_is_read_without_its_licence(blocks):
    mark = "*** {} OF THE PROJECT GUTENBERG EBOOK THE MILL ***"
    start, story = f"Terms of use.\n\n{mark.format('START')}\n\n", "The mill stood by the weir."
    whole = blocks("book.txt", f"{start}{story}\n\n{mark.format('END')}\n\nMore terms.")
    assert [block for block in whole if block] == [story]
    assert "Terms of use." in blocks("part.txt", start + story)


def test_a_hyphen_that_waits_for_its_word_keeps_the_space_after_it(blocks):
    (text,) = blocks("a.txt", "We sell first-\nand second-hand, black-\nand-white and up-\nto-date prints.")
    assert " ".join(text.split()) == "We sell first- and second-hand, black-and-white and up-to-date prints."


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1251", "привет"), ("cp1254", "Ayşe Yılmaz"), ("cp850", "café Müller"), ("iso8859-15", "12 €")],
)
def test_a_doubtful_encoding_is_an_error(refusal, encoding, words):
    english = "The committee met on Monday and agreed to the plan. It will meet again in the spring.\n" * 6
    message = refusal("a.txt", f"{english}She wrote {words} on it.\n{english}".encode(encoding))
    assert "its encoding is unclear" in message
    assert "line 7" in message


def test_a_first_subsection_shows_a_long_or_a_lettered_line_to_be_a_chapter(save):
    lines = [
        "4. The pickers by way of a vote in the packing shed",
        "4.1. Notice",
        "A. Ballots",
        "A.1. Counts",
    ]
    (document,) = read(save("a.txt", "{}\n\n{}\n\n{long}\n\n{}\n\n{}\n\n{long}\n".format(*lines, long=LONG)))
    found = [(document.text[start:end], level) for start, end, level in document.headings]
    assert found == list(zip(lines, [1, 2, 1, 2], strict=True))


def test_a_chapter_may_be_underlined_with_stars(save):
    text = f"Late frost\n**********\n\nIn April\n--------\n\n{LONG}\n\n* * *\n\n{LONG}\n"
    assert headings(save("a.txt", text.encode())) == ["Late frost", "In April"]
