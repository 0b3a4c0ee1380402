"""JSON Lines as a stream. A line is read apart from being parsed, so a broken one spoils no other."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, count, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from comprehensum.readers import limits
from comprehensum.readers.fields import Record
from comprehensum.readers.files import STANDARD_INPUT, cause_of, name_of
from comprehensum_shared.errors import InputError, located

_parse_start = json.JSONDecoder().raw_decode  # Twice as quick as json.loads on short lines.
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")

Item = TypeVar("Item")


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
        if not self.text.isascii() and (bad := _SURROGATE.search(self.text)):
            raise InputError(f"not UTF-8 at column {bad.end()}; save the file as UTF-8")
        value = parse_json_line(self.text)
        if not isinstance(value, dict):
            raise InputError("expected one JSON object a line")
        return value


def parse_lines(path: Path, parse: Callable[[Record], Item], lines: Iterable[Line] = ()) -> Iterator[Item]:
    """What each line of the file holds, or each of these. An error names the file and the line."""
    for line in lines or read_lines(path):
        with located(f"{name_of(path)}, {line.place}"):
            item = parse(line.record())
        yield item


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
            raise InputError(cause_of(error)) from None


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


def parse_json_line(line: str) -> Any:
    """The value on one line. Split lines at "\\n" only: `str.splitlines` also cuts inside strings."""
    if line.count("[") + line.count("{") > limits.MAX_JSON_DEPTH:
        steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", line))
        if any(depth > limits.MAX_JSON_DEPTH for depth in accumulate(steps)):
            raise InputError(f"JSON nested deeper than the limit of {limits.MAX_JSON_DEPTH} levels")
    try:
        value, end = _parse_start(line, len(line) - len(line.lstrip()))
        if end < len(line) and not line[end:].isspace():
            raise json.JSONDecodeError("Extra data", line, end)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        ) from None
    except ValueError:
        raise InputError("not valid JSON (a number is too long)") from None
    if "\\" in line and _SURROGATE_ESCAPE.search(line):
        # Exports that cut a text in the middle of an emoji leave half of it, which cannot be printed.
        value = json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    return value
