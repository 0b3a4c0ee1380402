"""Speech: speakers and times leave the sentences, and become a document's turns."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from comprehensum.readers.formats.prose import ends_sentence, tidy
from comprehensum_shared.text.document import Document, Turn

CLOCK = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?"
_PAUSE_SECONDS = 2

_NAME = r"[^\W\d_][^\s:]{0,30}(?: [^\s:]{1,30}){0,5}"
_TIME = rf"(?P<time>{CLOCK})(?: ?(?:-->|[-–]) ?(?P<end>{CLOCK}))?"
_LABEL = re.compile(rf"(?P<mark>(?:[-–—]|>>+) *)?(?P<open>\[)?(?P<speaker>{_NAME}?)(?(open)\]):(?: +|$)")
_NUMBERED_SPEAKER = re.compile(r"speaker[ _]?(?:\d+|[a-z])", re.IGNORECASE)
# These look like speakers, and are part of what the sentence says.
_MEANINGFUL = re.compile(
    r"(?:\w+ )?(?:myth|fact|false|true|claim|rumou?r|reality|verdict|warning|caution|danger|note|important|tip|pro|con"
    r"|correction|update|error|info|debug|warn|example|step|action|item|decision|todo|do|don.t|before|after)s?(?: \d+)?",
    re.IGNORECASE,
)
# How a line of a typed or exported transcript opens a turn.
_TIMED_FORMS = [
    re.compile(form)
    for form in (
        rf"\[(?P<speaker>{_NAME})\] +{_TIME}$",
        rf"(?P<speaker>{_NAME}?) *[\[(]{_TIME}[\])](?::? *$|: +)",
        rf"(?P<speaker>{_NAME}?)(?: {{2,}}|\t+| ){_TIME}$",
        rf"{_TIME}\s+From +(?P<speaker>{_NAME}?)(?: +[Tt]o +{_NAME}?)? ?:(?: +|$)",
        rf"[\[(]?{_TIME}[\])]?(?:\s+(?:[-–] )?|$)",
    )
]
_TALK = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Ll]et.s)\b|[?？]")


class Cue(NamedTuple):
    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None


def seconds(clock: str | None) -> float | None:
    parts = reversed(clock.replace(",", ".").split(":")) if clock else None
    return sum(float(part) * 60**power for power, part in enumerate(parts)) if parts else None


def with_speakers(cues: Sequence[Cue]) -> list[Cue]:
    """Take "Name:" from the cues that open so, where the file shows that such labels are its speakers."""
    labels = [None if cue.speaker else _label(cue.text) for cue in cues]
    counts = Counter(label["speaker"] for label in labels if label)
    usual = 2 * counts.total() >= len(cues) and (
        len(cues) > 1 or bool(labels[0] and _is_name(labels[0]["speaker"]))
    )
    named, current = [], None
    for cue, label in zip(cues, labels, strict=True):
        name = label["speaker"] if label else ""
        sure = label and (
            label["mark"] or label["open"] or _NUMBERED_SPEAKER.fullmatch(name) or name.isupper()
        )
        if label and (usual or (sure and _is_name(name)) or (counts[name] > 1 and _is_name(name))):
            cue = cue._replace(text=cue.text[label.end() :], speaker=name)
        current = cue.speaker or current
        named.append(cue._replace(speaker=current))
    return named


def as_document(id: str, cues: Sequence[Cue]) -> Document:
    """A paragraph ends where the speaker changes, or at a pause after a sentence."""
    pieces, turns, length, last = list[str](), list[Turn](), 0, None
    for cue in cues:
        if not (text := tidy(cue.text)):
            continue
        if last is not None:
            paused = cue.start is None or last.end is None or cue.start - last.end >= _PAUSE_SECONDS
            unspoken = last.speaker is None and last.start is None  # a line above the first turn
            parted = unspoken or cue.speaker != last.speaker or (paused and ends_sentence(pieces[-1]))
            runs_on = len(tidy(f"{pieces[-1][-20:]}\n{text[:20]}")) <= len(
                tidy(pieces[-1][-20:]) + tidy(text[:20])
            )
            pieces.append("\n\n" if parted else "" if runs_on else " ")
            length += len(pieces[-1])
        time = None if cue.start is None else "{:02}:{:02}:{:02}".format(*_clock(int(cue.start)))
        turns.append(Turn(length, cue.speaker, time))
        pieces.append(text)
        length, last = length + len(text), cue
    return Document(id, "".join(pieces), turns=tuple(turns))


def read_transcript(id: str, lines: Sequence[str]) -> Document | None:
    """These lines of a text or Word file as speech, if they have the shape of a transcript."""
    lines = [line.strip() for line in lines if line.strip()]
    sample = lines[:200]
    form = max(_TIMED_FORMS, key=lambda form: sum(bool(_opens_turn(form, line)) for line in sample))
    cues = _timed_cues(form, lines) if _is_timed(form, sample) else _labelled_cues(lines)
    return as_document(id, cues) if cues else None


def _opens_turn(form: re.Pattern[str], line: str) -> re.Match[str] | None:
    found = form.match(line) if ":" in line[:90] else None
    name = found and found.groupdict().get("speaker")
    # "The train leaves at 10:30" ends like "Mira Holt 10:30".
    return None if name and not (_is_name(name) or "  " in line or "]" in line) else found


def _is_timed(form: re.Pattern[str], lines: Sequence[str]) -> bool:
    """Times that only rise open its lines. An agenda or a log has those too, but no speakers or ranges."""
    opened = [(at, found) for at, line in enumerate(lines) if (found := _opens_turn(form, line))]
    times = [seconds(found["time"]) or 0 for _, found in opened]
    if not opened or times != sorted(times) or len(opened) * 15 < len(lines):
        return False
    if "speaker" in form.groupindex:  # Something is said under each, so it is no list of names and times.
        said = sum(found.end() < len(lines[at]) or at + 1 not in dict(opened) for at, found in opened)
        names = {found["speaker"] for _, found in opened}
        spaced = all(re.search(r"  |\t|[\])]|From", lines[at]) for at, _ in opened)
        return (
            4 * said >= 3 * len(opened)
            and opened[0][0] < len(lines) - (opened[0][1].end() == len(lines[opened[0][0]]))
            and (spaced or len(names) < len(opened))
        )
    ranged = all(found["end"] and "-->" in found[0] for _, found in opened)
    labelled = sum(bool(_label(lines[at][found.end() :])) for at, found in opened)
    from_zero = (
        len(opened) > 2
        and times[0] < 60
        and all(found.end() == len(lines[at]) or "[" in found[0] for at, found in opened)
    )
    return ranged or from_zero or (len(opened) > 1 and 4 * labelled >= 3 * len(opened))


def _timed_cues(form: re.Pattern[str], lines: Sequence[str]) -> list[Cue]:
    opening: list[Cue] = []
    turns: list[tuple[re.Match[str], list[str]]] = []
    for line in lines:
        if found := _opens_turn(form, line):
            turns.append((found, [line[found.end() :]] if found.end() < len(line) else []))
        elif turns:
            turns[-1][1].append(line)
        else:  # A title and a date may stand above the first turn.
            opening.append(Cue(line))
    # Teams has also put the name on a line of its own, under the times.
    named_below = all(len(said) > 1 and _is_name(said[0]) and not ends_sentence(said[0]) for _, said in turns)
    cues = [
        Cue(
            "\n".join(said[below:]),
            speaker or (said[0] if below else None),
            seconds(found["time"]),
            seconds(found["end"]),
        )
        for found, said in turns
        for speaker in [found.groupdict().get("speaker")]
        for below in [named_below and not speaker]
    ]
    return [*opening, *with_speakers(cues)]


def _labelled_cues(lines: Sequence[str]) -> list[Cue]:
    """With no times, speakers must take turns, and talk."""
    labels = [
        label if (label := _label(line)) and _is_name(label["speaker"]) else None for line in lines[:200]
    ]
    names = Counter(label["speaker"] for label in labels if label)
    numbered = bool(names) and all(map(_NUMBERED_SPEAKER.fullmatch, names))
    talk = sum(bool(_TALK.search(line)) for line in lines[:200])
    converse = len(names) > 1 and names.total() > len(names) and 4 * talk >= names.total()
    if 3 * names.total() < len(labels) or not (numbered or converse):
        return []
    cues: list[Cue] = []
    for line in lines:
        if (label := _label(line)) and _is_name(label["speaker"]):
            cues.append(Cue(line[label.end() :], label["speaker"]))
        else:
            cues.append(Cue(line, cues[-1].speaker if cues else None))
    return cues


def _label(text: str) -> re.Match[str] | None:
    found = _LABEL.match(text) if ":" in text[:90] else None
    return None if found and _MEANINGFUL.fullmatch(found["speaker"]) else found


def _is_name(label: str) -> bool:
    """Up to four words, nearly all with capitals. What follows in brackets does not count."""
    words = label.partition(" (")[0].split()
    return len(words) <= 4 and len(label) > 1 and not any(word[0].islower() for word in (words[0], words[-1]))


def _clock(time: int) -> tuple[int, int, int]:
    return time // 3600, time // 60 % 60, time % 60
