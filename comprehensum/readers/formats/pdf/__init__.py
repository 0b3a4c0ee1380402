"""PDF, through pypdfium2. PDFium gives characters and their places; all structure is read from the layout."""

from comprehensum.readers.formats.pdf.flow import connect
from comprehensum.readers.formats.pdf.lines import Line, read_lines
from comprehensum.readers.formats.pdf.mending import Hyphens, mend_characters
from comprehensum.readers.formats.pdf.outline import outline
from comprehensum.readers.formats.pdf.paragraphs import MARKER, Body, Paragraph, find_paragraphs, measure_body
from comprehensum.readers.formats.pdf.pdfium import BREAK, open_pages
from comprehensum.readers.formats.pdf.roles import main_text
from comprehensum.readers.formats.pdf.running_heads import drop_running_heads
from comprehensum.readers.formats.prose import Prose, ends_sentence
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_LEAST_PROSE = 0.3
"""A document with a smaller share of sentences is slides or notes, and its phrases are its text."""


def read(source: Source) -> list[Document]:
    pages: list[list[Line]] = []
    heights, pictures = [], []
    with open_pages(source.data) as opened:
        for number, page in enumerate(opened, 1):
            pages.append(read_lines(page))
            heights.append(page.height)
            if not pages[-1] and page.has_drawing():
                pictures.append(number)
    if not any(pages):
        raise InputError("no text in this PDF; if it is a scan, it needs OCR")
    body = measure_body(pages)
    found = [find_paragraphs(lines, number, body) for number, lines in enumerate(pages, 1)]
    drop_running_heads(found, heights, body)
    kept = [paragraph for page in found for paragraph in main_text(page, body, lenient=False)]
    in_sentences = sum(len(p.text) for p in kept if len(p.text) > 200 or ends_sentence(p.text))
    if in_sentences < _LEAST_PROSE * sum(len(p.text) for page in found for p in page):
        kept = [paragraph for page in found for paragraph in main_text(page, body, lenient=True)]
    document = _document(source, kept, body)
    if not document.text:
        raise InputError("no prose in this PDF; if it is a scan, it needs OCR")
    source.omit("page", pictures, "no text there; a scan needs OCR")
    return [document]


def _document(source: Source, paragraphs: list[Paragraph], body: Body) -> Document:
    for paragraph in paragraphs:
        paragraph.text = mend_characters(paragraph.text)
    hyphens = Hyphens(paragraph.text for paragraph in paragraphs)
    title, paragraphs = outline([paragraph for paragraph in paragraphs if paragraph.text], body)
    prose = Prose(source)
    for first, *rest in connect(paragraphs, body):
        if first.level:
            prose.heading(hyphens.mend(first.text), first.level, first.page)
            continue
        marker = MARKER.match(first.text)
        pieces = [first.text[marker.end() if marker else 0 :], *(part.text for part in rest)]
        pages, length = [], 0
        for at, part in enumerate((first, *rest)):
            text = hyphens.mend(pieces[at].removesuffix(BREAK))
            if at < len(rest):
                if pieces[at].endswith((BREAK, "-")):
                    text = text.removesuffix("-")
                    text += "-" * hyphens.belongs(text, pieces[at + 1])
                elif not "\u3000" <= text[-1:] <= "\u9fff":
                    text += " "
            pieces[at] = text
            pages.append((length, part.page))
            length += len(text)
        prose.tidy_paragraph("".join(pieces), pages)
    return prose.document(hyphens.mend(title.text) if title else None)
