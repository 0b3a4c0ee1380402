"""The named features of a sentence that depend on what the summary has said before it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints
from comprehensum_shared.discourse.linear import Records, record
from comprehensum_shared.discourse.words import CAPITALS, LOWER, Group
from comprehensum_shared.editing.editor import Revision
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.reader.excerpt import Excerpt

AFTER_THE_SAID = record(
    """opens_the_summary follows_its_source own_work_out_of_its_paper link_to_nothing pronoun_to_nothing
    follows_its_neighbour source_given share_of_words_given nothing_given new_names_and_figures new_acronyms
    new_definite_noun new_definite_opening_noun new_definite_noun_with_of new_definite_name
    given_definite_noun""",
    np.float32,
)
NEVER = np.iinfo(np.int32).max
_THE, _OF, _BREAK = int(Group.THE), int(Group.OF), int(Group.BREAK)
_EARLY, _MOST_DEFINITES = 3, 3
_AGAINST_THE_OPENER = 12  # features
_EDITS = ("name", "referent", "date", "connective", "weekday", "speaker")


class Standing(NamedTuple):
    """Where each of some sentences would stand: after those that are `said` and have a lower rank."""

    ranks: Ints
    said: Ints
    """Places among the sentences, in reading order."""
    revisions: Sequence[Revision] = ()
    """For each, once the editor has read them."""


_Text = tuple[Runs, Ints, Runs, Flags, Doubles]
"""Of the whole input: tokens, documents, links, which links a pronoun makes, and `Papers.own_work`."""
_Forms = tuple[Ints, Bytes, Bytes]
"""Each form's stem, or -1 if it has no content; its shape; its group."""
_Since = tuple[Ints, Ints, Ints]
"""The rank at which each sentence, each document and each stem is first said."""


class Given:
    """All that can be worked out before it is known what was said."""

    def __init__(self, excerpt: Excerpt) -> None:
        corpus, discourse, papers = excerpt.corpus, excerpt.source.discourse, excerpt.source.papers
        stems = corpus.vocabulary.content_stem
        own_work = np.zeros(len(corpus)) if papers is None else papers.own_work
        self._excerpt, self._by_opener = excerpt, dict[int, Floats]()
        self._text = corpus.tokens, corpus.spans.document, discourse.links, discourse.by_pronoun, own_work
        self._forms = stems, discourse.words.shape, discourse.words.group * (corpus.language.code == "en")

    def features(self, places: Ints, standing: Standing) -> Floats:
        """A row a feature, for the excerpt's sentences at these places."""
        (ranks, said, revisions), corpus = standing, self._excerpt.corpus
        sizes = len(corpus), len(corpus.documents), len(corpus.vocabulary.stems) + 1
        since, rows = [np.full(size, NEVER, np.int32) for size in sizes], np.zeros(len(ranks), AFTER_THE_SAID)
        sentences = self._excerpt.sentences.take(places)
        _read(self._text, self._forms, sentences, ranks, said, (since[0], since[1], since[2]), rows)
        after = rows.view(np.float32).reshape(len(rows), -1).T
        compared = np.zeros((_AGAINST_THE_OPENER, len(ranks)), np.float32)
        if len(said):
            opener = places.item(said[0])
            compared = self._against(opener).take(places, axis=1) * (1 - rows["opens_the_summary"])
        return np.concatenate([after, compared, _revised(revisions, len(ranks))])

    def _against(self, opener: int) -> Floats:
        if opener not in self._by_opener:
            features = _against_the_opener(self._excerpt, opener)
            self._by_opener[opener] = np.array(list(features.values()), np.float32)
        return self._by_opener[opener]


def _against_the_opener(excerpt: Excerpt, opener: int) -> dict[str, Doubles | Flags]:
    """How each compares with the opener. One that was written earlier may tell of a past as if to come."""
    documents, meanings = excerpt.documents, excerpt.meanings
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
        "source_like_the_openers": _likeness(excerpt, documents[opener]) * ~is_its_source,
        "before_the_opener": is_earlier,
        "days_before_the_opener": np.log1p(np.maximum(-gap, 0)),
        "days_after_the_opener": np.log1p(np.maximum(gap, 0)),
        **{f"{name}_before_the_opener": row & is_earlier for name, row in excerpt.tenses.items()},
    }


def _likeness(excerpt: Excerpt, document: int) -> Doubles:
    """The mean cosine of its source's sentences to this document's, against that of this one's own."""
    corpus, documents = excerpt.corpus, excerpt.documents
    if len(corpus.documents) == 1:
        return np.zeros(len(documents))
    owners, sizes = corpus.spans.document, corpus.document_sizes
    sums = np.bincount(owners, excerpt.source.space.reach((owners == document).astype(np.float64)))
    likeness: Doubles = np.minimum(np.sqrt(sums[documents] / sizes[documents] / sizes[document]) * 5, 2)
    return likeness


def _revised(revisions: Sequence[Revision], count: int) -> Floats:
    """A row for each thing that is left unclear, then for each of `_EDITS`. Most sentences have none."""
    unclear = 3
    table = np.zeros((unclear + len(_EDITS), count), np.float32)
    for place, revision in enumerate(revisions):
        if any(counts := (revision.bare_names, revision.loose_words, revision.loose_times)):
            table[:unclear, place] = counts
        for edit in revision.edits:
            if edit.kind in _EDITS:
                table[unclear + _EDITS.index(edit.kind), place] = 1
    return np.minimum(table, 2)


@subkernel
def _read_words(ids: Ints, forms: _Forms, since: Ints, rank: int, row: Any) -> None:
    """Its content words, and among them definite phrases: "the" and the one or two after it."""
    stems, shapes, groups = forms
    words = given = names = acronyms = 0
    for at in range(len(ids)):
        stem, shape, last = stems[ids[at]], shapes[ids[at]], len(ids) - 1
        if stem < 0:
            continue
        is_new, before = since[stem] >= rank, groups[ids[at - 1]] if at else 0
        words, given, names = words + 1, given + (not is_new), names + (is_new & (shape != LOWER))
        acronyms += is_new & (shape == CAPITALS) & (before != _BREAK)
        if before != _THE:
            continue
        second = stems[ids[min(at + 1, last)]]
        if not is_new or since[second] < rank:
            row.given_definite_noun += row.given_definite_noun < _MOST_DEFINITES
        elif shape != LOWER:
            row.new_definite_name += row.new_definite_name < _MOST_DEFINITES
        elif groups[ids[min(at + 1 + (second >= 0), last)]] == _OF:
            row.new_definite_noun_with_of += row.new_definite_noun_with_of < _MOST_DEFINITES
        elif at <= _EARLY:
            row.new_definite_opening_noun += row.new_definite_opening_noun < _MOST_DEFINITES
        else:
            row.new_definite_noun += row.new_definite_noun < _MOST_DEFINITES
    row.share_of_words_given, row.nothing_given = given / (words + 1), given == 0
    row.new_names_and_figures, row.new_acronyms = math.log(1.0 + names), math.log(1.0 + acronyms)


@kernel
def _read(
    text: _Text, forms: _Forms, sentences: Ints, ranks: Ints, said: Ints, since: _Since, rows: Records
) -> None:
    tokens, documents, links, by_pronoun, own_work = text
    (stems, _, _), (of_sentence, of_document, of_stem) = forms, since
    for step in range(len(said) - 1, -1, -1):
        sentence, rank = sentences[said[step]], ranks[said[step]]
        of_sentence[sentence] = of_document[documents[sentence]] = rank
        for token in range(tokens.bounds[sentence], tokens.bounds[sentence + 1]):
            of_stem[stems[tokens.ids[token]]] = rank
    of_stem[-1] = NEVER
    for place in range(len(rows)):
        row, sentence, rank, earlier, later = rows[place], sentences[place], ranks[place], 0, len(said)
        while earlier < later:  # how many are said before it
            middle = (earlier + later) >> 1
            earlier, later = (middle + 1, later) if ranks[said[middle]] < rank else (earlier, middle)
        before, document = sentences[said[earlier - 1]] if earlier else sentence, documents[sentence]
        goes_on = (before < sentence) & (documents[before] == document)
        row.opens_the_summary, row.follows_its_source = earlier == 0, goes_on
        row.own_work_out_of_its_paper = 0 if goes_on else own_work[sentence]
        row.source_given = of_document[document] < rank
        if sentence and documents[sentence - 1] == document:
            row.follows_its_neighbour = of_sentence[sentence - 1] < NEVER
        for link in range(links.bounds[sentence], links.bounds[sentence + 1]):
            if of_sentence[links.ids[link]] == NEVER:
                row.link_to_nothing = 1
                if by_pronoun[link]:
                    row.pronoun_to_nothing = 1
        _read_words(
            tokens.ids[tokens.bounds[sentence] : tokens.bounds[sentence + 1]], forms, of_stem, rank, row
        )
