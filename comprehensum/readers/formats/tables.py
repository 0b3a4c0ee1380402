"""CSV and TSV, one document a row. Rows are numbered as a spreadsheet shows them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from comprehensum.readers import limits
from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.collector import collector_paused
from comprehensum.readers.formats.columns import (
    SAMPLE_ROWS,
    is_text_name,
    plain_name,
    text_column,
    word_count,
)
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

# The limit is the whole process's, so it is only ever raised. Its default is shorter than a long article.
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))

_SEPARATORS = "\t;|,"
"""A tie goes to the one that is rarest in prose."""
_SAMPLE_CHARS = 1_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_NUMBER = re.compile(r"\W*\d[\d\W]*(?:T[\d\W]+Z?)?")

Row = list[str]


@collector_paused()
def read(source: Source) -> list[Document]:
    text = decode(source.data)
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    separator = hint[1] if hint else _separator(text[:_SAMPLE_CHARS])
    try:
        return _documents(source, text, separator, quoted=True)
    except csv.Error as error:
        if separator not in ("\t", None):
            raise InputError(str(error)) from None
    # Many writers of TSV, and of one text a line, quote nothing: a quotation mark there is just text.
    return _documents(source, text, separator, quoted=False)


def _documents(source: Source, text: str, separator: str | None, *, quoted: bool) -> list[Document]:
    rows = _rows(text, separator, quoted=quoted)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not any(map(_extent, sample)):
        return []
    first, names = _header(sample, source.text_field)
    values = {name: [row[at] for row in sample[first:] if at < len(row)] for at, name in enumerate(names)}
    if not any(map(_extent, sample[first:])):
        raise InputError("a header with no rows under it")
    column, width = names.index(text_column(values, source.text_field)), len(names)
    header = sample[first - 1] if first else None
    documents, number = [], first
    for part in (sample[first:], rows):
        for row in part:
            number += 1
            if len(row) > width and _extent(row) > width:
                raise InputError(
                    f"row {number} has {_extent(row)} cells where the table has {width};"
                    f" put quotes around text that holds {separator!r}"
                )
            if column < len(row) and (cell := row[column].strip()) and row != header:
                documents.append(Document(f"{source.id}:{number}", cell))
    return documents


def _rows(text: str, separator: str | None, *, quoted: bool, strict: bool = True) -> Iterator[Row]:
    """With no separator, each row is one cell."""
    rows = csv.reader(
        io.StringIO(text),
        delimiter=separator or "\0",
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )
    line = 0
    try:
        for row in rows:
            yield row
            line = rows.line_num
    except csv.Error:
        raise csv.Error(f"line {line + 1}: a quoted cell is not closed, or has a bare quote inside") from None


def _separator(text: str) -> str | None:
    """The one that cuts the most rows into the same number of cells. None for a single column."""
    best, best_score = None, (0.0, False)
    for separator in _SEPARATORS:
        if separator not in text:
            continue
        rows = [row for row in islice(_rows(text, separator, quoted=True, strict=False), 200) if any(row)]
        split = [row for row in rows if len(row) > 1]
        if not split:
            continue
        width, count = Counter(map(len, split)).most_common(1)[0]
        table = rows[rows.index(split[0]) :]
        share = count / len(table)
        # In prose a space follows a comma or a semicolon. In a table it does so in the header too.
        spaced = text.count(f"{separator} ") >= 0.9 * text.count(separator) and separator != "\t"
        labels = len(split[0]) == width and all(_is_label(cell) for cell in split[0])
        if (spaced and not (labels and share >= 0.9 and count > 1)) or len(split) * 3 < len(rows):
            continue
        if (score := (round(count / len(rows), 1), not spaced)) > best_score:
            best, best_score = separator, score
    return best


def _header(sample: list[Row], wanted: str | None) -> tuple[int, list[str]]:
    """Where the data starts, and a distinct name for each column. Titles above the header are passed over."""
    filled = [at for at, row in enumerate(sample) if _extent(row)]
    usual = Counter(_extent(sample[at]) for at in filled).most_common(1)[0][0]
    top = next(at for at in filled if _extent(sample[at]) >= usual)
    # A title is as wide as a table of one column, or as rows whose last cells are mostly empty.
    for at in filled[filled.index(top) + 1 :][:8]:
        above, row = sample[top], sample[at]
        named = wanted is not None and plain_name(wanted) in set(map(plain_name, row)) - set(
            map(plain_name, above)
        )
        wider = _extent(row) > _extent(above) and all(map(_is_label, row))
        usual_name = usual == 1 and is_text_name(row[0]) and not any(map(is_text_name, above))
        if named or wider or usual_name:
            top = at
    row = sample[top]
    names = [cell.strip() for cell in row[: _extent(row)]]
    is_named = wanted is not None and plain_name(wanted) in map(plain_name, names)
    if not is_named and _is_data(names, sample[top + 1 :]):
        return top, [str(at + 1) for at in range(max(map(_extent, sample)))]
    names += [""] * (len(row) - len(names))
    return top + 1, [
        name if name and name not in names[:at] else f"{name} {at + 1}".strip()
        for at, name in enumerate(names)
    ]


def _is_data(row: Row, below: list[Row]) -> bool:
    """Whether a table opens with data, having no header."""
    numeric = [
        bool(_NUMBER.fullmatch(cell))
        for at, cell in enumerate(row)
        if cell and (column := [other[at] for other in below[:50] if at < len(other) and other[at]])
        if all(map(_NUMBER.fullmatch, column))
    ]
    if numeric:
        return all(numeric)
    return any(
        word_count(cell) >= 5 or cell.endswith((".", "!")) for cell in row if not cell.endswith(("?", ":"))
    )


def _is_label(cell: str) -> bool:
    return word_count(cell) <= 3 and not cell.endswith((".", "!")) and not _NUMBER.fullmatch(cell)


def _extent(row: Row) -> int:
    """How many cells it has, up to its last that is not empty."""
    extent = len(row)
    while extent and not row[extent - 1].strip():
        extent -= 1
    return extent
