import pytest

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum_shared.signals.quality import FRAGMENT, SOUND, WORDLESS

FROST = "Frost ruined the apricot harvest in the Orrin valley."
AID = "Growers asked the farm ministry for emergency loans."
FERRY = "A new ferry will link Skerrow with the mainland."


def signals_of(*documents, **focus):
    split = [cs.Document.from_sentences(str(n), sentences) for n, sentences in enumerate(documents)]
    return as_task(split, Length(100, "words"), "en", **focus).signals


def test_nothing_is_worked_out_until_it_is_asked_for():
    signals = signals_of([FROST])
    assert signals.wanted.all()
    assert {"discourse", "independence", "internal", "quality"}.isdisjoint(vars(signals))


def test_quality():
    lines = ["Cold spring hits fruit growers across the region", "Nobody knows.", "* * *.", *[FROST, AID] * 3]
    assert signals_of(lines).quality[:4].tolist() == [FRAGMENT, FRAGMENT, WORDLESS, SOUND]


def test_a_match_is_more_relevant_than_its_neighbour_and_another_document_is_not():
    match, neighbour, other = signals_of([FROST, AID], [FERRY], query="apricots").relevance
    assert match == 1 > neighbour > other == 0


def test_a_rare_word_of_the_query_counts_for_more():
    common = [[f"Ferry f{n}x sails daily."] for n in range(5)]
    assert signals_of(*common, ["Frost came on Monday."], query="ferry frost").relevance.argmax() == 5


def test_novelty_is_the_share_that_is_not_known():
    signals = signals_of([FROST, "Frost ruined the plum crop near Belam.", FERRY], known=FROST)
    assert signals.novelty[0] == 0 < signals.novelty[1] < signals.novelty[2] == pytest.approx(1)
    assert signals.wanted.tolist() == [False, True, True]


def test_focus_asks_for_both_relevance_and_novelty():
    signals = signals_of([FROST], ["Apricot prices doubled at Belam."], [FERRY], query="apricot", known=FROST)
    assert (signals.focus > 0).tolist() == [False, True, False]
    assert signals.focus[1] < signals.relevance[1]


@pytest.mark.parametrize(("query", "answer"), [("What did the WHO say?", 1), ("US", 2), ("And IT?", 3)])
def test_a_stop_word_in_capitals_is_a_name(query, answer):
    texts = [
        "Who told us it was so?",
        "The WHO called a halt.",
        "Sales in the US fell.",
        "Our IT staff left.",
    ]
    assert signals_of(*([text] for text in texts), query=query).relevance.argmax() == answer


def test_a_shouted_query_keeps_its_stop_words():
    assert signals_of([FROST], [FERRY], query="WHAT ABOUT THE FERRY?").bearing.absent == ()
