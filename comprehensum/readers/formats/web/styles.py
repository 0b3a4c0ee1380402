"""What a page's attributes and own styles hide, strike, raise or lower."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from comprehensum.readers.formats.web.parsing import Element, text_of
from comprehensum.readers.formats.web.selectors import Index

_SCREEN_WIDTH = 1280
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_PIECE = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|([{}])|\Z)")
_WIDTH = re.compile(r"\((?:(min|max)-width:|width([<>])=?)(\d+)[.\d]*(px|r?em)\)")
_PROPERTY = re.compile(
    r"(?<![\w-])(display|visibility|opacity|font-size|clip(?:-path)?|left|top|text-indent"
    r"|(?:max-)?height|overflow|text-decoration(?:-line)?|vertical-align)\s*:\s*([^;!]*)(!)?"
)
_ZERO = r"0(?:\.0*)?[a-z%]*"
_OFF_SCREEN = r"-(?:\d{4,}|999)px|-\d{3,}r?em"
_EFFECTS = {
    "display": ("hidden", "none"),
    "visibility": ("hidden", "hidden|collapse"),
    "opacity": ("hidden", _ZERO),
    "clip": ("hidden", r"rect\((?:[01](?:px)?[ ,]*){4}\)"),
    "clip-path": ("hidden", r"inset\((?:50|100)%\)"),
    "height": ("flat", _ZERO),
    "max-height": ("flat", _ZERO),
    "left": ("hidden", _OFF_SCREEN),
    "top": ("hidden", _OFF_SCREEN),
    "text-indent": ("hidden", _OFF_SCREEN),
    "font-size": ("tiny", _ZERO),
    "text-decoration": ("del", ".*line-through.*"),
    "text-decoration-line": ("del", ".*line-through.*"),
    "vertical-align": ("", "super|sub"),
}
_FADES_IN = re.compile("transition|animation|transform")
_PANEL = re.compile(
    r"\btab(?:bed|s)?[-_]*(?:pane|panel|content|block|item)|accordion|\bcollapse\b", re.IGNORECASE
)

_Rank = tuple[bool, int, int]
"""Important, specificity, order."""


def styled_tags(page: Element) -> dict[Element, str]:
    """The tag that each such element acts as: "del" (not to be read), "sup", "sub", "span" or "div"."""
    if not (values := _cascade(page)):
        return {}
    tags = {}
    for element, declared in values.items():
        display = declared.get("display")
        if (element.tag, display) in (("div", "inline"), ("p", "inline"), ("span", "block")):
            tags[element] = "div" if display == "block" else "span"
    opened = {name for names in page.xpath("descendant::*/@aria-controls") for name in names.split()}
    # A page may hide all of itself until a script has run.
    mains = page.findall(".//main")
    whole = {page, page.find("body"), *(mains[0].xpath("ancestor-or-self::*") if len(mains) == 1 else ())}
    for element, declared in values.items():
        effects = {_effect(name, value) for name, value in declared.items()}
        # Boxes are set in no size to close the gaps between their children, which set their own.
        is_hidden = "hidden" in effects or ("tiny" in effects and not len(element))
        is_hidden |= "flat" in effects and declared.get("overflow") == "hidden"
        if "del" in effects or (is_hidden and element not in whole and not _is_content(element, opened)):
            tags[element] = "del"
        elif effects & {"super", "sub"} and element.tag in ("span", "a", "font", "small", "i", "b"):
            tags[element] = "sub" if "sub" in effects else "sup"
    return tags


def _is_content(hidden: Element, opened: set[str]) -> bool:
    """A panel that a click opens, or the MathML beside a formula's picture."""
    return bool(
        hidden.get("role") == "tabpanel"
        or (hidden.get("id") in opened and hidden.tag != "span")
        or _PANEL.search(hidden.get("class", ""))
        or (len(hidden) == 1 and hidden[0].tag == "math" and not (hidden.text or "").strip())
    )


def _effect(name: str, value: str) -> str | None:
    effect, pattern = _EFFECTS.get(name, ("", ""))
    return effect or value if re.fullmatch(pattern, value) else None


def _cascade(page: Element) -> dict[Element, dict[str, str]]:
    found: dict[Element, list[tuple[_Rank, str, str]]] = defaultdict(list)
    for element in page.xpath("descendant::*[@hidden != 'until-found']"):
        found[element].append(((False, 0, -1), "display", "none"))
    for element in page.xpath("descendant::*[@style]"):
        for name, value, important in _declarations(element.get("style")):
            found[element].append(((important, 10**9, 0), name, value))
    sheets = (
        style for style in page.iter("style") if not style.xpath("ancestor::noscript | ancestor::template")
    )
    rules = [
        (selectors, declarations, any(_effect(name, value) for name, value, _ in declarations))
        for style in sheets
        if _holds_on_screen(style.get("media", ""))
        for selectors, body in _rules(text_of(style))
        if (declarations := _declarations(body))
    ]
    if any(has_effect for *_, has_effect in rules):
        index = Index(page)
        # Any other rule matters only where it may undo one of these, so these go first.
        for order in sorted(range(len(rules)), key=lambda order: not rules[order][2]):
            selectors, declarations, has_effect = rules[order]
            for selector in selectors.split(","):
                specificity, elements = index.select(" ".join(selector.split()))
                elements = elements if has_effect else found.keys() & elements
                for element, (name, value, important) in product(elements, declarations):
                    found[element].append(((important, specificity, order), name, value))
    return {
        element: {name: value for _, name, value in sorted(ranked, key=lambda each: each[0])}
        for element, ranked in found.items()
    }


@lru_cache(maxsize=1024)
def _declarations(body: str) -> list[tuple[str, str, bool]]:
    """(property, value, whether it is important)"""
    return [
        (name, value.strip(), bool(important))
        for name, value, important in _PROPERTY.findall(body.lower())
        if name not in ("opacity", "height", "max-height") or not _FADES_IN.search(body)
    ]


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """(selectors, body) of those that apply."""
    applies = [True]
    for before, body, brace in _PIECE.findall(_COMMENT.sub("", sheet).replace("<!--", "")):
        prelude = before.rpartition(";")[2].strip()
        if brace == "{":
            holds = prelude.startswith("@media") and _holds_on_screen(prelude.removeprefix("@media"))
            applies.append(applies[-1] and (holds or prelude.startswith("@layer")))
        elif body and applies[-1]:
            yield prelude, body
        elif brace and len(applies) > 1:
            applies.pop()


def _holds_on_screen(media: str) -> bool:
    """On a desktop's. A condition other than width is taken to fail."""
    for query in "".join(media.lower().split()).split(","):
        if re.fullmatch("(?:only|screen|all|and|notprint)*", _WIDTH.sub("", query)) and all(
            (int(size[:9]) * (1 if unit == "px" else 16) <= _SCREEN_WIDTH) == (bound == "min" or sign == ">")
            for bound, sign, size, unit in _WIDTH.findall(query)
        ):
            return True
    return False
