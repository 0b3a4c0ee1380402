"""The short lines that name, sign and date a text."""

import re
from itertools import islice

from comprehensum.readers.bylines import signed_by
from comprehensum.readers.dates import find_date
from comprehensum.readers.formats.prose import ends_sentence, tidy
from comprehensum.readers.formats.web.blocks import Block
from comprehensum.readers.formats.web.parsing import text_of
from comprehensum.readers.formats.web.roles import BLOCKS, NAVIGATION, OUTSIDE

_LONGEST = 150
_MOST_LINES = 20
_AGO = re.compile(r"\d \w+ ago\b")
_BEFORE_SITE = re.compile(r" [-|–—·»:]+ |$")
_AUTHOR = (
    "descendant-or-self::*[@rel='author' or @itemprop='author' or contains(@class, 'p-author')"
    " or contains(@class, 'vcard')]"
)


def take_bylines(blocks: list[Block]) -> list[Block]:
    """Leave out those between the title and the first long paragraph. Returns the lines that may be some."""
    read = [at for at, block in enumerate(blocks) if not block.left_out] or [0]
    start = next((at for at in read[:_MOST_LINES] if blocks and blocks[at].level == 1), read[0])
    lines = []
    for block in blocks[start : start + _MOST_LINES]:
        if len(block.text) > _LONGEST and not block.left_out:
            break
        if not block.left_out and not block.level and _is_byline(block):
            block.left_out = "bylines"
        if block.left_out in ("bylines", NAVIGATION, OUTSIDE) and len(block.text) <= _LONGEST:
            lines.append(block)
    return lines


def is_title(heading: str, stated: str) -> bool:
    """Whether the stated title is this heading, with or without the site's name."""
    return bool(heading and stated.startswith(heading) and _BEFORE_SITE.match(stated, len(heading)))


def is_dated(block: Block) -> bool:
    """Whether it is a short line, and no sentence, with a date or time in it."""
    text = block.text
    if len(text) > _LONGEST or ends_sentence(text) or not re.search(r"\d", text):
        return False
    return bool(_times(block) or _AGO.search(text) or find_date(text))


def date_in(line: Block) -> str:
    """As it is stated."""
    is_its_own = line.left_out != OUTSIDE or names_in(line)
    return next(iter(_times(line)), "") or (is_its_own and find_date(line.text)) or ""


def names_in(line: Block) -> list[str]:
    if any(child.tag in BLOCKS for child in line.element):  # Then its element holds much else.
        return _named_after_by(line.text)
    marked = [each for each in line.element.xpath(_AUTHOR) if len(each.xpath(_AUTHOR)) == 1]
    names = [name for each in marked if (name := tidy(text_of(each))) in line.text]
    return names or _named_after_by(line.text)


def _named_after_by(text: str) -> list[str]:
    return [names] if (names := signed_by(text)) else []


def _times(block: Block) -> list[str]:
    nearest = islice(block.element.iter(), _MOST_LINES)
    return [each.get("datetime") for each in nearest if each.tag == "time" and each.get("datetime")]


def _is_byline(block: Block) -> bool:
    """A line that says more, as "Polls close on 1 March 2024" does, is not one."""
    plain_words = sum(word.islower() for word in re.sub(r"\b(?:by|on|at|in|and)\b", "", block.text).split())
    if ends_sentence(block.text) or plain_words > (0 if block.element.tag == "li" else 2):
        return False
    return bool(
        names_in(block)
        or (is_dated(block) and not re.match(r"(?!Publ|Post|Upd|Last|Date)[\w ]+: ", block.text))
    )
