"""The network that weighs concepts: one hidden layer."""

from pathlib import Path

import numpy as np

from comprehensum.strategies.coherent.features import FEATURES, Concepts
from comprehensum_shared.arrays import Floats
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.models import Arrays, ModelFile


def _without_the_new_features(arrays: Arrays) -> Arrays:
    """Version 1 had the first 46. The others get no weight, so it predicts what it did."""
    widened = {
        name: np.pad(arrays[name], [*[(0, 0)] * (arrays[name].ndim - 1), (0, FEATURES - 46)])
        for name in ("lowest", "highest", "hidden")
    }
    return {**arrays, **widened}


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
    },
    upgrades={1: _without_the_new_features},
)
_BLOCK = 128


def chances(concepts: Concepts, model: Arrays) -> Floats:
    """Each concept's chance of appearing in a reference summary."""
    logits = np.full(len(concepts.terms), model["output_bias"], np.float32)
    layers = tuple(np.ascontiguousarray(model[name]) for name in list(MODEL.layout)[:-1])
    _add_logits(concepts.features, layers, np.zeros((FEATURES + 1, _BLOCK), np.float32), logits)
    found: Floats = concepts.presence / (1 + np.exp(-np.clip(logits, -20, 20)))
    return found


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
            for feature in range(len(features)):
                weight, row = hidden[unit, feature], block[feature]
                for at in range(len(out)):
                    sums[at] += weight * row[at]
            for at in range(len(out)):
                out[at] += output[unit] * (sums[at] if sums[at] > 0 else np.float32(0))
