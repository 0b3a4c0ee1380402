"""Count a language model's tokens."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from comprehensum.hub import cannot_load, may_be_a_name
from comprehensum_shared.errors import OptionError


def token_counter(tokenizer: str | os.PathLike[str]) -> Callable[[str], float]:
    """`tokenizer` is a tokenizer.json, a folder that holds one, or a model's name on Hugging Face."""
    if not isinstance(tokenizer, str | os.PathLike):
        raise OptionError("tokenizer must be a name or a path; pass any other counter as cost")
    path = Path(tokenizer)
    if path.is_dir():
        path /= "tokenizer.json"
    if path.is_file():
        return _load(str(path.resolve()), path.stat().st_mtime_ns)
    if path.suffix == ".json" or not may_be_a_name(tokenizer):
        raise OptionError(f"{path}: no such tokenizer file")
    return _load(tokenizer, None)


@lru_cache(maxsize=4)
def _load(source: str, modified: int | None) -> Callable[[str], float]:
    try:
        from tokenizers import Tokenizer
    except ImportError:
        raise OptionError(
            "budgets in tokens need the tokenizers extra: pip install '.[tokenizers]'"
        ) from None
    try:
        loaded = Tokenizer.from_pretrained(source) if modified is None else Tokenizer.from_file(source)
        encode = loaded.compile().encode
    except Exception as error:
        raise cannot_load("tokenizer", source, error) from error
    # Many tokenizer files truncate or pad, which would hide a text's true length.
    return lambda text: len(encode(text, add_special_tokens=False, padding=None, truncation=None))
