"""Distil word vectors from an encoder, so that a sentence's sum points where the teacher does."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, diags_array

from comprehensum.inputs import as_corpus
from comprehensum.readers import read
from comprehensum.training.concepts import read_any_clusters
from comprehensum.training.validation import Trained
from comprehensum_shared.arrays import Floats
from comprehensum_shared.errors import InputError
from comprehensum_shared.kernels.matching import lengths, unit
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.word_vectors import Pieces
from comprehensum_shared.text.document import Document

DIMENSIONS = 128
_SENTENCES_A_FILE, _WORDS, _LEAST_SENTENCES, _HELD_OUT = 10_000, range(3, 46), 100, 20
_COMMON = 0.002  # a in a / (a + frequency)
_RIDGE, _ROUNDS, _STEPS = 0.7, 2, 12


def sample_sentences(paths: Sequence[Path]) -> Iterator[str]:
    """As many from each file at most, so that no kind of text drowns the others."""
    for path in paths:
        corpus = as_corpus(_texts(path) if path.suffix == ".jsonl" else read(path), "en")
        sentences = [
            s for s in dict.fromkeys(map(corpus.text, range(len(corpus)))) if len(s.split()) in _WORDS
        ]
        random.Random(0).shuffle(sentences)
        yield from sentences[:_SENTENCES_A_FILE]


def _texts(path: Path) -> Iterator[Document | str]:
    for cluster in read_any_clusters(path):
        yield from cluster.documents
        yield from cluster.references


def train(
    sentences: Sequence[str], teacher: Callable[[Sequence[str]], Floats], spellings: list[str], alone: Floats
) -> Trained:
    """`alone` is the teacher's vector for each piece by itself."""
    if len(sentences) < _LEAST_SENTENCES:
        raise InputError(f"distilling takes {_LEAST_SENTENCES} or more sentences, not {len(sentences)}")
    corpus = as_corpus(Document.from_sentences("", sentences), "en")
    words = corpus.vocabulary.lowered
    counts = _matrix(corpus.tokens, len(words)) @ _matrix(Pieces(spellings).of(words), len(spellings))
    targets, held_out = _centred(teacher(sentences)), np.arange(len(sentences)) % _HELD_OUT == 0
    frequencies = counts.sum(axis=0) / counts.sum()
    table = prior = _centred(alone) * (_COMMON / (_COMMON + frequencies))[:, None]
    fitted, tested = counts[~held_out], counts[held_out]
    for _ in range(_ROUNDS):  # Only a sum's direction counts, so each row is scaled by its last length.
        rows = (diags_array(1 / (lengths(fitted @ table) + 1e-6)) @ fitted).astype(np.float32)
        table = prior + ridge(rows, targets[~held_out] - rows @ prior, _RIDGE)
    figures = {
        f"cosine to the teacher, {name}": float(np.vecdot(unit(tested @ each), targets[held_out]).mean())
        for name, each in (("unfitted", prior), ("fitted", table))
    }
    # The main directions of sentences and of words, since both are compared.
    moments = sum(each.T @ each / len(each) for each in (unit(counts[::4] @ table), unit(table)))
    table = table @ np.linalg.eigh(moments)[1][:, ::-1][:, :DIMENSIONS]
    scales = np.maximum(np.abs(table).max(axis=1), 1e-12) / 127
    spelled = np.frombuffer("\n".join(spellings).encode(), np.uint8)
    arrays = {"spellings": spelled, "table": (table / scales[:, None]).round(), "scales": scales}
    return Trained(arrays, f"{held_out.sum():,} held-out sentences", figures)


def ridge(rows: csr_array, targets: Floats, penalty: float, steps: int = _STEPS) -> Floats:
    """argmin |rows·X − targets|² + penalty·|X|², by conjugate gradients on all columns at once."""
    columns = rows.T.tocsr()
    diagonal = (rows.multiply(rows).sum(axis=0) + penalty)[:, None]
    residual = columns @ targets
    solution: Floats = np.zeros_like(residual)
    direction, size = solution, np.ones(targets.shape[1], np.float32)
    for _ in range(steps):
        size, before = (residual**2 / diagonal).sum(axis=0), size
        # A teacher may have dead dimensions, which would give 0 / 0.
        direction = residual / diagonal + size / np.maximum(before, 1e-30) * direction
        product = columns @ (rows @ direction) + penalty * direction
        step = size / np.maximum((direction * product).sum(axis=0), 1e-30)
        solution, residual = solution + step * direction, residual - step * product
    return solution


def _matrix(runs: Runs, width: int) -> csr_array:
    return csr_array(
        (np.ones(len(runs.ids), np.float32), runs.ids, runs.bounds), (len(runs.bounds) - 1, width)
    )


def _centred(vectors: Floats) -> Floats:
    return unit(unit(vectors) - unit(vectors).mean(axis=0))
