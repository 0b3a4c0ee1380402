"""The steps from a PDF's pages to a document."""

from collections.abc import Callable
from contextlib import closing

from comprehensum.readers.formats.pdf.characters import is_scan
from comprehensum.readers.formats.pdf.flow import connect, joined, list_items
from comprehensum.readers.formats.pdf.front_page import read_front
from comprehensum.readers.formats.pdf.lines import Line, read_lines
from comprehensum.readers.formats.pdf.mending import Hyphens, mend_characters, without_noise
from comprehensum.readers.formats.pdf.outline import mark_bookmarked, outline
from comprehensum.readers.formats.pdf.paragraphs import Body, Paragraph, find_paragraphs, measure_body
from comprehensum.readers.formats.pdf.pdfium import open_file
from comprehensum.readers.formats.pdf.roles import main_text
from comprehensum.readers.formats.pdf.running_heads import drop_banner, drop_running_heads
from comprehensum.readers.formats.pdf.set_off import with_set_off_lines
from comprehensum.readers.formats.prose import Prose, ends_sentence
from comprehensum.readers.formats.scripts import Scripts
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_LEAST_PROSE = 0.3
"""A document with a smaller share of sentences is slides or notes, and its phrases are its text."""


def read_document(source: Source, progress: Callable[[int, int], None]) -> Document:
    """`progress` gets the pages done and their total."""
    pages: list[list[Line]] = []
    heights, pictures, scripts, scanned = [], [], Scripts(), False
    with open_file(source.data) as file, closing(file.pages()) as opened:
        for number, page in enumerate(opened, 1):
            pages.append(read_lines(page, scripts))
            heights.append(page.height)
            scanned |= number <= 2 and is_scan(page)
            if not pages[-1] and page.has_drawing():
                pictures.append(number)
            progress(number, len(file))
        metadata, bookmarks = file.metadata(), file.bookmarks()
    if not any(pages):
        raise InputError("no text in this PDF; if it is a scan, it needs OCR")
    body = measure_body(pages)
    found = [find_paragraphs(lines, number, body) for number, lines in enumerate(pages, 1)]
    heads = drop_running_heads(found, heights, body)
    drop_banner(found[0], heads, metadata["Title"])
    mark_bookmarked(found, bookmarks)
    kept = _main_text(found, body)
    prose = Prose(source)
    for paragraph in kept:
        paragraph.text = without_noise(mend_characters(paragraph.text), prose)
    hyphens = Hyphens(paragraph.text for paragraph in kept)
    title, kept = outline([paragraph for paragraph in kept if paragraph.text], heads, body)
    wholes = connect(with_set_off_lines(kept, found, body), found, body)
    items = list_items([whole[0] for whole in wholes])
    for whole in wholes:
        if (first := whole[0]).level:
            prose.heading(hyphens.mend(first.text), first.level, first.page)
        else:
            prose.tidy_paragraph(*joined(whole, hyphens, is_item=first in items))
    for paragraph in (paragraph for paragraphs in found for paragraph in paragraphs if paragraph.left_out):
        prose.leave_out(paragraph.left_out, paragraph.text)
    front = read_front(pages, hyphens.mend(title.text) if title else "", metadata, body, scanned=scanned)
    document = prose.document(front.title, date=front.date, authors=front.authors)
    if not document.text:
        raise InputError("no prose in this PDF; if it is a scan, it needs OCR")
    source.omit("page", pictures, "no text there; a scan needs OCR")
    return document


def _main_text(pages: list[list[Paragraph]], body: Body) -> list[Paragraph]:
    kept = main_text(pages, body, lenient=False)
    in_sentences = sum(len(p.text) for p in kept if len(p.text) > 200 or ends_sentence(p.text))
    outside_tables = sum(len(p.text) for page in pages for p in page if "\t" not in p.text)
    return main_text(pages, body, lenient=True) if in_sentences < _LEAST_PROSE * outside_tables else kept
