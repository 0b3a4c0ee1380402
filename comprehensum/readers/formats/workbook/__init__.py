"""Excel and OpenDocument workbooks, one document a row of each visible sheet."""

import json
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, groupby
from operator import itemgetter

from comprehensum.readers import limits
from comprehensum.readers.formats.prose import ends_sentence, is_prose_cell
from comprehensum.readers.formats.rows.columns import NoTextError
from comprehensum.readers.formats.rows.grid import Numbered, read_grid
from comprehensum.readers.formats.rows.memory import collector_paused
from comprehensum.readers.source import Source
from comprehensum.readers.workers import Worker, WorkerEndedError
from comprehensum_shared.errors import InputError, located
from comprehensum_shared.text.document import Document


@collector_paused()
def read(source: Source) -> list[Document]:
    sheets: dict[str, list[Document]] = {}
    unread: dict[str, str] = {}
    for sheet, rows in _sheets(_parsed(source)):
        with located(f"sheet {sheet!r}"):
            try:
                sheets[sheet] = read_grid(source, rows, sheet=sheet)
            except NoTextError as error:
                unread[sheet] = str(error)
    asides = [sheet for sheet, found in sheets.items() if _is_aside(found)]
    if source.text_field is None and len(asides) < len(sheets):
        unread |= {sheet: "a few labels, and no sentence" for sheet in asides if sheets.pop(sheet)}
    documents = list(chain.from_iterable(sheets.values()))
    causes = [f"sheet {sheet!r}: {cause}" for sheet, cause in unread.items()]
    if causes and not documents:
        raise InputError("; ".join(causes[:5]) + "; ..." * (len(causes) > 5))
    source.omissions += (f"only {cause}" for cause in causes)
    return documents


def _is_aside(documents: list[Document]) -> bool:
    """Such as a sheet that says when the others were exported."""
    return len(documents) <= 3 and not any(is_prose_cell(d.text) or ends_sentence(d.text) for d in documents)


def _parsed(source: Source) -> list[bytes]:
    """By another process: calamine aborts the one it runs in when a sheet asks for too much memory."""
    try:
        with closing(Worker()) as worker:
            parsed: list[bytes] = worker.read(f"{__name__}.cells:read_cells", source)
    except WorkerEndedError:
        raise InputError(
            f"over the limit of {limits.MAX_WORKBOOK_MEMORY / limits.MB:g} MB of memory for a workbook;"
            " delete any stray cell far from its table, or save the sheet as CSV"
        ) from None
    return parsed


def _sheets(parsed: list[bytes]) -> Iterator[tuple[str, Iterator[Numbered]]]:
    for sheet, batches in groupby(map(json.loads, parsed), itemgetter(0)):
        yield sheet, (row for _, rows in batches for row in rows)
