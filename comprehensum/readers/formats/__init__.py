"""Which reader takes which file."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name

from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document

PLAIN = "plain"

READERS = {
    "": PLAIN,
    ".txt": PLAIN,
    ".text": PLAIN,
    ".pdf": "pdf",
    ".html": "web",
    ".htm": "web",
    ".xhtml": "web",
    ".docx": "word",
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".eml": "eml",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".csv": "tables",
    ".tsv": "tables",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".xlsb": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
"""Extension to module of this package. Each module has `read(source) -> list[Document]`."""

_UNREAD_MARKUP = {".ipynb", ".json", ".mht", ".mhtml", ".ps", ".rtf", ".svg", ".tex", ".xml"}
"""These would pass for plain text, and fill a summary with their markup."""


def format_of(name: str, *, named: bool) -> str | None:
    """The module that reads this file, if any. A file that the user named is given a try as plain text."""
    _, dot, ending = name.lower().rpartition(".")
    extension = dot + ending if dot and not ending.isdigit() else ""
    return READERS.get(extension, PLAIN if named and extension not in _UNREAD_MARKUP else None)


def name_of_reader(module: str) -> str:
    return f"{__package__}.{module}:read"


@cache
def reader(module: str) -> Callable[[Source], list[Document]]:
    read: Callable[[Source], list[Document]] = resolve_name(name_of_reader(module))
    return read
