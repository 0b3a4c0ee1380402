"""Text, Markdown and JSON keep a document's words as words."""

import json
import random
from unicodedata import east_asian_width

import pytest
from markdown_it import MarkdownIt

from comprehensum import Document
from comprehensum.render.json import to_json
from comprehensum.render.markdown import to_markdown
from comprehensum.render.text import to_text

PAPER = Document("a.pdf", "One is here. Two is here. Three is here.", pages=((0, 4), (26, 5)))
NOTE = Document("b.txt", "Four is here.")
MARKUP = [
    *"\\ ` `` * ** _ [ ] ( ) < > & &amp; # - + 1. 2) ! | ~~ $ = --- word . : / {{".split(),  # noqa: SIM905
    *[
        "<script>",
        "![a](b)",
        "[a]: b",
        "<b>",
        "[Ada Voss]",
        "https://a.example/_x_",
        "www.a.example",
        "me@a.example",
        " ",
        " ",
    ],
]


def whole(summary_of, text, name="a.txt"):
    return summary_of((Document(name, text), text, {}))


def test_citations_number_each_file_and_page_once(summary_of):
    summary = summary_of(
        (PAPER, "One is here.", {}),
        (NOTE, "Four is here.", {}),
        (PAPER, "Two is here.", {"paragraph": 1}),
        (PAPER, "Three is here.", {"paragraph": 1}),
    )
    body = "One is here. [1] Four is here. [2]\n\nTwo is here. [1] Three is here. [3]\n\n"
    assert to_markdown(summary) == body + "## Sources\n\n1. a.pdf, p. 4\n2. b.txt\n3. a.pdf, p. 5\n"
    assert to_text(summary, 80) == body + "Sources\n[1] a.pdf, p. 4\n[2] b.txt\n[3] a.pdf, p. 5\n"


def test_our_citations_differ_from_a_papers_own(summary_of):
    assert to_text(whole(summary_of, "It is known.[1]"), 80).startswith("It is known.[1] [source 1]\n")


def test_every_format_shows_the_edited_sentence_and_its_date(summary_of):
    more = {"shown": "[Ada] Voss left [4 March].", "date": "2024-03-05", "page": 2}
    summary = summary_of((Document("a.pdf", "But Voss left."), "But Voss left.", more))
    for rendered in (to_text(summary, 80), to_markdown(summary)):
        assert rendered.startswith("[Ada] Voss left [4 March]. [1]\n")
        assert rendered.endswith(" a.pdf, p. 2, 5 March 2024\n")


def test_markdown_shows_any_text_and_file_name_as_it_is(summary_of):
    parser, chance = MarkdownIt("commonmark").enable(["table", "strikethrough"]), random.Random(0)
    blocks = [token.type for token in parser.parse(to_markdown(whole(summary_of, "Plain.")))]
    for _ in range(2000):
        text = " ".join("".join(chance.choices(MARKUP, k=chance.randint(1, 7))).split()) or "x"
        tokens = parser.parse(to_markdown(whole(summary_of, text, name=text)))
        assert [token.type for token in tokens] == blocks, text
        body, _, name = (token.children for token in tokens if token.type == "inline")
        assert {token.type for token in body + name} <= {"text", "code_inline"}, text
        assert "".join(token.content for token in body).rpartition(" [")[0] == text
        assert "".join(token.content for token in name) == text


@pytest.mark.parametrize("address", ["https://a.example/x_y?z=1", "www.a.example", "me@a.example"])
def test_markdown_does_not_link_an_address(summary_of, address):
    assert to_markdown(whole(summary_of, f"See {address}.")).startswith(f"See `{address}`. [1]")


@pytest.mark.parametrize("render", [to_text, lambda summary: to_text(summary, 40), to_markdown, to_json])
def test_no_format_carries_escape_codes_or_overrides(summary_of, render):
    active = "\x1b\x07\x08\x9b\x00\u202e\u2066"
    shown = render(whole(summary_of, f"Red {active}[31m می\u200cشود.", name=f"a{active}\n.txt"))
    assert not set(active) & set(shown)
    assert "می\u200cشود" in shown


def test_json_loses_nothing(summary_of):
    summary = whole(summary_of, 'A "\x1b\x9b\u202e" é 😀.')
    loaded = json.loads(to_json(summary, skipped=[("x.pdf", "needs OCR")]))
    assert loaded.items() >= json.loads(json.dumps(summary.to_dict())).items()
    assert loaded["skipped"] == [{"file": "x.pdf", "reason": "needs OCR"}]


@pytest.mark.parametrize("width", range(20, 26))
def test_wide_characters_wrap_by_their_cells(summary_of, width):
    text = "渡轮今天a停航了。" * 9
    lines = to_text(whole(summary_of, text), width).partition("\n\nSources")[0].split("\n")
    assert all(0 < sum(1 + (east_asian_width(c) in "WF") for c in line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text + "[1]"
