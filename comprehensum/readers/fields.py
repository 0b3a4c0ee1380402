"""The fields of a JSON record, checked."""

from typing import Any

from comprehensum_shared.errors import InputError

Record = dict[str, Any]


def as_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} is missing" if value is None else f"{name} must be a string")
    return value


def as_id(value: object) -> str:
    return as_text(str(value) if type(value) is int else value, '"id"')


def as_list(value: object, name: str) -> list[Any]:
    """A list field. One string stands for a list of one."""
    if not isinstance(value, list | str | None):
        raise InputError(f"{name} must be a list")
    return [value] if isinstance(value, str) else value or []


def as_texts(value: object, name: str) -> tuple[str, ...]:
    return tuple(as_text(item, f"each of {name}") for item in as_list(value, name))
