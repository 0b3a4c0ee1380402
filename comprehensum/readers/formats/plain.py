"""Plain text, kept as it is but for wraps inside a word and an e-book's licence.

A heading is never a sentence, so a wrong guess loses text. Only evident headings are marked.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats import reader
from comprehensum.readers.formats.headings import NUMBERED, depth, has_usual_name, is_title_case
from comprehensum.readers.formats.prose import ends_sentence
from comprehensum.readers.formats.speech import as_document
from comprehensum.readers.formats.transcripts import transcript_cues
from comprehensum.readers.formats.unwrapping import join_evident_wraps
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document, Heading

# A short line after a blank line or a finished sentence, and its underline if it has one.
_CANDIDATE = re.compile(
    r"\n(?:[ \t]*+\n[ \t]*+|(?<=[.!?]\n)(?=[^\n]{1,40}+(?<![.!?,])\n))"
    r"(?P<line>[^\s][^\n]{0,79}+)(?:\n[ \t]*(?P<rule>={3,}|-{3,}|\*{4,})[ \t]*)?(?=\n(?P<gap>[ \t]*\n)?)"
)
_PARAGRAPH = re.compile(r"\s*+(?P<text>(?:[^\n]++|\n(?![ \t]*\n))*+)")
_DIVISION = re.compile(r"(?:chapter|part|book|section|appendix) (?:\d+|[IVXLC]+|[A-Z])\b[.:]?", re.IGNORECASE)
_NUMERAL = re.compile(r"[IVXL]+\.")
_ITEM = re.compile(r"\s*(?:[-*•]|\(?\w[.)]) ")
_FIRST_SUBSECTION = re.compile(r"\n[ \t]*(\d\d?|[A-H])\.[01]\.? +[A-Z]")
_HASHES = re.compile(r"#{1,6}(?= \w)")
_BOOK_START = re.compile(r"\*\*\* START OF TH(?:E|IS) PROJECT GUTENBERG EBOOK[^*]*\*\*\*")
_ADDRESS_OR_TIME = re.compile(r"@|\d:\d\d")
_LOOK_AHEAD = 2000
_LONGEST_NAME = 50
_LONGEST_LABEL = 3  # words


def read(source: Source) -> list[Document]:
    text = _without_licence(decode(source.data))
    opening = text[: _LOOK_AHEAD * 10]
    if _ADDRESS_OR_TIME.search(opening) and (messages := _messages(source, text)) is not None:
        return messages
    if (
        ":" in opening
        and transcript_cues(opening.split("\n"))
        and (cues := transcript_cues(text.split("\n")))
    ):
        speech = as_document(source.id, cues)
        spoken = {turn.start for turn in speech.turns if turn.speaker or turn.time}
        return [
            replace(speech, headings=tuple(h for h in _find_headings(speech.text) if h.start not in spoken))
        ]
    text = join_evident_wraps(text)
    return [Document(source.id, text, headings=_find_headings(text))]


def _messages(source: Source, text: str) -> list[Document] | None:
    """Mail or chat, if it is either. Their patterns are slow to compile, and most texts need none."""
    from comprehensum.readers.formats.chat.days import read_chat
    from comprehensum.readers.formats.mail.headers import Head
    from comprehensum.readers.formats.mail.messages import as_messages
    from comprehensum.readers.formats.mail.thread import is_stored_mail, is_thread, split

    if is_stored_mail(text):
        return reader("eml")(source)
    if is_thread(text):
        return as_messages(source, split(text.split("\n"), Head()))
    return read_chat(source.id, text) or None


def _without_licence(text: str) -> str:
    """Project Gutenberg wraps each book in a long licence, whose refrains would pass for the subject."""
    start = _BOOK_START.search(text, 0, _LOOK_AHEAD * 2)
    end = text.rfind("*** END OF TH") if start else -1
    return text[start.end() : end] if start and end > start.end() else text


def _find_headings(text: str) -> tuple[Heading, ...]:
    headings: list[Heading] = []
    run: list[Heading] = []
    # A line counts only if prose follows it, or follows the few headings under it.
    for heading, prose_follows in _candidates(text):
        if run and text[run[-1].end : heading.start].strip().strip("*"):
            run = []
        run.append(heading)
        if prose_follows:
            numbered = [each.level for each in run if NUMBERED.match(text, each.start)]
            if len(numbered) == len(set(numbered)):  # Or else they are the items of a list.
                headings += run if len(run) <= 3 else run[-1:]
            run = []
    return tuple(headings)


def _candidates(text: str) -> Iterator[tuple[Heading, bool]]:
    """Each line that looks like a heading, and whether prose follows it."""
    padded = f"\n\n{text}"
    under_division = False
    for found in _CANDIDATE.finditer(padded):
        line, rule = found["line"].rstrip(), found["rule"]
        if len(line) > _LONGEST_NAME and not (rule or found["gap"] is not None or line[0] == "#"):
            continue  # the first line of a wrapped paragraph
        is_a_lead_in = len(line.split()) > _LONGEST_LABEL or _ITEM.match(padded, found.end())
        if line[-1] == ":" and not rule and line[0] != "#" and is_a_lead_in:
            continue
        is_division = bool(_DIVISION.match(line))
        if line[-1] in ".!?,;" and not (rule or line.isupper() or _DIVISION.fullmatch(line)):
            continue
        stands_alone = found["gap"] is not None and padded.count("\n", found.start(), found.start("line")) > 1
        level = _marked_level(line, rule)
        if stands_alone and not level:
            level = _has_subsections(line, padded, found.end()) or _set_apart_level(line)
        guessed = not level and stands_alone and _looks_like_title(line)
        if not (level or guessed):
            continue
        following = _PARAGRAPH.match(padded, found.end(), found.end() + _LOOK_AHEAD)
        after = following["text"].rstrip() if following else ""
        is_prose = len(after) > 200 or ends_sentence(after)
        # Among short sentences, a line in capitals is more likely one more of them.
        if after[:1].islower() or (guessed and is_prose and (len(after) <= 120 or after.isupper())):
            continue
        under_division |= is_division
        start = found.start("line") - 2
        end = (
            found.end("rule") - 2 if rule and rule[0] != "*" else start + len(line)
        )  # A name may end in a star.
        yield Heading(start, end, (level or 1) + (under_division and not is_division)), is_prose


def _marked_level(line: str, rule: str | None) -> int:
    """By an underline, by hash signs, or by one of the usual names."""
    if rule:
        return depth(line) or (2 if rule[0] == "-" else 1)
    if hashes := _HASHES.match(line):
        return hashes.end()
    return (depth(line) or 1) if has_usual_name(line) and not line[0].islower() else 0


def _has_subsections(line: str, text: str, end: int) -> bool:
    """A "2.1" soon after shows "2." to be no item of a list, and an "A.1" shows "A." to be no subsection."""
    number, _, name = line.partition(" ")
    first = _FIRST_SUBSECTION.search(text, end, end + _LOOK_AHEAD) if NUMBERED.match(line) else None
    return bool(first and first[1] == number.rstrip(".") and "   " not in name)


def _set_apart_level(line: str) -> int:
    """For "Chapter 2", "3.1 Data" and "IV.", between blank lines."""
    if len(line.split()) > 12 or "   " in line:
        return 0
    if _DIVISION.match(line):
        return 1
    level = 3 if _NUMERAL.fullmatch(line) else depth(line) or 0
    return level if level > 1 else 0


def _looks_like_title(line: str) -> bool:
    words = len(line.split())
    return "   " not in line and (words <= 8 if NUMBERED.match(line) else words <= 12 and is_title_case(line))
