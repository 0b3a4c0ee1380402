"""`comp summarize`."""

from functools import partial
from typing import Annotated, Any, Literal

import typer

from comprehensum.cli.options import (
    FORMAT_HELP,
    Output,
    Paths,
    Section,
    TextField,
    Where,
    option,
    summary_options,
)
from comprehensum.cli.progress import progress
from comprehensum.strategies import THEMES
from comprehensum_shared.errors import OptionError

Known = Annotated[list[str] | None, option("PATH", "Leave out what this file or folder says. Repeatable.")]
FullSources = Annotated[bool, option("", "Put all of every source in the report.", "--full-sources")]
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
    where: Where = None,
    format: Format = None,
    output: Output = None,
    full_sources: FullSources = False,
) -> None:
    """Summarize files or folders in their own sentences."""
    from comprehensum.cli.exchange import Exchange
    from comprehensum.options import check_options

    protected = [*(known or []), *map(options.get, ("tokenizer", "encoder", "models"))]
    exchange = Exchange(paths, output, format, protected)
    if "encoder" in options and "query" not in options and options.get("strategy") != THEMES:
        raise OptionError("--encoder matches a query; add --query, or -s themes")
    # A slip in the call should not wait for a thousand PDFs to be read.
    check_options(known=known or None, **options)
    if full_sources and exchange.format != "html":
        raise OptionError("--full-sources is for the report; add -o report.html")
    documents = exchange.documents(section=section, text_field=text_field, where=where)
    seen = exchange.read(known, text_field=text_field).documents if known else None
    with progress("Summarizing") as advance:
        from comprehensum import api

        if "encoder" in options:
            from comprehensum.encoder import load_encoder

            options["encoder"] = partial(load_encoder(options["encoder"]), progress=advance)
        summary = api.summarize(documents, known=seen, **options)
    exchange.deliver(
        summary, documents, title=options.get("query"), where=where or (), full_sources=full_sources
    )
