"""A Word file's blocks, properties and package."""

import pytest

from comprehensum.readers import limits, read, read_all
from office_writer import docx, links, paragraph, run, style, table, word_parts, zipped

NAMES = ["Title", "heading 1", "heading 2", "caption", "Author", "CodeBlock", "Preformatted Text", "header"]
STYLES = "".join(map(style, [*NAMES, "Authority", "Code of Conduct"]))
FROZE, FANS = "The pears froze.", "We will buy fans."


def test_styles_tell_headings_from_prose(blocks):
    content = docx(
        paragraph("Frost", style="Title"),
        paragraph("By Ann Lind"),
        paragraph("Damage", style="heading 1"),
        paragraph(FROZE),
        paragraph("A frozen bud.", style="caption"),
        paragraph("Rows", style="heading 2"),
        paragraph("North row"),
        paragraph("x = 1", style="CodeBlock"),
        paragraph("Plans", style="heading 1"),
        paragraph(FANS),
        styles=STYLES,
    )
    damage = ["# Damage", FROZE, "# Rows", "North row"]
    assert blocks("a.docx", content) == ["# Frost", *damage, "# Plans", FANS]
    assert blocks("a.docx", content, section="damage") == damage


@pytest.mark.parametrize("name", ["Authority", "Code of Conduct", "Author", "header"])
def test_a_sentence_is_kept_whatever_its_style_is_called(blocks, name):
    text = "Pickers must wear gloves in the cold store."
    assert blocks("a.docx", docx(paragraph(text, style=name), styles=STYLES)) == [text]


def test_a_bold_line_is_a_heading_but_a_bold_sentence_is_not(blocks):
    content = docx(paragraph(run("Damage", "<w:b/>")), paragraph(run("All is lost.", "<w:b/>")))
    assert blocks("a.docx", content) == ["# Damage", "All is lost."]


def test_a_numbered_line_is_a_caption_only_beside_a_figure(blocks):
    caption = paragraph("Table 2: Losses by row")
    assert blocks("a.docx", docx(paragraph(FROZE), caption, table(["North", "40"]))) == [FROZE]
    assert blocks("a.docx", docx(paragraph(FROZE), caption)) == [FROZE, "Table 2: Losses by row"]


def test_preformatted_prose_is_read_and_code_is_not(blocks):
    wrapped = ["The frost came on the second night of May and it", "took most of the blossom with it."]
    lines = [*wrapped, None, "for row in rows:", "    spray(row)"]
    content = (paragraph(line, style="Preformatted Text") if line else paragraph(FANS) for line in lines)
    assert blocks("a.docx", docx(*content, styles=STYLES)) == [" ".join(wrapped), FANS]


@pytest.mark.parametrize(
    "mark", ["<w:rPr><w:del/></w:rPr>", "<w:rPr><w:vanish/></w:rPr>", '<w:framePr w:dropCap="drop"/>']
)
def test_paragraphs_that_are_shown_as_one(blocks, mark):
    content = docx(paragraph("T", properties=mark), paragraph("he pears froze."), paragraph(FANS))
    assert blocks("a.docx", content) == [FROZE, FANS]


def test_a_deleted_mark_before_a_table_or_the_end_loses_nothing(blocks):
    first, last = (paragraph(text, properties="<w:rPr><w:del/></w:rPr>") for text in (FROZE, FANS))
    assert blocks("a.docx", docx(first, table(["A note"]), last)) == [FROZE, "A note", FANS]


def test_controls_and_boxes(blocks):
    box = f"<w:txbxContent>{paragraph('Fans help.')}</w:txbxContent>"
    versions = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    contents = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    controls = (
        f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{paragraph(text)}</w:sdtContent></w:sdt>"
        for properties, text in [("", FANS), ("<w:showingPlcHdr/>", "Type here."), (contents, "Damage 3")]
    )
    first = paragraph(
        "The pears", f"<w:r><mc:AlternateContent>{versions}</mc:AlternateContent></w:r>", " froze."
    )
    assert blocks("a.docx", docx(first, *controls)) == [FROZE, "Fans help.", FANS]


def test_minutes_with_a_decision_a_row(blocks):
    gone = [
        f"<w:tr><w:trPr>{why}</w:trPr><w:tc>{paragraph('The chair will be paid double.')}</w:tc></w:tr>"
        for why in ("<w:del/>", "<w:hidden/>")
    ]
    decisions = ["The members agreed to sell the press.", "Approved", "Dues rise in May."]
    rows = [
        [item, decision, "Ann Lind"]
        for item, decision in zip(("Press", "Roof", "Dues"), decisions, strict=True)
    ]
    assert blocks("a.docx", docx(table(["Item", "Decision", "Owner"], *rows, *gone))) == decisions


def test_a_myth_keeps_its_label(blocks):
    myth, fact = "Pears never freeze.", "They freeze in April."
    for rows in ((["Myth", "Fact"], [myth, fact]), (["Myth:", myth], ["Fact:", fact])):
        assert blocks("a.docx", docx(table(*rows))) == [f"Myth: {myth}", fact]


def test_a_table_that_lays_out_the_page_and_one_inside_it(blocks):
    cell = paragraph(FROZE) + table(["North", "40"], ["South", "12"]) + paragraph(FANS)
    content = docx(table([paragraph("Damage", style="heading 1"), cell]), styles=STYLES)
    assert blocks("a.docx", content) == ["# Damage", FROZE, FANS]


def test_the_user_is_told_of_much_that_is_left_out(save):
    content = docx(paragraph(FROZE), table(*([f"Row {n}", "40 kg"] for n in range(40))))
    ((_, reason),) = read_all([save("a.docx", content)]).skipped
    assert "tables 96%" in reason


def test_a_teams_transcript(save):
    turns = [("Ann Lind   0:04", FROZE), ("Bo Ek   1:10", FANS)]
    content = docx(*(paragraph(who, "<w:r><w:br/></w:r>", said) for who, said in turns), created="2024-05-02")
    (document,) = read(save("a.docx", content))
    assert (document.text, document.date) == (f"{FROZE}\n\n{FANS}", "2024-05-02")
    assert [turn[1:] for turn in document.turns] == [("Ann Lind", "00:00:04"), ("Bo Ek", "00:01:10")]


OWN = {"title": "Frost report", "creator": "Ann Lind; Bo Ek", "created": "2024-05-02T08:00:00Z"}
TEMPLATE = {"title": "Word Document", "creator": "python-docx", "created": "2013-12-23T23:15:00Z"}
PAGE = [paragraph("Hail", style="Title"), paragraph("Cy Moss", style="Author"), paragraph("3 June 2024")]


@pytest.mark.parametrize(
    ("name", "top", "core", "expected"),
    [
        ("a.docx", [], OWN, ("Frost report", ("Ann Lind", "Bo Ek"), "2024-05-02")),
        ("a.docx", [], TEMPLATE, (None, (), None)),
        ("a.docx", PAGE, OWN, ("Hail", ("Cy Moss",), "2024-06-03")),
        ("a.docx", [paragraph("Date: 4 June 2024")], {"created": "2020-01-05"}, (None, (), "2024-06-04")),
        ("2024-07-01.docx", [], {"created": "2020-01-05"}, (None, (), "2024-07-01")),
    ],
)
def test_title_authors_and_date(save, name, top, core, expected):
    (document,) = read(save(name, docx(*top, paragraph(FROZE), styles=STYLES, **core)))
    assert (document.title, document.authors, document.date) == expected


MHT = """MIME-Version: 1.0
Content-Type: multipart/related; boundary="b"

--b
Content-Type: text/html; charset="iso-8859-15"
Content-Transfer-Encoding: quoted-printable

<html><body><p>A fan costs 90 =A4 a=
 day.</p></body></html>
--b--
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.html", "<p>A fan costs <b>90 &euro;</b> a day.</p><p hidden>We pay less.</p>"),
        ("c.txt", "A fan costs 90 € a day."),
        ("c.mht", MHT),
        ("c.docx", docx(paragraph("A fan costs 90 € a day."))),
    ],
    ids=["html", "text", "mht", "docx"],
)
def test_embedded_files_are_read_in_place(blocks, name, content):
    whole = docx(paragraph(FROZE), f'<w:altChunk r:id="{name}"/>', paragraph(FANS), embedded={name: content})
    assert blocks("a.docx", whole) == [FROZE, "A fan costs 90 € a day.", FANS]


def test_an_embedded_file_that_is_not_read_is_named(save):
    content = docx(paragraph(FROZE), '<w:altChunk r:id="c.rtf"/>', embedded={"c.rtf": r"{\rtf1 Fans.}"})
    ((_, reason),) = read_all([save("a.docx", content)]).skipped
    assert "word/c.rtf" in reason


def test_strict_markup_and_dead_links(blocks):
    parts = word_parts(paragraph(FROZE))
    parts["word/_rels/document.xml.rels"] = links(
        ("image", "../NULL"), ("hyperlink", "#top"), ("styles", "x")
    )
    assert blocks("a.docx", zipped(parts)) == [FROZE]
    usual, strict = "schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml"
    assert blocks("a.docx", zipped({n: text.replace(usual, strict) for n, text in parts.items()})) == [FROZE]


def test_files_that_are_no_docx(refusal):
    for content in (b"Pears.", docx()[:500], zipped({"a.txt": "Pears."}), docx("<w:p>")):
        assert "not a DOCX" in refusal("a.docx", content)
    assert "password" in refusal("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100))


def test_limits_on_what_is_unpacked(refusal, blocks, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MB)
    monkeypatch.setattr(limits, "MAX_XML_NODES", 5000)
    assert "limit of 1 MB for an unpacked DOCX" in refusal("a.docx", docx(paragraph("Pears. " * 200_000)))
    assert "limit of 5,000 tags" in refusal("a.docx", docx("<w:p/>" * 5000))
    repeated = docx('<w:altChunk r:id="c.txt"/>' * 20, embedded={"c.txt": "Pears. " * 10_000})
    assert "limit of 1 MB" in refusal("a.docx", repeated)
    assert blocks("a.docx", docx(paragraph(FROZE), embedded={"a.bmp": bytes(2 * limits.MB)})) == [FROZE]


def test_deep_nesting(refusal, blocks):
    def nested(depth):
        return docx("<w:tbl><w:tr><w:tc>" * depth, paragraph(FROZE), "</w:tc></w:tr></w:tbl>" * depth)

    assert blocks("a.docx", nested(80)) == [FROZE]
    assert "limit of 256 levels" in refusal("a.docx", nested(1000))


def test_lines_in_one_paragraph_stay_apart_unless_they_are_wrapped(blocks):
    lines = [("Buy fans", "Light candles"), ("We need short-", "rather than long-term plans.")]
    content = docx(*(paragraph(run(first) + "<w:r><w:br/></w:r>" + run(last)) for first, last in lines))
    assert blocks("a.docx", content) == [*lines[0], " ".join(lines[1])]
