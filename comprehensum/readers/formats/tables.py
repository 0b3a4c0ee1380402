"""CSV and TSV, one document a row. Rows are numbered as a spreadsheet shows them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from comprehensum.readers import limits
from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.rows.grid import Row, is_label, read_grid
from comprehensum.readers.formats.rows.memory import collector_paused, lines_of
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

# The limit is the whole process's, so it is only ever raised. Its default is shorter than a long article.
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))

_SEPARATORS = "\t;|,"
"""A tie goes to the one that is rarest in prose."""
_SAMPLE_CHARS = 1_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


@collector_paused()
def read(source: Source) -> list[Document]:
    text = decode(source.data)
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    separator = hint[1] if hint else _separator(text[:_SAMPLE_CHARS])
    utf_8 = text.encode()
    del text
    try:
        return _documents(source, utf_8, separator, quoted=True)
    except csv.Error as error:
        if separator not in ("\t", None):
            raise InputError(str(error)) from None
    source.omissions.clear()
    source.left_out.clear()
    # Many writers of TSV, and of one text a line, quote nothing: a quotation mark there is just text.
    return _documents(source, utf_8, separator, quoted=False)


def _documents(source: Source, utf_8: bytes, separator: str | None, *, quoted: bool) -> list[Document]:
    return read_grid(
        source, enumerate(_rows(utf_8, separator, quoted=quoted), 1), separator=separator or "\0"
    )


def _rows(utf_8: bytes, separator: str | None, *, quoted: bool, strict: bool = True) -> Iterator[Row]:
    """With no separator, each row is one cell."""
    rows = csv.reader(
        lines_of(utf_8),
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
        rows = list(filter(any, islice(_rows(text.encode(), separator, quoted=True, strict=False), 200)))
        split = [row for row in rows if len(row) > 1]
        if not split:
            continue
        width, count = Counter(map(len, split)).most_common(1)[0]
        table = rows[rows.index(split[0]) :]
        share = count / len(table)
        # In prose a space follows a comma or a semicolon. In a table it does so in the header too.
        spaced = text.count(f"{separator} ") >= 0.9 * text.count(separator) and separator != "\t"
        labels = len(split[0]) == width and all(is_label(cell) for cell in split[0])
        if (spaced and not (labels and share >= 0.9 and count > 1)) or len(split) * 3 < len(rows):
            continue
        if (score := (round(count / len(rows), 1), not spaced)) > best_score:
            best, best_score = separator, score
    return best
