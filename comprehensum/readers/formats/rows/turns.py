"""Who says each row of a transcript's table, and when."""

import re
from dataclasses import replace

from comprehensum.readers.formats.rows.columns import SAMPLE_ROWS, plain_name
from comprehensum.readers.formats.speech import CLOCK, as_clock, seconds
from comprehensum_shared.text.document import Document, Turn

_ROLES = (r"speaker(?: ?(?:name|label|id))?", r"start(?: ?time)?|time(?: ?stamp)?", r"end(?: ?time)?")
_TIME = re.compile(rf"{CLOCK}|\d{{1,8}}(?:[.,]\d+)?")
_FASTEST, _SLOWEST = 0.01, 0.5
"""Speech, in seconds a character."""


def with_turns(rows: list[Document]) -> list[Document]:
    sample = rows[:SAMPLE_ROWS]
    names = {
        name: plain_name(name) for name in dict.fromkeys(name for row in sample for name in row.metadata)
    }
    speaker, start, end = (next((n for n in names if re.fullmatch(role, names[n])), "") for role in _ROLES)
    if not speaker and not (start and end):
        return rows
    times = [time for row in sample for name in (start, end) if (time := _time(row, name))] or ["0"]
    first, last = min(map(seconds, times)), max(map(seconds, times))
    pace = (last - first) / sum(len(row.text) for row in sample)
    # Whisper counts in milliseconds, which only their size tells from seconds.
    unit = 1000 if all(map(str.isdigit, times)) and pace > 1000 * _FASTEST else 1
    from_the_start = first / unit < 60
    starts = [seconds(_time(row, start) or "0") for row in sample]
    is_speech = starts == sorted(starts) and _FASTEST < pace / unit < _SLOWEST
    if not speaker and not (is_speech and (from_the_start or ":" not in times[0])):
        return rows  # Events and spans of text start and end too.

    def turn(row: Document) -> Turn:
        time = _time(row, start)
        if time and (from_the_start or not re.fullmatch(r"\d+:\d\d", time)):  # Or it may be the time of day.
            time = as_clock(int(seconds(time) / unit))
        return Turn(0, _cell(row, speaker) or None, time or None)

    return [replace(row, turns=(turn(row),)) for row in rows]


def _cell(row: Document, name: str) -> str:
    value = row.metadata.get(name) if name else None
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _time(row: Document, name: str) -> str:
    return cell if _TIME.fullmatch(cell := _cell(row, name)) else ""
