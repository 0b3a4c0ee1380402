"""Office Math on one line, as people type it: (a+b)/2, x², √(n−1)."""

import re
from collections.abc import Callable

from comprehensum.readers.formats.scripts import power, subscript
from comprehensum.readers.formats.word.markup import Element, M, W, is_on

_ONE_TERM = re.compile(r"√?(?:\d+(?:[.,]\d+)?|[^\W\d_]+)[⁰¹²³⁴-⁹⁻₀-₉]*|\([^()]*\)|")
_RUNS_ON = re.compile(r"[\w(√]")
_OPEN_ENDED = {f"{M}{name}" for name in ("f", "rad", "sSup", "sSub", "sSubSup")}


def formula(element: Element, run_text: Callable[[Element], str]) -> str:
    """`run_text` gives what a run shows."""

    def write(node: Element | None) -> str:
        if node is None or node.tag in (f"{W}del", f"{W}moveFrom"):
            return ""
        if node.tag in (f"{M}r", f"{W}r"):
            return run_text(node)
        name = str(node.tag).removeprefix(M)
        if name == "phant" and (shown := node.find(f"*/{M}show")) is not None and not is_on(shown):
            return ""
        children = [(child.tag, write(child)) for child in node]
        written = _construct(name, node, children)
        return _side_by_side(children) if written is None else written

    return write(element)


def _construct(name: str, node: Element, children: list[tuple[str, str]]) -> str | None:
    parts = dict(children)
    base, below, above, limit = (parts.get(M + part, "") for part in ("e", "sub", "sup", "lim"))
    items = [text for tag, text in children if tag in (f"{M}e", f"{M}mr", f"{M}oMath")]
    scripts = subscript(below) + _power(above)

    def option(option: str, default: str) -> str:
        found = node.find(f"{M}{name}Pr/{M}{option}")
        return default if found is None else str(found.get(f"{M}val", ""))

    match name:
        case "f":
            bar = " choose " if option("type", "") == "noBar" else "/"
            return _grouped(parts.get(f"{M}num", "")) + bar + _grouped(parts.get(f"{M}den", ""))
        case "sSup" | "sSub" | "sSubSup":
            return (_grouped(base) if re.search(r"[-−+/ ]", base.strip()) else base) + scripts
        case "sPre":
            return scripts + base
        case "rad":
            return f"{_power(parts.get(f'{M}deg', ''))}√{_grouped(base)}"
        case "d":
            return option("begChr", "(") + option("sepChr", "|").join(items) + option("endChr", ")")
        case "nary":
            return f"{option('chr', '∫')}{scripts} {base}"
        case "func":
            return parts.get(f"{M}fName", "") + " " * (not base.startswith("(")) + base
        case "limLow" | "limUpp":
            return base + (subscript(limit) if name == "limLow" else _power(limit))
        case "acc" | "bar":
            return _grouped(base) + option("chr", "\u0302" if name == "acc" else "\u0305")
        case "mr":
            return ", ".join(items)
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(item.replace("&", "") if name == "eqArr" else item for item in items)
    return None


def _side_by_side(children: list[tuple[str, str]]) -> str:
    """2 and a half is not 21/2, and a half of x is not 1/2x."""
    pieces, last = [""], ""
    for tag, text in children:
        if text:
            if last == f"{M}f" and _RUNS_ON.match(text):
                pieces[-1] = f"({pieces[-1]})"
            elif last in _OPEN_ENDED and text[0].isalnum() and re.search(r"[√^_][\w.]+$", pieces[-1][-40:]):
                pieces.append(" ")
            if tag in (f"{M}f", f"{M}func") and pieces[-1][-1:].isalnum():
                pieces.append(" ")
            pieces.append(text)
            last = tag
    return "".join(pieces)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _power(text: str) -> str:
    """Word writes degrees and primes as powers."""
    return power(text.strip()) if text.strip("′″'∘ ") else text.replace("∘", "°")
