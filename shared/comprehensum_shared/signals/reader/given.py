"""The named features of a sentence that depend on what the summary has said before it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.words import CAPITALS, LOWER, Group
from comprehensum_shared.editing.editor import Revision
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.reader.features import Features, Source, days_of, meanings, tenses

_THE, _OF, _BREAK, _EARLY = int(Group.THE), int(Group.OF), int(Group.BREAK), 3
_NEVER = np.iinfo(np.int32).max
_DEFINITES = (
    "new_definite_noun",
    "new_definite_opening_noun",
    "new_definite_noun_with_of",
    "new_definite_name",
    "given_definite_noun",
)
_EDITS = ("name", "referent", "date", "connective", "weekday", "speaker")


class Standing(NamedTuple):
    """Where each of some sentences would stand: after those that are `said` and have a lower rank."""

    ranks: Ints
    said: Ints
    """Places among the sentences, in reading order."""
    revisions: Sequence[Revision] = ()
    """For each, once the editor has read them."""


class Given:
    """All that can be worked out before it is known what was said. Each sentence has words."""

    def __init__(self, source: Source, sentences: Ints) -> None:
        corpus, self._space = source.discourse.corpus, source.space
        self._corpus, self._sentences, self._words = corpus, sentences, _Words(source.discourse, sentences)
        self._documents, self._tenses = corpus.spans.document[sentences], tenses(corpus, sentences)
        self._days = days_of(source, self._documents)
        self._leads = corpus.vectors.take(sentences - corpus.position[sentences])
        self._rows = corpus.vectors.take(sentences)
        self._meanings = meanings(source, sentences)
        self._own_work = (
            np.zeros(len(sentences)) if source.papers is None else source.papers.own_work[sentences]
        )
        bounds, targets = source.discourse.links.take(sentences)
        links = Runs(bounds, _places(sentences, targets))
        self._links = {"link": links, "pronoun": links.only(source.discourse.by_pronoun(sentences))}

    def features(self, standing: Standing) -> Features:
        ranks, said, revisions = standing
        sentences, documents, count = self._sentences, self._documents, len(ranks)
        is_said = np.zeros(count + 1, np.bool_)
        is_said[said + 1] = True
        is_next = np.diff(sentences, prepend=-2) == 1
        source_since = np.full(documents[-1] + 1, _NEVER, np.int32)
        np.minimum.at(source_since, documents[said], ranks[said])
        unclear = np.array([each[1:] for each in revisions] or np.zeros((count, 3))).T
        kinds = [[edit.kind for edit in each.edits] for each in revisions] or [[]] * count
        is_first = ranks <= ranks[said].min(initial=_NEVER)
        before = np.append(said, 0)[ranks[said].searchsorted(ranks) - 1]
        goes_on = ~is_first & (documents[before] == documents) & (sentences[before] < sentences)
        return {
            "opens_the_summary": is_first,
            "follows_its_source": goes_on,
            "own_work_out_of_its_paper": self._own_work * ~goes_on,
            **{f"{name}_to_nothing": links.sums(~is_said) > 0 for name, links in self._links.items()},
            "follows_its_neighbour": is_said[:-1] & is_next & (self._corpus.position[sentences] > 0),
            "source_given": source_since[documents] < ranks,
            **self._words.features(ranks, said),
            **{name: row * ~is_first for name, row in self._beside(said[0] if len(said) else 0).items()},
            **dict(zip(Revision._fields[1:], np.minimum(unclear, 2), strict=True)),
            **{f"{kind}_edited": np.array([kind in each for each in kinds]) for kind in _EDITS},
        }

    def _beside(self, opener: int) -> Features:
        """How it compares with the opener. One that was written earlier may tell of a past as if to come."""
        ones = np.zeros(len(self._sentences))
        ones[opener] = 1
        terms, gap = self._rows.column_sums(ones), self._days - self._days[opener]
        gap = np.where(
            np.isnan(gap), np.sign(self._documents - self._documents[opener]), gap
        )  # as if by date
        is_its_source, earlier = self._documents == self._documents[opener], np.log1p(np.maximum(-gap, 0))
        return {
            "source_of_the_opener": is_its_source,
            "like_the_opener": np.sqrt(self._rows.dot(terms)),
            "means_what_the_opener_does": np.einsum("ij,j", self._meanings, self._meanings[opener]),
            "lead_like_the_opener": np.sqrt(self._leads.dot(terms)),
            "source_like_the_openers": self._likeness(self._documents[opener]) * ~is_its_source,
            "before_the_opener": gap < 0,
            "days_before_the_opener": earlier,
            "days_after_the_opener": np.log1p(np.maximum(gap, 0)),
            **{f"{name}_before_the_opener": row * (gap < 0) for name, row in self._tenses.items()},
        }

    def _likeness(self, document: int) -> Doubles:
        """The mean cosine of its source's sentences to this document's, against that of this one's own."""
        owners = self._corpus.spans.document
        if len(self._corpus.documents) == 1:
            return np.zeros(len(self._sentences))
        sums = np.bincount(owners, self._space.reach((owners == document).astype(np.float64)))
        sizes = np.diff(self._corpus.document_bounds)
        likeness: Doubles = np.sqrt(sums[self._documents] / sizes[self._documents] / sizes[document]) * 5
        return likeness.clip(0, 2)


def _places(sentences: Ints, wanted: Ints) -> Ints:
    """Where each is among the sentences, counted from 1, or else 0."""
    places = sentences.searchsorted(wanted)
    return np.where(sentences.take(places, mode="clip") == wanted, places + 1, 0).astype(np.int32)


class _Words:
    """Content words, and among them definite phrases: "the" and the one or two after it."""

    def __init__(self, discourse: Discourse, sentences: Ints) -> None:
        corpus, vocabulary = discourse.corpus, discourse.corpus.vocabulary
        bounds, ids = corpus.tokens.take(sentences)
        owners = np.repeat(np.arange(len(sentences)), np.diff(bounds))
        stems = np.where(vocabulary.forms_of(~vocabulary.is_stop), vocabulary.stem_of, -1)[ids]
        is_name, is_content = discourse.words.shape[ids] != LOWER, stems >= 0
        self._stems, self._owners, self._is_name = stems[is_content], owners[is_content], is_name[is_content]
        self._sizes, self._width = np.bincount(self._owners, minlength=len(sentences)), len(vocabulary.stems)

        groups = discourse.words.group[ids] * (corpus.language.code == "en")
        is_bare = (discourse.words.shape[ids] == CAPITALS) & (np.roll(groups, 1) != _BREAK)
        self._is_acronym = is_bare[is_content]
        at = np.flatnonzero((groups[:-1] == _THE) & is_content[1:] & (owners[1:] == owners[:-1]))
        second = stems.take(at + 2, mode="clip")
        self._definite, self._definite_owners = np.array([stems[at + 1], second]), owners[at]
        has_of = groups.take(at + 2 + (second >= 0), mode="clip") == _OF
        is_early = at - bounds[owners[at]] < _EARLY
        self._kinds = np.where(is_name[at + 1], 3, np.where(has_of, 2, is_early))

    def features(self, ranks: Ints, said: Ints) -> Features:
        count, said_at = len(ranks), np.full(len(ranks), _NEVER, np.int32)
        said_at[said] = ranks[said]
        since = np.full(self._width + 1, _NEVER, np.int32)
        np.minimum.at(since, self._stems, said_at[self._owners])
        is_new = since[self._stems] >= ranks[self._owners]
        given = self._sizes - np.bincount(self._owners, is_new, count)
        is_given = since[self._definite].min(axis=0) < ranks[self._definite_owners]
        cells = np.where(is_given, len(_DEFINITES) - 1, self._kinds) * count + self._definite_owners
        definite: Floats = np.bincount(cells, minlength=len(_DEFINITES) * count).astype(np.float32)
        return {
            "share_of_words_given": given / (self._sizes + 1),
            "nothing_given": given == 0,
            "new_names_and_figures": np.log1p(np.bincount(self._owners, is_new & self._is_name, count)),
            "new_acronyms": np.log1p(np.bincount(self._owners, is_new & self._is_acronym, count)),
            **dict(zip(_DEFINITES, np.minimum(definite, 3).reshape(-1, count), strict=True)),
        }
