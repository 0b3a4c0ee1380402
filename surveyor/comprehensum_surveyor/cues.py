"""Find the phrases of academic prose in token ids.

Each token becomes one letter for its class, so a cue is a regular expression over those letters.
The search is quickest when every alternative starts with one plain, rare letter.
"""

import re

import numpy as np

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.tokens import Tokens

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
    "Q": "proposed presented",
    "M": "method methods approach model models system framework technique experiments experiment",
    "U": "results evaluation evaluations",
    "E": "experimental empirical",
    "V": "describes presents shows reports discusses introduces proposes concludes reviews gives lists "
    "summarizes summarises illustrates outlines explains explores investigates examines addresses focuses",
    "v": "show demonstrate indicate confirm suggest showed",
    "d": "describe propose introduce evaluate investigate",
    "G": "see cf shown",
    "H": "described discussed mentioned reported given listed outlined defined noted",
    "B": "above below here",
    "Z": "organized organised structured",
    "A": "as",
    "L": "follows",
    "e": "et",
    "a": "al",
    "f": "of",
    "&": "and &",
    "(": "(",
    ")": ")",
    ",": ",",
    ".": ".",
    ";": ";",
    "[": "[",
}
_CLASS_OF = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_NUMBER, _YEAR, _NAME, _OTHER = "9", "Y", "n", "_"


class Cues:
    def __init__(self, corpus: Corpus, tokens: Tokens | None = None) -> None:
        """Search these tokens of the corpus, or all."""
        self._bounds, ids = tokens or corpus.tokens
        by_form = "".join(map(_classify, corpus.vocabulary.forms, corpus.vocabulary.lowered))
        self._letters = np.frombuffer(by_form.encode(), np.uint8)[ids].tobytes()

    def tokens(self, cue: str) -> Offsets:
        """The last token of each match. Spaces in the cue are ignored."""
        matches = re.finditer(cue.encode(), self._letters, re.VERBOSE)
        return np.array([match.end() - 1 for match in matches], np.int64)

    def holders(self, cue: str) -> Offsets:
        """The sentence in which each match ends."""
        return np.searchsorted(self._bounds, self.tokens(cue), "right") - 1


def _classify(form: str, lowered: str) -> str:
    if form == "us":  # but not "US"
        return _CLASS_OF["we"]
    if lowered in _CLASS_OF:
        return _CLASS_OF[lowered]
    if form[0].isdigit():
        return _YEAR if form[:2] in ("19", "20") and len(form) in (4, 5) else _NUMBER
    return _NAME if form[0].isupper() else _OTHER
