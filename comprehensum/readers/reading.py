"""Read every file, and account for each one that gives no document."""

import logging
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from comprehensum.readers import limits
from comprehensum.readers.files import STANDARD_INPUT, File, find_files
from comprehensum.readers.formats import PLAIN, READERS, format_of, reader
from comprehensum.readers.masthead import with_masthead
from comprehensum.readers.sections import keep_section, section_names
from comprehensum.readers.source import Source, faults_refused
from comprehensum.readers.spreading import parse, spread
from comprehensum.readers.where import Where, keep_rows, parse_where
from comprehensum.readers.workers import Worker
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.text.document import Document


class Skipped(NamedTuple):
    """A file that gave nothing, or lost some pages, and why."""

    file: str
    reason: str
    """Opens with "only" and names the part, where the rest was read."""

    def words(self) -> tuple[str, str]:
        """What to say before the file's name, and after it."""
        if self.reason.startswith("only "):
            return "Read", f", but left out {self.reason.removeprefix('only ')}"
        return "Skipped", f": {self.reason}"


@dataclass(frozen=True, slots=True)
class Reading:
    documents: list[Document]
    skipped: tuple[Skipped, ...]
    files: tuple[Path, ...]
    """Every file that was read or tried."""


def read(
    *paths: str | os.PathLike[str],
    section: str | None = None,
    text_field: str | None = None,
    where: Where | None = None,
) -> list[Document]:
    """The documents in files, folders or "-" (standard input). Skipped files are logged as warnings.

    `section` keeps one section of each document. `text_field` names the column of a table, or the field of
    JSON lines, that holds the text. `where` keeps the rows that meet a condition such as "rating<3", or each
    of several.
    """
    reading = read_all(paths, section=section, text_field=text_field, where=where)
    for skipped in reading.skipped:
        verb, rest = skipped.words()
        logging.getLogger("comprehensum").warning("%s %s%s", verb, skipped.file, rest)
    return reading.documents


def read_all(
    paths: Iterable[str | os.PathLike[str]],
    *,
    section: str | None = None,
    text_field: str | None = None,
    where: Where | None = None,
    exclude: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Reading:
    """As `read`, with an account of the files. `exclude` is the output file; `progress` gets (done, total).

    A named file that cannot be read is an InputError, and so is finding no document at all.
    """
    given = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if not given:
        raise OptionError("give at least one file or folder, or - for standard input")
    if section is not None and not section.strip():
        raise OptionError("the section's name is empty")
    conditions = parse_where(where)
    files = find_files(given, exclude)
    formats = [format_of(file.name, named=file.named) for file in files]
    for file in files:
        if file.named and file.fault:  # Before the long work, not after it.
            raise InputError(f"{file.label}: {file.fault}")
    # Plain text is counted unread, so that too much of it is refused at once.
    counted = [
        file.size if format == PLAIN and file.size <= limits.MAX_FILE_BYTES else 0
        for file, format in zip(files, formats, strict=True)
    ]
    total = sum(counted)
    _check_total(total)

    documents: list[Document] = []
    skipped: list[Skipped] = []
    with spread(partial(_read_file, text_field=text_field), files, formats) as outcomes:
        for done, (file, outcome, size) in enumerate(zip(files, outcomes, counted, strict=True), 1):
            try:
                found, omissions = outcome()
            except InputError as error:
                if file.named:
                    raise InputError(f"{file.label}: {error}") from None
                skipped.append(Skipped(file.label, str(error)))
            else:
                skipped += (Skipped(file.label, omission) for omission in omissions)
                if not size:
                    total += sum(len(document.text) for document in found)
                    _check_total(total)
                if section is None:
                    documents += found
                elif kept := [part for document in found if (part := keep_section(document, section))]:
                    documents += kept
                else:
                    skipped.append(Skipped(file.label, f"no section {section!r} ({section_names(found)})"))
            if progress:
                progress(done, len(files))
    if not documents:
        raise InputError(_nothing_read(given, skipped))
    if any(each.turns for each in documents):  # Every email has one. Other input need not load this.
        from comprehensum.readers.formats.mail.copies import without_copies

        documents = without_copies(documents)
    tried = tuple(Path(file.path) for file in files if file.path != STANDARD_INPUT)
    return Reading(keep_rows(documents, conditions) if conditions else documents, tuple(skipped), tried)


def _read_file(
    file: File, format: str | None, worker: Worker | None, *, text_field: str | None
) -> tuple[list[Document], list[str]]:
    if format is None:
        raise InputError(file.fault or f"not a type that is read ({' '.join(filter(None, READERS))})")
    data = file.load()
    if not data:
        raise InputError("empty")
    source = Source(file.id, data, text_field)
    with faults_refused():
        documents = parse(format, source, worker) if worker else reader(format)(source)
    documents = [document for document in documents if document.text and not document.text.isspace()]
    if not documents:
        raise InputError("no text")
    if documents[0].id == file.id:  # A row does not take the date of the export that holds it.
        documents[0] = with_masthead(documents[0], file.name)
    return documents, source.notes(sum(len(each.text) for each in documents) if source.left_out else 0)


def _check_total(total: int) -> None:
    limits.check_size(total, limits.MAX_TEXT, "all the input's text")


def _nothing_read(paths: list[str], skipped: list[Skipped]) -> str:
    if not skipped:
        return f"{', '.join(paths)}: no files to read"
    first = f"{skipped[0].file}: {skipped[0].reason}"
    return first if len(skipped) == 1 else f"none of the {len(skipped)} files can be used; {first}"
