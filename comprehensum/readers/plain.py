"""Plain text, kept as it is but for wraps inside a word.

A heading is never a sentence, so a wrong guess loses text. Only evident headings are marked.
"""

import re
from collections.abc import Iterator

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats import Source
from comprehensum.readers.headings import NUMBERED, USUAL_NAME, depth, is_title_case
from comprehensum.readers.prose import ends_sentence
from comprehensum.readers.unwrapping import join_evident_wraps
from comprehensum_shared.document import Document, Heading

# A short line after a blank line or a finished sentence, and its underline if it has one.
_CANDIDATE = re.compile(
    r"\n(?:[ \t]*+\n[ \t]*+|(?<=[.!?]\n)(?=[^\n]{1,40}+(?<![.!?,])\n))"
    r"(?P<line>[^\s][^\n]{0,79}+)(?:\n[ \t]*(?P<rule>={3,}|-{3,})[ \t]*)?(?=\n(?P<gap>[ \t]*\n)?)"
)
_PARAGRAPH = re.compile(r"\s*+(?P<text>(?:[^\n]++|\n(?![ \t]*\n))*+)")
_DIVISION = re.compile(r"(?:chapter|part|book|section|appendix) (?:\d+|[IVXLC]+|[A-Z])\b[.:]?", re.IGNORECASE)
_NUMERAL = re.compile(r"[IVXL]+\.")
_HASHES = re.compile(r"#{1,6}(?= \w)")
_LOOK_AHEAD = 2000


def read(source: Source) -> list[Document]:
    text = join_evident_wraps(decode(source.data))
    return [Document(source.id, text, headings=find_headings(text))]


def find_headings(text: str) -> tuple[Heading, ...]:
    headings: list[Heading] = []
    run: list[Heading] = []
    # A line counts only if prose follows it, or follows the few headings under it.
    for heading, prose_follows in _candidates(text):
        if run and text[run[-1].end : heading.start].strip():
            run = []
        run.append(heading)
        if prose_follows:
            numbered = [each.level for each in run if NUMBERED.match(text, each.start)]
            if len(numbered) == len(set(numbered)):  # Or else they are the items of a list.
                headings += run if len(run) <= 3 else run[-1:]
            run = []
    return tuple(headings)


def _candidates(text: str) -> Iterator[tuple[Heading, bool]]:
    padded = f"\n\n{text}"
    under_division = False
    for found in _CANDIDATE.finditer(padded):
        line = found["line"].rstrip()
        if line[-1] in ".!?,;" and not (line.isupper() or _DIVISION.fullmatch(line) or found["rule"]):
            continue
        following = _PARAGRAPH.match(padded, found.end(), found.end() + _LOOK_AHEAD)
        after = following["text"].rstrip() if following else ""
        is_prose = len(after) > 200 or ends_sentence(after)
        is_long = is_prose and len(after) > 120 and not after.isupper()
        stands_alone = found["gap"] is not None and "\n" in padded[found.start() + 1 : found.start("line")]
        numbered = NUMBERED.match(line)
        if after[:1].islower():
            continue
        if found["rule"]:
            level = depth(line) or (1 if found["rule"][0] == "=" else 2)
        elif hashes := _HASHES.match(line):
            level = hashes.end()
        elif USUAL_NAME.fullmatch(line[numbered.end() if numbered else 0 :]) and not line[0].islower():
            level = depth(line) or 1
        elif not stands_alone or len(line.split()) > 12 or "   " in line:
            continue
        elif _NUMERAL.fullmatch(line):
            level = 3
        elif _DIVISION.match(line):
            level = 1
        elif numbered and len(line.split()) <= 8 and (is_long or not is_prose or depth(line) != 1):
            level = depth(line) or 1
        elif is_title_case(line) and not numbered and (is_long or not is_prose):
            level = 1
        else:
            continue
        is_division = bool(_DIVISION.match(line))
        under_division |= is_division
        start = found.start("line") - 2
        end = found.end("rule") - 2 if found["rule"] else start + len(line)
        yield Heading(start, end, level + (under_division and not is_division)), is_prose
