import random

import numpy as np
import pytest

import comprehensum as cs
from comprehensum.strategies import STRATEGIES
from comprehensum_shared.kernels.greedy import BARRED, OPEN, REPEAT_COSINE, TAKEN, mark_repeats
from comprehensum_shared.optimize.copies import index_copies
from comprehensum_shared.text.corpus import Corpus

LONG = "at the county clinic near the old harbour on a wet Monday morning"
DIFFERENT = [
    ("en", f"Ana Reyes tested positive {LONG}.", f"Ana Reyes tested negative {LONG}."),
    ("en", "Take the blue tablets before meals.", "Take the blue tablets after meals."),
    ("en", f"Ana Reyes sued Bo Lind {LONG}.", f"Bo Lind sued Ana Reyes {LONG}."),
    ("en", f"The laser gave 5 mW {LONG}.", f"The laser gave 5 MW {LONG}."),
    ("en", f"The gauge read -5 degrees {LONG}.", f"The gauge read 5 degrees {LONG}."),
    ("en", f"A visit costs $40 {LONG}.", f"A visit costs €40 {LONG}."),
    ("en", f"A litre held 10⁶ cells {LONG}.", f"A litre held 106 cells {LONG}."),
    ("en", f"Fees rose to 5% {LONG}.", f"Fees rose by 5% {LONG}."),
    ("en", f"The lift is working {LONG}.", f"The lift isn't working {LONG}."),
    (
        "de",
        "Die alte Brücke am Hafen ist seit Montag gesperrt.",
        "Die alte Brücke am Hafen ist seit Montag nicht gesperrt.",
    ),
    ("ru", "Вчера вечером Иван обыграл Павла в шахматы.", "Вчера вечером Ивана обыграл Павел в шахматы."),
    ("en", "Net income was 5 million in March.", "Net income was (5) million in March."),
    ("en", "The blood type of the donor is A+.", "The blood type of the donor is A-."),
    ("zh", "北区的自来水现在可以饮用。", "北区的自来水现在不可以饮用。"),
]
every_strategy = pytest.mark.parametrize("strategy", [name for name in STRATEGIES if name != "themes"])


@every_strategy
@pytest.mark.parametrize(("language", "one", "other"), DIFFERENT)
def test_another_meaning_is_no_copy_and_is_news(strategy, language, one, other):
    assert len(cs.summarize([one, other], strategy, language=language).sentences) == 2
    assert cs.summarize([one, other], strategy, language=language, known=one).text == other


@every_strategy
@pytest.mark.parametrize(
    "copy",
    [
        "THE KILN'S ROOF LEAKED SUNDAY AFTER HEAVY STORMS!",
        "“A kiln roof leaked, on Sunday, after the heavy storm.”",
    ],
)
def test_the_same_wording_is_a_copy_and_is_known(strategy, copy):
    first = "The kiln roof leaked on Sunday after a heavy storm."
    assert len(cs.summarize([first, copy], strategy).sentences) == 1
    with pytest.raises(cs.InputError, match="nothing in the input is new"):
        cs.summarize(copy, strategy, known=first)


@every_strategy
def test_a_near_repeat_gives_way_to_anything_else(strategy):
    repeats = [
        f"A fire {verb} the Orrin bakery and its flour store on Tuesday night."
        for verb in ("gutted", "wrecked", "destroyed", "ruined")
    ]
    others = [
        "Insurers from Belam will visit its owners next week.",
        "Bread for Orrin comes from Tarn by van for now.",
    ]
    summary = cs.summarize([*repeats, *others], strategy, sentences=3)
    assert summary.text.count("A fire") == 1


@every_strategy
@pytest.mark.parametrize(
    ("old", "new"), [("$4 million", "$4 billion"), ("nine jobs", "ninety jobs"), ("money", "lives")]
)
def test_a_revision_comes_before_other_news(strategy, old, new):
    claim = "Engineers warn that the closure of the quarry will cost {} in total."
    frost = [
        f"Frost ruined the apricot harvest in the Orrin valley, {who} said." for who in ("growers", "traders")
    ]
    summary = cs.summarize([*frost, claim.format(new)], strategy, known=claim.format(old), sentences=1)
    assert summary.text == claim.format(new)


@pytest.mark.parametrize("seed", range(10))
def test_near_repeats_equal_a_comparison_of_all_pairs(seed):
    chance = random.Random(seed)
    texts = [[f"w{n}x" for n in chance.sample(range(12), chance.randint(1, 11))] for _ in range(60)]
    texts += texts[:3]
    corpus = Corpus.build([cs.Document.from_sentences("d", map(" ".join, texts))], "en")
    index = index_copies(corpus, corpus.numbers)
    for item, words in enumerate(texts):
        status, shares = np.where(corpus.numbers == item, TAKEN, OPEN).astype(np.uint8), np.ones(len(texts))
        mark_repeats(index, item, status, shares)
        cosines = [len({*words} & {*other}) / (len(words) * len(other)) ** 0.5 for other in texts]
        assert (status == BARRED).tolist() == [n != item and other == words for n, other in enumerate(texts)]
        assert (shares < 1).tolist() == [
            c >= REPEAT_COSINE - 1e-9 and t != words for c, t in zip(cosines, texts, strict=True)
        ]
