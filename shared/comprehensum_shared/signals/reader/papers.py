"""The named features of papers: what a sentence does in its own, and how it bears on their topic."""

import re
from functools import cached_property

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, pointers
from comprehensum_shared.discourse.framing import Framing, framing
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
        self._known_worths: dict[str, tuple[Doubles, Doubles]] = {}

    @cached_property
    def moves(self) -> Moves:
        return moves(self._corpus.vocabulary, self._corpus.tokens)

    @cached_property
    def framing(self) -> Framing:
        return framing(self._corpus.vocabulary, self._corpus.tokens)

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

    @cached_property
    def likeness(self) -> Doubles:
        """By paper: the sum of its cosines to the others, which is never quite 0."""
        return np.maximum(self.vectors.dot(self.vectors.column_sums()) - 1, 1e-6)

    @cached_property
    def vectors(self) -> Rows:
        """One of length 1 for each paper."""
        corpus = self._corpus
        sums = group_sums(corpus.vectors, corpus.spans.document, len(corpus.documents))
        return sums.scaled(np.ones(sums.width, np.float32), unit=True)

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

    def shared_subject(self, sentences: Ints, telling: Floats) -> Doubles:
        """How far its first words are those that many of the papers use."""
        return self._subjects(self._corpus.tokens.take(sentences)).dot(self._worths(telling)["topic"][0])

    def _topic(self, sentences: Ints, tokens: Runs, telling: Floats) -> dict[str, Doubles]:
        corpus, terms = self._corpus, self._corpus.terms
        counts, subjects, found = terms.counts.take(sentences), self._subjects(tokens), {}
        held = counts._replace(values=np.ones_like(counts.values))
        for name, (worth, phrases) in self._worths(telling).items():
            found[f"words_of_the_{name}"] = np.log1p(held.dot(worth))
            found[f"subject_of_the_{name}"] = subjects.dot(worth)
            found[f"phrases_of_the_{name}"] = np.log1p(held.dot(phrases))
        titles = self._titles.take(corpus.spans.document[sentences]).scaled(
            corpus.idf * ~terms.is_stop, unit=True
        )
        return found | {
            "like_its_title": 2 * np.sqrt(similarity_by_row(corpus.vectors.take(sentences), titles))
        }

    def _subjects(self, tokens: Runs) -> Rows:
        """Sentences by terms: their content words, each weighing less than the one before."""
        vocabulary, width = self._corpus.vocabulary, self._corpus.terms.counts.width
        bounds, content = tokens.only(vocabulary.is_content[tokens.ids])
        early = np.exp((np.repeat(bounds[:-1], np.diff(bounds)) - np.arange(len(content))) / _SUBJECT)
        return Rows(bounds, vocabulary.stem_of[content], early.astype(np.float32), width)

    def _worths(self, telling: Floats) -> dict[str, tuple[Doubles, Doubles]]:
        """By the text and by the titles: each term's worth up to 1, and the same among phrases alone.

        Each paper has one vote, or the longest would set the topic. An input has one `telling`.
        """
        if not self._known_worths:
            corpus, terms, is_stop = self._corpus, self._corpus.terms, self._corpus.vocabulary.is_stop
            has_a_stop_word = is_stop[terms.left] | is_stop[terms.right]
            weights = np.sqrt(telling[terms.left] * telling[terms.right] * ~has_a_stop_word)
            in_titles = self._titles.column_counts() / len(corpus.documents)
            for name, shares in (("topic", self._shares), ("titles", in_titles)):
                worth = weights * shares**2
                worth /= max(worth.max(), 1e-9)
                phrases = worth * (np.arange(len(worth)) >= terms.stems)
                self._known_worths[name] = worth, phrases / max(phrases.max(), 1e-9)
        return self._known_worths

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
