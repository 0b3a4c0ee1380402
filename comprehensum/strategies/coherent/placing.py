"""How each finalist would stand in a summary, after its opening and whatever else is settled."""

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import introductions_first, story_ranks
from comprehensum_shared.optimize.placing import Placed, Placer
from comprehensum_shared.optimize.problem import NOTHING
from comprehensum_shared.signals.reader.model import Reader


class Setting:
    def __init__(self, finalists: Candidates, reader: Reader, tuning: Tuning) -> None:
        self.finalists, self.reader = finalists, reader
        self._task, self._pool = finalists.task, finalists.pool
        self._eligible = finalists.eligible[self._pool]
        structure, pool = self._task.signals.structure, self._pool
        is_short_text = len(self._task.corpus.documents) == 1 and structure is None
        needs_context = np.full(len(pool), tuning.needs_context[is_short_text], np.float64)
        if structure is not None:  # In a thesis, or right under a heading, "This manual" is the document.
            needs_context[structure.says.thesis[pool] | (structure.passage[pool] == pool)] = 1
        self._placer = Placer(finalists, reader, tuning.max_context or 0, needs_context, tuning.sure_pronoun)

    def place(self, opener: int | None, settled: Ints = NOTHING, before: Placed | None = None) -> Placed:
        """With no opener, each stands first."""
        pool, corpus, are_long = self._pool, self._task.corpus, self._task.signals.structure is not None
        ranks = (
            np.zeros_like(pool) if opener is None else story_ranks(corpus, pool, opener, by_source=are_long)
        )
        return self._placer.place(ranks, settled, self._precedes(opener), before)

    def may_open(self, alone: Placed) -> Flags:
        """Those that need no context; failing that, any that fit."""
        fits = self._eligible & (alone.costs <= self._task.budget.capacity)
        best = fits & alone.open & (np.diff(alone.needs.bounds) == 0)
        return best if best.any() else self._eligible & (self.finalists.costs <= self._task.budget.capacity)

    def in_order(self, chosen: Ints, opener: int, placed: Placed) -> list[int]:
        """What needs the opener for its context stays with it, whatever its date."""
        is_opener = np.arange(len(self._pool)) == opener
        attached = chosen[placed.needs.sums(is_opener)[chosen] > 0]
        last = self._pool[attached.max(initial=opener)]
        sentences = self._pool[chosen]
        ranks = placed.ranks[chosen]
        ranks[(sentences >= self._pool[opener]) & (sentences <= last)] = 0
        ordered = sentences[np.lexsort((sentences, ranks))].tolist()
        return introductions_first(self._task.corpus, self._task.editor, ordered)

    def _precedes(self, opener: int | None) -> Flags:
        """A document is quoted in its own order, so nothing that it says before the opener can follow."""
        documents = self._task.corpus.spans.document[self._pool]
        if opener is None:
            return np.zeros(len(documents), np.bool_)
        found: Flags = (documents == documents[opener]) & (np.arange(len(documents)) < opener)
        return found
