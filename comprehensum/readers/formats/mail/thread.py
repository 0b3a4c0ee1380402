"""Part a thread's text into its messages, by their headers and their depth of ">"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from comprehensum.readers.formats.mail.headers import Head, attribution_at, fields_at, is_rule

_QUOTE = re.compile(r" ?>(?!From |=|\d) ?")
"""A mailbox file puts ">" before the sender's own "From", and a wrap may fall before ">5%"."""
_OWN_SIGN = re.compile(r" ?(?:>>> |> [$€£]?\d(?!\d?[.)] ))")
"""A prompt, or "more than"."""
_HEADER = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].+\n)*+)++\n")
_HEADING = re.compile(r"#{1,6} \w|[=~^]{4,}\s*$|```")
_OPENING, _LONGEST_REPLY, _DEEPEST = 20_000, 80, 100  # characters, lines, quotations
_LONGEST_GREETING = 3  # words


@dataclass(slots=True)
class Part:
    """The lines of one message."""

    head: Head
    lines: list[str] = field(default_factory=list)
    cuts: list[int] = field(default_factory=list)
    """Where among them a quoted line stood."""


def is_stored_mail(text: str) -> bool:
    """Whether it is an .eml file under another name."""
    header = _HEADER.match(text, 0, _OPENING)
    names = {line.partition(":")[0].lower() for line in header[0].split("\n")} if header else set()
    return {"from", "date", "mime-version"} <= names


def is_thread(text: str) -> bool:
    """It opens with a header, or with a reply above one. A manual shows mail too, but under headings."""
    lines = text[:_OPENING].lstrip().split("\n")
    for at, line in enumerate(lines[:_LONGEST_REPLY]):
        if _HEADING.match(line):
            break
        if line[:1].isspace():
            continue
        bare = [each.removeprefix("> ") for each in lines[at : at + _LONGEST_REPLY]]
        if (fields := fields_at(bare, 0)) and fields.is_evident:
            if at < 2 or is_rule(bare[0]):
                return not _is_titled(lines[:at])
            # Under text, bare fields may be an example or an exhibit. A thread has more, or a letter on top.
            is_sent = not any(each.startswith("Date:") for each in bare[: fields.end])
            has_more = any(fields_at(lines, later) for later in range(at + fields.end, len(lines)))
            is_reply = has_more or _is_letter(lines[:at])
            return is_sent and is_reply and not _is_titled(lines[:at])
        if (wrote := attribution_at(bare, 0)) and wrote.is_evident:
            is_quoted = bool(wrote.head.address) or _is_quote_next(lines, at + wrote.end)
            return is_quoted and not _is_titled(lines[:at])
    return False


def _is_titled(lines: Sequence[str]) -> bool:
    """Whether a title stands over prose, as in a report. A greeting is shorter, or has a comma."""
    if len(lines) < 3 or lines[1].strip() or not any(map(str.strip, lines[2:])):
        return False
    title = lines[0].rstrip()
    return len(title.split()) > _LONGEST_GREETING and (title[-1].isalnum() or title[-1] == ")")


def _is_letter(lines: Sequence[str]) -> bool:
    """Whether it has a greeting or a closing line."""
    return any(line.rstrip().endswith(",") and len(line.split()) <= _LONGEST_GREETING for line in lines)


def split(lines: Sequence[str], head: Head, depth: int = 0) -> list[Part]:
    """The messages, each before those that it quotes. `head` is that of the first lines."""
    own = Part(head)
    found: list[tuple[Part, bool]] = [(own, False)]
    quoted, at = None, 0
    while at < len(lines):
        if quoted is None and (signed := _with_own_signs(lines, at)):
            own.lines += signed
            at += len(signed) - 1
        elif depth < _DEEPEST and (mark := _QUOTE.match(lines[at])):
            if quoted is None:
                found.append((quoted := Part(Head(subject=own.head.subject)), True))
            quoted.lines.append(lines[at][mark.end() :])
            own.cuts.append(len(own.lines))
            own.lines.append("")
        elif (wrote := attribution_at(lines, at)) and _is_quote_next(lines, wrote.end):
            found.append((quoted := Part(wrote.head._replace(subject=own.head.subject)), True))
            at = wrote.end - 1
        elif opening := fields_at(lines, at) or (wrote if wrote and wrote.is_evident else None):
            subject = opening.head.subject or own.head.subject
            found.append((own := Part(opening.head._replace(subject=subject)), False))
            quoted, at = None, opening.end - 1
        elif quoted and _is_spilt(lines, at):
            quoted.lines[-1] += f" {lines[at]}"
        else:
            own.lines.append(lines[at])
            if quoted:
                quoted.lines.append("")
        at += 1
    return [
        each
        for part, is_quote in found
        for each in (split(part.lines, part.head, depth + 1) if is_quote else [part])
    ]


def _with_own_signs(lines: Sequence[str], start: int) -> Sequence[str]:
    """The run of ">" lines from here, if the sign is the writer's own in each."""
    end = start
    while end < len(lines) and _OWN_SIGN.match(lines[end]):
        end += 1
    return () if end == start or _QUOTE.match("".join(lines[end : end + 1])) else lines[start:end]


def _is_quote_next(lines: Sequence[str], at: int) -> bool:
    return bool(_QUOTE.match(next(filter(str.strip, lines[at : at + 4]), "")))


def _is_spilt(lines: Sequence[str], at: int) -> bool:
    """Whether it is the end of a full quoted line, which a program has wrapped with no ">"."""
    before, line, after = lines[at - 1], lines[at], "".join(lines[at + 1 : at + 2])
    is_cut = len(before) > 65 and before.rstrip()[-1:] not in ".?!:" and line[:1].islower()
    return is_cut and len(line) < 25 and bool(_QUOTE.match(before) and _QUOTE.match(after))
