"""Which reader takes which file."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import NamedTuple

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
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".csv": "tables",
    ".tsv": "tables",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
"""Extension to module of this package. Each module has `read(source) -> list[Document]`."""

_UNREAD_MARKUP = {".eml", ".ipynb", ".json", ".mht", ".mhtml", ".ps", ".rtf", ".svg", ".tex", ".xml"}
"""These would pass for plain text, and fill a summary with their markup."""


class Source(NamedTuple):
    """What a reader is given. Its errors give the cause alone; the caller adds the file's name."""

    id: str
    data: bytes
    text_field: str | None
    omissions: list[str]

    def omit(self, unit: str, numbers: list[int], cause: str) -> None:
        """Tell the user of any pages or lines that gave nothing, though the rest of the file did."""
        if numbers:
            listed = ", ".join(map(str, numbers[:10])) + f" and {len(numbers) - 10} more" * (
                len(numbers) > 10
            )
            self.omissions.append(f"only {unit}{'s' * (len(numbers) > 1)} {listed}: {cause}")


def format_of(name: str, *, named: bool) -> str | None:
    """The module that reads this file, if any. A file that the user named is given a try as plain text."""
    _, dot, ending = name.lower().rpartition(".")
    extension = dot + ending if dot and not ending.isdigit() else ""
    return READERS.get(extension, PLAIN if named and extension not in _UNREAD_MARKUP else None)


@cache
def reader(module: str) -> Callable[[Source], list[Document]]:
    read: Callable[[Source], list[Document]] = import_module(f"{__package__}.{module}").read
    return read
