"""The verb of the clause that a day stands in. Word lists find it, since tags are slow and give no tense."""

import re

from comprehensum_shared.text.english import word_set

OWN_DATE = re.compile(r"\s*[\[(]|,?\s+(?:the\s+|[A-Z]\w+\.?\s+)?\d")
SAYING = word_set(
    """said told reported announced confirmed warned added stated declared insisted acknowledged admitted
    denied claimed argued testified indicated noted suggested predicted disclosed revealed stressed wrote"""
)
STATES = word_set("was were had did")
_IRREGULAR = word_set(
    """began became blew broke brought built came caught chose drew drove fell flew fought found gave got grew
    heard held hit kept led left lost made met paid ran rang rose sank sat saw sent shook shot shut sold
    sought spoke stood struck swept took threw tore went withdrew won upheld overthrew taken given shown sworn
    thrown chosen seen born spent quit fled laid bought agreed freed"""
)
_PAST = SAYING | STATES | _IRREGULAR
NOT_PAST = word_set(
    "will would shall should can could may might must is are am be been being has have do does says say if"
)
_DETERMINERS = word_set("a an the his her its their our this these those some several")
PREPOSITIONS = word_set("of in for with by from on at under during")
BEFORE_A_NOUN = _DETERMINERS | PREPOSITIONS
RELATIVES = word_set("that which who whom whose")
JOINS = RELATIVES | word_set("where when while as after because although though but and or -- _ — –")


def past_verb(before: list[str], after: list[str]) -> int | None:
    """Where among all these words stands the verb of a day between them, if it is in the past tense."""
    for at in range(len(before) - 1, -1, -1):
        word, near = before[at], before[max(at - 2, 0) : at]
        if is_a_break(word):
            break
        if word in NOT_PAST or word.endswith(("'ll", "’ll")):
            return None
        if not word.islower() or (near and near[-1].lower() in BEFORE_A_NOUN):
            continue
        if near[-1:] == ["to"] and word not in _DETERMINERS:
            return None
        if is_past(word):
            return at if NOT_PAST.isdisjoint(near) else None
        if word.endswith("ing") and _DETERMINERS.isdisjoint(near):
            if after and is_past(after[0]):
                break
            return None
    # "Police on Monday arrested", or with the subject still to come, "In a letter Monday, police said".
    is_fronted = not before or (before[0] in ("In", "At", "During") and after[:1] == [","] and at == 0)
    for ahead, word in enumerate(after[: 12 if is_fronted else 2]):
        if is_past(word.rstrip(",.")) and (not ahead or after[ahead - 1] not in BEFORE_A_NOUN):
            return len(before) + ahead
        if word in NOT_PAST or word in JOINS or not (is_fronted or word.endswith("ly")):
            break
    return None


def is_past(word: str) -> bool:
    is_regular = word.endswith("ed") and not word.endswith(("eed", "dred")) and word.isalpha()
    return word in _PAST or (is_regular and word.islower() and len(word) > 3)


def is_a_break(word: str) -> bool:
    return word in JOINS or word.rstrip("\"'”’").endswith((",", ";", ":", "—"))


def clause_start(words: list[str], at: int) -> int:
    while at and not is_a_break(words[at - 1]):
        at -= 1
    return at
