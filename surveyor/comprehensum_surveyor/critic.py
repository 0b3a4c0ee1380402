"""What a reader would make of each finalist, given what the survey has said."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.optimize.placing import Placed, Placer
from comprehensum_shared.optimize.problem import NOTHING
from comprehensum_surveyor.finalists import Finalists
from comprehensum_surveyor.tuning import Tuning


class Verdict(NamedTuple):
    placed: Placed
    worth: Doubles
    """A factor for its score: powers of the chances that it and its context have no flaw or repeat."""
    is_wanted: Flags


class Critic:
    """Sentences are places in the pool."""

    def __init__(self, finalists: Finalists, tuning: Tuning) -> None:
        self._finalists, self._reader, self._tuning = finalists, finalists.reader, tuning
        candidates, stated = finalists.candidates, finalists.contributions
        pool, signals, words = candidates.pool, candidates.task.signals, candidates.task.budget.expected_words
        self._placer = Placer(candidates, self._reader, tuning.max_context or 0, finalists.needs_context, 0)
        self._spared = np.isin(pool, np.concatenate([signals.answers, candidates.urgent, pool[stated]]))
        self._strictness = float(np.interp(words, tuning.lengths, (1, 0)))
        self._worst_repeat = np.interp(words, tuning.lengths, tuning.worst_repeats)
        self._share = tuning.least_clean if signals.papers is None else tuning.least_clean_in_papers
        self._least_clean: float | None = None

        order = np.arange(len(pool), dtype=np.int32)
        self._repeats = self._reader.repeats(order), self._reader.repeats(-order)
        self._clashes, self._frames = signals.figures.clashes(pool), np.zeros(len(pool), np.uint8)
        """A bit for each way to bring in the topic: to define it, to call it important, or much studied."""
        self._after = np.where(finalists.heads == order, -1, finalists.heads)
        """What must have been said before it may be, or -1. If that is itself, it never may."""
        if signals.papers is not None:
            moves, framing = signals.papers.moves, signals.papers.framing
            defines = (moves.defines | framing.gives_its_aim)[pool] & (self._reader.opens > tuning.defines)
            motives = np.array([framing.says_it_matters[pool], framing.says_it_is_studied[pool]])
            self._frames = np.packbits([defines, *motives & (finalists.opens > tuning.motivates)], 0)[0]
            is_listed = moves.picks_from_a_list[pool] & ~self._spared
            blocks = signals.corpus.spans.paragraph[pool]
            goes_on = (np.diff(pool, prepend=-2) == 1) & (blocks == np.roll(blocks, 1))
            self._after[is_listed] = (order - goes_on)[is_listed]

    def alone(self) -> Placed:
        """How each would read as the opener."""
        return self._placer.place(
            np.zeros_like(self._after), NOTHING, self._finalists.barred | (self._after >= 0)
        )

    def verdict(self, ranks: Ints, is_said: Flags) -> Verdict:
        tuning, is_early = self._tuning, (self._after >= 0) & ~is_said[self._after] & ~is_said
        said = np.flatnonzero(is_said).astype(np.int32)
        placed = self._placer.place(ranks, said, self._finalists.barred | is_early)
        # What is an aside in a paragraph is a detail in a chapter.
        clean = placed.clean / (1.001 - self._reader.aside) ** (1 - self._strictness)
        clean = np.where(is_said, 1, clean.clip(1e-9, 1))
        if self._least_clean is None:  # Relative, since in speech every sentence has faults.
            best = np.sort(clean[placed.open & ~is_said])[-tuning.cleanest :]
            self._least_clean = self._share * self._strictness * best.sum() / max(len(best), 1)
        is_poor = clean < self._least_clean
        is_wanted = placed.open & (self._spared | ~is_poor & (placed.needs.sums(is_poor) == 0))
        repeats = self._reader.repeats(ranks)
        fresh = repeats._replace(values=np.log(1.001 - repeats.values)).dot(is_said.astype(np.float64))
        logs = (1 + (tuning.caution - 1) * self._strictness) * np.log(
            clean
        ) + tuning.repeats * fresh * ~is_said
        return Verdict(placed, np.exp(logs + placed.needs.sums(logs)), is_wanted)

    def rivals(self, at: int, *, is_opener: bool) -> Ints:
        """Those that would give another value of its figure, restate it, or bring in the topic as it does."""
        restate = np.flatnonzero(self._frames & self._frames[at])
        is_later = (np.arange(len(self._after)) != at).astype(np.int32)
        for chances in (
            [self._reader.repeats(is_later)] if is_opener else self._repeats
        ):  # either may come first
            row = chances.row(at)
            restate = np.append(restate, chances.columns[row][chances.values[row] > self._worst_repeat])
        return np.append(self._clashes.columns[self._clashes.row(at)], restate[~self._spared[restate]])
