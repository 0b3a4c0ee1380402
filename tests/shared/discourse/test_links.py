import numpy as np
import pytest

from comprehensum_shared.discourse import model
from comprehensum_shared.discourse.independence import independence, units
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document

GAUGES = [
    "Tide gauges are instruments that record sea level.",
    "They are essential for flood warnings.",
    "A common fault of such instruments is that silt blocks many of them.",
    "Several engineers have studied how to keep tide gauges clean.",
    "The remedies can be divided into brushes and water jets.",
]


def discourse_of(*documents, language="en"):
    built = [Document.from_sentences(str(n), sentences) for n, sentences in enumerate(documents)]
    return Discourse(Corpus.build(built, language))


def needs(discourse, limit=10):
    bounds, members = discourse.contexts(limit).needs
    return [part.tolist() for part in np.split(members, bounds[1:-1])]


def test_the_pattern_of_the_surveyor_papers_figure_3():
    assert needs(discourse_of(GAUGES)) == [[], [0], [0, 1], [], [3]]


@pytest.mark.parametrize(
    ("sentence", "cause", "cue"),
    [
        ("She paid in cash.", "coreference", "She"),
        ("This purchase surprised many people.", "coreference", "This purchase"),
        ("However, nobody in Bergen wanted to sail.", "connective", "However"),
        ("As a result, prices fell in Bergen.", "connective", "As a result"),
        ("The ferry was built in Poland.", "entity", "The ferry"),
        ("“Bergen needs more boats,” she said.", "coreference", "she"),
    ],
)
def test_a_link_names_its_cause_and_cue(sentence, cause, cue):
    discourse = discourse_of(["Ingrid Moen bought a ferry last spring.", sentence])
    assert discourse.explain(1) == [(0, cause, cue)]
    assert independence(discourse)[1] < 0.5


def test_an_entity_link_skips_sentences_about_something_else():
    sentences = ["A storm damaged a lighthouse near Bergen.", *["Fishing boats stayed in port."] * 6]
    assert discourse_of([*sentences, "The lighthouse was repaired in May."]).explain(7) == [
        (0, "entity", "The lighthouse")
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "Prices rose this year.",
        "Loan words are words that come from abroad.",
        "Engineers inspected the state-of-the-art turbines.",
        "Linguists succeed in finding rare words.",
        "Many sailors keep their boats in Bergen.",
    ],
)
def test_a_self_contained_sentence_has_no_links(sentence):
    discourse = discourse_of(["A storm reached Norway on Monday.", sentence])
    assert needs(discourse) == [[], []]
    assert independence(discourse)[1] > 0.5


@pytest.mark.parametrize(
    "opening", ["He said that talks would resume.", "These results show a gain.", "BUT NOBODY CAME."]
)
def test_a_cue_that_opens_a_document_is_dependent_but_links_nowhere(opening):
    discourse = discourse_of(["Olav Berg met two ministers."], [opening])
    assert needs(discourse) == [[], []]
    assert independence(discourse)[1] < 0.5 < discourse.risk[1]


def test_a_familiar_name_accounts_for_a_pronoun_beside_it():
    sentence = "In May, Berg sold his ferry."
    familiar, new = (
        discourse_of([f"Reporters met {name}.", f"Voters trusted {name}.", sentence]).pointing[2]
        for name in ("Berg", "Moen")
    )
    assert familiar < new


def test_a_pronoun_without_an_antecedent_takes_the_sentence_before():
    assert needs(discourse_of(["Rain fell.", "He left."])) == [[], [0]]


def test_a_unit_is_an_independent_sentence_and_the_dependent_ones_after_it():
    corpus = discourse_of(["One."] * 4, ["Two."] * 2).corpus
    probabilities = np.array([0.9, 0.2, 0.8, 0.1, 0.1, 0.3], np.float32)
    assert units(corpus, probabilities).tolist() == [0, 0, 2, 2, 4, 4]


def test_other_languages_get_no_links_and_no_probabilities():
    discourse = discourse_of(GAUGES, language="de")
    assert needs(discourse) == [[]] * 5
    assert independence(discourse) is None


@pytest.mark.parametrize("sentences", [[], [""], ["..."], ["", "the", "this"], ["for example"]])
def test_odd_input(sentences):
    discourse = discourse_of(sentences)
    probabilities = independence(discourse)
    assert len(probabilities) == len(discourse.contexts(2).complete) == len(discourse.corpus)
    assert ((probabilities >= 0) & (probabilities <= 1)).all()


def test_neither_blocks_nor_other_documents_change_a_result(monkeypatch):
    random = np.random.default_rng(0)
    pool = [*GAUGES, "The pier closed.", "But he stayed.", *(f"Crews fixed the part{n}." for n in range(40))]
    documents = [random.choice(pool, size).tolist() for size in (300, 1, 40)]
    whole = discourse_of(*documents)
    explained, probabilities = [whole.explain(s) for s in range(341)], independence(whole)
    assert max(s - target for s, links in enumerate(explained) for target, _, _ in links) > 17
    sources = np.arange(341).repeat(np.diff(whole.links.bounds))
    assert (whole.links.ids < sources).all()
    assert (whole.corpus.spans.document[whole.links.ids] == whole.corpus.spans.document[sources]).all()
    assert independence(discourse_of(documents[2])) == pytest.approx(probabilities[301:], abs=1e-6)

    monkeypatch.setattr(model, "BLOCK", 17)
    pieces = discourse_of(*documents)
    assert [pieces.explain(s) for s in range(341)] == explained
    assert pieces.risk == pytest.approx(whole.risk, abs=1e-6)
