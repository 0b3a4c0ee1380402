"""What `summarize` and `analyze` share: documents in, a result out."""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from comprehensum.cli.console import say
from comprehensum.cli.destination import check_output, write_output
from comprehensum.cli.progress import progress
from comprehensum.cli.receipts import is_result
from comprehensum.readers import Reading, Skipped, read_all
from comprehensum.readers.files import STANDARD_INPUT, find_files
from comprehensum.render.json import to_json
from comprehensum.render.markdown import to_markdown
from comprehensum.render.text import to_text
from comprehensum.results import Analysis, Summary
from comprehensum_shared.document import Document
from comprehensum_shared.errors import InputError, OptionError

FORMATS = {
    ".txt": "text",
    ".text": "text",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}
WIDEST_LINE = 100


@dataclass
class Exchange:
    paths: list[str]
    output: Path | None
    format: str
    text_field: str | None
    skipped: list[Skipped] = field(default_factory=list)

    @classmethod
    def checked(
        cls,
        paths: list[str],
        output: Path | None,
        format: str | None,
        text_field: str | None,
        protected: Sequence[str | Path | None],
    ) -> "Exchange":
        """Settle the format and the output before any work. `protected` are the command's other inputs."""
        if STANDARD_INPUT in paths and STANDARD_INPUT in protected:
            raise OptionError("standard input can be read only once")
        if output == Path("-"):
            output = None
        if output is not None:
            check_output(output, paths, [path for path in protected if path is not None])
        extension = output.suffix.lower() if output else ""
        if format is None and extension and extension not in FORMATS:
            raise OptionError(f"{output}: end the output in .txt, .json, .md or .html, or give --format")
        return cls(paths, output, format or FORMATS.get(extension, "text"), text_field)

    def documents(self, section: str | None) -> list[Document]:
        """The input, less any earlier result that lies in its folders: a summary is no source."""
        reading = self.read(self.paths, section)
        results = set(filter(is_result, reading.files))
        found = find_files(self.paths, self.output) if results else []
        earlier = {file.id: file.label for file in found if not file.named and Path(file.path) in results}
        documents = [document for document in reading.documents if document.id not in earlier]
        if not documents:
            raise InputError(f"{', '.join(self.paths)}: nothing to read but earlier results of comp")
        dropped = (earlier[document.id] for document in reading.documents if document.id in earlier)
        self._skip([Skipped(file, "an earlier result of comp") for file in dropped])
        return documents

    def read(self, paths: list[str], section: str | None = None) -> Reading:
        # A bar would run over what is being typed, or over what the command before the pipe shows.
        with nullcontext() if STANDARD_INPUT in paths else progress("Reading") as advance:
            reading = read_all(
                paths, section=section, text_field=self.text_field, exclude=self.output, progress=advance
            )
        self._skip(reading.skipped)
        return reading

    def deliver(
        self, result: Summary | Analysis, documents: list[Document], title: str | None = None
    ) -> None:
        for note in result.notes:
            say(note)
        with progress("Writing"):
            text = self._render(result, documents, title)
        if self.output is None:
            sys.stdout.write(text)
        else:
            write_output(self.output, text, self.paths)

    def _skip(self, files: Sequence[Skipped]) -> None:
        for file, reason in files:
            say(f"skipped {file}: {reason}")
        self.skipped += files

    def _render(self, result: Summary | Analysis, documents: list[Document], title: str | None) -> str:
        if self.format == "json":
            return to_json(result, skipped=self.skipped)
        if self.format == "html":
            from comprehensum.render.report import to_html

            return to_html(result, documents, title=title or self._title(result), skipped=self.skipped)
        if self.format == "markdown" and isinstance(result, Summary):
            return to_markdown(result)
        for_a_person = self.output is None and sys.stdout.isatty()
        return to_text(result, min(shutil.get_terminal_size().columns, WIDEST_LINE) if for_a_person else None)

    def _title(self, result: Summary | Analysis) -> str:
        kind = type(result).__name__
        if len(self.paths) > 1 or STANDARD_INPUT in self.paths:
            return kind
        return f"{kind} of {Path(os.path.abspath(self.paths[0])).name}"  # noqa: PTH100
