"""SRT and WebVTT, through pysubs2, as running prose."""

import html
import re

import pysubs2

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.prose import ends_sentence, tidy
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_PAUSE_MS = 2000
"""A silence this long after a sentence starts a paragraph."""

_WORD_TIME = re.compile(r"<[\d:.]+>")
_BETWEEN_CUES = re.compile(r"\n\n(?:(?!.*-->).*\n)*+")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|[♪♫]")
_SPEAKER = re.compile(r"(?:[-–—]|>>+) *(?=\D)|[A-Z][A-Z .]+\d*: ")
_SOUND = re.compile(r"\([^()]*\)")


def read(source: Source) -> list[Document]:
    paragraphs: list[list[str]] = []
    shown: list[str] = []
    last_end = 0
    for cue in _cues(decode(source.data)):
        lines = _spoken_lines(cue.text)
        # Rolling captions show each line again, above the next one.
        repeated = max(
            n for n in range(min(len(lines), len(shown)) + 1) if lines[:n] == shown[len(shown) - n :]
        )
        paused = cue.start - last_end >= _PAUSE_MS
        for line in lines if paused else lines[repeated:]:
            if not paragraphs or (paused and ends_sentence(paragraphs[-1][-1])):
                paragraphs.append([])
            paragraphs[-1].append(line)
            paused = False
        if lines:
            shown, last_end = lines, cue.end
    return [Document(source.id, "\n\n".join(tidy("\n".join(lines)) for lines in paragraphs))]


def _cues(text: str) -> pysubs2.SSAFile:
    # pysubs2 reads both formats as SRT: all that lies between two timings is text, less a closing number.
    # So notes and cue names give way to a number, and the last cue gets one too.
    format = "vtt" if text.lstrip().startswith("WEBVTT") else "srt"
    text = (
        _BETWEEN_CUES.sub("\n\n0\n", _WORD_TIME.sub("", text) + "\n\n") if format == "vtt" else f"{text}\n\n0"
    )
    cues = pysubs2.SSAFile.from_string(text, format, keep_html_tags=True)
    if not cues:
        raise InputError("not subtitles: it has no timed cues")
    return cues


def _spoken_lines(cue: str) -> list[str]:
    """Without styling, speakers' marks, and sounds such as "[music]" or a line of "(applause)"."""
    lines = []
    for line in html.unescape(_MARKUP.sub("", cue)).split(r"\N"):
        line = " ".join(line.split())
        if speaker := _SPEAKER.match(line):
            line = line[speaker.end() :]
        if line.strip("-") and not _SOUND.fullmatch(line):
            lines.append(line)
    return lines
