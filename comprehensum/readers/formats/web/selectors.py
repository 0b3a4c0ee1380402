"""Which elements a CSS selector picks out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, takewhile

from lxml import etree

from comprehensum.readers.formats.web.parsing import Element

_NAME = r"(?:[\w-]|\\[^'])+"
_PART = re.compile(
    rf"(?P<negated>:not\()?(?:(?P<name>[.#]{_NAME}|[a-zA-Z][a-zA-Z0-9-]*)|\*"
    r"|\[(?P<attribute>[a-zA-Z][a-zA-Z0-9-]*)(?:(?P<operator>[~^*]?=)[\"']?(?P<value>[^\"'\]]*)[\"']?)?\]"
    r"|:(?P<place>first-child|last-child|root))(?(negated)\))"
)
_COMBINATOR = re.compile(r"( ?[>+~](?!=) ?| )")
_Step = Callable[[Element], Iterable[Element]]
_FORTH_AND_BACK: dict[str, tuple[_Step, _Step]] = {
    "": (lambda element: element.iterdescendants(), lambda element: element.iterancestors()),
    ">": (iter, lambda element: [element.getparent()]),
    "+": (lambda element: [element.getnext()], lambda element: [element.getprevious()]),
}
_ATTRIBUTE_TESTS = {
    None: "@{}",
    "=": "@{}='{}'",
    "~=": "contains(concat(' ', normalize-space(@{}), ' '), ' {} ')",
    "^=": "starts-with(@{}, '{}')",
    "*=": "contains(@{}, '{}')",
}
_PLACE_TESTS = {
    "first-child": "not(preceding-sibling::*[1])",
    "last-child": "not(following-sibling::*[1])",
    "root": "not(parent::*)",
}
_LONGEST = 500


class Index:
    """Elements by .class and #id, so that a selector costs only as much as it may match."""

    def __init__(self, page: Element) -> None:
        self._page, self._compound = page, cache(self._match_compound)
        self._by_name: dict[str, list[Element]] = defaultdict(list)
        by_classes: dict[str | None, list[Element]] = defaultdict(list)
        for element in page.iter():
            by_classes[element.get("class")].append(element)
        for classes, elements in by_classes.items():
            for name in (classes or "").split():
                self._by_name[f".{name}"] += elements
        for element in page.xpath("descendant-or-self::*[@id]"):
            self._by_name[f"#{element.get('id')}"].append(element)

    def select(self, selector: str) -> tuple[int, set[Element]]:
        """Its specificity and elements. One that needs a state, such as :hover, or is not known, has none."""
        selector = " ".join(selector.split())
        if len(selector) > _LONGEST or not selector.isprintable():
            return 0, set()
        first, *others = _COMBINATOR.split(selector)
        specificity, found = self._compound(first)
        for combinator, compound in zip(others[::2], others[1::2], strict=True):
            if found:
                more, candidates = self._compound(compound)
                specificity, found = specificity + more, _related(found, combinator.strip(), candidates)
        return specificity, found

    def _match_compound(self, compound: str) -> tuple[int, set[Element]]:
        parts = list(_PART.finditer(compound))
        if not parts or sum(len(part[0]) for part in parts) != len(compound):
            return 0, set()
        specificity, tests, named = 0, "", []
        for part in parts:
            name, test = _name_and_test(part)
            specificity += {"#": 10_000, ".": 100, "[": 100, "*": 100 * bool(part["place"])}.get(name[0], 1)
            tests += f"[not({test})]" if part["negated"] else f"[{test}]"
            if name[0] in ".#" and not part["negated"]:
                named.append(self._by_name[name])
        if not named:
            return specificity, set(self._page.xpath(f"descendant-or-self::*{tests}"))
        candidates = min(named, key=len)
        return specificity, set(candidates and filter(etree.XPath(f"boolean(self::*{tests})"), candidates))


def _related(found: set[Element], combinator: str, candidates: set[Element]) -> set[Element]:
    """The candidates that the combinator leads to. The search starts from the far smaller side."""
    if combinator == "~":
        later: set[Element] = set()
        for element in found:
            later.update(takewhile(lambda sibling: sibling not in later, element.itersiblings()))
        return later & candidates
    forth, back = _FORTH_AND_BACK[combinator]
    if 50 * len(found) < len(candidates):
        return candidates.intersection(chain.from_iterable(map(forth, found)))
    return {element for element in candidates if not found.isdisjoint(back(element))}


def _name_and_test(part: re.Match[str]) -> tuple[str, str]:
    """Its key in the index, and its XPath predicate."""
    if attribute := part["attribute"]:
        return f"[{attribute.lower()}]", _ATTRIBUTE_TESTS[part["operator"]].format(
            attribute.lower(), part["value"]
        )
    if not (name := (part["name"] or "").replace("\\", "")):
        return "*", _PLACE_TESTS.get(part["place"], "true()")
    if name[0] == ".":
        return name, _ATTRIBUTE_TESTS["~="].format("class", name[1:])
    return (name, f"@id='{name[1:]}'") if name[0] == "#" else (name.lower(), f"name()='{name.lower()}'")
