"""The core's public names. The lazy loader takes names only from inside this package."""

from comprehensum_shared.errors import BudgetError, ComprehensumError, InputError, NotFoundError, OptionError
from comprehensum_shared.text.document import Document, Heading, Turn

__all__ = [
    "BudgetError",
    "ComprehensumError",
    "Document",
    "Heading",
    "InputError",
    "NotFoundError",
    "OptionError",
    "Turn",
]
