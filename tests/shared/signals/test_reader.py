from pathlib import Path

import numpy as np
import pytest

from comprehensum import Document, read
from comprehensum.inputs import as_corpus
from comprehensum_shared.signals.reader.excerpt import Excerpt
from comprehensum_shared.signals.reader.given import AFTER_THE_SAID, Given, Standing
from comprehensum_shared.signals.reader.repeats import pairs
from comprehensum_shared.signals.table import Signals
from naive import reader as naive

LEAD = (
    "A runaway barge struck the Tollan Bridge in Port Averill on Monday, closing the road across the river."
)
SECOND = "Engineers proposed a plan to rebuild the damaged pier of the bridge within four months."


def reader_of(*documents):
    signals = Signals(as_corpus(documents, "en"))
    return signals.reader(signals.corpus.numbers)


def after(reader, *said):
    """The flaws of every sentence, were it to follow these."""
    ranks = np.full(len(reader.sentences), len(said), np.int32)
    ranks[list(said)] = range(len(said))
    return reader.flaws(Standing(ranks, np.array(said, np.int32)))


def test_a_lead_opens_and_a_byline_or_a_stray_quotation_is_an_aside():
    reader = reader_of(f'{LEAD} {SECOND} "I just love it here," I said. Reporting by Tam Hollis', LEAD)
    assert reader.opens[0] > 2 * reader.opens[2:4].max()
    assert reader.aside[:2].max() < reader.aside[2:4].min() / 2


def test_the_plan_dangles_until_it_is_introduced():
    reader = reader_of(f"{LEAD} {SECOND} Ferries ran. The plan would close the bridge until autumn.")
    assert after(reader, 0).reference[3] > 1.5 * after(reader, 0, 1).reference[3]


def test_a_forecast_from_before_the_opener_misleads_more_than_one_from_after():
    forecast = "The Tollan Bridge in Port Averill will open next week, officials said."

    def risk(date):
        return after(reader_of(Document("a", LEAD, date="2024-03-05"), Document("b", forecast, date=date)), 0)

    assert risk("2023-11-01").time[1] > risk("2024-03-06").time[1]


def test_a_retelling_repeats_and_a_new_fact_does_not():
    retold = "A drifting barge hit the Tollan Bridge in Port Averill on Monday and closed the road."
    repeats = reader_of(LEAD, retold, SECOND).repeats(np.arange(3, dtype=np.int32))
    dense = np.zeros((3, 3))
    dense[np.repeat(range(3), np.diff(repeats.bounds)), repeats.columns] = repeats.values
    assert (dense == dense.T).all()
    assert dense[0, 1] > 0.5 > 5 * dense[0, 2]


def test_flaws_do_not_depend_on_what_was_asked_before():
    texts = f"{LEAD} {SECOND} The plan would close the bridge until autumn.", "Ferries ran all day."
    used = reader_of(*texts)
    after(used, 0)
    assert np.array_equal(after(used, 3, 1), after(reader_of(*texts), 3, 1))


@pytest.mark.parametrize("seed", range(4))
def test_kernels_equal_their_naive_twins(seed):
    signals = Signals(as_corpus(read(Path(__file__).parents[3] / "examples" / "bridge"), "en"))
    chance, excerpt = np.random.default_rng(seed), Excerpt(signals.for_reader, signals.corpus.numbers)
    places = np.sort(chance.choice(excerpt.sentences, 60, replace=False))
    ranks = chance.permutation(60).astype(np.int32)
    said = np.argsort(ranks)[5 :: 3 + 3 * seed].astype(np.int32)
    found = Given(excerpt).features(places, Standing(ranks, said))
    for sentence, rank, row in zip(places, ranks, found.T, strict=True):
        before = places[said[ranks[said] < rank]].tolist()
        expected = naive.after_the_said(signals.discourse, sentence, before, places[said])
        assert dict(zip(AFTER_THE_SAID.names, row, strict=False)) == pytest.approx(
            {name: float(value) for name, value in expected.items()}, abs=1e-5
        )
    later, earlier, mirrors, features = pairs(excerpt, places)
    assert len(later) > 50
    assert np.array_equal(later[mirrors], earlier) and np.array_equal(earlier[mirrors], later)
    expected = [
        naive.overlap(signals.corpus, *pair) for pair in zip(places[later], places[earlier], strict=True)
    ]
    assert np.allclose(features[1:8].T, expected, atol=1e-5)
