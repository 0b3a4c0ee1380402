"""JSON, one value a line. Errors give the cause alone; the caller adds the file and the line."""

import json
import re
from itertools import accumulate
from typing import Any

from comprehensum.readers import limits
from comprehensum_shared.errors import InputError

_parse_start = json.JSONDecoder().raw_decode  # Twice as quick as json.loads on short lines.
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++')
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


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
