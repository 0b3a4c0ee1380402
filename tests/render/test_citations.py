"""Papers are cited by author and year, and every format numbers its sources alike."""

import lxml.html
import pytest

import comprehensum as cs
from comprehensum.render.authors import in_full, in_short

TEXT = "Ice flows. Ice cracks."


def paper(id, title, *authors, date="2019"):
    return cs.Document(id, TEXT, title, pages=((0, 1), (11, 2)), authors=authors, date=date)


@pytest.mark.parametrize(
    ("authors", "short", "full"),
    [
        (["Kim Lee"], "Lee", "Lee, Kim"),
        (["Mira van der Holt", "Ada Voss"], "van der Holt and Voss", "van der Holt, Mira and Ada Voss"),
        (["Lee, Kim", "Voss, A.", "Rao, B."], "Lee et al.", "Lee, Kim; Voss, A. and Rao, B."),
        (["Lee KJ", "others"], "Lee et al.", "Lee KJ et al."),
        (["K. Lee et al."], "Lee et al.", "Lee, K. et al."),
        (["Tom Okoro, Jr."], "Okoro", "Tom Okoro, Jr."),
        (["Van Okoro"], "Okoro", "Okoro, Van"),
        (["Senn River Commission"], "Senn River Commission", "Senn River Commission"),
        (["李明"], "李明", "李明"),
    ],
)
def test_names(authors, short, full):
    assert (in_short(authors), in_full(authors, surname_first=True)) == (short, full)


def test_a_paper_has_one_entry_and_namesakes_are_told_apart(summary_of):
    zero, thaw = paper("z.pdf", "Zero degrees", "Kim Lee"), paper("t.pdf", "Thaw?", "Jo Lee", date="2019-06")
    copy = paper("copy.pdf", "ZERO DEGREES", "Kim Lee")
    undated, first = (
        paper("u.pdf", "Cirques", "Bo Rao", date=None),
        paper("a.pdf", None, "Ada Abe", "B C", "D E"),
    )
    summary = summary_of(
        *((each, "Ice flows.", {}) for each in (zero, undated, thaw, first, copy)),
        *((each, "Ice cracks.", {"paragraph": 1}) for each in (zero, undated)),
        papers=True,
        uncited=(cs.Reference(document="n.pdf", title="Névé", authors=("Ada Voss",), date="2001"),),
        uncited_count=1,
    )
    assert cs.to_markdown(summary).split("\n\n") == [
        "Ice flows. (Lee, 2019b) Ice flows. [1] Ice flows. (Lee, 2019a) Ice flows. (Abe et al., 2019) "
        "Ice flows. (Lee, 2019b)",
        "Ice cracks. (Lee, 2019b) Ice cracks. [1]",
        "## Sources",
        "- Abe, Ada, B C and D E (2019). a.pdf, p. 1\n"
        "- Lee, Jo (2019a). Thaw? t.pdf, p. 1\n"
        "- Lee, Kim (2019b). Zero degrees. z.pdf, pp. 1, 2; copy.pdf, p. 1",
        "1. Rao, Bo. Cirques. u.pdf, pp. 1, 2",
        "## Not cited",
        "- Voss, Ada (2001). Névé. n.pdf\n",
    ]
    assert cs.to_text(summary, 80).endswith("\n\nNot cited\n- Voss, Ada (2001). Névé. n.pdf\n")


def test_an_authors_name_is_no_markup(summary_of):
    summary = summary_of((paper("a", "<b>", "*[x](y)*\x1b"), "Ice flows.", {}), papers=True)
    assert cs.to_markdown(summary).startswith("Ice flows. (\\*\\[x\\](y)\\*, 2019)")


@pytest.mark.parametrize("whole", [False, True])
def test_the_report_numbers_sources_as_the_text_does(summary_of, whole):
    documents = [paper(id, "Ice", date=None) for id in "abc"]
    _, b, c = documents
    summary = summary_of((c, "Ice cracks.", {}), (b, "Ice flows.", {}), (c, "Ice flows.", {}))
    page = lxml.html.fromstring(cs.to_html(summary, documents, full_sources=whole))
    listed = [" ".join(item.text_content().split()) for item in page.xpath("//*[@id='references']//li")]
    assert listed == ["1 c, p. 2: “Ice”", "2 b, p. 1: “Ice”", "3 c, p. 1"]
    assert cs.to_markdown(summary).endswith("".join(line.replace(" ", ". ", 1) + "\n" for line in listed))
    assert [each.text_content() for each in page.xpath("//article/h2")] == ["a"] * whole + ["2b", "13c"]
