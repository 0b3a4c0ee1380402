"""Which sentence says what a set of papers is about: a logistic model, fitted to a reader's marks.

The reader model knows a good first sentence of one text. This one weighs that against how the sentence brings
in its subject, and whether that subject is the other papers' too.
"""

from pathlib import Path

import numpy as np

from comprehensum_shared.arrays import Doubles, logistic
from comprehensum_shared.discourse.framing import Framing
from comprehensum_shared.models import ModelFile
from comprehensum_shared.signals import Features
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_shared.signals.reader.papers import Papers
from comprehensum_shared.signals.table import Signals

FEATURES = len(Framing._fields) + 8
MODEL = ModelFile(
    Path(__file__).with_name("opener.npz"),
    version=1,
    layout={"weights": (np.float32, (FEATURES,)), "bias": (np.float32, ())},
)


def states_the_topic(signals: Signals, papers: Papers, reader: Reader) -> Doubles:
    """The chance, for each of the reader's sentences."""
    model, rows = MODEL.load(signals.models), np.array(list(features(signals, papers, reader).values()))
    return logistic(model["weights"] @ rows + model["bias"])


def features(signals: Signals, papers: Papers, reader: Reader) -> Features:
    corpus, sentences, paragraph = signals.corpus, reader.sentences, signals.corpus.spans.paragraph
    is_first, likeness = corpus.position[sentences] == 0, papers.likeness
    return {
        **{name: flags[sentences] for name, flags in papers.framing._asdict().items()},
        "opens_well": np.log(reader.opens + 1e-9),
        "aside": np.log(reader.aside + 1e-9),
        "opens_its_paper": is_first,
        "opens_a_paragraph": is_first | (paragraph[sentences] != paragraph[sentences - 1]),
        "of_its_own_paper": signals.internal[sentences],
        "points_outside": signals.discourse.pointing[sentences],
        "typical_paper": likeness[corpus.spans.document[sentences]] / likeness.max(),
        "shared_subject": papers.shared_subject(sentences, signals.meaning.telling),
    }
