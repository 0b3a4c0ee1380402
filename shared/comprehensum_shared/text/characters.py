"""Text as code points, and the class of each."""

import re
import unicodedata

import numpy as np

from comprehensum_shared.arrays import Bytes, Codes

SPACE, SYMBOL, LETTER, UNSPACED = 1, 2, 3, 4
"""Digits and combining marks are LETTERs. UNSPACED letters belong to scripts written without spaces."""

_UNSPACED_SCRIPT = re.compile("CJK|HIRAGANA|(?:HALFWIDTH )?KATAKANA|THAI|LAO|KHMER|MYANMAR|TIBETAN")


def _classify(character: str) -> int:
    if character.isspace():
        return SPACE
    # A soft hyphen or a joiner sits inside a word.
    if unicodedata.category(character)[0] not in "LMN" and character not in "\u00ad\u200c\u200d":
        return SYMBOL
    return UNSPACED if _UNSPACED_SCRIPT.match(unicodedata.name(character, "")) else LETTER


# Filled as characters are met: classifying all of Unicode would take most of a second.
_CLASSES = np.zeros(0x110000, np.uint8)
_CLASSES[:128] = [_classify(chr(code)) for code in range(128)]


def encode(text: str) -> tuple[Codes, Bytes]:
    """The text's code points (read-only), and a table that gives the class of each of them."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    if not text.isascii():
        rare = codes[codes > 127]
        for code in set(rare[_CLASSES[rare] == 0].tolist()):
            _CLASSES[code] = _classify(chr(code))
    return codes, _CLASSES


def decode(codes: Codes) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def is_unspaced(token: str) -> bool:
    """Whether a token of encoded text is a character of a script without spaces."""
    return bool(_CLASSES[ord(token[0])] == UNSPACED)
