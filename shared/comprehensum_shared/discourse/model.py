"""The discourse model: which earlier sentences each sentence needs, and why."""

from functools import cached_property
from pathlib import Path

import numpy as np

from comprehensum_shared.arrays import Flags, Floats, pointers
from comprehensum_shared.discourse.cues import Kind
from comprehensum_shared.discourse.links import Cause, LinkTable, read
from comprehensum_shared.discourse.midc import Contexts, midc
from comprehensum_shared.discourse.passage import REACH, Parse, Passage
from comprehensum_shared.discourse.self_reference import refers_to_own_paper
from comprehensum_shared.discourse.tagger import Scores
from comprehensum_shared.discourse.weights import MODEL, Weights
from comprehensum_shared.discourse.words import Group, WordTraits, group_of, word_traits
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.kernels.threads import in_blocks
from comprehensum_shared.text.corpus import Corpus

BLOCK = 8192
_FAIRLY_SURE = 0.6


class Discourse:
    """Nothing is worked out until it is asked for. Outside English there are no links."""

    def __init__(self, corpus: Corpus, models: Path | None = None) -> None:
        self.corpus, self.models = corpus, models

    @cached_property
    def links(self) -> Runs:
        """The earlier sentences that each one needs directly, in ascending order."""
        corpus, counts = self.corpus, self._table.counts
        targets, written = corpus.numbers.repeat(counts) - self._table.gaps, corpus.sizes.chars > 0
        # A blank, in text that came split, stands for the sentence before it.
        if np.count_nonzero(written) < len(written):
            targets = np.maximum.accumulate(corpus.numbers * (written | (corpus.position == 0)))[targets]
        return Runs(pointers(counts), targets)

    @property
    def pointing(self) -> Floats:
        """The chance that some word of a sentence points outside it."""
        return self._table.pointing

    @property
    def risk(self) -> Floats:
        """The chance that a sentence needs an earlier one that its links miss."""
        return self._table.risk

    @property
    def has_a_verb(self) -> Flags:
        return self._table.has_a_verb

    @cached_property
    def internal(self) -> Flags:
        """Whether a sentence needs its whole paper: it speaks of its authors, its parts or its results."""
        return refers_to_own_paper(self.corpus)

    def contexts(self, limit: int, *, informed: bool = False) -> Contexts:
        """Each sentence's MIDC, cut to its nearest `limit` sentences. A line with no word is no context.

        An `informed` reader, such as one who asks a question, knows what "the bridge" is, and would
        sooner go without a doubtful context than read a needless one.
        """
        links, table = self.links, self._table
        if informed:
            links = links.only((table.kinds != int(Kind.DEFINITE)) & (table.chances > _FAIRLY_SURE))
        needs, complete = midc(links, limit)
        worded = self.corpus.has_words.take(needs.ids)
        return Contexts(needs if np.count_nonzero(worded) == len(worded) else needs.only(worded), complete)

    def explain(self, sentence: int) -> list[tuple[int, str, str]]:
        """(target, cause, cue words) for each of the sentence's links."""
        bounds, targets = self.links
        return [
            (int(targets[link]), Cause(self._table.causes[link]).name.lower(), self._cue(sentence, link))
            for link in range(bounds[sentence], bounds[sentence + 1])
        ]

    @cached_property
    def by_pronoun(self) -> Flags:
        """For each link, whether a pronoun or a demonstrative makes it."""
        return self._table.kinds <= int(Kind.DEMONSTRATIVE)

    @property
    def link_chances(self) -> Floats:
        """For each link, the chance that its cue points outside the sentence."""
        return self._table.chances

    def parse(self, start: int, stop: int) -> Parse:
        """These sentences' tags and phrases."""
        words, (weights, scores) = self.words, self._scored
        passage = Passage.cut(self.corpus, words, start, stop)
        return Parse.scan(passage, words, weights.tagger.tag(passage.forms, words, scores), weights.roles)

    @cached_property
    def words(self) -> WordTraits:
        return word_traits(self.corpus.vocabulary)

    @cached_property
    def _scored(self) -> tuple[Weights, Scores]:
        """The model, and its tagger's scores for each form."""
        weights = MODEL.load_as(Weights, self.models)
        vocabulary, spellings, score = self.corpus.vocabulary, self.words.spellings, weights.tagger.score
        usual = vocabulary.entries.recall(weights.tagger.score_forms, (vocabulary.forms, vocabulary.lowered))
        scores = np.concatenate([usual, score(spellings[-1:])])
        for at in map(vocabulary.forms.index, vocabulary.acronyms):
            scores[at] = score(spellings[at : at + 1])
        return weights, scores

    @cached_property
    def _table(self) -> LinkTable:
        count = len(self.corpus)
        if self.corpus.language.code != "en" or not count:
            return LinkTable.empty(count)
        weights, position = self._scored[0], self.corpus.position

        def read_block(start: int, stop: int) -> LinkTable:
            # One sentence more than the reach, to know whether the farthest target opens a paragraph.
            overlap = min(int(position[start]), REACH + 1)
            return read(self.parse(start - overlap, stop), weights.cues, weights.antecedents).after(overlap)

        first, *rest = in_blocks(read_block, count, BLOCK)
        return LinkTable._make(map(np.concatenate, zip(first, *rest, strict=True))) if rest else first

    def _cue(self, sentence: int, link: int) -> str:
        start, stop = int(self._table.cue_starts[link]), self._table.cue_stops[link]
        words = [self.corpus.vocabulary.forms[form] for form in self.corpus.tokens.of(sentence)[:stop]]
        if group_of(words[start]) == Group.IDIOM:
            nearby = range(max(start - 3, 0), start)
            start = max((at for at in nearby if group_of(words[at]) == Group.IDIOM_OPENER), default=start)
        return " ".join(words[start:])
