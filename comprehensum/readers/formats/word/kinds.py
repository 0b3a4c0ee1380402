"""Which paragraphs are not running text, where a style alone does not settle it."""

from collections.abc import Iterable
from itertools import groupby, islice

from comprehensum.readers.bylines import signed_by
from comprehensum.readers.dates import is_only_a_date
from comprehensum.readers.formats.prose import CAPTION, ends_sentence, tidy
from comprehensum.readers.formats.web.lines import preformatted_prose
from comprehensum.readers.formats.word.blocks import Block

_MISUSED = ("authors", "date", "labels")
"""People type whole paragraphs in the styles of these."""
_OPENING = 5
"""In paragraphs."""
_LONGEST_BYLINE, _LONGEST_CAPTION = 100, 300


def settle_kinds(blocks: list[Block]) -> None:
    for at, block in enumerate(blocks):
        if block.kind in _MISUSED and len(block.text.split()) > 4 and ends_sentence(block.text):
            block.kind = ""
        elif not (block.kind or block.is_styled) and _is_caption(block, blocks[max(at - 1, 0) : at + 2]):
            block.kind = "captions"
    groups = groupby(blocks, lambda block: block.kind == "preformatted")
    blocks[:] = [block for is_so, group in groups for block in (_preformatted(group) if is_so else group)]
    _mark_bylines(blocks)


def _is_caption(block: Block, around: list[Block]) -> bool:
    """It is numbered as one, and stands by a picture or a table."""
    numbered = len(block.text) < _LONGEST_CAPTION and CAPTION.match(block.text)
    return bool(numbered) and any(each.is_figure for each in around)


def _preformatted(blocks: Iterable[Block]) -> list[Block]:
    """Plain text that is pasted or converted takes this style, as code does. Each line is a paragraph."""
    lines = [block.text for block in blocks]
    if all(lines):  # No blank line shows where a paragraph ends.
        lines = [line + "\n" * ends_sentence(line) for line in lines]
    parts = preformatted_prose("\n".join(lines), is_marked_as_code=False)
    amid_prose = any(is_prose for _, is_prose in parts)
    return [
        Block(tidy(text), kind="" if is_prose or (amid_prose and ends_sentence(text)) else "code")
        for text, is_prose in parts
    ]


def _mark_bylines(blocks: list[Block]) -> None:
    """A line of names or a date alone, above the first sentence."""
    for block in islice((block for block in blocks if block.text), _OPENING):
        if block.kind or block.level:
            continue
        if len(block.text) > _LONGEST_BYLINE or ends_sentence(block.text):
            return
        names = signed_by(block.text)
        block.kind = (
            "authors" if names and block.text.endswith(names) else "date" * is_only_a_date(block.text)
        )
