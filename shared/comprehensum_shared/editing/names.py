"""What a run of capitalized words holds: names, their titles, and the role that stands before them."""

import re
from typing import Literal, NamedTuple

from comprehensum_shared.editing import name_words as known

_CAPITAL = "[A-ZÀ-ÖØ-ÞČŁŠŽ]"
_DOTTED = [*map(str.title, sorted(known.SHORT_TITLES)), "St", "Mt", "Ft"]
_DOT = "|".join(
    rf"(?<=\b(?:{'|'.join(word for word in _DOTTED if len(word) == size)})\.)" for size in (2, 3, 4)
)
_WORD = rf"{_CAPITAL}(?:\.(?:[A-Z]\.)*+|\w*+(?:(?:-|['’](?!(?:s|d|m|t|ll|re|ve)\b))\w++)*+(?:\.(?:{_DOT}))?+)"
_GAP = r"(?:[ \xa0]| ?\r?\n)"
_LINKS = frozenset({"of", "for", "and", "on", "the"})
_BETWEEN = rf"(?:(?:(?:of|for|on)(?: the)?|and|&|{'|'.join(sorted(known.PARTICLES))})(?:{_GAP}|-)){{0,2}}"
RUN = re.compile(rf"{_WORD}(?:{_GAP}{_BETWEEN}{_WORD}){{0,11}}")
LONG_RUN = re.compile(rf"{_WORD}(?:{_GAP}{_BETWEEN}{_WORD}){{1,11}}")
_NOT_A_ROLE = known.KIN | known.COURTESIES
_ROLE_WORDS = 3


class Name(NamedTuple):
    """Offsets count from the start of its run, and leave out its titles."""

    start: int
    end: int
    words: tuple[str, ...]
    title: str
    """The last title before it, in small letters."""
    kind: Literal["person", "thing", "unknown"]
    suffix: str = ""

    @property
    def sex(self) -> str:
        for word in (self.title, self.words[0] if len(self.words) > 1 else ""):
            if word in known.MEN or word in known.WOMEN:
                return "he" if word in known.MEN else "she"
        return ""


def names_in(run: str) -> list[Name]:
    """ "But Mayor Dalia Okonjo of Port Ansel" holds two."""
    names, words, start, at = [], list[str](), 0, 0
    for word in run.split():
        at = run.find(word, at)
        if word in _LINKS or (word.lower() in known.OPENERS and not (word.isupper() and len(word) > 1)):
            if words:
                names.append(_name(run, start, words))
            words = []
        else:
            start = start if words else at
            words.append(word)
        at += len(word)
    return [*names, _name(run, start, words)] if words else names


def _name(run: str, start: int, words: list[str]) -> Name:
    suffix = words.pop() if len(words) > 1 and words[-1] in known.SUFFIXES else ""
    plain = [word.lower().rstrip(".") for word in words]
    first, title = 0, ""
    for at in range(len(words) - 1):
        if plain[at] in known.ROLES:
            first, title = at + 1, plain[at]
        elif words[at] in known.GIVEN_NAMES:
            if at and (plain[at - 1] in known.BODIES or run.endswith("of ", 0, start)):
                first = at  # "Secretary of State Ann Lee"
            break
    end = start
    for at, word in enumerate(words):
        end = run.find(word, end) + len(word)
        start = end - len(word) if at == first else start
    own, plain = tuple(words[first:]), plain[first:]
    is_given = len(own) > 1 and own[0] in known.GIVEN_NAMES
    if not known.THINGS.isdisjoint(plain) or own[-1].isupper() or "&" in own or len(own) > 4:
        return Name(start, end, own, title, "thing")
    if plain[-1] in known.ROLES and not is_given:
        return Name(start, end, own, title, "thing")
    return Name(start, end, own, title, "person" if title or is_given else "unknown", suffix)


def role_start(text: str, name: int) -> int:
    """Where the role before a name begins. Part of a role may be another one, so it is all or nothing."""
    before = text[max(name - 90, 0) : name].rpartition("\n\n")[2]
    words = before.split()
    if not words or not before[-1].isspace():
        return name
    last = words[-1].lower().rstrip(".")
    is_office = words[-2:-1] == ["of"] and len(words) > 2 and words[-3].lower() in known.ROLES
    if last in _NOT_A_ROLE or not (is_office or last in known.ROLES):
        return name
    count = 0
    for word in reversed(words):
        plain = word.lower()
        if plain in known.OPENERS and plain != "then" and not (is_office and count == 1) and word != "US":
            break
        if not (word[-1].isalpha() or (word[-1] == "." and RUN.fullmatch(word))):
            break
        if not (word[0].isupper() or plain in known.QUALIFIERS or plain in known.ROLES or plain == "of"):
            if "-" in word or not (words[-1].istitle() or plain in known.SAYING):
                return name
            break
        count += 1
    role = words[len(words) - count :]
    if not 0 < count <= _ROLE_WORDS + (role[0].lower() == "former" if role else 0):
        return name
    at = len(before)
    for word in reversed(role):
        at = before.rfind(word, 0, at)
    return name - len(before) + at
