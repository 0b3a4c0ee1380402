import pytest

from comprehensum import Document
from comprehensum_shared.discourse.self_reference import refers_to_own_paper
from comprehensum_shared.text.corpus import Corpus

CITING = "Lichens grow slowly on granite (Okoro et al., 1998)."


def flags(*documents):
    documents = [Document.from_sentences(str(n), sentences) for n, sentences in enumerate(documents)]
    return refers_to_own_paper(Corpus.build(documents, "en")).tolist()


@pytest.mark.parametrize(
    "sentence",
    [
        "Section 3 describes the sampling.",
        "Growth stops in winter (see Table 2).",
        "The rings are shown in Fig. 4.",
        "In this paper we date moraines by lichens.",
        "IN THIS PAPER, WE DATE MORAINES.",
        "This paper presents a growth curve.",
    ],
)
def test_some_sentences_are_internal_anywhere(sentence):
    assert flags(["Lichens grow slowly.", sentence]) == [False, True]


@pytest.mark.parametrize(
    "sentence",
    [
        "Our method needs no cores.",
        "We measured forty boulders.",
        "Let us take a boulder.",
        "The proposed curve is linear.",
        "The next section turns to moss.",
        "The rest of the article is about moss.",
        "Two sites are described below.",
        "Experimental results show steady growth.",
    ],
)
def test_others_are_internal_only_in_a_paper(sentence):
    assert flags([CITING, sentence]) == [False, True]
    assert not any(flags(["The town hall was full on Monday."] * 12 + [sentence]))


@pytest.mark.parametrize(
    "sentence",
    [
        "Varga (2003) proposed a growth curve in an early paper.",
        "Lichens are rare in US cities.",
        "The water table fell by 3 metres.",
        "A cross section of the thallus has three layers.",
    ],
)
def test_general_sentences_of_a_paper_stay(sentence):
    assert flags([CITING, sentence]) == [False, False]


def test_speeches_reviews_and_quotations_are_not_papers():
    speech = ["We will rebuild our schools.", "We propose a fair tax.", *["Our towns deserve it."] * 20]
    review = ["We sat at table 4 and loved our soup.", "This paper jams my printer."]
    news = ['"We are sorry," the mayor said.', "This study was paid for by the council."]
    news += ["She wrote Stone Years (Harrow, 1994).", *["The council met again."] * 20]
    assert not any(flags(speech, review, news))
    assert not any(flags(speech, [CITING]))


def test_an_abstract_is_known_by_its_claims_and_a_bare_text_by_its_company():
    assert flags(["We propose a growth curve.", "Lichens are slow."]) == [True, False]
    assert flags([CITING], [CITING], ["We climbed the moraine."]) == [False, False, True]
