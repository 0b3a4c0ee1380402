"""What a tokenizer and an encoder share, since either may be a path or a name on Hugging Face."""

import os
from typing import TypeGuard

from comprehensum_shared.errors import OptionError


def may_be_a_name(source: str | os.PathLike[str]) -> TypeGuard[str]:
    """A mistyped path must not be sent to the hub."""
    return isinstance(source, str) and not source.startswith(("/", ".", "~"))


def cannot_load(what: str, source: str, error: Exception) -> OptionError:
    """The hub's client and the libraries have errors of their own, of many lines."""
    cause = str(error).strip().partition("\n")[0]
    return OptionError(f"cannot load the {what} {source}: {cause}")
