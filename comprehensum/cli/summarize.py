"""`comp summarize`."""

from typing import Annotated, Any, Literal

import typer

from comprehensum.cli.options import BUDGETS, FORMAT_HELP, Output, Paths, Section, TextField, summary_options
from comprehensum.cli.progress import progress
from comprehensum.strategies import DEFAULT_STRATEGY, PARAMETERS

Known = Annotated[
    list[str] | None,
    typer.Option(metavar="PATH", help="Leave out what this file or folder says. Repeatable."),
]
Format = Annotated[
    Literal["text", "json", "markdown", "html"] | None, typer.Option(case_sensitive=False, help=FORMAT_HELP)
]


@summary_options
def summarize(
    paths: Paths,
    *,
    options: dict[str, Any],
    known: Known = None,
    section: Section = None,
    text_field: TextField = None,
    format: Format = None,
    output: Output = None,
) -> None:
    """Summarize files or folders in their own sentences."""
    from comprehensum.cli.exchange import Exchange

    protected = [*(known or []), options.get("tokenizer"), options.get("models")]
    exchange = Exchange.checked(paths, output, format, text_field, protected)
    _check(options)
    documents = exchange.documents(section)
    seen = exchange.read(known).documents if known else None
    with progress("Summarizing"):
        from comprehensum import api

        summary = api.summarize(documents, known=seen, **options)
    exchange.deliver(summary, documents, title=options.get("query"))


def _check(options: dict[str, Any]) -> None:
    """A slip in the call should not wait for a thousand PDFs to be read."""
    from comprehensum.settings import check_length, check_strategy

    parameters = {name: value for name, value in options.items() if name in PARAMETERS}
    strategy = check_strategy(options.get("strategy", DEFAULT_STRATEGY), parameters, options.get("query"))
    check_length(strategy, {unit: options.get(unit) for unit in BUDGETS}, options.get("tokenizer"), None)
