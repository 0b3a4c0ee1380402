"""The table of signals: one array for each fact about a sentence, worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints
from comprehensum_shared.discourse.independence import independence
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.self_reference import refers_to_own_paper
from comprehensum_shared.signals.known import LEAST_NOVELTY, News, news
from comprehensum_shared.signals.quality import grades
from comprehensum_shared.signals.query import Bearing, bearing
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_ON_SUBJECT = 0.5


@dataclass(frozen=True, eq=False)
class Signals:
    corpus: Corpus
    models: Path | None = None
    query: Corpus | None = None
    known: Corpus | None = None
    expected_sentences: float = 1

    @cached_property
    def space(self) -> Space:
        return Space(self.corpus.vectors)

    @cached_property
    def discourse(self) -> Discourse:
        """Links and MIDCs, and each sentence's `risk` of needing more."""
        return Discourse(self.corpus, self.models)

    @cached_property
    def independence(self) -> Floats | None:
        return independence(self.discourse)

    @cached_property
    def internal(self) -> Flags:
        return refers_to_own_paper(self.corpus)

    @cached_property
    def quality(self) -> Bytes:
        return grades(self.corpus)

    @cached_property
    def news(self) -> News:
        return News() if self.known is None else news(self.corpus, self.known)

    @property
    def novelty(self) -> Doubles | None:
        """From 0 to 1: how much of it is new to the reader."""
        return self.news.novelty

    @property
    def urgent(self) -> Ints:
        """The sentences that come before all others: they revise what the reader knows of the subject."""
        revisions = self.news.revisions
        return revisions if self.relevance is None else revisions[self.relevance[revisions] >= _ON_SUBJECT]

    @cached_property
    def bearing(self) -> Bearing:
        if self.query is None:
            return Bearing()
        new = None if self.novelty is None else self.novelty >= LEAST_NOVELTY
        return bearing(self.corpus, self.space, self.query, new, self.expected_sentences)

    @property
    def relevance(self) -> Doubles | None:
        """From 0 to 1: how far it bears on the query."""
        return self.bearing.relevance

    @cached_property
    def focus(self) -> Doubles | None:
        """From 0 to 1: how far it is both relevant and new. None when neither is asked."""
        if self.novelty is None:
            return self.relevance
        return self.novelty**2 * (1.0 if self.relevance is None else self.relevance)

    @cached_property
    def wanted(self) -> Flags:
        """Whether it has words, and is relevant and new enough."""
        if self.relevance is not None:
            return self.relevance > 0
        return self.corpus.has_words if self.novelty is None else self.novelty >= LEAST_NOVELTY

    def focused(self, scores: NDArray[Any], power: float = 1) -> Doubles:
        return scores if self.focus is None else scores * self.focus**power
