"""What differs between languages: the stemmer and the stop words."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import Stemmer

from comprehensum_shared.text import detection
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.english import STOP_WORDS
from comprehensum_shared.text.language_codes import UNKNOWN, standard_code

_NOTED_SHARE = 0.1  # of the text: less than this in other languages is names and quotations
_HIRAGANA = frozenset(map(chr, range(0x3041, 0x3097)))


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: frozenset[str]
    notes: tuple[str, ...] = field(default=(), compare=False)
    """For the user, about how the language was chosen."""

    def stem(self, words: list[str]) -> list[str]:
        """Snowball stems, or the words themselves in a language that Snowball lacks."""
        try:
            stemmer = Stemmer.Stemmer(self.code, 0)
        except KeyError:
            return words
        stems: list[str] = stemmer.stemWords(words)
        return stems


def choose_language(documents: Sequence[Document], code: str | None) -> Language:
    """The language named by `code`, or else the one that the documents are written in."""
    if code is not None:
        code = standard_code(code)
        return Language(code, _stop_words(code))
    windows = detection.sample(documents)
    if detection.looks_english(windows):
        return Language("en", STOP_WORDS)
    shares = _shares(windows)
    # The English models run only where most of the text is English.
    code = "en" if shares.get("en", 0) > 0.5 else max(sorted(shares.keys() - {"en"}), key=shares.__getitem__)
    others = 1 - shares[code] - (shares.get(UNKNOWN, 0) if code != UNKNOWN else 0)
    notes = [_mixed_note(shares, code)] if others >= _NOTED_SHARE else []
    return Language(code, _stop_words(code), tuple(notes))


@cache
def _stop_words(code: str) -> frozenset[str]:
    if code == "en":
        return STOP_WORDS
    import stopwordsiso

    words = frozenset(unicodedata.normalize("NFKC", word).lower() for word in stopwordsiso.stopwords(code))
    # Each character is a token in Japanese, and hiragana spell its particles and endings.
    return words | _HIRAGANA if code == "ja" else words


def _shares(windows: list[str]) -> dict[str, float]:
    """Each language's share of the sample. Latin letters count as English until shown otherwise."""
    sizes = Counter[str]()
    for (script, code), text in detection.passages(windows).items():
        if script != "LATIN":
            sizes[UNKNOWN if code == "en" else code] += detection.size(text)
        else:
            witnessed = code not in ("en", UNKNOWN) and _has_words_of(code, text)
            sizes[code if witnessed else "en"] += detection.size(text)
    return {code: size / sizes.total() for code, size in sizes.items() if size} or {"en": 1.0}


def _has_words_of(code: str, text: str) -> bool:
    """The detector takes terse or technical English for all sorts, so its guess needs a second witness."""
    words = [word.strip(".,;:!?¿¡\"'()«»“”„") for word in text.lower().split()]
    if 5 * sum(map(str.isalpha, words)) < 3 * len(words):  # code, or a log
        return False
    english = sum(word in STOP_WORDS and len(word) > 2 for word in words)
    stop_words = _stop_words(code)
    if not stop_words:
        accented = sum(not word.isascii() for word in words)
        return len(words) >= (8 if 10 * accented > len(words) else 60) and 30 * english < len(words)
    own = [word for word in words if word in stop_words and word not in STOP_WORDS and word.isalpha()]
    own = [word for word in own if len(word) > 1 or not word.isascii()]
    witnesses = len(set(own)) + any(not word.isascii() and word.isalpha() for word in words)
    return witnesses >= 2 and len(own) > english and 25 * len(own) >= len(words)


def _mixed_note(shares: dict[str, float], code: str) -> str:
    largest = sorted(shares.items(), key=lambda share: (-share[1], share[0]))[:4]
    listed = ", ".join(f"{name} {share:.0%}" for name, share in largest if share >= 0.02)
    return f"The input mixes languages (about {listed}), and all of it was read as {code}."
