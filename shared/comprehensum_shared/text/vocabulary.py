"""What is known of each distinct token. Python looks at a form once, however often it occurs."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Ints
from comprehensum_shared.text.characters import is_unspaced
from comprehensum_shared.text.languages import Language
from comprehensum_shared.text.lexicon import Entries, Facts

_MOST_USES = 5000
_STOP_MARK = " "  # keeps the stop word "will" apart from the stem of "willing"
_NO_STEM = "\n"
_STOP, _STOP_IN_CAPITALS = 1, 2


@dataclass(frozen=True, eq=False)
class Vocabulary:
    forms: list[str]
    """Tokens as written."""
    lowered: list[str]
    """Each form in lower case and Unicode NFKC."""
    stem_of: Ints
    """Each form's stem id, or -1 for punctuation."""
    stems: dict[str, int]
    """Stem ids by key. Equal keys mean the same stem in another corpus."""
    is_stop: Flags
    """For each stem."""
    acronyms: frozenset[str]
    """Forms such as "WHO" and "US", which would be stop words but for their capitals."""
    entries: Entries

    @classmethod
    def build(cls, forms: list[str], ids: Ints, language: Language) -> Self:
        entries = Entries(forms)
        lowered = entries.recall(_lowered, (forms,)).tolist()
        keys = entries.recall(_stem_keys, (forms, lowered), language).tolist()
        stops = entries.recall(_stops, (forms, lowered), language.stop_words)
        acronyms = _acronyms(forms, ids, stops == _STOP_IN_CAPITALS)
        for at in acronyms:
            keys[at], stops[at] = language.stem([lowered[at]])[0], 0
        stems = defaultdict(count().__next__, {_NO_STEM: -1})
        stem_of = np.fromiter(map(stems.__getitem__, keys), np.int32, len(keys))
        is_stop = np.zeros(len(stems), np.bool_)
        is_stop[stem_of] = stops
        stems.default_factory = None
        del stems[_NO_STEM]
        return cls(
            forms, lowered, stem_of, stems, is_stop[:-1], frozenset(forms[at] for at in acronyms), entries
        )

    @cached_property
    def is_figure(self) -> Flags:
        """Which stems begin with a digit."""
        return self._stems_of(self.entries.recall(_begin_with_digits, (self.lowered,)))

    def forms_of(self, stems: Flags) -> Flags:
        """Which forms have one of these stems. Punctuation has none."""
        return np.append(stems, False)[self.stem_of]

    def forms_among(self, marks: frozenset[str]) -> Flags:
        return self.entries.recall(_are_among, (self.forms,), marks)

    def stems_among(self, words: frozenset[str]) -> Flags:
        """Which stems have one of these lower-case words as a form."""
        among = self.entries.recall(_are_among_once_lowered, (self.lowered,), words)
        for acronym in self.acronyms:
            among[self.forms.index(acronym)] = False
        return self._stems_of(among)

    def _stems_of(self, forms: Flags) -> Flags:
        stems = np.zeros(len(self.stems) + 1, np.bool_)
        stems[self.stem_of[forms]] = True
        return stems[:-1]


def _lowered(forms: list[str]) -> Facts:
    joined = unicodedata.normalize("NFKC", "\n".join(forms)).lower().replace("\u00ad", "")
    return np.fromiter(joined.split("\n"), object, len(forms))


def _stem_keys(forms: list[str], lowered: list[str], language: Language) -> Facts:
    stop_words = language.stop_words
    keys = [
        (_STOP_MARK + word if word in stop_words else stem)
        if len(form) > 1 or form.isalnum() or is_unspaced(form)
        else _NO_STEM
        for form, word, stem in zip(forms, lowered, language.stem(lowered), strict=True)
    ]
    return np.fromiter(keys, object, len(keys))


def _stops(forms: list[str], lowered: list[str], stop_words: frozenset[str]) -> Bytes:
    stops = _are_among(lowered, stop_words).view(np.uint8)
    for at in stops.nonzero()[0].tolist():
        if (form := forms[at]).isupper() and len(form) > 1 and form != "OK" and form.lower() in stop_words:
            stops[at] = _STOP_IN_CAPITALS
    return stops


def _begin_with_digits(words: list[str]) -> Flags:
    return np.strings.isdigit(np.array(words, "U1"))


def _are_among(words: list[str], listed: frozenset[str]) -> Flags:
    return np.fromiter(map(listed.__contains__, words), np.bool_, len(words))


def _are_among_once_lowered(lowered: list[str], listed: frozenset[str]) -> Flags:
    """The lexicon tells facts apart by their functions."""
    return _are_among(lowered, listed)


def _acronyms(forms: list[str], ids: Ints, is_listed: Flags) -> list[int]:
    """Stop words in capitals that mostly stand among small letters, and not in a shouted line."""
    if not np.count_nonzero(is_listed):
        return []
    votes = Counter[int]()
    uses = np.flatnonzero(is_listed[ids])
    for at in uses[:: 1 + len(uses) // _MOST_USES].tolist():
        around = [forms[id] for id in ids[max(at - 2, 0) : at + 3].tolist()]
        shouted = sum(form.isupper() and len(form) > 1 for form in around) > 1
        votes[int(ids[at])] += -1 if shouted and sum(map(str.islower, around)) < 2 else 1
    return list(+votes)
