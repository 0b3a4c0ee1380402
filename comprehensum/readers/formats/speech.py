"""Speakers and times leave the sentences, and become a document's turns."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from comprehensum.readers.formats.prose import ends_sentence, tidy
from comprehensum_shared.text.document import Document, Heading, Turn

CLOCK = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?"
NAME = r"@?[^\W\d_][^\s:]{0,30}(?: [^\s:]{1,30}){0,7}?"
NUMBERED_SPEAKER = re.compile(r"speaker[ _]?(?:\d+|[a-z])", re.IGNORECASE)
PAUSE_SECONDS = 2
_LONGEST_TITLE = 60

_LABEL = re.compile(rf"(?P<open>\[)?(?P<speaker>{NAME}|[+\d][^:]{{3,40}})(?(open)\]):(?:\s+|$)")
# These have the form of a speaker, and are part of what the sentence says.
_MEANINGFUL = re.compile(
    r"(?:\w+ )?(?:myth|fact|false|true|claim|rumou?r|reality|verdict|warning|caution|danger|note|important"
    r"|tip|pro|con|correction|update|error|info|debug|warn|example|step|action|item|decision|todo|do|don.t"
    r"|before|after|date|title|subject|topic|agenda|question|answer)s?(?: \d+)?",
    re.IGNORECASE,
)


class Cue(NamedTuple):
    text: str
    speaker: str | None = None
    """Empty where the file marks a new voice, and does not name it."""
    start: float | None = None
    end: float | None = None
    level: int = 0
    """Above 0 for a heading, which nobody says."""


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return sum(float(part) * 60.0**power for power, part in enumerate(parts))


def label_of(text: str) -> re.Match[str] | None:
    """What may be a "Name:" at the start of a line."""
    found = _LABEL.match(text) if ":" in text[:90] else None
    return None if found and _MEANINGFUL.fullmatch(found["speaker"]) else found


def is_name(label: str) -> bool:
    """Up to four words that start and end with capitals. What follows in brackets does not count."""
    words = label.partition(" (")[0].split()
    opens_well = not (label[0].islower() or label[0].isdigit())
    return len(words) <= 4 and len(label) > 1 and opens_well and not words[-1][0].islower()


def with_speakers(cues: Sequence[Cue]) -> list[Cue]:
    """Take "Name:" from the cues that open so, where the file shows that such labels are its speakers."""
    labels = [None if cue.speaker else label_of(cue.text) for cue in cues]
    counts = Counter(label["speaker"] for label in labels if label)
    timed = len({cue.start for cue in cues})
    usual = counts.total() > max(1, timed / 2)  # then a name may be anything that its owner typed
    named, current = list[Cue](), None
    for cue, label in zip(cues, labels, strict=True):
        if label and (usual or (is_name(name := label["speaker"]) and _is_speaker(name, counts[name]))):
            cue = cue._replace(text=cue.text[label.end() :], speaker=label["speaker"])
        # Where nearly every cue has a name, one without is nobody's.
        is_nobodys = counts.total() > 0.9 * timed and named and cue.start != named[-1].start
        if cue.speaker is not None or is_nobodys:
            current = cue.speaker or None
        named.append(cue if cue.speaker == "" or cue.level else cue._replace(speaker=current))
    return named


def as_document(id: str, cues: Sequence[Cue], *, are_paragraphs: bool = False) -> Document:
    """A paragraph ends where the speaker changes, or at a pause after a sentence."""
    pieces, turns, headings, length, last = list[str](), list[Turn](), list[Heading](), 0, None
    for cue in cues:
        if not (text := tidy(cue.text)):
            continue
        if last is not None:
            pieces.append("\n\n" if are_paragraphs else _gap(last, pieces[-1], cue, text))
            length += len(pieces[-1])
        turn = Turn(length, cue.speaker or None, None if cue.start is None else as_clock(int(cue.start)))
        if not turns or turn[1:] != turns[-1][1:]:
            turns.append(turn)
        if cue.level:
            headings.append(Heading(length, length + len(text), cue.level))
        pieces.append(text)
        length, last = length + len(text), cue
    return Document(id, "".join(pieces), headings=tuple(headings), turns=tuple(turns))


def _is_speaker(name: str, uses: int) -> bool:
    return uses > 1 or name.isupper() or NUMBERED_SPEAKER.fullmatch(name) is not None


def _gap(last: Cue, before: str, cue: Cue, text: str) -> str:
    is_wrapped = text[0].islower() or (len(before) > _LONGEST_TITLE and ":" not in text)
    unspoken = last.speaker is None and last.start is None and (cue.start is not None or not is_wrapped)
    paused = cue.start is None or last.end is None or cue.start - last.end >= PAUSE_SECONDS
    is_a_new_voice = cue.speaker == "" or cue.speaker != (last.speaker or None)
    if unspoken or is_a_new_voice or (paused and ends_sentence(before)):
        return "\n\n"
    if before[-1] != "-" and before[-1].isascii():
        return " "
    end, start = before[-8:].lstrip(), text[:12].rstrip()
    return "" if tidy(f"{end}\n{start}") == end + start else " "  # as after a wrap


def as_clock(time: int) -> str:
    return f"{time // 3600:02}:{time // 60 % 60:02}:{time % 60:02}"
