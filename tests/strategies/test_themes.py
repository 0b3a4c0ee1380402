"""What `themes` finds, names and quotes."""

import random
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.strategies.themes import grouping

TABLE = Path(__file__).parents[2] / "examples" / "feedback.csv"
ROWS = cs.read(TABLE)
TEXTS = [row.text for row in ROWS]
SUBJECTS = ("late", "app", "missing", "driver", "refund", "plastic")


def themes_of(rows, **options):
    return cs.summarize(rows, "themes", **options)


def named(found, word):
    (theme,) = [theme for theme in found.subtopics if word in theme.name.lower()]
    return theme


def groups(found):
    return {theme.document_indexes for theme in found.subtopics}


def test_the_example_has_its_seven_themes_and_every_row_is_counted_once():
    found = themes_of(ROWS)
    sizes = [theme.size for theme in found.subtopics]
    assert (len(sizes), found.rows, found.notes) == (7, 75, ())
    assert sizes == sorted(sizes, reverse=True)
    assert [theme.name for theme in found.subtopics][:3:2] == ["Late delivery", "App, crashes"]
    listed = [id for theme in found.subtopics for id in theme.documents]
    assert sorted([*listed, *found.unthemed]) == sorted(row.id for row in ROWS)
    for theme in found.subtopics:
        assert theme.documents == tuple(ROWS[index].id for index in theme.document_indexes)
        assert (theme.size, theme.share) == (len(theme.documents), pytest.approx(theme.size / 75, abs=1e-6))
    for word in ("refund", "driver", "missing"):
        assert set(named(found, word).documents) == {row.id for row in ROWS if word in row.text.lower()}
    left = {row.text for row in ROWS if row.id in found.unthemed}
    assert {"n/a", "No comment", "Do you sponsor school football teams?"} <= left
    assert len(left) <= 7


def test_names_and_quotations_come_from_the_themes_own_rows():
    found = themes_of(ROWS)
    for number, theme in enumerate(found.subtopics):
        own = " ".join(TEXTS[index] for index in theme.document_indexes).lower()
        assert all(term.lower() in own for term in theme.terms)
        first, second = [each for each in found.sentences if each.subtopic == number]
        assert first.document != second.document and first.text != second.text
        for quotation in (first, second):
            assert quotation.document in theme.documents and not quotation.needs
            assert 7 <= len(quotation.text.split()) <= 22 and quotation.text[0].isupper()
            assert any(
                word[:5].lower() in quotation.text.lower() for word in theme.name.replace(",", "").split()
            )


@pytest.mark.parametrize("count", [1, 3, 12])
def test_it_finds_as_many_as_it_is_told_with_different_names(count):
    assert len({theme.name for theme in themes_of(ROWS, themes=count).subtopics}) == count


def test_greetings_addresses_and_stock_sentences_change_nothing():
    chance = random.Random(0)
    openings = ["Hi Priya.", "Good morning, team.", "@shop_north", "@harbourshop"]
    endings = [
        "Sent from my telephone.",
        "It is on the same ticket.",
        "Kind regards, Sam",
        "https://x.test/pic",
    ]
    stopped = [text if text[-1] in ".?!" else f"{text}." for text in TEXTS]
    wrapped = [f"{chance.choice(openings)}\n\n{text}\n\n{chance.choice(endings)}" for text in stopped]
    found = themes_of([*wrapped, "Thanks. It is on the same ticket."])
    assert len(found.subtopics) == 7 and "75" in found.unthemed
    assert len({named(found, word) for word in SUBJECTS}) == len(SUBJECTS)
    assert named(found, "refund").document_indexes == named(themes_of(TEXTS), "refund").document_indexes
    assert all(each.text in " ".join(stopped) for each in found.sentences)


def test_a_repeated_complaint_is_no_stock_sentence():
    asides = ["Nice uniforms", "Odd logo", "Dull adverts", "Loud music", "Funny mascot", "Strange font"]
    found = themes_of([*TEXTS, *(f"The delivery was late. {aside}." for aside in asides)])
    assert set(range(75, 81)) <= set(named(found, "late").document_indexes)


def test_the_second_quotation_says_something_else():
    same = [
        f"I am {how}waiting for the refund money to be paid to my card." for how in ("", "still ", "now ")
    ]
    assert themes_of([*TEXTS, *same]).text.count("waiting for the refund money") == 1


def test_copies_count_but_are_quoted_once():
    found = themes_of([*TEXTS, *["The gift cards do not scan at the till."] * 40])
    assert found.subtopics[0].document_indexes == tuple(range(75, 115))
    assert [each.subtopic for each in found.sentences].count(0) == 1
    assert named(found, "refund").size == 8


def test_a_long_review_counts_under_every_theme_that_it_raises():
    chance = random.Random(0)
    single = [text for text in TEXTS if text[-1] == "." and text.count(".") == 1]
    by_subject = [[text for text in single if f" {word}" in text] for word in SUBJECTS[:5]]
    turns = list(map(cycle, by_subject))
    reviews = [" ".join(map(next, chance.sample(turns, 3))) for _ in range(30)]
    found = themes_of(reviews)
    drivers = named(found, "driver")
    assert drivers.document_indexes == tuple(at for at, text in enumerate(reviews) if " driver" in text)
    assert sum(theme.share for theme in found.subtopics) > 2.5
    for index, (start, end) in zip(drivers.document_indexes, drivers.spans, strict=True):
        assert reviews[index][start:end] in by_subject[SUBJECTS.index("driver")]
    # Long rows that keep to one subject stay whole.
    letters = [" ".join(chance.sample(chance.choice(by_subject), 3)) for _ in range(60)]
    found = themes_of(letters)
    assert sum(theme.size for theme in found.subtopics) + len(found.unthemed) == 60


def test_pros_and_cons_each_count(tmp_path):
    pros = ["The pay is good", "Good pay and a bonus", "Very good pay", "Decent pay for the area"]
    cons = ["No parking", "Parking is hard to find", "The parking is full by eight", "Costly parking"]
    (table := tmp_path / "staff.csv").write_text(
        "\n".join(["pros,cons", *map(",".join, zip(pros, cons, strict=True))])
    )
    found = themes_of(cs.read(table, text_field="pros,cons"))
    assert named(found, "pay").size == named(found, "parking").size == 4
    assert ", cons)" in cs.to_text(found)


def test_rows_outside_the_sample_join_the_nearest_theme(monkeypatch):
    chance = random.Random(0)
    rows = [f"{text} Branch {chance.choice('BCDFG')}{chance.choice('HJKLN')}q." for text in TEXTS * 4]
    rows = [text.replace(". Branch", ", branch") for text in rows]
    monkeypatch.setattr(grouping, "_SAMPLE", 150)
    monkeypatch.setattr(grouping, "_BLOCK", 32)
    found = themes_of(rows, themes=8)
    assert found.path == "sampled"
    expected = {at for at, text in enumerate(rows) if "refund" in text}
    placed = set(named(found, "refund").document_indexes)
    assert len(expected & placed) >= 0.85 * max(len(expected), len(placed))


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        (["I lost 1,000 dollars.", "We lost 2,000 dollars.", "They lost 3,000 dollars."], "Lost, dollars"),
        (["The check-in was slow.", "Awful check-in.", "My check-in took an hour."], "Check-in"),
        (["It won't charge.", "Mine won't charge at all.", "Why won't charge?"], "Won't charge"),
        (["iPhone sync fails.", "The iPhone sync is broken.", "No iPhone sync here."], "iPhone sync"),
        (["バッテリーが弱い。", "バッテリーがすぐ切れます。", "バッテリーの持ちが悪いです。"], "バッテリー"),
        (["-slow", "-slow"], "-slow"),
    ],
)
def test_a_name_is_whole_words_as_written(rows, name):
    (theme,) = themes_of(rows, themes=1).subtopics
    assert sorted(theme.name.lower().split(", ")) == sorted(name.lower().split(", "))
    assert name in theme.name or ", " in name


def test_another_language_is_grouped_by_its_stems():
    rows = [
        "Die Lieferung kam viel zu spät.",
        "Die App stürzt beim Bezahlen ab.",
        "Meine Lieferungen waren wieder zu spät.",
        "Seit dem Update stürzt die App ab.",
        "Die Lieferung kam zwei Stunden später.",
    ]
    assert groups(themes_of(rows, language="de")) == {(0, 2, 4), (1, 3)}


def test_an_encoder_decides_what_is_alike():
    def by_length(texts):
        return np.eye(2)[[int(len(text) > 60) for text in texts]]

    rows = [text for text in TEXTS if text.count(".") == 1 and text[-1] == "."]
    short, long = (
        tuple(at for at, text in enumerate(rows) if (len(text) > 60) == side) for side in (False, True)
    )
    assert groups(themes_of(rows, encoder=by_length)) == {short, long}


def test_a_tight_budget_keeps_every_theme_and_quotes_the_largest():
    whole, tight = themes_of(ROWS), themes_of(ROWS, sentences=3)
    assert tight.subtopics == whole.subtopics
    assert [each.subtopic for each in tight.sentences] == [0, 1, 2]
    assert tight.notes == ("The budget leaves 4 of the 7 themes without a quotation.",)
    assert [each.subtopic for each in themes_of(ROWS, sentences=8).sentences] == [0, 0, 1, 2, 3, 4, 5, 6]


def test_too_little_to_group_is_said_so():
    assert themes_of(["Slow app", "Rude staff", "Cold soup"]).notes == ("No two rows share a theme.",)
    assert "hold only 1" in themes_of(["Too slow"] * 9, themes=3).notes[0]
    assert ".csv" in themes_of("Slow app\n\nRude staff").notes[0]
    with pytest.raises(cs.NotFoundError, match="no row has words"):
        themes_of(["n/a", "", "Thanks!", "42"])


def test_options_that_would_spoil_the_counts_are_refused(comp):
    assert comp("summarize", TABLE, "-s", "themes", "--query", "late").failed(2, "no query", "--where")
    assert comp("summarize", TABLE, "-s", "themes", "--known", TABLE).failed(2, "no known text", "--where")
    assert comp("summarize", TABLE, "--themes", 3).failed(2, "add -s themes")
    assert comp("summarize", TABLE, "-s", "themes", "--themes", 0).failed(2, "from 1 to 100")


def test_a_plain_summary_of_a_table_points_here(comp):
    assert "-s themes" in comp("summarize", TABLE).err
    assert not cs.summarize(ROWS[:10]).notes
    assert not cs.summarize(ROWS, query="late delivery").notes
    assert not cs.summarize([cs.Document(f"{at}.txt", text) for at, text in enumerate(TEXTS)]).notes


def test_a_name_does_not_drop_the_denial_that_its_rows_make():
    denied = [
        "No long wait today.",
        "Not a long wait at all.",
        "There was no long wait.",
        "Never a long wait here.",
    ]
    rows = [f"{text} {n}" for n in range(3) for text in (*denied, "The soup was cold.", "Cold soup again.")]
    assert not any(
        theme.name.lower().startswith("long wait") for theme in themes_of(rows, themes=2).subtopics
    )
