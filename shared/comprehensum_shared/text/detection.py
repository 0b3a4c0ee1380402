"""Which languages a bounded sample of the input is in. CLD2 is loaded only when it is not plainly English."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from comprehensum_shared.arrays import pointers
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.english import STOP_WORDS

UNKNOWN = "und"
"""ISO 639's code for an undetermined language. It has no stemmer and no stop words."""

_WINDOWS, _WINDOW_CHARACTERS = 20, 200
# Unlike "in", "was" or "a", these are common in no other language.
_ONLY_ENGLISH = frozenset(
    ["the", "and", "that", "this", "with", "from", "which", "were", "you", "it", "not", "they"]
)
_SYNONYMS = {"english": "en", "iw": "he", "jw": "jv", "nb": "no", "nn": "no", "fil": "tl"}
_SYNONYMS |= dict.fromkeys(["un", "xx"], UNKNOWN)  # CLD2's codes for no language and a bare script


def standard_code(code: str) -> str:
    """ISO 639's code, from a tag such as "pt-BR" or "en_US.UTF-8"."""
    code = code.strip().lower().replace("_", "-").partition("-")[0]
    return _SYNONYMS.get(code, code)


@cache
def known_languages() -> dict[str, str]:
    """Codes by English name."""
    import pycld2

    detected = set(pycld2.DETECTED_LANGUAGES)
    return {name.lower(): standard_code(code) for name, code in pycld2.LANGUAGES if name in detected}


def sample(documents: Sequence[Document]) -> list[str]:
    """Windows at even steps through all the text, or the whole of a short input."""
    bounds = pointers(np.array([len(document.text) for document in documents], np.int64))
    if bounds[-1] <= _WINDOWS * _WINDOW_CHARACTERS:
        return [document.text for document in documents if document.text]
    # Steps of the golden ratio fall in step with no pattern in the input, such as alternating languages.
    places = ((np.arange(_WINDOWS) + np.arange(_WINDOWS) * 0.618 % 1) * (bounds[-1] / _WINDOWS)).astype(
        np.int64
    )
    owners = bounds.searchsorted(places, "right") - 1
    windows = []
    for owner, place in zip(owners.tolist(), (places - bounds[owners]).tolist(), strict=True):
        text = documents[owner].text
        start = max(0, min(place, len(text) - _WINDOW_CHARACTERS))
        window = text[start : start + _WINDOW_CHARACTERS]
        # Short documents fill a window together, or they would count for less than their share.
        while len(window) < _WINDOW_CHARACTERS and (owner := owner + 1) < len(documents):
            window += " " + documents[owner].text[: _WINDOW_CHARACTERS - len(window)]
        windows.append(window)
    return windows


def looks_english(windows: list[str]) -> bool:
    """True when English function words are as dense as in prose, in nearly every window."""
    total = common = doubtful = 0
    for window in windows:
        words = window.lower().split()
        found = sum(map(STOP_WORDS.__contains__, words))
        unspaced = len(window) > 12 * len(words)
        doubtful += unspaced or (5 * found < len(words) and _ONLY_ENGLISH.isdisjoint(words))
        total, common = total + len(words), common + found
    vouched = any(not _ONLY_ENGLISH.isdisjoint(window.lower().split()) for window in windows)
    return vouched and 10 * doubtful < len(windows) and common >= 0.3 * total


def passages(windows: list[str]) -> dict[str, str]:
    """The sample's text, gathered by CLD2's best guess at its language."""
    import pycld2

    # CLD2 refuses control characters and some unassigned ones.
    joined = "".join(letter if letter.isprintable() else " " for letter in " ".join(windows))
    gathered: dict[str, str] = {}
    # It needs a few lines to be sure, but skips what repeats in a long text.
    pieces = len(joined) // (2 * _WINDOW_CHARACTERS) + 1
    for piece in range(pieces):
        data = joined[piece * len(joined) // pieces : (piece + 1) * len(joined) // pieces].encode()
        *_, stretches = pycld2.detect(data, isPlainText=True, bestEffort=True, returnVectors=True)
        for start, size, _, guess in stretches or [(0, len(data), "", UNKNOWN)]:
            code, text = standard_code(guess), data[start : start + size].decode(errors="ignore")
            if code == UNKNOWN and re.search("[一-鿿]{2}", text):  # too short for CLD2, but the script tells
                code = "ja" if re.search("[ぁ-ヿ]", text) else "zh"
            gathered[code] = f"{gathered.get(code, '')} {text}"
    return gathered
