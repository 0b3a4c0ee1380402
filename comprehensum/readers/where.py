"""Keep the rows whose other columns meet conditions such as "rating<3"."""

import operator
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, compress
from typing import Any, NamedTuple

from comprehensum.readers.formats.rows.columns import SAMPLE_ROWS, listed, plain_name
from comprehensum.readers.formats.rows.dating import column_dates
from comprehensum.readers.formats.rows.nesting import flattened, look_up
from comprehensum_shared.errors import InputError, NotFoundError, OptionError
from comprehensum_shared.text.document import Document

Where = str | Iterable[str] | Mapping[str, Any]
Cell = tuple[str, ...]
"""One value, or those of a JSON list."""

_SIGN = re.compile(r"<=|>=|!=|<>|==?|<|>")
_SPELLINGS = {"==": "=", "<>": "!="}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_NUMBER = re.compile(r"([-+]?)[$€£¥]? ?([-+]?[\d.,' ]*\d) ?([$€£¥%]|[^\W\d][^\d]*)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d+)?")


class Condition(NamedTuple):
    column: str
    sign: str
    value: str


def parse_where(where: Where | None) -> list[list[Condition]]:
    """Each condition, cut at each of its signs, since a column may be called "Score (1=poor)"."""
    if isinstance(where, Mapping):
        return [[Condition(str(name), "=", each)] for name, value in where.items() for each in _cell(value)]
    if isinstance(where, str) or not isinstance(where, Iterable):
        return [] if where is None else [_cuts(where)]
    return list(map(_cuts, where))


def _cuts(text: str) -> list[Condition]:
    if not isinstance(text, str) or not (signs := list(_SIGN.finditer(text, 1))):
        raise OptionError(
            f"{text!r:.80} is no condition; write it in quotes, as in 'rating<3' or 'shop=Leeds'"
        )
    return [
        Condition(text[: s.start()].strip(), _SPELLINGS.get(s[0], s[0]), text[s.end() :].strip())
        for s in signs
    ]


def keep_rows(documents: list[Document], conditions: list[list[Condition]]) -> list[Document]:
    """Every condition must hold, except that several of `=` on one column are alternatives."""
    names = _column_names(documents)
    alternatives = defaultdict[tuple[str, int], list[Condition]](list)
    for number, cuts in enumerate(conditions):
        condition = next((cut for cut in cuts if plain_name(cut.column) in names), None)
        if condition is None:
            there = f"give one of {listed([each[0] for each in names.values()])}"
            raise InputError(
                f"no column {cuts[0].column!r} to filter by; {there if names else 'the input has none'}"
            )
        alternatives[plain_name(condition.column), -1 if condition.sign == "=" else number].append(condition)
    for done, ((column, _), either) in enumerate(alternatives.items()):
        cells = [_cell(_value(document, names[column])) for document in documents]
        values = Counter(chain.from_iterable(cells))
        matches = set().union(*(_matching(list(values), condition) for condition in either))
        meets = [matches.isdisjoint(cell) == (either[0].sign == "!=") for cell in cells]
        if not (documents := list(compress(documents, meets))):
            asked = " or ".join(repr("".join(condition)) for condition in either)
            rows, have = ("row that meets the other conditions", "they have") if done else ("row", "it has")
            raise NotFoundError(f"no {rows} has {asked}; in {names[column][0]!r} {have} {_described(values)}")
    return documents


def _column_names(documents: list[Document]) -> dict[str, list[str]]:
    """The spellings of each. A document's own date is a column too."""
    nested = (name for each in documents[:SAMPLE_ROWS] for name, _, _ in flattened(dict(each.metadata)))
    names = defaultdict[str, list[str]](list)
    for name in dict.fromkeys(chain(nested, chain.from_iterable(each.metadata for each in documents))):
        names[plain_name(name)].append(name)
    return ({"date": ["date"]} if any(each.date for each in documents) else {}) | names


def _value(document: Document, spellings: list[str]) -> Any:
    for name in spellings:
        if name in document.metadata:
            return document.metadata[name]
    name = spellings[0]
    return (
        look_up(dict(document.metadata), name) if "." in name else document.date if name == "date" else None
    )


def _cell(value: Any) -> Cell:
    if isinstance(value, list | tuple | set):
        return tuple(map(str, value)) or ("",)
    return ("" if value is None else str(value),)


def _matching(values: list[str], condition: Condition) -> set[str]:
    """For `!=`, those that are equal."""
    column, sign, asked = condition
    is_order = sign not in ("=", "!=")
    compare: Callable[[Any, Any], bool] = _ORDERS[sign if is_order else "="]
    asked = asked[1:-1] if re.fullmatch(r"""(["']).*\1""", asked) else asked
    found = set() if is_order else {value for value in values if _plain(value) == _plain(asked)}
    if (number := _number(asked, units=False)) is not None:
        numbers = {value: each for value in values if (each := _number(value, units=is_order)) is not None}
        if 2 * len(numbers) >= sum(any(map(str.isdigit, value)) for value in values) and numbers:
            return found | {value for value, each in numbers.items() if compare(each, number)}
    if any(map(str.isdigit, asked)) and ":" not in asked:
        # Beside the column's dates, "01/02/2024" is read as they are.
        (*days, day), fault = column_dates([*values, asked])
        dated = {value: each for value, each in zip(values, days, strict=True) if each}
        if day and dated and 2 * len(dated) >= sum(any(map(str.isdigit, value)) for value in values):
            return found | {value for value, each in dated.items() if compare(each[: len(day)], day)}
        if is_order and fault and (dated or day or "first" in fault) and number is None:
            raise InputError(f"cannot compare {column!r} with {asked!r}: {fault}")
    if is_order:
        cause = f"{sign} compares numbers or days, and it has {_described(Counter(values))}"
        raise InputError(f"cannot compare {column!r} with {asked!r}: {cause}")
    return found


def _plain(value: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", value).casefold().split())


def _number(value: str, *, units: bool) -> Decimal | None:
    """Such as "1,200", "4,5" and "$12.50", and with `units`, "4 stars"."""
    found = _NUMBER.fullmatch(_plain(value).replace("−", "-"))
    if not found or ((found[3] or "")[:1].isalpha() and not units):
        return None
    digits = found[1] + found[2]
    if _GROUPED.fullmatch(digits):
        digits = re.sub("[,' ]", "", digits)
    elif "," in digits:
        digits = re.sub("[. ]", "", digits).replace(",", ".")
    return Decimal(digits) if re.fullmatch(r"[-+]?\d*\.?\d+", digits) else None


def _described(values: Counter[str]) -> str:
    """Their range, or else the commonest."""
    filled: Sequence[str] = [value for value, _ in values.most_common() if value]
    numbers = [_number(value, units=False) for value in filled]
    for keys in (numbers, column_dates(filled)[0] if None in numbers else []):
        if len(keys) > 1 and None not in keys:
            ordered = [value for _, value in sorted(zip(keys, filled, strict=True))]
            return f"{ordered[0][:40]!r} to {ordered[-1][:40]!r}"
    return listed(filled) or "only empty cells"
