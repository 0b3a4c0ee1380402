"""Documents drawn from a known HMM, in invented words."""

import numpy as np

from comprehensum import Document

START = np.array([0.94, 0.02, 0.02, 0.02])
TRANSITIONS = np.array(
    [[0.6, 0.36, 0.02, 0.02], [0.02, 0.6, 0.36, 0.02], [0.02, 0.02, 0.6, 0.36], [0.3, 0.02, 0.02, 0.66]]
)


def word(vocabulary, number):
    return f"{'zvqjx'[vocabulary]}o{'bdfgkmpt'[number // 8]}a{'bdfgkmpt'[number % 8]}"


def planted(count, length=15, seed=0):
    """Documents, and each sentence's state. Half of the words are the state's own, and half are common."""
    chance, documents, states = np.random.default_rng(seed), [], []
    for number in range(count):
        sentences, row = [], START
        for _ in range(length):
            states.append(state := chance.choice(4, p=row))
            row = TRANSITIONS[state]
            words = map(word, np.where(chance.random(12) < 0.5, state, 4), chance.integers(40, size=12))
            sentences.append(" ".join(words).capitalize() + ".")
        documents.append(Document.from_sentences(f"d{number}", sentences))
    return documents, np.array(states)
