import random
from collections import Counter

import numpy as np
import pytest

from comprehensum import Document
from comprehensum_shared.signals.figures import figures
from comprehensum_shared.signals.figures.mentions import mentions
from comprehensum_shared.signals.figures.quantities import quantities
from comprehensum_shared.signals.figures.roles import read_forms
from comprehensum_shared.signals.figures.settings import Settings
from comprehensum_shared.signals.figures.statements import NONE
from comprehensum_shared.text.corpus import Corpus

MONDAY, TUESDAY, THURSDAY = "2024-03-04", "2024-03-05", "2024-03-07"
SLIDE = "A landslide buried the Orrin valley road"


def found_in(*reports, language="en"):
    """A report is a date, then its sentences."""
    documents = [Document.from_sentences(str(n), rest, date=date) for n, (date, *rest) in enumerate(reports)]
    corpus = Corpus.build(documents, language)
    return figures(corpus, quantities(corpus))


def daily(*sentences):
    return found_in(*((f"2024-03-{4 + day:02}", sentence) for day, sentence in enumerate(sentences)))


def stale(found):
    return np.flatnonzero(found.superseded).tolist()


def newest(found):
    return np.flatnonzero(np.diff(found.latest.bounds)).tolist()


def rivals(found, sentence):
    def quoted(number, span):
        return found.corpus.documents[found.corpus.spans.document[number]].text[slice(*span)]

    return [(quoted(sentence, r.ours), quoted(r.sentence, r.theirs)) for r in found.rivals(sentence)]


def read(sentence):
    corpus = Corpus.build([Document.from_sentences("", [sentence])], "en")
    found, words = mentions(corpus.tokens, read_forms(corpus.vocabulary)), corpus.vocabulary.lowered
    return [
        (low, high, words[kind], None if detail == NONE else words[detail])
        for low, high, kind, detail in zip(found.low, found.high, found.kind, found.detail, strict=True)
    ]


@pytest.mark.parametrize(
    ("sentence", "value", "kind", "detail"),
    [
        ("It killed at least twenty-three people.", 23, "killed", None),
        ("Two hundred and five miners were confirmed dead.", 205, "dead", "miners"),
        ("The death toll from the flood rose by 40 to 1,204.", 1204, "toll", None),
        ("The toll climbed from 12 to 19.", 19, "toll", None),
        ("The number of people evacuated is now 2.5 million.", 2.5e6, "evacuated", None),
        ("On June 5, 200 homes were destroyed.", 200, "homes", "destroyed"),
        ("The cost of the tunnel has risen to £3bn.", 3e9, "£", "cost"),
        ("It caused $40 million in damage.", 4e7, "$", "damage"),
        ("The fire is 45% contained.", 45, "%", "contained"),
        ("It packed 150mph winds.", 150, "150mph", "winds"),
        ("A magnitude-6.4 quake struck.", 6.4, "magnitude", None),
        ("Damage from the fire was put at $6.5 million.", 6.5e6, "$", "damage"),
        ("Some 2000 people fled.", 2000, "fled", None),
    ],
)
def test_a_figure_is_read_with_what_it_counts(sentence, value, kind, detail):
    assert read(sentence) == [(value, value, kind, detail)]


@pytest.mark.parametrize("words", ["12 to 19 million", "12-19 million", "between 12 and 19 million"])
def test_a_range(words):
    assert read(f"It leaked {words} gallons.") == [(12e6, 19e6, "gallons", "leaked")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Among the dead was Ana Ruiz, 47, a teacher.",
        "The 47-year-old died in 1999 on Flight 12.",
        "Orrin won 3-1.",
        "No one was hurt.",
        "Prices rose 5%.",
        "The storm could kill 500 people.",
        "Officials initially reported 25 dead.",
        "Three more people died, including two children.",
        "About 90 people were killed or wounded.",
    ],
)
def test_other_numbers_are_no_current_figure(sentence):
    assert read(sentence) == []


def test_digits_are_read_as_python_reads_them():
    chance = random.Random(0)
    for _ in range(100):
        written = f"{chance.uniform(1, 10 ** chance.randint(1, 9)):,.{chance.randint(0, 3)}f}"
        word, scale = chance.choice([("", 1), ("thousand", 1e3), ("million", 1e6)])
        assert read(f"It burned {written} {word} acres.")[0][1] == pytest.approx(
            float(written.replace(",", "")) * scale
        )


def test_common_words_are_those_that_a_plain_count_finds():
    chance, words = random.Random(0), [f"w{letter}x" for letter in "abcdefghijklmnopqrst"]
    texts = [chance.choices(words, k=10) for _ in range(10)]
    corpus = Corpus.build([Document(str(n), " ".join(text)) for n, text in enumerate(texts)], "en")
    forms, sources = read_forms(corpus.vocabulary), Counter(word for text in texts for word in set(text))
    expected = {forms.sense[corpus.vocabulary.forms.index(w)] for w, count in sources.items() if count >= 4}
    assert Settings(corpus, forms).common == expected


def test_the_date_decides_and_not_the_order():
    found = found_in(
        (THURSDAY, "The death toll from the Orrin valley landslide rose to 31."),
        (MONDAY, f"{SLIDE}, killing at least nine people.", "Crews worked all night."),
        (TUESDAY, "The Orrin valley landslide has claimed 17 lives."),
        (TUESDAY, "The Orrin valley road stays shut."),
    )
    assert (stale(found), newest(found), found.weights.tolist()) == ([1, 3], [0], [0.75])
    assert rivals(found, 0) == [("31", "17"), ("31", "nine")]
    assert rivals(found, 2) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The Orrin fire burned 300 acres of forest.", "The Orrin fire has charred 9,400 acres."),
        ("The Orrin fire is 5% contained.", "Containment of the Orrin fire rose to 45 percent."),
        ("The Orrin fire destroyed 12 homes.", "The Orrin fire has destroyed 41 houses."),
        ("The Orrin bridge will cost $240 million.", "The cost of the Orrin bridge rose to $385 million."),
        ("Storm Mira has winds of 90 mph.", "Storm Mira packed 140 mph winds."),
        ("Measles has sickened 58 people in Orrin.", "The number of measles cases in Orrin reached 112."),
        (f"{SLIDE}, and 45 people are missing.", f"{SLIDE}, and six people are still missing."),
        (f"{SLIDE}, killing 80 people.", "The toll of the Orrin valley landslide was revised down to 31."),
    ],
)
def test_a_later_figure_replaces_an_earlier(old, new):
    found = daily(old, new)
    assert (stale(found), newest(found)) == ([0], [1])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "A blast at a coal mine in Tarn killed 20 miners.",
            "A blast at a coal mine in Vesk killed 69 miners.",
        ),
        (
            "A car bomb killed 14 people in Karsa on Monday.",
            "A car bomb killed 22 people in Karsa on Tuesday.",
        ),
        ("A car bomb killed 14 people in Karsa.", "A car bomb killed 22 people in Karsa on Tuesday."),
        (f"{SLIDE}, killing 30 people.", f"{SLIDE} in 1987, killing 54 people."),
        (f"{SLIDE}, killing 30 people.", f"{SLIDE}, killing 18 children."),
        ("The border clash has killed 12 soldiers.", "The border clash has killed 20 rebels."),
        ("Orrin won, and Okonjo had 31 points.", "Orrin lost, and Okonjo had 22 points on Tuesday."),
        ("The Orrin fire has destroyed 12 homes.", "The Orrin fire has threatened 40 homes."),
        ("A magnitude 7.1 quake shook the Orrin valley.", "A magnitude 5.2 quake shook the Orrin valley."),
        ("Norvik said revenue rose to $4 billion.", "Belltron said revenue rose to $5 billion."),
        ("Norvik's quarterly revenue rose to $4 billion.", "Norvik's quarterly revenue rose to $5 billion."),
        ("Orrin's jobless rate rose to 4% in January.", "Orrin's jobless rate rose to 5% in February."),
        ("Our parser's test accuracy reached 91%.", "Our parser's test accuracy reached 93%."),
    ],
)
def test_different_things_with_one_unit_do_not_compete(one, other):
    found = daily(one, other)
    assert (stale(found), newest(found), rivals(found, 0), rivals(found, 1)) == ([], [], [], [])


def test_a_towns_toll_is_not_the_total():
    found = found_in(
        (
            MONDAY,
            "Floods in the Orrin valley have killed 20 people.",
            "Rain fell.",
            "In Ashby, 14 people died.",
        ),
        (TUESDAY, "Floods in the Orrin valley have killed 26 people."),
    )
    assert (stale(found), rivals(found, 3)) == ([0], [("26", "20")])


def test_two_values_in_one_source_are_two_quantities():
    found = found_in(
        (MONDAY, f"{SLIDE}, killing 20 people."),
        (TUESDAY, f"{SLIDE}, killing 20 people.", "Storms have killed 33 people in the Orrin valley."),
    )
    assert stale(found) == []


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        ("nearly 600", "599", False),
        ("599", "at least 600", False),
        ("200,000", "205,000", False),
        ("30 to 40", "34", False),
        ("180", "more than 100", False),
        ("at least 10", "11", True),
        ("about 200,000", "222,570", True),
        ("95,000", "more than 100,000", True),
    ],
)
def test_a_round_figure_that_agrees_is_not_stale(old, new, replaced):
    assert (
        daily(f"{SLIDE}, killing {old} people.", f"{SLIDE}, killing {new} people.").superseded[0] == replaced
    )


@pytest.mark.parametrize("both", ["rose to 31, up from 17", "rose to 17, and then climbed to 31"])
def test_the_old_figure_beside_the_new_is_not_stale(both):
    found = daily(f"{SLIDE}, killing 17 people.", f"The death toll in the Orrin valley landslide {both}.")
    assert (stale(found), newest(found)) == ([0], [1])


def test_within_a_day_only_a_growing_toll_is_replaced():
    found = found_in(
        (MONDAY, f"{SLIDE}, killing at least 16 people.", f"{SLIDE}, injuring 40 people."),
        (MONDAY, f"{SLIDE}, killing at least 10 people.", f"{SLIDE}, injuring 55 people."),
    )
    assert (stale(found), rivals(found, 1), rivals(found, 3)) == ([2], [("40", "55")], [("55", "40")])


def test_a_source_that_lags_does_not_bring_back_an_old_toll():
    found = daily(*(f"{SLIDE}, killing at least {toll} people." for toll in (20, 31, 20)))
    assert (stale(found), newest(found)) == ([0, 2], [1])


@pytest.mark.parametrize("dates", [(None, None), (MONDAY, None), ("2024-03", TUESDAY)])
def test_without_an_order_figures_only_conflict(dates):
    texts = [f"The new Orrin harbour bridge will cost  ${sum} million." for sum in ("240", "310.5")]
    found = found_in(*zip(dates, texts, strict=True))
    assert (stale(found), rivals(found, 0)) == ([], [("$240 million", "$310.5 million")])


def test_two_counts_of_one_day_are_rivals():
    march = "people marched through Ansel against the quarry"
    found = found_in((MONDAY, f"About 5,000 {march}, police said."), (MONDAY, f"Some 20,000 {march}."))
    assert (stale(found), rivals(found, 0)) == ([], [("5,000", "20,000")])


def test_other_victims_in_passing_are_not_the_toll():
    found = found_in(
        (MONDAY, f"{SLIDE}, killing at least 30 people."),
        (TUESDAY, f"{SLIDE}.", "Rain fell.", "A war near the Orrin valley road has left 93 rebels dead."),
    )
    assert stale(found) == []


def test_the_leads_of_a_large_input_are_read():
    rest = ["Rain fell."] * 6000
    found = found_in(
        (MONDAY, f"{SLIDE}, killing 17 people.", *rest), (TUESDAY, f"{SLIDE}, killing 31 people.", *rest)
    )
    assert (stale(found), newest(found)) == ([0], [6001])


def test_rivals_are_few_and_distinct():
    found = daily(*(f"{SLIDE}, killing {toll} people." for toll in (21, 22, 23, 24, 25, 26, 26, 27)))
    assert [theirs for _, theirs in rivals(found, 7)] == ["26", "25", "24", "23", "22"]


def test_one_source_or_another_language_has_no_figures():
    old, new = f"{SLIDE}, killing 17 people.", f"{SLIDE}, killing 31 people."
    for found in (found_in((MONDAY, old, new)), found_in((MONDAY, old), (TUESDAY, new), language="de")):
        assert (stale(found), found.latest.shape, found.rivals(0)) == ([], (2, 0), [])


@pytest.mark.parametrize(
    "odd", ["", "9" * 400, "1" + ",000" * 400, "million " * 400, "0 people died", "٣ 5² ½"]
)
def test_odd_numbers(odd):
    assert stale(daily(f"{odd} people died", odd, f"It killed a {odd} people.")) == []


def test_a_count_that_repeats_an_outdated_toll_is_outdated_with_it():
    charged, others = "The quarry's owner faces 14 charges.", "Police closed 30 roads."
    found = found_in(
        (MONDAY, f"{SLIDE}, killing 14 people.", charged, others),
        (THURSDAY, f"{SLIDE}, killing 19 people."),
    )
    assert (stale(found), newest(found)) == ([0, 1], [3])


def test_values_clash_only_where_they_differ():
    found = found_in(*((MONDAY, f"{SLIDE}, killing {count} people.") for count in (14, 14, 17)))
    clashes = found.clashes(np.arange(3, dtype=np.int32))
    assert [clashes.columns[clashes.row(row)].tolist() for row in range(3)] == [[2], [2], [0, 1]]


def test_a_value_that_is_new_on_the_last_day_replaces_one_that_is_repeated():
    told = "Gunmen abducted {} people from the Orrin valley resort."
    days = ((MONDAY, "20"), (MONDAY, "about 20"), (TUESDAY, "20"), (TUESDAY, "21"))
    found = found_in(*((day, told.format(count)) for day, count in days))
    assert (stale(found), newest(found)) == ([0, 1, 2], [3])


def test_a_parts_total_so_far_ages_with_the_whole():
    part = "The slide has killed 4 people in Upper Marl."
    found = found_in(
        (MONDAY, f"{SLIDE}, killing 14 people.", "Rain fell.", "Crews dug.", part),
        (THURSDAY, f"{SLIDE}, killing 19 people."),
    )
    assert (stale(found), rivals(found, 4)) == ([0, 3], [("19", "14")])


@pytest.mark.parametrize(("joint", "outdated"), [("after", [0]), ("as", [])])
def test_a_weekday_does_not_date_the_toll_that_its_sentence_looks_back_on(joint, outdated):
    found = daily(
        f"Crews dug on Monday {joint} a landslide on the Orrin valley road killed 30 people.",
        f"Crews dug on Tuesday {joint} a landslide on the Orrin valley road killed 54 people.",
    )
    assert stale(found) == outdated


def updates(*bodies, openings=("News of the Orrin works.",) * 3):
    """Each body stands after a lead, from sentence 2 of its source."""
    reports = zip((MONDAY, TUESDAY, THURSDAY), openings, bodies, strict=False)
    return found_in(*((date, opening, "So it is.", *body.split("|")) for date, opening, body in reports))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "The leak affected about 900 tenants.",
            "After a check, we confirm that the leak affected 350 tenants.",
        ),
        ("Manager Ann Rusk said that 3 shops had closed.", "Rusk said that 11 shops had closed."),
        ("The repair is expected to cost $2 million.", "The repair is now expected to cost $3.4 million."),
        ("The recall covers 4,000 heaters.", "In all, 9,500 heaters are covered by the recall."),
        ("The company has received 14 reports of burns.", "We have received 52 reports of burns."),
        ("There are 45 open defects.", "There are 17 open defects."),
        ("The appeal has raised £18,000.", "We have now raised £64,500."),
        ("Tessel will cut 800 jobs.", "Tessel will now cut 1,300 jobs."),
        ("Our headcount is 240.", "Our headcount is 195."),
        ("As of March 3, 85 drivers had signed up.", "As of March 4, 130 drivers had signed up."),
    ],
)
def test_an_update_replaces_a_figure_that_it_restates(old, new):
    found = updates(old, new)
    assert (stale(found), newest(found)) == ([2], [5])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The game drew 4,000 fans.", "The game drew 6,500 fans."),
        ("This release fixes 14 bugs.", "This release fixes 23 bugs."),
        ("We have closed 12 tickets this week.", "We have closed 19 tickets this week."),
        ("Phase 1 will cost $2 million.", "Phase 2 will cost $3 million."),
        ("The north team has visited 14 stores.", "The south team has visited 22 stores."),
        ("The legal budget is $200,000.", "The budget is $3 million."),
        ("We have sold 900 heaters.", "We have sold 200 heaters in Vesk."),
        ("We have raised £18,000.", "A raffle has raised £400."),
        ("Tessel will cut 800 jobs.", "Tessel has cut 300 jobs."),
        ("It is 30% complete.", "It is 55% complete."),
        ("The job is 30% complete.|The job is 80% complete.", "The job is 55% complete."),
    ],
)
def test_an_update_leaves_the_figure_of_another_thing(one, other):
    assert stale(updates(one, other)) == []


def test_a_restated_count_may_rise_and_fall():
    found = updates(*(f"The leak has affected {count} tenants." for count in (120, 480, 315)))
    assert (stale(found), rivals(found, 8)) == ([2, 5], [("315", "480"), ("315", "120")])


def test_each_of_two_figures_follows_its_own_wording():
    found = updates(
        "The design budget is $60,000.|The build budget is $90,000.",
        "The build budget is $90,000.|The design budget is $75,000.",
    )
    assert (stale(found), newest(found)) == ([2], [7])


@pytest.mark.parametrize("opening", ["A review of the {} phone.", "{} sells a phone."])
def test_sources_about_different_things_are_no_updates(opening):
    openings = opening.format("Zeta"), opening.format("Orbo")
    assert stale(updates("The price is $499.", "The price is $799.", openings=openings)) == []
