"""WordprocessingML's names, and its ways to write a value."""

from typing import Any, TypeAlias

Element: TypeAlias = Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
VALUE = f"{W}val"
TRUE = ("1", "true", "on")


def path(steps: str) -> str:
    """For `find`: "pPr/pStyle" with Word's namespace on each step."""
    return W + steps.replace("/", f"/{W}")


def value(element: Element, steps: str, default: str = "") -> str:
    found = element.find(path(steps))
    return default if found is None else str(found.get(VALUE, default))


def is_on(switch: Element | None) -> bool:
    """A switch with no value is on."""
    return switch is not None and switch.get(VALUE, switch.get(f"{M}val")) not in ("0", "false", "off")
