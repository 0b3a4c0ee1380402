import pytest

from comprehensum import Document
from comprehensum_shared.editing.days import Days
from comprehensum_shared.editing.edit import Sentence, edited
from comprehensum_shared.text.corpus import Corpus

WEDNESDAY = "2024-03-06"


def read(sentence, before="The tide rose.", date=WEDNESDAY, other="2024-03-20", language="en"):
    document = Document.from_sentences("d", [before, sentence], date=date)
    corpus = Corpus.build([document, Document("e", "The tide fell.", date=other)], language)
    edits, unanchored = Days(corpus).of(Sentence.of(corpus, 1))
    return edited(document.text, *corpus.span(1), edits), unanchored


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The mayor said Tuesday that it will not open.", "The mayor said that it will not open."),
        ("No one was hurt, police said late\nTuesday night.", "No one was hurt, police said."),
        ("It is shut, a pilot told Radio Nord on Monday.", "It is shut, a pilot told Radio Nord."),
        ("The pilot was arrested Monday.", "The pilot was arrested."),
        ("Norway on Wednesday banned the ferry.", "Norway banned the ferry."),
        ("On Tuesday, the council banned the ferry.", "The council banned the ferry."),
        ("But on Monday, the council relented.", "But the council relented."),
        ("In a letter Monday, the mayor resigned.", "In a letter, the mayor resigned."),
        ("A wave killed two men Monday.", "A wave killed two men."),
        ("The pier fell yesterday.", "The pier fell yesterday [5 March]."),
        ("Last night the pier fell.", "Last night [5 March] the pier fell."),
        ("It fell yesterday morning, too.", "It fell yesterday morning [5 March], too."),
        ("The mayor today resigned.", "The mayor today [6 March] resigned."),
        ("Today we launched the ferry.", "Today [6 March] we launched the ferry."),
        ("The pier will open tomorrow.", "The pier will open tomorrow [7 March]."),
    ],
)
def test_edits(sentence, expected):
    assert read(sentence) == (expected, 0)


@pytest.mark.parametrize(
    "sentence",
    [
        "The pier reopens on Monday.",
        "On Monday, the council banned the ferry.",
        "The pilot was replaced by a cadet on Tuesday.",
        "The pier will be closed Monday.",
        "They agreed to meet Monday.",
        "The mayor postponed the vote on Monday.",
        "The mayor announced a strike on Thursday.",
        "The ferry has been idle since Monday.",
        "Crews cleared the pier by Monday.",
        "The ferry usually sailed on Monday.",
        "The toll had risen to 12, police said Monday.",
        "Divers recovered 12 crates Monday.",
        "The pilot was in hospital Monday.",
        "The pier collapsed on Easter Monday.",
        "He told Sunday Times readers of it.",
        "He attended Sunday services.",
        "In the largest wave on Monday, a buoy sank.",
        "The index ended down 2.5 on Monday.",
        "It is safe, according to a study reported Monday.",
        "It is safe, she said Monday, a day after it fell.",
        "She will speak at a fair sponsored by the port on Monday.",
        "She died Monday, her birthday.",
        "Her plan, announced Monday, failed.",
        "Ties that began in 1900 continue today.",
        "The council voted on Sunday trading.",
        "He said Sunday prayers would go on.",
        "He said Monday marked the end.",
        "Okonjo, a diver, on Monday found no wreck.",
        "The shares did not trade on Monday.",
        "No ferry sailed on Monday.",
        "Police on Monday found no wreck.",
        "The pier collapsed at 4 p.m. Monday.",
        "The pier collapsed Monday at 4.",
        "The pier collapsed Monday, March 4.",
        "The pier collapsed Monday, two days after it opened.",
        "He blamed Monday's storm.",
        "The vote came Monday.",
        "He praised the deal announced Monday.",
        "The ship that sank Monday in Oslo was old.",
        '"The pier collapsed Monday," he said.',
        '"The pier fell yesterday," he said.',
        "Ferries are faster today.",
        "The pier is still widely praised today.",
        "Today the port sells canned fish.",
        "He joined USA Today.",
        "They will build the ships of tomorrow.",
        "If it sank tomorrow, who will care?",
        "It fell yesterday (5 March).",
        "The pier fell last week.",
    ],
)
def test_what_stays_is_counted(sentence):
    assert read(sentence) == (sentence, 1)


def test_contrasted_days_stay():
    sentence = "Police said Tuesday that the pier collapsed Monday."
    assert read(sentence) == (sentence, 2)


@pytest.mark.parametrize("setting", [{"other": WEDNESDAY}, {"date": None, "other": None}, {"language": "de"}])
def test_a_weekday_stays_unless_english_reports_have_several_dates(setting):
    assert read("It fell, he said Tuesday.", **setting) == ("It fell, he said Tuesday.", 0)


def test_a_date_needs_a_full_one_and_has_a_year_among_several():
    assert read("It fell yesterday.", date="2024-03") == ("It fell yesterday.", 1)
    assert read("It fell yesterday.", date="2024-01-01", other="2025")[0].endswith("[31 December 2023].")


@pytest.mark.parametrize(
    ("before", "sentence", "is_dated"),
    [
        ("The inquiry opens Wednesday.", "The mayor resigned today.", False),
        ("Police said Wednesday that it fell.", "The mayor resigned today.", True),
        ("The storm came Tuesday.", "The mayor resigned today.", True),
        ("The storm came Tuesday.", "The mayor resigned yesterday.", False),
        ("OSLO, March 5 (Wire) -- It fell.", "The mayor resigned today.", False),
        ("OSLO, March 6 (Wire) -- It opens Wednesday.", "The mayor resigned today.", True),
        ("OSLO _ It fell.", "The mayor resigned yesterday.", False),
    ],
)
def test_no_date_goes_in_where_the_text_may_be_of_another_day(before, sentence, is_dated):
    assert ("[" in read(sentence, before)[0]) == is_dated


@pytest.mark.parametrize(
    "sentence",
    [
        "It fell, said a report out Tuesday.",
        "It fell, according to a study released Tuesday that blamed rust.",
    ],
)
def test_a_weekday_stays_where_a_phrase_would_limp_without_it(sentence):
    assert read(sentence)[0] == sentence
    assert read("A fire broke out Tuesday in the mill.")[0] == "A fire broke out in the mill."
