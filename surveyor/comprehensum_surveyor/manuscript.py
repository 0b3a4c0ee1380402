"""A draft that is read as it grows, so that each sentence is weighed and priced where it would stand."""

from itertools import chain
from math import ceil

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.ordering import introductions_first
from comprehensum_shared.optimize.placing import Placed
from comprehensum_surveyor.critic import Critic
from comprehensum_surveyor.draft import Draft, Midc
from comprehensum_surveyor.finalists import Finalists
from comprehensum_surveyor.layout import PAPERS, Layout
from comprehensum_surveyor.tuning import Tuning


class Manuscript(Draft):
    def __init__(self, finalists: Finalists, labels: Ints, opening: int, tuning: Tuning) -> None:
        """It begins with its opener, what is urgent, the newest figures and the papers' contributions."""
        candidates, figures = finalists.candidates, finalists.candidates.task.signals.figures
        super().__init__(candidates, labels, finalists.scores, tuning.unsaid_power_with_reader)
        self._task, self._pool, self._tuning = candidates.task, candidates.pool, tuning
        self._salience, self._critic = finalists.scores[self._pool], Critic(finalists, tuning)
        self._added, self._due = list[Midc](), 0

        alone, latest = self._critic.alone(), figures.latest.take(self._pool)
        odds = finalists.opening_odds * alone.clean * (1 + tuning.latest * latest.dot(figures.weights))
        opener = _opener(candidates, alone, odds)
        self._layout, self._is_open = Layout(finalists, labels, opener or 0, opening), alone.open
        if opener is not None:
            cost = min(alone.costs[opener] + self._paragraph_cost, self.room)
            self.add(Midc(self._scores[opener], [opener], opening, cost))
            self.take_urgent(opening)
            self._take_the_newest(latest.transposed(), opening)
            self._take_contributions(finalists.contributions)

    def add(self, midc: Midc) -> None:
        super().add(midc)
        self._layout.put(midc.places, midc.paragraph)
        self._added.append(midc)
        for at in midc.places:
            self.bar(self._critic.rivals(at, is_opener=len(self._added) == 1))
        if len(self._added) > self._due:
            self._reread()

    def finished(self) -> list[tuple[int, list[int]]]:
        """Its paragraphs in reading order. If edits cost more than was foreseen, the last picks go."""
        task = self._task
        while True:
            keys, runs = zip(*self._layout.paragraphs(), strict=True) if self._added else ((), ())
            paragraphs = [
                introductions_first(task.corpus, task.editor, self._pool[run].tolist()) for run in runs
            ]
            over = task.budget.overrun(paragraphs, task.editor.in_order(chain.from_iterable(paragraphs)))
            if over <= 0 or len(self._added) < 2:
                return list(zip(keys, paragraphs, strict=True))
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

    def _take_contributions(self, places: Ints) -> None:
        if len(places):
            self.room -= self._paragraph_cost * (len(places) // 2)  # they may make several paragraphs
            self._due += len(places) + 1
            for contribution in places[:, None]:
                self.take_one(contribution, PAPERS)
            self._reread()

    def _reread(self) -> None:
        """It is done ever more seldom, or a long survey would take quadratic time."""
        self._due = int(len(self._added) * self._tuning.growth)
        placed, worth, is_wanted = self._critic.verdict(self._layout.ranks(), self._layout.is_said)
        self.revise(self._salience * worth, placed.costs, placed.needs, is_wanted)
        self._is_open = placed.open


def _opener(finalists: Candidates, alone: Placed, odds: Doubles) -> int | None:
    """One that is urgent, and one that needs no context, if any such fits."""
    capacity, pool = finalists.task.budget.capacity, finalists.pool
    fits = finalists.eligible[pool] & (finalists.costs <= capacity)
    is_urgent = np.isin(pool, finalists.urgent)
    for wish in (alone.costs <= capacity, is_urgent, alone.open, np.diff(alone.needs.bounds) == 0):
        fits = fits & wish if (fits & wish).any() else fits
    return int(np.argmax(np.where(fits, odds, -1))) if fits.any() else None
