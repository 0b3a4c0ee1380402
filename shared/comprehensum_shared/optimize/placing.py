"""How each finalist would read at its place in a summary: its edits, its flaws and the context it needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, union
from comprehensum_shared.discourse.midc import midc
from comprehensum_shared.editing.editor import DANGLES, GLOSSED, Revision
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.signals.reader.given import Standing
from comprehensum_shared.signals.reader.model import Reader

_TOP = 2  # sentences
_LEFT_WITH_CONTEXT = 0.25  # of the chance of a loose reference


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


class Placer:
    def __init__(
        self,
        finalists: Candidates,
        reader: Reader,
        max_context: int,
        needs_context: float | Doubles,
        sure_pronoun: float,
    ) -> None:
        """A sentence brings its context where the chance of a loose reference is over `needs_context`.

        Unless that bar is 1, it also brings what a pronoun needs whose chance of pointing outside it is over
        `sure_pronoun`, or which the editor knows to dangle. An edit that says who it is spares that.
        """
        self._finalists, self._reader, discourse = finalists, reader, finalists.task.signals.discourse
        self._task, self._pool = finalists.task, finalists.pool
        self._max_context, self._needs_context = max_context, needs_context
        bounds, links = discourse.links.entries(self._pool)
        targets, self._may_insist = discourse.links.ids.take(links), np.less(needs_context, 1)
        self._is_sure = discourse.by_pronoun.take(links) & (discourse.link_chances.take(links) > sure_pronoun)
        places = np.minimum(self._pool.searchsorted(targets), len(self._pool) - 1).astype(np.int32)
        self._links, self._is_at_hand = Runs(bounds, places), self._pool[places] == targets
        # Under a date or a byline, "This policy" is the document itself.
        self._may_help = discourse.has_a_verb.take(targets) | (
            discourse.corpus.position.take(targets) >= _TOP
        )
        self._link_counts = np.diff(bounds)
        # Most sentences read the same wherever they stand, so each is revised once, and again only for cause.
        editor, self._sentences = self._task.editor, self._pool.tolist()
        self._alone, self._leaning = list(map(editor.revise, self._sentences)), dict[str | int, list[int]]()
        self._costs_alone = np.array(list(map(self._cost, range(len(self._pool)), self._alone)))
        for place, sentence in enumerate(self._sentences):
            for support in editor.leans_on(sentence):
                self._leaning.setdefault(support, []).append(place)

    def place(self, ranks: Ints, settled: Ints, barred: Flags, before: Placed | None = None) -> Placed:
        """The `barred` are not even context. Those that were settled `before` keep their context."""
        task, pool = self._task, self._pool
        said = settled if before is None else union(settled, before.needs.take(settled).ids)
        said = said[np.argsort(ranks[said])]
        revisions, costs = [*self._alone], self._costs_alone.copy()
        for place, revision in self._revised(ranks, said):
            revisions[place], costs[place] = revision, self._cost(place, revision)
        flaws = self._reader.flaws(Standing(ranks, said, revisions))

        counts, is_said = self._link_counts, np.zeros(len(pool), np.bool_)
        is_said[said] = True
        pronouns = np.array([each.pronoun for each in revisions], np.int8)
        needy = (flaws.reference > self._needs_context) | (pronouns == DANGLES) & self._may_insist
        needy[said] = False if before is None else np.diff(before.needs.bounds)[said] > 0
        insists = ~is_said & (pronouns != GLOSSED) & self._may_insist
        kept = needy.repeat(counts) | insists.repeat(counts) & self._is_sure
        kept &= self._may_help & (self._finalists.contexts is not None)
        needs, complete = midc(self._links.only(kept & self._is_at_hand), self._max_context)
        lacks = ~complete
        lacks[self._links.holders((kept & ~self._is_at_hand).nonzero()[0])] = True
        barred = barred | lacks | task.signals.outdated[pool]
        is_open = self._finalists.eligible[pool] & ~barred & (needs.sums(barred) == 0)

        flaws.reference[needs.sums(~is_said) > 0] *= _LEFT_WITH_CONTEXT
        if before is not None:  # They fit then, so they must now.
            costs[said] = np.minimum(costs[said], before.costs[said])
        return Placed(costs, flaws.none, needs, is_open, ranks)

    def _revised(self, ranks: Ints, said: Ints) -> Iterator[tuple[int, Revision]]:
        """By place, those that lean on something that is said."""
        editor, sentences, since = self._task.editor, self._pool[said].tolist(), dict[str, int]()
        for sentence, rank in reversed(list(zip(sentences, ranks[said].tolist(), strict=True))):
            since.update(dict.fromkeys(editor.introduces(sentence), rank))
        neighbours = {sentence + 1: sentence for sentence in sentences}
        for place in {place for each in (*since, *sentences) for place in self._leaning.get(each, ())}:
            sentence = self._sentences[place]
            yield place, editor.revise(sentence, _Named(since, ranks.item(place)), neighbours.get(sentence))

    def _cost(self, place: int, revision: Revision) -> float:
        added = self._task.budget.surface.added_by(self._sentences[place], revision.edits)
        return max(self._finalists.costs.item(place) + added, 0.0)
