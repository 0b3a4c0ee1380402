"""Relative days: the date of "yesterday" goes in, and a weekday that merely dates a past report goes out.

A clause is read by word lists, since tags would cost more than all the rest, and give no tense.
"""

import re
from datetime import date, timedelta
from typing import NamedTuple

from comprehensum_shared.editing.edit import Edit
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import MONTHS, NEGATIONS, NUMBER_WORDS, STOP_WORDS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SHIFTS = {"yesterday": -1, "last": -1, "tomorrow": 1}
_OLDEST = 4  # days before its document: a weekday that would be older may as well be the coming one
_LONGEST, _LEAD, _EDGE = 1000, 6000, 300  # characters: of a sentence to edit, and of a document to consult

_PART = "(?:morning|afternoon|evening|night)"
_DAY = re.compile(
    rf"\b(?:(?P<weekday>{'|'.join(_WEEKDAYS)})|[Yy]esterday|[Tt]o(?:day|morrow|night)|[Ll]ast\s+night"
    rf"|[Tt]his\s+{_PART})(?:\s+{_PART})?\b"
)
_DAY_ENDINGS = ("day", "night", "morrow", "morning", "afternoon", "evening")
_PERIOD = re.compile(r"(?<!the )\b(?:[Ll]ast|[Tt]his|[Nn]ext)\s+(?:week(?:end)?|month|year)\b")
_OWN_DATE = re.compile(r"\s*[\[(]|,?\s+(?:the\s+|[A-Z]\w+\.?\s+)?\d")
_DATELINE = re.compile(r"[A-Z]{2}[\w ,.'-]{1,40}, ([A-Z][a-z]{2})[a-z]*\.? (\d\d?) ?[(_—-]")
_SYNDICATED = re.compile(r"^[A-Z]{2}[\w ,.'-]{1,40} _ |News Service", re.MULTILINE)
_IS_PLANNED = re.compile(
    r"\b(?:will|scheduled|planned|expected|due|set|(?:is|are)\s+to)\b|\ws\s+to(?:morrow|night)"
)
_IS_SUPPOSED = re.compile(r"\b(?:[Ii]f|[Yy]our?|may|might|could|can|than|or|world)\b")
_SUPERLATIVE = re.compile(r"the [a-z]{3,}est\b")  # "the largest blast Monday" is only that day's
_CONTRAST = re.compile(
    r"(?:day|week|hour)s?\s+(?:after|before|earlier|later|ahead)|birthday|anniversary|day of"
)

_SAYING = _set(
    """said told reported announced confirmed warned added stated declared insisted acknowledged admitted
    denied claimed argued testified indicated noted suggested predicted disclosed revealed stressed wrote"""
)
_STATES = _set("was were had did")
_STANDING = _set("used known called based involved found seen built made sold spoken considered remained")
_SUBJECTS = _set("I we he she they")
_IRREGULAR = _set(
    """began became blew broke brought built came caught chose drew drove fell flew fought found gave got grew
    heard held hit kept led left lost made met paid ran rang rose sank sat saw sent shook shot shut sold
    sought spoke stood struck swept took threw tore went withdrew won upheld overthrew taken given shown sworn
    thrown chosen seen born spent quit fled laid bought agreed freed"""
)
_PAST = _SAYING | _STATES | _IRREGULAR
_NOT_PAST = _set(
    "will would shall should can could may might must is are am be been being has have do does says say if"
)
_DENIALS = NEGATIONS | _set("nothing little few only alone hardly barely if unless whether why")
_BINDS_ITS_DAY = _set(
    """remained stayed stood still continued kept spent marked lasted listed rose fell reached climbed closed
    dropped gained lost jumped grew increased totaled totalled numbered traded finished settled scheduled
    planned expected set slated due postponed delayed canceled cancelled forecast effective expired deadline
    failed refused declined unable unavailable unanswered usually always often regularly every each
    day days week weekend overnight night morning noon midday midnight dawn hours a.m p.m gmt o'clock time
    earlier later previous before until since unchanged flat steady higher lower most best worst"""
)
"""A state, a level, a plan, a refusal, a habit or another time: each makes another claim without its day."""
_NEEDS_MORE = _set(
    """began started ended opened came occurred happened place held born agreed decided released published
    issued filed made public aired taken given obtained received conducted posted"""
)
"""These say nothing alone: "The vote came", "In a report issued,"."""
_GOES_ON = _set("in at by with to when after that near from during amid on against")
_DETERMINERS = _set("a an the his her its their our this these those some several")
_PREPOSITIONS = _set("of in for with by from on at under during")
_BEFORE_A_NOUN = _DETERMINERS | _PREPOSITIONS
_OPENS_A_PHRASE = _PREPOSITIONS | {"according"}
_RELATIVES = _set("that which who whom whose")
_JOINS = _RELATIVES | _set("where when while as after because although though but and or -- _ — –")
_TITLES = _set("Times Telegraph Mirror Express Herald Mail Night Morning School Mass")
_OPENERS = _set("But And However, Meanwhile,")
_BINDS_THE_NEXT = (STOP_WORDS - _set("said here there him them it up out off down again")) | _set(
    """last next past recent following till mid
    good black super ash palm easter bloody cyber holy fat shrove maundy giving"""
)
"""As in "since Monday", "a Monday" and "Good Friday"."""


class DayEdits(NamedTuple):
    edits: list[Edit]
    unanchored: int
    """How many relative times are left that could confuse among reports of several dates."""


class Days:
    """`Days(corpus).of(sentence)`. What holds for the whole input is worked out once, so keep one."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        dates = {str(each.date) for each in corpus.documents if each.date and corpus.language.code == "en"}
        self._dated, self._several_dates = bool(dates), len(dates) > 1
        self._several_years = len({each[:4] for each in dates}) > 1

    def of(self, sentence: int) -> DayEdits:
        if not self._dated:
            return DayEdits([], 0)
        corpus = self._corpus
        document, (start, end) = corpus.documents[corpus.spans.document[sentence]], corpus.span(sentence)
        text, edits = document.text[start:end], []
        days = _find(_DAY, _DAY_ENDINGS, text)
        if days and len(text) <= _LONGEST and (written := _full_date(document.date)):
            for day in days:
                edit = None
                if not day["weekday"]:
                    edit = self._insertion(day, start, document.text, written)
                elif self._several_dates and len(days) == 1:
                    edit = _omission(day, start, written)
                if edit and not is_quoted(document, start + day.start(), start + day.end()):
                    edits.append(edit)
        if not self._several_dates:
            return DayEdits(edits, 0)
        return DayEdits(edits, len(days) - len(edits) + len(_find(_PERIOD, ("week", "month", "year"), text)))

    def _insertion(self, day: re.Match[str], start: int, source: str, written: date) -> Edit | None:
        text, word = day.string, day[0].split()[0].lower()
        before, after = text[: day.start()].split(), text[day.end() :].split()
        # "USA Today", "the cars of tomorrow", "the last night of the tour"
        if before and (day[0][0].isupper() or before[-1].lower() in _BEFORE_A_NOUN - {"by", "for"}):
            return None
        if text.startswith(("'", "’", "-"), day.end()) or _OWN_DATE.match(text, day.end()):
            return None
        meant, at = written + timedelta(_SHIFTS.get(word, 0)), _past_verb(before, after)
        if word == "today":
            is_that_day = at is not None and not _means_nowadays(before, after, at)
        elif word == "tomorrow" or (word == "tonight" and at is None):
            is_that_day = bool(_IS_PLANNED.search(text)) and not _IS_SUPPOSED.search(text)
        else:
            is_that_day = word == "yesterday" or after[:1] != ["of"]
        if not is_that_day or _is_in_doubt(source, written, meant, at is not None):
            return None
        words = f"{meant.day} {MONTHS[meant.month - 1]}" + f" {meant.year}" * self._several_years
        return Edit(start + day.end(), start + day.end(), "date", words)


def _means_nowadays(before: list[str], after: list[str], at: int) -> bool:
    """Whether the verb at this index is no event: "is still used today", "Today it sells canned fish"."""
    words = before + after
    verb = words[at].rstrip(",.")
    if verb in _SAYING:
        return False
    if at >= len(before) and not before:
        return not at or not (words[at - 1] in _SUBJECTS or words[at - 1].istitle())
    opening = _clause_start(words, at)
    if opening == at and words[at - 1] in _RELATIVES:  # "ties that began in 1900 continue today"
        return True
    clause = words[opening:at] + after[:2]
    return verb in _STATES or verb in _STANDING or not _NOT_PAST.isdisjoint(clause) or "If" in before


def _clause_start(words: list[str], at: int) -> int:
    while at and not _is_a_break(words[at - 1]):
        at -= 1
    return at


def _find(pattern: re.Pattern[str], parts: tuple[str, ...], text: str) -> list[re.Match[str]]:
    """Every match is close to one of these parts, which are far quicker to look for."""
    first, last = len(text), 0
    for part in parts:
        if part in text:
            first, last = min(first, text.find(part)), max(last, text.rfind(part) + len(part) + 1)
    return list(pattern.finditer(text, len(text[:first].rstrip()) - len("Wednes"), last)) if last else []


def _full_date(given: str | date | None) -> date | None:
    try:
        written = date.fromisoformat(str(given)[:10])
    except ValueError:
        return None
    return written if date.min < written < date.max else None


def _is_in_doubt(source: str, written: date, meant: date, is_past: bool) -> bool:
    """A wire's date may be a day ahead of its text (GMT), or a day behind (copy for the morning's paper)."""
    if dateline := _DATELINE.match(source):
        return (dateline[1], int(dateline[2])) != (MONTHS[written.month - 1][:3], written.day)
    if _SYNDICATED.search(f"{source[:_EDGE]}\n{source[-_EDGE:]}"):
        return True
    yesterday, today, tomorrow = (_WEEKDAYS[(written.weekday() + shift) % 7] for shift in (-1, 0, 1))
    lead = source[:_LEAD]
    if is_past and meant == written:  # what has happened is not tomorrow's
        return today in lead and not re.search(rf"(?:said|ed)\s+(?:on\s+)?{today}", lead)
    # One who writes "yesterday" or "tomorrow" does not also call these days by their names.
    return today in lead or tomorrow in lead or (meant < written and yesterday in lead)


def _omission(day: re.Match[str], start: int, written: date) -> Edit | None:
    text, (first, last) = day.string, day.span()
    is_old = (written.weekday() - _WEEKDAYS.index(day["weekday"])) % 7 > _OLDEST
    if is_old or text[last : last + 1].strip() not in ",.;:" or _OWN_DATE.match(text, last):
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
    if (at := _past_verb(before, after)) is None:
        return None
    if not _is_idle(before, after, at):
        return None
    if _CONTRAST.search(text, *((last, last + 25) if (before + after)[at] in _SAYING else ())):
        return None
    if before:
        return Edit(start + len(text[:first].rstrip()), start + last, "weekday")
    return Edit(start + first, start + len(text) - len(text[last:].lstrip(", \t\r\n")), "weekday")


def _is_idle(before: list[str], after: list[str], at: int) -> bool:
    """Whether the clause of the verb at this index is as true and as whole with no day."""
    words, gap = before + after, len(before)
    verb, right = words[at].rstrip(",."), after[0] if after else "."
    opening, ending = _clause_start(words, min(at, gap)), max(at + 1, gap)
    while ending < len(words) and not (_is_a_break(words[ending - 1]) or words[ending] in _JOINS):
        ending += 1
        if words[ending - 1] == "to":
            break
    if opening and words[opening - 1] in _RELATIVES and at - opening < 2:  # "the ship that sank Monday"
        return False
    if right in _NOT_PAST or right.rstrip(":") in ("are", "was", "were") or (at == gap - 1 and right == "as"):
        return False
    if at == gap - 1 and not right[0].isalpha() and words[opening].lower() in _OPENS_A_PHRASE:
        return False  # "under the deal announced Monday."
    if at == gap - 1 and verb in _SAYING:
        if right.isalpha():  # what was said follows, and has no bearing on the day
            has_subject = at > opening or verb == "said" or right == "that"
            return has_subject and not _is_past(right) and words[at - 1] not in _DENIALS
        if verb != "said" and right != ":" and not 0 < opening < at:  # it is no closing attribution
            return False
    if not _NOT_PAST.isdisjoint(words[opening:at]):  # "will open the hall built"
        return False
    clause = [word.strip(",.;:()").lower() for word in words[opening:ending]]
    if verb in _STATES or not _BINDS_ITS_DAY.isdisjoint(clause):
        return False
    denied = clause if verb in _SAYING else clause + " ".join(before[:opening]).lower().split()
    if not _DENIALS.isdisjoint(denied) or "n't" in (joined := " ".join(denied)) or "n’t" in joined:
        return False
    if _SUPERLATIVE.search(" ".join(before[-3:])):
        return False
    if before and before[-1] in _NEEDS_MORE and right not in _GOES_ON:
        return False
    if re.match(r"at (?:about |around )?\d", " ".join(after[:3])):
        return False
    # A count is that day's, unless one event is named: "died in a crash", "A bomb killed five".
    has_count = any(
        word in NUMBER_WORDS or word.replace(",", "").replace(".", "").isdigit() for word in clause
    )
    return not has_count or clause[0] in ("a", "an") or bool(re.search("when |in an? ", " ".join(after[:9])))


def _past_verb(before: list[str], after: list[str]) -> int | None:
    """Where among all these words stands the verb of a day between them, if it is in the past tense."""
    for at in range(len(before) - 1, -1, -1):
        word, near = before[at], before[max(at - 2, 0) : at]
        if _is_a_break(word):
            break
        if word in _NOT_PAST or word.endswith(("'ll", "’ll")):
            return None
        if not word.islower() or (near and near[-1].lower() in _BEFORE_A_NOUN):
            continue
        if near[-1:] == ["to"] and word not in _DETERMINERS:
            return None
        if _is_past(word):
            return at if _NOT_PAST.isdisjoint(near) else None
        if word.endswith("ing") and _DETERMINERS.isdisjoint(near):
            if after and _is_past(after[0]):
                break
            return None
    # "Police on Monday arrested", or with the subject still to come, "In a letter Monday, police said".
    is_fronted = not before or (before[0] in ("In", "At", "During") and after[:1] == [","] and at == 0)
    for ahead, word in enumerate(after[: 12 if is_fronted else 2]):
        if _is_past(word.rstrip(",.")) and (not ahead or after[ahead - 1] not in _BEFORE_A_NOUN):
            return len(before) + ahead
        if word in _NOT_PAST or word in _JOINS or not (is_fronted or word.endswith("ly")):
            break
    return None


def _is_past(word: str) -> bool:
    is_regular = word.endswith("ed") and not word.endswith(("eed", "dred")) and word.isalpha()
    return word in _PAST or (is_regular and word.islower() and len(word) > 3)


def _is_a_break(word: str) -> bool:
    return word in _JOINS or word.rstrip("\"'”’").endswith((",", ";", ":", "—"))


def _may_qualify(word: str) -> bool:
    """Whether a weekday may be part of this word's phrase: "Sunday trading", "Sunday Times"."""
    word = word.rstrip(",.")
    is_no_noun = word in STOP_WORDS or word in _GOES_ON or _is_past(word) or word.endswith("ly")
    return word[:1].isalpha() and not is_no_noun
