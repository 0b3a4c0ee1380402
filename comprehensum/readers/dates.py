"""Dates, in ISO form. What could be two dates, as 01/02/2024 can, is none."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

TIME_OF_DAY = r"(?<!\d)[012]?\d:[0-5]\d(?::[0-5]\d)?(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?"

_ISO = re.compile(r"[12]\d{3}(?:-(?:0[1-9]|1[0-2])(?:-\d\d(?=[T ]\d|$)|$)|$)")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)|^[12]\d{7}")
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_DAY, _WHOLE_YEAR = r"(?<!\d)\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_WRITTEN = re.compile(
    rf"(?<!\d){_WHOLE_YEAR}([-_./]?)(?:0[1-9]|1[0-2])\1[0-3]\d(?!\d)"
    rf"|(?:{_DAY}[-_ .]*{_MONTH}|(?<![a-z]){_MONTH}[-_ .]*{_DAY}(?!\d)|{_DAY}[-./]\d\d?(?=[-./]))"
    rf"[-_ ,./]+{_WHOLE_YEAR}(?!\d)",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def parse_date(value: str, day_first: bool | None = None) -> str | None:
    """A field that holds a date and perhaps a time. `day_first` is the order, where others show it."""
    value = value.strip()
    with suppress(ValueError, OverflowError):
        if iso := _ISO.match(value):
            return date.fromisoformat(iso[0]).isoformat() if len(iso[0]) == 10 else iso[0]
        if len(value) > 60 or not (_YEAR.search(value) or re.match(r"\d\d?([-./])\d\d?\1\d\d\b", value)):
            return None
        from dateutil.parser import parse

        orders = [False] if value[:4].isdigit() else [False, True] if day_first is None else [day_first]
        if re.match(r"\d\d?\.\d\d?\.\d{4}", value):  # Only those who put the day first write it so.
            orders = [True]
        # A part that the value lacks follows the default, so two defaults show which are missing.
        first, *others = (
            parse(value, default=default, dayfirst=order, ignoretz=True).date().isoformat()
            for order in orders
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if others[1:2] in ([], [first]):
            return next((first[:size] for size in (10, 7, 4) if first[:size] == others[0][:size]), None)
    return None


def find_date(text: str) -> str | None:
    """The one whole date in a file's name, a dateline or a byline."""
    found = {parse_date(match[0].replace("_", "-")) for match in _WRITTEN.finditer(text)}
    return found.pop() if len(found) == 1 else None


def is_only_a_date(line: str) -> bool:
    """Such as "Tuesday, 5 March 2024"."""
    found = _WRITTEN.search(line)
    return bool(found and re.fullmatch(r"(?:[A-Z][a-z]+day,? )?\W*", line.replace(found[0], "")))


def seconds_of_day(time: str) -> int:
    """For a `TIME_OF_DAY`, such as "4:12 PM" or "16:12:05"."""
    hours, minutes, seconds, *_ = *map(int, re.findall(r"\d+", time)), 0
    if half := re.search("[ap]", time.lower()):
        hours = hours % 12 + 12 * (half[0] == "p")
    return 3600 * hours + 60 * minutes + seconds
