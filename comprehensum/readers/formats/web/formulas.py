"""MathML, written on one line."""

import re

from comprehensum.readers.formats.scripts import power, subscript
from comprehensum.readers.formats.web.parsing import Element

_UNSEEN = {"annotation", "annotation-xml", "mphantom"}
_BETWEEN = {"mtable": "; ", "mtr": " ", "mfenced": ", "}
_SPACED = re.compile("[=<>≤≥≈≠≡∈→×+−-]")
_INVISIBLE_OPERATOR = re.compile("[\u2061-\u2064]")
_RUN_TOGETHER = re.compile(r"[^\W_]\0[^\W\d_]{2}|[^\W\d_]{2}\0[^\W_]")


def formula_text(math: Element) -> str:
    written: dict[Element, str] = {}
    for element in reversed(list(math.iter())):  # Children before their parents.
        tag = element.tag.rpartition(":")[2]
        if tag in _UNSEEN:
            written[element] = ""
        elif len(element):
            parts = [(written.pop(child) + (child.tail or "").strip()) for child in element]
            written[element] = (element.text or "").strip() + _joined(tag, parts)
        else:
            text = _INVISIBLE_OPERATOR.sub("", element.text or "")
            written[element] = " " if tag == "mspace" else text if tag == "mtext" else text.strip()
    return written[math].strip() or math.get("alttext", "")


def _joined(tag: str, parts: list[str]) -> str:
    match tag, parts:
        case "msup", [base, raised]:
            return base + power(raised)
        case "msub" | "munder", [base, lowered]:
            return base + subscript(lowered)
        case "msubsup" | "munderover", [base, lowered, raised]:
            return base + subscript(lowered) + power(raised)
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "mroot", [base, degree]:
            return f"{power(degree)}√{_grouped(base)}"
    line: list[str] = []
    for part in filter(None, parts):
        if line:
            is_sign = len(line) == 1 or bool(_SPACED.fullmatch(line[-3]))  # as in −3, or x = −3
            spaced = _SPACED.fullmatch(part) or (_SPACED.fullmatch(line[-1]) and not is_sign)
            apart = spaced or _RUN_TOGETHER.search(f"{line[-1][-2:]}\0{part[:2]}")
            line.append(_BETWEEN.get(tag, " " if apart else ""))
        line.append(part)
    text = "".join(line)
    return f"√{_grouped(text)}" if tag == "msqrt" else f"({text})" if tag == "mfenced" else text


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|[^\W\d]\w*", text) else f"({text})"
