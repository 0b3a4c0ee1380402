"""Short summaries of many documents, made of their own sentences.

The names in `__init__.pyi` load on first use, so that `comp --help` does not wait for Numba.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

_HOMES = {
    name: home
    for home, name in re.findall(
        r"from (\S+) import (\w+)", Path(__file__).with_suffix(".pyi").read_text("utf-8")
    )
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(_HOMES[name]), name)
    return found


def __dir__() -> list[str]:
    return __all__
