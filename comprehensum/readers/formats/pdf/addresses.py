"""A path or a web address wraps with no hyphen, at a place where it has no space."""

import re

_WEB = re.compile(r"\w+://|www\.|doi:")
_PIECE = re.compile(r"\S*(?:\w/|/\w|[\w>][._=#]\w)")
_ALTERNATIVE = re.compile(r"\(?[^\W\d_]+/")


def may_be_cut(text: str) -> bool:
    """Whether this ends as a piece of a path, an address or a name in code could."""
    last = text[-1:]
    if last in (".", ":", "=", "?", "&"):
        word = text.rsplit(maxsplit=1)[-1]
        return "/" in word or word.endswith(("http:", "https:", "www."))
    return last in ("/", "_") and not text.endswith("*/")


def is_cut(before: str, last_line: str, after: str, code_runs_on: bool | None = None) -> bool:
    """Whether the line end between them is inside one. `code_runs_on` is as for the second one's `Line`."""
    is_listed = " " not in last_line and len(last_line) <= 50  # A list of paths has one on each short line.
    if is_listed or not may_be_cut(before):
        return False
    word = before.rsplit(maxsplit=1)[-1]
    if code_runs_on or (word.endswith(":") and after.startswith("//")):
        return True
    if word.endswith("/"):
        is_alternative = code_runs_on is None and _ALTERNATIVE.fullmatch(word)  # as in "and/or"
        return len(word) > 1 and bool(is_alternative or _PIECE.match(after))
    if word.endswith((":", ").", "/.")) or not _WEB.search(word) or _WEB.match(after):
        return False
    # A stop may also end the sentence.
    return word[-1] != "." or after[0].islower() or bool(_PIECE.match(after))
