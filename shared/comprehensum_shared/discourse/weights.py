"""The discourse model's file, and its weights made ready for use."""

from pathlib import Path

import numpy as np

from comprehensum_shared.discourse.cues import Kind
from comprehensum_shared.discourse.linear import weight_table
from comprehensum_shared.discourse.phrases import SETTINGS
from comprehensum_shared.discourse.tagger import HISTORIES, TAGS, Tagger
from comprehensum_shared.models import Arrays, ModelFile

MODEL = ModelFile(
    Path(__file__).with_name("discourse.npz"),
    version=2,
    layout={
        "spellings": (np.int32, ("spellings",)),
        "spelling_weights": (np.int8, ("spellings", 3 * TAGS)),
        "history_weights": (np.int8, (HISTORIES, TAGS)),
        "roles": (np.uint8, (SETTINGS + 1,)),
        "features": (np.int32, ("features",)),
        "weights": (np.float32, ("features",)),
        "fingerprints": (np.uint32, ("sentences",)),
        "held_out": (np.float32, ("sentences",)),
    },
)
TABLES = len(Kind) + 1
"""One for each kind of cue, then one for antecedents. A stored feature counts through all of them."""


class Weights:
    def __init__(self, arrays: Arrays) -> None:
        self.tagger = Tagger(arrays["spellings"], arrays["spelling_weights"], arrays["history_weights"])
        self.roles = arrays["roles"]
        tables = weight_table(arrays["features"], arrays["weights"], TABLES).reshape(TABLES, -1)
        self.cues, self.antecedents = tables[:-1], tables[-1]
