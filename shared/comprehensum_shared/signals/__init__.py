"""Facts about each sentence, and the space in which sentences are compared."""

from typing import Any

from numpy.typing import NDArray

Features = dict[str, NDArray[Any]]
"""A row of numbers or flags under each name. Stored models rely on their order."""
