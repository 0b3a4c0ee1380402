"""HTML. Apart from what is hidden or struck, only whole blocks are left out, so no sentence is changed."""

from collections.abc import Iterator
from dataclasses import replace

from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.formats.transcripts import as_transcript
from comprehensum.readers.formats.web.article import keep_afterwords, leave_out_surroundings
from comprehensum.readers.formats.web.blocks import Block, find_blocks
from comprehensum.readers.formats.web.metadata import document_fields
from comprehensum.readers.formats.web.parsing import Element, decode_page, parse
from comprehensum.readers.formats.web.roles import NAVIGATION
from comprehensum.readers.formats.web.signatures import take_bylines
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document


def read(source: Source) -> list[Document]:
    page = parse(decode_page(source.data))
    blocks, root = find_blocks(page)
    leave_out_surroundings(blocks, root)
    bylines = take_bylines(blocks)
    _add(prose := Prose(source), blocks)
    return [as_transcript(prose.document(**document_fields(page, blocks, bylines)))]


def add_html(prose: Prose, markup: str) -> None:
    """For HTML inside another format, which has no site around it."""
    blocks, root = find_blocks(parse(markup))
    if "<footer" in markup or "<address" in markup:
        keep_afterwords(blocks, root)
    _add(prose, blocks)


def _add(prose: Prose, blocks: list[Block]) -> None:
    for block in _with_resumed_headings(blocks):
        if block.left_out:
            if block.left_out != NAVIGATION:
                prose.leave_out(block.left_out, block.text)
        elif block.level:
            prose.heading(block.text, block.level)
        else:
            prose.paragraph(block.text, list_depth(block.element))


def _with_resumed_headings(blocks: list[Block]) -> Iterator[Block]:
    """Text after a list of entries is not about the last one, so the heading over the list is said again."""
    above: list[Block] = []
    for block in blocks:
        if not block.left_out:
            ended = None
            while above and _is_past_entry(block, above[-1]):
                ended = above.pop()
            if block.level:
                above.append(block)
            elif ended and above:
                yield replace(above[-1], level=ended.level)
        yield block


def _is_past_entry(block: Block, heading: Block) -> bool:
    if heading.element.tag != "dt":
        return False
    entries = heading.element.getparent()
    is_next_entry = block.level > 0 and block.element.getparent() is entries
    return is_next_entry or entries not in block.element.iterancestors()


def list_depth(element: Element) -> int:
    """How many lists it is an item of. What lies deeper in one is laid out by the list, and not listed."""
    item = element.getparent() if element.tag == "p" else element
    return 1 + len([*item.iterancestors("li")]) if item is not None and item.tag == "li" else 0
