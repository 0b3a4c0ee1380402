"""The table of signals: one array for each fact about a sentence, worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints
from comprehensum_shared.discourse.independence import independence
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.signals.figures import Figures, figures
from comprehensum_shared.signals.figures.quantities import quantities
from comprehensum_shared.signals.known import LEAST_NOVELTY, News, news
from comprehensum_shared.signals.meaning import Meaning, meaning
from comprehensum_shared.signals.meetings.asking import outcomes_asked
from comprehensum_shared.signals.meetings.meeting import Meeting
from comprehensum_shared.signals.quality import SOUND, grades
from comprehensum_shared.signals.query import Bearing, bearing
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.signals.questions.second_opinions import NO_OPINIONS, SecondOpinions
from comprehensum_shared.signals.reader.excerpt import Source
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_shared.signals.reader.papers import Papers
from comprehensum_shared.signals.space import Space
from comprehensum_shared.signals.structure import Structure, structure
from comprehensum_shared.text.corpus import Corpus

_ON_SUBJECT = 0.5
_OF_THE_INPUT = ("space", "discourse", "independence", "index", "meaning", "meeting")


@dataclass(frozen=True, eq=False)
class Signals:
    corpus: Corpus
    models: Path | None = None
    query: Corpus | None = None
    known: Corpus | None = None
    expected_sentences: float = 1
    opinions: SecondOpinions = NO_OPINIONS

    def inherit(self, earlier: "Signals") -> None:
        """Take what was worked out for another query on the same text."""
        vars(self).update({name: vars(earlier)[name] for name in _OF_THE_INPUT if name in vars(earlier)})

    @cached_property
    def space(self) -> Space:
        return Space(self.corpus.vectors, self.models)

    @cached_property
    def discourse(self) -> Discourse:
        """Links and MIDCs, and each sentence's `risk` of needing more."""
        return Discourse(self.corpus, self.models)

    @cached_property
    def independence(self) -> Floats | None:
        return independence(self.discourse)

    @property
    def internal(self) -> Flags:
        return self.discourse.internal

    @cached_property
    def papers(self) -> Papers | None:
        """Only where there are several documents, and half of them speak of themselves as papers do."""
        count, owners = len(self.corpus.documents), self.corpus.spans.document
        are_papers = count > 1 and 2 * len(np.unique(owners[self.internal])) >= count
        return Papers(self.corpus, self.internal) if are_papers else None

    @cached_property
    def quality(self) -> Bytes:
        found = grades(self.corpus)
        found[self.answers] = SOUND  # A short line such as "Default port: 8443." may be the answer.
        found[self.meeting.is_noted & self.corpus.has_words] = SOUND
        return found

    @cached_property
    def structure(self) -> Structure | None:
        """None for short texts, and under a query, which may ask for any part of a document."""
        return structure(self.corpus, self.quality) if self.query is None else None

    @cached_property
    def word_vectors(self) -> Floats:
        return self.space.word_vectors(self.corpus) if self.query is None else self.index.words.vectors

    @cached_property
    def meaning(self) -> Meaning:
        return meaning(self.corpus, self.word_vectors)

    @cached_property
    def figures(self) -> Figures:
        """Among sources of one date they can only conflict, which does not bear on who or why."""
        is_idle = not self.is_a_series and self.bearing is not None and not self.bearing.may_want_figures
        return figures(self.corpus, () if is_idle else quantities(self.corpus))

    @cached_property
    def is_a_series(self) -> bool:
        """Whether the sources have several dates."""
        return len({document.date for document in self.corpus.documents} - {None}) > 1

    @cached_property
    def outdated(self) -> Flags:
        """Whether a later source gives the figure that the reader wants from it."""
        return self.figures.replaced(self.relevance)

    @cached_property
    def meeting(self) -> Meeting:
        return Meeting(self.corpus, self.space)

    @property
    def for_reader(self) -> Source:
        return Source(
            self.discourse,
            self.space,
            self.independence,
            self.quality,
            self.meaning,
            self.word_vectors,
            self.papers,
            self.structure,
        )

    def reader(self, sentences: Ints) -> Reader:
        """What a reader would mind in these sentences."""
        return Reader(self.for_reader, sentences)

    @cached_property
    def answers(self) -> Ints:
        return np.zeros(0, np.int32) if self.bearing is None else self.bearing.answers

    @cached_property
    def index(self) -> Index:
        return Index(self.corpus, self.space)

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
    def bearing(self) -> Bearing | None:
        if self.query is None:
            return None
        new = None if self.novelty is None else self.novelty >= LEAST_NOVELTY
        if outcomes := outcomes_asked(self.meeting, self.index, self.query, new):
            return outcomes
        found = bearing(self.index, self.query, new, self.expected_sentences, self.opinions)
        if found is None or not self.is_a_series:
            return found
        odds, relevance = (
            self.figures.carried_over(each, self.query, new) for each in (found.odds, found.relevance)
        )
        return found._replace(odds=odds, relevance=relevance)

    @property
    def relevance(self) -> Doubles | None:
        """From 0 to 1: how far it bears on the query."""
        return None if self.bearing is None else self.bearing.relevance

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
