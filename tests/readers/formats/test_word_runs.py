"""What a Word file shows inside a sentence."""

import random

import pytest

from office_writer import docx, paragraph, run, style, table

HIDDEN, SHOWN = "<w:vanish/>", '<w:vanish w:val="0"/>'
UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'
STYLES = "".join(
    [
        style("Secret", HIDDEN),
        style("Heir", based_on="Secret"),
        style("Revealed", SHOWN, based_on="Secret"),
        style("Cut", "<w:strike/>"),
        style("Power", UP),
        style("footnote reference", UP),
        style("Circle", based_on="Circle"),
        style("Key", more=f'<w:tblStylePr w:type="lastRow"><w:rPr>{HIDDEN}</w:rPr></w:tblStylePr>'),
    ]
)


def styled(name):
    return f'<w:rStyle w:val="{name}"/>'


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field(code, result=None, inner=""):
    opening = f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{inner}"
    return opening + (mark("separate") + result if result else "") + mark("end")


def math(name, options="", **parts):
    content = "".join(f"<m:{part}>{term(text)}</m:{part}>" for part, text in parts.items())
    return f"<m:{name}><m:{name}Pr>{options}</m:{name}Pr>{content}</m:{name}>"


def term(text):
    return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.fixture
def shown(blocks):
    return lambda *content: blocks("a.docx", docx(*content, styles=STYLES))


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["5 ", '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "m"], "5 µm"),
        (["5 ", run("\uf0b1 a ³ W", '<w:rFonts w:ascii="Symbol"/>')], "5 ± α ≥ Ω"),
        (["A ", '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', " B"], "A → B"),
        (["5 ", field(r'SYMBOL 176 \f "Symbol"'), "C"], "5 °C"),
        (["10", run("−", UP), run("3", UP + "<w:i/>"), " m", run("2", styled("Power"))], "10⁻³ m²"),
        (["10", run("4", '<w:position w:val="8"/>'), " of CO", run("2", DOWN)], "10⁴ of CO₂"),
        (["the 2", run("nd", UP), " crop"], "the 2nd crop"),
        (["10", run("7", styled("footnote reference")), " trees"], "10 trees"),
        (["10", '<w:hyperlink w:anchor="_ENREF_7">', run("7", UP), "</w:hyperlink>"], "10"),
        (['<w:hyperlink r:id="a">', "10", run("7", UP), "</w:hyperlink>"], "10⁷"),
        (["10", field("NOTEREF a", run("7", UP)), " trees"], "10 trees"),
        (["10", '<w:r><w:footnoteReference w:id="2"/></w:r>', " trees"], "10 trees"),
        (["$", run("5", "<w:strike/>"), run("6", "<w:dstrike/>"), run("7", styled("Cut")), "8"], "$8"),
        ([run("not", styled("Cut") + '<w:strike w:val="false"/>'), " ripe"], "not ripe"),
        (["ripe", run(" a", HIDDEN), run(" b", styled("Secret")), run(" c", styled("Heir"))], "ripe"),
        (
            [run("a ", styled("Revealed")), run("b ", styled("Secret") + SHOWN), run("c", styled("Circle"))],
            "a b c",
        ),
        (
            [
                "<w:del><w:r><w:delText>a</w:delText></w:r></w:del>",
                f"<w:moveFrom>{run('b')}</w:moveFrom>",
                "c",
            ],
            "c",
        ),
        (["page ", field("PAGEREF a", run("4"))], "page 4"),
        ([field("IF ", run("ripe"), inner=field("MERGEFIELD a", run("7")))], "ripe"),
        (['<w:fldSimple w:instr="DATE">', run("May"), "</w:fldSimple>"], "May"),
        (['<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>'], "[formula]"),
        (
            ["well", "<w:r><w:noBreakHyphen/></w:r>", "kept", "<w:r><w:tab/></w:r>", "trees"],
            "well-kept trees",
        ),
    ],
)
def test_runs(shown, pieces, expected):
    assert shown(paragraph("We saw ", *pieces, " there.")) == [f"We saw {expected} there."]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ([math("sSup", e="256", sup="1")], "256¹"),
        ([math("sSup", e="e", sup="-kt"), "+", math("sSub", e="x", sub="0")], "e^(-kt)+x₀"),
        ([math("sSup", e="a", sup="b"), "c"], "a^b c"),
        ([math("f", num="a+b", den="2c")], "(a+b)/(2c)"),
        (["2", math("f", num="1", den="2")], "2 1/2"),
        ([math("f", num="1", den="2"), "x"], "(1/2)x"),
        ([math("rad", deg="", e="n-1"), "+", math("rad", deg="3", e="8")], "√(n-1)+³√8"),
        ([math("sSup", e=math("d", e="a+b"), sup="2")], "(a+b)²"),
        ([math("nary", '<m:chr m:val="∑"/>', sub="k", sup="n", e="k")], "∑_kⁿ k"),
        ([math("func", fName="log", e="x")], "log x"),
        (["5", f"<w:del>{term('0')}</w:del>", f"<m:r><w:rPr>{HIDDEN}</w:rPr><m:t>0</m:t></m:r>"], "5"),
    ],
)
def test_formulas(shown, terms, expected):
    formula = f"<m:oMath>{''.join(map(term, terms))}</m:oMath>"
    assert shown(paragraph("It is ", formula, " at most.")) == [f"It is {expected} at most."]


def test_text_that_a_paragraph_or_a_table_hides(shown):
    secret = "We would sell for far less."
    box = f"<w:pict><w:txbxContent>{paragraph(secret)}</w:txbxContent></w:pict>"
    assert shown(
        paragraph(secret, run("It is ripe.", SHOWN), style="Heir"),
        paragraph(run("Two styles cancel out.", styled("Secret")), style="Secret"),
        paragraph(f"<w:r><w:rPr>{HIDDEN}</w:rPr>{box}</w:r>"),
        table([secret], properties='<w:tblStyle w:val="Secret"/>'),
        table(["It is sweet."], [secret], properties='<w:tblStyle w:val="Key"/><w:tblLook w:val="0040"/>'),
    ) == ["It is ripe.", "Two styles cancel out.", "It is sweet."]


def test_a_table_of_contents_ends_with_its_field(shown):
    opening = f"{mark('begin')}<w:r><w:instrText>TOC</w:instrText></w:r>{mark('separate')}"
    entries = paragraph(opening, "Damage 1"), paragraph("Plans 2", mark("end"))
    assert shown(*entries, paragraph("It froze.")) == ["It froze."]
    assert shown(paragraph(mark("begin")), paragraph("It froze.")) == ["It froze."]


SENTENCES = [
    "Never call prune_all() on a tree under 3 m, unless a < b & c.",
    "MYTH: The late frost of 2 May cost the co-op $4,500.",
    "Author names, captions and the table of contents were all “wrong”.",
    "Die Birnen reifen früh, und 梨は甘い。",
]
WRAPPERS = [
    '<w:hyperlink w:anchor="footer">{}</w:hyperlink>',
    '<w:sdt><w:sdtPr><w:alias w:val="comment"/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>',
    '<w:smartTag w:element="date">{}</w:smartTag>',
    "<w:ins>{}</w:ins>",
    "<w:moveTo>{}</w:moveTo>",
    "<w:customXml>{}</w:customXml>",
    '<w:fldSimple w:instr="REF a">{}</w:fldSimple>',
    '<w:bookmarkStart w:name="_Toc1"/>{}<w:bookmarkEnd/><w:proofErr/>',
    "{}<w:del><w:r><w:delText>not </w:delText></w:r></w:del>",
    "{}" + run("never ", styled("Heir")),
    field("REF a", "{}"),
]
LOOKS = ["", "<w:b/>", "<w:i/><w:webHidden/>", SHOWN, styled("Revealed"), '<w:vertAlign w:val="baseline"/>']


def scattered(text, generator, depth=0):
    if depth == 4 or len(text) < 2 or generator.random() < 0.15:
        return run(text, generator.choice(LOOKS))
    cut = generator.randrange(1, len(text))
    halves = (scattered(half, generator, depth + 1) for half in (text[:cut], text[cut:]))
    return "".join(generator.choice(["{}", *WRAPPERS]).format(half) for half in halves)


@pytest.mark.parametrize("seed", range(5))
def test_sentences_cut_at_random_come_back_word_for_word(shown, seed):
    generator = random.Random(seed)
    sentences = generator.choices(SENTENCES, k=30)
    assert shown(*(paragraph(scattered(sentence, generator)) for sentence in sentences)) == sentences


WHITE, NAVY = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="000080"/>'
PALE = run("The pears") + run(" never ", WHITE) + run("froze in May.")


def in_cell(table_properties="", cell_properties=""):
    cell = f"<w:tc><w:tcPr>{cell_properties}</w:tcPr><w:p>{PALE}</w:p></w:tc>"
    return f"<w:tbl><w:tblPr>{table_properties}</w:tblPr><w:tr>{cell}</w:tr></w:tbl>"


@pytest.mark.parametrize(
    ("content", "shows"),
    [
        (f"<w:p>{PALE}</w:p>", False),
        (in_cell("", NAVY.replace("000080", "auto")), False),
        (in_cell("", NAVY), True),
        (in_cell('<w:tblStyle w:val="Banded"/>'), True),
        (f"<w:p><w:pPr>{NAVY}</w:pPr>{PALE}</w:p>", True),
        ("<w:p>" + PALE.replace(WHITE, WHITE + '<w:highlight w:val="black"/>') + "</w:p>", True),
        (f"<w:p><w:r><w:pict/></w:r></w:p><w:p>{PALE}</w:p>", True),
    ],
)
def test_white_text_is_read_only_where_it_may_have_a_background(blocks, content, shows):
    styles = style("Banded", more=f'<w:tblStylePr w:type="firstRow"><w:tcPr>{NAVY}</w:tcPr></w:tblStylePr>')
    assert blocks("a.docx", docx(content, styles=styles)) == [f"The pears {'never ' * shows}froze in May."]
