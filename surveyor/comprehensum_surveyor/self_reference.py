"""Sentences that make sense only inside their own paper: "Section 3 describes", "our method".

Each token becomes one letter for its class, so a cue is a regular expression over those letters.
"""

import re

import numpy as np

from comprehensum_shared.arrays import Flags, Offsets
from comprehensum_shared.text.corpus import Corpus

_WORDS = {
    "W": "we ourselves",
    "O": "our ours my",
    "T": "this",
    "D": "the",
    "I": "in",
    "P": "paper thesis dissertation manuscript",
    "K": "article work study research report note letter contribution project",
    "S": "section sections subsection sec sect chapter appendix §",
    "F": "table tables tab figure figures fig figs equation equations eq eqn footnote theorem lemma",
    "X": "example examples sentence sentences algorithm",
    "C": "present current",
    "N": "next previous following preceding last final remaining subsequent later",
    "R": "rest remainder",
    "Q": "proposed",
    "M": "method methods approach model models system framework technique experiments experiment",
    "U": "results evaluation evaluations",
    "E": "experimental empirical",
    "V": "describes presents shows reports discusses introduces proposes concludes reviews gives lists "
    "summarizes summarises illustrates outlines explains explores investigates examines addresses focuses",
    "v": "show demonstrate indicate confirm suggest showed",
    "G": "see cf shown",
    "H": "described presented discussed mentioned reported given listed outlined defined noted",
    "B": "above below here",
    "Z": "organized organised structured",
    "A": "as",
    "L": "follows",
    "e": "et",
    "a": "al",
    "f": "of",
    "(": "(",
    ")": ")",
    ",": ",",
    ".": ".",
    ";": ";",
}
_CLASS_OF = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_NUMBER, _YEAR, _NAME, _OTHER = "9", "Y", "n", "_"

# Hardly found outside a paper, so these show that a document is one.
_SURE = (
    r"I T P ,? W | I T K , W | T P V | D C P | P _ Z A L"  # in this paper we; this paper presents
    r"| [SF] \.? 9 (?:\.9)? V | G I? [SF] \.? 9"  # Section 3 describes; see Table 2
)
_CITATION = r"e a | \( n , Y | ; n , Y | n , Y \)"  # et al; (Lee, 2004)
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
    vocabulary, document = corpus.vocabulary, corpus.spans.document
    by_form = "".join(map(_classify, vocabulary.forms, vocabulary.lowered))
    letters = np.frombuffer(by_form.encode(), np.uint8)[corpus.tokens.ids].tobytes()

    def holders(cue: str) -> Offsets:
        ends = [match.end() for match in re.finditer(cue.encode(), letters, re.VERBOSE)]
        return np.searchsorted(corpus.tokens.bounds, ends) - 1

    sure, sizes = holders(_SURE), np.diff(corpus.document_bounds)
    cues = np.bincount(document[np.concatenate([sure, holders(_CITATION)])], minlength=len(sizes))
    is_paper = cues > _LEAST_CUES_A_SENTENCE * sizes
    if 2 * is_paper.sum() > np.count_nonzero(sizes):  # among papers, a text with no cue is one too
        is_paper[:] = True
    flags = np.zeros(len(corpus), np.bool_)
    if is_paper.any():
        flags[holders(_INSIDE_PAPERS)] = True
        flags &= is_paper[document]
    flags[sure] = True
    return flags


def _classify(form: str, lowered: str) -> str:
    if lowered in _CLASS_OF:
        return _CLASS_OF[lowered]
    if form[0].isdigit():
        return _YEAR if form[:2] in ("19", "20") and len(form) in (4, 5) else _NUMBER
    return _NAME if form[0].isupper() else _OTHER
