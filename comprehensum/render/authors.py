"""Authors' names, as a citation and a reference list give them."""

import re
from collections.abc import Sequence

from comprehensum.render.wording import listed

_MOST_LISTED = 8
_OTHERS = re.compile(r"(?:^|,? )(?:et\.? al\.?|others)$")
_SUFFIX = re.compile(r",? (?:Jr|Sr|II|III|IV|PhD|Ph\.D|MD)\.?$")
_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,2}|(?:[A-Z]\.){3}")
_BODY = re.compile(
    r"\b(?:of|for|Agency|Association|Center|Centre|Collaboration|Commission|Committee|Consortium|Council|Department"
    r"|Foundation|Group|Inc|Institute|Labs?|Ltd|Office|Organi[sz]ation|Project|Research|Society|Team|University)\b"
)
_PARTICLES = frozenset({"Van", "Von", "De", "Del", "Di", "Da", "La", "Le", "El", "Al"})


def in_short(authors: Sequence[str]) -> str:
    """ "Lee", "Lee and Voss" or "Lee et al."."""
    names, is_cut = _named(authors)
    if names and (is_cut or len(names) > 2):
        return f"{_surname(names[0])} et al."
    return listed([_surname(name) for name in names])


def in_full(authors: Sequence[str], *, surname_first: bool = False) -> str:
    names, is_cut = _named(authors)
    between = "; " if any("," in name for name in names) else ", "
    if surname_first and names and names[0].endswith(f" {(surname := _surname(names[0]))}"):
        names[0] = f"{surname}, {names[0].removesuffix(surname).rstrip()}"
    if is_cut or len(names) > _MOST_LISTED:
        return f"{between.join(names[:_MOST_LISTED])} et al."
    return listed(names, between)


def _named(authors: Sequence[str]) -> tuple[list[str], bool]:
    """With whether the source itself cuts the list short."""
    names = [_OTHERS.sub("", " ".join(author.split())) for author in authors]
    return list(filter(None, names)), any(_OTHERS.search(author) for author in authors)


def _surname(name: str) -> str:
    """Of "Mira van Holt", "van Holt, Mira" or "van Holt MJ". A body keeps its whole name."""
    if _BODY.search(name):
        return name
    family, comma, _ = _SUFFIX.sub("", name).partition(",")
    words = family.split()
    if comma or len(words) < 2:
        return family or name
    if _INITIALS.fullmatch(words[-1]) and not _INITIALS.fullmatch(words[0]):
        return " ".join(word for word in words if not _INITIALS.fullmatch(word))
    first = len(words) - 1
    while first > 1 and (words[first - 1].islower() or words[first - 1] in _PARTICLES):
        first -= 1
    return " ".join(words[first - (first == 1 and words[0].islower()) :]).rstrip(".")
