"""Plain text, kept as it is, so that offsets point into the original."""

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats import Source
from comprehensum_shared.document import Document


def read(source: Source) -> list[Document]:
    return [Document(source.id, decode(source.data))]
