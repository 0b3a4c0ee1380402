"""Which sentences of a long document are its running prose."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags
from comprehensum_shared.discourse.statements import Statements
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import ENDINGS, STOPS

_LEAST_WORDS = 0.35  # of its tokens, or it is a citation or a formula
_NOT_PROSE = 0.3
_HEAD = 10  # sentences: among the first so many, a dateline is the document's own
_RUNS_ON = frozenset({"and", "or", "but", "which", "where", "of", "to", "then", "Let"})
_QUOTES, _UNSTATED = frozenset('"“„«'), frozenset("?!？！\ufffd")


class Prose(NamedTuple):
    is_prose: Flags
    """It is a whole statement: no label, lead-in, question, scrap of a list or garbled line."""
    opens: Flags
    """It is prose, and opens a paragraph that is not a quotation."""
    is_quotation: Flags
    is_dateline: Flags
    fitness: Doubles
    """0 for boilerplate and cross-references, and lower for what shares their paragraph or is not prose."""


def prose(corpus: Corpus, says: Statements, is_sound: Flags) -> Prose:
    paragraph, vocabulary, tokens = corpus.spans.paragraph, corpus.vocabulary, corpus.tokens
    lengths, firsts = np.bincount(paragraph)[paragraph], tokens.ids.take(tokens.bounds[:-1], mode="clip")
    is_dateline = says.dateline & (corpus.position < _HEAD)
    is_junk = says.boilerplate | says.pointer | _has_few_words(corpus)
    is_prose = is_sound & ~is_junk & _is_finished(corpus, lengths == 1) & ~_is_title(corpus)
    is_prose &= tokens.sums(vocabulary.forms_among(_UNSTATED)) == 0
    is_prose &= ~vocabulary.forms_among(_RUNS_ON)[firsts]
    is_quotation = vocabulary.forms_among(_QUOTES)[firsts]
    opens = is_prose & (np.diff(paragraph, prepend=-1) > 0) & ~is_quotation
    junk_share = np.bincount(paragraph, is_junk & is_sound)[paragraph] / lengths
    fitness = np.where(is_prose, 1, _NOT_PROSE) * ~is_junk * (1 - junk_share)
    return Prose(is_prose, opens, is_quotation, is_dateline, fitness * ~is_dateline)


def _has_few_words(corpus: Corpus) -> Flags:
    vocabulary = corpus.vocabulary
    is_word = vocabulary.forms_of(~vocabulary.is_figure)
    if corpus.language.code == "en":
        is_word &= np.fromiter(map(len, vocabulary.forms), np.int32) > 1
    return corpus.tokens.sums(is_word) < _LEAST_WORDS * np.diff(corpus.tokens.bounds)


def _is_title(corpus: Corpus) -> Flags:
    """As a heading that runs into its paragraph is: "The Need for Backups."."""
    forms = corpus.vocabulary.forms
    is_lower = np.fromiter((len(form) > 2 and not form[0].isupper() for form in forms), np.bool_, len(forms))
    is_lower &= corpus.vocabulary.is_content & corpus.vocabulary.forms_of(~corpus.vocabulary.is_figure)
    found: Flags = (corpus.tokens.sums(is_lower) == 0) & (corpus.language.code == "en")
    return found


def _is_finished(corpus: Corpus, is_a_paragraph: Flags) -> Flags:
    bounds, ids = corpus.tokens
    last_two = ids.take([bounds[1:] - 1, bounds[1:] - 2], mode="clip")
    is_stop = corpus.vocabulary.forms_among(frozenset(STOPS))
    stops: Flags = corpus.ends_with(ENDINGS) & is_stop[last_two].any(axis=0)
    if stops.mean() < 0.5:  # notes and slides do without
        return ~corpus.ends_with(":")
    # The last item of a list may have the stop that the others lack.
    is_item = is_a_paragraph & ~stops
    stops[2:] &= ~(is_item[:-2] & is_item[1:-1] & is_a_paragraph[2:])
    return stops
