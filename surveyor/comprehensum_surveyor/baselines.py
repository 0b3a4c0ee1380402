"""The systems that Surveyor is compared with."""

from collections import deque

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.picking import by_score
from comprehensum_shared.task import Picks, Task, Topics
from comprehensum_surveyor import subtopics
from comprehensum_surveyor.candidates import attempts, comes_back_whole, focused
from comprehensum_surveyor.draft import Draft
from comprehensum_surveyor.key_terms import key_terms
from comprehensum_surveyor.self_reference import refers_to_own_paper

_BEARS_ON_FOCUS = 0.25  # of the weight of the community that does so most


def lexrank(task: Task) -> Picks:
    """Erkan and Radev (2004): the most central sentences of the whole input."""
    return by_score(task, focused(task, subtopics.centrality(task.corpus)))


def c_lexrank(task: Task) -> Picks:
    """Qazvinian and Radev (2008): each community's most central sentence in turn, from the largest."""
    corpus = task.corpus
    fitted, path = subtopics.sample(corpus)
    communities = subtopics.communities(corpus, fitted)
    labels = subtopics.extended(corpus, fitted, communities)
    scores = focused(task, subtopics.centrality(corpus, labels))
    internal = refers_to_own_paper(corpus)
    for narrowed, _ in [(task, None)] if comes_back_whole(task, internal) else attempts(task, internal):
        draft = Draft(narrowed, labels, scores)
        for turns in _rounds(narrowed, labels):
            while turns:
                if draft.add_best(community := turns.popleft(), paragraph=0):
                    turns.append(community)
        if draft.gains:
            break
    topics = Topics(labels, key_terms(corpus, fitted, communities))
    return Picks(list(draft.paragraphs.values()), gains=draft.gains, path=path, topics=topics)


def _rounds(task: Task, labels: Ints) -> list[deque[int]]:
    """The communities from the largest. Those beside the focus wait, and sentences of none come last."""
    sizes = np.bincount(labels + 1, task.eligible * (1.0 if task.focus is None else task.focus**2))[1:]
    order = np.argsort(-sizes, kind="stable").tolist()
    first = len(order) if task.focus is None else np.count_nonzero(sizes >= _BEARS_ON_FOCUS * sizes.max())
    return [deque(order[:first]), deque(order[first:]), deque([-1])]
