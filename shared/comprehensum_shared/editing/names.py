"""What a run of capitalized words holds: names, their titles, and the role that stands before them."""

import re
from typing import Literal, NamedTuple

from comprehensum_shared.editing import name_words as known

_CAPITAL = "[A-ZÀ-ÖØ-ÞČŁŠŽ]"
_DOTTED = [*map(str.title, sorted(known.SHORT_TITLES)), "St", "Mt", "Ft"]
_DOT = "|".join(
    rf"(?<=\b(?:{'|'.join(word for word in _DOTTED if len(word) == size)})\.)" for size in (2, 3, 4)
)
_JOINED = r"(?:(?:-|['’](?!(?:s|d|m|t|ll|re|ve)\b))\w++){0,4}+"
_WORD = rf"{_CAPITAL}(?:\.(?:[A-Z]\.){{0,5}}+|\w*+{_JOINED}(?:\.(?:{_DOT}))?+)"
_GAP = r"(?:[ \xa0]| ?\r?\n)"
_LINKS = frozenset({"of", "for", "and", "on", "the"})
_BETWEEN = rf"(?:(?:(?:of|for|on)(?: the)?|and|&|{'|'.join(sorted(known.PARTICLES))})(?:{_GAP}|-)){{0,2}}"
RUN = re.compile(rf"{_WORD}(?:{_GAP}{_BETWEEN}{_WORD}){{0,11}}")
LONG_RUN = re.compile(rf"{_WORD}(?:{_GAP}{_BETWEEN}{_WORD}){{1,11}}")
_BREAKS = _LINKS | known.WEEKDAYS
_NOT_A_ROLE = known.KIN | known.COURTESIES
_NOUN_ENDINGS = ("er", "or", "ist", "ant", "ing", "ed", "ly", "rs", "sts")
_ROLE_WORDS = 3


class Name(NamedTuple):
    """Offsets count from the start of its run, and leave out its titles."""

    start: int
    end: int
    words: list[str]
    """Without particles, such as "van"."""
    kind: Literal["person", "thing", "acronym", "unknown"]
    entity: str
    title: str = ""
    """The last title before it, in small letters."""

    @property
    def sex(self) -> str:
        """The pronoun that it takes, where its title or its given name tells."""
        return known.SEX_OF.get(self.title) or known.SEX_OF.get(self.words[0] * (len(self.words) > 1), "")


def names_in(run: str) -> list[Name]:
    """There are two in "But Mayor Dalia Okonjo of Port Ansel"."""
    names: list[Name] = []
    words: list[str] = []
    start = at = 0
    for word in (*run.split(), "and"):
        if word in _BREAKS:
            names += _names(run, start, words) if words else ()
            words = []
        elif words:
            words.append(word)
        elif word.lower() not in known.OPENERS or (len(word) > 1 and word.isupper() and word != "THE"):
            start, words = run.find(word, at), [word]
        at += len(word) + 1
    return names


def _names(run: str, start: int, words: list[str]) -> list[Name]:
    """The name in these words, and an acronym that opens its title."""
    if len(words) == 1:
        word = words[0]
        return [
            Name(start, start + len(word), words, "acronym" if word.isupper() else "unknown", word.lower())
        ]
    suffix = words.pop() if words[-1] in known.SUFFIXES else ""
    plain = [word.lower().rstrip(".") for word in words]
    first, title = 0, ""
    for at in range(len(words) - 1):
        if words[at] in known.GIVEN_NAMES:
            before = plain[at - 1] if at else ""
            is_label = (
                before in known.THINGS or before.title() in known.PLACES or before.endswith(_NOUN_ENDINGS)
            )
            if is_label or run.endswith("of ", 0, start):  # "Secretary of State Ann Lee"
                first = at
            break
        if plain[at] in known.ROLES:
            first, title = at + 1, plain[at]
    names = _names(run, start, words[:1]) if first and words[0].isupper() else []
    end = start
    for at, word in enumerate(words):
        end = run.find(word, end) + len(word)
        start = end - len(word) if at == first else start
    own = [word for word in words[first:-1] if word.lower() not in known.PARTICLES] + words[-1:]
    plain = plain[first:]
    is_given = len(own) > 1 and own[0] in known.GIVEN_NAMES
    if (
        not known.THINGS.isdisjoint(plain)
        or (len(own) > 1 and plain[0] in known.NAMESAKES)
        or (not is_given and (plain[-1] in known.ROLES or plain[-1] in known.OPENERS))
        or (own[-1].isupper() or "&" in own or len(own) > 4 or not known.SAYING.isdisjoint(plain))
    ):
        entity = " ".join([word for word in plain if word not in known.LEGAL_FORMS])
        return [*names, Name(start, end, own, "thing", entity, title)]
    entity = f"{plain[0] if len(own) > 1 else title} {plain[-1]} {suffix}".strip()
    return [*names, Name(start, end, own, "person" if title or is_given else "unknown", entity, title)]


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
    role = [words.pop() for _ in range(3 if is_office else 1)]
    while words and _extends_role(words[-1]):
        role.append(words.pop())
    if len(role) > _ROLE_WORDS + (role[-1].lower() == "former") or not _ends_role(words, role[-1]):
        return name
    if any(word.isupper() and word.isalpha() and word not in known.HOUSEHOLD for word in role):
        return name
    at = len(before)
    for word in role:
        at = before.rfind(word, 0, at)
    return name - len(before) + at


def _extends_role(word: str) -> bool:
    plain = word.lower()
    if plain in known.QUALIFIERS or plain in known.ROLES or word == "US":
        return True
    is_word = plain in known.OPENERS or (plain.endswith(("ing", "ed", "ly")) and plain != "united")
    return not is_word and RUN.fullmatch(word.removesuffix("'s").removesuffix("’s")) is not None


def _ends_role(before: list[str], first: str) -> bool:
    """Whether these words leave a role whole, as "its", "Bank of" and "self-styled" do not."""
    word = before[-1].lower() if before else "."
    if word in _LINKS or word == "&":
        return word == "the" or len(before) < 2 or not (before[-2][0].isupper() and before[-2].isalpha())
    if word in ("its", "his", "her", "their", "our") or word.rstrip(".") in known.LEGAL_FORMS:
        return False
    if word.isalpha() and (first[0].isupper() or first == "former"):
        return True
    return not word[-1].isalnum() or word in known.OPENERS or word in known.SAYING
