"""What each concept is worth to one summary."""

import numpy as np

from comprehensum.strategies.coherent.features import measure_concepts
from comprehensum.strategies.coherent.model import MODEL
from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Floats
from comprehensum_shared.optimize.task import Task


def concept_worth(task: Task, tuning: Tuning) -> Floats:
    """Each term's chance of being in a reference, less what is already known."""
    signals, terms = task.signals, task.corpus.terms
    concepts = measure_concepts(signals, task.budget.expected_words)
    worth = np.zeros(len(terms.left), np.float32)
    worth[concepts.terms] = tuning.chances(concepts, MODEL.load(signals.models))
    if signals.relevance is None:
        # Where no subject stands out, as in a book, stop words would decide. So they fade with the subject.
        main = np.sort(worth[concepts.terms[~terms.is_stop[concepts.terms]]])[-tuning.main_concepts :]
        worth[terms.is_stop] *= min(1.0, main.sum() / tuning.main_concepts / tuning.clear_subject) ** 2
    if signals.news.seen_terms is not None:
        known = np.flatnonzero(signals.news.seen_terms)
        worth[known] *= np.where(known < terms.stems, *tuning.known)
    return worth
