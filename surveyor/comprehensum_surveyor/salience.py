"""How much a survey wants each sentence and each subtopic."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, pointers
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.task import Task
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.candidates import focused, sum_over
from comprehensum_surveyor.cues import Cues
from comprehensum_surveyor.subtopics import centrality

_CITES = r"e a | Y (?<= n [,(] Y) [);] | \[ 9"  # et al; (Lee, 2004); Lee (2004); [12]
_CITING = 1.5
_OWN_WORK = 0.5
_OPENING = 0.5
_LEAST_WORTH = 1e-9


def salience(task: Task, labels: Ints, internal: Flags, opening: int) -> Doubles:
    """√(LexRank in the subtopic) · LexRank in the whole input · the sentence's role in its paper.

    The second factor keeps a subtopic on the topic. The `opening` subtopic prefers sentences that open
    their documents, which give background. The others prefer those that cite, which say whose work it is.
    """
    corpus = task.corpus
    cites = np.zeros(len(corpus), np.bool_)
    cites[Cues(corpus).holders(_CITES)] = True
    role = np.where(labels == opening, (1.0 + corpus.position) ** -_OPENING, np.where(cites, _CITING, 1))
    role[_past_the_turn(corpus, internal) & ~cites] *= _OWN_WORK
    return focused(task, np.sqrt(centrality(corpus, labels)) * centrality(corpus) * role)


def worth(task: Task, labels: Ints, internal: Flags) -> Doubles:
    """Each subtopic's size as a survey sees it: Σ_documents √(usable sentences) · √(its usable share).

    The papers' outlines and claims form subtopics too, often large ones, with only scraps to offer.
    The root inside the sum puts what many papers discuss above what one dwells on.
    """
    corpus, slots = task.corpus, labels + 1
    usable = ~internal * np.where(_past_the_turn(corpus, internal), _OWN_WORK, 1)
    share = np.bincount(slots, usable)[1:] / np.bincount(slots)[1:]
    cells, first = intern_pairs(np.column_stack([slots, corpus.spans.document]))
    # The focus is raised so that the root leaves it its weight.
    counts = np.bincount(cells, usable * task.eligible * (1 if task.focus is None else task.focus**4))
    worths = np.bincount(slots[first], np.sqrt(counts))[1:] * np.sqrt(share)
    return worths.astype(np.float64) + _LEAST_WORTH


def safety(task: Task, contexts: Contexts) -> Doubles:
    """The chance that a sentence and its MIDC need nothing that their links miss."""
    logs = np.log1p(-np.minimum(task.discourse.risk, 0.999), dtype=np.float64)
    chances: Doubles = np.exp(logs + sum_over(contexts, logs))
    return chances


def _past_the_turn(corpus: Corpus, internal: Flags) -> Flags:
    """Once a paper has spoken of itself, "the model" and "the algorithm" tend to mean its own."""
    earlier = pointers(internal.astype(np.int32))[:-1]
    past: Flags = earlier > earlier[np.arange(len(corpus)) - corpus.position]
    return past
