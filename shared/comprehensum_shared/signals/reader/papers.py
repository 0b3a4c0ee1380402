"""The named features of papers: what a sentence does in its own, and how it bears on their topic."""

import re
from functools import cached_property

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, pointers
from comprehensum_shared.discourse.moves import Moves, cites, moves
from comprehensum_shared.discourse.self_reference import points_within
from comprehensum_shared.kernels.sparse import Rows, Runs, group_sums, similarity_by_row
from comprehensum_shared.signals import Features
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document

PAPER_FEATURES = len(Moves._fields) + 18
# A variable, a footnote's mark, or two words as one.
_ODD = re.compile(r"[^\W\daAIs]|[a-z]{3,}\d\d?|[a-z]{17,}|.*[_=|<>{}].*")
_OFTEN, _SUBJECT, _OWN_WORK = 3, 3, 6  # uses in one paper; content words; sentences


class Papers:
    def __init__(self, corpus: Corpus, internal: Flags) -> None:
        self._corpus, self._internal = corpus, internal

    @cached_property
    def moves(self) -> Moves:
        return moves(self._corpus.vocabulary, self._corpus.tokens)

    @cached_property
    def cites(self) -> Flags:
        return cites(self._corpus)

    @cached_property
    def points_within(self) -> Flags:
        """It refers to a section, a figure or an example of its paper."""
        return points_within(self._corpus)

    @cached_property
    def own_work(self) -> Doubles:
        """From 0 to 1: how closely it follows a word of its paper about itself."""
        corpus, numbers = self._corpus, self._corpus.numbers
        last = np.maximum.accumulate(np.where(self._internal, numbers, -1))
        is_near = (last >= 0) & (numbers - last <= corpus.position)
        is_near &= corpus.spans.paragraph == corpus.spans.paragraph[last]
        return np.where(is_near, np.exp((last - numbers) / _OWN_WORK), 0)

    def features(self, sentences: Ints, telling: Floats) -> Features:
        """`telling` is how much each stem says."""
        corpus, announces = self._corpus, self.moves.announces
        firsts, tokens = sentences - corpus.position[sentences], corpus.tokens.take(sentences)
        announced, spoken = (
            (before := pointers(flags))[sentences] - before[firsts] for flags in (announces, self._internal)
        )
        is_odd = corpus.vocabulary.entries.recall(_are_odd, (corpus.vocabulary.forms,))
        opened, closed = (tokens.sums(corpus.vocabulary.forms_among(frozenset(mark))) for mark in "()")
        return {
            **{name: flags[sentences] for name, flags in self.moves._asdict().items()},
            "cites": self.cites[sentences],
            "points_within": self.points_within[sentences],
            "first_announcement": announces[sentences] & (announced == 0),
            "first_word_of_itself": self._internal[sentences] & (spoken == 0),
            "words_of_itself_before": np.log1p(spoken),
            "own_work": self.own_work[sentences],
            "own_work_with_a_citation": self.own_work[sentences] * self.cites[sentences],
            "in_the_first_paragraph": corpus.spans.paragraph[sentences] == corpus.spans.paragraph[firsts],
            "odd_words": np.log1p(tokens.sums(is_odd)),
            "brackets": np.log1p(opened),
            "half_a_bracket": opened != closed,
            **self._topic(sentences, tokens, telling),
        }

    def _topic(self, sentences: Ints, tokens: Runs, telling: Floats) -> dict[str, Doubles]:
        """Each paper has one vote, or the longest would set the topic."""
        corpus, terms, vocabulary = self._corpus, self._corpus.terms, self._corpus.vocabulary
        has_a_stop_word = vocabulary.is_stop[terms.left] | vocabulary.is_stop[terms.right]
        weights = np.sqrt(telling[terms.left] * telling[terms.right] * ~has_a_stop_word)
        counts = terms.counts.take(sentences)
        held = counts._replace(values=np.ones_like(counts.values))
        bounds, content = tokens.only(vocabulary.is_content[tokens.ids])
        early = np.exp((np.repeat(bounds[:-1], np.diff(bounds)) - np.arange(len(content))) / _SUBJECT)
        subject = Rows(bounds, vocabulary.stem_of[content], early.astype(np.float32), counts.width)
        found = {}
        for name, shares in (
            ("topic", self._shares),
            ("titles", self._titles.column_counts() / len(corpus.documents)),
        ):
            worth = weights * shares**2
            worth /= max(worth.max(), 1e-9)
            found[f"words_of_the_{name}"] = np.log1p(held.dot(worth))
            found[f"subject_of_the_{name}"] = subject.dot(worth)
            phrases = worth * (np.arange(len(worth)) >= terms.stems)
            found[f"phrases_of_the_{name}"] = np.log1p(held.dot(phrases / max(phrases.max(), 1e-9)))
        titles = self._titles.take(corpus.spans.document[sentences]).scaled(
            corpus.idf * ~terms.is_stop, unit=True
        )
        return found | {
            "like_its_title": 2 * np.sqrt(similarity_by_row(corpus.vectors.take(sentences), titles))
        }

    @cached_property
    def _shares(self) -> Doubles:
        """By term: the share of papers that use it often."""
        corpus = self._corpus
        uses = group_sums(corpus.terms.counts, corpus.spans.document, len(corpus.documents))
        return uses._replace(values=np.minimum(uses.values / _OFTEN, 1)).column_sums() / uses.height

    @cached_property
    def _titles(self) -> Rows:
        """Papers by the input's terms."""
        corpus, width = self._corpus, self._corpus.terms.counts.width
        titles = Document.from_sentences("", (each.title or "-" for each in corpus.documents))
        theirs = Corpus.build([titles], corpus.language.code)
        ids = theirs.term_ids_in(corpus)
        counts = theirs.terms.counts.scaled((ids >= 0).astype(np.float32))
        return Rows(counts.bounds, ids[counts.columns], counts.values, width)


def _are_odd(forms: list[str]) -> Flags:
    return np.array([_ODD.fullmatch(form[:40]) is not None for form in forms], np.bool_)
