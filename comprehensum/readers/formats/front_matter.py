"""The title, date and authors in the YAML or TOML that opens a Markdown file."""

import re
from typing import Any

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.dates import parse_date

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*[\w-]+ ?[:=])((?s:.*?))\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FIELD = re.compile(r"^([\w-]+) ?[:=](.*(?:\n[ \t-].*)*)", re.MULTILINE)
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'""")
_ITEM = re.compile(rf"""(?:{_QUOTED.pattern}|[^,"'\s][^,]*)""")
_DATES = ("date", "published", "pubdate", "publishdate", "created")


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Fields for a Document, and the text that follows them."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}, text
    stated = {name.lower(): value for name, value in _FIELD.findall(front[2])}
    dates = (parse_date(_scalar(stated[name])) for name in _DATES if name in stated)
    fields = {
        "title": _scalar(stated.get("title", "")),
        "date": next(filter(None, dates), None),
        "authors": _authors(stated.get("authors") or stated.get("author", "")),
    }
    return fields, text[front.end() :]


def _authors(value: str) -> tuple[str, ...]:
    """From one line, a list in either style, or records that have a name."""
    names = re.findall(r"(?m)^[ \t-]+name: (.*)", value) or re.findall(r"(?m)^ *- (.*)", value)
    if not names and (value := value.strip()).startswith("["):
        names = [item[0] for item in _ITEM.finditer(value.strip("[]"))]
    return tuple(filter(None, map(_scalar, names))) or split_authors(_scalar(value))


def _scalar(value: str) -> str:
    value = " ".join(value.split())
    if quoted := _QUOTED.match(value):
        return re.sub(r"\\(.)", r"\1", quoted[1]) if quoted[1] is not None else quoted[2].replace("''", "'")
    return re.sub(r"^[>|][-+]? |(?:^| )# .*", "", value)
