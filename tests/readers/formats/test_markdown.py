import random

import pytest

from comprehensum.readers import read
from marked_up import SENTENCES, in_tag, wrapped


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
| One | 90% |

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


def in_markdown(chance, text):
    if set(text) & set("*_`[<"):
        return in_tag(chance, text)
    return chance.choice(["*{}*", "**{}**", "_{}_", "`{}`", "[{}](kiln.md)", "[{}][kiln]"]).format(text)


@pytest.mark.parametrize("seed", range(5))
def test_inline_markup_changes_no_sentence(blocks, seed):
    chance = random.Random(seed)
    sentences = chance.choices(SENTENCES, k=200)
    lines = [
        chance.choice(["", "- ", "> ", "1. "])
        + wrapped(chance, sentence, chance.choice([in_markdown, in_tag]))
        for sentence in sentences
    ]
    assert blocks("a.md", "\n\n".join([*lines, "[kiln]: kiln.md"])) == sentences


@pytest.mark.parametrize(
    "text",
    [
        "Return a List<String>, a Vec<u8> or an Option<S> from it.",
        "Write <title> or <your name here> first.",
        "The crate holds 2*3*4 pears, or rows*columns*layers.",
        "Call __init__ and __missing__() first.",
        "It takes 3~5 days, at ~4 or ~6 degrees, for $5 to $10.",
        "The matrix [[1, 2]] has one row.",
    ],
)
def test_what_only_looks_like_markup_stays(blocks, text):
    assert blocks("a.md", text) == [text]


def test_html_in_markdown_is_read_as_html(blocks):
    text = """It held 10<sup>6</sup> spores, <del>$9</del> <span hidden>not </span>__free__ `[^a]`.

<div hidden>

A draft that nobody sees.

</div>

<details><summary><h2>More</h2></summary>

The plums survived.

</details>
"""
    assert blocks("a.md", text) == ["It held 10⁶ spores, free [^a].", "# More", "The plums survived."]


def test_a_name_that_html_also_has_loses_no_text(blocks):
    text = "<Title>The pears froze.</Title>\n\nWrite a <table> next.\n\n| Row |\n|---|\n| 1 |"
    assert blocks("a.mdx", text) == ["The pears froze.", "Write a <table> next."]


def test_prose_in_tables_and_admonitions_is_read(blocks):
    text = """| Item | Decision |
|---|---|
| Roof | The board will mend it. |

!!! warning "Cold"

    Light the **candles** early.

:::tip
See [[Fans|the fans]] too.
:::

$$ x = 1 $$

    indented(code)
"""
    assert blocks("a.md", text) == [
        "The board will mend it.",
        "Light the candles early.",
        "See the fans too.",
    ]


def test_only_cited_works_are_left_out_under_references(blocks):
    text = "## References\n\nBoth referees praise her.\n\n- Lind, A. (1999). Frost. Pear Press.\n"
    assert blocks("a.md", text) == ["# References", "Both referees praise her."]


def test_deep_nesting_is_read_whole_or_refused(blocks, refusal):
    items = [f"Row {number} froze." for number in range(300)]
    assert blocks("a.md", "\n".join(f"{'  ' * at}- {item}" for at, item in enumerate(items))) == items
    assert "nested too deeply" in refusal("a.md", "> " * 5000 + "It froze.")


def test_open_brackets_are_text(blocks):
    assert blocks("a.md", text := "It froze. " + "[" * 100_000) == [text]


@pytest.mark.parametrize(
    "front",
    [
        '---\ntitle: "Frost: a report"\ndate: 2024-05-02 08:00\nauthor: Ada Lind and Bo Ek\n---',
        "---\n# draft\nTitle: >\n  Frost:\n  a report\ndate: 'May 2, 2024'\n"
        "authors:\n- Ada Lind\n- Bo Ek\n...",
        "---\ntitle: 'Frost: a report'\ndate: 2024-05-02\n"
        "author:\n  - name: Ada Lind\n    url: a\n  - name: Bo Ek\n---",
        '+++\ntitle = "Frost: a report"\ndate = 2024-05-02T08:00:00Z\nauthors = ["Ada Lind", "Bo Ek"]\n+++',
    ],
)
def test_front_matter_gives_the_title_date_and_authors(save, front):
    (document,) = read(save("a.md", f"{front}\nIt froze."))
    assert (document.title, document.date) == ("Frost: a report", "2024-05-02")
    assert (document.authors, document.text) == (("Ada Lind", "Bo Ek"), "It froze.")


@pytest.mark.parametrize(
    "text", [r"Both $x^*$ and $y^*$ are in $\{a\,b\}$.", ">5 mg is too much.", "Read x[[i]] first."]
)
def test_formulas_and_comparisons_keep_their_signs(blocks, text):
    assert blocks("a.md", f"{text}\n\n- {text}") == [text, text]


def test_a_comment_in_mdx_goes(blocks):
    assert blocks("a.mdx", "Type {/* ask Bo */} `{/* */}` there.") == ["Type {/* */} there."]


@pytest.mark.parametrize(("label", "heading"), [("**Myth:**", []), ("## Myth", ["# Myth"])])
def test_a_myth_takes_the_label_above_it(blocks, label, heading):
    text = f"{label}\n\nFrost helps pears.\n\nIt does not."
    assert blocks("a.md", text) == [*heading, "Myth: Frost helps pears.", "It does not."]


def test_a_comment_in_obsidian_goes(blocks):
    text = "It froze %%ask *Bo*%%. Type `%%a%%`.\n\n%%\nA draft.\n\n- More.\n\n%%\n\n```\n%%\n```\n\nOK."
    assert blocks("a.md", text) == ["It froze. Type %%a%%.", "OK."]


@pytest.mark.parametrize(
    "text", ["Use %%time or %%bash.", "Print 5%% or 6%% there.", "Match [^abc] or x[^0-9]."]
)
def test_what_is_no_comment_or_note_mark_stays(blocks, text):
    assert blocks("a.md", text) == [text]


def test_an_evident_note_mark_goes_without_its_note(blocks):
    assert blocks("a.md", "It froze[^1] in May.[^lind] It thawed.") == ["It froze in May. It thawed."]


def test_indented_prose_is_read_and_fenced_prose_is_not(blocks):
    text = 'She wrote:\n\n    The "pears" froze\n    in **May**.\n\n```\nIt was not found.\n```\n\n    x = 1'
    assert blocks("a.md", text) == ["She wrote:", 'The "pears" froze in May.']


def test_a_sentence_in_a_footer_is_read(blocks):
    assert (
        blocks("a.md", "It froze.\n\n<footer>We gave the wrong day.</footer>")[1] == "We gave the wrong day."
    )
