"""What `summarize` and `analyze` share: documents in, a result out."""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from comprehensum.cli.console import say
from comprehensum.cli.destination import check_output, write_output
from comprehensum.cli.progress import progress
from comprehensum.cli.receipts import is_result
from comprehensum.readers import Reading, Skipped, read_all
from comprehensum.readers.files import STANDARD_INPUT, find_files
from comprehensum.render.citations import uncited
from comprehensum.render.json import to_json
from comprehensum.render.markdown import to_markdown
from comprehensum.render.text import to_text
from comprehensum.render.wording import kind_of
from comprehensum.results import Analysis, Summary
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.text.document import Document

_EXTENSIONS = {"text": ".txt .text", "json": ".json", "markdown": ".md .markdown", "html": ".html .htm"}
FORMATS = {extension: format for format, listed in _EXTENSIONS.items() for extension in listed.split()}
WIDEST_LINE = 100
Result = Summary | Analysis


class Exchange:
    def __init__(
        self, paths: list[str], output: Path | None, format: str | None, protected: list[Any]
    ) -> None:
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
        self.paths, self.output, self.skipped = paths, output, list[Skipped]()
        self.format = format or FORMATS.get(extension, "text")

    def documents(self, **options: Any) -> list[Document]:
        """The input, less any earlier result that lies in its folders: a summary is no source."""
        reading = self.read(self.paths, **options)
        results = set(filter(is_result, reading.files))
        found = find_files(self.paths, self.output) if results else []
        earlier = {file.id: file.label for file in found if not file.named and Path(file.path) in results}
        documents = [document for document in reading.documents if document.id not in earlier]
        if not documents:
            raise InputError(f"{', '.join(self.paths)}: nothing to read but earlier results of comp")
        dropped = (earlier[document.id] for document in reading.documents if document.id in earlier)
        self._skip([Skipped(file, "an earlier result of comp") for file in dropped])
        return documents

    def read(self, paths: list[str], **options: Any) -> Reading:
        # A bar would run over what is being typed, or over what the command before the pipe shows.
        with nullcontext() if STANDARD_INPUT in paths else progress("Reading") as advance:
            reading = read_all(paths, exclude=self.output, progress=advance, **options)
        self._skip(reading.skipped)
        return reading

    def deliver(
        self,
        result: Result,
        documents: list[Document],
        title: str | None = None,
        where: Sequence[str] = (),
        **options: bool,
    ) -> None:
        # On a screen, the text itself opens with a doubt.
        is_shown = isinstance(result, Summary) and result.doubt and self._is_on_screen
        for note in result.notes[bool(is_shown) :]:
            say(note)
        if isinstance(result, Summary) and self.format == "text" and not self._is_on_screen:
            for line in uncited(result):  # Bare text has no place for them.
                say(f"not cited: {line}")
        title = (title or self._title(result)) + f" ({', '.join(where)})" * bool(where)
        with progress("Writing"):
            text = self._render(result, documents, title, **options)
        if self.output is None:
            sys.stdout.write(text)
        else:
            write_output(self.output, text, self.paths)

    @property
    def _is_on_screen(self) -> bool:
        return self.output is None and sys.stdout.isatty()

    def _skip(self, files: Sequence[Skipped]) -> None:
        for skipped in files:
            verb, rest = skipped.words()
            say(f"{verb.lower()} {skipped.file}{rest}")
        self.skipped += files

    def _render(self, result: Result, documents: list[Document], title: str, **options: bool) -> str:
        if self.format == "json":
            return to_json(result, skipped=self.skipped)
        if self.format == "html":
            from comprehensum.render.report import to_html

            return to_html(result, documents, title=title, skipped=self.skipped, **options)
        if self.format == "markdown" and isinstance(result, Summary):
            return to_markdown(result)
        width = min(shutil.get_terminal_size().columns, WIDEST_LINE) if self._is_on_screen else None
        return to_text(result, width)

    def _title(self, result: Result) -> str:
        kind = kind_of(result)
        if len(self.paths) > 1 or STANDARD_INPUT in self.paths:
            return kind
        return f"{kind} {'on' if kind == 'Update' else 'of'} {Path(os.path.abspath(self.paths[0])).name}"  # noqa: PTH100
