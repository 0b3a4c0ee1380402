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
    r"|color|font|(?:max-)?height|overflow|text-decoration(?:-line)?|vertical-align)\s*:\s*([^;!]*)(!)?"
)
_ZERO = r"0(?:\.0*)?[a-z%]*"
_OFF_SCREEN = r"-(?:\d{4,}|999)px|-\d{3,}r?em"
_WHITE = r"white|#f{3,4}|#f{6}|#f{8}|rgba?\((?:255[ ,]*){3}(?:[ ,/]+1)?\)"
_CLEAR = r"transparent|#\w{3}0|#\w{6}00|(?:rgb|hsl)a?\((?:[^ ,/]+[ ,/]+){3}0(?:\.0*)?%? *\)"
_EFFECTS = {
    "color": ("pale", f"{_WHITE}|{_CLEAR}"),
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
# These show even clear letters. Positioned text may lie over a picture.
_PAINT = r"background-clip|text-(?:shadow|stroke|fill)|animation|position\s*:\s*absolute"
_BACKDROP = (
    rf"{_PAINT}|box-shadow|color-scheme|position\s*:\s*(?:relative|fixed)"
    rf"|background(?:-color|-image)?\s*:(?!\s*(?:{_WHITE}|{_CLEAR}|none)\s*(?:[;!]|$))"
)
_STYLED_ELSEWHERE = (
    "//link[contains(translate(@rel, 'STYLEH', 'styleh'), 'stylesheet')] | //style[contains(., '@import')]"
    " | //meta[@name='color-scheme'][contains(@content, 'dark')]"
)
_PSEUDO = re.compile(r"(?<!\\)::?[\w-]+(?:\([^()]*\))?")
_RELATIVE_SIZE = re.compile(r"inherit|unset|smaller|larger|(?=[0.]*[1-9])[\d.]+(?:e[mx]|%)")
_FADES_IN = re.compile("transition|animation|transform")
_PANEL = re.compile(
    r"\btab(?:bed|s)?[-_]*(?:pane|panel|content|block|item)|accordion|\bcollapse\b", re.IGNORECASE
)

_Rank = tuple[bool, int, int]
"""Important, specificity, order."""


def styled_tags(page: Element) -> dict[Element, str]:
    """The tag that each such element acts as: "del" (not to be read), "sup", "sub", "span" or "div".

    Letters that cannot be seen are erased from the page, since a child of their element may still show.
    """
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
    faint = set()
    for element, declared in values.items():
        effects = {_effect(name, value) for name, value in declared.items()}
        if effects & {"pale", "tiny"} and element not in whole and not _is_content(element, opened):
            faint.add(element)
        is_hidden = "hidden" in effects or ("tiny" in effects and not len(element))
        is_hidden |= "flat" in effects and declared.get("overflow") == "hidden"
        if "del" in effects or (is_hidden and element not in whole and not _is_content(element, opened)):
            tags[element] = "del"
        elif effects & {"super", "sub"} and element.tag in ("span", "a", "font", "small", "i", "b"):
            tags[element] = "sub" if "sub" in effects else "sup"
    if faint:
        _erase_unseen(page, faint)
    return tags


def _erase_unseen(page: Element, faint: set[Element]) -> None:
    """Size and colour pass down from the `faint` elements, until a child sets its own."""
    is_linked = bool(page.xpath(_STYLED_ELSEWHERE))
    values, painted, backed = (
        _cascade(page, everywhere=True),
        _declaring(page, _PAINT),
        _declaring(page, _BACKDROP),
    )
    for element in page.xpath("//*[@bgcolor or @background]"):
        if element.get("background") or not re.fullmatch(_WHITE, element.get("bgcolor", "").lower()):
            backed.add(element)
    waiting = [(page, False, "", False, is_linked)]
    while waiting:
        element, is_tiny, colour, is_painted, is_backed = waiting.pop()
        declared = values.get(element, {})
        if element.tag in ("button", "mark") or (element.tag == "a" and element.get("href") is not None):
            colour = colour if "color" in declared else ""  # A browser gives them their own.
        if declared.get("color", "inherit") not in ("inherit", "unset", "currentcolor"):
            colour = declared["color"] if element in faint else ""
        if not _RELATIVE_SIZE.fullmatch(size := declared.get("font-size", "inherit")):
            is_tiny = element in faint and _effect("font-size", size) is not None
        elif is_tiny:
            may_be_styled = is_linked and element.xpath("@class | ../@class")
            is_tiny = not (may_be_styled or "font" in declared or element.xpath("@size | self::table"))
        is_painted, is_backed = is_painted or element in painted, is_backed or element in backed
        is_clear = re.fullmatch(_CLEAR, colour) and not is_painted
        if is_tiny or is_clear or (re.fullmatch(_WHITE, colour) and not is_backed):
            element.text = _spaces(element.text)
            for child in element:
                child.tail = _spaces(child.tail)
        waiting += ((child, is_tiny, colour, is_painted, is_backed) for child in element)


def _spaces(text: str | None) -> str:
    return " " * bool(re.search(r"\s", text or ""))


def _declaring(page: Element, declaration: str) -> set[Element]:
    """The elements that may have it, in any state or through a pseudo-element."""
    index, has = Index(page), re.compile(declaration, re.IGNORECASE).search
    found = {element for element in page.xpath("//*[@style]") if has(element.get("style"))}
    for style in page.iter("style"):
        for selectors, body, _ in _pieces(style):
            if has(body):
                starred = re.sub(r"(?<![^\s,>+~])(?=:)", "*", selectors)
                for selector in _PSEUDO.sub("", starred).split(","):
                    found |= index.select(selector)[1]
    return found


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
    return (effect or value) if re.fullmatch(pattern, value) else None


def _cascade(page: Element, *, everywhere: bool = False) -> dict[Element, dict[str, str]]:
    found: dict[Element, list[tuple[_Rank, str, str]]] = defaultdict(list)
    for element in page.xpath("descendant::*[@hidden != 'until-found']"):
        found[element].append(((False, 0, -1), "display", "none"))
    for element in page.xpath("descendant::font[@color]"):
        found[element].append(((False, 0, -1), "color", element.get("color").lower()))
    for element in page.xpath("descendant::*[@style]"):
        for name, value, important in _declarations(element.get("style")):
            found[element].append(((important, 10**9, 0), name, value))
    sheets = (
        style for style in page.iter("style") if not style.xpath("ancestor::noscript | ancestor::template")
    )
    rules = [
        (selectors, declarations, everywhere or any(_effect(name, value) for name, value, _ in declarations))
        for style in sheets
        if _holds_on_screen(style.get("media", ""))
        for selectors, body in _rules(style)
        if (declarations := _declarations(body))
    ]
    if any(has_effect for *_, has_effect in rules):
        index = Index(page)
        # Any other rule matters only where it may undo one of these, so these go first.
        for order in sorted(range(len(rules)), key=lambda order: not rules[order][2]):
            selectors, declarations, has_effect = rules[order]
            for selector in selectors.split(","):
                specificity, elements = index.select(selector)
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


def _pieces(style: Element) -> list[tuple[str, str, str]]:
    """(prelude, body, "") of each rule, and (prelude, "", brace) where a group of rules opens or closes."""
    found = _PIECE.findall(_COMMENT.sub("", text_of(style)).replace("<!--", ""))
    return [(before.rpartition(";")[2].strip(), body, brace) for before, body, brace in found]


def _rules(style: Element) -> Iterator[tuple[str, str]]:
    """(selectors, body) of those that apply."""
    applies = [True]
    for prelude, body, brace in _pieces(style):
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
