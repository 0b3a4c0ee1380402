"""What styles make of a paragraph, and of a run of text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from comprehensum.readers.formats.word.markup import TRUE, VALUE, Element, W, is_on, path, value

TITLE = 1
"""Its level, so that of "Heading 1" is 2."""

_HEADING = re.compile(r"head(?:ing)? ?([1-9a-f])$|(?<!sub)title$")
_KIND = re.compile(
    r"(?P<captions>\bcaption\b)|(?P<code>\bcode\b(?! of| text| section)|verbatim)"
    r"|(?P<preformatted>preformatted)"
    r"|(?P<contents>^toc\b|^toc\d|^table of (?:figures|authorities|contents)|^index(?: ?\d| heading))"
    r"|(?P<references>bibliograph)|(?P<authors>^(?:authors?|byline)\b)|(?P<date>^date$)"
    r"|(?P<labels>^(?:subtitle|header|footer)$)"
)
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|_")
_SWITCHES = {f"{W}vanish": "hidden", f"{W}strike": "struck", f"{W}dstrike": "struck_twice", f"{W}b": "bold"}
_TOGGLES = {"hidden", "struck", "bold"}
"""Set by two kinds of style at once, these cancel out (ECMA-376, 17.7.3)."""
_LONGEST_CHAIN = 30
"""Styles inherit, in a broken file in a circle."""
_LEAST_OFFSET = 2
"""In half points."""


class Role(NamedTuple):
    level: int = 0
    """Of a heading."""
    kind: str = ""
    """Of a paragraph that is not running text."""


class Look(NamedTuple):
    hidden: bool = False
    struck: bool = False
    struck_twice: bool = False
    bold: bool = False
    white: bool = False
    note_mark: bool = False
    script: str = ""
    offset: str = ""
    """A script that is made by moving the baseline."""
    font: str = ""


class Setting(NamedTuple):
    """The styles around a run."""

    table: str = ""
    regions: tuple[str, ...] = ()
    """The parts of the table that its cell is in, such as "firstRow"."""
    paragraph: str = ""


class Styles:
    def __init__(self, root: Element, has_backdrop: Callable[[], bool]) -> None:
        """`has_backdrop` tells whether the pages have a colour, or shapes that text may lie over."""
        self._has_backdrop = cache(
            lambda: any(map(_paints, root.iterfind(f"{W}docDefaults"))) or has_backdrop()
        )
        self._is_shaded = cache(lambda id: any(map(_paints, self._chain(id))))
        self._styles = {style.get(f"{W}styleId"): style for style in root.iterfind(f"{W}style")}
        self._defaults = _properties(root.find(path("docDefaults/rPrDefault/rPr")))
        self._usual = {
            style.get(f"{W}type"): id
            for id, style in self._styles.items()
            if style.get(f"{W}default") in TRUE
        }
        self.role, self._styled = cache(self._role), cache(self._styled_look)

    def look(self, properties: Element | None, setting: Setting) -> Look:
        """`properties` is a run's w:rPr, which overrules every style."""
        direct = _properties(properties)
        look = self._styled(setting, direct.pop("style", ""))
        return look._replace(**direct) if direct else look

    def is_on_white(self, run: Element, setting: Setting) -> bool:
        """Whether nothing around it could show white letters."""
        holders = (run, *run.iterancestors(f"{W}p", f"{W}tc", f"{W}tr", f"{W}tbl"))
        around = [
            each for holder in holders for each in islice(holder, 3) if each.tag.endswith(("Pr", "PrEx"))
        ]
        named = (value(each, kind) for each in around for kind in ("rStyle", "tblStyle"))
        return not (
            self._has_backdrop()
            or next(run.iterancestors(f"{W}txbxContent"), None) is not None
            or any(map(_paints, around))
            or any(map(self._is_shaded, (setting.table, setting.paragraph, *named)))
        )

    def list_depth(self, paragraph: Element, style: str) -> int:
        """From 1, or 0 outside a list. List number 0 takes away what a style gives."""
        for holder in (paragraph, *self._chain(style)):
            if number := value(holder, "pPr/numPr/numId"):
                level = value(holder, "pPr/numPr/ilvl")
                return (number != "0") * (1 + int(level if level.isdecimal() else 0))
        return 0

    def usual(self, kind: str) -> str:
        """The style of a "paragraph" or a "table" that names none."""
        return str(self._usual.get(kind, ""))

    def _role(self, id: str) -> Role:
        for style in self._chain(id):
            name = _WORD_START.sub(" ", value(style, "name")).lower()
            if found := _KIND.search(name):
                return Role(kind=str(found.lastgroup))
            if found := _HEADING.search(name):
                named = "123456789abcdef".index(found[1]) % 9 + 2 if found[1] else 0
                return Role(named or (TITLE if name == "title" or "chapter" in name else 9))
            if (level := outline_level(style)) is not None:
                return Role(level)
        return Role()

    def _styled_look(self, setting: Setting, character: str) -> Look:
        look = dict(self._defaults)
        for id in (setting.table, setting.paragraph, character):
            layer: dict[str, Any] = {}
            for style in reversed(list(self._chain(id))):
                layer |= _properties(style.find(f"{W}rPr"))
                for region in style.iterfind(f"{W}tblStylePr"):
                    if region.get(f"{W}type") in setting.regions:
                        layer |= _properties(region.find(f"{W}rPr"))
                if value(style, "name").lower() in ("footnote reference", "endnote reference"):
                    layer["note_mark"] = True
            for name, state in layer.items():
                toggled = name in _TOGGLES
                look[name] = (
                    (self._defaults.get(name) or state != look.get(name, False)) if toggled else state
                )
        look.pop("style", None)
        return Look(**look)

    def _chain(self, id: str) -> Iterator[Element]:
        for _ in range(_LONGEST_CHAIN):
            if (style := self._styles.get(id)) is None:
                return
            yield style
            id = value(style, "basedOn")


def outline_level(element: Element) -> int | None:
    """Of a paragraph or a style that sets one. Body text is 0."""
    level = value(element, "pPr/outlineLvl")
    return None if not level else int(level) + 2 if re.fullmatch("[0-8]", level) else 0


def _paints(properties: Element) -> bool:
    """Whether they shade text, outline it, or frame it, perhaps over something else."""
    for shading in properties.iter(f"{W}shd"):
        is_filled = shading.get(f"{W}fill", "auto").lower() not in ("auto", "ffffff")
        if is_filled or shading.get(VALUE, "clear") not in ("clear", "nil"):
            return True
    effects = properties.iter(f"{W}highlight", f"{W}framePr", "{*}shadow", "{*}textOutline", "{*}textFill")
    return any(effect.get(VALUE) not in ("none", "0", "false") for effect in effects)


def _properties(element: Element | None) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for child in () if element is None else element:
        if (tag := child.tag) in _SWITCHES:
            found[_SWITCHES[tag]] = is_on(child)
        elif tag == f"{W}rStyle":
            found["style"] = child.get(VALUE, "")
        elif tag == f"{W}color":
            found["white"] = child.get(VALUE, "").lower() == "ffffff"
        elif tag == f"{W}vertAlign":
            found["script"] = child.get(VALUE, "").replace("baseline", "")
        elif tag == f"{W}position":
            found["offset"] = _offset(child.get(VALUE, ""))
        elif tag == f"{W}rFonts" and (font := child.get(f"{W}asciiTheme") or child.get(f"{W}ascii")):
            found["font"] = font
    return found


def _offset(position: str) -> str:
    found = re.fullmatch(r"(-?)(\d+(?:\.\d+)?)(pt)?", position)
    if not found or float(found[2]) * (2 if found[3] else 1) < _LEAST_OFFSET:
        return ""
    return "subscript" if found[1] else "superscript"
