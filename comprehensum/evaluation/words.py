"""The words that ROUGE compares, and the cut that comes first."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from nltk.stem.porter import PorterStemmer

from comprehensum_shared.errors import OptionError
from comprehensum_shared.text.characters import LETTER, UNSPACED, encode

# Porter's own revision is the one in ROUGE-1.5.5. NLTK's default adds rules that move published scores.
_PORTER = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)


@dataclass(frozen=True, slots=True)
class Cut:
    """How much of a summary, and of each reference, is scored. With no limit, all of it."""

    words: int | None = None
    bytes: int | None = None
    chars: int | None = None

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.words, self.bytes, self.chars) if limit is not None]
        if len(limits) > 1:
            raise OptionError("give only one of words, bytes and chars")
        if limits and not (isinstance(limits[0], int) and limits[0] > 0):
            raise OptionError(f"cannot cut at {self}; give a whole number above 0")

    def __call__(self, text: str) -> str:
        """The start of the text. A run of whitespace counts as one space."""
        text = " ".join(text.split()[: self.words])[: self.chars]
        return text.encode(errors="replace")[: self.bytes].decode(errors="ignore")

    def __str__(self) -> str:
        limits = {"words": self.words, "bytes": self.bytes, "characters": self.chars}
        return next((f"{limit} {unit}" for unit, limit in limits.items() if limit is not None), "full length")


def stems(text: str) -> list[str]:
    """Runs of letters and digits in any script, stemmed. A script without spaces counts by the character."""
    text = unicodedata.normalize("NFKC", text).casefold()
    characters = "".join(set(text))
    codes, classes = encode(characters)
    spacing = {
        ord(character): f" {character} " if kind == UNSPACED else " "
        for character, kind in zip(characters, classes[codes].tolist(), strict=True)
        if kind != LETTER
    }
    # A text of symbols alone still has to match itself.
    return [_stem(word) for word in text.translate(spacing).split()] or text.split()


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    return str(_PORTER.stem(word)) if len(word) > 3 else word
