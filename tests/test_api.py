"""What holds for every strategy."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

import comprehensum as cs
from comprehensum import inputs
from comprehensum.describe import describe_summary
from comprehensum.options import Length
from comprehensum.strategies import STRATEGIES
from comprehensum_shared.optimize.candidates import choose

REPORTS = cs.read(Path(__file__).parents[1] / "examples" / "bridge")
WITH_QUERY = [name for name, strategy in STRATEGIES.items() if strategy.takes_query]
OPTIMIZING = ["coherent", "submodular-ci", "submodular"]
SIZES = {
    "words": lambda summary: len(summary.text.split()),
    "chars": lambda summary: len(summary.text),
    "bytes": lambda summary: len(summary.text.encode()),
    "sentences": lambda summary: len(summary.sentences),
}
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)
every_summarizer = pytest.mark.parametrize("strategy", [name for name in STRATEGIES if name != "themes"])


def subject(name, count, seed=0):
    """Documents whose words belong to this subject alone."""
    chance, weights = random.Random(f"{name}{seed}"), [1 / rank for rank in range(1, 201)]

    def sentence():
        words = chance.choices([f"{name}{n}x" for n in range(200)], weights, k=chance.randint(6, 16))
        return "A " + " ".join(words) + "."

    return [cs.Document(f"{name}{n}", " ".join(sentence() for _ in range(10))) for n in range(count // 10)]


@every_strategy
def test_no_budget_is_exceeded_and_each_is_used(strategy):
    chance = random.Random(strategy)
    documents = [cs.Document(d.id, d.text.replace("ri", "rí")) for d in REPORTS]
    ranges = {"words": (60, 400), "chars": (400, 2500), "bytes": (400, 2500), "sentences": (1, 15)}
    for unit, size in SIZES.items():
        for _ in range(6):
            limit = chance.randint(*ranges[unit])
            assert (
                0.7 * limit
                <= size(cs.summarize(documents, strategy, language="en", **{unit: limit}))
                <= limit
            )
    total = sum(len(document.text.split()) for document in documents)
    assert 0.08 * total < SIZES["words"](cs.summarize(documents, strategy, ratio=0.1)) <= 0.1 * total


@every_strategy
@pytest.mark.parametrize(
    "cost", [len, lambda text: len(text.split()) ** 1.2, lambda text: len(text) // 4 + 2]
)
def test_joined_text_keeps_to_any_cost_function(strategy, cost):
    assert 100 < cost(cs.summarize(REPORTS, strategy, tokens=300, cost=cost).text) <= 300


def test_a_tokenizer_counts_past_its_own_truncation(tmp_path):
    file = tmp_path / "tokenizer.json"
    file.write_text(
        '{"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"},'
        '"truncation": {"direction": "Right", "max_length": 4, "strategy": "LongestFirst", "stride": 0},'
        '"model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}}'
    )
    assert 40 < len(cs.summarize(REPORTS, tokens=70, tokenizer=file).text.split()) < 70


@every_strategy
def test_sentences_are_traceable(strategy):
    summary, texts = cs.summarize(REPORTS, strategy), {document.id: document.text for document in REPORTS}
    everything = {(s.document, s.index): s.text for s in cs.analyze(REPORTS).sentences}
    assert summary.text.split() == [word for sentence in summary.sentences for word in sentence.shown.split()]
    for s in summary.sentences:
        assert (
            s.text == " ".join(texts[s.document][s.start : s.end].split()) == everything[s.document, s.index]
        )
    mean = sum(s.independence for s in summary.sentences) / len(summary.sentences)
    assert summary.comprehensibility == pytest.approx(mean, abs=1e-3)


@every_strategy
@pytest.mark.parametrize("words", [25, 500])
def test_nothing_is_said_twice(strategy, words):
    fire = "A fire closed the Orrin bakery on Tuesday night."
    texts = [
        f"{fire} Nobody was hurt. {fire} It will reopen in June.",
        "A fire closed the Orrin bakery Tuesday night. Insurers visit next week.",
    ]
    assert cs.summarize(texts, strategy, words=words).text.count("A fire closed") == 1


@every_summarizer
@pytest.mark.parametrize(
    "text",
    [
        "Rain fell.",
        "Owls hunt at night. They eat mice. No. Farmers like having them near.",
        "It was. So is that.",
    ],
)
def test_a_budget_above_the_input_returns_all_of_it(strategy, text):
    assert cs.summarize(text, strategy, words=100).text.split() == text.split()


@every_strategy
def test_a_short_sentence_will_do_when_no_other_fits(strategy):
    text = "The river rose by two metres during the night and flooded the old town. Schools closed."
    assert cs.summarize(text, strategy, words=4).text == "Schools closed."
    with pytest.raises(cs.BudgetError, match="no sentence fits a budget of 1 words; the shortest has 2"):
        cs.summarize(text, strategy, words=1)


@every_strategy
def test_threads_and_reruns_agree(strategy):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: cs.summarize(REPORTS, strategy), range(8))) == {
            cs.summarize(REPORTS, strategy)
        }


@pytest.mark.parametrize("strategy", OPTIMIZING)
def test_the_order_keeps_each_source_together_and_opens_clearly(strategy):
    sentences = cs.summarize(REPORTS, strategy, words=200).sentences
    runs = [[s.index for s in run] for _, run in itertools.groupby(sentences, lambda s: s.document)]
    assert len(runs) == len({s.document for s in sentences}) > 1
    assert all(run == sorted(run) for run in runs)
    assert sentences[0].independence > 0.5


def test_the_bias_toward_independence_works():
    biased, plain = (cs.summarize(REPORTS, name, words=300) for name in ("submodular-ci", "submodular"))
    assert biased.comprehensibility > plain.comprehensibility
    assert cs.summarize(REPORTS, "submodular-ci", words=300, independence=0).text == plain.text


def test_lead_is_the_opening():
    summary = cs.summarize(REPORTS, "lead", sentences=3)
    assert [(s.document, s.index) for s in summary.sentences] == [(REPORTS[0].id, n) for n in range(3)]


@pytest.mark.parametrize("words", [60, 150, 400, 900])
def test_coherent_explains_itself(words):
    summary = cs.summarize(REPORTS, "coherent", words=words)
    for place, sentence in enumerate(summary.sentences):
        later = [each for each in summary.sentences[place:] if each.document == sentence.document]
        assert not sentence.context or any(sentence.index in each.needs for each in later)
        assert all(concept.split()[0] in sentence.text for concept in sentence.concepts)
    assert summary.sentences[0].concepts
    assert sum(s.gain for s in summary.sentences) == pytest.approx(summary.value, rel=1e-4)


@pytest.mark.parametrize("strategy", OPTIMIZING)
def test_a_large_input_takes_the_fast_path_and_keeps_a_minority(strategy):
    documents = [d for name in "pqr" for d in subject(name, 950)] + subject("minor", 150)
    settings = {"caution": 0} if strategy == "coherent" else {}  # a reader can make nothing of these words
    fast = cs.summarize(documents, strategy, words=600, language="en", **settings)
    task = replace(inputs.as_task(documents, Length(600, "words"), "en"), least_pool=10_000)
    exact = describe_summary(strategy, task, choose(task, partial(STRATEGIES[strategy].run, settings)))
    assert exact.path == "exact" != fast.path
    assert 0.97 * exact.value < fast.value <= exact.upper_bound
    assert exact.value <= fast.upper_bound
    assert any(sentence.document.startswith("minor") for sentence in fast.sentences)


@pytest.mark.parametrize("strategy", [*OPTIMIZING, "lead"])
def test_repeats_do_not_crowd_out_the_rest_of_a_large_input(strategy):
    reviews = ["The kettle boils fast and looks great."] * 5000 + ["The lid broke after one week of use."]
    assert len(cs.summarize(reviews, strategy).sentences) == 2


@pytest.mark.parametrize("strategy", WITH_QUERY)
def test_a_query_steers_the_summary(strategy):
    documents = subject("main", 200) + subject("side", 20)
    summary = cs.summarize(documents, strategy, words=40, query="side1x?", language="und")
    assert all(sentence.document.startswith("side") for sentence in summary.sentences)
    text = "The old mill closed its doors last spring. Wild bees nest under the town library."
    assert "mill" in cs.summarize(text, strategy, query="Describe the mills", sentences=1).text
    with pytest.raises(cs.InputError, match="nothing in the input bears on the query"):
        cs.summarize(text, strategy, query="What is the price of tin?")


@every_summarizer
def test_what_is_known_is_left_out(strategy):
    known = REPORTS[:3]
    summary = cs.summarize(REPORTS, strategy, known=known)
    assert not any(
        s.text in " ".join(d.text.split()) for s in summary.sentences if not s.context for d in known
    )
    with pytest.raises(cs.InputError, match="nothing in the input is new"):
        cs.summarize(known, strategy, known=REPORTS)


@every_strategy
def test_other_languages_get_no_index(strategy):
    text = (
        "Der Fluss stieg in der Nacht um zwei Meter. Die Altstadt steht seit dem Morgen unter Wasser. "
        "Alle Schulen bleiben bis zum Freitag geschlossen. Die Feuerwehr pumpt die Keller der Altstadt leer."
    )
    summary = cs.summarize(text, strategy, words=20)
    assert (summary.language, summary.comprehensibility, summary.sentences[0].independence) == (
        "de",
        None,
        None,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strategy": "best"}, "choose from .*submodular-ci"),
        ({"words": 5, "chars": 50}, "one budget"),
        ({"words": 0}, "1 or more"),
        ({"ratio": 1.5}, "at most 1"),
        ({"tokens": 50}, "needs a tokenizer"),
        ({"tokens": 50, "tokenizer": "missing.json"}, "no such tokenizer file"),
        ({"cost": len}, "needs a budget in tokens"),
        ({"strategy": "lead", "query": "why"}, "takes no query"),
        ({"strategy": "submodular", "independence": 1}, "no parameter 'independence'"),
        ({"cost_exponent": float("nan")}, "must be a number"),
        ({"models": "nowhere"}, "no such models folder"),
    ],
)
def test_a_wrong_call_is_named(options, cause):
    with pytest.raises(cs.OptionError, match=cause):
        cs.summarize("Rain fell on the town.", **options)


@pytest.mark.parametrize(
    "documents", ["", " \n", [], ["", "..."], [None], [cs.Document.from_sentences("d", [""])]]
)
def test_input_without_sentences_is_refused(documents):
    with pytest.raises(cs.InputError):
        cs.summarize(documents)


def test_limits(monkeypatch):
    monkeypatch.setattr(inputs, "MOST_SUMMARY_SENTENCES", 10)
    with pytest.raises(cs.BudgetError, match="limit of 10 sentences"):
        cs.summarize(REPORTS, ratio=0.9)
    monkeypatch.setattr(inputs, "MOST_CHARACTERS", 100)
    with pytest.raises(cs.InputError, match="limit of 100 characters"):
        cs.summarize(REPORTS)


def test_every_public_name_loads():
    assert all(getattr(cs, name).__name__ == name for name in cs.__all__)


@every_summarizer
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "The fire at the mill has left 14 workers in hospital.",
            "The fire at the mill has left 31 workers in hospital.",
        ),
        ("The old tunnel is open to cyclists.", "The old tunnel is not open to cyclists."),
        ("The old tunnel is not open to cyclists.", "The old tunnel is open to cyclists."),
    ],
)
def test_a_changed_figure_or_a_reversal_is_news(strategy, old, new):
    assert cs.summarize([old, new], strategy, known=old).text == new
    both = cs.summarize([old, new], strategy).sentences
    assert len(both) + len(both[0].rivals) == 2


def test_a_cost_function_pays_its_overhead_once():
    summary = cs.summarize(REPORTS, tokens=200, cost=lambda text: 100 + len(text.split()))
    assert 90 <= len(summary.text.split()) <= 100


def test_half_a_surrogate_pair_is_replaced():
    assert cs.summarize("The mill \ud800 closed.", query="mill \udce9").text == "The mill \ufffd closed."


def test_a_blank_sentence_is_never_context():
    document = cs.Document.from_sentences(
        "d", ["", "The mill closed in May.", " ", "It burned down later.", ""]
    )
    assert cs.summarize(document, query="burned").text == "The mill closed in May. It burned down later."


@every_strategy
@pytest.mark.parametrize("line", ["", "* * *"])
def test_a_line_without_words_never_opens_a_summary(strategy, line):
    sentences = [line, "He sold the mill in May.", "Wild bees now nest under the roof of the town library."]
    summary = cs.summarize(cs.Document.from_sentences("d", sentences), strategy, words=9)
    assert summary.text == sentences[1]


@pytest.mark.parametrize("spans", [((0, 68),), ((-3, 5),), ((5, 2),), ((0.5, 4),), (3,)])
def test_spans_that_are_not_of_the_text_are_refused(spans):
    with pytest.raises(cs.InputError, match="a: spans must"):
        cs.summarize(cs.Document("a", "Sales rose. Costs fell a lot.", spans=spans))
