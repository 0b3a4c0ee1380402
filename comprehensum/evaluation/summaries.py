"""Files of summaries: the output of `comp batch`, or lines of {"system"?, "id", "summary"}."""

import os
from functools import partial
from pathlib import Path

from comprehensum.readers.fields import Record, as_id, as_text, as_texts
from comprehensum.readers.files import name_of
from comprehensum.readers.json_lines import parse_lines
from comprehensum.render.json import check_format
from comprehensum_shared.errors import InputError


def read_summaries(*paths: str | os.PathLike[str]) -> dict[str, dict[str, str | None]]:
    """Each system's summaries by cluster id, with None where it failed.

    Lines that name no system belong to one named after their file.
    """
    systems: dict[str, dict[str, str | None]] = {}
    stems = [Path(path).stem for path in paths]

    def add(record: Record, unnamed: str) -> None:
        check_format(record)
        system = as_text(record.get("system") or unnamed, '"system"')
        summaries = systems.setdefault(system, {})
        if record.get("error") and record.get("id") is None:
            return  # Its cluster, whichever it is, counts as missing.
        if (id := as_id(record.get("id"))) in summaries:
            raise InputError(f"a second summary of {id!r} from {system!r}")
        summaries[id] = None if record.get("error") else _text(record)

    for path in map(Path, paths):
        unnamed = path.stem if stems.count(path.stem) == 1 else str(path)
        if not list(parse_lines(path, partial(add, unnamed=unnamed))):
            raise InputError(f"{name_of(path)}: no summaries; it is empty")
    return systems


def _text(record: Record) -> str | None:
    field = next((name for name in ("summary", "text") if name in record), None)
    if field is None:
        raise InputError('expected a "summary" or a "text"; give the clusters first, then the summaries')
    return None if record[field] is None else " ".join(as_texts(record[field], f'"{field}"'))
