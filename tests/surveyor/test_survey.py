import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import comprehensum as cs
from comprehensum import Document
from comprehensum_surveyor.subtopics import MOST_FITTED
from planted import planted, word

WALKS = ("hmm-midc", "hmm-only", "midc-only")
ALL = (*WALKS, "c-lexrank", "lexrank")
EXAMPLES = Path(__file__).parents[2] / "examples" / "bridge"

PAPERS = [
    Document.from_sentences(name, text.strip().split("\n"))
    for name, text in {
        "rings": """
Lichenometry dates rock surfaces from the size of the lichens that grow on them.
It is widely used on glacial moraines in cold regions (Okoro et al., 1998).
However, lichen growth rates vary with moisture and altitude.
In this paper we date twelve glacial moraines from lichen growth rates.
They are all younger than three centuries.
Section 2 describes the glacial moraines and the lichen growth rates.
""",
        "curves": """
A growth curve relates the diameter of a lichen to the age of a rock surface.
Varga (2003) built a growth curve from lichens on dated gravestones.
She found that young lichens grow faster than old lichens.
Our growth curve for lichens on rock surfaces is steeper (see Table 2).
""",
        "moraines": """
Glacial moraines record the past extent of mountain glaciers.
Radiocarbon dating of glacial moraines needs buried wood, which is rare at altitude (Lund, 1987).
Exposure dating of boulders is accurate but costly.
We compare lichen growth with exposure dating of glacial moraines.
""",
    }.items()
]
INTERNAL = {("rings", 3), ("rings", 5), ("curves", 3), ("moraines", 3)}


def places(summary):
    return [(sentence.document, sentence.index) for sentence in summary.sentences]


def state_of(sentence):
    return max(range(4), key=lambda state: sentence.text.lower().count(word(state, 0)[:2]))


def test_the_walk_follows_the_planted_order_with_a_paragraph_for_each_subtopic():
    survey = cs.summarize(planted(40)[0], "hmm-only", chars=1200, language="en")
    paragraphs = [list(group) for _, group in groupby(survey.sentences, lambda sentence: sentence.paragraph)]
    assert [{state_of(sentence) for sentence in paragraph} for paragraph in paragraphs] == [
        {0},
        {1},
        {2},
        {3},
    ]
    assert survey.text.count("\n\n") == 3
    assert np.shape(survey.transitions) == (len(survey.subtopics) + 1, len(survey.subtopics))
    for state, paragraph in enumerate(paragraphs):
        (subtopic,) = {sentence.subtopic for sentence in paragraph}
        assert survey.subtopics[subtopic].terms[0].lower().startswith(word(state, 0)[:2])


def test_the_reader_keeps_that_order():
    sentences = cs.summarize(planted(40)[0], "hmm-midc", chars=1200, language="en").sentences
    openers = [next(group) for _, group in groupby(sentences, lambda sentence: sentence.paragraph)]
    assert [state_of(sentence) for sentence in openers] == [0, 1, 2, 3]


def test_c_lexrank_takes_communities_in_turn_from_the_largest():
    summary = cs.summarize(planted(40)[0], "c-lexrank", sentences=30, language="en")
    count = len(summary.subtopics)
    assert [sentence.subtopic for sentence in summary.sentences] == [turn % count for turn in range(30)]


def test_midc_only_goes_from_the_largest_subtopic():
    documents, states = planted(1, 200)
    kept = [s.text for s in cs.analyze(documents, language="en").sentences]
    sizes = {2: 30, 0: 18, 1: 8}
    texts = [kept[at] for state in sorted(sizes) for at in np.flatnonzero(states == state)[: sizes[state]]]
    survey = cs.summarize([Document.from_sentences("a", texts)], "midc-only", sentences=12, language="en")
    assert [state for state, _ in groupby(map(state_of, survey.sentences))] == [2, 0, 1]


@pytest.mark.parametrize("strategy", ALL)
@pytest.mark.parametrize(
    ("unit", "limit"), [("chars", 500), ("chars", 2000), ("words", 150), ("sentences", 7)]
)
def test_the_budget_is_kept_and_filled(strategy, unit, limit):
    summary = cs.summarize(cs.read(EXAMPLES), strategy, **{unit: limit})
    used = {
        "chars": len(summary.text),
        "words": len(summary.text.split()),
        "sentences": len(summary.sentences),
    }
    assert (0.7 if strategy == "hmm-midc" else 0.88) * limit <= used[unit] <= limit
    assert len(set(places(summary))) == len(summary.sentences)


def test_without_the_reader_every_sentence_follows_its_whole_context():
    documents, brought = cs.read(EXAMPLES), 0
    for words in range(60, 900, 70):
        survey = cs.summarize(documents, "midc-only", words=words, max_context=2)
        order = places(survey)
        needed = {(s.document, index) for s in survey.sentences for index in s.needs}
        for at, sentence in enumerate(survey.sentences):
            assert len(sentence.needs) <= 2
            assert {(sentence.document, index) for index in sentence.needs} <= set(order[:at])
            assert not sentence.context or order[at] in needed
            brought += sentence.context
        assert len(set(order)) == len(order)
    assert brought


@pytest.mark.parametrize("strategy", [*WALKS, "c-lexrank"])
@pytest.mark.parametrize("chars", [300, 700, 5000])
def test_paper_internal_sentences_stay_out(strategy, chars):
    chosen = set(places(cs.summarize(PAPERS, strategy, chars=chars, verbatim=True)))
    assert chosen.isdisjoint(INTERNAL)
    assert "midc" not in strategy or ("rings", 4) not in chosen


def test_key_terms_are_not_cited_names():
    terms = " ".join(
        term for subtopic in cs.summarize(PAPERS, "hmm-midc").subtopics for term in subtopic.terms
    )
    assert "moraines" in terms
    assert {"Okoro", "Varga", "Lund", "et", "al", "1998"}.isdisjoint(terms.split())


@pytest.mark.parametrize("strategy", ALL)
def test_one_document_under_the_budget_comes_back_but_for_copies(strategy):
    texts = [sentence.text for sentence in cs.analyze(PAPERS[:1]).sentences]
    summary = cs.summarize([Document.from_sentences("a", [*texts, texts[0]])], strategy, chars=5000)
    assert sorted(sentence.text for sentence in summary.sentences) == sorted(texts)


@pytest.mark.parametrize("strategy", ALL)
@pytest.mark.parametrize(
    "text", ["The ferry left early.", "It is what it is.", "In this paper we count ferries."]
)
def test_one_sentence(strategy, text):
    assert cs.summarize(text, strategy).text == text


@pytest.mark.parametrize("strategy", ALL)
def test_near_copies_appear_once(strategy):
    copies = [
        Document(f"{d.id}{n}", d.text.replace("is widely", "was widely", n)) for d in PAPERS for n in (0, 1)
    ]
    texts = [
        s.text.replace("was widely", "is widely") for s in cs.summarize(copies, strategy, words=90).sentences
    ]
    assert len(set(texts)) == len(texts) >= 3


@pytest.mark.parametrize("strategy", WALKS)
def test_one_subtopic(strategy):
    texts = [f"Harbour ferries carry {load}{n} and {load}{n + 9}." for n, load in enumerate("bcdfg")]
    survey = cs.summarize([Document.from_sentences("a", texts)], strategy, sentences=3, language="en")
    assert len(survey.sentences) == 3
    assert survey.transitions == ((1.0,), (1.0,))
    assert "\n" not in survey.text


@pytest.mark.parametrize("max_context", [0, 3])
def test_when_every_midc_is_too_long_sentences_come_alone(max_context):
    opening = (
        "Marta Quill ran the harbour ferry " + "through fog, sleet and summer crowds, " * 6 + "for years."
    )
    rest = ["However, she sold the ferry in March.", "But she kept the harbour office open."]
    document = Document.from_sentences("a", [opening, *rest])
    assert all(0 in sentence.needs for sentence in cs.analyze([document]).sentences[1:])
    (alone,) = cs.summarize([document], "hmm-midc", words=10, max_context=max_context).sentences
    assert alone.text in rest


@pytest.mark.parametrize("strategy", ALL)
def test_a_query_steers_the_summary(strategy):
    query = " ".join(word(3, number) for number in range(6))
    summary = cs.summarize(planted(20)[0], strategy, sentences=5, query=query, language="en")
    assert [state_of(sentence) for sentence in summary.sentences].count(3) >= 4


@pytest.mark.parametrize("strategy", [*WALKS, "c-lexrank"])
def test_a_large_input_is_sampled_and_keeps_a_small_topic(strategy):
    chance = np.random.default_rng(0)
    rare = [" ".join(f"kelp{n}" for n in chance.integers(60, size=12)) + "." for _ in range(150)]
    documents = planted(MOST_FITTED // 10)[0]
    documents += [Document.from_sentences(f"r{at}", rare[at : at + 15]) for at in range(0, 150, 15)]
    summary = cs.summarize(documents, strategy, words=1000, language="en")
    assert summary.path == "sampled-subtopics"
    assert any(subtopic.terms[0].startswith("kelp") for subtopic in summary.subtopics)
    assert "kelp" in summary.text or strategy == "hmm-midc"  # to whose reader it is an aside
    assert sum(subtopic.size for subtopic in summary.subtopics) > 0.95 * 15 * len(documents)


def test_the_same_survey_from_threads_and_under_another_hash_seed():
    documents = cs.read(EXAMPLES)
    with ThreadPoolExecutor(3) as pool:
        (result,) = set(pool.map(lambda _: repr(cs.summarize(documents, "hmm-midc")), range(6)))
    script = (
        f"import sys, comprehensum as cs; documents = cs.read({str(EXAMPLES)!r}); "
        "cs.summarize(documents, 'c-lexrank'); assert 'hmmlearn' not in sys.modules; "
        "print(ascii(cs.summarize(documents, 'hmm-midc')))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    output = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert output.stdout.strip() == result.encode("ascii", "backslashreplace")
