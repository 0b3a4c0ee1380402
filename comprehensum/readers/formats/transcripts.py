"""Tell a transcript among texts, pages and Word files, by how its lines open a turn."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from comprehensum.readers.formats import speech
from comprehensum.readers.formats.prose import ends_sentence, without_bullets
from comprehensum.readers.formats.speech import CLOCK, NAME, Cue, is_name, label_of, seconds
from comprehensum_shared.text.document import Document

SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 20_000

_USUAL = 0.7
"""Where this share of the lines open a turn, a name may be anything that its owner typed."""
_TIME = rf"(?P<time>{CLOCK})(?: ?--> ?(?P<end>{CLOCK}))?"
_RUN_IN = re.compile(rf"(?P<speaker>{NAME})\s+{_TIME}\s+(?=\S)")
"""A name and a time before what is said. A timetable has that form too."""
_TIMED_FORMS = (
    re.compile(rf"\[(?P<speaker>{NAME})\] +{_TIME}$"),  # Zoom
    re.compile(rf"{_TIME}\s+From +(?P<speaker>{NAME})(?: +[Tt]o +{NAME})? ?:(?:\s+|$)"),  # its chat
    re.compile(rf"(?P<speaker>{NAME})\s+{_TIME}$"),  # Teams, Otter
    re.compile(rf"(?P<speaker>{NAME}) *[\[(]{_TIME}[\])](?::? *$|: +)"),
    re.compile(rf"[\[(]?{_TIME}[\])]?(?:\s+(?:[-–] )?|$)"),  # Whisper, and Teams with the name below
    _RUN_IN,
)
_CLOCK = re.compile(r":(?<=\d:)\d")
_SET_APART = re.compile(r"  |\t|[\])]|From")
_VERSE = re.compile(r"\S+ [1-9]\d*:[1-9]\d*")  # "John 3:16"
_TALK = re.compile(r"\b(?:I|[Ww]e|[Yy]ou|[Ll]et.s)\b|[?？]")
_OF_ONESELF = re.compile(r"\b(?:I(?!/)|[Ww]e|[Ll]et.s)\b")
_QUESTION = re.compile(r"[?？](?:\s|$)")
_REPLY = re.compile(r"(?i)(?:yeah|yep|okay|ok|so|thanks?|hi|hello)\b|(?:yes|sure|agreed|well|right)[,.!]")

Opened = dict[int, re.Match[str]]
"""The lines that open a turn, by their number."""
Levels = Mapping[str, int]
"""Of the lines that are known to be headings."""
_NO_HEADINGS: Levels = {}


def read_transcript(id: str, lines: Sequence[str]) -> Document | None:
    """These lines as speech, if they have the shape of a transcript."""
    cues = transcript_cues(lines[: 2 * SAMPLE_LINES]) and transcript_cues(lines)
    return speech.as_document(id, cues) if cues else None


def as_transcript(document: Document) -> Document:
    """A page whose paragraphs have the shape of a transcript, as speech under its own headings."""
    if not transcript_cues(without_bullets(document.text[:_SAMPLE_CHARACTERS]).split("\n")):
        return document
    levels = {document.text[start:end]: level for start, end, level in document.headings}
    if not (cues := transcript_cues(without_bullets(document.text).split("\n"), levels)):
        return document
    lines = [cue._replace(text=line) for cue in cues for line in cue.text.split("\n")]
    spoken = speech.as_document(document.id, lines, are_paragraphs=True)
    return replace(document, text=spoken.text, headings=spoken.headings, turns=spoken.turns)


def turn_opening(line: str, *, is_bold: bool) -> str:
    """The name or time that opens this line of a known transcript, if any does."""
    label = label_of(line)
    timed = (found for form in _TIMED_FORMS for found in _openings(form, [line], [0]).values())
    opening = next(timed, label if label and (is_bold or is_name(label["speaker"])) else None)
    return opening[0] if opening else ""


def transcript_cues(lines: Sequence[str], levels: Levels = _NO_HEADINGS) -> list[Cue]:
    lines = [stripped for line in lines if (stripped := line.replace("\N{NO-BREAK SPACE}", " ").strip())]
    timed = [at for at, line in enumerate(lines) if _CLOCK.search(line, 0, 90)]
    opened = max((_openings(form, lines, timed) for form in _TIMED_FORMS), key=len)
    # In the heading "05:10 Budget" nobody says "Budget".
    opened = {at: found for at, found in opened.items() if lines[at] not in levels or found[0] == lines[at]}
    if opened and _is_timed_speech(opened, lines):
        return _timed_cues(opened, lines, levels)
    return _named_cues(lines, levels)


def _openings(form: re.Pattern[str], lines: Sequence[str], timed: list[int]) -> Opened:
    found = {at: match for at in timed if (match := form.match(lines[at]))}
    if "speaker" not in form.groupindex:
        return found
    if form is _RUN_IN and len(found) > _USUAL * len(lines):
        return found
    # "The train leaves at 10:30" ends as "Mira Holt 10:30" does.
    return {
        at: match for at, match in found.items() if is_name(match["speaker"]) or _SET_APART.search(match[0])
    }


def _is_timed_speech(opened: Opened, lines: Sequence[str]) -> bool:
    """An agenda and a log have rising times too, but nobody says anything under them."""
    times = [seconds(found["time"]) for found in opened.values()]
    rising = sum(map(float.__le__, times, times[1:])) >= 0.9 * (len(times) - 1)
    said = [
        lines[at][found.end() :] or ("" if at + 1 in opened else "".join(lines[at + 1 : at + 2]))
        for at, found in opened.items()
    ]
    if not rising or 15 * len(opened) < len(lines) or 4 * sum(map(bool, said)) < 3 * len(opened):
        return False
    if "speaker" in (form := next(iter(opened.values())).re).groupindex:
        speakers = [found["speaker"] for found in opened.values()]
        if form is _RUN_IN or all(_VERSE.fullmatch(found[0]) for found in opened.values()):
            return _converse(list(zip(speakers, said, strict=True)))
        recur = len(set(speakers)) < len(speakers)
        spoken = 2 * sum(map(ends_sentence, said)) >= len(said)
        return recur or (spoken and all(_SET_APART.search(found[0]) for found in opened.values()))
    labels = [label["speaker"] for text in said if (label := label_of(text))]
    is_chat = take_turns(labels) and all(found[0][0] == "[" for found in opened.values())
    # A nickname may be in lower case. So may a program's name, but its log counts seconds.
    in_minutes = all(len(found["time"]) <= 5 for found in opened.values())
    names = labels if is_chat and in_minutes else list(filter(is_name, labels))
    from_the_start = len(times) > 2 and times[0] < 60 and len(set(times)) > 2 and _talks(lines, len(times))
    return (
        all(found["end"] for found in opened.values())
        or from_the_start
        or (1 < len(names) >= 0.75 * len(said) and (is_chat or _talks(lines, len(names))))
    )


def _timed_cues(opened: Opened, lines: Sequence[str], levels: Levels) -> list[Cue]:
    starts = list(opened)
    turns = [
        (found, list(filter(None, [lines[at][found.end() :], *lines[at + 1 : following]])))
        for (at, found), following in zip(opened.items(), [*starts[1:], len(lines)], strict=True)
    ]
    named_below = all(len(said) > 1 and is_name(said[0]) and not ends_sentence(said[0]) for _, said in turns)
    cues = []
    for found, said in turns:
        speaker = found.groupdict().get("speaker") or (said.pop(0) if named_below else None)
        end = seconds(found["end"]) if found["end"] else None
        spoken = list(takewhile(lambda line: line not in levels, said))
        # Meet stamps a minute of talk, in which several speak.
        cuts = [at for at, line in enumerate(spoken) if at and not speaker and label_of(line)]
        for first, stop in pairwise([0, *cuts, len(spoken)]):
            cues.append(Cue("\n".join(spoken[first:stop]), speaker, seconds(found["time"]), end))
        cues += (Cue(line, "", level=levels.get(line, 0)) for line in said[len(spoken) :])
    return [
        *(Cue(line, level=levels.get(line, 0)) for line in lines[: starts[0]]),
        *speech.with_speakers(cues),
    ]


def _named_cues(lines: Sequence[str], levels: Levels) -> list[Cue]:
    """With no times, speakers must take turns, and talk."""
    labels = list(map(label_of, lines))
    named = [label if label and is_name(label["speaker"]) else None for label in labels]
    if sum(map(bool, named)) <= _USUAL * len(lines):
        labels = named
    names = Counter(label["speaker"] for label in labels if label)
    if not names or 3 * names.total() < len(lines):
        return []
    turns = [
        (label["speaker"], line[label.end() :] or below)
        for label, line, below in zip(labels, lines, [*lines[1:], ""], strict=True)
        if label
    ]
    if not _converse(turns) and not all(map(speech.NUMBERED_SPEAKER.fullmatch, names)):
        return []
    cues, speaker = list[Cue](), None
    for line, label in zip(lines, labels, strict=True):
        name = label["speaker"] if label else ""
        is_lone_word = names[name] == 1 and name.isalpha() and name.istitle()
        if line in levels:
            speaker = None
        elif label and (not is_lone_word or _TALK.search(line)):
            line, speaker = line[label.end() :], name
        elif label or (is_name(line) and not ends_sentence(line) and cues and ends_sentence(cues[-1].text)):
            speaker = None  # "Summary:" and a heading open what nobody said.
        cues.append(Cue(line, speaker, level=levels.get(line, 0)))
    return cues


def _converse(turns: Sequence[tuple[str, str]]) -> bool:
    """Labels such as "Adults:" and "Children:" take turns too, and a sentence is wrong without its own.

    Of people, two ask questions, or two speak of themselves and one replies.
    """

    def two(sign: re.Pattern[str]) -> bool:
        return len({speaker for speaker, said in turns if sign.search(said)}) > 1

    speakers, texts = zip(*turns, strict=True)
    is_mutual = two(_QUESTION) or (two(_OF_ONESELF) and any(map(_REPLY.match, texts)))
    return is_mutual and take_turns(speakers) and _talks(texts, len(texts))


def take_turns(names: Sequence[str]) -> bool:
    """Whether someone speaks again after another."""
    return len(list(groupby(names))) > len(set(names))


def _talks(lines: Sequence[str], turns: int) -> bool:
    return 4 * sum(bool(_TALK.search(line)) for line in lines) >= turns
