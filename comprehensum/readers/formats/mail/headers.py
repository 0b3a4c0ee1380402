"""The lines with which a mail program opens a message: a block of fields, or "On <date>, <name> wrote:"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from comprehensum.readers.dates import TIME_OF_DAY, find_date, parse_date, seconds_of_day

_ROLES = {
    "from": "from|von|de|da|van",
    "sent": "sent|gesendet|envoyé|enviad[oa](?: el| em)?|inviato|verzonden",
    "date": "date|datum|fecha|data",
    "to": "to|an|à|para|a|aan",
    "cc": "cc|bcc|kopie",
    "subject": "subject|betreff|objet|asunto|assunto|oggetto|onderwerp",
    "other": "reply-to|importance|attachments|sensitivity|message-id|in-reply-to|references",
}
_NAMES = "|".join(f"(?P<{role}>{names})" for role, names in _ROLES.items())
_FIELD = re.compile(rf"\*{{0,2}}(?:{_NAMES})\s?:\*{{0,2}}(?:\s+|$)", re.IGNORECASE)
_ANY_FIELD = re.compile(r"[\w-]+:\s")
_RULE = re.compile(r"-{3,} ?[^\W\d][\w '’]{5,40}-{3,}|[_-]{10,}|Begin forwarded message:")
_ADDRESS = re.compile(r"[\w.+'=-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_WROTE = r"(?:wrote|writes|a écrit|escribió|escreveu|ha scritto)\s?:"
_WHEN = (
    rf"(?:On|Am|Le|El|Em|Il|Op) (?P<when>.{{0,45}}?{TIME_OF_DAY}(?: Uhr| [+-]\d{{4}}| \(?[A-Z]{{1,3}}T\b\)?)*"
    r"|.{0,30}\d{4}|[\d/.-]{6,10})"
)
_ATTRIBUTIONS = (
    re.compile(rf"{_WHEN},? (?:schrieb|schreef) (?P<who>.+):"),
    re.compile(rf"{_WHEN},? (?P<who>.+?),? {_WROTE}"),
    re.compile(rf"(?P<when>)(?P<who>[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){{0,3}}|[^<>.]{{0,40}}<\S+>) {_WROTE}"),
)
_LONGEST_ATTRIBUTION, _MOST_LINES = 250, 40


class Head(NamedTuple):
    """What is known of a message, beside its text."""

    sender: str = ""
    address: str = ""
    date: str | None = None
    time: int | None = None
    """Seconds into the day, in the zone of whichever program wrote it."""
    subject: str = ""


class Opening(NamedTuple):
    head: Head
    end: int
    """The number of the line after it."""
    is_evident: bool
    """Whether only a mail program would write it. A memo has such fields too, and a history such words."""


def head_of(who: str, when: str, subject: str = "") -> Head:
    found = _ADDRESS.search(who)
    address = found[0] if found else ""
    name = re.split(r"[<\[]| \(\S+@", who)[0].strip(" \"'*") or address
    if turned := re.fullmatch(r"([\w'’-]+), (?!Inc|Ltd|LLC|[JS]r\b)(\w[\w-]+(?: \w\.?)?)", name):
        name = f"{turned[2]} {turned[1]}"  # "Nair, Priya", as a firm's directory has it
    clock = re.search(TIME_OF_DAY, when)
    date = find_date(when) or parse_date(when.replace(" at ", " "))
    return Head(name, address.lower(), date, seconds_of_day(clock[0]) if clock else None, subject)


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line.strip()) is not None


def fields_at(lines: Sequence[str], start: int) -> Opening | None:
    """A block of fields, with any rule above it, such as "-----Original Message-----"."""
    is_ruled = is_rule(lines[start])
    if not (is_ruled or _FIELD.match(lines[start])):
        return None
    fields, role, end = dict[str, str](), "", start + is_ruled
    for at in range(end, min(start + _MOST_LINES, len(lines))):
        if not (line := lines[at].strip()):
            continue
        is_adjacent = at == end
        # After a gap, only a field that is still missing belongs to the block.
        if (field := _FIELD.match(line)) and (is_adjacent or not {"subject", field.lastgroup} & set(fields)):
            role = str(field.lastgroup)
            if role == "from" and role in fields:
                break
            fields[role] = line[field.end() :]
        elif role and is_adjacent and _is_folded(lines, at, role):
            fields[role] += f" {line}"
        else:
            break
        end = at + 1
    when = fields.get("sent") or fields.get("date", "")
    if not (fields.get("from") and re.search(r"\d", when) and fields.keys() & {"to", "subject"}):
        return None
    head = head_of(fields["from"], when, fields.get("subject", ""))
    if not (head.address or fields.keys() & {"sent", "subject"}):
        return None  # A journey has "From", "To" and "Date" too.
    is_a_form = bool(_ANY_FIELD.match("".join(lines[end : end + 1])))  # It goes on, as with "Abstract:".
    is_addressed = "sent" in fields or (bool(head.address) and ("to" in fields or is_ruled) and not is_a_form)
    return Opening(head, end, is_addressed and head.time is not None)


def attribution_at(lines: Sequence[str], start: int) -> Opening | None:
    """It may be wrapped over two lines."""
    for end in range(start + 1, min(start + 2, len(lines)) + 1):
        if not lines[end - 1].rstrip().endswith(":") or not lines[start].strip():
            continue
        line = " ".join(" ".join(lines[start:end]).split())
        forms = _ATTRIBUTIONS if end == start + 1 else _ATTRIBUTIONS[:2]
        for form in forms if len(line) < _LONGEST_ATTRIBUTION and ">" not in lines[end - 1][:1] else ():
            if found := form.fullmatch(line):
                head = head_of(found["who"], found["when"])
                is_timed = head.time is not None and re.search(r"\d{4}|\d/\d\d?/\d", found["when"])
                return Opening(head, end, bool(found["when"] and (head.address or is_timed)))
    return None


def _is_folded(lines: Sequence[str], at: int, role: str) -> bool:
    """Whether a line goes on with the field above it."""
    if role != "subject" and any(map(_FIELD.match, lines[at + 1 : at + 3])):
        return True
    words = lines[at].split()
    return role in ("to", "cc") and ("@" in words[-1] or lines[at - 1].rstrip()[-1] in ",;<")
