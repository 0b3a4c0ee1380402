import pytest

from comprehensum import Document
from comprehensum_shared.editing.edit import Sentence, edited
from comprehensum_shared.editing.omissions import citation_marks, opening_connective
from comprehensum_shared.text.corpus import Corpus


def shortened(sentence, before="The tide rose.", language="en"):
    document = Document.from_sentences("d", [before, sentence])
    corpus = Corpus.build([document], language)
    read = Sentence.of(corpus, 1), corpus.language
    edits = filter(None, [opening_connective(*read), *citation_marks(*read)])
    return edited(document.text, *corpus.span(1), edits)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("But the ferry ran.", "The ferry ran."),
        ("In\naddition,  fares rose.", "Fares rose."),
        ("Meanwhile, the crew slept.", "The crew slept."),
        ("The ferry, however, ran late.", "The ferry ran late."),
        ("In Oslo, however, fares fell.", "In Oslo, fares fell."),
        ("Tides are well studied [12].", "Tides are well studied."),
        ("Tide models [3-5] and buoys [28, 29], [31] agree.", "Tide models and buoys agree."),
        ("The pier fell,[4] and was rebuilt.[5][6]", "The pier fell, and was rebuilt."),
        ("Okonjo et al. [7] measured it.", "Okonjo et al. measured it."),
    ],
)
def test_what_is_left_out(sentence, expected):
    assert shortened(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "However large it is, it floats.",
        "So far the ferry has run.",
        "Still water runs under the pier.",
        "And/or clauses confuse the crew.",
        "But for the rain, it would have sailed.",
        "Otherwise, the ferry sinks.",
        "But then the ferry sank.",
        "And a good thing.",
        "And Quiet Runs The Long Grey River Home Again won.",
        "However, she said, the ferry ran.",
        "Meanwhile, residents should boil their water.",
        "The ferry, however, which was old, ran.",
        'She said "the ferry, however, ran late".',
        "It holds, as shown in [3].",
        "[3] proposed a model.",
        "Recently [3] proposed a model.",
        "However [3] proposed a model.",
        "We follow [3].",
        "It lies in the interval [1, 2].",
        "The call reads argv[1] first.",
        "It was decided in Brown [2019] UKSC 5.",
        "It builds on the papers [1] and [2].",
        "The pier fell.[citation needed]",
        "Tides vary (Okonjo, 2019).",
        'She wrote that "tides vary [3] a lot".',
    ],
)
def test_what_stays(sentence):
    assert shortened(sentence) == sentence


def test_a_connective_in_a_quotation_that_opened_earlier_stays():
    assert shortened('But the ferry ran."', before='"The tide rose.') == 'But the ferry ran."'


def test_a_mark_joined_to_a_word_goes_where_the_text_joins_its_marks():
    assert shortened("It sailed to Oslo[4] in May.", before="It was built.[3]") == "It sailed to Oslo in May."


def test_other_languages_lose_only_their_marks():
    assert shortened("Also, die Fähre fuhr.[2]", language="de") == "Also, die Fähre fuhr."
    assert shortened("Siehe hierzu [2].", language="de") == "Siehe hierzu [2]."
