"""Fields, such as dates and cross-references: a code that is not shown, and then its result."""

import re
from dataclasses import dataclass, field

from comprehensum.readers.formats.symbols import symbol
from comprehensum.readers.formats.word.markup import VALUE, Element, W, path, value
from comprehensum_shared.errors import InputError

_KIND = re.compile(
    r"\s*(?:(?P<contents>TOC|TOA|INDEX)|(?P<references>BIBLIOGRAPHY|ADDIN.{,20}(?:REFLIST|BIBL\w*))"
    r"|(?P<note>NOTEREF|CITATION|ADDIN|HYPERLINK \\l .*(?:note|ftn|edn|fn|ref|cite|bib)\w*)"
    r"|(?P<counter>SEQ))\b",
    re.IGNORECASE,
)
_SYMBOL = re.compile(r'\s*SYMBOL +(\w+)(?:.*?\\f *"([^"]*)")?', re.IGNORECASE)
_LONGEST_CODE, _DEEPEST = 200, 100


@dataclass(slots=True)
class _Field:
    choice: str = ""
    """What a form's list shows."""
    code: str = ""
    kind: str = ""
    in_result: bool = False


@dataclass(slots=True)
class Fields:
    """Those that are open at a point of the text. They nest, and may span paragraphs."""

    _open: list[_Field] = field(default_factory=list)
    in_code: bool = False
    kinds: frozenset[str] = frozenset()

    def begin(self, code: str = "", choice: str = "") -> None:
        if len(self._open) == _DEEPEST:
            raise InputError(f"fields nested deeper than the limit of {_DEEPEST} levels")
        self._open.append(_Field(choice, code))
        self._update()

    def add_code(self, code: str) -> None:
        if self._open and len(self._open[-1].code) < _LONGEST_CODE:
            self._open[-1].code += code

    def separate(self) -> None:
        if self._open:
            last = self._open[-1]
            found = _KIND.match(last.code)
            last.in_result, last.kind = True, str(found.lastgroup) if found else ""
            self._update()

    def end(self) -> str:
        """What the field shows, if Word stores no result for it."""
        last = self._open.pop() if self._open else _Field()
        self._update()
        drawn = None if last.in_result else _SYMBOL.match(last.code[:_LONGEST_CODE])
        return symbol(drawn[1], drawn[2] or "", base=0) if drawn else last.choice

    def mark(self, element: Element) -> str:
        """Follow a w:fldChar, and return any text that it shows."""
        match element.get(f"{W}fldCharType"):
            case "begin":
                entries = element.iterfind(path("ffData/ddList/listEntry"))
                chosen = value(element, "ffData/ddList/result", value(element, "ffData/ddList/default", "0"))
                self.begin(
                    choice="".join(e.get(VALUE, "") for at, e in enumerate(entries) if str(at) == chosen)
                )
            case "separate":
                self.separate()
            case "end":
                return self.end()
        return ""

    def _update(self) -> None:
        self.in_code = not all(each.in_result for each in self._open)
        self.kinds = frozenset(each.kind for each in self._open)


def all_fields_end(body: Element) -> bool:
    marks = [mark.get(f"{W}fldCharType") for mark in body.iter(f"{W}fldChar")]
    return marks.count("begin") <= marks.count("end")
