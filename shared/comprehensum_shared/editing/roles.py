"""The role that stands before a name, as in "former Mayor Dalia Okonjo"."""

from comprehensum_shared.editing import name_words as known

_OFFICES = known.ROLES - known.KIN - known.COURTESIES
_MOST_WORDS = 3


def role_start(text: str, name: int) -> int:
    """Where the role before this offset begins. Part of a role may be another, so it is all or nothing."""
    before = text[max(name - 90, 0) : name].rpartition("\n\n")[2]
    words = before.split()
    if not words or not before[-1].isspace():
        return name
    last = words[-1].lower().rstrip(".")
    is_office = words[-2:-1] == ["of"] and len(words) > 2 and last.isalpha() and words[-3].lower() in _OFFICES
    if not (is_office or last in _OFFICES):
        return name
    role = [words.pop() for _ in range(3 if is_office else 1)]
    while words and _extends_role(words[-1]):
        role.append(words.pop())
    if len(role) > _MOST_WORDS + (role[-1].lower() == "former") or not _ends_role(words, role[-1]):
        return name
    if any(word.isupper() and word.isalpha() and word not in known.HOUSEHOLD for word in role):
        return name
    at = len(before)
    for word in role:
        at = before.rfind(word, 0, at)
    return name - len(before) + at


def _extends_role(word: str) -> bool:
    plain = word.lower()
    if plain in known.QUALIFIERS or plain.rstrip(".") in known.SHORT_TITLES or plain in known.ROLES:
        return True
    is_word = plain in known.OPENERS or (plain.endswith(("ing", "ed", "ly")) and plain != "united")
    return word == "US" or (word[0].isupper() and (word[-1].isalpha() or word[-3:-2] == ".") and not is_word)


def _ends_role(before: list[str], first: str) -> bool:
    """Whether these words leave a role whole, as "its", "Bank of" and "self-styled" do not."""
    word = before[-1].lower() if before else "."
    if word in ("of", "for", "and", "on", "&"):
        return len(before) < 2 or not (before[-2][0].isupper() and before[-2].isalpha())
    if word in ("its", "his", "her", "their", "our") or word.rstrip(".") in known.LEGAL_FORMS:
        return False
    if word.isalpha():
        return first[0].isupper() or first == "former" or word in known.OPENERS or word in known.SAYING
    return not (word[-1].isalnum() or (word[-1] == ")" and first[0].islower()))
