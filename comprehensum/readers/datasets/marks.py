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
    letters: str
    """N a bare name, R a loose reference, T a time that misleads, A an aside, J junk, P a repeat.

    A small letter is a near miss. O is a good opening, C a paper's contribution, and K a key fact.
    For the model of meetings, D is a decision, A an action and R a reason. For a survey's opener,
    D defines the papers' topic and O names it.
    """
    restates: list[int]
    """The places of other marks."""


class Marked(NamedTuple):
    source: str
    """The name of a file of clusters, without its extension; or "" where `id` names a file to read."""
    id: str
    marks: list[Mark]
    is_summary: bool
    """Whether they were read in order, with edits. If not, each was read as if it came after the first."""
    is_of_roles: bool = False
    """Whether they were read only for O and C."""


def checksum(sentence: str) -> int:
    return crc32(sentence.encode())


def read_marks(path: Path) -> Iterator[Marked]:
    return parse_lines(path, _marked)


def _marked(record: Record) -> Marked:
    rows = as_list(record.get("marks"), '"marks"')
    for row in rows:
        is_mark = isinstance(row, list) and list(map(type, row)) == [int, str, list]
        if not is_mark or not all(place in range(len(rows)) for place in row[2]):
            raise InputError('a mark is [checksum, "letters", [the places of the marks it restates]]')
    source, marks = as_text(record.get("set", ""), '"set"'), [Mark(*row) for row in rows]
    return Marked(
        source, as_id(record.get("id")), marks, record.get("summary") is True, record.get("roles") is True
    )
