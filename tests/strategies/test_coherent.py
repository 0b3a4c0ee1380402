from pathlib import Path

import pytest

import comprehensum as cs

REPORTS = cs.read(Path(__file__).parents[2] / "examples" / "bridge")


def test_caution_prefers_a_clear_sentence_to_a_richer_one_that_dangles():
    dangling = "However, they blamed this on the frost that ruined the apricot harvest in the Orrin valley."
    clear = "A late frost ruined an apricot harvest."
    others = ["Growers in Orrin valley lost apricots.", "Frost is blamed by Orrin valley growers."]
    documents = [dangling, clear, *others]
    assert cs.summarize(documents, sentences=1, caution=0).text == dangling
    assert cs.summarize(documents, sentences=1).text != dangling


@pytest.mark.parametrize("max_context", [0, 1])
def test_a_sentence_with_too_long_a_context_is_left_out(max_context):
    summary = cs.summarize(REPORTS, words=700, max_context=max_context)
    assert max(len(sentence.needs) for sentence in summary.sentences) == max_context
