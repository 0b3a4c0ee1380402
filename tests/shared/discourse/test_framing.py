import pytest

from comprehensum import Document
from comprehensum_shared.discourse.framing import framing
from comprehensum_shared.text.corpus import Corpus


@pytest.mark.parametrize(
    ("sentence", "ways"),
    [
        ("Grafting is the process of joining two plants.", {"gives_its_aim"}),
        ("The goal of grafting is to join two plants.", {"gives_its_aim"}),
        ("Grafting aims at joining two plants.", {"gives_its_aim"}),
        ("Grafting is an essential skill.", {"gives_its_kind", "says_it_matters"}),
        ("Grafting has drawn much attention.", {"says_it_is_studied"}),
        ("We consider here the problem of grafting.", {"takes_up_a_problem"}),
        ("The problem of the knife is that it rusts.", set()),
        ("Shoots and roots " + "and stems " * 8 + "meet in what is defined as a graft.", set()),
    ],
)
def test_how_a_sentence_brings_in_its_topic(sentence, ways):
    corpus = Corpus.build([Document.from_sentences("a", [sentence])], "en")
    found = framing(corpus.vocabulary, corpus.tokens)
    assert {name for name, flags in found._asdict().items() if flags[0]} == ways
