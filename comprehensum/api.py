"""`summarize` and `analyze`."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from comprehensum.describe import comprehensibility, describe_summary, sentence_fields, text_of
from comprehensum.eligibility import is_substantial
from comprehensum.focus import focused
from comprehensum.independence import independence
from comprehensum.inputs import Texts, as_discourse, as_task
from comprehensum.results import Analysis, Sentence, Summary
from comprehensum.settings import Folder, check_length, check_models, check_strategy
from comprehensum.strategies import DEFAULT_STRATEGY
from comprehensum_shared.errors import BudgetError, InputError
from comprehensum_shared.task import Picks, Task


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
    task = focused(as_task(documents, length, language, check_models(models)), query, known)
    return describe_summary(strategy, task, _pick(task, partial(chosen.load(), **parameters)))


def analyze(documents: Texts, *, language: str | None = None, models: Folder | None = None) -> Analysis:
    """How far each sentence stands alone, its discourse unit, and the sentences that it needs."""
    discourse = as_discourse(documents, language, check_models(models))
    corpus, probabilities = discourse.corpus, independence(discourse)
    described = sentence_fields(discourse, probabilities, np.arange(len(corpus), dtype=np.int32))
    return Analysis(
        comprehensibility=comprehensibility(probabilities),
        sentences=tuple(Sentence(**fields) for fields in described),
        language=corpus.language.code,
        notes=corpus.notes,
    )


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
        lowered = task.budget.lowered(spent, length, margin=0.99 ** (2**tries - 1))
        picks, tries = replace(run(replace(task, budget=lowered)), upper_bound=picks.upper_bound), tries + 1
    return picks
