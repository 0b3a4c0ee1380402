"""Find the phrases of academic prose in token ids.

A phrase is a regular expression over the classes of words below. The search is quickest when each
alternative starts with its rarest class, and looks behind for what comes before.
"""

import re
from functools import cache

import numpy as np

from comprehensum_shared.arrays import Bytes, Offsets
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.text.vocabulary import Vocabulary

_CLASSES = {
    "WE": "we ourselves",
    "OUR": "our ours my",
    "PAPER": "paper thesis dissertation manuscript",
    "WORK": "article work study research report note letter contribution project",
    "SECTION": "section sections subsection sec sect chapter appendix §",
    "FIGURE": "table tables tab figure figures fig figs equation equations eq eqn footnote theorem lemma",
    "EXAMPLE": "example examples sentence sentences algorithm",
    "PRESENT": "present current",
    "NEXT": "next previous following preceding last final remaining subsequent later",
    "REST": "rest remainder",
    "PROPOSED": "proposed presented",
    "METHOD": "method methods approach model models system framework technique experiments experiment",
    "RESULTS": "results evaluation evaluations",
    "EMPIRICAL": "experimental empirical",
    "DESCRIBES": "describes presents shows reports discusses introduces proposes concludes reviews gives "
    "lists summarizes summarises illustrates outlines explains explores investigates examines addresses "
    "focuses",
    "SHOW": "show demonstrate indicate confirm suggest showed",
    "PROPOSE": "describe propose introduce evaluate investigate",
    "SEE": "see cf shown",
    "DESCRIBED": "described discussed mentioned reported given listed outlined defined noted",
    "BELOW": "above below here",
    "ORGANIZED": "organized organised structured",
    "AND": "and &",
    **{word.upper(): word for word in ("this", "the", "in", "of", "as", "follows", "et", "al")},
    **{"OPEN": "(", "CLOSE": ")", "COMMA": ",", "DOT": ".", "SEMICOLON": ";", "BRACKET": "["},
    **dict.fromkeys(["NUMBER", "YEAR", "NAME", "WORD"], ""),  # told by their shape
}
_CODES = {name: code for code, name in enumerate(_CLASSES, 128)}  # no byte from 128 up is special to `re`
_CODE_OF_WORD = {word: _CODES[name] for name, words in _CLASSES.items() for word in words.split()}
_WE, _NUMBER, _YEAR, _NAME, _WORD = (_CODES[name] for name in ("WE", "NUMBER", "YEAR", "NAME", "WORD"))


class PhraseFinder:
    def __init__(self, vocabulary: Vocabulary, tokens: Runs) -> None:
        by_form = vocabulary.entries.recall(_classes, (vocabulary.forms, vocabulary.lowered))
        self._tokens, self._classes = tokens, by_form.take(tokens.ids).tobytes()

    def ends(self, phrase: str) -> Offsets:
        """The last token of each match."""
        return np.array([match.end() - 1 for match in _compiled(phrase).finditer(self._classes)], np.int64)

    def holders(self, phrase: str) -> Offsets:
        """The sentence in which each match ends."""
        return self._tokens.holders(self.ends(phrase))


@cache
def _compiled(phrase: str) -> re.Pattern[bytes]:
    coded = re.sub("[A-Z]+", lambda name: chr(_CODES[name[0]]), phrase)
    return re.compile(coded.encode("latin-1"), re.VERBOSE)


def _classes(forms: list[str], lowered: list[str]) -> Bytes:
    return np.fromiter(map(_classify, forms, lowered), np.uint8, len(forms))


def _classify(form: str, lowered: str) -> int:
    if form == "us":  # but not "US"
        return _WE
    if lowered in _CODE_OF_WORD:
        return _CODE_OF_WORD[lowered]
    if form[0].isdigit():
        return _YEAR if form[:2] in ("19", "20") and len(form) in (4, 5) else _NUMBER
    return _NAME if form[0].isupper() else _WORD
