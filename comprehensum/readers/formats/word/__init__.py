"""DOCX, as Word shows it with every tracked change accepted."""

from comprehensum.readers.formats.prose import Prose
from comprehensum.readers.formats.transcripts import read_transcript
from comprehensum.readers.formats.web import add_html
from comprehensum.readers.formats.web.lines import BREAK, paragraphs
from comprehensum.readers.formats.word.blocks import Block
from comprehensum.readers.formats.word.kinds import settle_kinds
from comprehensum.readers.formats.word.package import Package, Unpacked
from comprehensum.readers.formats.word.parts import read_blocks
from comprehensum.readers.formats.word.properties import with_properties
from comprehensum.readers.formats.word.styles import TITLE
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document


def read(source: Source) -> list[Document]:
    package = Package(source.data, Unpacked())
    blocks = read_blocks(package, source)
    settle_kinds(blocks)
    document = _transcript(source, blocks) or _prose(source, blocks)
    return [with_properties(document, blocks, package.xml(package.links().get("core-properties", "")))]


def _transcript(source: Source, blocks: list[Block]) -> Document | None:
    if any(block.html for block in blocks):
        return None
    said = (block.text for block in blocks if not block.kind and block.level != TITLE)
    return read_transcript(source.id, "\n".join(said).split("\n"))


def _prose(source: Source, blocks: list[Block]) -> Document:
    prose = Prose(source)
    for block in blocks:
        if block.html:
            add_html(prose, block.html)
        elif block.kind:
            prose.leave_out(block.kind, block.text)
        elif block.level:
            prose.heading(block.text, block.level)
        else:
            lines = block.text.replace("\n", BREAK)
            for part, _ in paragraphs(lines, lines):
                prose.paragraph(part, block.depth)
    return prose.document()
