from dataclasses import replace
from itertools import chain, groupby
from pathlib import Path

import pytest

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum.strategies.coherent import coherent
from comprehensum.strategies.coherent.sections import emphasis
from reports import ANNUAL_REPORT, report

NEWS = cs.read(Path(__file__).parents[2] / "examples" / "bridge")


def test_a_short_summary_is_the_reports_own():
    summary = cs.summarize(ANNUAL_REPORT, words=40)
    assert {each.heading for each in summary.sentences} == {"Highlights"}


@pytest.mark.parametrize("words", [60, 150, 300])
def test_boilerplate_cross_references_and_back_matter_stay_out(words):
    text = cs.summarize(ANNUAL_REPORT, words=words).text
    assert not [each for each in ("forward-looking", "Table 2", "See Appendix", "thanks") if each in text]


def test_a_query_may_ask_for_back_matter():
    assert "thanks" in cs.summarize(ANNUAL_REPORT, query="Whom does the board thank?").text


def test_the_term_for_sections_spreads_the_summary():
    task = as_task(ANNUAL_REPORT, Length(130, "words"))

    def headings(**settings):
        starts = task.corpus.spans.start[coherent(task, headlines=0, **settings).sentences]
        return {ANNUAL_REPORT.heading_at(start) for start in starts}

    assert len(headings(sections=3)) > len(headings(sections=0))


def test_each_regions_result_comes_with_its_heading():
    summary = cs.summarize(ANNUAL_REPORT, words=120)
    assert "[Northern routes:] Revenue rose 19%" in summary.text
    assert "[Southern routes:] Revenue fell 4%" in summary.text
    (edit,) = next(each.edits for each in summary.sentences if each.text.startswith("Revenue rose"))
    assert (edit.kind, edit.support.text, edit.shown_at) == ("heading", "Northern routes", 0)
    assert "[" not in cs.summarize(ANNUAL_REPORT, words=120, verbatim=True).text


def test_results_that_are_worded_alike_are_not_repeats():
    results = [
        f"{whose} increased {share}% in 2031, compared to the prior year."
        for whose, share in (("Sales", 9), ("Freight sales", 29))
    ]
    text = ANNUAL_REPORT.text[ANNUAL_REPORT.text.index("The company ordered") :].split("\n\n")
    blocks = ["## Fleet", *text[:2], "## Results", *results, "## Risks", *text[3:5]]
    assert all(each in cs.summarize(report(*blocks), words=70).text for each in results)


def test_a_paragraph_ends_where_a_shown_heading_stops_holding():
    sentences = cs.summarize(ANNUAL_REPORT, words=120).sentences
    last = next(each for each in reversed(sentences) if each.heading == "Southern routes")
    assert sentences[sentences.index(last) + 1].paragraph == last.paragraph + 1


def test_only_a_long_summary_of_news_has_paragraphs():
    assert "\n\n" not in cs.summarize(NEWS, words=140).text
    paragraphs = cs.summarize(NEWS, words=400).text.split("\n\n")
    assert len(paragraphs) > 2
    assert all(len(each.split()) < 135 for each in paragraphs)


def test_breaks_and_headings_count_under_a_budget_of_characters():
    for documents in (NEWS, ANNUAL_REPORT):
        texts = {chars: cs.summarize(documents, chars=chars).text for chars in range(1200, 1500, 13)}
        assert all(len(text) <= chars and "\n\n" in text for chars, text in texts.items())


def test_each_of_several_reports_is_told_in_one_piece():
    other = report(
        "## Abstract",
        "This study measures how lichens grow on granite walls in wet valleys.",
        "## Method",
        "Students photographed forty lichens each spring for a decade. A ruler stood in every photograph.",
        "## Conclusion",
        "Lichens on shaded granite grow twice as fast as lichens in the sun.",
        id="lichens",
        date="2020",
    )
    sentences = cs.summarize([other, replace(ANNUAL_REPORT, date="2031")], words=220).sentences
    assert len(list(groupby(each.document for each in sentences))) == 2
    assert len({(each.paragraph, each.document) for each in sentences}) == sentences[-1].paragraph + 1


@pytest.mark.parametrize("name", ["References", "Appendix"])
def test_a_document_of_back_matter_alone_is_still_summarized(name):
    blocks = [block for each in NEWS[:3] for block in (f"## {name}", each.text)]
    assert len(cs.summarize(report(*blocks), words=80).text.split()) > 50


def test_a_notice_stays_out_though_there_is_room_for_it():
    notice = "The port's plan for the harbour is incorporated herein by reference."
    blocks = ["## Fleet", NEWS[0].text, "## Port", notice, NEWS[1].text, "## Roads", NEWS[2].text]
    document = report(*blocks)
    assert notice not in cs.summarize(document, ratio=0.95).text


def test_concepts_count_for_less_in_an_appendix():
    def from_the_second(name):
        document = report("## Fleet", NEWS[0].text, f"## {name}", NEWS[3].text, "## Roads", NEWS[2].text)
        task = as_task(document, Length(150, "words"))
        starts = task.corpus.spans.start[coherent(task, sections=0, caution=0).sentences]
        return sum(document.heading_at(start) == name for start in starts)

    assert from_the_second("Piers") > from_the_second("Appendix") == 0


def test_the_total_comes_before_the_results_of_its_parts():
    assert all(
        "Group revenue rose 8%" in cs.summarize(ANNUAL_REPORT, words=words).text for words in range(35, 60, 5)
    )


def test_a_step_after_a_lead_in_is_likelier_an_aside_than_the_same_words_that_open_a_section():
    step = "The pump moves water from the tank to the boiler."
    blocks = ["## Pumps", step, "## Boilers", "A boiler heats water.", "## Care", "Do as follows:", step]
    reader = (signals := as_task(report(*blocks), Length(20, "words")).signals).reader(signals.corpus.numbers)
    assert reader.aside[-1] > 1.5 * reader.aside[0]


def test_fiction_is_told_from_a_report_that_quotes():
    story = ['"Go home," said Ann.', "The door shut.", "She ran to the gate."] * 30
    feature = [
        '"We have never seen the river so high in all the years that the town has kept records," she said.'
    ] * 90
    found = [
        as_task(" ".join(each), Length(50, "words")).signals.structure.is_fiction for each in (story, feature)
    ]
    assert found == [True, False]


def test_several_documents_open_with_their_subject_and_not_with_one_of_themselves():
    def guide(name, lead):
        parts = [
            (f"## {part}", f"The {part.lower()} of a kiln must be checked before each firing of {name}.")
            for part in ("Door", "Flue", "Burner")
        ]
        return report(f"# On {name}", lead, *chain(*parts), id=name)

    leads = {
        "tiles": "This guide describes how to fire tiles in a gas kiln without cracking them.",
        "pots": "A kiln is an insulated oven that fires clay into pottery at a high temperature.",
    }
    documents = [guide(name, lead) for name, lead in leads.items()]
    assert cs.summarize(documents, words=45).text.startswith("A kiln is")


def test_a_date_above_a_document_is_not_what_its_this_points_to(tmp_path):
    opening = "This policy applies to all pickers of Orrin Farms. It does not apply to drivers."
    rules = {
        "Ladders": "Pickers must check each ladder before use. A broken ladder goes to the shed at once.",
        "Meals": "Pickers may claim a hot meal on each working day. Receipts are kept for a month.",
        "Travel": "Pickers must book the farm bus two days ahead. Cars park behind the packing shed.",
    }
    sections = "".join(f"## {name}\n\n{text}\n\n" for name, text in rules.items())
    (path := tmp_path / "a.md").write_text(f"# Farm Policy\n\nEffective 1 May 2025. {opening}\n\n{sections}")
    assert cs.summarize(cs.read(path), words=40).text.startswith("This policy applies")


def test_a_manual_says_what_it_is_though_its_contents_come_first():
    opening = "This manual describes how the kilns of the pottery are fired and maintained."
    parts = {
        "Doors": "The door of a kiln must be sealed before each firing. A cracked door goes to the workshop.",
        "Flues": "Each flue is swept once a month by the kiln crew. Soot lowers the heat of a firing.",
        "Burners": "A burner must be lit with the damper open. Gas pressure is logged for each firing.",
        "Shelves": "Kiln shelves are coated with wash twice a year. Warped shelves spoil the pots.",
    }
    contents = [f"Plate {number} of the pottery" for number in range(5)]
    body = [block for name, text in parts.items() for block in (f"## {name}", text)]
    document = report("## Contents", *contents, "## About this manual", "### Scope", opening, *body)
    assert cs.summarize(document, words=45).text.startswith(opening)
    notice = "All marks are owned by their owners. Permission is granted to copy this manual."
    document = report("## Copies", notice, "## Abstract", opening, *body)
    assert cs.summarize(document, words=60).text.startswith(opening)


@pytest.mark.parametrize(("words", "share"), [(200, 1), (300, 0.5)])
def test_only_a_long_summary_prefers_the_first_words_of_a_document_to_an_equal_close(words, share):
    checks = ["Crews checked the ropes on the north pier in spring."] * 90
    document = report("## Overview", *checks[:3], "## Ropes", *checks, "## Conclusion", *checks[:3])
    found = emphasis(as_task(document, Length(words, "words")))
    assert found[-1] / found[0] == pytest.approx(share, abs=0.01)
