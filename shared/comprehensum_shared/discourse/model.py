"""The discourse model: which earlier sentences each sentence needs, and why."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Floats, Ints, Offsets, pointers
from comprehensum_shared.discourse.links import Cause, Reading, read
from comprehensum_shared.discourse.midc import Contexts, midc
from comprehensum_shared.discourse.passage import REACH, Parse, Passage
from comprehensum_shared.discourse.tagger import Scores
from comprehensum_shared.discourse.weights import MODEL, Weights
from comprehensum_shared.discourse.words import Group, Words, describe, group_of
from comprehensum_shared.kernels.threads import in_blocks
from comprehensum_shared.text.corpus import Corpus

__all__ = ["Contexts", "Discourse", "Links"]

BLOCK = 8192


class Links(NamedTuple):
    """Sentence s needs the earlier sentences `targets[bounds[s]:bounds[s + 1]]`, in ascending order."""

    bounds: Offsets
    targets: Ints


class Discourse:
    """Nothing is worked out until it is asked for. Outside English there are no links."""

    def __init__(self, corpus: Corpus, models: Path | None = None) -> None:
        self.corpus, self.models = corpus, models

    @cached_property
    def links(self) -> Links:
        counts = self._reading.counts
        sources = np.arange(len(counts), dtype=np.int32).repeat(counts)
        targets, corpus = sources - self._reading.gaps, self.corpus
        if (
            not corpus.sizes.chars.all()
        ):  # a blank, in text that came split, stands for the sentence before it
            numbers = np.arange(len(counts), dtype=np.int32)
            written = np.maximum.accumulate(numbers * ((corpus.sizes.chars > 0) | (corpus.position == 0)))
            targets = written[targets]
        return Links(pointers(counts), targets)

    @property
    def pointing(self) -> Floats:
        """The chance that some word of a sentence points outside it."""
        return self._reading.pointing

    @property
    def risk(self) -> Floats:
        """The chance that a sentence needs an earlier one that its links miss."""
        return self._reading.risk

    def contexts(self, limit: int) -> Contexts:
        """Each sentence's MIDC, cut to its nearest `limit` sentences. A line with no word is no context."""
        bounds, members, complete = midc(self.links.bounds, self.links.targets, limit)
        worded = self.corpus.has_words[members]
        return Contexts(pointers(worded.astype(np.int32))[bounds], members[worded], complete)

    def explain(self, sentence: int) -> list[tuple[int, str, str]]:
        """(target, cause, cue words) for each of the sentence's links."""
        bounds, targets = self.links
        return [
            (int(targets[link]), Cause(self._reading.causes[link]).name.lower(), self._cue(sentence, link))
            for link in range(bounds[sentence], bounds[sentence + 1])
        ]

    def parse(self, start: int, stop: int) -> Parse:
        """These sentences' tags and phrases."""
        words, (weights, scores) = self.words, self._lexicon
        passage = Passage.cut(self.corpus, words, start, stop)
        return Parse.scan(passage, words, weights.tagger.tag(passage.forms, words, scores), weights.roles)

    @cached_property
    def words(self) -> Words:
        return describe(self.corpus.vocabulary)

    @cached_property
    def _lexicon(self) -> tuple[Weights, Scores]:
        weights = MODEL.load_as(Weights, self.models)
        return weights, weights.tagger.score(self.words)

    @cached_property
    def _reading(self) -> Reading:
        count = len(self.corpus)
        if self.corpus.language.code != "en" or not count:
            nothing, none = np.zeros(count, np.float32), np.zeros(0, np.int32)
            return Reading(nothing, nothing, np.zeros(count, np.int64), none, none.view(np.uint8), none, none)
        weights, position = self._lexicon[0], self.corpus.position

        def read_block(start: int, stop: int) -> Reading:
            # One sentence more than the reach, to know whether the farthest target opens a paragraph.
            overlap = min(int(position[start]), REACH + 1)
            return read(self.parse(start - overlap, stop), weights.cues, weights.antecedents).after(overlap)

        blocks = in_blocks(read_block, count, BLOCK)
        return (
            blocks[0] if len(blocks) == 1 else Reading._make(map(np.concatenate, zip(*blocks, strict=True)))
        )

    def _cue(self, sentence: int, link: int) -> str:
        tokens, start = self.corpus.tokens, int(self._reading.cue_starts[link])
        ids = tokens.ids[tokens.bounds[sentence] :][: self._reading.cue_stops[link]]
        words = [self.corpus.vocabulary.forms[form] for form in ids]
        if group_of(words[start]) == Group.IDIOM:
            nearby = range(max(start - 3, 0), start)
            start = max((at for at in nearby if group_of(words[at]) == Group.IDIOM_OPENER), default=start)
        return " ".join(words[start:])
