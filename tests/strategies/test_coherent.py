from pathlib import Path

import pytest

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum.strategies.coherent import Tuning, clarity, coherent, concept_worth

REPORTS = cs.read(Path(__file__).parents[2] / "examples" / "bridge")


def test_caution_prefers_a_clear_sentence_to_a_richer_one_that_dangles():
    dangling = "However, they blamed this on the frost that ruined the apricot harvest in the Orrin valley."
    clear = "A late frost ruined an apricot harvest."
    others = ["Growers in Orrin valley lost apricots.", "Frost is blamed by Orrin valley growers."]
    documents = [dangling, clear, *others]
    assert cs.summarize(documents, sentences=1, caution=0).sentences[0].text == dangling
    assert cs.summarize(documents, sentences=1).sentences[0].text != dangling


def test_a_sentence_with_too_long_a_context_is_left_out():
    bare, usual = (cs.summarize(REPORTS, words=700, max_context=most).sentences for most in (0, 5))
    assert not any(sentence.context for sentence in bare)
    assert any(sentence.context for sentence in usual)
    assert not [
        each.text
        for each in bare
        if each.text.startswith(("It ", "These ", "This ")) and _is_alone(each, bare)
    ]


def _is_alone(sentence, summary):
    return (sentence.document, sentence.index - 1) not in [(each.document, each.index) for each in summary]


def test_search_improves_on_plain_greedy():
    tasks = [as_task(REPORTS, Length(words, "words")) for words in range(25, 130, 5)]
    plain, opened = (sum(coherent(task, **each).value for task in tasks) for each in ({"openings": 0}, {}))
    assert plain < opened


def test_a_small_budget_in_tokens_finds_the_one_sentence_that_fits():
    long = [f"{each.text.split('. ')[0]} in year {year}." for each in REPORTS for year in range(1990, 2005)]
    summary = cs.summarize([*long, "Figs ripen in June."], tokens=6, cost=lambda text: len(text.split()))
    assert summary.text == "Figs ripen in June."


def test_known_words_are_worth_less():
    def worth(known=None):
        task = as_task(REPORTS, Length(100, "words"), known=known)
        return concept_worth(task, Tuning())[task.corpus.vocabulary.id_of("bridg")]

    assert worth(known="A bridge.") == pytest.approx(0.4 * worth())


def test_we_propose_is_clear_only_in_the_summary_of_one_paper():
    claim = "In this paper we propose a growth curve for lichens."
    alone, among = (as_task(texts, Length(9, "words")).signals for texts in ([claim], [claim, "Moss grows."]))
    assert clarity(among, True, True, Tuning())[0] < clarity(alone, True, True, Tuning())[0]
