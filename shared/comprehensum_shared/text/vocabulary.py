"""What is known of each distinct token. Python looks at a form once, however often it occurs."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.characters import is_unspaced
from comprehensum_shared.text.languages import Language

_MOST_USES = 5000
_STOP_MARK = " "  # keeps the stop word "will" apart from the stem of "willing"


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

    @classmethod
    def build(cls, forms: list[str], ids: Ints, language: Language) -> Self:
        joined = unicodedata.normalize("NFKC", "\n".join(forms)).lower().replace("\u00ad", "")
        lowered = joined.split("\n") if forms else []
        stop_words = language.stop_words
        acronyms = _acronyms(forms, ids, stop_words)
        stems: dict[str, int] = {}
        stem_of = [
            stems.setdefault(
                _STOP_MARK + word if word in stop_words and form not in acronyms else stem, len(stems)
            )
            if len(form) > 1 or form.isalnum() or is_unspaced(form)
            else -1
            for form, word, stem in zip(forms, lowered, language.stem(lowered), strict=True)
        ]
        is_stop = np.array(list(stems), "U1") == _STOP_MARK
        return cls(forms, lowered, np.array(stem_of, np.int32), stems, is_stop, acronyms)

    @cached_property
    def is_figure(self) -> Flags:
        """Which stems begin with a digit."""
        return np.strings.isdigit(np.array(list(self.stems), "U1"))

    def forms_of(self, stems: Flags) -> Flags:
        """Which forms have one of these stems. Punctuation has none."""
        return np.append(stems, False)[self.stem_of]

    def forms_among(self, marks: frozenset[str]) -> Flags:
        return np.fromiter(map(marks.__contains__, self.forms), np.bool_, len(self.forms))

    def stems_among(self, words: frozenset[str]) -> Flags:
        """Which stems have one of these lower-case words as a form."""
        among = np.zeros(len(self.stems), np.bool_)
        for form in compress(range(len(self.forms)), map(words.__contains__, self.lowered)):
            among[self.stem_of[form]] |= self.forms[form] not in self.acronyms
        return among


def _acronyms(forms: list[str], ids: Ints, stop_words: frozenset[str]) -> frozenset[str]:
    """Stop words in capitals that mostly stand among small letters, and not in a shouted line."""
    capitals = compress(enumerate(forms), map(str.isupper, forms))
    listed = [id for id, form in capitals if len(form) > 1 and form != "OK" and form.lower() in stop_words]
    if not listed:
        return frozenset()
    is_listed, votes = np.zeros(len(forms), np.bool_), Counter[str]()
    is_listed[listed] = True
    uses = np.flatnonzero(is_listed[ids])
    for at in uses[:: 1 + len(uses) // _MOST_USES].tolist():
        around = [forms[id] for id in ids[max(at - 2, 0) : at + 3].tolist()]
        shouted = sum(form.isupper() and len(form) > 1 for form in around) > 1
        votes[forms[ids[at]]] += -1 if shouted and sum(map(str.islower, around)) < 2 else 1
    return frozenset(+votes)
