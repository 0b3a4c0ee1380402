import random
import re

import pytest

from comprehensum_shared.editing.name_scan import PERSON, SPEAKS, THING
from comprehensum_shared.editing.names import Names
from comprehensum_shared.editing.traits import traits_of
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document


def scanned(*sentences):
    """Each sentence's names, as (words, marks)."""
    corpus = Corpus.build([Document.from_sentences("d", sentences)], "en")
    names = Names(corpus, range(len(corpus)), traits_of(corpus.vocabulary))
    return [
        [(names.words(names.place(name)), name.marks) for name in names.of(sentence) if name.words]
        for sentence in range(len(corpus))
    ]


def test_names_are_those_that_a_pattern_finds():
    words = [
        "Garve",
        "Okonjo",
        "Vane-Rusk",
        "O'Hara",
        "B. Vane",
        "van Oort",
        "Mayor Tessel",
        "saw",
        "and",
        ",",
    ]
    chance = random.Random(0)
    sentences = [" ".join(chance.choices(words, k=chance.randint(0, 12))) for _ in range(300)]
    word = r"(?:van |B\. )?[A-Z][\w'-]+"
    for sentence, found in zip(sentences, scanned(*sentences), strict=True):
        runs = re.findall(rf"{word}(?: {word})*", sentence)
        assert [name for name, _ in found] == [run.rpartition("Mayor ")[2] for run in runs]


@pytest.mark.parametrize(
    ("sentence", "name", "marks"),
    [
        ("But Lt. Gen. Zoltan B. Garve also said so.", "Zoltan B. Garve", PERSON | SPEAKS),
        ("It is so, according to the pilot Zoltan Garve.", "Zoltan Garve", PERSON | SPEAKS),
        ("We met Zoltan Garve, 47, there.", "Zoltan Garve", PERSON),
        ("Anytime Tom Garve sails, it rains.", "Tom Garve", PERSON),
        ("We met Zoltan Garve there.", "Zoltan Garve", 0),
        ("We met in Zoltan Garve, who knows when.", "Zoltan Garve", 0),
        ("The Garve Space Center said so.", "Garve Space Center", THING | SPEAKS),
    ],
)
def test_what_shows_a_person(sentence, name, marks):
    assert [(words, own & (PERSON | SPEAKS | THING)) for words, own in scanned(sentence)[0]] == [
        (name, marks)
    ]


def test_an_endless_sentence_has_no_names():
    assert scanned("Ann Rusk, " * 500, "Ann Rusk sails.") == [[], [("Ann Rusk", PERSON)]]
