"""The words that an acronym stands for, where its source spells them out."""

import re

_WORD = re.compile(r"[^\W\d_][\w'’]*")
_SMALL = frozenset({"of", "for", "and", "on", "the", "in", "to"})


def spelled_before(text: str, end: int, acronym: str) -> int | None:
    """Where the words begin that end here and have these initials."""
    letters = list(acronym.lower())
    for word in reversed(list(_WORD.finditer(text, max(end - 20 * len(acronym), 0), end))):
        if text[word.end() : end].strip(" \n\r-&,"):
            return None
        end = word.start()
        if word[0][0].lower() == letters[-1] and (len(letters) > 1 or word[0] not in _SMALL):
            letters.pop()
        elif word[0] not in _SMALL:
            return None
        if not letters:
            return end
    return None


def initialisms(run: str) -> list[tuple[str, int, int]]:
    """(initials, start, end) of each three or more capitalized words that could be a whole name."""
    words, at = [], 0
    for word in run.split():
        at = run.find(word, at) + len(word)
        words.append((word, at - len(word), at))
    found = []
    for first, (word, start, _) in enumerate(words):
        if word[0].isupper() and word != "The" and (not first or words[first - 1][0] in _OPENS):
            initials = ""
            for last in range(first, len(words)):
                if words[last][0][0].isupper():
                    initials += words[last][0][0]
                    if len(initials) > 2 and (last + 1 == len(words) or words[last + 1][0] in _SMALL):
                        found.append((initials, start, words[last][2]))
    return found


_OPENS = _SMALL | {"The", "U.S.", "US", "U.N.", "UN"}
