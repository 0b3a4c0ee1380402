"""The named features of a sentence that depend on what the summary has said before it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.discourse.words import CAPITALS, LOWER, Group
from comprehensum_shared.editing.editor import Revision
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.reader.excerpt import Excerpt
from comprehensum_shared.signals.reader.features import Features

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
_REVISED = (*Revision._fields[1:], *(f"{kind}_edited" for kind in _EDITS))


class Standing(NamedTuple):
    """Where each of some sentences would stand: after those that are `said` and have a lower rank."""

    ranks: Ints
    said: Ints
    """Places among the sentences, in reading order."""
    revisions: Sequence[Revision] = ()
    """For each, once the editor has read them."""


class Given:
    """All that can be worked out before it is known what was said."""

    def __init__(self, excerpt: Excerpt) -> None:
        source, sentences = excerpt.source, excerpt.sentences
        self._excerpt, self._words, self._besides = excerpt, _Words(excerpt), dict[int, Features]()
        self._is_next = excerpt.position > 0
        self._is_next[1:] &= sentences[1:] - sentences[:-1] == 1
        self._own_work = (
            np.zeros(len(sentences)) if source.papers is None else source.papers.own_work[sentences]
        )
        bounds, targets = source.discourse.links.take(sentences)
        links = Runs(bounds, _places(sentences, targets))
        self._links = {"link": links, "pronoun": links.only(source.discourse.by_pronoun(sentences))}

    def features(self, standing: Standing) -> Features:
        ranks, said, revisions = standing
        sentences, documents, said_at = self._excerpt.sentences, self._excerpt.documents, ranks[said]
        is_unsaid = np.ones(len(ranks) + 1)
        is_unsaid[said + 1] = 0
        source_since = np.full(documents[-1] + 1, _NEVER, np.int32)
        np.minimum.at(source_since, documents[said], said_at)
        is_first = ranks <= said_at.min(initial=_NEVER)
        before = np.concatenate([said, [0]])[said_at.searchsorted(ranks) - 1]
        goes_on = ~is_first & (documents[before] == documents) & (sentences[before] < sentences)
        if (opener := said.item(0) if len(said) else 0) not in self._besides:
            self._besides[opener] = self._beside(opener)
        beside = self._besides[opener]
        return {
            "opens_the_summary": is_first,
            "follows_its_source": goes_on,
            "own_work_out_of_its_paper": self._own_work * ~goes_on,
            **{f"{name}_to_nothing": links.sums(is_unsaid) > 0 for name, links in self._links.items()},
            "follows_its_neighbour": (is_unsaid[:-1] == 0) & self._is_next,
            "source_given": source_since[documents] < ranks,
            **self._words.features(ranks, said),
            **dict(zip(beside, np.array(list(beside.values()), np.float32) * ~is_first, strict=True)),
            **dict(zip(_REVISED, _revised(revisions, len(ranks)), strict=True)),
        }

    def _beside(self, opener: int) -> Features:
        """How it compares with the opener. One that was written earlier may tell of a past as if to come."""
        excerpt, documents, meanings = self._excerpt, self._excerpt.documents, self._excerpt.meanings
        terms, own = np.zeros(excerpt.vectors.width), excerpt.vectors.row(opener)
        terms[excerpt.vectors.columns[own]] = excerpt.vectors.values[own]
        gap = excerpt.days - excerpt.days[opener]
        gap = np.where(np.isnan(gap), np.sign(documents - documents[opener]), gap)  # as if by date
        is_its_source, is_earlier = documents == documents[opener], gap < 0
        return {
            "source_of_the_opener": is_its_source,
            "like_the_opener": np.sqrt(excerpt.vectors.dot(terms)),
            "means_what_the_opener_does": np.einsum("ij,j", meanings, meanings[opener]),
            "lead_like_the_opener": np.sqrt(excerpt.leads.dot(terms)),
            "source_like_the_openers": self._likeness(documents[opener]) * ~is_its_source,
            "before_the_opener": is_earlier,
            "days_before_the_opener": np.log1p(np.maximum(-gap, 0)),
            "days_after_the_opener": np.log1p(np.maximum(gap, 0)),
            **{f"{name}_before_the_opener": row & is_earlier for name, row in excerpt.tenses.items()},
        }

    def _likeness(self, document: int) -> Doubles:
        """The mean cosine of its source's sentences to this document's, against that of this one's own."""
        corpus, documents = self._excerpt.corpus, self._excerpt.documents
        if len(corpus.documents) == 1:
            return np.zeros(len(documents))
        owners, sizes = corpus.spans.document, corpus.document_bounds[1:] - corpus.document_bounds[:-1]
        sums = np.bincount(owners, self._excerpt.source.space.reach((owners == document).astype(np.float64)))
        likeness: Doubles = np.minimum(np.sqrt(sums[documents] / sizes[documents] / sizes[document]) * 5, 2)
        return likeness


def _revised(revisions: Sequence[Revision], count: int) -> Doubles:
    """A row for each of `_REVISED`. Most sentences have nothing in any."""
    table, unclear = np.zeros((len(_REVISED), count)), len(_REVISED) - len(_EDITS)
    for place, revision in enumerate(revisions):
        if any(revision[1:]):
            table[:unclear, place] = revision[1:]
        for edit in revision.edits:
            if edit.kind in _EDITS:
                table[unclear + _EDITS.index(edit.kind), place] = 1
    return np.minimum(table, 2)


def _places(sentences: Ints, wanted: Ints) -> Ints:
    """Where each is among the sentences, counted from 1, or else 0."""
    places = sentences.searchsorted(wanted)
    return np.where(sentences.take(places, mode="clip") == wanted, places + 1, 0).astype(np.int32)


class _Words:
    """Content words, and among them definite phrases: "the" and the one or two after it."""

    def __init__(self, excerpt: Excerpt) -> None:
        vocabulary, (bounds, ids), count = excerpt.corpus.vocabulary, excerpt.tokens, len(excerpt.sentences)
        owners = np.arange(count).repeat(bounds[1:] - bounds[:-1])
        stems = np.where(vocabulary.is_content, vocabulary.stem_of, -1).take(ids)
        is_name, is_content = excerpt.shapes != LOWER, stems >= 0
        content, groups = is_content.nonzero()[0], excerpt.groups * (excerpt.corpus.language.code == "en")
        self._stems, self._owners = stems[content].astype(np.intp), owners[content]
        self._is_name = is_name[content]
        self._sizes, self._width = np.bincount(self._owners, minlength=count), len(vocabulary.stems)
        self._is_acronym = (excerpt.shapes[content] == CAPITALS) & (groups[content - 1] != _BREAK)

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
