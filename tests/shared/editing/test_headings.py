import pytest

from comprehensum.inputs import as_corpus
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.editor import Editor
from comprehensum_shared.optimize.surface import Surface
from reports import report

OTHER = ("## Fleet", "Two ships were sold.", "## Crews", "Crews had more training.")


def shown(blocks, order=(0,), **fields):
    corpus = as_corpus([report(*blocks, *OTHER, **fields)], "en")
    edits = Editor(Discourse(corpus), inserts=True, omits=True).in_order(order)
    return [Surface(corpus, "words").shown(each, edits[each]) for each in order]


@pytest.mark.parametrize(
    ("headings", "sentence", "heading"),
    [
        (["## 2.1 Europe"], "Revenues rose 19%.", "Europe"),
        (["## Retail"], "We opened 12 stores.", "Retail"),
        (["## Europe", "### Results"], "Revenues rose 19%.", "Europe"),
        (["## Marsh, J., dissenting"], "The toll is unlawful.", "Marsh, J., dissenting"),
        (["## Europe"], "European revenues rose 19%.", None),
        (["## Net Sales"], "Sales rose 9%.", None),
        (["## Retail"], "The first store opened in 1994.", None),
        (["## Results"], "Revenues rose 19%.", None),
        (["## Part II"], "Revenues rose 19%.", None),
    ],
)
def test_which_sentences_show_their_heading(headings, sentence, heading):
    assert shown([*headings, sentence]) == [f"[{heading}:] {sentence}" if heading else sentence]


def test_a_word_that_the_next_heading_shares_does_not_stand_for_this_one():
    blocks = ["## Bus fares", "Fares rose 4%.", "## Rail fares", "Rail fares fell 2%."]
    assert shown(blocks, (0, 1)) == ["[Bus fares:] Fares rose 4%.", "Rail fares fell 2%."]


def test_a_heading_that_every_region_has_gives_way_to_the_region():
    blocks = ["## Asia", "### Shipping", "Volume rose 4%.", "## Africa", "### Shipping", "Volume fell 2%."]
    assert shown(blocks, (1,)) == ["[Africa:] Volume fell 2%."]


def test_a_name_holds_for_sentences_without_a_figure():
    blocks = ["## Installing on Tarnix", "Run the installer twice. It is slow on Tarnix."]
    assert shown(blocks) == ["[Installing on Tarnix:] Run the installer twice."]


def test_a_guessed_heading_holds_only_until_the_next_bare_line():
    filler = " ".join(f"The crew checked hatch {chr(97 + n % 26)}{'x' * (n // 26)}." for n in range(80))
    blocks = ["Do not use flares", "They stain the deck.", "radios stay on", "Keep a spare battery."]
    corpus = as_corpus("\n\n".join([*blocks, "Hatches", filler, "Ropes", "Coil them."]), "en")
    editor = Editor(Discourse(corpus), inserts=True, omits=True)
    assert [len(editor.in_order([each])[each]) for each in (1, 3)] == [1, 0]


def test_a_heading_is_shown_again_only_after_another_section():
    blocks = [
        "## Europe",
        "Sales rose 19%. Rain fell. Costs fell 2%. Debt fell 3%.",
        "## Asia",
        "Sales fell 1%.",
    ]
    marks = [each.partition("]")[0] if "]" in each else "" for each in shown(blocks, (0, 1, 2, 4, 3))]
    assert marks == ["[Europe:", "", "", "[Asia:", "[Europe:"]


def test_the_sentence_keeps_its_capital_when_its_connective_goes():
    blocks = ["## Europe", "Rain fell. However, sales rose 19%."]
    assert shown(blocks, (1,)) == ["[Europe:] Sales rose 19%."]


def test_one_documents_we_is_named_once():
    paper = ["## Method", "In this paper we propose a tide model. Tides vary. We show that it is fast."]
    assert ["[" in each for each in shown(paper, (0, 2), authors=("Ann Rusk",))] == [True, False]


def test_a_rule_in_a_list_of_changes_shows_its_version():
    blocks = ["## Upgrading", "### 9.2 Version 3.7.0", "Crates are stored in the loft."]
    assert shown(blocks) == ["[Version 3.7.0:] Crates are stored in the loft."]


def test_a_conclusion_that_every_item_has_shows_its_item():
    items = "Whether to reline the old kiln before the winter", "Glazes"
    blocks = [
        each for item in items for each in (f"## {item}", "Views differed.", "### Conclusion", "Agreed.")
    ]
    assert shown(blocks, (1, 3)) == [f"[{item}:] Agreed." for item in items]
    assert shown(blocks[4:], (1,)) == ["Agreed."]


def test_a_heading_that_recurs_over_a_list_shows_its_chapter_however_long_that_is():
    chapters = "The members by way of a vote or a general meeting", "Treasurer"
    steps = "- A motion needs five backers.\n- Votes are secret."
    blocks = [each for chapter in chapters for each in (f"## {chapter}", "### Procedure", steps)]
    assert shown(blocks)[0].startswith(f"[{chapters[0]}:] [Procedure:] ")
