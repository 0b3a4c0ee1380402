"""How much a survey wants each sentence."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.task import Task
from comprehensum_surveyor.candidates import focused
from comprehensum_surveyor.cues import Cues
from comprehensum_surveyor.subtopics import centrality

_CITES = r"e a | n , Y [);] | n \( Y \) | \[ 9"  # et al; (Lee, 2004); Lee (2004); [12]
_CITING = 1.5
_OPENING = 0.5
_RISK = 2.0
_CI = 0.0
_LONG = 0.0
_GLOBAL = 1.0


def salience(task: Task, labels: Ints, opening: int) -> Doubles:
    """LexRank within the subtopic, times LexRank in the whole input, which keeps a subtopic on the topic.

    The subtopic that opens the survey prefers sentences that open their documents, which give background.
    The others prefer sentences that cite, which say whose work they report.
    """
    corpus = task.corpus
    credit = np.ones(len(corpus))
    credit[Cues(corpus).holders(_CITES)] = _CITING
    role = np.where(labels == opening, (1.0 + corpus.position) ** -_OPENING, credit)
    return focused(task, centrality(corpus, labels) * centrality(corpus) ** _GLOBAL * role)


def safety(task: Task, contexts: Contexts) -> Doubles:
    """How likely it is that each sentence's MIDC needs nothing more."""
    logs = np.log1p(-np.minimum(task.discourse.risk, 0.999), dtype=np.float64)
    totals = np.concatenate([[0], np.cumsum(logs[contexts.members])])
    chances: Doubles = np.exp(_RISK * (logs + np.diff(totals[contexts.bounds])))
    chances *= (1.0 + np.diff(contexts.bounds)) ** -_LONG
    if task.independence is not None:
        chances *= np.where(np.diff(contexts.bounds) > 0, 0.7, task.independence) ** _CI
    return chances
