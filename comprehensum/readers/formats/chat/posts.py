"""The lines that open a chat's messages, and those that its program adds between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from comprehensum.readers.dates import TIME_OF_DAY, is_only_a_date, seconds_of_day
from comprehensum.readers.formats.prose import ends_sentence
from comprehensum.readers.formats.speech import is_name, label_of

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_DAY = (
    rf"(?:{_WEEKDAY},? )?(?:\d{{1,4}}[-./]\d\d?(?:[-./]\d{{2,4}})?"
    rf"|(?:{_MONTH} \d\d?(?:st|nd|rd|th)?|\d\d? {_MONTH})(?:,? \d{{4}})?)|Today|Yesterday|{_WEEKDAY}"
)
_STAMP = rf"(?:(?P<day>{_DAY})(?:,? | at |T))?(?P<time>{TIME_OF_DAY})Z?"
_BEFORE = re.compile(rf"[\[(]?{_STAMP}[\])]?(?: -)?\s+(?=\S)")
_ABOVE = (
    re.compile(
        rf"(?P<name>[^\W\d_][^:\[]{{0,60}}?)(?: +(?:APP|BOT))?(?P<gap>,?\s+(?:[-–—] )?)\[?{_STAMP}\]?"
    ),
    re.compile(rf"\[{_STAMP}\](?P<gap> )(?P<name>[^\W\d_][^:]{{0,60}})"),
)
_ALONE = re.compile(rf"(?:(?:APP|BOT)\s+)?\[?{_STAMP}\]?")
_NICK = re.compile(r"<[ @+%~&]?(?P<speaker>[^\s<>/]{1,30})>(?:\s+|$)")
_IRC_NOTICE = re.compile(r"(?:-!-|\*\*\*|===|-->|<--)\s")
_IRC_DAY = re.compile(r"--- (?:Log opened|Day changed) \w+ (\w+ \d+) (?:[\d:]+ )?(\d{4})")
_DIVIDER = re.compile(_DAY)
# Whole lines, each with the line that the program sets under it. Straight under a time is a message.
_FURNITURE = re.compile(
    r"^(?<![AP]M\n)(?<!:\d\d\n)(?:(?::[\w+-]+:)+|[^\w\s\0-~]{1,8})\n\d{1,3}$"
    r"|^\d+ repl(?:y|ies)\n.{0,50}View thread$",
    re.MULTILINE,
)
_EDITED = re.compile(r"(?:^| )(?:\(edited\)|<This message was edited>)$")
_HOUR, _HALF_DAY = 3600, 43_200


@dataclass(slots=True)
class Post:
    speaker: str | None = None
    day: str = ""
    """As it is written."""
    time: int | None = None
    lines: list[str] = field(default_factory=list)
    is_by_the_clock: bool = False
    """Whether its time is evidently one of day. A transcript's "10:30" counts from the recording's start."""


class _Head(NamedTuple):
    post: Post
    start: int
    end: int
    """The number of the line after it."""
    is_set_apart: bool
    """Whether more than a space parts the name from the time."""


def inline_posts(lines: Sequence[str]) -> list[Post]:
    """As in "[11/03/2025, 09:02] Name: words" and "09:02 <nick> words"."""
    posts = [Post()]
    stamps = list(map(_BEFORE.match, lines))
    form = next((_form(each) for each in stamps if each and _label(each.string[each.end() :])), None)
    for line, found in zip(lines, stamps, strict=True):
        # A program writes all its stamps alike, so a time in another form is part of a message.
        stamp, day = found if found and _form(found) == form else None, posts[-1].day
        rest = line[stamp.end() :] if stamp else line
        if changed := _IRC_DAY.fullmatch(line):
            posts.append(Post(None, " ".join(changed.groups())))
        elif stamp and _IRC_NOTICE.match(rest):
            continue
        elif stamp:
            label = _label(rest)
            speaker, said = (label["speaker"], label.string[label.end() :]) if label else (None, rest)
            day, time = stamp["day"] or day, seconds_of_day(stamp["time"])
            is_by_the_clock = _is_by_the_clock(stamp) or bool(_NICK.match(rest))
            posts.append(Post(speaker, day, time, [said], is_by_the_clock))
        else:
            posts[-1].lines.append(line)
    return _without_edit_marks(posts)


def headed_posts(lines: Sequence[str]) -> list[Post]:
    """With "Name  9:02 AM" above each."""
    lines = _FURNITURE.sub("", "\n".join(lines)).split("\n")
    heads = {head.start: head for head in _alike(list(_heads(lines)), lines)}
    posts, at = [Post()], 0
    while at < len(lines):
        line, last, end = lines[at], posts[-1], at + 1
        following = heads.get(end) or (None if "".join(lines[end : end + 1]) else heads.get(end + 1))
        if at in heads:
            post, end = heads[at].post, heads[at].end
            posts.append(replace(post, day=post.day or last.day))
        elif following and _is_divider(lines, at) and _parts_days(line, last, following.post):
            posts.append(Post(None, line))
        elif "".join(lines[end : end + 1]) and end not in heads and (time := _later_time(line, last)):
            posts.append(replace(last, time=time, lines=[]))
        else:
            last.lines.append(line)
        at = end
    return _without_edit_marks(posts)


def _label(text: str) -> re.Match[str] | None:
    return _NICK.match(text) or label_of(text.removeprefix("~").lstrip())


def _form(stamp: re.Match[str]) -> tuple[bool, bool, bool]:
    return bool(stamp["day"]), stamp[0][0] in "[(", stamp[0].rstrip().endswith("-")


def _without_edit_marks(posts: list[Post]) -> list[Post]:
    """The mark ends a message."""
    for post in posts:
        if written := [at for at, line in enumerate(post.lines) if line]:
            post.lines[written[-1]] = _EDITED.sub("", post.lines[written[-1]])
    return posts


def _alike(heads: list[_Head], lines: Sequence[str]) -> list[_Head]:
    """A line such as "Room Alpha 10:30 AM" is part of a message, unless it is laid out as heads are."""
    if heads and heads[0].is_set_apart:
        names = {head.post.speaker for head in heads if head.is_set_apart}
        return [head for head in heads if head.post.speaker in names]
    after_gaps = [head.post.speaker for head in heads if not head.start or not lines[head.start - 1]]
    if 2 * len(after_gaps) <= len(heads):
        return heads
    names = set(after_gaps)
    return [head for head in heads if head.is_set_apart or head.post.speaker in names]


def _heads(lines: Sequence[str]) -> Iterator[_Head]:
    for at, line in enumerate(lines):
        if ":" not in line or len(line) > 110:
            continue
        if found := _ALONE.fullmatch(line):
            start, name = at - 1, lines[at - 1] if at else ""
            is_set_apart = at < 2 or not lines[at - 2]
            is_a_head = bool(name) and is_set_apart and ":" not in name and is_name(name)
        elif found := _ABOVE[0].fullmatch(line) or _ABOVE[1].fullmatch(line):
            start, name = at, found["name"]
            # "See you at 9:30 AM" ends as a head does, and so does "Tomorrow 9:30 AM" amid a message.
            is_set_apart = len(found["gap"]) > 1 or found["gap"] == "\t" or "[" in line
            is_a_head = (is_name(name) or (is_set_apart and " " not in name)) and (
                is_set_apart or bool(found["day"]) or not at or not lines[at - 1] or " " in name
            )
        if found and is_a_head and not _DIVIDER.fullmatch(name) and not _is_a_sentence(name):
            time = seconds_of_day(found["time"])
            post = Post(name, found["day"] or "", time, [], _is_by_the_clock(found))
            yield _Head(post, start, at + 1, is_set_apart)


def _is_by_the_clock(stamp: re.Match[str]) -> bool:
    return bool(stamp["day"]) or not stamp["time"][-1].isdigit()


def _is_a_sentence(name: str) -> bool:
    return ends_sentence(name) and len(name.split()[-1]) > 2  # but not "Maya C."


def _is_divider(lines: Sequence[str], at: int) -> bool:
    """A day, after a gap. With no year, "2.5" and "3/4" are more likely something that was said."""
    line = lines[at]
    is_a_day = (_DIVIDER.fullmatch(line) and line[0].isalpha()) or (len(line) < 40 and is_only_a_date(line))
    return bool(is_a_day) and (not at or not lines[at - 1])


def _parts_days(line: str, last: Post, following: Post) -> bool:
    """A message may end with a day too. So the clock must go back, or one date follow another."""
    if not last.speaker:
        return True
    is_next_date = bool(last.day) and any(map(str.isdigit, line))
    return any(last.lines) and (is_next_date or (following.time or 0) < (last.time or 0))


def _later_time(line: str, last: Post) -> int | None:
    """Slack gives one who goes on writing only a time, with no AM or PM."""
    if last.time is None or not any(last.lines) or not re.fullmatch(TIME_OF_DAY, line):
        return None
    wait = (seconds_of_day(line) - last.time) % _HALF_DAY
    return last.time + wait if wait < _HOUR / 4 else None
