"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from comprehensum.strategies import DEFAULT_STRATEGY, PARAMETERS, STRATEGIES

FORMAT_HELP = "Default: by the extension of the output, or text."


def option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, readable=False)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help, readable=False)


def _optional(kind: Any, metavar: str, help: str, *names: str) -> Any:
    return Annotated[kind | None, option(metavar, help, *names)]


Paths = Annotated[list[str], argument("PATH", "Files, folders, or - for standard input.")]
Clusters = Annotated[Path, argument("CLUSTERS", "JSONL of clusters, - for standard input, or a DUC folder.")]
Section = Annotated[str | None, option("NAME", "Keep only this section of each document.")]
TextField = Annotated[str | None, option("NAME", "The column or key that holds the text; a,b for two.")]
Where = Annotated[
    list[str] | None, option("COLUMN=VALUE", "Keep only such rows. Also 'rating<3', > and !=. Repeatable.")
]
Language = Annotated[str | None, option("CODE", "The input's language, such as en or de. Default: detected.")]
Models = Annotated[Path | None, option("DIR", "Use the models that `comp train` wrote in this folder.")]
Output = Annotated[Path | None, option("FILE", "Write to this file.", "-o", "--output")]

BUDGETS = {
    "words": _optional(int, "N", "Budget in words. Default: 100 words, or 2,000 characters for hmm-midc."),
    "chars": _optional(int, "N", "Budget in characters."),
    "bytes": _optional(int, "N", "Budget in bytes of UTF-8."),
    "sentences": _optional(int, "N", "Budget in sentences."),
    "ratio": _optional(float, "SHARE", "Budget as a share of the input, such as 0.1."),
    "tokens": _optional(int, "N", "Budget in a language model's tokens. Needs --tokenizer."),
}
_STRATEGY_HELP = f"One of the strategies above. Default: {DEFAULT_STRATEGY}."
_SUMMARY_OPTIONS = {
    "strategy": _optional(str, "NAME", _STRATEGY_HELP, "-s", "--strategy"),
    **BUDGETS,
    "tokenizer": _optional(str, "NAME_OR_FILE", "A tokenizer.json, or a model's name on Hugging Face."),
    "query": _optional(str, "TEXT", "Summarize what bears on this question."),
    "encoder": _optional(
        str, "NAME_OR_FOLDER", "An ONNX sentence encoder, to match the query or find themes."
    ),
    "verbatim": _optional(bool, "", "Make no edits: no names put in, no connectives left out.", "--verbatim"),
    "language": Language,
    "models": Models,
} | {
    name: _optional(parameter.kind, "N" if parameter.kind is int else "X", parameter.help)
    for name, parameter in PARAMETERS.items()
}


def summary_options(command: Callable[..., None]) -> Callable[..., None]:
    """Put the options of `comprehensum.summarize` in place of a command's `options` parameter.

    The command gets those that were given as `options`, a dict of keyword arguments.
    """

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {name: value for name in _SUMMARY_OPTIONS if (value := arguments.pop(name)) is not None}
        command(**arguments, options=given)

    keyword = inspect.Parameter.KEYWORD_ONLY
    own = inspect.signature(command, eval_str=True).parameters
    parameters = [
        parameter.replace(kind=keyword) for parameter in own.values() if parameter.name != "options"
    ]
    shared = [
        inspect.Parameter(name, keyword, default=None, annotation=annotation)
        for name, annotation in _SUMMARY_OPTIONS.items()
    ]
    # A strategy's parameters are the least used, so the help lists them last.
    common = len(shared) - len(PARAMETERS)
    signature = inspect.Signature([*shared[:common], *parameters, *shared[common:]])
    run.__signature__ = signature  # type: ignore[attr-defined]
    run.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    # A paragraph that opens with \b keeps its lines in the help.
    listing = "\n".join(f"  {name:15}{strategy.description}" for name, strategy in STRATEGIES.items())
    run.__doc__ = f"{inspect.getdoc(command)}\n\n\b\nStrategies:\n{listing}"
    return run
