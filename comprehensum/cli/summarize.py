"""`comp summarize`."""

from typing import Any

from comprehensum.cli.console import say
from comprehensum.cli.options import Paths, Section, TextField, summary_options


@summary_options
def summarize(
    paths: Paths, *, options: dict[str, Any], section: Section = None, text_field: TextField = None
) -> None:
    """Summarize files or folders in their own sentences."""
    from comprehensum import api
    from comprehensum.readers import read_all

    summary = api.summarize(read_all(paths, section=section, text_field=text_field).documents, **options)
    for note in summary.notes:
        say(note)
    print(summary.text)
