"""A weekday that merely dates a past report, and so can be left out."""

import re
from datetime import date

from comprehensum_shared.editing.clauses import (
    JOINS,
    NOT_PAST,
    OWN_DATE,
    PREPOSITIONS,
    RELATIVES,
    SAYING,
    STATES,
    clause_start,
    is_a_break,
    is_past,
    past_verb,
)
from comprehensum_shared.editing.edit import Edit
from comprehensum_shared.text.english import NEGATIONS, NUMBER_WORDS, STOP_WORDS, WEEKDAYS, word_set

_OLDEST = 4  # days before its document: a weekday that would be older may as well be the coming one
_SUPERLATIVE = re.compile(r"the [a-z]{3,}est\b")  # "the largest blast Monday" is only that day's
_CONTRAST = re.compile(
    r"(?:day|week|hour)s?\s+(?:after|before|earlier|later|ahead)|birthday|anniversary|day of"
)

_DENIALS = NEGATIONS | word_set("nothing little few only alone hardly barely if unless whether why")
_BINDS_ITS_DAY = word_set(
    """remained stayed stood still continued kept spent marked lasted listed rose fell reached climbed closed
    dropped gained lost jumped grew increased totaled totalled numbered traded finished settled scheduled
    planned expected set slated due postponed delayed canceled cancelled forecast effective expired deadline
    replaced substituted suspended halted shut blocked hoped
    failed refused declined unable unavailable unanswered usually always often regularly every each
    day days week weekend overnight night morning noon midday midnight dawn hours a.m p.m gmt o'clock time
    earlier later previous before until since unchanged flat steady higher lower most best worst"""
)
"""A state, a level, a plan, a refusal, a habit or another time: each makes another claim without its day."""
_NEEDS_MORE = word_set(
    """began started ended opened came occurred happened place held born agreed decided released published
    issued filed made public aired taken given obtained received conducted posted"""
)
"""These say nothing alone: "The vote came", "In a report issued,"."""
_TAKES_A_CLAUSE = word_set("agreed decided held")
_GOES_ON = word_set("in at by with to when after that near from during amid on against")
_OPENS_A_PHRASE = PREPOSITIONS | {"according"}
_TITLES = word_set("Times Telegraph Mirror Express Herald Mail Night Morning School Mass")
_OPENERS = word_set("But And However, Meanwhile,")
_BINDS_THE_NEXT = (STOP_WORDS - word_set("said here there him them it up out off down again")) | word_set(
    """last next past recent following till mid
    good black super ash palm easter bloody cyber holy fat shrove maundy giving"""
)
"""As in "since Monday", "a Monday" and "Good Friday"."""


def idle_weekday(day: re.Match[str], start: int, written: date) -> Edit | None:
    text, (first, last) = day.string, day.span()
    age = (written.weekday() - WEEKDAYS.index(day["weekday"])) % 7
    looks_back = age > 1 and text[:first] == "On "  # from the report's own day to what it has overtaken
    if (
        age > _OLDEST
        or looks_back
        or text[last : last + 1].strip() not in ",.;:"
        or OWN_DATE.match(text, last)
    ):
        return None
    if "toll" in text or "total" in text or "so far" in text:  # the day is the figure's own
        return None
    before, after = text[:first].split(), text[last:].split()
    for words in (("on", "On"), ("late", "early", "Late", "Early"), ("Also",)):
        if before and before[-1] in words:
            first = text.rindex(before.pop(), 0, first)
    is_bare = first == day.start()
    if len(before) == 1 and before[0] in _OPENERS:
        before = []
    if (is_bare and not before) or (before and before[-1].lower() in _BINDS_THE_NEXT):
        return None
    if before and after and _may_qualify(after[0]):
        opens_a_claim = before[-1] == "said" and (not is_bare or after[0] not in _TITLES)
        if not opens_a_claim or (is_bare and after[0].islower()):
            return None
    if (at := past_verb(before, after)) is None:
        return None
    if not _is_idle(before, after, at):
        return None
    if _CONTRAST.search(text, *((last, last + 25) if (before + after)[at] in SAYING else ())):
        return None
    if before:
        return Edit(start + len(text[:first].rstrip()), start + last, "weekday")
    return Edit(start + first, start + len(text) - len(text[last:].lstrip(", \t\r\n")), "weekday")


def _is_idle(before: list[str], after: list[str], at: int) -> bool:
    """Whether the clause of the verb at this index is as true and as whole with no day."""
    words, gap = before + after, len(before)
    verb, right = words[at].rstrip(",."), after[0] if after else "."
    opening, ending = clause_start(words, min(at, gap)), max(at + 1, gap)
    while ending < len(words) and not (is_a_break(words[ending - 1]) or words[ending] in JOINS):
        ending += 1
        if words[ending - 1] == "to":
            break
    if opening and words[opening - 1] in RELATIVES and at - opening < 2:  # "the ship that sank Monday"
        return False
    if right in NOT_PAST or right.rstrip(":") in ("are", "was", "were") or (at == gap - 1 and right == "as"):
        return False
    if at == gap - 1 and not right[0].isalpha() and words[opening].lower() in _OPENS_A_PHRASE:
        return False  # "under the deal announced Monday."
    if at == gap - 1 and verb in SAYING:
        if right.isalpha():  # what was said follows, and has no bearing on the day
            has_subject = at > opening or verb == "said" or right == "that"
            return has_subject and not is_past(right) and words[at - 1] not in _DENIALS
        if verb != "said" and right != ":" and not 0 < opening < at:  # it is no closing attribution
            return False
    if not NOT_PAST.isdisjoint(words[opening:at]):  # "will open the hall built"
        return False
    clause = [word.strip(",.;:()").lower() for word in words[opening:ending]]
    if verb in STATES or not _BINDS_ITS_DAY.isdisjoint(clause):
        return False
    denied = clause if verb in SAYING else clause + " ".join(before[:opening]).lower().split()
    if not _DENIALS.isdisjoint(denied) or "n't" in (joined := " ".join(denied)) or "n’t" in joined:
        return False
    if _SUPERLATIVE.search(" ".join(before[-3:])):
        return False
    if before and before[-1] in _NEEDS_MORE and right not in _GOES_ON:
        return False
    if before[-1:] == ["out"] and at != gap - 2:  # "a report out Monday"
        return False
    if right == "that" and at == gap - 1 and verb in _NEEDS_MORE - _TAKES_A_CLAUSE:  # "a study issued that"
        return False
    if re.match(r"at (?:about |around )?\d", " ".join(after[:3])):
        return False
    # A count is that day's, unless one event is named: "died in a crash", "A bomb killed five".
    has_count = any(
        word in NUMBER_WORDS or word.replace(",", "").replace(".", "").isdigit() for word in clause
    )
    return not has_count or clause[0] in ("a", "an") or bool(re.search("when |in an? ", " ".join(after[:9])))


def _may_qualify(word: str) -> bool:
    """Whether a weekday may be part of this word's phrase: "Sunday trading", "Sunday Times"."""
    word = word.rstrip(",.")
    is_no_noun = word in STOP_WORDS or word in _GOES_ON or is_past(word) or word.endswith("ly")
    return word[:1].isalpha() and not is_no_noun
