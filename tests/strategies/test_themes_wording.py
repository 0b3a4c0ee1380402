"""Whether a theme's name is true of its rows, and its quotations typical of them, in any language."""

import random
from itertools import product

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.strategies.themes.names import naming_power
from comprehensum.strategies.themes.vectors import Vectors
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus


def rows_of(subjects, verdicts):
    return [f"{subject} {verdict}." for subject, verdict in product(subjects, verdicts)]


BREAKFAST = rows_of(
    ["The breakfast was", "Our breakfast was", "Every morning the breakfast was"],
    ["fresh and tasty", "served with coffee", "a big buffet", "tasty with good coffee"],
)
PARKING = rows_of(
    ["The parking was", "We found that the parking was", "All week the parking was"],
    ["in a narrow garage", "hard for a big car", "in the garage next door", "too tight for our car"],
)
DISTRICT = rows_of(
    ["Le quartier est", "Nous avons trouvé que le quartier est", "Dans l'ensemble le quartier est"],
    ["très calme", "calme et proche du métro", "proche de la gare", "à deux pas du métro"],
)
WELCOME = rows_of(
    ["L'accueil de notre hôte était", "Dès le début l'accueil était", "Pour nous l'accueil a été"],
    ["très chaleureux", "des plus chaleureux", "simple et sympathique", "tout à fait sympathique"],
)


def themes_of(rows, **options):
    return cs.summarize(rows, "themes", **options)


def rows_under(found, word):
    (theme,) = [theme for theme in found.subtopics if word in theme.name.lower()]
    return set(theme.document_indexes)


def quoted(found, word):
    return [each.text for each in found.sentences if word in found.subtopics[each.subtopic].name.lower()]


def together(*groups):
    """An encoder that finds the rows of each group alike, the earlier ones most."""
    places = {text: (group, at) for group, texts in enumerate(groups) for at, text in enumerate(texts)}

    def encode(texts):
        vectors = np.zeros((len(texts), len(groups) + len(texts)))
        for number, text in enumerate(texts):
            group, at = places[text]
            vectors[number, [group, len(groups) + number]] = 1, 1 + at / 50
        return vectors

    return encode


STRAYS = ["A ladder.", "Two pigeons.", "Some graffiti.", "A violin.", "The tulips.", "An umbrella."]
STRAYS += ["A chessboard.", "The fog.", "A tractor.", "Some candles.", "A statue.", "The postman."]


def test_most_of_a_themes_rows_say_what_its_name_says():
    rows = [*BREAKFAST, *STRAYS, *PARKING]
    found = themes_of(rows, encoder=together([*BREAKFAST, *STRAYS], PARKING))
    assert set(range(12)) <= rows_under(found, "breakfast")
    assert len(rows_under(found, "breakfast")) <= 18 and len(found.unthemed) >= 6


def test_rows_with_no_subject_in_common_are_no_theme():
    found = themes_of([*BREAKFAST, *PARKING, *STRAYS], encoder=together(BREAKFAST, PARKING, STRAYS))
    assert len(found.subtopics) == 2
    assert found.unthemed == tuple(map(str, range(24, 36)))


def test_a_word_names_a_subject_better_as_a_noun_than_as_a_verb():
    def power(*texts):
        corpus = Corpus.build([cs.Document(text, text) for text in texts], "en")
        powers = naming_power(Discourse(corpus), Vectors(corpus, Space(corpus.vectors)))
        return powers[corpus.vocabulary.forms.index("repair")]

    as_noun = power("The repair took a week.", "We paid for a repair.", "It was a cheap repair.")
    assert as_noun > 1.5 * power("They must repair it.", "I want to repair mine.", "We can repair that.")


PRAISE = [
    "The staff at the front desk were friendly and helpful.",
    "The staff at the front desk were really friendly to us.",
    "We thought the staff at the desk were wonderful and helpful.",
    "All the staff at the front desk were excellent and friendly.",
]
BLAME = [
    "The staff in the bar were rude and awful to us.",
    "The staff in the restaurant were terrible all of the time.",
    "Some staff by the pool were useless when we needed them.",
    "The staff on the phone were not helpful in any way.",
    "The staff at the spa were horrible to my poor wife.",
    "The staff in the shop were the worst that I have met.",
]


@pytest.mark.parametrize(("blamed", "sides"), [(6, [BLAME, PRAISE]), (2, [PRAISE, BLAME]), (1, [PRAISE] * 2)])
def test_the_first_quotation_takes_the_side_of_most_and_the_second_of_many(blamed, sides):
    found = themes_of([*PRAISE, *BLAME[:blamed], *PARKING], themes=2)
    first, *second = quoted(found, "staff")
    assert first in sides[0] and all(text in sides[1] for text in second)
    assert second or blamed == 1
    assert not any(term.endswith("front") for theme in found.subtopics for term in theme.terms)


def test_a_quotation_says_what_other_rows_say():
    odd = "The breakfast buffet had tasty fresh coffee, kippers, quinces, marzipan and borscht."
    usual = ["The breakfast was a buffet.", "Breakfast came with good coffee.", "A tasty breakfast."]
    usual += ["Breakfast is fresh.", "We had a tasty buffet with coffee for breakfast there."]
    assert quoted(themes_of([odd, *usual, *PARKING], themes=2), "breakfast")[0] == usual[-1]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_language_has_its_own_themes_and_no_function_word_names_one(language):
    found = themes_of([*BREAKFAST, *PARKING, *DISTRICT, *WELCOME], language=language, themes=4)
    for at, word in enumerate(["breakfast", "parking", "quartier", "accueil"]):
        assert rows_under(found, word) == set(range(12 * at, 12 * at + 12))
    ends = {term.lower().split()[end] for theme in found.subtopics for term in theme.terms for end in (0, -1)}
    assert ends.isdisjoint({"le", "est", "nous", "était", "très", "de", "et", "the", "was"})


def test_a_rare_language_is_no_theme():
    found = themes_of([*BREAKFAST * 2, *PARKING * 2, *DISTRICT[4:7]])
    assert found.unthemed == ("48", "49", "50")


def test_reviews_in_two_languages_still_count_under_every_subject():
    chance = random.Random(0)
    pairs = [(BREAKFAST, PARKING)] * 30 + [(DISTRICT, WELCOME)] * 25
    reviews = [" ".join(map(chance.choice, chance.choices(pair, k=4))) for pair in pairs]
    found = themes_of(reviews, language="en", themes=4)
    assert len(rows_under(found, "breakfast") & rows_under(found, "parking")) >= 15


@pytest.mark.parametrize("seed", range(3))
def test_many_rare_words_do_not_hide_the_subjects_outside_english(seed):
    chance = random.Random(seed)
    rare = ["".join(chance.choices("bcdfgklmpqvwxz", k=7)) for _ in range(9000)]
    subjects = ["quartier", "accueil", "cuisine", "douche", "terrasse", "matelas"]
    rows = [" ".join([subject, *chance.sample(rare, 12)]) for subject in subjects * 250]
    found = themes_of(rows, language="fr")
    assert all(len(rows_under(found, subject)) >= 200 for subject in subjects)
    assert len(found.subtopics) == len(subjects)
