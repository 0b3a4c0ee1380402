"""PDF, through pypdfium2. PDFium gives characters and their places; all structure is read from the layout.

A few kilobytes can make PDFium take all memory, never finish, or abort, and nothing in it can be interrupted.
So a worker reads each file.
"""

from comprehensum.readers.limits import MB, Allowance
from comprehensum.readers.source import Source
from comprehensum.readers.workers import Worker, WorkerEndedError, standing_worker
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

READER = f"{__name__}.document:read_document"


def read(source: Source, worker: Worker | None = None) -> list[Document]:
    allowance = Allowance.of(len(source.data))
    try:
        return [(worker or standing_worker()).read(READER, source, allowance)]
    except WorkerEndedError as ended:
        raise InputError(
            f"over the limit of {allowance.seconds} seconds of work for a PDF of this size"
            if ended.out_of_time
            else f"over the limit of {allowance.memory // MB} MB of memory for a PDF of this size, or damaged"
        ) from None
