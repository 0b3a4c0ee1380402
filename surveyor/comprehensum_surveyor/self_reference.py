"""Sentences that make sense only inside their own paper: "Section 3 describes", "our method".

The letters in the cues below are the word classes of cues.py.
"""

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.cues import Cues

# Hardly found outside a paper, so these show that a document is one.
_SURE = (
    r"P (?<= I T P) ,? W | K (?<= I T K) , W"  # in this paper we; in this work, we
    r"| P (?<= T P) V | P (?<= D C P) | P _ Z A L"  # this paper presents; the present paper
    r"| S \.? 9 (?:\.9)? V | F \.? 9 (?:\.9)? V | G I? [SF] \.? 9"  # Section 3 describes; see Table 2
)
_CITATION = r"e a | Y (?<= n , Y) [);]"  # et al; (Lee, 2004)
_CLAIM = r"W _? [dCv] | O [MU] | E U v"  # we propose; our method; experimental results show
# In a speech, a review or the news, these are ordinary words.
_INSIDE_PAPERS = (
    r"W | O | T [PKS] | D P | D C [PK]"  # we; our; this work; the present study
    r"| R f D [PK] | S f D [PK] | D N [SFX] | D [SF] B"  # the rest of the article; the next section
    r"| S \.? 9 | F \.? 9 | S n | X \(? 9 | I \( 9 \)"  # Table 2; in (1)
    r"| D Q | H B | G B | Q B | D B | Z A L"  # the proposed method; described below
    r"| E U v | \. D? [UM] v | \. E U"  # Experimental results show
)
# How many sentences one cue vouches for. The news may cite a book, and a speech may propose something.
_SURE_SPAN, _CITATION_SPAN, _CLAIM_SPAN = 100, 20, 10


def refers_to_own_paper(corpus: Corpus) -> Flags:
    """Which sentences speak of their own paper: its authors, its parts or its results."""
    holders, document = Cues(corpus).holders, corpus.spans.document
    sure, sizes = holders(_SURE), np.diff(corpus.document_bounds)
    found = ((sure, _SURE_SPAN), (holders(_CITATION), _CITATION_SPAN), (holders(_CLAIM), _CLAIM_SPAN))
    is_paper = sum(span * np.bincount(document[at], minlength=len(sizes)) for at, span in found) > sizes
    if is_paper.sum() > max(1, np.count_nonzero(sizes) / 3):  # among papers, a text with no cue is one too
        is_paper[:] = True
    flags = np.zeros(len(corpus), np.bool_)
    if is_paper.any():
        flags[holders(_INSIDE_PAPERS)] = True
        flags &= is_paper[document]
    flags[sure] = True
    return flags
