"""How each finalist would stand in a summary, after its opening and whatever else is settled."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.discourse.midc import midc
from comprehensum_shared.kernels.sparse import Rows, Runs
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import introductions_first, story_ranks
from comprehensum_shared.optimize.problem import NOTHING
from comprehensum_shared.signals.reader.model import Reader


class Placed(NamedTuple):
    """By place among the finalists."""

    costs: Doubles
    """With the edits that it would get."""
    clear: Doubles
    """The chance that no name, reference or time in it puzzles the reader."""
    needs: Runs
    open: Flags


@dataclass(slots=True)
class _Named:
    """The entities that are introduced before a rank."""

    since: dict[str, int]
    rank: int

    def __contains__(self, entity: object) -> bool:
        return self.since.get(str(entity), self.rank) < self.rank


class Setting:
    def __init__(self, finalists: Candidates, reader: Reader, tuning: Tuning) -> None:
        self.finalists, self.reader, self._tuning = finalists, reader, tuning
        self._task, self._pool = finalists.task, finalists.pool
        self._eligible = finalists.eligible[self._pool]
        bounds, targets = self._task.signals.discourse.links.take(self._pool)
        places = np.minimum(self._pool.searchsorted(targets), len(self._pool) - 1).astype(np.int32)
        self._links, self._is_at_hand = Runs(bounds, places), self._pool[places] == targets

    @cached_property
    def repeats(self) -> Rows:
        return self.reader.repeats

    def place(self, opener: int | None, settled: Ints = NOTHING, before: Placed | None = None) -> Placed:
        """With no opener, each stands first. Those that were settled `before` keep their context."""
        task, pool, tuning, editor = self._task, self._pool, self._tuning, self._task.editor
        ranks = np.zeros_like(pool) if opener is None else story_ranks(task.corpus, pool, opener)
        said = settled if before is None else np.union1d(settled, before.needs.take(settled).ids)
        since = dict[str, int]()
        for place in said[np.argsort(-ranks[said])].tolist():
            since.update(dict.fromkeys(editor.introduces(int(pool[place])), ranks[place]))
        revisions = [
            editor.revise(each, _Named(since, rank))
            for each, rank in zip(pool.tolist(), ranks.tolist(), strict=True)
        ]
        added = [
            task.budget.surface.added_by(s, each.edits)
            for s, each in zip(pool.tolist(), revisions, strict=True)
        ]
        names, words, times = np.array([each[1:] for each in revisions]).T
        alone = (1 - self.reader.dangles(ranks, pool[said], ranks[said])) * (1 - tuning.loose_word) ** words

        needy = (
            (alone < tuning.least_alone)
            & (np.diff(self._links.bounds) > 0)
            & (self.finalists.contexts is not None)
        )
        needy[said] = False if before is None else np.diff(before.needs.bounds)[said] > 0
        kept = np.repeat(needy, np.diff(self._links.bounds))
        needs, complete = midc(self._links.only(kept & self._is_at_hand), tuning.max_context or 0)
        lacks = ~complete | (np.diff(self._links.only(kept & ~self._is_at_hand).bounds) > 0)
        barred = lacks | self._precedes(opener) | task.signals.figures.superseded[pool]
        is_open = self._eligible & ~barred & (needs.sums(barred) == 0)

        in_context = np.maximum(alone, tuning.in_context * (1 - task.signals.discourse.risk[pool]))
        clear = (
            np.where(needy, in_context, alone)
            * (1 - tuning.bare_name) ** names
            * (1 - tuning.loose_time) ** times
        )
        costs = np.maximum(self.finalists.costs + added, 0)
        if before is not None:  # They fit then, so they must now.
            costs[said] = np.minimum(costs[said], before.costs[said])
        return Placed(costs, clear**tuning.caution, needs, is_open)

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
        ranks = story_ranks(self._task.corpus, self._pool, opener)[chosen]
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
