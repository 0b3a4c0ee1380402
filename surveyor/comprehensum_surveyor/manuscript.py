"""A draft that is read as it grows, so that each sentence is weighed and priced where it would stand."""

from itertools import chain
from math import ceil

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import introductions_first
from comprehensum_shared.optimize.placing import Placed, Placer
from comprehensum_shared.optimize.problem import NOTHING
from comprehensum_surveyor.draft import Draft, Midc
from comprehensum_surveyor.finalists import Finalists
from comprehensum_surveyor.layout import Layout
from comprehensum_surveyor.tuning import Tuning


class Manuscript(Draft):
    def __init__(self, finalists: Finalists, labels: Ints, opening: int, tuning: Tuning) -> None:
        """It begins with its opener, what is urgent, and the newest figures, in the `opening` subtopic."""
        candidates, self._reader, scores, opening_odds, self._barred = finalists
        super().__init__(candidates, labels, scores, tuning.unsaid_power_with_reader)
        task, pool, signals = candidates.task, candidates.pool, candidates.task.signals
        self._task, self._pool, self._tuning, self._salience = task, pool, tuning, scores[pool]
        leans = np.diff(signals.discourse.by_pronoun(pool).bounds) > 0
        self._placer = Placer(
            candidates, self._reader, tuning.max_context or 0, np.where(leans, 0, tuning.needs_context)
        )
        self._clashes, latest = signals.figures.clashes(pool), signals.figures.latest.take(pool)
        self._spared = np.isin(pool, np.append(signals.answers, candidates.urgent))
        self._strictness = float(np.interp(task.budget.expected_sentences, tuning.lengths, (1, 0)))
        self._added, self._due, self._least_clean = list[Midc](), 0, 0.0

        alone = self._placer.place(np.zeros_like(pool), NOTHING, self._barred)
        opening_odds = opening_odds * (1 + tuning.latest * latest.dot(signals.figures.weights))
        opener = _opener(candidates, alone, opening_odds * alone.clean**tuning.opener_caution)
        self._layout, self._is_open = Layout(candidates, labels, opener or 0, opening), alone.open
        if opener is not None:
            cost = min(alone.costs[opener] + self._paragraph_cost, self.room)
            self.add(Midc(self._scores[opener], [opener], opening, cost))
            self.take_urgent(opening)
            self._take_the_newest(latest.transposed(), opening)

    def add(self, midc: Midc) -> None:
        super().add(midc)
        self._layout.put(midc.places, midc.paragraph)
        self._added.append(midc)
        for at in midc.places:
            self.bar(self._clashes.columns[self._clashes.row(at)])
        if len(self._added) > self._due:  # ever more seldom, or a long survey would take quadratic time
            self._due = int(len(self._added) * self._tuning.growth)
            self._reread()

    def finished(self) -> dict[int, list[int]]:
        """Its paragraphs in reading order. If edits cost more than was foreseen, the last picks go."""
        task = self._task
        while True:
            paragraphs = {
                key: introductions_first(task.corpus, task.editor, self._pool[places].tolist())
                for key, places in self._layout.paragraphs().items()
            }
            edits = task.editor.in_order(chain.from_iterable(paragraphs.values()))
            over = task.budget.overrun(list(paragraphs.values()), edits)
            if over <= 0 or len(self._added) < 2:
                return paragraphs
            while over > 0 and len(self._added) > 1:
                last = self._added.pop()
                self._layout.remove(last.places)
                self.context.difference_update(self._pool[last.places].tolist())
                del self.gains[self._pool.item(last.places[-1])]
                over -= last.cost

    def _home(self, new: list[int], paragraph: int) -> int:
        return self._layout.home(new, paragraph)

    def _take_the_newest(self, givers: Rows, paragraph: int) -> None:
        """Salience favours the value that most sources give, which is seldom the last."""
        signals, tuning = self._task.signals, self._tuning
        weights, most = signals.figures.weights, ceil(tuning.newest * self._task.budget.expected_sentences)
        for quantity in np.argsort(-weights, kind="stable")[: most * (signals.relevance is None)].tolist():
            places = givers.columns[givers.row(quantity)]
            if weights[quantity] >= tuning.tracked and not self._layout.is_said[places].any():
                self.take_one(places[self._is_open[places]], paragraph)

    def _reread(self) -> None:
        tuning, is_said, ranks = self._tuning, self._layout.is_said, self._layout.ranks()
        placed = self._placer.place(ranks, np.flatnonzero(is_said).astype(np.int32), self._barred)
        repeats = self._reader.repeats(ranks)
        logs = repeats._replace(values=np.log(1.001 - repeats.values)).dot(
            np.where(is_said, tuning.repeats, 0)
        )
        # What is an aside in a paragraph is a detail in a chapter.
        clean = placed.clean / (1.001 - self._reader.aside) ** (1 - self._strictness)
        logs = (logs + np.log(clean.clip(1e-9, 1))) * ~is_said
        if len(self._added) == 1:  # Relative, since in speech every sentence has faults.
            best = np.exp(np.sort(logs[placed.open & ~is_said])[-tuning.cleanest :])
            self._least_clean = tuning.least_clean * self._strictness * best.sum() / max(len(best), 1)
        is_poor = np.exp(logs) < self._least_clean
        is_wanted = self._spared | ~is_poor & (placed.needs.sums(is_poor) == 0)
        caution = 1 + (tuning.caution - 1) * self._strictness
        scores = self._salience * np.exp(caution * (logs + placed.needs.sums(logs)))
        self._is_open = placed.open
        self.revise(scores, placed.costs, placed.needs, placed.open & is_wanted)


def _opener(finalists: Candidates, alone: Placed, odds: Doubles) -> int | None:
    """One that is urgent, and one that needs no context, if any such fits."""
    capacity, pool = finalists.task.budget.capacity, finalists.pool
    fits, is_urgent = (
        finalists.eligible[pool] & (finalists.costs <= capacity),
        np.isin(pool, finalists.urgent),
    )
    for wish in (alone.costs <= capacity, is_urgent, alone.open, np.diff(alone.needs.bounds) == 0):
        fits = fits & wish if (fits & wish).any() else fits
    return int(np.argmax(np.where(fits, odds, -1))) if fits.any() else None
