import json
import random
import socket

import pytest

from comprehensum.readers import read, read_all
from marked_up import SENTENCES, attributes, in_tag, wrapped

FIRST = (
    "The frost came in the last week of April, when the trees stood in full flower. Growers lit candles"
    " between the rows all night. By morning the blossom had turned brown in every orchard below the church."
)
SECOND = (
    "The cooperative expects a tenth of the usual crop. It has asked the county for a loan to pay pickers."
    " A decision is due before the end of May, and the bank has agreed to wait until the council has met."
)
MENU = "<ul><li><a href='/'>Home</a></li><li><a href='/farm'>Farming</a></li></ul>"
TEXT = f"<p>{FIRST}</p><p>{SECOND}</p>"
OTHER = "Readers who liked this went on to buy our calendar."


def test_html_keeps_the_main_text(blocks, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the reader went online"))
    page = f"""<html><head><title>Frost</title><link rel="stylesheet" href="a.css"></head><body>
    <nav><a href="/">Home</a></nav><article><h1>Frost hits</h1><p class="byline">By Ada Lind</p>
    <p>{FIRST}<sup><a href="#note1">[1]</a></sup></p>
    <figure><img src="a.png"><figcaption>A frozen bud.</figcaption></figure>
    <h2>The <em>cost</em></h2><p>{SECOND}</p>
    <p>The <b>pears</b>, sold as <a href="x">Comice</a> (<i>late</i>), froze.</p>
    <table><tr><th>Row</th><th>Loss</th></tr><tr><td>One</td><td>90%</td></tr></table>
    <pre>print("Not prose.")</pre><ul><li>Plums survived.</li><li>Run <code>fans</code> early.</li></ul>
    <script>var a = "Not prose.";</script></article><footer>Subscribe today.</footer></body></html>"""
    assert blocks("a.HTML", page) == [
        "# Frost hits",
        FIRST,
        "# The cost",
        SECOND,
        "The pears, sold as Comice (late), froze.",
        "Plums survived.",
        "Run fans early.",
    ]


@pytest.mark.parametrize(
    "body",
    [
        f"<table><tr><td><a href='/'>Home</a></td><td><p>{FIRST}</p><p>{SECOND}</p></td></tr></table>",
        f"<div>{FIRST}<br><br>{SECOND}</div>",
        f"<div class='post has-caption'><p>{FIRST}</p><p>{SECOND}</p></div>",
        f"<p>{FIRST}<p>{SECOND}",
    ],
)
def test_html_layouts_lose_no_text(blocks, body):
    assert blocks("a.html", body) == [FIRST, SECOND]


def test_a_page_with_no_container_keeps_headings_and_lists(blocks):
    page = f"<h2>Frost</h2><p>{FIRST}</p><ul><li>Plums survived.</li></ul><h2>Cost</h2><p>{SECOND}</p>"
    expected = ["# Frost", FIRST, "Plums survived.", "# Cost", SECOND]
    assert blocks("a.html", f"{page}<footer>Subscribe today.</footer>") == expected


def test_a_short_page_keeps_its_heading_apart(blocks):
    assert blocks("a.html", "<h1>Frost</h1><p>The pears froze.</p><p>Plums did not.</p>") == [
        "# Frost",
        "The pears froze.",
        "Plums did not.",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_inline_markup_ids_and_classes_change_no_sentence(blocks, seed):
    chance = random.Random(seed)
    for _ in range(40):
        sentences, body = chance.choices(SENTENCES, k=chance.randint(1, 8)), "<h1>Kilns</h1>"
        for sentence in sentences:
            outer, inner = chance.choice(["div p", "section p", "div div", "ul li", "blockquote p"]).split()
            text = wrapped(chance, sentence, in_tag)
            body += f"<{outer} {attributes(chance)}><{inner} {attributes(chance)}>{text}</{inner}></{outer}>"
        frame = chance.choice(["{}", f"<nav>{MENU}</nav><main>{{}}</main>", f"{MENU}<article>{{}}</article>"])
        assert blocks("a.html", frame.format(body)) == ["# Kilns", *sentences], body


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("10<sup>6</sup> spores in H<sub>2</sub>O", "10⁶ spores in H₂O"),
        ("10<span style='vertical-align: super'>-3</span>", "10⁻³"),
        ("40<sup><a href='#n3'>3</a></sup> trees", "40 trees"),
        ("9<a href='#n' role='doc-noteref'>2</a> m<sup>2</sup>", "9 m²"),
        ("<del>$9</del><s>$8</s><span style='text-decoration:line-through'>$7</span> $6", "$6"),
        ("<math><mn>5</mn><mi>kg</mi></math>", "5 kg"),
        ("<math><msup><mi>r</mi><mn>2</mn></msup><mo>=</mo><mo>−</mo><mn>1</mn></math>", "r² = −1"),
        ("<math><mfrac><mn>1</mn><mrow><mn>2</mn><mi>n</mi></mrow></mfrac></math>", "1/(2n)"),
        ("<math><semantics><msqrt><mi>x</mi></msqrt><annotation>tex</annotation></semantics></math>", "√x"),
        ("<span><math><mi>x</mi></math></span><span aria-hidden='true'>x</span>", "x"),
        ("<span style='display:none'><math><mi>x</mi></math></span><img alt='x'>", "x"),
        ("<button>Save</button> or <ruby>梨<rt>なし</rt></ruby>", "Save or 梨"),
        ("<div style='display:inline'>six</div>", "six"),
        ("<svg><title>Icon</title><text>5</text></svg> or <input value=6>", "5 or 6"),
        ("frost<sup><a href='#n'>[2]</a></sup><sup>:12</sup>", "frost"),
        ("<q>no frost</q>", "“no frost”"),
        ("x <img alt='≥'> 5", "x ≥ 5"),
        ("3 in<sup>2</sup> at $19<sup>.99</sup>", "3 in² at $19.99"),
        ("pear<wbr>wood in<br>Kent", "pearwood in Kent"),
    ],
)
def test_inline_markup_keeps_its_meaning(blocks, markup, expected):
    assert blocks("a.html", f"<div>We found {markup} there.</div>") == [f"We found {expected} there."]


@pytest.mark.parametrize(
    ("sheet", "marks", "is_shown"),
    [
        ("", "hidden", False),
        ("", "style='color: red; DISPLAY : none'", False),
        ("", "style='visibility:hidden'", False),
        ("", "style='position:absolute;left:-9999px'", False),
        ("", "style='font-size:0'", False),
        ("", "style='opacity:0'", False),
        ("", "style='clip-path:inset(50%)'", False),
        ("", "style='max-height:0;overflow:hidden'", False),
        ("", "style='height:0'", True),
        ("", "style='max-height:0;overflow:hidden;transition:all 1s'", True),
        ("/* } */ h2, .draft { display: none }", "class='old draft'", False),
        ("main > p + #x:not(.on){display:none}", "id='x'", False),
        ("[data-state=off]{display:none!important}", "data-state='off' style='display:block'", False),
        ("@media print{.a{color:red}} @media screen{.a{display:none}}", "class='a'", False),
        ("main p ~ div{display:none}", "", False),
        ("@media print{.a{display:none}}", "class='a'", True),
        ("@media (max-width:600px){.a{display:none}}", "class='a'", True),
        (".a{display:none} @media (min-width:40em){.a{display:block}}", "class='a'", True),
        (".a.on{display:block} .a{display:none}", "class='a on'", True),
        ("nav .a, .a:hover, .a::after{display:none}", "class='a'", True),
        ("body{display:none}", "", True),
        ("", "style='opacity:0;transition:opacity 1s'", True),
        ("", "hidden role='tabpanel'", True),
        ("", "hidden='until-found'", True),
        ("", "class='hidden'", True),
    ],
)
def test_hidden_text_is_left_out(blocks, sheet, marks, is_shown):
    page = f"<style>{sheet}</style><main><p>{FIRST}</p><div {marks}>{SECOND}</div></main>"
    assert blocks("a.html", page) == [FIRST, SECOND][: 1 + is_shown]


def test_struck_paragraphs_go_and_a_bold_line_stands_apart(blocks):
    page = "<s><p>The pears are safe.</p></s><p><b>Warning</b><br>The pears froze.</p>"
    assert blocks("a.html", page) == ["Warning", "The pears froze."]


@pytest.mark.parametrize(
    "rows",
    [
        "<thead><tr><th><th>MYTH<th>Fact</thead><tr><td>1<td>Pears never freeze.<td>They freeze in April.",
        "<tr><td><b>MYTH</b><td>Pears never freeze.<tr><td>Fact<td>They freeze in April.",
    ],
)
def test_a_myth_keeps_its_label(blocks, rows):
    assert blocks("a.html", f"{TEXT}<table>{rows}</table>")[2:] == [
        "MYTH: Pears never freeze.",
        "They freeze in April.",
    ]


def test_underscores_for_italics_are_no_sign_of_code(blocks):
    text = "It was _very_ cold, and the _whole_ crop was lost."
    assert blocks("a.html", f"<pre>{text}</pre>") == [text]


def test_what_a_click_unfolds_is_read(blocks):
    page = f"""<details><summary><h2>Frost</h2></summary><p>{FIRST}</p></details>
    <button aria-controls="more">More</button><div id="more" hidden><p>{SECOND}</p></div>"""
    assert blocks("a.html", page) == ["# Frost", FIRST, SECOND]


def comments(count, marks=""):
    entry = f"<li {marks}><div><b>Jo</b> <time datetime='2024-05-02'>May 2</time></div><p>{OTHER}</p></li>"
    return f"<ol>{entry * count}</ol>"


@pytest.mark.parametrize(
    "page",
    [
        f"<header><h1><a href='/'>Farm</a></h1><p>{OTHER}</p></header><main><h1>Frost</h1>{TEXT}</main>",
        f"<h1>Frost</h1><div role='main'>{TEXT}</div><div><p>{OTHER * 20}</p></div>",
        f"<div id=a>{MENU}</div><div id=b><h1>Frost</h1>{TEXT}</div><div id=c><p>{OTHER}</p></div>",
        f"<h1>Frost</h1><div id=b>{TEXT}</div><div id=c><h3>About</h3><p>{OTHER}</p>{MENU}</div>",
        f"<h1>Frost</h1><div id=b>{TEXT}</div><div id=c>© 2024 Farm Press. All rights reserved.</div>",
        f"<div class=a><p>{OTHER}</p><button>Accept</button></div><div class=b><h1>Frost</h1>{TEXT}</div>",
        f"{MENU}<article><h1>Frost</h1>{TEXT}</article><section><p>{OTHER * 20}</p></section>",
        f"{MENU}<title>Frost | Farm</title><h1>Frost</h1><div itemprop=articleBody>{TEXT}</div><p>{OTHER}",
        f"<h1>Frost</h1>{TEXT}<h2>Replies</h2>{comments(30)}<form><textarea></textarea></form>",
        f"<h1>Frost</h1>{TEXT}{comments(1, 'class=comment')}",
        f"<h1>Frost</h1><p>{FIRST}</p><form><p>{OTHER}</p><input></form><p>{SECOND}</p>",
        f"<h1>Frost</h1><p>{FIRST}</p><p>Read more: <a href='/b'>Hail hits plums</a></p><p>{SECOND}</p>",
        f"<h1>Frost</h1>{TEXT}<aside><p>{OTHER}</p>{MENU}</aside><div role='dialog'>{OTHER}</div>",
        f"<h1>Frost</h1>{TEXT}<div>" + f"<div><h3><a href='/b'>Hail</a></h3><p>{OTHER}</p></div>" * 3,
        f"<h1>Frost<a href='#frost'>¶</a></h1><div><img><p class='photo-caption'>{OTHER}</p></div>{TEXT}",
        f"<form><nav>{MENU}<main><h1>Frost</h1>{TEXT}</main></form>",
        f"<body><h1>Frost</h1><p>{FIRST}</p></body></html><p>{SECOND}</p>",
    ],
)
def test_the_site_around_an_article_is_left_out(blocks, page):
    assert blocks("a.html", page) == ["# Frost", FIRST, SECOND]


@pytest.mark.parametrize(
    "page",
    [
        f"{MENU}<article><header><h1>Frost</h1><p>{OTHER}</p></header><div class=e-content>{TEXT}</div>",
        f"{MENU}<div class=part><h1>Frost</h1>{TEXT}</div><div class=part><p>{OTHER}</p></div>",
        f"{MENU}<div id=a><h1>Frost</h1>{TEXT}</div><div id=b><h2>Next</h2><p>{OTHER}</p></div>",
        f"{MENU}<main><h1>Frost</h1>{TEXT}<aside>{OTHER}</aside></main>",
        f"{MENU}<main><h1>Frost</h1>{TEXT}<section id=comments><p>{OTHER}</p>{MENU}</section></main>",
        f"{MENU}<h1>Frost</h1><div id=a>{TEXT}</div><h2>Next</h2><div id=b><p>{OTHER}</p>{MENU}</div>",
        f"{MENU}<h1>A timeline</h1>{TEXT}{comments(3)}",
        f"{MENU}<h1>A forum</h1>{comments(3, 'class=comment')}<textarea></textarea>",
        f"<footer>{OTHER}</footer>",
    ],
)
def test_text_beside_the_bulk_of_an_article_is_kept(blocks, page):
    assert OTHER in blocks("a.html", page)


def test_prose_in_tables_is_read(blocks):
    page = """<main><table><tr><th>Item</th><th>Decision</th></tr>
    <tr><td>Roof</td><td>The board will mend the roof in June</td></tr></table>
    <table><tr><td>- New fans<br>- New candles<br>- A new pump</td>
    <td><a href="/">Home</a></td></tr></table>"""
    assert blocks("a.html", page) == [
        "The board will mend the roof in June",
        "New fans",
        "New candles",
        "A new pump",
    ]


def test_preformatted_prose_is_read_and_code_is_counted(save):
    code = "# Light the candles first.\nfor row in rows:\n    row.light(at=-2)\n\n" * 5
    page = f"<pre>The pears froze in\nthe night.\n\nThe <b>plums</b> did not.</pre><pre>{code}</pre>"
    reading = read_all([save("a.html", page)])
    assert reading.documents[0].text == "The pears froze in the night.\n\nThe plums did not."
    assert "code 8" in reading.skipped[0].reason


def test_notes_and_bibliographies_are_left_out(blocks):
    page = f"""<p>{FIRST}<a href="#n1"><sup>1</sup></a></p><ol><li id="n1">{OTHER}</li></ol>
    <ul><li><cite>The Frost Book. Pear Press, Kent.</cite></li><li><cite>Emma</cite> sold well.</li></ul>
    <section role="doc-bibliography"><p>{OTHER}</p></section>"""
    assert blocks("a.html", page) == [FIRST, "Emma sold well."]


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("<meta charset='ISO-8859-15'>", "iso8859-15"),
        ("<meta http-equiv=Content-Type content='text/html; charset=latin1'>", "cp1252"),
        ("<?xml version='1.0' encoding='iso-8859-15'?>", "iso8859-15"),
        ("<!-- <meta charset=koi8-r> --><meta charset=utf-8>", "utf-8"),
        ("<meta charset=latin1>", "utf-8-sig"),
        ("<meta charset=utf-8>", "utf-16"),
        ("<meta charset=utf-16>", "utf-8"),
        ("<meta charset=rot13>", "utf-8"),
    ],
)
def test_a_declared_charset_is_read_as_a_browser_reads_it(blocks, head, encoding):
    text = "Un œuf coûte 2 € au marché."
    assert blocks("a.html", f"{head}<p>{text}".encode(encoding)) == [text]


def test_html_that_cannot_be_read(refusal):
    assert "no text" in refusal("a.html", "<html><script>app()</script><noscript>Turn it on.</noscript>")
    assert "nested too deeply" in refusal("a.html", "<div>" * 5000 + FIRST)
    assert "0xE9" in refusal("a.html", "<meta charset=utf-8><p>The café shut.".encode("cp1252"))


def test_deep_nesting_is_read_whole(blocks):
    assert blocks("a.html", "<ul><li>The pears froze." * 900) == ["The pears froze."] * 900


GRAPH = [
    {"@type": "WebPage", "datePublished": "2001-01-01"},
    {"@type": "Person", "@id": "#ada", "name": "Ada Lind"},
    {"@type": "NewsArticle", "datePublished": "2024-05-02", "author": [{"@id": "#ada"}, "Bo Ek"]},
]


@pytest.mark.parametrize(
    ("head", "byline"),
    [
        (
            "<meta name=citation_author content='Ada Lind'><meta name=citation_author content='Bo Ek'>"
            "<meta name=citation_publication_date content='2024/05/02'>",
            "",
        ),
        (
            "<meta property='article:published_time' content='2024-05-02T23:00:00-05:00'>"
            "<meta name=author content='Ada Lind and Bo Ek'><script type='application/ld+json'>{</script>",
            "",
        ),
        (f"<script type='application/ld+json'>{json.dumps({'@graph': GRAPH})}</script>", ""),
        ("", "<p>By Ada Lind and Bo Ek | May 2, 2024</p>"),
        ("", "<p><a rel=author href=a>Ada Lind</a>, <a rel=author href=b>Bo Ek</a><p>2 May 2024"),
    ],
)
def test_a_page_gives_its_title_date_and_authors(save, head, byline):
    (document,) = read(save("a.html", f"<title>Frost | Farm</title>{head}<h1>Frost</h1>{byline}{TEXT}"))
    assert (document.title, document.date, document.authors) == ("Frost", "2024-05-02", ("Ada Lind", "Bo Ek"))
    assert document.text == f"Frost\n\n{FIRST}\n\n{SECOND}"


def test_a_line_that_says_more_is_no_byline(blocks):
    lines = ["By Friday Ada will light the candles", "Deadline: 2 May 2024", "Posted a loss of $4 million"]
    assert blocks("a.html", "".join(f"<p>{line}</p>" for line in lines)) == lines


def test_a_page_is_dated_by_its_writing_and_not_its_update(save):
    page = f"<h1>Frost</h1><p>Updated May 9, 2024</p><p>May 2, 2024</p><p>{FIRST}</p>"
    assert read(save("a.html", page))[0].date == "2024-05-02"


@pytest.mark.parametrize(
    ("head", "markup", "shown"),
    [
        ("", "<span style='color:transparent'>very <b>late</b></span>", ""),
        ("<link rel=stylesheet href=a.css>", "<i style='color:rgba(0, 0, 0, 0)'>late</i>", ""),
        ("", "<i style='color:transparent;background:red;background-clip:text'>late</i>", "late "),
        ("", "<i style='color:rgb(255, 0, 0)'>late</i>", "late "),
        ("", "<font color=White>late</font>", ""),
        ("<style>body{background:#fff} nav{background:red} i{color:#FFF}</style>", "<i>late</i>", ""),
        ("<style>b{color:red}</style>", "<i style='color:white'>very <b>late</b> indeed</i>", "late "),
        ("", "<i style='color:white'><a href=a.html>late</a></i>", "late "),
        ("", "<b style='background:navy'><i style='color:white'>late</i></b>", "late "),
        ("<style>p::before{background:url(a.png)}</style>", "<i style='color:white'>late</i>", "late "),
        ("<style>:root{background:#000}</style>", "<i style='color:white'>late</i>", "late "),
        ("<body bgcolor=black>", "<font color=white>late</font>", "late "),
        ("<link rel=stylesheet href=a.css>", "<i style='color:white'>late</i>", "late "),
        ("<style>@import 'a.css';</style>", "<i style='color:white'>late</i>", "late "),
        ("", "<i style='font-size:0'>very <b style='font-size:2em'>late</b></i>", ""),
        ("<style>b{font-size:9px}</style>", "<i style='font-size:0'>very <b>late</b></i>", "late "),
        ("<link rel=stylesheet href=a.css>", "<i style='font-size:0'><b class=a>late</b></i>", "late "),
        ("", "<object data=a.pdf>Get a viewer.</object>", ""),
        ("", "<object>late</object>", "late "),
    ],
)
def test_letters_are_read_only_where_they_show(blocks, head, markup, shown):
    assert blocks("a.html", f"{head}<p>The {markup} pears froze.</p>") == [f"The {shown}pears froze."]


@pytest.mark.parametrize("tag", ["footer", "address"])
@pytest.mark.parametrize("body", [TEXT, f"<div class=entry-content>{TEXT}</div>"])
def test_sentences_at_the_foot_of_the_article_are_read(blocks, tag, body):
    correction = "An earlier version gave the wrong month."
    lines = [correction, "By Ada Lind.", "© 2024 Pear Press, with all rights reserved."]
    foot = "".join(f"<div>{line}</div>" for line in lines)
    page = f"{MENU}<article><h1>Frost</h1>{body}<{tag}>{foot}</{tag}></article><{tag}>{OTHER}</{tag}>"
    assert blocks("a.html", page) == ["# Frost", FIRST, SECOND, correction]


def test_text_after_a_list_of_entries_stands_under_the_heading_over_the_list(tmp_path):
    (page := tmp_path / "a.html").write_text(
        """<h1>Settings</h1><dl><dt id="a">Oven</dt><dd><p>It bakes the bread.</p>
        <dl><dt id="b">heat</dt><dd>It sets the degrees.</dd><dt id="c">fan</dt><dd>It moves air.</dd></dl>
        <p>It must be cleaned weekly.</p></dd></dl><p>All of them are read at the start.</p>"""
    )
    (document,) = read(page)
    under = [document.text[heading.start :].split("\n\n")[:2] for heading in document.headings]
    assert under[2:] == [
        ["heat", "It sets the degrees."],
        ["fan", "It moves air."],
        ["Oven", "It must be cleaned weekly."],
        ["Settings", "All of them are read at the start."],
    ]
