"""Sentences that make sense only inside their own paper: "Section 3 describes", "our method"."""

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.discourse.academic import PhraseFinder, forms_in
from comprehensum_shared.text.corpus import Corpus

# Hardly found outside a paper, so these show that a document is one.
_SURE = """PAPER (?<= IN THIS PAPER) COMMA? WE | WORK (?<= IN THIS WORK) COMMA WE
    | PAPER (?<= THIS PAPER) DESCRIBES | PAPER (?<= THE PRESENT PAPER) | PAPER WORD ORGANIZED AS FOLLOWS
    | SECTION DOT? NUMBER (?: DOT NUMBER)? DESCRIBES | FIGURE DOT? NUMBER (?: DOT NUMBER)? DESCRIBES
    | SEE IN? (?: SECTION | FIGURE) DOT? NUMBER"""
_CITATION = "ET AL | YEAR (?<= NAME COMMA YEAR) (?: CLOSE | SEMICOLON)"
_CLAIM = "WE WORD? (?: PROPOSE | PRESENT | SHOW) | OUR (?: METHOD | RESULTS) | EMPIRICAL RESULTS SHOW"
# Each of the above has one of these. Few sentences do.
_IN_EVERY_CUE = "PAPER SECTION FIGURE ET YEAR WE OUR EMPIRICAL"
# In a speech, a review or the news, these are ordinary words.
_ITS_PARTS = """THIS SECTION | REST OF THE (?: PAPER | WORK) | SECTION OF THE (?: PAPER | WORK)
    | THE NEXT (?: SECTION | FIGURE | EXAMPLE) | THE (?: SECTION | FIGURE) BELOW | SECTION DOT? NUMBER
    | FIGURE DOT? NUMBER | SECTION NAME | EXAMPLE OPEN? NUMBER | IN OPEN NUMBER CLOSE
    | DESCRIBED BELOW | SEE BELOW | PROPOSED BELOW | THE BELOW | ORGANIZED AS FOLLOWS"""
_INSIDE_PAPERS = f"""WE | OUR | THIS (?: PAPER | WORK) | THE PAPER | THE PRESENT (?: PAPER | WORK)
    | {_ITS_PARTS} | THE PROPOSED
    | EMPIRICAL RESULTS SHOW | DOT THE? (?: RESULTS | METHOD) SHOW | DOT EMPIRICAL RESULTS"""
# How many sentences one cue vouches for. The news may cite a book, and a speech may propose something.
_SURE_SPAN, _CITATION_SPAN, _CLAIM_SPAN = 100, 20, 10


def refers_to_own_paper(corpus: Corpus) -> Flags:
    """Which sentences speak of their own paper: its authors, its parts or its results."""
    document, sizes = corpus.spans.document, corpus.document_sizes
    cued = corpus.numbers[corpus.tokens.sums(forms_in(corpus.vocabulary, _IN_EVERY_CUE)) > 0]
    holders = PhraseFinder(corpus.vocabulary, corpus.tokens.take(cued)).holders
    sure, citations, claims = (cued.take(holders(phrase)) for phrase in (_SURE, _CITATION, _CLAIM))
    found = ((sure, _SURE_SPAN), (citations, _CITATION_SPAN), (claims, _CLAIM_SPAN))
    is_paper = sum(span * np.bincount(document[at], minlength=len(sizes)) for at, span in found) > sizes
    if is_paper.sum() > max(1, np.count_nonzero(sizes) / 3):  # among papers, a text with no cue is one too
        is_paper[:] = True
    flags = np.zeros(len(corpus), np.bool_)
    if is_paper.any():
        of_papers = corpus.numbers[is_paper.take(document)]
        finder = PhraseFinder(corpus.vocabulary, corpus.tokens.take(of_papers))
        flags[of_papers] = finder.flags(_INSIDE_PAPERS)
    flags[sure] = True
    return flags


def points_within(corpus: Corpus) -> Flags:
    """Which sentences of papers refer to a section, a figure or an example."""
    return PhraseFinder(corpus.vocabulary, corpus.tokens).flags(_ITS_PARTS)
