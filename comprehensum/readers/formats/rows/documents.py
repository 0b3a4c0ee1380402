"""One document a row, with the row's other columns as its metadata."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import Any

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.fields import Record
from comprehensum.readers.formats.rows.cell_markup import without_markup
from comprehensum.readers.formats.rows.columns import Columns, listed
from comprehensum.readers.formats.rows.dating import column_dates
from comprehensum.readers.formats.rows.nesting import locate, look_up
from comprehensum.readers.formats.rows.turns import with_turns
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document, Heading

Rows = Iterable[tuple[int, Record]]
"""Each with its number. A record becomes its document's metadata."""

_split_authors = lru_cache(maxsize=4096)(split_authors)


def to_documents(source: Source, rows: Rows, columns: Columns, sheet: str = "") -> list[Document]:
    where = f" in sheet {sheet!r}" * bool(sheet)
    if columns.unread:
        source.omissions.append(
            f"only the text of {listed(columns.unread)}{where}; to read it too, give --text-field"
            f" {','.join(columns.texts + columns.unread)!r}"
        )
    dates: Iterable[str | None] = repeat(None)
    if columns.date:
        rows = list(rows)
        dates, fault = column_dates([look_up(record, columns.date) for _, record in rows])
        if fault:
            source.omissions.append(f"only dates in {columns.date!r}{where}: {fault}")
    prefix = f"{source.id}:{sheet}:" if sheet else f"{source.id}:"
    return with_turns(list(_documents(source, zip(rows, dates, strict=False), columns, prefix)))


def _documents(
    source: Source, rows: Iterable[tuple[tuple[int, Record], str | None]], columns: Columns, prefix: str
) -> Iterator[Document]:
    names, _, title_name, author_name, _ = columns
    only = names[0] if len(names) == 1 else None
    lacking: list[int] = []
    for (number, record), date in rows:
        headings: tuple[Heading, ...] = ()
        spans = None
        if only and type(text := record.get(only)) is str:
            del record[only]
            if "<" in text or "&" in text:
                text = without_markup(text, source)
        elif cells := _take_cells(source, record, names, number):
            text, headings, spans = _joined(cells, labelled=not only)
        else:
            lacking.append(number)
            continue
        if text:
            title = _title(look_up(record, title_name), source) if title_name else None
            authors = _authors(look_up(record, author_name)) if author_name else ()
            yield Document(
                f"{prefix}{number}",
                text,
                title,
                headings,
                (),
                spans,
                date=date,
                authors=authors,
                metadata=record,
            )
    source.omit("line", lacking, f"no field {listed(names)}")


def _take_cells(source: Source, record: Record, names: list[str], number: int) -> dict[str, str | list[str]]:
    """Remove these fields. Each is a text, or a list of sentences."""
    cells: dict[str, str | list[str]] = {}
    for name in names:
        if place := locate(record, name):
            value = place[0].pop(place[1])
            if is_split(value):
                cells[name] = value
            elif isinstance(value, list | dict):
                raise InputError(f"line {number}: {name!r} does not hold text")
            else:
                cells[name] = without_markup(value, source) if isinstance(value, str) else ""
    return cells


def _joined(
    cells: dict[str, str | list[str]], *, labelled: bool
) -> tuple[str, tuple[Heading, ...], tuple[tuple[int, int], ...] | None]:
    """Text, headings and spans. Of several cells each stands under its name, so a con is cited as one."""
    if not labelled:
        (cell,) = cells.values()
        whole = Document("", cell) if isinstance(cell, str) else Document.from_sentences("", cell)
        return whole.text, (), whole.spans
    text, headings = "", []
    for name, cell in cells.items():
        if cell:
            headings.append(Heading(len(text), len(text) + len(name)))
            text += f"{name}\n\n{cell if isinstance(cell, str) else ' '.join(cell)}\n\n"
    return text.removesuffix("\n\n"), tuple(headings), None


def is_split(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _title(value: Any, source: Source) -> str | None:
    if not isinstance(value, str):
        return str(value) if type(value) is int else None
    return (
        " ".join((without_markup(value, source) if "<" in value or "&" in value else value).split()) or None
    )


def _authors(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list):
        return _split_authors(value) if isinstance(value, str) else ()
    names = (each.get("name") if isinstance(each, dict) else each for each in value)
    return tuple(name.strip() for name in names if isinstance(name, str) and name.strip())
