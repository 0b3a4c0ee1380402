"""The named features of a sentence that tell what a reader would make of it in a summary."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.discourse.words import CAPITALIZED, CAPITALS, DIGITS, LOWER, SYMBOL, Group
from comprehensum_shared.kernels.matching import summed, unit
from comprehensum_shared.kernels.sparse import similarity_by_row, spread
from comprehensum_shared.signals.meaning import Meaning
from comprehensum_shared.signals.quality import SOUND
from comprehensum_shared.signals.reader.papers import PAPER_FEATURES, Papers
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import WEEKDAYS, word_set
from comprehensum_shared.text.punctuation import ENDINGS

Features = dict[str, NDArray[Any]]

_YARDSTICK = 400  # sentences of a large input, against whose mean the others are measured
_DEEPEST, _MIDDLE = 60, 10
_SHORT, _LONG = 10, 30
_OPENING_GROUPS = (
    "HE SHE IT THEY THIS THAT SUCH THE CONJUNCTION TRANSITION ADVERBIAL SUBORDINATOR IDIOM_OPENER INDEFINITE "
    "SPEAKER QUESTION QUOTE"
)
_QUOTES = frozenset('"“”')
_TENSES = {
    name: word_set(words)
    for name, words in {
        "foresees": "will would expected scheduled plans due soon next hopes waiting preparing proposed",
        "says_now": "now still currently yet remains remain continues continue latest",
        "present": "is are has have says",
        "names_a_day": " ".join(["today yesterday tomorrow tonight", *WEEKDAYS]),
    }.items()
}
_GROUPS = {
    "has": np.arange(1, len(Group)),
    "opens_with": np.array([Group[name] for name in _OPENING_GROUPS.split()]),
}
_GOES_ON = np.isin(
    list(Group), [Group.HE, Group.SHE, Group.THEY, Group.SUCH, Group.CONJUNCTION, Group.TRANSITION]
)
_GROUP_NAMES = [f"{kind}_{Group(group).name.lower()}" for kind, each in _GROUPS.items() for group in each]


class Source(NamedTuple):
    """The signals that the features are made from."""

    discourse: Discourse
    space: Space
    independence: Floats | None
    internal: Flags
    quality: Bytes
    meaning: Meaning
    papers: Papers | None


def describe(source: Source, sentences: Ints) -> tuple[list[str], Floats]:
    """The names, and a row for each. The sentences are in ascending order, and each has words.

    The last rows are those of papers. For other input they are 0, and have no names.
    """
    corpus = source.discourse.corpus
    sample = spread(len(corpus), _YARDSTICK)
    sample = sample[corpus.has_words[sample]]
    rows = np.union1d(sentences, sample)
    places, yardstick = rows.searchsorted(sentences), rows.searchsorted(sample if len(sample) else rows)
    content = _content(corpus, source.meaning, rows, yardstick)
    features = {
        **_place(source.discourse, sentences),
        **{name: column[places] for name, column in content.items()},
        **_form(source, sentences),
        **_setting(source, sentences),
    }
    groups = _groups(source.discourse, sentences)
    of_papers = {} if source.papers is None else source.papers.features(sentences, source.meaning.telling)
    table = [
        *features.values(),
        *groups,
        *(of_papers.values() or [np.zeros((PAPER_FEATURES, len(sentences)))]),
    ]
    return [*features, *_GROUP_NAMES, *of_papers], np.vstack(table, dtype=np.float32)


def _place(discourse: Discourse, sentences: Ints) -> Features:
    """A retrieved passage may be cut from mid-source. Its "However," shows that it is no lead."""
    corpus, paragraph = discourse.corpus, discourse.corpus.spans.paragraph
    goes_on = _GOES_ON[discourse.words.group[corpus.tokens.ids[corpus.tokens.bounds[sentences]]]]
    is_cut = goes_on & (corpus.position[sentences] == 0) & (corpus.language.code == "en")
    position = np.where(is_cut, _MIDDLE, corpus.position[sentences])
    sizes = np.diff(corpus.document_bounds)[corpus.spans.document[sentences]]
    depth, is_alone = np.log1p(np.minimum(position, _DEEPEST)), len(corpus.documents) == 1
    return {
        "opens_its_document": position == 0,
        "near_the_top": np.exp(-position / 4),
        "depth": depth,
        "depth_in_the_only_document": depth * is_alone,
        "one_document": np.full(len(sentences), is_alone),
        "share_of_the_way_down": np.minimum(position / sizes, 1),
        "opens_a_paragraph": (position == 0) | (paragraph[sentences] != paragraph[sentences - 1]),
    }


def _content(corpus: Corpus, meaning: Meaning, rows: Ints, yardstick: NDArray[np.intp]) -> Features:
    terms, words = corpus.terms, np.maximum(corpus.sizes.words[rows], 1)
    counts = terms.counts.take(rows)
    held, starts = counts.columns, counts.bounds[:-1]
    is_content, is_word = ~terms.is_stop[held], held < terms.stems
    stems, holders = terms.left[held], corpus.term_holders[held]
    is_subject, others, telling = is_content & is_word, np.log(holders), meaning.telling[stems] * is_word
    by_entry = (
        is_subject,
        is_subject & (holders == 1),
        is_subject * others,
        (is_content & ~is_word) * others,
        is_content * np.sqrt(holders - 1),
        telling,
        telling * meaning.to_input[stems],
        telling * meaning.to_openings[stems],
    )
    subjects, lone, common, phrases, shared, told, to_input, to_openings = np.add.reduceat(
        np.array(by_entry, np.float64), starts, axis=1
    )

    def relative(values: Doubles) -> Doubles:
        return np.log(values / max(float(values[yardstick].mean()), 1e-9) + 0.2)

    def standard(values: Doubles) -> Doubles:
        usual = values[yardstick]
        scores: Doubles = (values - usual.mean()) / (usual.std() + 1e-9)
        return scores.clip(-4, 4)

    return {
        "content_words": subjects / words,
        "words_used_once": lone / (subjects + 1),
        "common_words": standard(common / (subjects + 2)),
        "common_phrases": relative(phrases / (words + 5)),
        "shared_content": relative(shared),
        "centrality": relative(corpus.vectors.take(rows).dot(corpus.vectors.column_sums())),
        "telling_words": standard(told / words),
        "meaning_of_the_input": standard(to_input / (told + 1e-9)),
        "meaning_of_the_input_in_all": standard(to_input),
        "meaning_of_the_openings": standard(to_openings / (told + 1e-9)),
    }


def _form(source: Source, sentences: Ints) -> Features:
    discourse, corpus = source.discourse, source.discourse.corpus
    (bounds, ids), words = corpus.tokens.take(sentences), corpus.sizes.words[sentences]
    shapes, last = discourse.words.shape[ids], ids[bounds[1:] - 1].tolist()
    kinds = np.array([SYMBOL, CAPITALIZED, CAPITALS, DIGITS])[:, None]
    marks, capitalized, capitals, digits = np.add.reduceat(shapes == kinds, bounds[:-1], 1) / np.diff(bounds)
    is_quote, is_double_quote = (
        discourse.words.group[ids] == Group.QUOTE,
        corpus.vocabulary.forms_among(_QUOTES),
    )
    endings = [corpus.vocabulary.forms[form] for form in last]
    return {
        "length": np.log1p(words),
        "short": words < _SHORT,
        "long": np.clip(words - _LONG, 0, 2 * _LONG) / _SHORT,
        "marks": marks,
        "capitalized": capitalized,
        "capitals": capitals,
        "digits": digits,
        "has_a_figure": digits > 0,
        "opens_in_lower_case": shapes[bounds[:-1]] == LOWER,
        "finished": np.array([ending in ENDINGS for ending in endings]),
        "asks": np.array([ending in "?？" for ending in endings]),
        "leads_in": np.array([ending == ":" for ending in endings]),
        "opens_with_a_mark": (shapes[bounds[:-1]] == SYMBOL) & ~is_quote[bounds[:-1]],
        "half_a_quotation": np.add.reduceat(is_double_quote[ids], bounds[:-1], dtype=np.int32) % 2,
        "sound": source.quality[sentences] == SOUND,
        "of_its_own_paper": source.internal[sentences],
        "points_outside": discourse.pointing[sentences],
        "needs_more_than_its_links": discourse.risk[sentences],
        "has_links": np.diff(discourse.links.bounds)[sentences] > 0,
        "stands_alone": np.full(len(words), 0.7)
        if source.independence is None
        else source.independence[sentences],
    }


def _setting(source: Source, sentences: Ints) -> Features:
    """Its source among the others. What an early report calls "now" or foresees, a later one overtakes."""
    corpus, documents = source.discourse.corpus, source.discourse.corpus.spans.document
    sizes, own = np.maximum(np.diff(corpus.document_bounds), 1), documents[sentences]
    reach = np.bincount(documents, source.space.reach(1 / sizes[documents]), len(sizes)) / sizes / len(sizes)
    days, every = days_of(source, own), np.sort(days_of(source, spread(len(sizes), _YARDSTICK)))
    dated, is_undated = every[~np.isnan(every)], np.isnan(days) & (len(sizes) > 1)
    overtaken = 1 - dated.searchsorted(days, "right") / len(dated) if len(dated) else np.zeros(len(own))
    leads = corpus.vectors.take(sentences - corpus.position[sentences])
    to_lead = similarity_by_row(corpus.vectors.take(sentences), leads) * (corpus.position[sentences] > 0)
    found = tenses(corpus, sentences)
    return {
        "typical_source": np.log(reach[own] / max(reach.mean(), 1e-9) + 0.2),
        "like_its_lead": np.sqrt(to_lead),
        "undated": is_undated,
        "later_sources": overtaken,
        "days_covered": np.full(len(own), np.log1p(np.ptp(dated)) / 4 if len(dated) else 0),
        **found,
        **{f"{name}_and_later_sources": row * overtaken for name, row in found.items()},
        **{f"{name}_and_undated": row * is_undated for name, row in found.items()},
    }


def tenses(corpus: Corpus, sentences: Ints) -> Features:
    tokens, is_english = corpus.tokens.take(sentences), corpus.language.code == "en"
    return {
        name: (tokens.sums(corpus.vocabulary.forms_among(words)) > 0) & is_english
        for name, words in _TENSES.items()
    }


def meanings(source: Source, sentences: Ints) -> Floats:
    """A vector of length 1 for each."""
    corpus = source.discourse.corpus
    words = source.space.word_vectors(corpus)
    return unit(summed(corpus.tokens.take(sentences), words, np.ones(len(words), np.float32)))


def days_of(source: Source, documents: Ints) -> Doubles:
    """Each one's date, as a number of days, or NaN. Papers count as undated: none overtakes another."""
    if source.papers is not None:
        return np.full(len(documents), np.nan)
    corpus = source.discourse.corpus
    dates = np.array([corpus.documents[each].date for each in documents.tolist()], "datetime64[D]")
    return np.where(np.isnat(dates), np.nan, dates.astype(np.int64))


def _groups(discourse: Discourse, sentences: Ints) -> tuple[Flags, Flags]:
    """Which classes of English words each sentence has, and which it opens with."""
    bounds, ids = discourse.corpus.tokens.take(sentences)
    groups = discourse.words.group[ids].astype(np.int64) * (discourse.corpus.language.code == "en")
    held = np.bitwise_or.reduceat(1 << groups, bounds[:-1])
    return held >> _GROUPS["has"][:, None] & 1 > 0, groups[bounds[:-1]] == _GROUPS["opens_with"][:, None]
