"""The inputs that a file of marks names, since it holds no text itself."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from comprehensum.readers import read
from comprehensum.readers.datasets.questions import Find
from comprehensum.training.concepts import read_any_clusters
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document


def finder(marks: Path, clusters: Path, files: Path) -> Find:
    """A file beside the marks comes before one in `files`."""

    @cache
    def by_id(source: str) -> dict[str, Sequence[Document]]:
        return {cluster.id: cluster.documents for cluster in read_any_clusters(clusters / f"{source}.jsonl")}

    def find(source: str, id: str) -> Sequence[Document]:
        if not source:
            return read(beside if (beside := marks.parent / id).exists() else files / id)
        if id not in by_id(source):
            raise InputError(f"{source}.jsonl has no cluster {id!r}, which {marks} names")
        return by_id(source)[id]

    return find
