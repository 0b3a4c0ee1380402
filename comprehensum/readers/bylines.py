"""Authors, from a field or a byline."""

import re

_BETWEEN = re.compile(r" *(?:;|,? and |,? & ) *")
_SUFFIX = re.compile(r"(?:Jr|Sr|Inc|Ltd|PhD|Ph\.D|MD)\.?|II|III")


def split_authors(names: str) -> tuple[str, ...]:
    """A comma parts whole names, but not "Holt, Mira"."""
    authors: list[str] = []
    for part in filter(None, _BETWEEN.split(" ".join(names.split()))):
        pieces = [piece.strip() for piece in part.split(",") if piece.strip()]
        whole = all(" " in piece and not _SUFFIX.fullmatch(piece) for piece in pieces)
        authors += pieces if whole else [part]
    return tuple(authors)
