"""A column of dates. Whether the day or the month comes first is learned from all of it."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from comprehensum.readers.dates import parse_date

_TIME = re.compile(
    r"(?:T|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AaPp]\.?[Mm]\.?)?"
    r"(?: ?(?:Z|UTC|GMT|[ECMP][SD]T|CES?T|BST|[-+]\d\d:?\d\d))?"
)
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-./ ](\d\d?)(?:[-./]|, )(\d{4}|\d\d)")
_UNIX_TIME = re.compile(r"(1\d{9}|[6-9]\d{8})(?:\d{3}|\.\d+)?")
"""In seconds or milliseconds, from 1989 on."""
_SERIAL, _SERIAL_ZERO = re.compile(r"[345]\d{4}(?:[.,]\d+)?"), date(1899, 12, 30)
"""A spreadsheet's count of days, from 1982 on."""


def column_dates(values: Sequence[object]) -> tuple[list[str | None], str | None]:
    """Each in ISO form, and why any could not be read."""
    days = [_day(str(value)) if isinstance(value, str | int | float) else "" for value in values]
    numeric = {day: _DAY_AND_MONTH.fullmatch(day) for day in dict.fromkeys(days) if day}
    orders = {
        int(found[1]) > 12 for found in numeric.values() if found and max(map(int, found.group(1, 2))) > 12
    }
    day_first = orders.pop() if len(orders) == 1 else None
    dates = {
        day: parse_date("/".join(found.groups()) if found and day_first is not None else day, day_first)
        for day, found in numeric.items()
    }
    unread = [day for day, iso in dates.items() if iso is None]
    if not unread:
        return list(map(dates.get, days)), None
    is_ambiguous = parse_date(unread[0], True) is not None
    cause = "may have the day or the month first" if is_ambiguous else "is not a date"
    return list(map(dates.get, days)), f"{unread[0][:40]!r} {cause}; write dates as 2024-01-31"


def _day(value: str) -> str:
    """Without its time, so that a million values come to a few thousand."""
    if ":" in value:
        return "" if ":" in value[:3] else _TIME.sub("", value, 1).strip()  # A transcript's has no day.
    if found := _UNIX_TIME.fullmatch(value):
        return datetime.fromtimestamp(int(found[1]), UTC).date().isoformat()
    if _SERIAL.fullmatch(value):
        return (_SERIAL_ZERO + timedelta(int(value[:5]))).isoformat()
    return value.strip()
