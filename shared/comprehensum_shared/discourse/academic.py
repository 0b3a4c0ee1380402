"""Find the phrases of academic prose in token ids.

A phrase is a regular expression over the classes of words below. The search is quickest when each
alternative starts with its rarest class, and looks behind for what comes before.
"""

import re
from functools import cache

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Offsets
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.text.vocabulary import Vocabulary

_CLASSES = {
    "WE": "we us ourselves",
    "OUR": "our ours my",
    "PAPER": "paper thesis dissertation manuscript preprint vignette",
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
}
_NUMBER, _YEAR, _NAME, _WORD = range(128, 132)  # no byte from 128 up is special to `re`


class WordClasses:
    """Any word that is not listed is a NUMBER, a YEAR, a NAME or a WORD, by its shape."""

    def __init__(self, listed: dict[str, str]) -> None:
        names = ["NUMBER", "YEAR", "NAME", "WORD", *listed]
        self.codes = {name: code for code, name in enumerate(names, _NUMBER)}
        self._of_word = {word: self.codes[name] for name, words in listed.items() for word in words.split()}

    def of(self, form: str, lowered: str) -> int:
        if lowered in self._of_word and (lowered != "us" or form == "us"):  # but not "US"
            return self._of_word[lowered]
        if form[0].isdigit():
            return _YEAR if form[:2] in ("19", "20") and len(form) in (4, 5) else _NUMBER
        return _NAME if form[0].isupper() else _WORD


_ACADEMIC = WordClasses(_CLASSES)


class PhraseFinder:
    def __init__(self, vocabulary: Vocabulary, tokens: Runs, classes: WordClasses = _ACADEMIC) -> None:
        self._tokens, self._classes = tokens, classes
        self._codes = _by_form(vocabulary, classes).take(tokens.ids).tobytes()

    def holders(self, phrase: str, within: int | None = None) -> Offsets:
        """The sentence in which each match ends, if it does so `within` that many tokens."""
        matches = _compiled(phrase, self._classes).finditer(self._codes)
        ends = np.array([match.end() - 1 for match in matches], np.int64)
        holders = self._tokens.holders(ends)
        return holders if within is None else holders[ends - self._tokens.bounds[holders] < within]

    def flags(self, phrase: str, within: int | None = None) -> Flags:
        """For each sentence, whether it is one of those."""
        found = np.zeros(len(self._tokens.bounds) - 1, np.bool_)
        found[self.holders(phrase, within)] = True
        return found


def forms_in(vocabulary: Vocabulary, names: str) -> Flags:
    """Those of these classes."""
    wanted = np.zeros(256, np.bool_)
    wanted[[_ACADEMIC.codes[name] for name in names.split()]] = True
    return wanted.take(_by_form(vocabulary, _ACADEMIC))


def _by_form(vocabulary: Vocabulary, classes: WordClasses) -> Bytes:
    return vocabulary.entries.recall(_coded, (vocabulary.forms, vocabulary.lowered), classes)


@cache
def _compiled(phrase: str, classes: WordClasses) -> re.Pattern[bytes]:
    coded = re.sub("[A-Z]+", lambda name: chr(classes.codes[name[0]]), phrase)
    return re.compile(coded.encode("latin-1"), re.VERBOSE)


def _coded(forms: list[str], lowered: list[str], classes: WordClasses) -> Bytes:
    return np.fromiter(map(classes.of, forms, lowered), np.uint8, len(forms))
