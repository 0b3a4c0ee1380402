import pytest

from comprehensum.inputs import as_corpus
from comprehensum_shared.text.outline import Outlines, Section
from comprehensum_shared.text.section_roles import Role, role_of
from reports import report

BODY = " ".join(f"Crews painted pier {number} in spring." for number in range(30))


def tree(section):
    return [(child.name, child.first, child.stop, *tree(child)) for child in section.children]


def outline(text):
    return Outlines(as_corpus([text], "en")).of(0)


def test_sections_nest_under_the_title_and_lose_their_numbers():
    text = report(
        "# Piers", "## Part I", "### 1.2 Paint", "It dried. It shone.", "### Empty", "## Ropes", "One frayed."
    )
    assert tree(outline(text)) == [("", 0, 2, ("Paint", 0, 2)), ("Ropes", 2, 3)]


def test_a_long_text_without_headings_has_its_title_lines():
    text = "\n\n".join(["1 Paint", BODY, "1.1 Primer", BODY, "We need:", "Rope", BODY, "2 Tar", BODY])
    assert tree(outline(text)) == [("Paint", 0, 94, ("Primer", 31, 94)), ("Tar", 94, 125)]
    assert not outline("Paint\n\nIt dried.\n\nTar\n\nIt set.\n\nRope\n\nIt frayed.").children


@pytest.mark.parametrize(
    ("name", "label", "role"),
    [
        ("Executive Summary", "", Role.SUMMARY),
        ("Summary statistics", "", Role.KEY),
        ("Discussion and conclusions", "", Role.CLOSING),
        ("Results of Operations", "item", Role.KEY),
        ("Why two results differ so much", "", Role.BODY),
        ("References to other ships", "", Role.BODY),
        ("Funding", "", Role.MINOR),
        ("Results", "appendix", Role.MINOR),
        ("Glossary", "appendix", Role.MATTER),
        ("ACKNOWLEDGMENTS", "", Role.MATTER),
    ],
)
def test_roles(name, label, role):
    assert role_of(Section(0, 1, name, label)) is role


@pytest.mark.parametrize(
    ("outer", "inner", "is_inside"),
    [("3.", "3.1", True), ("3.", "4.1", False), ("3.", "A.", True), ("A.", "B.", False), ("II.", "A.", True)],
)
def test_a_number_can_show_that_a_section_is_not_inside_the_last(outer, inner, is_inside):
    blocks = "## Tar", "It set.", f"## {outer} Paint", "It dried.", f"### {inner} Rope", "It frayed."
    assert len(outline(report(*blocks)).children) == 3 - is_inside
