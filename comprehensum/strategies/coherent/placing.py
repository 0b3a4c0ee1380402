"""How each finalist would stand in a summary, after its opening and whatever else is settled."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.discourse.midc import midc
from comprehensum_shared.editing.editor import Revision
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import introductions_first, story_ranks
from comprehensum_shared.optimize.problem import NOTHING
from comprehensum_shared.signals.reader.given import Standing
from comprehensum_shared.signals.reader.model import Reader


class Placed(NamedTuple):
    """By place among the finalists."""

    costs: Doubles
    """With the edits that it would get."""
    clean: Doubles
    """The chance that a reader finds no flaw in it."""
    needs: Runs
    open: Flags
    ranks: Ints
    """In reading order."""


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

    def place(self, opener: int | None, settled: Ints = NOTHING, before: Placed | None = None) -> Placed:
        """With no opener, each stands first. Those that were settled `before` keep their context."""
        task, pool, tuning = self._task, self._pool, self._tuning
        ranks = np.zeros_like(pool) if opener is None else story_ranks(task.corpus, pool, opener)
        said = settled if before is None else np.union1d(settled, before.needs.take(settled).ids)
        said = said[np.argsort(ranks[said])]
        revisions = self._revisions(ranks, said)
        flaws = self.reader.flaws(Standing(ranks, said, revisions))

        needy = (flaws.reference > tuning.needs_context) & (np.diff(self._links.bounds) > 0)
        needy &= self.finalists.contexts is not None
        needy[said] = False if before is None else np.diff(before.needs.bounds)[said] > 0
        kept = np.repeat(needy, np.diff(self._links.bounds))
        needs, complete = midc(self._links.only(kept & self._is_at_hand), tuning.max_context or 0)
        lacks = ~complete | (np.diff(self._links.only(kept & ~self._is_at_hand).bounds) > 0)
        barred = lacks | self._precedes(opener) | task.signals.outdated[pool]
        is_open = self._eligible & ~barred & (needs.sums(barred) == 0)

        flaws.reference[needy] *= tuning.left_with_context
        surface = task.budget.surface
        added = map(surface.added_by, pool.tolist(), (each.edits for each in revisions))
        costs = np.maximum(self.finalists.costs + np.fromiter(added, float), 0)
        if before is not None:  # They fit then, so they must now.
            costs[said] = np.minimum(costs[said], before.costs[said])
        return Placed(costs, flaws.none, needs, is_open, ranks)

    def _revisions(self, ranks: Ints, said: Ints) -> list[Revision]:
        editor, sentences, since = self._task.editor, self._pool[said].tolist(), dict[str, int]()
        for sentence, rank in reversed(list(zip(sentences, ranks[said].tolist(), strict=True))):
            since.update(dict.fromkeys(editor.introduces(sentence), rank))
        neighbours = {sentence + 1: sentence for sentence in sentences}
        return [
            editor.revise(sentence, _Named(since, rank), neighbours.get(sentence))
            for sentence, rank in zip(self._pool.tolist(), ranks.tolist(), strict=True)
        ]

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
