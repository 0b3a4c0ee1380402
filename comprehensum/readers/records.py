"""JSON Lines as a stream. A line is read apart from being parsed, so a broken one spoils no other."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from comprehensum.readers import limits
from comprehensum.readers.files import STANDARD_INPUT
from comprehensum.readers.json_lines import parse_json_line
from comprehensum_shared.errors import InputError

_UNDECODED = re.compile("[\ud800-\udfff]")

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
        # JSON is Unicode by its standard, and one line is too little to guess an older encoding from.
        if not self.text.isascii() and (bad := _UNDECODED.search(self.text)):
            raise InputError(f"not UTF-8 at column {bad.end()}; save the file as UTF-8")
        value = parse_json_line(self.text)
        if not isinstance(value, dict):
            raise InputError("expected one JSON object a line")
        return value


def read_lines(path: Path) -> Iterator[Line]:
    """The lines of a file, or of standard input, that are not blank."""
    piped = str(path) == STANDARD_INPUT
    with located(name_of(path)):
        try:
            with open(0 if piped else path, "rb", closefd=not piped) as file:
                encoding = json.detect_encoding(file.peek(4)[:4])
                errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
                lines = _lines(io.TextIOWrapper(file, encoding, errors))
                for first in islice(lines, 1):
                    if "\0" in first.text:
                        raise InputError("a binary file, not JSON Lines")
                    if first.text.startswith("[") or first.text == "{":
                        raise InputError("not JSON Lines; put each object on one line, with no array around")
                    yield first
                yield from lines
        except OSError as error:
            raise InputError(str(error.strerror).lower()) from None


def _lines(stream: io.TextIOWrapper) -> Iterator[Line]:
    most = limits.MAX_FILE_BYTES
    for number in count(1):
        place = f"line {number}"
        try:
            if not (text := stream.readline(most + 1)):
                return
            limits.check_size(len(text), most, "one line")
        except UnicodeError:
            yield Line(place, "", f"damaged {stream.encoding.upper()} text; the rest cannot be read")
            return
        except InputError as error:
            yield Line(place, text[:80], str(error))
            while text and not text.endswith("\n"):
                text = stream.readline(limits.MB)
        else:
            # Files that were joined end to end have a byte-order mark at each seam.
            if text := text.removeprefix("\ufeff").rstrip():
                yield Line(place, text)


def name_of(path: Path) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put the place in front of any complaint about the input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def as_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} is missing" if value is None else f"{name} must be a string")
    return value


def as_id(value: object) -> str:
    return as_text(str(value) if type(value) is int else value, '"id"')


def as_list(value: object, name: str) -> list[Any]:
    """A list field. One string stands for a list of one."""
    if not isinstance(value, list | str | None):
        raise InputError(f"{name} must be a list")
    return [value] if isinstance(value, str) else value or []


def as_texts(value: object, name: str) -> tuple[str, ...]:
    return tuple(as_text(item, f"each of {name}") for item in as_list(value, name))
