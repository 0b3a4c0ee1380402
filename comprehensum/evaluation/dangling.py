"""Dangling references: summary sentences that need a sentence which the summary leaves out.

The needs come from labels, such as those derived from GUM, so no model marks its own work.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from comprehensum.readers.clusters import Cluster
from comprehensum.readers.records import Record, as_id, as_text, as_texts, located, read_lines
from comprehensum.results import Summary
from comprehensum_shared.document import Document
from comprehensum_shared.errors import InputError


@dataclass(frozen=True, slots=True)
class Labelled:
    document: Document
    needs: tuple[tuple[int, ...], ...]
    """For each sentence, the earlier ones that it depends on."""
    references: tuple[str, ...] = ()

    @property
    def cluster(self) -> Cluster:
        """The document alone, for ROUGE."""
        return Cluster(self.document.id, (self.document,), references=self.references)


def read_labelled(path: str | os.PathLike[str]) -> Iterator[Labelled]:
    """Read lines of {"id", "references"?, "sentences": [{"text", "paragraph"?, "needs": [{"sentence"}]}]}."""
    for line in read_lines(Path(path)):
        with located(f"{path}, {line.place}"):
            labelled = _labelled(line.record())
        yield labelled


def dangling_rate(labelled: Iterable[Labelled], summaries: Iterable[Summary | Iterable[int]]) -> float:
    """The share of all summary sentences that dangle.

    Give one summary for each document, in the same order: a Summary, or its sentences' indexes.
    """
    dangling = total = 0
    for item, summary in zip(labelled, summaries, strict=True):
        picked = {s.index for s in summary.sentences} if isinstance(summary, Summary) else set(summary)
        dangling += sum(not picked.issuperset(item.needs[index]) for index in picked)
        total += len(picked)
    if not total:
        raise InputError("the summaries have no sentences")
    return dangling / total


def _labelled(record: Record) -> Labelled:
    try:
        sentences = record["sentences"]
        texts = [as_text(sentence["text"], '"text"') for sentence in sentences]
        paragraphs = [sentence.get("paragraph", 0) for sentence in sentences]
        needs = tuple(tuple(need["sentence"] for need in sentence["needs"]) for sentence in sentences)
    except (KeyError, TypeError):
        raise InputError('expected "sentences": [{"text": ..., "needs": [{"sentence": ...}]}]') from None
    for index, needed in enumerate(needs):
        if not all(type(other) is int and 0 <= other < index for other in needed):
            raise InputError(f"sentence {index} needs {list(needed)}, but can only need earlier sentences")
    document = Document.from_sentences(as_id(record.get("id")), texts, paragraphs)
    return Labelled(document, needs, as_texts(record.get("references"), '"references"'))
