"""Words as they were written: hyphens at line ends, ligatures and loose accents mended."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from comprehensum.readers.formats.pdf.characters import ACCENTS, UNKNOWN, accented
from comprehensum.readers.formats.pdf.pdfium import BREAK
from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.formats.unwrapping import JOINERS, join_unspaced

# Where TeX's fonts keep ligatures, for files that do not say what their characters mean.
_TEX_LIGATURES = dict(
    zip("\x0b\x0c\x0e\x1b\x1c\x1d\x1e", ["ff", "fi", "ffi", "ff", "fi", "fl", "ffi"], strict=True)
)
_ODD = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f´¨ˆ˜ˇ¸`˘˙˚˝\ue000-\uf8ff\ufb00-\ufb06\uffff][^\W\d_]?")
_LINE_END_HYPHEN = re.compile(r"[-‐]\n(?<=\w.\n)")
_LINE_END_DASH = re.compile(r"\n(?<=\S—\n)|\n(?<=\w–\n)(?=\w)")
_UNKNOWN_RUN = re.compile(rf"{UNKNOWN}(?: ?{UNKNOWN})+")
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s(?=[A-Z][a-z ])")
_JOINER = re.compile(rf"{JOINERS} (?P<compound>\S+[-{BREAK}]\w)?")
_NOT_ALPHANUMERIC = re.compile(r"[\W_ˆˇ]+")
_TAIL = re.compile(r"\w*")
_PUNCTUATION = ",.;:()?”“"

_PREFIXES = frozenset(["over", "under", "inter", "some", "there", "where", "with", "through", "more"])
_OPEN_PREFIXES = frozenset(["pre", "over", "under", "inter", "intra", "micro", "macro", "hyper", "hypo"])
_COMPOUND_HEADS = frozenset(["self", "well", "cross"])
_COMPOUND_TAILS = frozenset(
    ["based", "called", "driven", "level", "oriented", "related", "scale", "specific"]
)


def mend_characters(text: str) -> str:
    """One line, in which BREAK stands for each hyphen that ended a line."""
    if "\n" in text:
        text = _LINE_END_HYPHEN.sub(BREAK, text).replace(f"{BREAK}\n", BREAK)
        text = _LINE_END_DASH.sub("", text) if "—\n" in text or "–\n" in text else text
    if text[1:2] == " " and "\uf000" <= text[0] <= "\uf8ff":
        text = f"•{text[1:]}"
    text = _ODD.sub(_mend_character, text)
    text = join_unspaced(text).replace("\n", " ")
    return " ".join(text.split()) if "  " in text else text.strip()


def letters_of(text: str) -> str:
    """With its digits, for comparing two forms of one text."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())


def without_noise(text: str, prose: Prose) -> str:
    """A sentence with several unknown symbols is a formula that cannot be read."""
    if UNKNOWN not in text:
        return text
    readable = []
    for sentence in _SENTENCE_GAP.split(_UNKNOWN_RUN.sub(UNKNOWN, text)):
        if sentence.count(UNKNOWN) < max(3, sentence.count(" ") / 5):
            readable.append(sentence)
        else:
            prose.leave_out("formulas", sentence)
    return " ".join(readable)


def _mend_character(found: re.Match[str]) -> str:
    odd, letter = found[0][0], found[0][1:]
    if odd in ACCENTS:
        in_word = odd != "`" or found.string[found.start() - 1 : found.start()].isalpha()
        composed = accented(letter, odd)
        return composed if letter and in_word and len(composed) == 1 else found[0]
    if "\ufb00" <= odd <= "\ufb06":
        return unicodedata.normalize("NFKC", odd) + letter
    if odd in _TEX_LIGATURES and letter.islower():
        return _TEX_LIGATURES[odd] + letter
    # Adobe's old-style digits and small capitals.
    if "\uf730" <= odd <= "\uf739" or "\uf761" <= odd <= "\uf77a":
        return chr(ord(odd) - 0xF700) + letter
    return (" " if odd == "\t" else UNKNOWN) + letter


def _last_word(text: str) -> str:
    return text[text.rfind(" ") + 1 :].lstrip('(“"')


class Hyphens:
    """Tells "resolu-tion" from "single-candidate" by how the document spells them elsewhere."""

    def __init__(self, texts: Iterable[str]) -> None:
        text = " ".join(texts)
        text = text.lower() if BREAK in text else ""
        for mark in _PUNCTUATION:
            text = text.replace(mark, " ")
        self._words = set(text.split())
        broken = [word.replace(BREAK, "") for word in self._words if BREAK in word]
        self._tails: set[str] = set()
        for compound in [word for word in self._words if "-" in word]:
            parts = compound.split("-")
            self._words.update(parts, map("-".join, pairwise(parts)))
            self._tails.update(part for part in parts[1:] if len(part) > 5)
        # Word processors and browsers mostly break a line only at a hyphen that was typed.
        self._breaks_words = len(broken) < 8 or sum(word in self._words for word in broken) > len(broken) / 10

    def mend(self, text: str) -> str:
        pieces = text.split(BREAK)
        for at in range(len(pieces) - 1):
            pieces[at] += self.between(pieces[at], BREAK.join(pieces[at + 1 : at + 3]))
        return "".join(pieces)

    def between(self, before: str, after: str) -> str:
        """What a hyphen at a line's end leaves: nothing, itself, or more, as in "short- and long-term"."""
        if joiner := _JOINER.match(after):
            head, tail = _last_word(before).lower(), after.partition(" ")[0]
            # "or" and "to" also end words.
            is_plain = (
                tail in ("and", "und", "oder")
                or len(tail) > 4
                or joiner["compound"]
                or head in _OPEN_PREFIXES
            )
            if is_plain and head + tail not in self._words:
                return "- "
        return "-" * self._belongs(before, after)

    def _belongs(self, before: str, after: str) -> bool:
        """Whether the hyphen between these two texts is part of the spelling."""
        word = _last_word(before)
        head = word.rpartition("-")[2].lower()
        tail = (_TAIL.match(after) or [""])[0]
        if (tail[:1].isupper() and not word.isupper()) or not (head[-1:] + tail[:1]).isalpha():
            return True
        tail = tail.lower()
        if head + tail in self._words:
            return False
        if f"{head}-{tail}" in self._words or head in _COMPOUND_HEADS:
            return True
        if tail in _COMPOUND_TAILS and head not in ("re", "un", "up"):
            return True
        both_are_words = head in self._words and tail in self._words
        in_longer_compound = "-" in word or after[len(tail) : len(tail) + 1] == "-"
        long_enough = min(len(head), len(tail)) >= 4 and head not in _PREFIXES
        # After a whole word, a long part that opens with a consonant is seldom a mere ending.
        tail_is_word = (
            len(tail) >= 7 and tail[0] not in "aeiou" and not tail.startswith(("ti", "ment", "ful"))
        )
        is_pair = both_are_words or (head in self._words and tail_is_word) or tail in self._tails
        if long_enough and is_pair and "the" in self._words:  # Other languages close their compounds.
            return True
        return not self._breaks_words or (both_are_words and in_longer_compound)
