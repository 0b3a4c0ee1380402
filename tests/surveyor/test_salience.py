import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum_surveyor.salience import salience, usable_sizes
from comprehensum_surveyor.tuning import Tuning


def signals_of(*papers):
    documents = [cs.Document.from_sentences(str(n), sentences) for n, sentences in enumerate(papers)]
    return as_task(documents, Length(100, "words"), "en").signals


def test_a_central_sentence_is_more_salient():
    signals = signals_of(["Moss covers walls.", "Moss hides lichens.", "Lichens date rocks."])
    assert salience(signals, np.zeros(3, np.int32), opening=1, tuning=Tuning()).argmax() == 1


def test_a_citation_lifts_a_sentence_and_a_papers_own_work_lowers_it():
    signals = signals_of(
        ["Moss is old.", "In this paper we date moss.", "Moss is slow (Lee, 2004).", "Moss is wet."]
    )
    tuned, flat = (
        salience(signals, np.zeros(4, np.int32), 1, t) for t in (Tuning(), Tuning(citing=1, own_work=1))
    )
    assert tuned / flat == pytest.approx([1, 1, 1.5, 0.5])


def test_what_many_papers_discuss_outweighs_what_one_dwells_on():
    signals = signals_of(["Moss is old."] * 6, *[["Ferns are tall."]] * 3)
    dwelt_on, shared = usable_sizes(signals, np.repeat([0, 1], [6, 3]), signals.wanted, Tuning())
    assert shared > dwelt_on
