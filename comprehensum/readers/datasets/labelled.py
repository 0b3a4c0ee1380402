"""Sentences labelled with what they need, or only with whether they stand alone."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from comprehensum.readers.datasets.clusters import Cluster
from comprehensum.readers.fields import Record, as_id, as_list, as_text, as_texts
from comprehensum.readers.json_lines import parse_lines
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document


@dataclass(frozen=True, slots=True)
class Labelled:
    document: Document
    independent: tuple[bool, ...]
    needs: tuple[tuple[int, ...], ...]
    """For each sentence, the earlier ones that it depends on. Empty if links were not asked for."""
    references: tuple[str, ...]

    @property
    def cluster(self) -> Cluster:
        """The document alone, for ROUGE."""
        return Cluster(self.document.id, (self.document,), references=self.references)


def read_labelled(path: str | os.PathLike[str], *, links: bool = True) -> Iterator[Labelled]:
    """A line is a document of "sentences", or a lone one. With `links`, each must list its "needs"."""
    return parse_lines(Path(path), partial(as_labelled, links=links))


def as_labelled(record: Record, *, links: bool) -> Labelled:
    sentences = as_list(record["sentences"], '"sentences"') if "sentences" in record else [record]
    if not all(isinstance(sentence, dict) for sentence in sentences):
        raise InputError('each sentence must be {"text": ..., "needs": [...]}, or have "independent"')
    texts = [as_text(sentence.get("text"), '"text"') for sentence in sentences]
    paragraphs = [sentence.get("paragraph", 0) for sentence in sentences]
    return Labelled(
        Document.from_sentences(as_id(record.get("id", "")), texts, paragraphs),
        tuple(map(_is_independent, sentences)),
        tuple(_needs(sentence.get("needs"), index) for index, sentence in enumerate(sentences) if links),
        as_texts(record.get("references"), '"references"'),
    )


def _is_independent(sentence: Record) -> bool:
    label = sentence.get("independent")
    if label not in (0, 1) and not (label is None and isinstance(sentence.get("needs"), list)):
        raise InputError('each sentence needs "independent": true or false, or a list of "needs"')
    return not sentence["needs"] if label is None else bool(label)


def _needs(listed: Any, index: int) -> tuple[int, ...]:
    try:
        needed = [need["sentence"] for need in listed]
    except (KeyError, TypeError):
        raise InputError(f'sentence {index} lacks "needs": [{{"sentence": ...}}]') from None
    if not all(type(other) is int and 0 <= other < index for other in needed):
        raise InputError(f"sentence {index} needs {needed}, but can only need earlier sentences")
    return tuple(needed)
