"""`comp analyze`."""

from typing import Annotated, Literal

import typer

from comprehensum.cli.options import FORMAT_HELP, Language, Models, Output, Paths, Section, TextField, Where
from comprehensum.cli.progress import progress
from comprehensum_shared.errors import OptionError

Format = Annotated[
    Literal["text", "json", "html"] | None, typer.Option(case_sensitive=False, help=FORMAT_HELP)
]


def analyze(
    paths: Paths,
    *,
    language: Language = None,
    models: Models = None,
    section: Section = None,
    text_field: TextField = None,
    where: Where = None,
    format: Format = None,
    output: Output = None,
) -> None:
    """Show which sentences stand alone, and what the others need."""
    from comprehensum.cli.exchange import Exchange

    exchange = Exchange(paths, output, format, [models])
    if exchange.format == "markdown":
        raise OptionError(f"{output}: an analysis is written as .txt, .json or .html")
    documents = exchange.documents(section=section, text_field=text_field, where=where)
    with progress("Analyzing"):
        from comprehensum import api

        analysis = api.analyze(documents, language=language, models=models)
    exchange.deliver(analysis, documents)
