"""The network that weighs concepts: one hidden layer, and a bias for each small word.

Summaries say "was" and "after" more often than their sources do, and "said" and "you" less.
"""

from pathlib import Path

import numpy as np

from comprehensum.strategies.coherent.features import FEATURES, Concepts
from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.models import Arrays, ModelFile

PLACES = ("alone", "first in a bigram", "last in a bigram")


def _without_the_new_features(arrays: Arrays) -> Arrays:
    """Version 1 had the first 46. The others get no weight, so it predicts what it did."""
    widened = {
        name: np.pad(arrays[name], [*[(0, 0)] * (arrays[name].ndim - 1), (0, FEATURES - 46)])
        for name in ("lowest", "highest", "hidden")
    }
    no_words: Arrays = {
        "small_words": np.zeros(0, np.uint8),
        "habits": np.zeros((len(PLACES), 1), np.float32),
    }
    return {**arrays, **widened, **no_words}


MODEL = ModelFile(
    Path(__file__).with_name("concepts.npz"),
    version=2,
    layout={
        "lowest": (np.float32, (FEATURES,)),
        "highest": (np.float32, (FEATURES,)),
        "hidden": (np.float32, ("units", FEATURES)),
        "hidden_bias": (np.float32, ("units",)),
        "output": (np.float32, ("units",)),
        "output_bias": (np.float32, ()),
        "small_words": (np.uint8, ("bytes",)),
        "habits": (np.float32, (len(PLACES), "words")),
    },
    upgrades={1: _without_the_new_features},
)
"""`habits` has a column for any other word, then one for each of `small_words`, which spaces divide."""

_LAYERS = ("lowest", "highest", "hidden", "hidden_bias", "output")
_BLOCK = 128
_AT_ONCE = 9  # features, summed in a register. It divides their number.


def chances(concepts: Concepts, model: Arrays) -> Floats:
    """Each concept's chance of appearing in a reference summary."""
    columns = small_word_columns(concepts, model)
    logits = model["output_bias"] + sum(
        row.take(at, mode="clip") for row, at in zip(model["habits"], columns, strict=True)
    )
    layers = tuple(np.ascontiguousarray(model[name]) for name in _LAYERS)
    _add_logits(concepts.features, layers, np.zeros((FEATURES + 1, _BLOCK), np.float32), logits)
    found: Floats = concepts.presence / (1 + np.exp(-np.clip(logits, -20, 20)))
    return found


def small_word_columns(concepts: Concepts, model: Arrays) -> Ints:
    """For each of `PLACES` and each concept, the column of `habits` for the word that stands there."""
    vocabulary, terms = concepts.corpus.vocabulary, concepts.corpus.terms
    column_of, words = np.zeros(terms.stems + 1, np.int32), model["small_words"].tobytes()
    column_of[vocabulary.stem_of] = vocabulary.entries.recall(_numbered, (vocabulary.lowered,), words)
    column_of[:-1] *= vocabulary.is_stop & (concepts.corpus.language.code == "en")
    first, last = (column_of.take(side.take(concepts.terms)) for side in (terms.left, terms.right))
    is_bigram = concepts.terms >= terms.stems
    return np.array([first * ~is_bigram, first * is_bigram, last * is_bigram])


def _numbered(forms: list[str], words: bytes) -> Ints:
    numbers = {word: number for number, word in enumerate(words.decode(errors="replace").split(), 1)}
    return np.array([numbers.get(form, 0) for form in forms], np.int32)


@kernel
def _add_logits(features: Floats, layers: tuple[Floats, ...], block: Floats, logits: Floats) -> None:
    """Not by BLAS: on a busy machine, waiting for its threads takes longer than a whole summary."""
    lowest, highest, hidden, hidden_bias, output = layers
    sums = block[len(features)]
    for start in range(0, len(logits), _BLOCK):
        out = logits[start : start + _BLOCK]
        for feature in range(len(features)):
            row, low, high = features[feature, start:], lowest[feature], highest[feature]
            for at in range(len(out)):  # the network is not asked about values that it never saw
                block[feature, at] = low if row[at] < low else high if row[at] > high else row[at]
        for unit in range(len(output)):
            for at in range(len(out)):
                sums[at] = hidden_bias[unit]
            for first in range(0, FEATURES, _AT_ONCE):
                weights, rows = hidden[unit, first:], block[first:]
                for at in range(len(out)):
                    total = sums[at]
                    for step in range(_AT_ONCE):
                        total += weights[step] * rows[step, at]
                    sums[at] = total
            for at in range(len(out)):
                out[at] += output[unit] * (sums[at] if sums[at] > 0 else np.float32(0))
