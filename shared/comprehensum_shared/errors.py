"""The one family of errors. Each message is a single line that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class ComprehensumError(Exception):
    """The root of every error that the library raises on purpose."""


class InputError(ComprehensumError, ValueError):
    """The text, file or data cannot be used. The command line exits 1."""


class BudgetError(InputError):
    """Nothing in the input fits the budget."""


class NotFoundError(InputError):
    """The input is sound, but nothing in it bears on the query, or nothing in it is new."""


class OptionError(ComprehensumError, ValueError):
    """The call itself is wrong. The command line exits 2."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put the place in front of any complaint about the input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
