"""Authors and dates, from a field, a byline or a dateline."""

import re

from comprehensum.readers.dates import find_date

_BY_NAMES = re.compile(
    r"(?:(?:Written|Posted|Prepared) by|By|by|BY|Von|Par|Por|Authors?(?=:)):? "
    r"((?:(?:[^\W\d_a-z][\w.'’-]*+|and|&|van|von|der?|da|del|al|bin),? ?){2,12}?)"
    r"(?:$|[|·•—–]|- |on |(?=[A-Z][a-z]+\.? \d|\d))"
)
_DATELINE = re.compile(
    r"[A-Z][A-ZÀ-Þ.'’ -]{2,30}[,(][^—–_]{6,60}?(?: _ |—|–|--| - )|(?:Date|DATE|Published|Posted)\b.{,60}"
)
_BETWEEN = re.compile(r" *(?:;|,? and |,? & ) *")
_SUFFIX = re.compile(r"(?:Jr|Sr|Inc|Ltd|PhD|Ph\.D|MD)\.?|II|III")


def signed_by(line: str) -> str:
    """The names, if this opens as a byline does."""
    return found[1].strip(", ") if (found := _BY_NAMES.match(line)) else ""


def dated(line: str) -> str | None:
    """The date, if this opens with a dateline."""
    return find_date(found[0]) if (found := _DATELINE.match(line)) else None


def split_authors(names: str) -> tuple[str, ...]:
    """A comma parts whole names, but not "Holt, Mira"."""
    authors: list[str] = []
    for part in filter(None, _BETWEEN.split(" ".join(names.split()))):
        pieces = [piece.strip() for piece in part.split(",") if piece.strip()]
        whole = all(" " in piece and not _SUFFIX.fullmatch(piece) for piece in pieces)
        authors += pieces if whole else [part]
    return tuple(authors)
