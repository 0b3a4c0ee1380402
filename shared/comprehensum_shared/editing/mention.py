"""One place where a sentence speaks of a person or a body."""

from typing import Literal, NamedTuple

from comprehensum_shared.editing.edit import Edit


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
