"""Raised and lowered text, written so that it means what it did: 10⁶ is not 106."""

import re

_RAISED = str.maketrans("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_NOTE_MARK = re.compile(
    r"(?::\s?)?[1-9]\d{0,2}(?: ?[,–-] ?\d{1,3})*,?|[*∗†‡§¶]{1,3}|\[[^\]]{1,25}\]|\(?\d\d?\)"
)
_SIGN = re.compile(r"[™®©℠°′″]|TM|SM")
_ENDING = re.compile(
    r"(?:[\dIVX]\.?\^(?:st|nd|rd|th|er|re|e|ème|[oaºª]s?)|\b(?:[ikn]\^th|[Nn]\^os?|M\^(?:me|lle|c))"
    r"|[$€£][\d,]+\^\.\d\d)$"
)
_LETTER_MARK = re.compile(r"(?:[^\W\d_]{4}|[.,;:”])\^[a-f](?:,[a-f])*$")
_BASE = re.compile(r"(?P<money>[$€£¥] ?)?(?P<number>\d[\d,.]*(?<=\d))$|(?P<word>[^\W\d_]+)$")
_TAKES_A_POWER = re.compile(
    r"[^\W\d_]|[kcdmnµμ]m|ft|yd|mi|mc|dx|dt|sin|cos|tan|log|ln|sec|mol|chi|(?:kilo|centi|milli)?met(?:er|re)s?"
    r"|feet|inch(?:es)?|miles?"
)
_UNIT = re.compile(r"(?:\d\s?|/)[^\W\d_]{2,3}$")
_FORMULA_IN_BRACKETS = re.compile(r"\((?:[^\W\d_]{1,2}|[\d.]+)(?: ?[-−+*/×·] ?(?:[^\W\d_]{1,2}|[\d.]+))*\)$")
_ELEMENT = re.compile(r"(?!(?:A|An|As|At|By|If|In|It|No|Of|On|So|To|We) )[A-Z][a-z]?\b")
_OPERATOR = re.compile(r" ?[=+×·<>≈≤≥]")


class Scripts:
    """For one document, since its notes are numbered in order. `before` and `after` are the text around."""

    def __init__(self) -> None:
        self._last_note = 0

    def raised(self, text: str, before: str, after: str = "") -> str:
        """A power stays a power, an ordinal's ending is set level, and a note mark goes."""
        core, before = text.strip(), before[-40:]
        if not core or _SIGN.fullmatch(core) or _ENDING.search(f"{before}^{core}"):
            return text
        if _LETTER_MARK.search(f"{before}^{core}"):
            return text.replace(core, "")
        if _NOTE_MARK.fullmatch(core) and self._marks_a_note(core, before, after):
            self._last_note = int(digits[-1]) if (digits := re.findall(r"\d+", core)) else self._last_note
            return text.replace(core, "")
        if core.isdigit() and after.startswith(("/", "⁄")):  # the top of a fraction
            return text.replace(core, " " * before[-1:].isdigit() + core.translate(_RAISED))
        return text.replace(core, power(core))

    def _marks_a_note(self, mark: str, before: str, after: str) -> bool:
        if not mark[0].isdigit():
            return not (mark in "*∗†" and _is_variable(before))
        if after.startswith(("/", "⁄")) or _OPERATOR.match(after) or _FORMULA_IN_BRACKETS.search(before):
            return False
        if not (base := _BASE.search(before)):  # After a space and before a letter, it is an isotope's mass.
            return not (before[-1:] in " (" and _ELEMENT.match(after))
        if not mark.isdigit():
            return not base["number"] or "," in mark
        if base["word"]:
            return not (
                _TAKES_A_POWER.fullmatch(base["word"]) or (mark in ("2", "3") and _UNIT.search(before))
            )
        if re.fullmatch(r"(?:19|20)\d\d", base["number"]) and not base["money"]:
            return True
        # 256³ and "40³ people" look alike, and only the notes' own order tells them apart.
        return len(base["number"]) > 1 and base["number"] != "10" and int(mark) == self._last_note + 1


def power(exponent: str) -> str:
    """Raised text that is known not to mark a note."""
    return exponent if _SIGN.fullmatch(exponent) else _shifted(exponent, _RAISED, "^")


def subscript(text: str) -> str:
    return text.replace(core, _shifted(core, _LOWERED, "_")) if (core := text.strip()) else text


def _is_variable(before: str) -> bool:
    return re.search(r"(?<![\w’'])[b-zB-LOP-Zα-ω]$", before) is not None


def _shifted(text: str, table: dict[int, int], sign: str) -> str:
    """In Unicode's own small characters where it has them all, and otherwise as people type it."""
    if all(ord(character) in table for character in text):
        return text.translate(table)
    return sign + (text if re.fullmatch(r"[^\W_]+|.|\([^()]*\)", text) else f"({text})")
