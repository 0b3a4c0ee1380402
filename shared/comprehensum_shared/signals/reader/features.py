"""The named features of a sentence that tell what a reader would make of it in a summary."""

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, union
from comprehensum_shared.discourse.words import CAPITALIZED, CAPITALS, DIGITS, LOWER, SYMBOL, Group
from comprehensum_shared.kernels.sparse import Runs, similarity_by_row, spread
from comprehensum_shared.signals import Features
from comprehensum_shared.signals.meaning import Meaning
from comprehensum_shared.signals.quality import SOUND
from comprehensum_shared.signals.reader.excerpt import Excerpt
from comprehensum_shared.signals.reader.long_documents import LONG_FEATURES, long_features
from comprehensum_shared.signals.reader.papers import PAPER_FEATURES
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import DOUBLE_QUOTES, ENDINGS

_YARDSTICK = 400  # sentences of a large input, against whose mean the others are measured
_DEEPEST, _MIDDLE = 60, 10
_SHORT, _LONG = 10, 30
_OPENING_GROUPS = (
    "HE SHE IT THEY THIS THAT SUCH THE CONJUNCTION TRANSITION ADVERBIAL SUBORDINATOR IDIOM_OPENER INDEFINITE "
    "SPEAKER QUESTION QUOTE"
)
_GROUPS = {
    "has": np.arange(1, len(Group)),
    "opens_with": np.array([Group[name] for name in _OPENING_GROUPS.split()]),
}
_GOES_ON = np.isin(
    list(Group), [Group.HE, Group.SHE, Group.THEY, Group.SUCH, Group.CONJUNCTION, Group.TRANSITION]
)
_GROUP_NAMES = [f"{kind}_{Group(group).name.lower()}" for kind, each in _GROUPS.items() for group in each]


def describe(excerpt: Excerpt) -> tuple[list[str], Floats]:
    """The names, and a row for each.

    The last rows are those of papers, and of long documents. For other input they are 0, and have no names.
    """
    source, corpus, sentences = excerpt.source, excerpt.corpus, excerpt.sentences
    sample = spread(len(corpus), _YARDSTICK)
    sample = sample[corpus.has_words[sample]]
    rows = union(sentences, sample)
    places, yardstick = rows.searchsorted(sentences), rows.searchsorted(sample if len(sample) else rows)
    content = _content(corpus, source.meaning, rows, yardstick)
    features = {
        **_place(excerpt),
        **{name: column[places] for name, column in content.items()},
        **_form(excerpt),
        **_setting(excerpt),
    }
    blocks = [np.array(list(features.values()), np.float32), *_groups(excerpt)]
    of_papers = {} if source.papers is None else source.papers.features(sentences, source.meaning.telling)
    of_long = {} if source.structure is None else long_features(excerpt, source.structure)
    for block, size in ((of_papers, PAPER_FEATURES), (of_long, LONG_FEATURES)):
        blocks.append(np.array(list(block.values())) if block else np.zeros((size, len(sentences))))
    return [*features, *_GROUP_NAMES, *of_papers, *of_long], np.concatenate(blocks, dtype=np.float32)


def _place(excerpt: Excerpt) -> Features:
    """A retrieved passage may be cut from mid-source. Its "However," shows that it is no lead."""
    corpus, sentences, paragraph = excerpt.corpus, excerpt.sentences, excerpt.corpus.spans.paragraph
    goes_on = _GOES_ON[excerpt.groups[excerpt.tokens.bounds[:-1]]]
    is_cut = goes_on & (excerpt.position == 0) & (corpus.language.code == "en")
    position = np.where(is_cut, _MIDDLE, excerpt.position)
    sizes = corpus.document_sizes[excerpt.documents]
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
    bounds, held = terms.counts.take(rows)[:2]
    is_content, holders = ~terms.is_stop.take(held), corpus.term_holders.take(held)
    others = np.where(is_content, holders - 1.0, 0)
    common_terms, shared = (np.add.reduceat(scale(others), bounds[:-1]) for scale in (np.log1p, np.sqrt))
    stems = Runs(bounds, np.minimum(held, terms.stems))  # a bigram counts for nothing
    is_subject, holders = ~terms.is_stop[: terms.stems], corpus.term_holders[: terms.stems]
    by_stem, telling = np.zeros((6, terms.stems + 1)), meaning.telling
    by_stem[:3, :-1] = is_subject, is_subject & (holders == 1), is_subject * np.log(holders)
    by_stem[3:, :-1] = telling, telling * meaning.to_input, telling * meaning.to_openings
    subjects, lone, common, told, to_input, to_openings = map(stems.sums, by_stem)

    def mean(values: Doubles) -> float:
        return float(values.take(yardstick).sum()) / len(yardstick)

    def relative(values: Doubles) -> Doubles:
        return np.log(values / max(mean(values), 1e-9) + 0.2)

    def standard(values: Doubles) -> Doubles:
        values = values - mean(values)
        scores: Doubles = values / (mean(values**2) ** 0.5 + 1e-9)
        return scores.clip(-4, 4)

    return {
        "content_words": subjects / words,
        "words_used_once": lone / (subjects + 1),
        "common_words": standard(common / (subjects + 2)),
        "common_phrases": relative(np.maximum(common_terms - common, 0) / (words + 5)),
        "shared_content": relative(shared),
        "centrality": relative(corpus.vectors.take(rows).dot(corpus.vectors.column_sums())),
        "telling_words": standard(told / words),
        "meaning_of_the_input": standard(to_input / (told + 1e-9)),
        "meaning_of_the_input_in_all": standard(to_input),
        "meaning_of_the_openings": standard(to_openings / (told + 1e-9)),
    }


def _form(excerpt: Excerpt) -> Features:
    source, corpus, sentences, shapes = excerpt.source, excerpt.corpus, excerpt.sentences, excerpt.shapes
    discourse, bounds, words = source.discourse, excerpt.tokens.bounds, corpus.sizes.words[sentences]
    kinds = np.array([SYMBOL, CAPITALIZED, CAPITALS, DIGITS])[:, None]
    marks, capitalized, capitals, digits = np.add.reduceat(shapes == kinds, bounds[:-1], 1) / np.diff(bounds)
    is_quote = excerpt.groups == int(Group.QUOTE)
    is_double_quote = corpus.vocabulary.forms_among(DOUBLE_QUOTES)
    stands_alone = np.full(len(words), 0.7) if source.independence is None else source.independence[sentences]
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
        "finished": corpus.ends_with(ENDINGS)[sentences],
        "asks": corpus.ends_with("?？")[sentences],
        "leads_in": corpus.ends_with(":")[sentences],
        "opens_with_a_mark": (shapes[bounds[:-1]] == SYMBOL) & ~is_quote[bounds[:-1]],
        "half_a_quotation": excerpt.tokens.sums(is_double_quote) % 2,
        "sound": source.quality[sentences] == SOUND,
        "of_its_own_paper": discourse.internal[sentences],
        "points_outside": discourse.pointing[sentences],
        "needs_more_than_its_links": discourse.risk[sentences],
        "has_links": np.diff(discourse.links.bounds)[sentences] > 0,
        "stands_alone": stands_alone,
    }


def _setting(excerpt: Excerpt) -> Features:
    """Its source among the others. What an early report calls "now" or foresees, a later one overtakes."""
    source, corpus, documents = excerpt.source, excerpt.corpus, excerpt.corpus.spans.document
    sizes, own = np.maximum(corpus.document_sizes, 1), excerpt.documents
    reach = np.bincount(documents, source.space.reach(1 / sizes[documents]), len(sizes)) / sizes / len(sizes)
    days, every = excerpt.days, np.sort(excerpt.days_of(spread(len(sizes), _YARDSTICK).tolist()))
    dated, is_undated = every[~np.isnan(every)], np.isnan(days) & (len(sizes) > 1)
    overtaken = 1 - dated.searchsorted(days, "right") / len(dated) if len(dated) else np.zeros(len(own))
    to_lead = similarity_by_row(excerpt.vectors, excerpt.leads) * (excerpt.position > 0)
    found = excerpt.tenses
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


def _groups(excerpt: Excerpt) -> tuple[Flags, Flags]:
    """Which classes of English words each sentence has, and which it opens with."""
    bounds, is_english = excerpt.tokens.bounds, excerpt.corpus.language.code == "en"
    groups = excerpt.groups.astype(np.int64) * is_english
    held = np.bitwise_or.reduceat(1 << groups, bounds[:-1])
    return held >> _GROUPS["has"][:, None] & 1 > 0, groups[bounds[:-1]] == _GROUPS["opens_with"][:, None]
