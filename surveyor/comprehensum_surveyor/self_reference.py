"""Sentences that make sense only inside their own paper: "Section 3 describes", "our method".

The letters in the cues below are the word classes of cues.py.
"""

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.cues import Cues

# Hardly found outside a paper, so these show that a document is one.
_SURE = (
    r"I T P ,? W | I T K , W | T P V | D C P | P _ Z A L"  # in this paper we; this paper presents
    r"| [SF] \.? 9 (?:\.9)? V | G I? [SF] \.? 9"  # Section 3 describes; see Table 2
)
_CITATION = r"e a | \( n , Y | ; n , Y | n , Y \)"  # et al; (Lee, 2004)
_CLAIM = r"W _? [dCv] | O [MU] | E U v"  # we propose; our method; experimental results show
_CLAIMS_A_CUE = 10  # a speech may have a few, but an abstract is made of them
# In a speech, a review or the news, these are ordinary words.
_INSIDE_PAPERS = (
    r"W | O | T [PKS] | D P | D C [PK] | [RS] f D [PK]"  # we; our; this work; the rest of the article
    r"| [SF] \.? 9 | S n | X \(? 9 | I \( 9 \) | D N [SFX] | D [SF] B"  # Table 2; in (1); the next section
    r"| D Q | [HGQ] B | D B | Z A L"  # the proposed method; described below
    r"| E U v | \. D? [UM] v | \. E U"  # Experimental results show
)
_LEAST_CUES_A_SENTENCE = 0.01  # one citation does not make a book a paper


def refers_to_own_paper(corpus: Corpus) -> Flags:
    """Which sentences speak of their own paper: its authors, its parts or its results."""
    holders, document = Cues(corpus).holders, corpus.spans.document
    sure, sizes = holders(_SURE), np.diff(corpus.document_bounds)
    cues = np.bincount(document[np.concatenate([sure, holders(_CITATION)])], minlength=len(sizes))
    claims = np.bincount(document[holders(_CLAIM)], minlength=len(sizes))
    is_paper = cues + claims / _CLAIMS_A_CUE > _LEAST_CUES_A_SENTENCE * sizes
    if 3 * is_paper.sum() > np.count_nonzero(sizes):  # among papers, a text with no cue is one too
        is_paper[:] = True
    flags = np.zeros(len(corpus), np.bool_)
    if is_paper.any():
        flags[holders(_INSIDE_PAPERS)] = True
        flags &= is_paper[document]
    flags[sure] = True
    return flags
