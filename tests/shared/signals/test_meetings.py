"""What a meeting's summary holds. None of these meetings is among those that the model was fitted on."""

import json
from pathlib import Path

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_corpus
from comprehensum_shared.editing.edit import Sentence, edited
from comprehensum_shared.editing.omissions import opening_connective
from comprehensum_shared.editing.speakers import Speakers
from comprehensum_shared.signals.meetings.meeting import Meeting
from comprehensum_shared.signals.meetings.wording import KINDS
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.document import Turn

ROOT = Path(__file__).parents[3]
FERRY = ROOT / "examples" / "meeting.vtt"
COUNCIL = """Mayor: Good evening. Tonight we have the water rates and the library roof.
Finch: The water fund lost money again, and the main on Third Avenue broke four times.
Ross: I move to raise the water rate by 8 percent in July.
Yoon: Second.
Mayor: Any discussion?
Yoon: People are struggling. I hear about it every week. I think it can wait.
Mayor: Roll call, please. The motion fails two to three. Let's move on to the roof.
Finch: I'll send the council the roof bids by Monday.
Mayor: Thank you all. We are adjourned.
"""
RESULTS = """Dana Moss: Welcome. Revenue rose 6% to 412 million this quarter. We will keep investing.
Al Whit: How should we think about margins?
Dana Moss: Margins fell 2% on dairy costs. We plan to raise prices by 3% next quarter.
Al Whit: And volumes?
Dana Moss: Volumes held up. Frozen meals grew 9%. We expect more of the same.
"""


BAKERY = """Mina: Today we have to settle the van, the flour and the tasting.
Ada: I propose we sell the delivery van.
Joel: No way. Half of our orders go out in it.
Mina: Then it stays.
Joel: How about a loyalty card for regulars?
Ada: Sure, let's go with that.
Mina: We'll hold the tasting evening in Ripon on October 3.
Joel: I propose we raise the rye loaf to 6 pounds.
Ada: That is steep for students.
Mina: We'll go with 5 pounds for the rye loaf.
Joel: I'll print the posters by Friday.
Ada: Back to the tasting, the Ripon hall is booked.
Mina: Make it October 10, then.
Joel: Let's drop the Sunday shift.
Ada: I'd rather not.
"""


def meeting_of(texts) -> Meeting:
    return Signals(as_corpus(texts, None)).meeting


def in_a_file(tmp_path, text):
    (tmp_path / "talk.txt").write_text(text, "utf-8")
    return cs.read(tmp_path / "talk.txt")


def test_a_summary_has_the_purpose_decisions_and_actions_in_order_and_no_logistics():
    summary = cs.summarize(cs.read(FERRY), words=85)
    parts = [
        "Today we need to settle",
        "delay the launch to June 16",
        "test build by Friday",
        "automatic refunds",
    ]
    places = [summary.text.index(part) for part in parts]
    assert places == sorted(places) and places[0] == 0
    assert not any(part in summary.text for part in ("sounds good", "screen", "muted", "hear me", "wrap up"))
    assert (summary.sentences[0].speaker, summary.sentences[0].time) == ("Maya Chen", "00:00:07")


def test_room_stays_empty_rather_than_hold_chatter():
    text = cs.summarize(cs.read(FERRY), words=175).text
    assert "automatic refunds" in text and len(text.split()) < 140


@pytest.mark.parametrize("words", range(20, 120, 15))
def test_a_proposal_and_its_verdict_come_together(tmp_path, words):
    ferry, council = (
        cs.summarize(each, words=words).text for each in (cs.read(FERRY), in_a_file(tmp_path, COUNCIL))
    )
    assert ("let's do that" in ferry.lower()) == ("June 16" in ferry)
    assert ("motion fails" in council) == ("8 percent" in council)
    assert words < 50 or ("June 16" in ferry and "motion fails" in council)
    assert max(len(ferry.split()), len(council.split())) <= words


@pytest.mark.parametrize("query", [None, "What was decided?"])
@pytest.mark.parametrize("budget", [{"sentences": 1}, *({"words": words} for words in range(12, 100, 12))])
def test_neither_an_answer_nor_an_opposed_proposal_stands_alone(tmp_path, query, budget):
    try:
        text = cs.summarize(in_a_file(tmp_path, BAKERY), query=query, **budget).text
    except cs.BudgetError:
        assert budget == {"sentences": 1}
        return
    assert ("sell the delivery van" in text) == ("No way" in text) == ("it stays" in text)
    assert ("October 3" in text) == ("hall is booked" in text) == ("October 10" in text)
    assert ("Sunday shift" in text) == ("rather not" in text)
    assert "loyalty card" in text or "go with that" not in text
    assert "5 pounds" in text or "6 pounds" not in text


@pytest.mark.parametrize(
    ("subject", "told"),
    [("van", "van. No way. Then it stays."), ("Sunday shift", "shift. I'd rather not.")],
)
def test_a_refused_proposal_answers_with_its_refusal(tmp_path, subject, told):
    assert (
        told in cs.summarize(in_a_file(tmp_path, BAKERY), query=f"What was decided about the {subject}?").text
    )


@pytest.mark.parametrize(
    ("reply", "is_opposed"),
    [
        ("No, it costs too much.", True),
        ("I can't support that.", True),
        ("Nope.", True),
        ("We're keeping it.", True),
        ("No problem.", False),
        ("I don't see why not.", False),
        ("Has the vet been?\nAnn: No, not yet.", False),
        ("Okay, let's do that.", False),
    ],
)
def test_what_opposes_a_proposal(reply, is_opposed):
    talk = "Ann: Hello.\nBo: Hi.\n" * 3 + f"Ann: We should sell the old barn.\nBo: {reply}\n"
    assert meeting_of(talk).exchanges.is_opposed[6] == is_opposed


@pytest.mark.parametrize(
    ("said", "is_named"),
    [
        ("Noor told me, I'll fix the pump.", False),
        ("I'll fix the pump, he says.", False),
        ("Noor texted me this morning: I can fix the pump.", False),
        ("Her reply was, I'll fix the pump.", False),
        ("Noor was like, okay, I'll fix the pump.", False),
        ("Noor said the seal is gone. I'll fix the pump.", False),
        ("As I said, I'll fix the pump.", True),
        ("Sounds good, I'll fix the pump.", True),
        ("If needed, I'll fix the pump.", True),
        ("I'll fix the pump and tell Noor.", True),
    ],
)
def test_reported_words_are_not_given_to_the_speaker(said, is_named):
    corpus = as_corpus(cs.Document("a", said, turns=(Turn(0, "Ann Rusk"),)), "en")
    assert bool(Speakers(Signals(corpus).discourse).of(Sentence.of(corpus, len(corpus) - 1))) == is_named


@pytest.mark.parametrize(
    ("query", "held", "lacked"),
    [
        ("What was decided?", ["June 16", "automatic refunds"], ["terms of sale", "need to settle"]),
        ("action items", ["test build", "terms of sale"], ["automatic refunds", "screen"]),
        ("What are the next steps?", ["test build", "terms of sale"], ["move on"]),
        ("What was decided about refunds?", ["automatic refunds"], ["June 16", "move on"]),
    ],
)
def test_queries_for_outcomes(query, held, lacked):
    summary = cs.summarize(cs.read(FERRY), query=query, words=100)
    assert [part in summary.text for part in held + lacked] == [True] * len(held) + [False] * len(lacked)
    assert summary.confidence > 0.3


def test_a_subject_that_never_came_up_is_not_found():
    with pytest.raises(cs.NotFoundError):
        cs.summarize(cs.read(FERRY), query="What was decided about penguins?")


def test_written_minutes_answer_too_but_are_summarized_as_prose():
    minutes = (
        "The garden club met on 4 May. Ms Orr described the state of the pond. A heron was seen. "
        "It was agreed to buy a pump for 200 pounds. Tea was served afterwards."
    )
    text = cs.summarize(minutes, query="What was decided?", words=12).text
    assert "pump" in text and not meeting_of(minutes).deliberates


def test_a_transcript_pasted_as_a_string_is_read_as_its_file_is(tmp_path):
    pasted, read = meeting_of(COUNCIL), meeting_of(in_a_file(tmp_path, COUNCIL))
    assert pasted.deliberates and read.deliberates
    assert pasted.talk.kinds.tolist() == read.talk.kinds.tolist()
    assert np.array_equal(np.diff(pasted.talk.speaker) != 0, np.diff(read.talk.speaker) != 0)


def test_what_settles_nothing_is_no_meeting():
    form = "".join(
        f"{field}: We should decide on this. Let's agree.\n" for field in ("Aim", "Cost", "Risk", "Date")
    )
    lecture = (
        "Ann: "
        + "Let's take a tree. We should prune it, so we decide where. " * 20
        + "\nBo: Why?\nAnn: Noise.\nBo: Oh.\n"
    )
    assert not any(
        meeting_of(each).deliberates for each in (RESULTS, form, lecture, cs.read(ROOT / "examples/bridge"))
    )


def test_sentences_are_read_as_kinds_without_fillers():
    talk = meeting_of("Um, so, you know, we'll just drop Leeds. If we drop it, we will see.").talk
    assert (
        " ".join(KINDS[kind] for kind in talk.kinds)
        == "so we will refuse name if we supposed it we will talk"
    )
    assert talk.says("will", "refuse").tolist() == [True, False]
    assert talk.says("name", "if").tolist() == [False, False]


def test_one_decision_told_twice_is_the_same_and_two_of_one_form_are_not():
    told = ["We will close the Leeds shop.", "So the Leeds shop closes.", "We will close the York shop."]
    same = meeting_of(" ".join(told)).sameness(np.arange(3, dtype=np.int32))
    assert same[0, 1] > 0.9 and same[0, 2] < 0.35


def test_a_decision_that_is_summed_up_again_is_told_once():
    again = COUNCIL.replace(
        "Thank you all.",
        "We will go with the Harlow bid for the roof. So we agreed to accept the Harlow roof bid.",
    )
    assert cs.summarize(again, words=85).text.count("Harlow") == 1


def test_only_speech_loses_its_opening_fillers():
    def shown(text, turns=(Turn(0, "Ann"),)):  # noqa: B008
        corpus = as_corpus(cs.Document("a", text, turns=turns), "en")
        edit = opening_connective(Sentence.of(corpus, 0), corpus.language)
        return edited(text, 0, len(text), [edit] if edit else [])

    assert shown("Okay, so, yeah, we ship it today.") == "We ship it today."
    assert shown("Okay, we ship it today.", ()) == "Okay, we ship it today."
    for text in ("No, we ship it today.", "So far it has gone well.", "Okay, ship it."):
        assert shown(text) == text


def test_meetings_are_told_by_date(tmp_path):
    (ferry,), (council,) = cs.read(FERRY), in_a_file(tmp_path, COUNCIL)
    dated = [
        cs.Document(each.id, each.text, turns=each.turns, date=date)
        for each, date in ((ferry, "2024-05-02"), (council, "2024-04-01"))
    ]
    text = cs.summarize(dated, words=130).text
    assert text.index("8 percent") < text.index("June 16")


@pytest.mark.parametrize("options", [{"sentences": 1}, {"words": 5}, {"chars": 200}, {"ratio": 0.9}])
def test_any_budget_gets_a_summary(options):
    assert cs.summarize(cs.read(FERRY), **options).sentences


def test_training_learns_what_is_marked(comp, tmp_path):
    """With decisions and actions swapped, a query for the one finds the other."""
    source, swap = ROOT / "bench" / "marks", str.maketrans("DdAa", "AaDd")
    with (tmp_path / "marks.jsonl").open("w") as file:
        for line in map(json.loads, (source / "meetings.jsonl").read_text().splitlines()):
            marks = [[checksum, letters.translate(swap), []] for checksum, letters, _ in line["marks"]]
            if line["id"].endswith(".txt"):
                print(json.dumps(line | {"marks": marks}), file=file)
    assert (
        comp("train", "meetings", tmp_path / "marks.jsonl", "--files", source, "-o", tmp_path / "m").code == 0
    )
    text = cs.summarize(cs.read(FERRY), query="What was decided?", sentences=1, models=tmp_path / "m").text
    assert text.startswith("I'll")


def test_a_note_takers_conclusion_is_a_decision(tmp_path):
    talk = "".join(
        f"{line}\n\n"
        for line in ["Ann: Is the kiln too hot?", "Bo: I think we should look.", "Ann: Okay, let's do that."]
        * 3
    )
    (path := tmp_path / "call.md").write_text(
        f"## Kiln\n\n{talk}## Conclusion\n\nThe kiln is to be relined.\n"
    )
    assert (
        cs.summarize(cs.read(path), query="What was decided?", sentences=1).text
        == "The kiln is to be relined."
    )


def test_an_agendas_decisions_come_under_their_items_and_without_the_roll(tmp_path):
    outcomes = {"New kiln": "Approved.", "Blue glaze": "Rejected as too dear.", "Late hours": "Approved."}
    talk = "Ann: Is it too costly?\n\nBo: I think we should look.\n\nAnn: Okay, let's do that.\n\n" * 8
    roll = ", ".join(
        f"{first} {last}" for first in ("Ann", "Bo", "Cy", "Di") for last in ("Rusk", "Vane", "Orr")
    )
    items = "".join(f"## {item}\n\n{talk}### Conclusion\n\n{end}\n\n" for item, end in outcomes.items())
    (path := tmp_path / "call.md").write_text(f"# Call\n\n{roll}\n\n{items}")
    decided = cs.summarize(cs.read(path), query="What was decided?", words=16).text
    assert decided == " ".join(f"[{item}:] {end}" for item, end in outcomes.items())
    plain = cs.summarize(cs.read(path), words=60).text
    assert "Rusk" not in plain
    assert plain.count("Approved.") == 2


def test_a_vote_goes_with_the_motion_that_the_chair_asked_for(tmp_path):
    board = """Chair: Can I get a motion to approve the October minutes?
Pike: So moved.
Chair: All those in favor, please say aye. Hearing none, the motion carries.
Reed: Enrollment is down, and that leaves us short for the year.
Chair: I'll entertain a motion to adopt the amended budget.
Pike: I'll make that motion.
Chair: All in favor say aye. Okay, that passes unanimously.
Pike: Motion to award the roof contract to Apex.
Chair: All those in favor of the motion, signify by saying aye. The ayes have it.
Chair: Is there a motion to drop the blazer requirement?
Reed: So moved.
Chair: All in favor, raise your hand. Motion fails. We're adjourned at 7:15.
"""
    text = cs.summarize(in_a_file(tmp_path, board), query="What was decided?", words=60, verbatim=True).text
    assert "amended budget. Okay, that passes unanimously." in text
    assert "to Apex. The ayes have it." in text and "blazer requirement? Motion fails." in text
    assert ("carries" in text) == ("October minutes" in text)
    assert "favor" not in text and "adjourned" not in text


def test_a_council_that_votes_is_a_meeting_though_nobody_is_named():
    said = [f"Okay, the clerk has read out the report on the {place} road." for place in "ABCDEFGH"]
    vote = [
        "I make a motion to repave the Mill road.",
        "Is there a second to the motion?",
        "The motion carries.",
    ]
    unspoken = [line.replace("Okay, the", "The") for line in said]
    story = [f"“{line}”" for line in said + vote]
    found = [
        Signals(as_corpus(" ".join(lines), "en")).meeting.deliberates
        for lines in (said + vote, said, unspoken + vote, story)
    ]
    assert found == [True, False, False, False]
