"""Relative days: the date of "yesterday" goes in, and an idle weekday goes out."""

import re
from datetime import date, timedelta

from comprehensum_shared.editing.clauses import (
    BEFORE_A_NOUN,
    NOT_PAST,
    OWN_DATE,
    RELATIVES,
    SAYING,
    STATES,
    clause_start,
    past_verb,
)
from comprehensum_shared.editing.edit import Edit, Sentence
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.editing.weekdays import idle_weekday
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import MONTHS, WEEKDAYS, word_set

_SHIFTS = {"yesterday": -1, "last": -1, "tomorrow": 1}
_LONGEST, _LEAD, _EDGE = 1000, 6000, 300  # characters: of a sentence to edit, and of a document to consult

_PART = "(?:morning|afternoon|evening|night)"
_DAY = re.compile(
    rf"\b(?:(?P<weekday>{'|'.join(WEEKDAYS)})|[Yy]esterday|[Tt]o(?:day|morrow|night)|[Ll]ast\s+night"
    rf"|[Tt]his\s+{_PART})(?:\s+{_PART})?\b"
)
_DAY_ENDINGS = ("day", "night", "morrow", "morning", "afternoon", "evening")
_PERIOD = re.compile(r"(?<!the )\b(?:[Ll]ast|[Tt]his|[Nn]ext)\s+(?:week(?:end)?|month|year)\b")
_DATELINE = re.compile(r"[A-Z]{2}[\w ,.'-]{1,40}, ([A-Z][a-z]{2})[a-z]*\.? (\d\d?) ?[(_—-]")
_SYNDICATED = re.compile(r"^[A-Z]{2}[\w ,.'-]{1,40} _ |News Service", re.MULTILINE)
_IS_PLANNED = re.compile(
    r"\b(?:will|scheduled|planned|expected|due|set|(?:is|are)\s+to)\b|\ws\s+to(?:morrow|night)"
)
_IS_SUPPOSED = re.compile(r"\b(?:[Ii]f|[Yy]our?|may|might|could|can|than|or|world)\b")
_STANDING = word_set("used known called based involved found seen built made sold spoken considered remained")
_SUBJECTS = word_set("I we he she they")


class Days:
    def __init__(self, corpus: Corpus) -> None:
        dates = {str(each.date) for each in corpus.documents if each.date and corpus.language.code == "en"}
        self._dated, self._several_dates = bool(dates), len(dates) > 1
        self._several_years = len({each[:4] for each in dates}) > 1

    def of(self, sentence: Sentence) -> tuple[list[Edit], int]:
        """With how many relative times are left that could confuse among reports of several dates."""
        if not self._dated:
            return [], 0
        _, _, document, start, _, text = sentence
        days, edits = _find(_DAY, _DAY_ENDINGS, text), []
        for day in days if len(text) <= _LONGEST else ():
            if not (written := _full_date(document.date)):
                break
            edit = None
            if not day["weekday"]:
                edit = self._insertion(day, start, document.text, written)
            elif self._several_dates and len(days) == 1:
                edit = idle_weekday(day, start, written)
            if edit and not is_quoted(document, start + day.start(), start + day.end()):
                edits.append(edit)
        left = len(days) - len(edits) + len(_find(_PERIOD, ("week", "month", "year"), text))
        return edits, left * self._several_dates

    def as_of(self, sentence: Sentence) -> Edit:
        """Dates a whole sentence, so that a figure in it is not taken for the current one."""
        given = sentence.source.date
        written = _full_date(given)
        return Edit(
            sentence.start, sentence.start, "date", f"As of {self._said(written) if written else given}"
        )

    def _said(self, day: date) -> str:
        return f"{day.day} {MONTHS[day.month - 1]}" + f" {day.year}" * self._several_years

    def _insertion(self, day: re.Match[str], start: int, source: str, written: date) -> Edit | None:
        text, word = day.string, day[0].split()[0].lower()
        before, after = text[: day.start()].split(), text[day.end() :].split()
        # "USA Today", "the cars of tomorrow", "the last night of the tour"
        if before and (day[0][0].isupper() or before[-1].lower() in BEFORE_A_NOUN - {"by", "for"}):
            return None
        if text.startswith(("'", "’", "-"), day.end()) or OWN_DATE.match(text, day.end()):
            return None
        meant, at = written + timedelta(_SHIFTS.get(word, 0)), past_verb(before, after)
        if word == "today":
            is_that_day = at is not None and not _means_nowadays(before, after, at)
        elif word == "tomorrow" or (word == "tonight" and at is None):
            is_that_day = bool(_IS_PLANNED.search(text)) and not _IS_SUPPOSED.search(text)
        else:
            is_that_day = word == "yesterday" or after[:1] != ["of"]
        if not is_that_day or _is_in_doubt(source, written, meant, at is not None):
            return None
        return Edit(start + day.end(), start + day.end(), "date", self._said(meant))


def _means_nowadays(before: list[str], after: list[str], at: int) -> bool:
    """Whether the verb at this index is no event: "is still used today", "Today it sells canned fish"."""
    words = before + after
    verb = words[at].rstrip(",.")
    if verb in SAYING:
        return False
    if at >= len(before) and not before:
        return not at or not (words[at - 1] in _SUBJECTS or words[at - 1].istitle())
    opening = clause_start(words, at)
    if opening == at and words[at - 1] in RELATIVES:  # "ties that began in 1900 continue today"
        return True
    clause = words[opening:at] + after[:2]
    return verb in STATES or verb in _STANDING or not NOT_PAST.isdisjoint(clause) or "If" in before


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


def _is_in_doubt(source: str, written: date, meant: date, has_happened: bool) -> bool:
    """A wire's date may be a day ahead of its text (GMT), or a day behind (copy for the morning's paper)."""
    if dateline := _DATELINE.match(source):
        return (dateline[1], int(dateline[2])) != (MONTHS[written.month - 1][:3], written.day)
    if _SYNDICATED.search(f"{source[:_EDGE]}\n{source[-_EDGE:]}"):
        return True
    yesterday, today, tomorrow = (WEEKDAYS[(written.weekday() + shift) % 7] for shift in (-1, 0, 1))
    lead = source[:_LEAD]
    if has_happened and meant == written:  # what has happened is not tomorrow's
        return today in lead and not re.search(rf"(?:said|ed)\s+(?:on\s+)?{today}", lead)
    # One who writes "yesterday" or "tomorrow" does not also call these days by their names.
    return today in lead or tomorrow in lead or (meant < written and yesterday in lead)
