"""JSON Lines as a stream. A line is read apart from being parsed, so a broken one spoils no other."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from comprehensum_shared.errors import InputError

MOST_LINE_CHARS = 500_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")

Record = dict[str, Any]


class Line(NamedTuple):
    place: str
    """Where it is in its source, such as "line 3"."""
    text: str
    fault: str | None = None
    """Why it could not be read."""

    def record(self) -> Record:
        if self.fault:
            raise InputError(self.fault)
        try:
            value = json.loads(self.text)
        except RecursionError:
            raise InputError("the JSON is nested too deeply") from None
        except ValueError as error:
            raise InputError(f"not valid JSON ({error})") from None
        if not isinstance(value, dict):
            raise InputError("expected one JSON object a line")
        return value


def read_lines(path: Path) -> Iterator[Line]:
    """The lines that are not blank."""
    try:
        with path.open("rb") as file:
            stream = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), "surrogateescape")
            for number, text in enumerate(iter(lambda: stream.readline(MOST_LINE_CHARS), ""), 1):
                if not text.isspace():
                    yield Line(f"line {number}", text.strip())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put the place in front of any complaint about the input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def as_text(value: object, name: str) -> str:
    """A string field. Half an emoji, as truncated posts have, becomes U+FFFD: no file could hold it."""
    if not isinstance(value, str):
        raise InputError(f"{name} is missing" if value is None else f"{name} must be a string")
    return value if value.isascii() else _SURROGATE.sub("\ufffd", value)


def as_id(value: object) -> str:
    return as_text(str(value) if type(value) is int else value, '"id"')


def as_list(value: object, name: str) -> list[Any]:
    """A list field. One string stands for a list of one."""
    if not isinstance(value, list | str | None):
        raise InputError(f"{name} must be a list")
    return [value] if isinstance(value, str) else value or []


def as_texts(value: object, name: str) -> tuple[str, ...]:
    return tuple(as_text(item, f"each of {name}") for item in as_list(value, name))
