"""One place where a sentence speaks of a person or a body without saying who that is."""

import re
from typing import Literal, NamedTuple

from comprehensum_shared.editing.edit import Edit, Kind, Place

_CLITIC = re.compile(r"[’'](?:s|d|m|ll|re|ve)\b")


class Mention(NamedTuple):
    entity: str
    """Equal for one person or body across the whole input, and "" if unknown."""
    form: Literal["short", "pronoun", "description", "speaker", "authors"]
    edit: Edit | None = None
    """What would make it clear, unless that is in doubt."""


def glossed(text: str, end: int, kind: Kind, words: str, support: Place | None, owns: bool = False) -> Edit:
    """These words after the word that ends here, and after its "'s" or "'re"."""
    clitic = _CLITIC.match(text, end)
    end = clitic.end() if clitic else end
    return Edit(end, end, kind, words + "'s" * owns, support)
