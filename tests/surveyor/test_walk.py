"""What the walk and the baselines choose."""

import random
from itertools import groupby

import pytest

import comprehensum as cs
from planted import word


def told_in(order, lengths):
    """Papers that all take these subjects in this order."""
    chance = random.Random(0)

    def sentence(subject):
        return " ".join(word(subject, number) for number in chance.sample(range(16), 6)) + "."

    return [
        cs.Document.from_sentences(str(n), [sentence(s) for s in order for _ in range(lengths[s])])
        for n in range(12)
    ]


def subjects_of(summary):
    initials = [word(subject, 0)[0] for subject in range(4)]
    return [subject for subject, _ in groupby(initials.index(s.text[0]) for s in summary.sentences)]


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [0, 3, 2, 1], [2, 1, 3, 0]])
def test_the_walk_follows_the_papers_transitions_and_not_the_sizes_of_subtopics(order):
    papers = told_in(order, lengths=[6, 3, 4, 5])
    assert subjects_of(cs.summarize(papers, "hmm-only", sentences=16, language="en")) == order
    assert subjects_of(cs.summarize(papers, "midc-only", sentences=16, language="en")) == [0, 3, 2, 1]


@pytest.mark.parametrize("strategy", ["hmm-midc", "hmm-only", "midc-only", "c-lexrank", "lexrank"])
def test_the_most_central_sentence_is_taken_first(strategy):
    spokes = [" ".join([word(0, n + 1), *(word(subject, n) for subject in range(5))]) + "." for n in range(5)]
    hub = " ".join(word(0, n) for n in range(6)) + "."
    summary = cs.summarize([*spokes[:3], hub, *spokes[3:]], strategy, sentences=1, language="en")
    assert summary.text == hub


def test_a_survey_opens_with_a_sentence_that_opens_its_paper():
    survey = cs.summarize(told_in([0, 1], lengths=[6, 6]), "hmm-midc", sentences=1, language="en")
    assert survey.sentences[0].index == 0


def test_a_survey_avoids_a_sentence_whose_context_cannot_be_found():
    papers = ["However, they date moraines by lichens.", "Geologists often date old moraines by lichens."]
    assert [cs.summarize(papers, name, sentences=1).text for name in ("hmm-only", "hmm-midc")] == papers
