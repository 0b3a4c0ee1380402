"""Rows of cells, from CSV or a workbook: the header, and the records under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from comprehensum.readers.fields import Record
from comprehensum.readers.formats.rows.columns import (
    SAMPLE_ROWS,
    NoTextError,
    choose_columns,
    is_text_name,
    named_columns,
    word_count,
)
from comprehensum.readers.formats.rows.documents import to_documents
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_NUMBER = re.compile(r"\W*\d[\d\W]*(?:T[\d\W]+Z?)?")

Row = list[str]
Numbered = tuple[int, list[Any]]


def read_grid(
    source: Source, rows: Iterator[Numbered], *, sheet: str = "", separator: str = ""
) -> list[Document]:
    """A CSV file has a `separator`. There a cell beyond the header's is a fault, and in a sheet it is not."""
    opening = list(islice((row for row in rows if any(str(cell).strip() for cell in row[1])), SAMPLE_ROWS))
    if not opening:
        return []
    sample = [[str(cell) for cell in row] for _, row in opening]
    first, names = _header(sample, source.text_field)
    if first == len(sample):
        raise NoTextError("a header with no rows under it")
    if sheet:
        names = _distinct(names + [""] * (max(map(len, sample)) - len(names)))
    body = opening[first:]
    values = {
        name: [row[at] for _, row in body if at < len(row) and isinstance(row[at], str)]
        for at, name in enumerate(names)
    }
    columns = choose_columns(values, source.text_field)
    header = opening[first - 1][1] if first else None
    records = _records(chain(body, rows), names, header, columns.texts, separator)
    return to_documents(source, records, columns, sheet)


def _records(
    rows: Iterable[Numbered], names: list[str], header: list[Any] | None, texts: list[str], separator: str
) -> Iterator[tuple[int, Record]]:
    """Of the rows that hold text. An empty cell is no field."""
    width = len(names)
    for number, row in rows:
        record = dict(zip(names, row, strict=False))
        if len(row) > width and not separator:
            record |= {str(at): cell for at, cell in enumerate(row[width:], width + 1)}
        elif len(row) > width and _extent(row) > width:
            raise InputError(
                f"row {number} has {_extent(row)} cells where the table has {width};"
                f" put quotes around text that holds {separator!r}"
            )
        if "" in row:
            record = {name: cell for name, cell in record.items() if cell != ""}
        has_text = False
        for name in texts:
            if name in record:
                record[name], has_text = str(record[name]).strip(), True
        if has_text and row != header:
            yield number, record


def _header(sample: list[Row], wanted: str | None) -> tuple[int, list[str]]:
    """Where the data starts, and a distinct name for each column. Titles above the header are passed over."""
    filled = [at for at, row in enumerate(sample) if _extent(row)]
    usual = Counter(_extent(sample[at]) for at in filled).most_common(1)[0][0]
    top = next(at for at in filled if _extent(sample[at]) >= usual)
    # A title is as wide as a table of one column, or as rows whose last cells are mostly empty.
    for at in filled[filled.index(top) + 1 :][:8]:
        above, row = sample[top], sample[at]
        named = wanted is not None and named_columns(row, wanted) and not named_columns(above, wanted)
        wider = _extent(row) > _extent(above) and all(map(is_label, row))
        usual_name = usual == 1 and is_text_name(row[0]) and not any(map(is_text_name, above))
        if named or wider or usual_name or _is_second_header(above, row, sample[at + 1 :]):
            top = at
    row = sample[top]
    names = [cell.strip() for cell in row[: _extent(row)]]
    is_named = wanted is not None and named_columns(names, wanted)
    if not is_named and _is_data(names, sample[top + 1 :]):
        return top, [str(at + 1) for at in range(max(map(_extent, sample)))]
    return top + 1, _distinct(names + [""] * (len(row) - len(names)))


def _distinct(names: list[str]) -> list[str]:
    """An empty or repeated name takes its column's number, and again while another column is called so."""
    given, distinct = set(names), dict[str, None]()
    for number, name in enumerate(names, 1):
        own = name
        while not own or own in distinct or (own != name and own in given):
            own = f"{own} {number}".strip()
        distinct[own] = None
    return list(distinct)


def _is_second_header(above: Row, row: Row, below: list[Row]) -> bool:
    """Whether the row above only names groups of columns, so that it has gaps or repeats."""
    if (
        not below
        or not all(cell and is_label(cell) for cell in row)
        or len(set(filter(None, above))) >= len(row)
    ):
        return False
    return any(map(is_text_name, row)) or any(_is_numeric(below, at) for at in range(len(row)))


def _is_numeric(rows: list[Row], at: int) -> bool:
    column = [row[at] for row in rows[:50] if at < len(row) and row[at]]
    return bool(column) and all(map(_NUMBER.fullmatch, column))


def _is_data(row: Row, below: list[Row]) -> bool:
    """Whether a table opens with data, having no header."""
    numeric = [
        bool(_NUMBER.fullmatch(cell)) for at, cell in enumerate(row) if cell and _is_numeric(below, at)
    ]
    if numeric:
        return all(numeric)
    return any(
        word_count(cell) >= 5 or cell.endswith((".", "!")) for cell in row if not cell.endswith(("?", ":"))
    )


def is_label(cell: str) -> bool:
    return word_count(cell) <= 3 and not cell.endswith((".", "!")) and not _NUMBER.fullmatch(cell)


def _extent(row: Row) -> int:
    """How many cells it has, up to its last that is not empty."""
    extent = len(row)
    while extent and not row[extent - 1].strip():
        extent -= 1
    return extent
