"""`summarize` and `analyze`."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from comprehensum.describe import describe_analysis, describe_summary, with_pointer_to_surveys
from comprehensum.describe_themes import as_themes, with_pointer_to_themes
from comprehensum.inputs import Texts, as_corpus, as_task
from comprehensum.options import UNITS, Folder, check_encoder, check_models, check_options
from comprehensum.results import Analysis, Summary
from comprehensum.strategies import DEFAULT_STRATEGY, THEMES
from comprehensum_shared.optimize.candidates import choose
from comprehensum_shared.signals.questions.second_opinions import Encode, Score, SecondOpinions
from comprehensum_shared.signals.table import Signals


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
    encoder: Folder | Encode | None = None,
    scorer: Score | None = None,
    verbatim: bool = False,
    language: str | None = None,
    models: Folder | None = None,
    **parameters: float,
) -> Summary:
    """Summarize documents in their own sentences.

    Give at most one budget. `ratio` is a share of the input's words, and `tokens` are counted by a
    `tokenizer` or by any `cost` function of a text. The summary's text never exceeds the budget.
    `query` keeps to what bears on a question, and `known` leaves out what those texts already say.
    An `encoder` (a name, a folder, or a function from texts to vectors) matches the query more closely, and a
    `scorer` of a query and sentences puts the likeliest in order.
    `coherent` and `hmm-midc` edit lightly, as in "[Mayor Dalia] Okonjo", unless `verbatim`.
    `themes` returns `Themes`, and its budget bounds their quotations.
    `models` is a folder that `comp train` wrote. `parameters` are the strategy's own.
    """
    amounts = dict(zip(UNITS, (words, chars, bytes, sentences, ratio, tokens), strict=True))
    options = {"query": query, "tokenizer": tokenizer, "cost": cost, "scorer": scorer, "verbatim": verbatim}
    chosen, length = check_options(strategy, known=known, **options, **amounts, **parameters)
    opinions = SecondOpinions(check_encoder(encoder), scorer)
    task = as_task(documents, length, language, check_models(models), query, known, opinions)
    task = replace(task, verbatim=verbatim or not chosen.edits)
    picks = choose(task, partial(chosen.run, parameters))
    summary = describe_summary(strategy, task, picks)
    if strategy == THEMES and picks.topics:
        return as_themes(summary, task.corpus, picks.topics, parameters.get("themes"))
    return with_pointer_to_themes(with_pointer_to_surveys(summary, task), task)


def analyze(documents: Texts, *, language: str | None = None, models: Folder | None = None) -> Analysis:
    """How far each sentence stands alone, its discourse unit, and the sentences that it needs."""
    return describe_analysis(Signals(models=check_models(models), corpus=as_corpus(documents, language)))
