"""PDF, through pypdfium2. PDFium gives characters and their places; all structure is read from the layout."""

from comprehensum.readers.formats.pdf.isolation import read_apart
from comprehensum.readers.source import Source
from comprehensum_shared.text.document import Document


def read(source: Source) -> list[Document]:
    return [read_apart(source)]
