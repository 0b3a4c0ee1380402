"""What is known of each distinct token. Python looks at a form once, however often it occurs."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from comprehensum_shared.arrays import Flags, Ints, Keys
from comprehensum_shared.kernels.intern import intern, places_in
from comprehensum_shared.text.characters import is_unspaced
from comprehensum_shared.text.languages import Language
from comprehensum_shared.text.lexicon import Entries, Facts, Spellings

_MOST_USES = 5000
_PUNCTUATION = np.zeros(1, np.uint64)
_STOP_BIT = np.uint64(1)


def _key(stem: str, is_stop: bool = False) -> int:
    """A hash, for this process alone. Its last bit keeps the stop word "will" apart from "willing"."""
    return hash(stem + " ") % (1 << 63) << 1 | is_stop  # the hash of "" is 0, which is punctuation's key


@dataclass(frozen=True, eq=False)
class Vocabulary:
    forms: list[str]
    """Tokens as written."""
    lowered: list[str]
    """Each form in lower case and Unicode NFKC."""
    keys: Keys
    """Each form's stem as a hash, or 0 for punctuation. Equal keys mean the same stem in another corpus."""
    stem_of: Ints
    """Each form's stem id, or -1 for punctuation."""
    stems: Keys
    """Each stem's key."""
    is_stop: Flags
    """For each stem."""
    acronyms: frozenset[str]
    """Forms such as "WHO" and "US", which would be stop words but for their capitals."""
    entries: Entries

    @classmethod
    def build(cls, spellings: Spellings, ids: Ints, language: Language) -> Self:
        entries = Entries(spellings)
        forms = entries.forms
        lowered = entries.recall(_lowered, (forms,)).tolist()
        keys = entries.recall(_stem_keys, (forms, lowered), language)
        acronyms = _acronyms(
            forms, ids, entries.recall(_are_stops_in_capitals, (forms,), language.stop_words)
        )
        for at in acronyms:
            keys[at] = _key(language.stem([lowered[at]])[0])
        numbers, first = intern(keys := np.concatenate([_PUNCTUATION, keys]))
        stems = keys.take(first[1:])
        is_stop, capitals = (stems & _STOP_BIT).astype(np.bool_), frozenset([forms[at] for at in acronyms])
        return cls(forms, lowered, keys[1:], numbers[1:] - 1, stems, is_stop, capitals, entries)

    def id_of(self, stem: str) -> int:
        return int(self.stems.tolist().index(_key(stem)))

    def stems_in(self, other: Self) -> Ints:
        """Each stem's id in the other vocabulary, or -1."""
        return places_in(other.stems, self.stems)

    @cached_property
    def is_figure(self) -> Flags:
        """Which stems begin with a digit."""
        return self._stems_of(self.entries.recall(_begin_with_digits, (self.lowered,)))

    @cached_property
    def is_content(self) -> Flags:
        """Which forms are words, and no stop words."""
        return self.forms_of(~self.is_stop)

    @cached_property
    def content_stem(self) -> Ints:
        """Each of those forms' stem, and -1 for the others."""
        return np.where(self.is_content, self.stem_of, -1)

    def forms_of(self, stems: Flags) -> Flags:
        """Which forms have one of these stems. Punctuation has none."""
        return stems.take(self.stem_of) & (self.stem_of >= 0) if len(stems) else self.stem_of >= 0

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


def _stem_keys(forms: list[str], lowered: list[str], language: Language) -> Keys:
    stop_words = language.stop_words
    keys = [
        (_key(word, True) if word in stop_words else _key(stem))
        if len(form) > 1 or form.isalnum() or is_unspaced(form)
        else 0
        for form, word, stem in zip(forms, lowered, language.stem(lowered), strict=True)
    ]
    return np.array(keys, np.uint64)


def _are_stops_in_capitals(forms: list[str], stop_words: frozenset[str]) -> Flags:
    found = np.fromiter(map(str.isupper, forms), np.bool_, len(forms))
    for at in found.nonzero()[0].tolist():
        found[at] = len(form := forms[at]) > 1 and form != "OK" and form.lower() in stop_words
    return found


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
