"""Check the options of a summary, before any text is read."""

import os
from collections.abc import Callable
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple, cast

from comprehensum.strategies import DEFAULT_STRATEGY, PARAMETERS, STRATEGIES, THEMES, Strategy
from comprehensum.tokenizer import token_counter
from comprehensum_shared.errors import OptionError

Folder = str | os.PathLike[str]

UNITS = ("words", "chars", "bytes", "sentences", "ratio", "tokens")
_OTHERS = ("tokenizer", "cost", "query", "known", "encoder", "scorer", "verbatim", "language", "models")
_SOME_ROWS = "to keep some rows, use --where"


class Length(NamedTuple):
    """A budget as the user gave it."""

    amount: float
    unit: str
    measure: Callable[[str], float] | None = None


def check_options(strategy: str = DEFAULT_STRATEGY, **options: Any) -> tuple[Strategy, Length]:
    """The keywords are those of `summarize`."""
    parameters = {name: value for name, value in options.items() if name not in (*UNITS, *_OTHERS)}
    chosen = check_strategy(strategy, parameters, options.get("query"))
    if strategy == THEMES and options.get("known") is not None:
        raise OptionError(f"themes counts every row, so it takes no known text; {_SOME_ROWS}")
    check_encoder(options.get("encoder"))
    if not (options.get("scorer") is None or callable(options["scorer"])):
        raise OptionError("scorer must be a function from a query and sentences to scores")
    if options.get("verbatim") not in (None, True, False):
        raise OptionError(f"verbatim must be True or False, not {options['verbatim']!r}")
    return chosen, _check_length(chosen, options)


def check_strategy(name: str, parameters: dict[str, Any], query: str | None) -> Strategy:
    if name not in STRATEGIES:
        raise OptionError(f"there is no strategy {name!r}; choose from {', '.join(STRATEGIES)}")
    strategy = STRATEGIES[name]
    for option, value in parameters.items():
        if option == THEMES and name != THEMES:
            raise OptionError(f"{name} finds no themes; add -s themes")
        if option == THEMES and value is None:
            continue
        if option not in strategy.parameters:
            takes = ", ".join(strategy.parameters) or "none"
            raise OptionError(f"{name} has no parameter {option!r}; it takes {takes}")
        kind, _, lowest, highest = PARAMETERS[option]
        if not _is_number(value, kind) or not lowest <= value <= highest:
            number = "whole number" if kind is int else "number"
            raise OptionError(f"{option} must be a {number} from {lowest:g} to {highest:g}, not {value!r}")
    if query is not None and not strategy.takes_query:
        raise OptionError(
            f"{name} takes no query; {_SOME_ROWS if name == THEMES else 'choose another strategy'}"
        )
    if query is not None and not (isinstance(query, str) and query.strip()):
        raise OptionError("a query must be text that is not empty")
    return strategy


def _check_length(strategy: Strategy, options: dict[str, Any]) -> Length:
    given = {unit: options[unit] for unit in UNITS if options.get(unit) is not None}
    tokenizer, cost = options.get("tokenizer"), options.get("cost")
    if len(given) > 1:
        raise OptionError(f"give one budget, not {' and '.join(given)}")
    unit, amount = given.popitem() if given else strategy.budget
    if unit == "ratio":
        if not _is_number(amount, float) or not 0 < amount <= 1:
            raise OptionError(f"ratio must be above 0 and at most 1, not {amount!r}")
    elif not _is_number(amount, int) or amount < 1:
        raise OptionError(f"{unit} must be a whole number of 1 or more, not {amount!r}")
    counters = (tokenizer is not None) + (cost is not None)
    if unit != "tokens" and counters:
        raise OptionError("a tokenizer or a cost function needs a budget in tokens")
    if unit == "tokens" and counters != 1:
        raise OptionError("a budget in tokens needs a tokenizer (or, from Python, a cost function instead)")
    if cost is not None and not callable(cost):
        raise OptionError("cost must be a function from text to a number")
    return Length(min(amount, 2**53), unit, cost if tokenizer is None else token_counter(tokenizer))


def check_encoder(encoder: Any) -> Callable[[list[str]], Any] | None:
    if isinstance(encoder, str | os.PathLike):
        from comprehensum.encoder import load_encoder

        return load_encoder(encoder)
    if not (encoder is None or callable(encoder)):
        raise OptionError("encoder must be a name, a folder, or a function from texts to vectors")
    return cast(Callable[[list[str]], Any] | None, encoder)


def check_models(models: Folder | None) -> Path | None:
    if models is not None and not Path(models).is_dir():
        raise OptionError(f"{models}: no such models folder")
    if models is not None and not any(Path(models).glob("*.npz")):
        raise OptionError(f"{models}: it holds no model; `comp train` writes them")
    return None if models is None else Path(models)


def _is_number(value: Any, kind: type) -> bool:
    return isinstance(value, Integral if kind is int else Real) and not isinstance(value, bool)
