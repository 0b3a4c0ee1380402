"""Tell a chat from a log or a timetable, and make each of its days a transcript."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from comprehensum.readers.dates import parse_date
from comprehensum.readers.formats.chat.posts import Post, headed_posts, inline_posts
from comprehensum.readers.formats.speech import Cue, as_document
from comprehensum.readers.formats.transcripts import take_turns
from comprehensum_shared.text.document import Document

_OPENING, _LONGEST_PREAMBLE, _LINES_A_POST, _FULL_LINE = 20_000, 10, 8, 60
# Quick to look for: AM or PM, or a time beside a day or a nickname.
_SIGN_OF_CHAT = re.compile(
    r":\d\d\s?[AaPp]\.?\s?[Mm]\b|\d[-./]\d\d+(?:,? |T)\d\d?:\d\d|day at \d\d?:\d\d"
    r"|:\d\d\]? <[^<>/]{1,31}> "
)
_WHATSAPP = re.compile(r"^(?:\[[\d./]{6,10}, [^\]]{4,12}\]|[\d./]{6,10}, \S{4,5}(?:\s\S+)? -) ", re.MULTILINE)
_OF_ONE_PERSON = re.compile(r"(?<!\S)[Ii](?=['’]| [a-z])|\w[?？](?!\S)")
_OF_PEOPLE = re.compile(rf"{_OF_ONE_PERSON.pattern}|(?i:\b(?:we|you|me|my|let.s|thanks|ok|yes)\b)")
_UNSEEN = re.compile("[\u200e\u200f\u202a\u202c]")
_FIXED_SPACE = re.compile("[\u00a0\u202f]")


def read_chat(id: str, text: str) -> list[Document]:
    """Nothing, if it is no chat."""
    opening = text[:_OPENING]
    if not _SIGN_OF_CHAT.search(opening):
        return []
    lines = _lines(opening)
    layout = max(inline_posts, headed_posts, key=lambda each: sum(bool(post.speaker) for post in each(lines)))
    if not _is_chat(layout(lines), lines):
        return []
    posts = [post for post in layout(_lines(text)) if any(post.lines)]
    first_day = next(post.day for post in posts if post.speaker)
    for post in posts[: next(at for at, post in enumerate(posts) if post.speaker)]:
        post.day = first_day  # A title is no day of its own.
    dates = _dates({post.day for post in posts})
    days = [
        replace(
            as_document(id, [cue for post in run for cue in _cues(post)], are_paragraphs=True),
            date=dates[day],
        )
        for day, run in groupby(posts, lambda post: post.day)
    ]
    return days if len(days) == 1 else [replace(day, id=f"{id}:{at}") for at, day in enumerate(days, 1)]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in _FIXED_SPACE.sub(" ", _UNSEEN.sub("", text)).split("\n")]


def _is_chat(posts: Sequence[Post], lines: Sequence[str]) -> bool:
    """Programs in a log and rooms in a timetable take turns too, but they do not ask, or say "I"."""
    said = [(post.speaker, " ".join(post.lines)) for post in posts if post.speaker and any(post.lines)]
    speakers = [speaker for speaker, _ in said]
    if (
        len(set(speakers)) < 2
        or 2 * sum(post.is_by_the_clock for post in posts if post.speaker) < len(posts) - 1
        or _LINES_A_POST * len(said) < sum(map(bool, lines))
        or sum(map(bool, posts[0].lines)) > _LONGEST_PREAMBLE
    ):
        return False
    talk = [speaker for speaker, words in said if _OF_PEOPLE.search(words)]
    personal = sum(bool(_OF_ONE_PERSON.search(words)) for _, words in said)
    if len(_WHATSAPP.findall("\n".join(lines))) >= len(said) and not any(map(str.islower, speakers)):
        return True
    if not take_turns(speakers):
        return len(set(speakers)) < len(speakers) and 2 * personal > len(said)
    return len(set(talk)) > 1 and 5 * len(talk) >= len(said) and 10 * personal >= len(said)


def _dates(days: set[str]) -> dict[str, str | None]:
    """One such as 25/03/2025 shows the order of them all."""
    numbers = [found for day in days if (found := re.match(r"(\d\d?)[-./](\d\d?)[-./]", day))]
    orders = {int(each[1]) > 12 for each in numbers if max(int(each[1]), int(each[2])) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    return {day: parse_date(day, day_first) for day in days}


def _cues(post: Post) -> Iterator[Cue]:
    """The writer ends a line, unless it is full and the next goes on in lower case."""
    paragraphs, before = list[str](), ""
    for line in post.lines:
        if len(before) >= _FULL_LINE and line[:1].islower():
            paragraphs[-1] += f"\n{line}"
        else:
            paragraphs.append(line)
        before = line
    return (Cue(paragraph, post.speaker, post.time) for paragraph in paragraphs)
