"""A document compressor for LangChain."""

from collections.abc import Sequence
from typing import Any

from comprehensum.integrations.passages import Passage, checked_options, excerpts

try:
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError as error:
    raise ImportError("the compressor needs the langchain extra: pip install '.[langchain]'") from error

__all__ = ["ComprehensumCompressor"]

_OFFSET = "start_index"  # as LangChain's text splitters name it


class ComprehensumCompressor(BaseDocumentCompressor):
    """Cut documents to the sentences that bear on the query, under one budget.

    It takes `min_confidence` and the options of `summarize`. The base class runs async calls in a thread.
    """

    options: dict[str, Any]

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"options": checked_options(options)})

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        passages = (Passage(d.page_content, d.metadata, d.metadata.get(_OFFSET)) for d in documents)
        compressed = []
        for at, text, added in excerpts(passages, query, **self.options):
            kept = {key: value for key, value in documents[at].metadata.items() if key != _OFFSET}
            # Not a copy, since the subclass that embedding filters return holds the old text's vector.
            compressed.append(Document(text, id=documents[at].id, metadata=kept | added))
        return compressed
