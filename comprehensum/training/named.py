"""The inputs that a file of marks names, since it holds no text itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from comprehensum.readers import read
from comprehensum.readers.datasets.marks import Marked, read_marks
from comprehensum.readers.datasets.questions import Find
from comprehensum.training.concepts import read_any_clusters
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

Input = tuple[Sequence[Document], list[Marked]]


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


def marked_inputs(paths: Iterable[Path], clusters: Path, files: Path) -> Iterator[Input]:
    for path in paths:
        find, readings = finder(path, clusters, files), defaultdict(list)
        for marked in read_marks(path):
            readings[marked.source, marked.id].append(marked)
        yield from ((find(*name), each) for name, each in readings.items())
