"""One place where a sentence speaks of a person or a body."""

import re
from typing import Literal, NamedTuple

from comprehensum_shared.editing.edit import Edit, Kind, Place
from comprehensum_shared.editing.introductions import Bearer

_CLITIC = re.compile(r"[’'](?:s|d|m|ll|re|ve)\b")


class Mention(NamedTuple):
    """Offsets count in its document's text."""

    start: int
    end: int
    entity: str
    """Equal for one person or body across the whole input, and "" if unknown."""
    form: Literal["full", "short", "pronoun", "description", "speaker"]
    """ "full" introduces it to a newcomer."""
    edit: Edit | None = None
    """What would make it clear. None for "full", and where that is in doubt."""


class Named(NamedTuple):
    """A mention by name."""

    mention: Mention
    bearer: Bearer | None
    """Its fullest form. None for a surname that several may bear."""
    is_person: bool


def glossed(text: str, end: int, kind: Kind, words: str, support: Place | None, owns: bool = False) -> Edit:
    """These words after the word that ends here, and after its "'s" or "'re"."""
    clitic = _CLITIC.match(text, end)
    end = clitic.end() if clitic else end
    return Edit(end, end, kind, words + "'s" * owns, support)
