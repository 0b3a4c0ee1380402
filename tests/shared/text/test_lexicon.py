import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import comprehensum as cs
from comprehensum_shared.text import lexicon
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.lexicon import Entries, Spellings

TEXTS = [
    ("The WHO closed the wells. It said that the US had paid for them.", "en"),
    ("WHO CLOSED THE WELLS? TELL US WHO. They were dry, so nobody paid.", "en"),
    ("Die Wells waren alt. Die Kinder paid the US.", "de"),
    ("The wells die in summer. Kinder farmers paid for pumps.", "en"),
]


@pytest.fixture(autouse=True)
def _fresh():
    lexicon.forget()
    yield
    lexicon.forget()


def entries(forms, key=hash):
    hashes = np.array(list(map(key, forms)), np.int64).view(np.uint64)
    return Entries(Spellings(hashes, "".join(f"{form}\n" for form in forms)))


def lengths(words, scale=1, asked=None):
    if asked:
        asked(words)
    return np.array([scale * len(word) for word in words])


def seen_in(text, language):
    vocabulary = Corpus.build([cs.Document("a", text)], language).vocabulary
    summary = cs.summarize(text, query="wells paid", language=language)
    return vocabulary.stems.tolist(), vocabulary.is_stop.tolist(), cs.to_json(summary)


def test_a_form_is_worked_out_once_for_each_setting():
    asked = []
    for forms, scale in ((["a", "bb"], 1), (["ccc", "a"], 1), (["bb", "ccc"], 1), (["bb"], 2)):
        found = entries(forms).recall(lengths, (forms,), scale, asked.append)
        assert found.tolist() == [scale * len(form) for form in forms]
        found[:] = 0
    assert asked == [["a", "bb"], ["ccc"], ["bb"]]


def test_a_form_is_never_taken_for_an_earlier_one_with_its_hash():
    for forms in (["a", "bb"], ["ccc", "dddd"]):
        found = entries(forms, forms.index)
        assert found.forms == forms
        assert found.recall(lengths, (forms,)).tolist() == list(map(len, forms))


def test_what_ran_before_changes_nothing(monkeypatch):
    remembered = [seen_in(*text) for text in TEXTS * 2]
    monkeypatch.setattr(lexicon, "MOST_FORMS", 0)
    assert remembered == [seen_in(*text) for text in TEXTS * 2]


@pytest.mark.parametrize(("limit", "most"), [("MOST_FORMS", 8), ("MOST_CHARACTERS", 20), ("MOST_BYTES", 1)])
def test_each_limit_makes_it_forget(monkeypatch, limit, most):
    monkeypatch.setattr(lexicon, limit, most)
    asked = []
    first = entries(["first"])
    first.recall(lengths, (["first"],), 1, asked.append)
    for forms in ([f"{number}a", f"{number}bb"] for number in range(9)):
        assert entries(forms).recall(lengths, (forms,)).tolist() == [2, 3]
    entries(["first"]).recall(lengths, (["first"],), 1, asked.append)
    assert asked == [["first"]] * 2
    assert first.recall(lengths, (["first"],)).tolist() == [5]


def test_threads_share_it_while_it_fills_and_is_forgotten(monkeypatch):
    monkeypatch.setattr(lexicon, "MOST_FORMS", 256)

    def is_right(seed):
        forms = ["x" * size for size in np.random.default_rng(seed).choice(300, 40, replace=False)]
        return entries(forms).recall(lengths, (forms,)).tolist() == list(map(len, forms))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(is_right, range(2000)))
    finally:
        sys.setswitchinterval(interval)
