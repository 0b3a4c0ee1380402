import socket

import pytest

from comprehensum.readers import read

FIRST = (
    "The frost came in the last week of April, when the trees stood in full flower. Growers lit candles"
    " between the rows all night. By morning the blossom had turned brown in every orchard below the church."
)
SECOND = (
    "The cooperative expects a tenth of the usual crop. It has asked the county for a loan to pay pickers."
    " A decision is due before the end of May, and the bank has agreed to wait until the council has met."
)


def test_markdown_keeps_only_prose(blocks, save):
    text = """---
title: "Frost report"
---
[![build](b.svg)](ci.html)

# Frost {#top}

The **pears** froze on [Monday](m.html)[^1], ~~not Sunday,~~ at `-4` &deg;C.
It was a well-
known risk.

- [Contents](#contents)
- [x] Candles are lit
1. Fans run

```sh
echo "Not prose."
```

| Row | Loss |
|---|---|
| One | All of it. |

> [!NOTE]
> Plums survived.

<Banner
  size={1}
/>

<p align="center">Cider is <b>safe</b>.</p>
<script>alert("Not prose.")</script>

[^1]: A footnote that is long.
"""
    assert blocks("a.md", text) == [
        "# Frost",
        "The pears froze on Monday, at -4 °C. It was a well-known risk.",
        "Candles are lit",
        "Fans run",
        "Plums survived.",
        "Cider is safe.",
    ]
    assert read(save("a.md", text))[0].title == "Frost report"


def test_a_reference_list_is_left_out(blocks):
    text = f"{FIRST}\n\n## References\n\n- Lind, A. (1999). Frost. Pear Press.\n\n## Appendix\n\nIt thawed."
    assert blocks("a.md", text) == [FIRST, "# Appendix", "It thawed."]


def test_html_keeps_the_main_text(blocks, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the reader went online"))
    page = f"""<html><head><title>Frost</title><link rel="stylesheet" href="a.css"></head><body>
    <nav><a href="/">Home</a></nav><article><h1>Frost hits</h1><p class="byline">From our farm desk.</p>
    <p>{FIRST}<sup><a href="#note1">[1]</a></sup></p>
    <figure><img src="a.png"><figcaption>A frozen bud.</figcaption></figure>
    <h2>The <em>cost</em></h2><p>{SECOND}</p>
    <p>The <b>pears</b>, sold as <a href="x">Comice</a> (<i>late</i>), froze.</p>
    <table><tr><th>Row</th><th>Loss</th></tr><tr><td>One</td><td>All of it.</td></tr></table>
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


def test_html_saved_in_another_encoding_than_it_declares(blocks):
    page = f'<meta charset="utf-8"><p>{FIRST} The café said “no”.</p>'
    for encoding in ("cp1252", "utf-16"):
        assert blocks("a.html", page.encode(encoding)) == [f"{FIRST} The café said “no”."]


def test_html_that_cannot_be_read(refusal):
    assert "no text" in refusal("a.html", "<html><script>app()</script></html>")
    assert "nested too deeply" in refusal("a.html", "<div>" * 5000 + FIRST)


def test_srt_becomes_prose(blocks):
    text = """1
00:00:01,000 --> 00:00:02,000
[wind]

2
00:00:02,000 --> 00:00:04,000
- The <i>frost</i> came
{\\an8}in April.

3
00:00:09,000 --> 00:00:10,000
GROWER: The last was in
1991
"""
    assert blocks("a.srt", text) == ["The frost came in April.", "The last was in 1991"]


def test_vtt_drops_notes_names_and_rolling_repeats(blocks):
    text = """WEBVTT

NOTE made by hand

00:01.000 --> 00:02.000 align:start
<v Ann>pears<00:01.200><c> &amp;</c><00:01.500><c> plums</c>

NOTE check this

second-cue
00:02.000 --> 00:03.000
pears &amp; plums
froze in

00:03.000 --> 00:04.000
froze in
1991
"""
    assert blocks("a.vtt", text) == ["pears & plums froze in 1991"]


def test_subtitles_with_no_cues(refusal):
    assert "no timed cues" in refusal("a.srt", FIRST)
