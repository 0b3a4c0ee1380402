"""Which languages a bounded sample of the input is in. CLD3 is loaded only when it is not plainly English."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from comprehensum_shared.text.document import Document
from comprehensum_shared.text.english import STOP_WORDS, word_set
from comprehensum_shared.text.language_codes import CODES, UNKNOWN

_WINDOWS, _WINDOW_CHARACTERS = 20, 200
# Steps of the golden ratio fall in step with no pattern in the input, such as alternating languages.
_PLACES = [window + window * 0.618 % 1 for window in range(_WINDOWS)]
# Unlike "in", "was" or "a", these are common in no other language.
_ONLY_ENGLISH = word_set("the and that this with from which were you it not they")
_PIECE_CHARACTERS = 400  # CLD3 needs a few lines to tell related languages apart
# Words only: a Greek letter alone is mathematics.
_NOT_LATIN = r"[^\0-\u024f\u1e00-\u1eff\u2000-\u2bff]{2,}"
# Several languages share each of these. Any other script has its language's name, or one in the table below.
_SHARED_SCRIPTS = ("LATIN", "CYRILLIC", "ARABIC", "HEBREW", "DEVANAGARI", "ETHIOPIC", "CJK")
_SCRIPTS = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "HANGUL": "KOREAN", "GURMUKHI": "PUNJABI"}
_SCRIPTS |= {"MYANMAR": "BURMESE", "THAANA": "DHIVEHI", "CANADIAN": "INUKTITUT"}


def sample(documents: Sequence[Document]) -> list[str]:
    """Windows at even steps through all the text, or the whole of a short input."""
    bounds = list(accumulate([len(document.text) for document in documents], initial=0))
    if bounds[-1] <= _WINDOWS * _WINDOW_CHARACTERS:
        return [document.text for document in documents if document.text]
    windows, step = [], bounds[-1] / _WINDOWS
    for steps in _PLACES:
        owner = bisect_right(bounds, int(steps * step)) - 1
        text, place = documents[owner].text, int(steps * step) - bounds[owner]
        start = max(0, min(place, len(text) - _WINDOW_CHARACTERS))
        window = text[start : start + _WINDOW_CHARACTERS]
        # Short documents fill a window together, or they would count for less than their share.
        while len(window) < _WINDOW_CHARACTERS and (owner := owner + 1) < len(documents):
            window += " " + documents[owner].text[: _WINDOW_CHARACTERS - len(window)]
        windows.append(window)
    return windows


def looks_english(windows: list[str]) -> bool:
    """True when English function words are as dense as in prose, in nearly every window."""
    total = common = doubtful = vouched = 0
    for window in windows:
        words = window.lower().split()
        found = sum(map(STOP_WORDS.__contains__, words))
        unspaced, is_plain = len(window) > 12 * len(words), not _ONLY_ENGLISH.isdisjoint(words)
        doubtful += unspaced or (5 * found < len(words) and not is_plain)
        total, common, vouched = total + len(words), common + found, vouched + is_plain
    return vouched > 0 and 10 * doubtful < len(windows) and common >= 0.3 * total


def passages(windows: list[str]) -> dict[tuple[str, str], str]:
    """The sample's text, gathered by its script and the best guess at its language."""
    gathered, doubtful = defaultdict[tuple[str, str], str](str), defaultdict[str, str](str)
    printable = "".join(c if c.isprintable() or c == "\n" else " " for c in "\n".join(windows))
    for sentence in re.split(r"(?<=[.!?]) |\n", unicodedata.normalize("NFKC", printable)):
        script, text = _main_script(sentence)
        if script == "LATIN" and looks_english([text]):
            gathered[script, "en"] += f" {text}"
        elif script in _SHARED_SCRIPTS:
            doubtful[script] += f" {text}"
        else:
            gathered[script, CODES.get(script.lower(), UNKNOWN)] += f" {text}"
    for script, text in doubtful.items():
        for code, piece in _guesses(text):
            gathered[script, code] += f" {piece}"
    return gathered


def size(text: str) -> int:
    """Its letters. A Chinese, Japanese or Korean character says about as much as three."""
    return sum(3 if letter >= "\u3000" else 1 for letter in text if letter.isalpha())


def _main_script(sentence: str) -> tuple[str, str]:
    """Its Unicode name, and the text in it. Latin names turn up in any script, so count for less."""
    words = " ".join(re.findall(_NOT_LATIN, sentence))
    if 3 * size(words) <= size(sentence):
        return "LATIN", sentence
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in words if letter.isalpha())
    script = max(scripts, key=scripts.__getitem__)
    return _SCRIPTS.get(script, script), words


def _guesses(text: str) -> Iterator[tuple[str, str]]:
    """Even pieces of the text, each after CLD3's code for it."""
    from gcld3 import NNetLanguageIdentifier

    detector = NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=4 * _PIECE_CHARACTERS)
    pieces = len(text) // _PIECE_CHARACTERS + 1
    for number in range(pieces):
        piece = text[number * len(text) // pieces : (number + 1) * len(text) // pieces]
        # A tag such as "ru-Latn" is Russian in Latin letters, which no stemmer of ours reads.
        yield CODES.get(detector.FindLanguage(piece).language, UNKNOWN), piece
