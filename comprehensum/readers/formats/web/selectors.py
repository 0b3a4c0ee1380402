"""Which elements a CSS selector picks out."""

import re
from collections import defaultdict
from collections.abc import Collection

from lxml import etree

from comprehensum.readers.formats.web.parsing import Element

_NAME = r"(?:[\w-]|\\[^'])+"
_PART = re.compile(
    rf"(?P<joint>\s*[>+~]\s*|\s+)|(?P<negated>:not\()?(?:(?P<name>[.#]{_NAME}|[a-zA-Z][a-zA-Z0-9-]*)|\*"
    r"|\[(?P<attribute>[a-zA-Z][a-zA-Z0-9-]*)(?:(?P<operator>[~^*]?=)[\"']?(?P<value>[^\"'\]]*)[\"']?)?\]"
    r"|:(?P<place>first-child|last-child|root))(?(negated)\))"
)
_AXES = {"": "ancestor::*", ">": "parent::*", "+": "preceding-sibling::*[1]", "~": "preceding-sibling::*"}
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
    """Elements by tag, .class and #id, so that a selector costs only as much as it may match."""

    def __init__(self, page: Element) -> None:
        self._page = page
        self._by_name: dict[str, list[Element]] = defaultdict(list)
        by_classes: dict[str | None, list[Element]] = defaultdict(list)
        for element in page.iter():
            by_classes[element.get("class")].append(element)
        for classes, elements in by_classes.items():
            for name in (classes or "").split():
                self._by_name[f".{name}"] += elements
        for element in page.xpath("descendant-or-self::*[@id]"):
            self._by_name[f"#{element.get('id')}"].append(element)

    def _named(self, name: str) -> list[Element]:
        if name[0] not in ".#" and name not in self._by_name:
            found = (
                self._page.xpath(f"descendant-or-self::*[@{name[1:]}")
                if name[0] == "["
                else self._page.iter(name)
            )
            self._by_name[name] = list(found)
        return self._by_name[name]

    def select(self, selector: str, among: Collection[Element] | None = None) -> tuple[int, list[Element]]:
        """Its specificity and elements. One that needs a state, such as :hover, or is not known, has none."""
        parts = list(_PART.finditer(selector[:_LONGEST]))
        if not parts or not selector.isprintable() or sum(len(part[0]) for part in parts) != len(selector):
            return 0, []
        path, tests, specificity = "", "", 0
        candidates: list[Element] | None = None
        for part in parts:
            if part["joint"]:
                path, tests = f"/{_AXES[part['joint'].strip()]}{tests}{path}", ""
                candidates = None
                continue
            name, test = _name_and_test(part)
            specificity += {"#": 10_000, ".": 100, "[": 100, "*": 100 * bool(part["place"])}.get(name[0], 1)
            tests += f"[not({test})]" if part["negated"] else f"[{test}]"
            if not part["negated"] and name != "*":
                if not (named := self._named(name)):
                    return 0, []
                candidates = min(candidates or named, named, key=len)
        candidates = candidates or self._named("*")
        if among is not None:
            candidates = [element for element in candidates if element in among]
        return specificity, list(filter(etree.XPath(f"boolean(self::*{tests}{path})"), candidates))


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
