"""What reading a survey as it grows changes."""

import random
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path

import pytest

import comprehensum as cs

EXAMPLES = Path(__file__).parents[2] / "examples"
BRIDGE, PAPERS = cs.read(EXAMPLES / "bridge"), cs.read(EXAMPLES / "papers")


def survey(documents=BRIDGE, **options):
    return cs.summarize(documents, "hmm-midc", **options)


def test_it_opens_with_the_story_and_leaves_out_asides_and_repeats():
    text = survey().text
    assert text.startswith("A runaway gravel barge struck")
    assert all(fact in text for fact in ("four months", "worn mooring lines", "45-mile detour"))
    assert not any(aside in text for aside in ("bacon rolls", "thunder", "that work", "take some commuters"))
    assert text.count("free passenger ferry") == text.count("9,000 homes") == 1


def test_it_stops_short_where_only_asides_and_repeats_are_left():
    lengths = [len(cs.summarize(BRIDGE[:2], name, chars=2000).text) for name in ("hmm-midc", "midc-only")]
    assert lengths[0] < 1700 < lengths[1]


@pytest.mark.parametrize("words", range(60, 900, 140))
def test_a_pronoun_follows_its_sentence_in_the_same_paragraph(words):
    sentences = survey(words=words).sentences
    for at, sentence in enumerate(sentences):
        before = {(s.document, s.index) for s in sentences[:at] if s.paragraph == sentence.paragraph}
        for link in sentence.links:
            if link.cue.split()[0].lower() in ("he", "she", "her", "it", "its", "they", "them"):
                assert (sentence.document, link.index) in before


def test_what_the_survey_has_introduced_needs_no_context():
    sentences = survey(words=600).sentences
    said = {(s.document, s.index) for s in sentences}
    assert any((s.document, link.index) not in said for s in sentences for link in s.links)


def test_dated_sources_run_in_time_order_within_a_paragraph():
    dated = [replace(each, date=f"2024-03-{day + 4:02}") for day, each in enumerate(BRIDGE)]
    sentences = survey(dated[::-1]).sentences
    opening = len(list(next(groupby(sentences, lambda s: s.document))[1]))
    steps = [(a.date, b.date) for a, b in pairwise(sentences[opening:]) if a.paragraph == b.paragraph]
    assert len(set(steps)) > 3
    assert all(earlier <= later for earlier, later in steps)


def test_it_gives_the_newest_figure_and_no_other():
    tolls = {0: "killed 4", 1: "killed 4", 5: "now killed 9"}
    reports = [
        replace(
            each, text=f"{each.text}\nThe barge crash has {tolls[day]} people.", date=f"2024-03-0{day + 4}"
        )
        for day, each in enumerate(BRIDGE)
        if day in tolls
    ]
    summary = survey(reports, sentences=2)
    assert "killed 9" in summary.text
    assert "killed 4" not in summary.text
    assert any(sentence.rivals for sentence in summary.sentences)


def test_the_budget_counts_every_insertion():
    chance = random.Random(0)
    for chars in (chance.randint(300, 1700) for _ in range(25)):
        summary = survey(PAPERS, chars=chars)
        assert len(summary.text) <= chars
        for _, run in groupby(summary.sentences, lambda s: s.document):
            first = next(run)
            assert (
                not first.text.startswith(("We ", "Our ", "This paper", "In this paper"))
                or "[" in first.shown
            )


def test_the_one_sentence_that_a_cost_function_lets_in_is_found():
    short = "Some took it for thunder."
    assert (
        survey(tokens=30, cost=lambda text: len(text) if text in (short, "") else 500, verbatim=True).text
        == short
    )
