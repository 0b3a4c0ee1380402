"""Which column of a table, or field of a record, holds the text."""

import re
from collections.abc import Mapping, Sequence

from comprehensum_shared.errors import InputError

SAMPLE_ROWS = 1000
"""How many rows are looked at to learn a file's shape."""

_TEXT_NAME = re.compile(
    r"(?:(?:review|comment|message|ticket|full|article|post|tweet|page) ?)?(?:text|body|content)s?"
    r"|(?:review|comment|message|feedback|description|abstract|article|tweet|document|passage)s?"
)
# A word, or two characters of a script that is written without spaces.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{2}|(?<!\S)[\"'(¿¡“]?[^\W\d_]")


def plain_name(name: str) -> str:
    """So that "Review Text" and "review_text" are one name."""
    return " ".join(name.casefold().replace("_", " ").split())


def is_text_name(name: str) -> bool:
    """Whether columns of text are often called so."""
    return _TEXT_NAME.fullmatch(plain_name(name)) is not None


def word_count(text: str) -> int:
    return len(_WORD.findall(text, 0, 500))


def text_column(samples: Mapping[str, Sequence[str]], wanted: str | None) -> str:
    """The column that the user named, or else the one evident column of text. `samples` has its values."""
    if wanted is not None:
        named = [wanted] if wanted in samples else [n for n in samples if plain_name(n) == plain_name(wanted)]
        if len(named) != 1:
            raise InputError(f"no field {wanted!r}; give --text-field one of {_listed(list(samples))}")
        return named[0]
    lengths = {}
    for name, values in samples.items():
        filled = [value for value in values if value.strip()]
        filled = filled[:: len(filled) // 100 + 1]
        if words := sum(map(word_count, filled)):
            lengths[name] = words / len(filled)
    if not lengths:
        raise InputError("no field holds text")
    # Names of products and people are a few words long; anything longer might be what the user means.
    least = min(max(3.0, max(lengths.values()) / 2), 8.0)
    long = [name for name, words in lengths.items() if words >= least]
    choices = long or list(lengths)
    usual = [name for name in lengths if is_text_name(name.rpartition(".")[2])]
    usual = [name for name in usual if name in choices or lengths[name] >= 3]
    if len(usual) == 1 and usual[0] in choices:
        return usual[0]
    choices += [name for name in usual if name not in choices]
    if len(choices) > 1:
        raise InputError(f"several fields hold text; give --text-field one of {_listed(choices)}")
    if not long and len(samples) > 1:
        raise InputError(f"no field holds sentences; give --text-field one of {_listed(list(samples))}")
    return choices[0]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:20]) + ", ..." * (len(names) > 20)
