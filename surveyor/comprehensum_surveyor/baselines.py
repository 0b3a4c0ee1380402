"""The systems that Surveyor is compared with."""

from collections import deque
from typing import Any

import numpy as np

from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.task import Picks, Task, Topics
from comprehensum_surveyor import subtopics
from comprehensum_surveyor.draft import plain_draft
from comprehensum_surveyor.key_terms import key_terms
from comprehensum_surveyor.tuning import Tuning


def lexrank(task: Task) -> Picks:
    """Erkan and Radev (2004): the most central sentences of the whole input."""
    scores = task.signals.focused(task.signals.space.centrality())
    return first_that_fits(task, lambda candidates: candidates.by_score(scores))


def c_lexrank(task: Task, **settings: Any) -> Picks:
    """Qazvinian and Radev (2008): each community's most central sentence in turn, from the largest."""
    signals, tuning, (fitted, path) = task.signals, Tuning(**settings), subtopics.sample(task.corpus)
    communities = subtopics.communities(signals.space, fitted, tuning.neighbours)
    labels = signals.space.extended(fitted, communities)
    scores = signals.focused(signals.space.centrality(labels))
    topics = Topics(labels, key_terms(signals, fitted, communities))

    def pick(candidates: Candidates) -> Picks:
        draft = plain_draft(candidates, labels, scores)
        sizes = np.bincount(labels + 1, signals.focused(candidates.eligible * 1.0, power=2))[1:]
        order = np.argsort(-sizes, kind="stable").tolist()
        least = 0 if signals.focus is None else tuning.bears_on_focus * sizes.max()
        first = np.count_nonzero(sizes >= least)
        # Communities beside the focus wait, and sentences of none come last.
        for turns in map(deque, (order[:first], order[first:], [-1])):
            while turns:
                if midc := draft.most_salient(community := turns.popleft(), paragraph=0):
                    draft.add(midc)
                    turns.append(community)
        return Picks(list(draft.paragraphs.values()), gains=draft.gains, path=path, topics=topics)

    return first_that_fits(task, pick, general=not task.comes_back_whole(general=True))
