"""What a query picks, and how sure the result says it is."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_corpus
from comprehensum.strategies import STRATEGIES
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.signals.questions.second_opinions import SecondOpinions
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text import corpus

BRIDGE = cs.read(Path(__file__).parents[1] / "examples" / "bridge")
MANUAL = """The server reads its settings at start. It logs to the console unless a file is named.

Default port: 8443.

To install the server you need the following:

- Python 3.11
- A C compiler
- 2 GB of disk

Backups run each night. They are kept for thirty days and then deleted."""
FARM = [
    "The cooperative bought a second tractor in the spring.",
    "A physician visits the pickers every other week.",
    "Heavy rain ruined most of the barley near the river.",
    "Children attend lessons in the old barn.",
]


def first(documents, query, **options):
    return cs.summarize(documents, query=query, sentences=1, **options).text


@pytest.mark.parametrize("strategy", [name for name, each in STRATEGIES.items() if each.takes_query])
@pytest.mark.parametrize(
    ("query", "answer"), [("Is there a doctor?", 1), ("Where do the kids go to school?", 3)]
)
def test_a_question_in_other_words_is_answered(strategy, query, answer):
    assert first(FARM, query, strategy=strategy) == FARM[answer]


@pytest.mark.parametrize(
    ("query", "phrase"),
    [
        ("Who will pay for the repairs?", "sue Corvane Aggregates"),
        ("When will the water supply be back?", "restored running water"),
        ("What happened to the water supply?", "no running water"),
        ("Who owns the barge?", "owned by Corvane"),
    ],
)
def test_the_examples_are_answered(query, phrase):
    summary = cs.summarize(BRIDGE, query=query, words=60)
    assert phrase in summary.text
    assert summary.confidence > 0.5
    assert summary.doubt is None
    assert summary.value <= summary.upper_bound


def test_a_misspelt_name_is_found_but_another_common_word_is_not():
    texts = [f"The choir was led by {name} for ten years." for name in ("Ilka Brandt", "Omar Thaddeus")]
    assert first([*texts, *FARM], "Who is Thadeus?") == texts[1]
    with pytest.raises(cs.NotFoundError):
        first(FARM, "Which traitor?")


def test_a_word_that_asks_in_an_order_is_a_subject_in_a_question():
    texts = [f"To {verb} hidden files, pass {flag}." for verb, flag in (("delete", "-d"), ("include", "-a"))]
    assert first(texts, "How do I include hidden files?") == texts[1]


def test_a_query_of_several_sentences_is_a_topic():
    one, several = (opening + "Who owns the barge?" for opening in ("", "It is about the barge. "))
    assert len(cs.summarize(BRIDGE, query=several).text) > 2 * len(cs.summarize(BRIDGE, query=one).text)


def test_an_order_to_name_is_no_subject_and_no_call_for_a_summary():
    summary = cs.summarize(BRIDGE, query="Name the barge's owner.")
    assert not summary.doubt and all("Corvane" in each.text for each in summary.sentences)


def test_a_definition_answers_what_a_thing_is():
    texts = ["The old weir stood in the river for years.", "A weir is a low dam across a river.", *FARM]
    assert first(texts, "What is a weir?") == texts[1]


def test_an_encoder_does_not_favour_a_short_echo_of_the_query():
    texts = ["The mill closed.", "The mill closed with its debts unpaid and its wheel broken."]
    logits = SecondOpinions(lambda each: np.ones((len(each), 2))).revise(
        np.zeros(2), "mill", Index(corpus := as_corpus(texts, "en"), Space(corpus.vectors)), np.zeros(2)
    )
    assert logits[1] > logits[0]


def test_a_question_on_what_was_described_is_narrow():
    assert cs.summarize(MANUAL, query="How long does it mention that backups are kept?").text.startswith(
        "Backups"
    )


@pytest.mark.parametrize(
    "query",
    ["What colour is the barge?", "What is the mayor's salary?", "How do I bake a cake for four people?"],
)
def test_a_missing_key_word_is_doubted(query):
    assert "never mentions" in cs.summarize(BRIDGE, query=query, words=40).doubt


def test_the_kind_of_answer_decides():
    texts = [f"The mill was sold {how}." for how in ("in haste", "in 1987", "for 900 pounds")]
    assert first(texts, "When was the mill sold?") == texts[1]
    assert first(texts, "How much was the mill sold for?") == texts[2]


def test_a_reason_answers_why_and_the_question_said_again_does_not():
    texts = ["The old mill was shut.", "The old mill was shut because its wheel had rotted.", *FARM]
    assert first(texts, "Why was the old mill shut?") == texts[1]


def test_a_title_or_a_heading_says_what_a_sentence_does_not():
    said = {"Pears": "Pruning is best done in winter.", "Plums": "Pruning is best done in summer."}
    titled = [cs.Document(title, text, title) for title, text in said.items()]
    text = "\n\n".join(part for pair in said.items() for part in pair)
    headed = cs.Document(
        "a", text, headings=tuple(cs.Heading(text.index(h), text.index(h) + 5) for h in said)
    )
    for title, answer in said.items():
        assert first(titled, f"When should I prune {title.lower()}?") == answer
        assert first(headed, f"When should I prune {title.lower()}?") == answer


def by_two_words(texts):
    return [["Orchard" in text, "born" in text, 0.5] for text in texts]


@pytest.mark.parametrize("encoder", [None, by_two_words])
@pytest.mark.parametrize("author", ["Ilka Brandt", "Omar Tull"])
def test_the_second_hop(author, encoder):
    born = {"Ilka Brandt": "She was born in Graz.", "Omar Tull": "He was born in Leeds."}
    documents = [cs.Document(name, f"{name} is a writer. {text}", name) for name, text in born.items()]
    documents.append(cs.Document("book", f"Salt Orchard is a novel by {author}.", "Salt Orchard"))
    query = "Where was the author of Salt Orchard born?"
    summary = cs.summarize(documents, query=query, sentences=3, encoder=encoder)
    assert [text for text in born.values() if text in summary.text] == [born[author]]


def test_a_short_line_can_be_the_answer():
    prose = [f"The server's default port is {what} in the log." for what in ("never named", "not shown")]
    text = "\n\n".join(["Default port: 8443.", *prose, *FARM])
    assert "8443" in cs.summarize(text, query="Which is the default port?", words=14).text


def test_each_part_of_a_question_is_answered():
    texts = [
        "The ferry sails at nine from the north pier.",
        "A ferry sails every morning from the old north pier.",
        "Each ferry sails from that north pier, whatever the weather.",
        "Tickets are sold at the kiosk.",
        FARM[2],
    ]
    query = "Which pier does the ferry sail from, and where are tickets sold?"
    assert texts[3] in cs.summarize(texts, query=query, sentences=2).text


def test_a_full_answer_is_not_padded():
    sentences = cs.summarize(BRIDGE, query="Who owns the barge?").sentences
    assert len(sentences) <= 2 and all("own" in each.text and "Corvane" in each.text for each in sentences)


def test_the_answer_comes_first():
    texts = ["The mill stands by the weir.", "The mill was sold in 1987."]
    assert cs.summarize(texts, query="When was the old mill by the weir sold?").text == " ".join(texts[::-1])


def test_a_broken_character_in_a_title():
    assert first([cs.Document("a", FARM[2], "x\ud83d barley")], "What ruined the barley?") == FARM[2]


def test_a_lead_in_brings_its_list():
    text = cs.summarize(MANUAL, query="What do I need to install it?").text
    assert text.endswith("following:\nPython 3.11\nA C compiler\n2 GB of disk")


def test_a_question_stops_at_its_answer_and_a_topic_goes_on():
    answer = cs.summarize(MANUAL, query="How long are backups kept?", words=100).text
    assert answer == "Backups run each night. They are kept for thirty days and then deleted."
    assert len(cs.summarize(BRIDGE, query="Describe the bridge's closure.", words=200).text.split()) > 180


def test_an_answer_comes_alone_where_its_context_does_not_fit():
    text = "The old stone mill by the weir at Orrin closed after the long spring flood. It burned in 1990."
    assert cs.summarize([text, *FARM], query="When did the mill burn?", words=10).text == "It burned in 1990."


@pytest.mark.parametrize("query", ["What is the price of tin?", "Who won the World Cup?", "xyzzy"])
def test_nothing_found(query):
    with pytest.raises(cs.NotFoundError, match="nothing in the input bears on the query"):
        cs.summarize(BRIDGE, query=query)


def test_nothing_new_is_not_found_but_bad_input_is_another_error():
    with pytest.raises(cs.NotFoundError):
        cs.summarize(FARM, known=FARM)
    with pytest.raises(cs.NotFoundError, match="nothing new bears"):
        cs.summarize(FARM, known=FARM[1], query="Is there a physician?")
    with pytest.raises(cs.InputError) as caught:
        cs.summarize(" ", query="rain")
    assert not isinstance(caught.value, cs.NotFoundError)


def test_a_query_with_no_subject_gives_a_plain_summary():
    assert cs.summarize(BRIDGE, query="What happened?") == cs.summarize(BRIDGE)
    assert cs.summarize(BRIDGE).confidence is None


def test_every_format_opens_with_a_doubt():
    summary = cs.summarize(BRIDGE, query="Who are the casualties?")
    assert summary.confidence < 0.35
    assert summary.doubt.endswith("never mentions casualties.")
    for text in (cs.to_text(summary), cs.to_text(summary, 80), cs.to_markdown(summary).removeprefix("> ")):
        assert text.startswith("This may not answer the query")
    page = cs.to_html(summary, BRIDGE)
    assert page.count(summary.doubt) == 1
    assert page.index(summary.doubt) < page.index('class="prose"')
    assert list(json.loads(cs.to_json(summary)))[2:4] == ["confidence", "notes"]


def test_other_languages_match_by_stem():
    texts = ["Der Regen hat die Gerste verdorben.", "Die Kinder lernen in der alten Scheune."]
    assert first(texts, "Wo lernt das Kind?", language="de") == texts[1]
    with pytest.raises(cs.NotFoundError):
        first(texts, "Gibt es Schulen?", language="de")


def test_a_foreign_question_may_be_about_a_word_that_gives_an_order_in_english():
    text = "Marie a passé son examen de physique lundi. La note était de dix-huit. Elle a pris le train."
    assert first(text, "Quelle est la note ?", language="fr") == "La note était de dix-huit."


def test_the_callers_encoder_is_heard_and_asked_about_each_text_once():
    asked = []

    def encoder(texts):
        asked.extend(texts)
        return [[("barley" in text or "Ernte" in text) * 1.0, 0.1] for text in texts]

    assert first(FARM, "Ernte?", encoder=encoder) == FARM[2]
    assert first(FARM, "Und die Ernte?", encoder=encoder) == FARM[2]
    assert sorted(asked) == sorted([*FARM, "Ernte?", "Und die Ernte?"])


@pytest.mark.parametrize("chosen", FARM)
def test_the_callers_scorer_sets_the_order(chosen):
    assert (
        first(FARM, "Is there a doctor?", scorer=lambda query, texts: [t == chosen for t in texts]) == chosen
    )


@pytest.mark.parametrize(
    "options",
    [
        {"encoder": lambda texts: [[1.0]]},
        {"encoder": lambda texts: np.full((len(texts), 2), np.nan)},
        {"scorer": lambda query, texts: texts},
        {"scorer": "best"},
        {"encoder": 3},
        {"encoder": "./nowhere"},
    ],
)
def test_a_wrong_model_is_a_wrong_call(options):
    with pytest.raises(cs.OptionError):
        first(FARM, "Is there a doctor?", **options)


def test_a_second_question_indexes_only_itself(monkeypatch):
    fresh = cs.summarize(BRIDGE, query="Who owns the barge?")
    cs.summarize(BRIDGE, query="What caused the crash?")
    read, tokenize = [], corpus.tokenize
    monkeypatch.setattr(corpus, "tokenize", lambda found, spans: read.extend(found) or tokenize(found, spans))
    assert cs.summarize(BRIDGE, query="Who owns the barge?") == fresh
    tagged = cs.summarize([replace(each, metadata={"k": 1}) for each in BRIDGE], query="Who owns the barge?")
    assert [document.text for document in read] == ["Who owns the barge?"] * 2
    assert tagged.sentences[0].metadata == {"k": 1}
    changed = [replace(each, text=each.text.replace("Corvane", "Dunmore")) for each in BRIDGE]
    assert "Dunmore" in cs.summarize(changed, query="Who owns the barge?").text


def test_a_narrow_topic_stops_when_relevance_runs_out():
    summary = cs.summarize(BRIDGE, query="the ferry", words=400)
    assert all("ferry" in each.text or each.context or each.needs for each in summary.sentences)
    assert len(summary.text.split()) < 200


def test_the_word_that_asks_matches_nothing():
    assert "described" not in cs.summarize(BRIDGE, query="Describe the ferry", words=50).text


def test_an_answer_brings_no_context_that_it_hardly_needs():
    summary = cs.summarize(BRIDGE, query="Who will pay for the repairs?")
    assert "will sue Corvane" in summary.text and "The Treasury" in summary.text
    assert not any(each.context for each in summary.sentences)


def test_a_long_shot_does_not_bring_a_passage_of_context():
    assert "apologised" not in cs.summarize(BRIDGE, query="Describe the cost to businesses").text


def test_spare_room_is_not_filled_with_what_hardly_bears_on_a_topic():
    text = cs.summarize(BRIDGE, query="the ferry").text
    assert "free passenger ferry" in text
    assert "wedged against the pier" not in text
