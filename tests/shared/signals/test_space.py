import random

import numpy as np

from comprehensum import Document
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus


def corpus_of(*sentences):
    return Corpus.build([Document.from_sentences("d", sentences)], "en")


def test_kmeans_finds_planted_subjects():
    chance = random.Random(0)
    texts = [
        " ".join(f"s{subject}w{chance.randrange(12)}" for _ in range(8))
        for subject in range(4)
        for _ in range(30)
    ]
    labels = Space(corpus_of(*texts).vectors).kmeans(np.arange(120, dtype=np.int32), 4)
    assert labels.tolist() == np.repeat(range(4), 30).tolist()
