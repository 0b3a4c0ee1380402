"""Keeps a document's words from acting on whatever shows them."""

import re

# Controls start escape codes; bidirectional embeddings, overrides and isolates reorder what follows them.
_ACTIVE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
_ESCAPED = re.compile(f"{_ACTIVE.pattern}|[\x85\u2028\u2029]")  # some readers end a line at these


def inert(text: str) -> str:
    """The text without characters that give orders."""
    return _ACTIVE.sub("", text)


def one_line(text: str) -> str:
    """Inert text with no line break, so that it cannot pass for another message or block."""
    return " ".join(inert(text).split())


def inert_json(text: str) -> str:
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
