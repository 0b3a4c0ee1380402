"""The network that weighs concepts: one hidden layer, run with NumPy alone."""

from pathlib import Path

import numpy as np

from comprehensum.concepts.features import FEATURES, Concepts
from comprehensum_shared.arrays import Floats
from comprehensum_shared.models import Arrays, ModelFile

MODEL = ModelFile(
    Path(__file__).with_name("concepts.npz"),
    version=1,
    layout={
        "lowest": (np.float32, (FEATURES, 1)),
        "highest": (np.float32, (FEATURES, 1)),
        "hidden": (np.float32, ("units", FEATURES)),
        "hidden_bias": (np.float32, ("units", 1)),
        "output": (np.float32, ("units",)),
        "output_bias": (np.float32, ()),
    },
)


def chances(concepts: Concepts, model: Arrays) -> Floats:
    """Each concept's chance of appearing in a reference summary."""
    # The network is not asked about values that it never saw.
    hidden = model["hidden"] @ np.clip(concepts.features, model["lowest"], model["highest"])
    hidden += model["hidden_bias"]
    logits = model["output"] @ np.maximum(hidden, 0, out=hidden) + model["output_bias"]
    found: Floats = concepts.presence / (1 + np.exp(-np.clip(logits, -20, 20)))
    return found
