"""What a survey of papers says."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import comprehensum as cs
from comprehensum import Document
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.opener import features
from reports import report

PAPERS = cs.read(Path(__file__).parents[2] / "examples" / "papers")
CONTRIBUTIONS = [
    "We [Arden and Hrubec] propose a holding rule",
    "This paper [Belmonte et al.] presents a form of traffic signal priority",
    "We [Castellan and Ekwueme] introduce a reinforcement learning method",
    "we [Dunmore] investigate whether showing the crowding",
]


def survey(documents=PAPERS, **options):
    return cs.summarize(documents, "hmm-midc", **options)


def paper(name, abstract, introduction=()):
    sentences, paragraphs = [*abstract, *introduction], [0] * len(abstract) + [1] * len(introduction)
    return Document.from_sentences(name, sentences, paragraphs, authors=(f"Kim {name}",), date="2024")


@pytest.mark.parametrize("words", [150, 600, 3000])
def test_it_opens_with_one_definition_and_ends_with_each_contribution_in_time_order(words):
    text = survey(PAPERS[::-1], words=words).text
    definitions = "Bus bunching is the problem of", "Bus bunching refers to"
    assert text.startswith(definitions)
    assert sum(map(text.count, definitions)) == 1
    places = [text.index(each) for each in CONTRIBUTIONS]
    assert places == sorted(places)
    assert "Research on bus bunching" not in text[places[0] :]


def undefined():
    """The papers, without their two definitions."""
    return [
        replace(each, text=re.sub(r"Bus bunching (is the problem|refers to)[^.]*\. ", "", each.text))
        for each in PAPERS
    ]


def with_background(*sentences):
    return paper("Voss", ["We propose a cab display that reduces bus bunching on a route."], sentences)


def test_a_definition_opens_wherever_it_stands_in_its_paper():
    definition = "The goal of bus holding is to keep the buses on a route evenly spaced."
    extra = with_background("Buses on a busy route carry most of the passengers in a city.", definition)
    assert survey([*undefined(), extra]).text.startswith(definition)


def test_with_no_definition_it_opens_with_why_the_topic_matters():
    motive = "Reducing bus bunching is important for passengers and for the operators of busy routes."
    assert survey([*undefined(), with_background(motive)]).text.startswith(motive)


def test_the_topic_of_one_stray_paper_does_not_open():
    stray = paper(
        "Cruz",
        ["We introduce a classifier of pollen grains from honey."],
        ["Pollen analysis is an important tool for tracing the origin of honey."],
    )
    assert "bunching" in survey([stray, *undefined()]).sentences[0].text

    signals = Signals(corpus := Corpus.build([stray, *PAPERS]))
    definition = next(at for at in corpus.numbers if corpus.text(at).startswith("Bus bunching is"))
    found = features(signals, signals.papers, signals.reader(corpus.numbers[[1, definition]]))
    for name in ("typical_paper", "shared_subject"):
        assert found[name][0] < found[name][1] / 2


def test_a_chain_of_papers_is_joined_at_its_nearest_ends():
    words = [
        "tides fjords",
        "fjords glaciers",
        "glaciers radar",
        "radar comets",
        "comets dust",
        "dust pollen",
    ]
    opener = "Surveying is the task of measuring the world."
    claims = [f"{opener}\n\nIn this paper, we study {words[at]}." for at in (3, 0, 5, 2, 4, 1)]
    text = survey(claims, words=600).text
    assert sorted(words, key=text.index) in (words, words[::-1])


def test_the_topic_is_called_important_once():
    first = "Reducing bus bunching is important for passengers and for the operators of busy routes."

    def taken(second):
        extra = paper("Lund", ["We present a timetable that prevents bus bunching."], [second])
        text = survey([*undefined(), with_background(first), extra], words=3000).text
        return (first in text) + (second in text)

    assert taken("Control of bus bunching is a crucial part of running public transport.") == 1
    assert taken("Control of bus bunching is a costly part of running public transport.") == 2


@pytest.mark.parametrize("is_dated", [False, True])
def test_papers_stand_beside_their_kin_unless_they_have_dates(is_dated):
    claims = {
        "Aalto": "We describe the dust tails of twelve comets.",
        "Brandt": "We propose a holding rule that keeps an early bus waiting at a control stop.",
        "Cruz": "We present traffic signal priority that gives green lights to a late bus.",
        "Dube": "We introduce a learned choice of control stop for holding a bus.",
        "Engel": "We investigate what green lights and signal priority for a bus cost other traffic.",
    }
    papers = [
        replace(paper(name, [claim]), date=str(2010 + at) if is_dated else None)
        for at, (name, claim) in enumerate(claims.items())
    ]
    papers[1] = replace(PAPERS[0], authors=("Kim Brandt",), date=papers[1].date)
    text = survey(papers, words=600).text
    order = "".join(name[0] for name in sorted(claims, key=text.index))
    assert order in (
        {"ABCDE"} if is_dated else {"BDCEA", "BDECA", "DBCEA", "DBECA", "CEBDA", "CEDBA", "ECBDA", "ECDBA"}
    )


def test_a_result_follows_its_own_contribution_and_an_introduction_does_not():
    text = survey().text
    assert "share the same stops. Our method reduces waiting time" in text
    assert text.index("A late bus finds more passengers") < text.index(CONTRIBUTIONS[0])


@pytest.mark.parametrize("words", [300, 3000])
def test_nothing_points_into_a_paper(words):
    text = survey(words=words).text
    assert "A late bus finds more passengers" in text
    for pointer in ("Section", "Table", "Figure", "organized", "[1", "[2", "[3", "[4"):
        assert pointer not in text


def test_with_no_edits_nobody_says_we():
    assert {"we", "our", "paper"}.isdisjoint(survey(verbatim=True).text.lower().split())


def test_a_paper_with_no_authors_is_called_by_its_title_or_its_id():
    unsigned = [replace(each, authors=()) for each in PAPERS]
    text = survey([*unsigned[:3], replace(unsigned[3], title=None)]).text
    assert "We [in “Holding Buses to Even Headways”] propose" in text
    assert "This paper [“Green Lights for Late Buses”] presents" in text
    assert "We [in “Learning to Hold Buses on Shared Corridors”] introduce" in text
    assert "In this paper [dunmore-2023.md], we investigate" in text


@pytest.mark.parametrize(
    ("title", "called"),
    [
        ("Even Gaps: A Holding Rule for Buses on Busy Routes", "Even Gaps"),
        ("Hold or Go? A Holding Rule for Buses on Busy Routes", "Hold or Go?"),
        ("A Simple Two-Sided Holding Rule for Buses on Busy Routes", "A Simple Two-Sided Holding Rule…"),
    ],
)
def test_a_long_title_is_cut_where_a_phrase_ends(title, called):
    first, *others = (replace(each, authors=()) for each in PAPERS)
    assert f"We [in “{called}”] propose" in survey([replace(first, title=title), *others]).text


def test_a_contribution_brings_the_problem_that_it_speaks_of():
    problem = "Drivers often ignore instructions to hold a bus when passengers complain."
    extra = paper(
        "Voss", [problem, "We address this problem with a cab display that shows the headway of the bus."]
    )
    assert f"{problem} We [Voss] address this problem" in survey([*PAPERS, extra], words=600).text


@pytest.mark.parametrize(
    ("unfit", "fit"),
    [
        ("Second, long queues at fare machines", "Long queues at fare machines"),
        (
            "According to [4], long queues at fare machines",
            "According to Lund (2019), long queues at fare machines",
        ),
        ("Bus bunching is the process by which long queues", "Bus bunching worsens where long queues"),
    ],
)
def test_an_item_of_a_list_a_numbered_source_and_a_second_definition_stay_out(unfit, fit):
    def is_taken(opening):
        sentence = f"{opening} delay boarding on crowded city routes."
        extra = paper("Voss", ["We propose a cab display that shows the headway of a bus."], [sentence])
        return sentence in [each.text for each in survey([*PAPERS, extra], words=3000).sentences]

    assert is_taken(fit)
    assert not is_taken(unfit)


def test_where_papers_are_too_many_the_central_ones_are_told_and_the_rest_named():
    claims = {
        "Aalto": "We propose a gauge for tides in narrow fjords.",
        "Brandt": "This paper presents radar surveys of melting glaciers.",
        "Cruz": "We introduce a classifier of pollen grains from honey.",
        "Dube": "We describe the dust tails of twelve comets.",
        "Engel": "In this paper, we investigate enzymes that digest plastic.",
        "Fontaine": "We present an archive of Breton sailors' ballads.",
        "Gupta": "This paper proposes quieter blades for wind turbines.",
        "Haddad": "We develop an imaging method for fossil feathers.",
    }
    others = [paper(name, [claim]) for name, claim in claims.items()]
    short, page = (survey([*others, *PAPERS], words=words) for words in (170, 600))
    assert short.text.startswith("Bus bunching")
    assert sum(each in short.text for each in CONTRIBUTIONS) >= 3
    assert short.uncited_count >= 6
    assert page.uncited_count == 0


def test_a_query_keeps_the_contributions_that_bear_on_it():
    text = survey(query="traffic signal priority").text
    assert CONTRIBUTIONS[1] in text
    assert CONTRIBUTIONS[3] not in text


def test_the_default_strategy_points_to_the_survey_of_papers_only():
    assert any("-s hmm-midc" in note for note in cs.summarize(PAPERS).notes)
    news = cs.read(Path(__file__).parents[2] / "examples" / "bridge")
    for summary in (
        survey(),
        cs.summarize(PAPERS, query="holding"),
        cs.summarize(PAPERS[:1]),
        cs.summarize(news),
    ):
        assert not any("hmm-midc" in note for note in summary.notes)


def test_a_contribution_comes_from_the_abstract_where_a_paper_has_one():
    abstract = "The Headway toolkit provides holding rules that keep buses on one route apart."
    body = "In this paper we start with a list of the bus stops on the route."
    filler = [f"## Route {name}\n\nBuses on route {name} bunch at noon." for name in "ABC"] * 2
    full = report(
        "## Abstract",
        abstract,
        "## Data",
        body,
        *"\n\n".join(filler * 9).split("\n\n"),
        authors=("Ida Voss",),
    )
    text = survey([*PAPERS[:2], full], chars=1500).text
    assert abstract in text and "list of the bus stops" not in text


def test_a_contribution_that_opens_with_they_never_stands_without_them():
    they = (
        "They are employed to reduce bus bunching and waiting time on crowded routes with frequent service."
    )
    gates = "Boarding gates are very widely used in Asia, especially in the north, e.g. in Seoul and Busan."
    other = paper("Voss", [gates, they])
    for words in range(140, 420, 20):
        text = survey([*PAPERS, other], words=words).text
        assert they not in text or f"{gates} {they}" in text


@pytest.mark.parametrize(
    "notice",
    [
        "If you use our holding rule for buses, please cite this article as published in Transit.",
        "This article is a slightly modified version of a paper on bus bunching published in Transit.",
    ],
)
def test_where_a_paper_is_published_is_not_its_contribution(notice):
    body = [
        "Drivers ignore instructions to hold.",
        "A cab display shows each bus its headway.",
        "Gaps even out.",
    ]
    blocks = "## Abstract", f"{body[1]} {notice}", "## Drivers", body[0], "## Trial", body[2]
    extra = report(*blocks, authors=("Kim Voss",), date="2024")
    assert notice not in [each.text for each in survey([*PAPERS, extra], words=250).sentences]
