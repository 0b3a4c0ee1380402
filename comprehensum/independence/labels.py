"""Labelled sentences for training, from JSON Lines."""

from pathlib import Path

from comprehensum.readers.records import Record, as_list, as_text, located, name_of, read_lines
from comprehensum_shared.document import Document
from comprehensum_shared.errors import InputError


def read_labels(path: Path) -> tuple[list[Document], list[bool]]:
    """The documents, and whether each sentence is independent. A line is a document or a lone sentence."""
    documents, labels = list[Document](), list[bool]()
    for line in read_lines(path):
        with located(f"{name_of(path)}, {line.place}"):
            record = line.record()
            sentences = as_list(record["sentences"], '"sentences"') if "sentences" in record else [record]
            if not all(isinstance(sentence, dict) for sentence in sentences):
                raise InputError('each sentence must be {"text": ..., "independent": true or false}')
            texts = [as_text(sentence.get("text"), '"text"').strip() for sentence in sentences]
            if not all(texts):
                raise InputError('a sentence has an empty "text"')
            labels += map(_is_independent, sentences)
        paragraphs = [sentence.get("paragraph", 0) for sentence in sentences]
        documents.append(Document.from_sentences(line.place, texts, paragraphs))
    return documents, labels


def _is_independent(sentence: Record) -> bool:
    label = sentence.get("independent")
    if isinstance(label, int) and label in (0, 1):
        return bool(label)
    if label is None and isinstance(sentence.get("needs"), list):
        return not sentence["needs"]
    raise InputError('each sentence needs "independent": true or false, or a list of "needs"')
