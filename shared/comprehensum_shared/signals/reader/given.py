"""The named features of a sentence that depend on what the summary has said before it."""

import numpy as np

from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.words import LOWER, Group

NAMES = (
    "share_of_words_given",
    "nothing_given",
    "source_given",
    *(f"new_definite_{kind}" for kind in ("noun", "opening_noun", "noun_with_of", "name")),
    "given_definite_noun",
)
_THE, _OF, _EARLY = int(Group.THE), int(Group.OF), 3


class Given:
    """All that can be worked out before it is known what was said. Each sentence has words."""

    def __init__(self, discourse: Discourse, sentences: Ints) -> None:
        self._corpus = corpus = discourse.corpus
        self._sentences, vocabulary = sentences, corpus.vocabulary
        bounds, ids = corpus.tokens.take(sentences)
        owners = np.repeat(np.arange(len(sentences)), np.diff(bounds))
        stems = np.where(vocabulary.forms_of(~vocabulary.is_stop), vocabulary.stem_of, -1)[ids]
        self._stems, self._owners = stems[stems >= 0], owners[stems >= 0]
        self._sizes = np.bincount(self._owners, minlength=len(sentences)) + 1

        # A definite phrase is "the" and the one or two content words after it.
        groups = discourse.words.group[ids] * (corpus.language.code == "en")
        at = np.flatnonzero((groups[:-1] == _THE) & (stems[1:] >= 0) & (owners[1:] == owners[:-1]))
        second = stems.take(at + 2, mode="clip")
        self._definite, self._definite_owners = np.array([stems[at + 1], second]), owners[at]
        is_name = discourse.words.shape[ids[at + 1]] != LOWER
        has_of = groups.take(at + 2 + (second >= 0), mode="clip") == _OF
        is_early = at - bounds[owners[at]] < _EARLY
        self._kinds = np.select([is_name, has_of, is_early], [3, 2, 1], 0)

    def features(self, ranks: Ints, said: Ints, said_ranks: Ints) -> Floats:
        """A row for each of `NAMES`. A sentence comes after those of `said` that have a lower rank."""
        corpus, count, never = self._corpus, len(ranks), np.iinfo(np.int32).max
        (bounds, ids), documents = corpus.tokens.take(said), corpus.spans.document
        stem_since = np.full(len(corpus.vocabulary.stems) + 1, never, np.int32)
        np.minimum.at(stem_since, corpus.vocabulary.stem_of[ids], np.repeat(said_ranks, np.diff(bounds)))
        stem_since[-1] = never
        source_since = np.full(len(corpus.documents), never, np.int32)
        np.minimum.at(source_since, documents[said], said_ranks)

        given = np.bincount(self._owners, stem_since[self._stems] < ranks[self._owners], count)
        is_given = stem_since[self._definite].min(axis=0) < ranks[self._definite_owners]
        cells = np.where(is_given, 4, self._kinds) * count + self._definite_owners
        definite = np.minimum(np.bincount(cells, minlength=5 * count), 3).reshape(5, count)
        source = source_since[documents[self._sentences]] < ranks
        return np.vstack([given / self._sizes, given == 0, source, definite], dtype=np.float32)
