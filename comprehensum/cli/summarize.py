"""`comp summarize`."""

from typing import Annotated, Any, Literal

import typer

from comprehensum.cli.options import FORMAT_HELP, Output, Paths, Section, TextField, summary_options
from comprehensum.cli.progress import progress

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
    from comprehensum import api
    from comprehensum.cli.exchange import Exchange

    protected = [*(known or []), options.get("tokenizer"), options.get("models")]
    exchange = Exchange.checked(paths, output, format, text_field, protected)
    documents = exchange.read(paths, section)
    seen = exchange.read(known) if known else None
    with progress("Summarizing"):
        summary = api.summarize(documents, known=seen, **options)
    exchange.deliver(summary, documents, title=options.get("query"))
