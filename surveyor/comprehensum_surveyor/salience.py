"""What we add to the paper's LexRank: how much a survey wants each sentence and each subtopic."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, pointers
from comprehensum_shared.discourse.moves import cites
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.table import Signals
from comprehensum_surveyor.tuning import Tuning

_LEAST_SIZE = 1e-9


def salience(signals: Signals, labels: Ints, opening: int, tuning: Tuning) -> Doubles:
    """√(LexRank in the subtopic) · LexRank in the whole input · the sentence's role in its paper.

    The second factor keeps a subtopic on the topic. The `opening` subtopic prefers sentences that open
    their documents, which give background. The others prefer those that cite, which say whose work it is.
    """
    corpus, space = signals.corpus, signals.space
    citing = signals.papers.cites if signals.papers else cites(corpus)
    earliness = (1.0 + corpus.position) ** -tuning.opening_power
    role = np.where(labels == opening, earliness, np.where(citing, tuning.citing, 1))
    role[_past_the_turn(signals) & ~citing] *= tuning.own_work
    return signals.focused(np.sqrt(space.centrality(labels)) * space.centrality() * role)


def usable_sizes(signals: Signals, labels: Ints, admitted: Flags, tuning: Tuning) -> Doubles:
    """Each subtopic's size as a survey sees it: Σ_documents √(usable sentences) · √(its usable share).

    The papers' outlines and claims form subtopics too, often large ones, with only scraps to offer.
    The root inside the sum puts what many papers discuss above what one dwells on.
    """
    slots, usable = labels + 1, ~signals.internal * np.where(_past_the_turn(signals), tuning.own_work, 1)
    share = np.bincount(slots, usable)[1:] / np.bincount(slots)[1:]
    cells, first = intern_pairs(np.column_stack([slots, signals.corpus.spans.document]))
    counts = np.bincount(cells, signals.focused(usable * admitted, power=4))  # so that the root leaves 2
    sizes = np.bincount(slots[first], np.sqrt(counts))[1:] * np.sqrt(share)
    return sizes.astype(np.float64) + _LEAST_SIZE


def safety(signals: Signals, contexts: Runs) -> Doubles:
    """The chance that a sentence and its MIDC need nothing that their links miss."""
    logs: Doubles = np.log1p(-np.minimum(signals.discourse.risk, 0.999), dtype=np.float64)
    return np.exp(logs + contexts.sums(logs))


def _past_the_turn(signals: Signals) -> Flags:
    """Once a paper has spoken of itself, "the model" and "the algorithm" tend to mean its own."""
    earlier = pointers(signals.internal)[:-1]
    return earlier > earlier.take(signals.corpus.numbers - signals.corpus.position)
