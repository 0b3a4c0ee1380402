"""A reader's marks on the sentences of clusters. They hold no text, so they can be shared where it cannot."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from comprehensum.readers.fields import Record, as_id, as_list, as_text
from comprehensum.readers.json_lines import parse_lines
from comprehensum_shared.errors import InputError


class Mark(NamedTuple):
    checksum: int
    worth: int
    """0 junk, 1 an aside, 2 useful, 3 a key fact."""
    letters: str
    """Among them, "r" for a reference that dangles, and "o" for a good opening."""
    restates: list[int]
    """The places of other marks."""


class Marked(NamedTuple):
    """Each sentence but the first was judged as if it came right after the first."""

    source: str
    """The name of a file of clusters, without its extension; or "" where `id` names a file to read."""
    id: str
    marks: list[Mark]


def checksum(sentence: str) -> int:
    return crc32(sentence.encode())


def read_marks(path: Path) -> Iterator[Marked]:
    return parse_lines(path, _marked)


def _marked(record: Record) -> Marked:
    rows = as_list(record.get("marks"), '"marks"')
    for row in rows:
        is_mark = isinstance(row, list) and list(map(type, row)) == [int, int, str, list]
        if not is_mark or not all(place in range(len(rows)) for place in row[3]):
            raise InputError('a mark is [checksum, worth, "letters", [the places of the marks it restates]]')
    return Marked(
        as_text(record.get("set", ""), '"set"'), as_id(record.get("id")), [Mark(*row) for row in rows]
    )
