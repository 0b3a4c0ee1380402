"""What `coherent` chooses and edits, so that a summary reads as one text and is true to date."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.inputs import as_task
from comprehensum.options import Length
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.placing import Placer

BRIDGE = cs.read(Path(__file__).parents[2] / "examples" / "bridge")
FIRE = [
    cs.Document(
        "sunday",
        "A fire destroyed the Varley textile mill in Port Averill on Sunday, the fire service said. "
        "The fire at the Varley mill killed at least nine people. "
        "Mayor Dalia Okonjo visited the ruins of the mill with the fire chief. "
        "A man who was walking his dog said that he liked the smell of toast. "
        "Reporting by Tam Hollis; editing by Rae Lund.",
        date="2024-03-03",
    ),
    cs.Document(
        "tuesday",
        "The death toll from the fire at the Varley textile mill in Port Averill rose to 17, police said. "
        "Mayor Dalia Okonjo spoke outside the town hall. "
        "However, Okonjo ordered safety inspections of every textile mill in Port Averill after the fire.",
        date="2024-03-05",
    ),
    cs.Document(
        "wednesday",
        "A blaze gutted the Varley textile mill in Port Averill on Sunday, according to the fire service. "
        "The fire at the Varley mill has killed 17 people. "
        "Faulty wiring in a dye room started the mill fire, investigators believe.",
        date="2024-03-06",
    ),
    cs.Document(
        "friday",
        "Police charged the owner of the Varley textile mill in Port Averill with negligence on Friday. "
        "The death toll from the Varley mill fire has risen to 23.",
        date="2024-03-08",
    ),
]
BUDGETS = range(35, 110, 9)


def summaries(**options):
    return [cs.summarize(FIRE, words=words, **options) for words in BUDGETS]


@pytest.mark.parametrize("verbatim", [False, True])
def test_the_latest_toll_is_given_and_no_earlier_one(verbatim):
    for summary in [*summaries(verbatim=verbatim), cs.summarize(FIRE, words=1000, verbatim=verbatim)]:
        assert "23" in summary.text
        assert "nine" not in summary.text and "17" not in summary.text


def test_a_question_about_the_toll_gets_the_latest():
    answer = cs.summarize(FIRE, query="How many people did the fire kill?", words=60).text
    assert "23" in answer and "17" not in answer and "nine" not in answer


def test_an_outdated_sentence_that_alone_answers_a_question_is_dated():
    early = "A landslide buried the Orrin valley road, killing 14 people and wrecking a turquoise ambulance."
    reports = [
        cs.Document("a", early, date="2024-03-04"),
        cs.Document("b", "A landslide buried the Orrin valley road, killing 19 people.", date="2024-03-07"),
    ]
    answer = cs.summarize(reports, query="What colour was the wrecked ambulance?", sentences=1)
    assert answer.text == f"[As of 4 March] {early}"


def test_of_one_days_conflicting_figures_one_is_given_and_the_other_listed():
    reports = [
        f"A landslide buried the Orrin valley road on the way to {town}, killing {count} people."
        for town, count in (("Marl", 14), ("the coast", 17))
    ]
    (only,) = cs.summarize(reports, words=200).sentences
    assert {(rival.ours.text, rival.theirs.text) for rival in only.rivals} in ({("14", "17")}, {("17", "14")})


def test_two_values_clash_even_where_nothing_else_is_repeated():
    reports = [
        "A landslide buried the Orrin valley road, killing 14 people, as geologists had warned for years.",
        "The Orrin valley landslide killed 17 people, and soldiers are now digging a bypass for lorries.",
    ]
    assert len(cs.summarize(reports, words=200, caution=0).sentences) == 1


def test_it_opens_with_the_story_and_goes_on_by_date_whatever_the_order_of_the_input():
    for seed in range(4):
        first, *rest = cs.summarize(random.Random(seed).sample(FIRE, len(FIRE)), words=80).sentences
        assert first.index == 0 and "Varley textile mill" in first.text
        later = [each.date for each in rest if each.document != first.document]
        assert len(set(later)) > 1 and later == sorted(later)


def test_the_fire_is_told_once_and_trivia_stay_out():
    for summary in summaries():
        assert not ("destroyed" in summary.text and "gutted" in summary.text)
        assert "toast" not in summary.text and "Reporting by" not in summary.text
    assert "toast" in cs.summarize(FIRE, words=BUDGETS[-1], caution=0).text


def test_a_name_is_whole_at_its_first_mention_and_only_there():
    texts = [summary.text for summary in summaries() if "Okonjo" in summary.text]
    assert any("[Mayor Dalia] Okonjo ordered" in text for text in texts)
    for text in texts:
        assert text[: text.index("Okonjo")].rstrip("] ").endswith("Mayor Dalia")
        assert "[Mayor Dalia]" not in text[text.index("Okonjo") :]


def test_the_budget_counts_edits_and_each_sentence_stays_its_sources():
    sources = {document.id: document.text for document in FIRE}
    for chars in range(150, 600, 7):
        summary = cs.summarize(FIRE, chars=chars)
        assert len(summary.text) <= chars
        assert all(sources[each.document][each.start : each.end] == each.text for each in summary.sentences)


def test_room_is_kept_for_a_name_that_must_be_put_in():
    for words in range(25, 70):
        text = cs.summarize(FIRE, words=words).text
        assert "Okonjo" not in text or "Mayor Dalia" in text


def test_a_she_that_no_edit_explains_never_stands_without_her_context():
    for words in range(200, 500, 25):
        text = cs.summarize(BRIDGE, words=words).text
        assert "She plans to give" not in text or "its landlady" in text


def test_verbatim_makes_no_edit_and_a_query_omits_nothing():
    assert {"connective", "weekday"} <= {
        e.kind for s in summaries() for each in s.sentences for e in each.edits
    }
    for summary in summaries(verbatim=True):
        assert summary.text.split() == " ".join(each.text for each in summary.sentences).split()
    for summary in summaries(query="safety inspections and the charges"):
        assert not any(edit.omitted for each in summary.sentences for edit in each.edits)


def test_a_long_summary_of_one_document_does_not_begin_near_its_end():
    chance = random.Random(0)
    words = [f"{a}{b}{c}" for a in "bdfgkmpt" for b in ("al", "or", "un") for c in ("ex", "ith", "om", "ar")]
    filler = ["A " + " ".join(chance.sample(words, 9)) + "." for _ in range(60)]
    late = "A flood destroyed a harbour town in Norway on Monday, killing " + " ".join(words[:12]) + "."
    summary = cs.summarize(" ".join([*filler[:55], late, *filler[55:]]), words=300, language="en")
    assert summary.sentences[0].index < 20


def test_what_an_earlier_pick_introduces_is_not_paid_for_again():
    task = replace(as_task(FIRE, Length(100, "words")), verbatim=False)
    every, texts = task.corpus.numbers, [task.corpus.text(at) for at in task.corpus.numbers]
    full, short = (next(at for at, text in enumerate(texts) if word in text) for word in ("Dalia", "However"))
    flags = np.ones(len(every), np.bool_)
    placer = Placer(Candidates(task, flags, flags, None, every), task.signals.reader(every), 2, 0.3, 1)
    alone, after = (placer.place(every, np.array(said, np.int32), ~flags).costs for said in ([0], [0, full]))
    assert alone[short] - after[short] == len(["Mayor", "Dalia"])


def test_one_article_does_not_open_near_its_end_however_well_that_reads():
    article = (
        "Two farmers are on trial in Tarn. "
        "The sheep died of foot rot after the pair treated them by dowsing and sent the vet away. "
        "A neighbour told the court that he had warned them twice. "
        "The vet said that a footbath would have saved the flock. "
        "Prosecutors said the pair had ignored the lame sheep for months. "
        "The defence said that they had acted in good faith. The jury was shown photographs of the farm. "
        "Dowsing is a form of divination in which a person walks with a forked rod to find water, metals or "
        "disease. Dowsers say that the rod dips over what they seek. "
        "No test has shown that dowsing works better than chance."
    )
    assert cs.summarize(article, words=50).text.startswith("Two farmers")
