import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_corpus
from comprehensum_shared.discourse.statements import statements
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.document import Turn
from reports import ANNUAL_REPORT, report


def structure(*documents):
    return Signals(as_corpus(documents, "en")).structure


def prose(subject, count=4):
    return " ".join(f"Crews checked the {subject} on pier {number} in spring." for number in range(count))


def sections(*names):
    return [block for name in names for block in (f"## {name}", prose(name.lower()))]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("This report examines the cost of tolls.", "thesis"),
        ("We hold that the toll is lawful.", "thesis"),
        ("We hold shares in two ports.", None),
        ("Net revenue for the quarter rose 4.5% on the year.", "headline"),
        ("Interest income was $3 million.", None),
        ("Table 2 gives the traffic.", "pointer"),
        ("See the notes for more.", "pointer"),
        ("Compare the first rule with the second.", "pointer"),
        ("Traffic doubled (see Table 2).", None),
        ("Section 12 of the Act bans tolls.", None),
        ("The pier fell the following year.", None),
        ("Last updated 4 June 2031.", "dateline"),
        ("Effective 1 May 2031, tolls rise until June 2032.", None),
        ("The plan is incorporated herein by reference.", "boilerplate"),
    ],
)
def test_kinds_of_statement(sentence, kind):
    says = statements(as_corpus(sentence, "en"))
    assert [name for name, flags in says._asdict().items() if flags[0]] == ([kind] if kind else [])


def test_short_texts_and_transcripts_have_none():
    assert structure(prose("rope", 100))
    assert structure(prose("rope", 30), prose("tar", 30), prose("paint", 30)) is None
    assert structure(cs.Document("call", prose("rope", 100), turns=(Turn(0, "Ann"),))) is None


def test_prominence_follows_the_role_of_a_section_and_the_place_in_it():
    names = "Abstract", "Ropes", "Paint", "Tar", "Results", "Appendix", "References"
    prominence = structure(report(*sections(*names))).prominence.reshape(-1, 4)
    abstract, _, _, tar, results, appendix, references = prominence[:, 0]
    assert abstract > results > tar > appendix > references == 0
    assert prominence[3, 0] > prominence[3, 1] > prominence[3, 3]


def test_the_text_above_the_first_heading_is_a_summary_unless_there_is_another():
    lead, body = prose("ferry", 2), sections("Ropes", "Paint", "Tar")
    prominence = structure(report(lead, *body)).prominence
    assert prominence[1] > prominence[2]
    assert structure(report(lead, *sections("Summary"), *body)).prominence[0] == 0


def test_a_table_of_contents_does_not_swallow_the_sections_under_it():
    blocks = ["# Preface", prose("ferry"), "# Contents", *sections("Ropes", "Paint", "Tar")]
    assert structure(report(*blocks)).prominence.all()


def test_a_longer_section_weighs_more_by_the_root_of_its_length():
    blocks = ["## Ropes", prose("rope", 4), "## Paint", prose("paint", 16), "## Tar", prose("tar", 4)]
    np.testing.assert_allclose(structure(report(*blocks)).weights, [1, 0.25, 0.5, 0.25])


def test_a_summary_speaks_for_the_section_that_it_retells():
    blocks = ["## Summary", "Crews checked the tar in spring.", *sections("Ropes", "Tar", "Paint")]
    shares = structure(report(*blocks)).shares
    parts_of = [set(shares.columns[shares.row(each)].tolist()) for each in (0, 1, 5)]
    assert parts_of[2] < parts_of[0]
    assert not parts_of[1] < parts_of[0]


def test_shares_are_chances_and_each_part_has_a_best_sentence():
    shares = structure(ANNUAL_REPORT).shares
    best = np.zeros(shares.width)
    np.maximum.at(best, shares.columns, shares.values)
    np.testing.assert_allclose(best, 1)
    assert all(len(set(shares.columns[shares.row(at)])) == shares.sizes[at] for at in range(shares.height))


def test_a_dateline_above_the_first_heading_is_no_summary():
    lines = (
        "Edition 2 approved on March 3rd, 2031.",
        "The ferry sank on 9 May 2030.",
        "A log for ferry crews.",
    )
    found = structure(report(*lines, *sections("Ropes", "Paint", "Tar", "Oars")))
    assert found.prominence[0] == 0
    assert found.prominence[1:3].min() > found.prominence[3:].max()


def test_what_precedes_an_abstract_is_a_cover_though_the_later_headings_were_missed():
    blocks = [*sections("Ann Rusk"), "## Abstract", prose("rope", 20), *sections("Tar")]
    assert (prominence := structure(report(*blocks)).prominence)[0] < prominence[4]


def versions(count):
    return [block for minor in range(count) for block in (f"### Version 1.{minor}", prose("mast", 2))]


def test_a_list_of_changes_is_back_matter_unless_it_is_most_of_the_document():
    body = [*sections("Ropes", "Paint", "Tar"), "## Moving up"]
    assert structure(report(*body, *versions(3))).prominence.nonzero()[0].max() == 11
    assert structure(report(*body, *versions(2))).prominence.all()
    assert structure(report(*body, *versions(9))).prominence.all()


def test_the_sections_after_the_opening_of_the_appendices_are_appendices():
    def last(name):
        return structure(report(*sections("Ropes", "Paint", "Tar", name, "Oars"))).prominence[-1]

    assert last("Scope of the appendices") == pytest.approx(0.3 * last("Sails"))


def test_a_sentence_has_the_focus_of_those_around_it():
    aside = "Gulls nest on cliffs. Herring swim north. Lunch was late. Nobody had brought a hat."
    same = "Crews checked the rope at dawn."
    blocks = ["## Ropes", prose("rope", 2), same, prose("rope", 2), "## Birds", aside, same, aside.upper()]
    focus = structure(report(*blocks, *sections("Tar"))).focus
    assert focus[2] > 2 * focus[9]
