"""SRT and WebVTT, as running speech."""

import html
import re
from collections.abc import Iterator

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.prose import ends_sentence, tidy
from comprehensum.readers.formats.speech import CLOCK, PAUSE_SECONDS, Cue, as_document, seconds, with_speakers
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

# A cue's number or name stands on the line above its times.
_TIMING = re.compile(rf"(?:^(?:(?<=\n\n).+|\d+ *)\n)?^[ \t]*({CLOCK}) *--> *({CLOCK}).*", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?[ \t]+([^<>]*)>")
_MARKUP = re.compile(
    r"</?(?:[biusvc]|font|lang|ruby|span)(?:[ .][^<>]*)?>|<[\d:.]+>|<rt>.*?</rt>|\{\\[^{}]*\}|[♪♫]"
)
# Inside a sentence, "[inaudible]" is part of what it says.
_SOUND = re.compile(r"(?:^|(?<=[.!?]))(?: *\[[^\[\]]*\])+$")
_OPENING_SOUND = re.compile(r"^(?:\[[^\[\]]*\](?!:) *)++(?![a-z])|^\([^()]*\)$")
_FLASH_SECONDS = 0.1
"""Rolling captions hold a finished line for less than this."""
_NEW_VOICE = re.compile(r"(?:[-–—](?![$€£¥]?[\d.])|>>+) *")


def read(source: Source) -> list[Document]:
    text = re.sub(r"\n[ \t]+(?=\n\d+\n)", "\n", decode(source.data))
    opening, *parts = _TIMING.split(text)
    if not parts:
        raise InputError("not subtitles: it has no timed cues")
    is_vtt, cues, shown = opening.lstrip().startswith("WEBVTT"), list[Cue](), list[str]()
    last_body, again = "", 0
    for start, end, body in zip(
        map(seconds, parts[::3]), map(seconds, parts[1::3]), parts[2::3], strict=True
    ):
        before = cues[-1].text if cues and start - (cues[-1].end or 0) < PAUSE_SECONDS else ""
        # In WebVTT, what follows a blank line is a note or a style.
        body = (body.partition("\n\n")[0] if is_vtt else body).strip()
        lines = list(_spoken(body, before))
        # Rolling captions show each line again, above the next one.
        rolls = lines and before and lines[0].speaker in (None, "", cues[-1].speaker)
        texts = [line.text for line in lines]
        if rolls and body == last_body and not again and end - _FLASH_SECONDS > start >= (cues[-1].end or 0):
            rolls = False  # It is said twice.
        overlaps = (n for n in range(min(len(lines), len(shown)) + 1) if texts[:n] == shown[len(shown) - n :])
        last_body, again = body, max(overlaps) if rolls else 0
        cues += (line._replace(start=start, end=end) for line in lines[again:])
        if lines:
            shown, cues[-1] = texts, cues[-1]._replace(end=end)
    return [as_document(source.id, with_speakers(cues))]


def _spoken(body: str, before: str) -> Iterator[Cue]:
    """A cue's lines, without styling and sounds. `before` is the line that it follows without a pause."""
    first, *voiced = _VOICE.split(body)
    for voice, said in zip([None, *voiced[::2]], [first, *voiced[1::2]], strict=True):
        for line in html.unescape(_MARKUP.sub("", said)).replace(r"\N", "\n").split("\n"):
            line = " ".join(line.split())
            if mark := _NEW_VOICE.match(line):
                line = line[mark.end() :]
            if mark or not before or ends_sentence(before):
                line = _OPENING_SOUND.sub("", line)
            if (line := _SOUND.sub("", line)).strip("-"):
                yield Cue(before := line, tidy(html.unescape(voice)) if voice else "" if mark else None)
