"""`summarize` and `analyze`."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from comprehensum import focus
from comprehensum.describe import Describer, comprehensibility, describe_summary, text_of
from comprehensum.eligibility import has_words, is_substantial
from comprehensum.independence import independence
from comprehensum.inputs import Texts, as_corpus, as_documents
from comprehensum.results import Analysis, Sentence, Summary
from comprehensum.settings import Length, check_length, check_strategy
from comprehensum.strategies import DEFAULT_STRATEGY
from comprehensum_shared.budget import Budget
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.errors import BudgetError, InputError, OptionError
from comprehensum_shared.task import Picks, Task
from comprehensum_shared.text.corpus import Corpus

MOST_SUMMARY_SENTENCES = 20_000
_LEAST_NOVELTY = 0.5
_LEAST_RELEVANCE = 0.05

Folder = str | os.PathLike[str]


def summarize(
    documents: Texts,
    strategy: str = DEFAULT_STRATEGY,
    *,
    words: int | None = None,
    chars: int | None = None,
    bytes: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    tokenizer: str | os.PathLike[str] | None = None,
    cost: Callable[[str], float] | None = None,
    query: str | None = None,
    known: Texts | None = None,
    language: str | None = None,
    models: Folder | None = None,
    **parameters: float,
) -> Summary:
    """Summarize documents in their own sentences.

    Give at most one budget. `ratio` is a share of the input's words, and `tokens` are counted by a
    `tokenizer` or by any `cost` function of a text. The summary's text never exceeds the budget.
    `query` keeps to what bears on a question, and `known` leaves out what those texts already say.
    `models` is a folder that `comp train` wrote. `parameters` are the strategy's own.
    """
    chosen = check_strategy(strategy, parameters, query)
    amounts = {"words": words, "chars": chars, "bytes": bytes, "sentences": sentences}
    length = check_length(chosen, amounts | {"ratio": ratio, "tokens": tokens}, tokenizer, cost)
    discourse = _discourse(documents, language, models)
    corpus = discourse.corpus
    task = Task(corpus, _budget(corpus, length), discourse, independence(discourse), has_words(corpus))
    task = _focused(task, query, known)
    return describe_summary(strategy, task, _pick(task, partial(chosen.load(), **parameters)), corpus.notes)


def analyze(documents: Texts, *, language: str | None = None, models: Folder | None = None) -> Analysis:
    """How far each sentence stands alone, its discourse unit, and the sentences that it needs."""
    discourse = _discourse(documents, language, models)
    corpus, probabilities = discourse.corpus, independence(discourse)
    describer = Describer(discourse, probabilities)
    return Analysis(
        comprehensibility=comprehensibility(probabilities),
        sentences=tuple(Sentence(**describer.fields(sentence)) for sentence in range(len(corpus))),
        language=corpus.language.code,
        notes=corpus.notes,
    )


def _discourse(documents: Texts, language: str | None, models: Folder | None) -> Discourse:
    if models is not None and not Path(models).is_dir():
        raise OptionError(f"{models}: no such models folder")
    return Discourse(as_corpus(documents, language), None if models is None else Path(models))


def _budget(corpus: Corpus, length: Length) -> Budget:
    if length.unit == "ratio":
        budget = Budget(corpus, int(length.amount * int(corpus.sizes.words.sum()) + 1e-9), "words")
    else:
        budget = Budget(corpus, length.amount, length.unit, length.measure)
    if budget.expected_sentences() > MOST_SUMMARY_SENTENCES:
        raise BudgetError(f"the summary would pass the limit of {MOST_SUMMARY_SENTENCES:,} sentences")
    return budget


def _focused(task: Task, query: str | None, known: Texts | None) -> Task:
    corpus = task.corpus
    if query is not None:
        asked = focus.query_terms(corpus, query)
        relevance = focus.relevance(corpus, asked)
        task = replace(
            task, eligible=task.eligible & (relevance >= _LEAST_RELEVANCE), focus=relevance, query_terms=asked
        )
    if known is not None:
        seen = focus.shared_terms(corpus, as_documents(known))
        novelty = focus.novelty(corpus, seen)
        eligible = task.eligible & (novelty >= _LEAST_NOVELTY)
        if not eligible.any():
            raise InputError("nothing in the input is new: the known text says it all")
        steer = novelty**2 if task.focus is None else novelty**2 * task.focus
        task = replace(task, eligible=eligible, focus=steer, known_terms=seen)
    return task


def _pick(task: Task, run: Callable[[Task], Picks]) -> Picks:
    """Run the strategy on substantial sentences, or on all where those are too few."""
    budget, affordable = task.budget, task.eligible & task.budget.may_fit()
    substantial = affordable & is_substantial(task.corpus)
    plenty = not budget.holds_all(np.flatnonzero(substantial).astype(np.int32))
    for eligible in (substantial, affordable) if plenty else (affordable,):
        if eligible.any() and (picks := _within_budget(replace(task, eligible=eligible), run)).sentences:
            return picks
    shortest = task.candidates[np.argmin(task.corpus.sizes.chars[task.candidates], keepdims=True)]
    shortest = task.candidates if budget.measure is None else shortest
    raise BudgetError(
        f"no sentence fits a budget of {budget.limit:g} {budget.unit}; "
        f"the shortest has {budget.lengths(shortest).min():g}"
    )


def _within_budget(task: Task, run: Callable[[Task], Picks]) -> Picks:
    """A tokenizer or a cost function may charge more for joined sentences than for each alone."""
    measure, limit = task.budget.measure, task.budget.limit
    picks, tries = run(task), 0
    while measure is not None and picks.sentences and (length := measure(text_of(task, picks))) > limit:
        # Scale down what was spent, and a little more each time, so that any measure is soon met.
        spent = float(task.budget.costs(np.array(picks.sentences, np.int32)).sum())
        if not spent:
            raise InputError("the cost function charges for joined sentences, but nothing for each alone")
        lowered = replace(task.budget, limit=spent * limit / length * 0.99 ** (2**tries - 1))
        picks, tries = replace(run(replace(task, budget=lowered)), upper_bound=picks.upper_bound), tries + 1
    return picks
