"""Fonts that draw one character for another: "m" in Symbol is µ."""

_PRIVATE = 0xF000
"""Word may add this to a character's code."""
_UNUSED = "\0"

_SYMBOL = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
    + _UNUSED * 33
    + "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\0⟩∫"
)
_DRAWN = {
    "symbol": {code: sign for code, sign in enumerate(_SYMBOL, 0x20) if sign != _UNUSED},
    "wingdings": dict(zip(b"CDJKLlnoq\x9f\xa7\xa8\xd8", "👍👎☺😐☹●■☐☐•▪☐➢", strict=True))
    | dict(zip(b"\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf3", "←→↑↓←→↑↓⇦⇨⇔", strict=True))
    | dict(zip(b"\xfb\xfc\xfd\xfe", "✗✓☒☑", strict=True)),
    "wingdings 2": dict(zip(b"OPRST\xa3", "✗✓☑☒☒☐", strict=True)),
}
_TABLES = {
    font: signs | {_PRIVATE + code: sign for code, sign in signs.items()} for font, signs in _DRAWN.items()
}


def as_drawn(text: str, font: str) -> str:
    table = _TABLES.get(font.lower().removesuffix(" mt"))
    return text.translate(table) if table else text


def symbol(code: str, font: str, base: int = 16) -> str:
    try:
        return as_drawn(chr(int(code, base)).encode().decode(), font)
    except (ValueError, OverflowError):
        return "\ufffd"
