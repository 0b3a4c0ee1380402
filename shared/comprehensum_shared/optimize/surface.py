"""The text that a summary shows, and what each part of it costs."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.editing.edit import Edit, edited
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import gap_after

SENTENCE_GAP, PARAGRAPH_GAP = " ", "\n\n"

Measure = Callable[[str], float]
Edits = Mapping[int, tuple[Edit, ...]]
"""By sentence."""
NO_EDITS: Edits = {}

_MEASURES: dict[str, Measure] = {
    "words": lambda text: len(text.split()),
    "chars": len,
    "bytes": lambda text: len(text.encode()),
}


@dataclass(frozen=True, eq=False)
class Surface:
    corpus: Corpus
    unit: str
    """words, chars, bytes or sentences, unless there is a `measure`."""
    measure: Measure | None = None
    _measured: dict[int, float] = field(default_factory=dict)
    _added: dict[Hashable, float] = field(default_factory=dict)

    def shown(self, sentence: int, edits: Sequence[Edit] = ()) -> str:
        corpus = self.corpus
        if not edits:
            return corpus.text(sentence)
        return edited(corpus.documents[corpus.spans.document[sentence]].text, *corpus.span(sentence), edits)

    def text(self, paragraphs: list[list[int]], edits: Edits = NO_EDITS) -> str:
        texts = ([self.shown(each, edits.get(each, ())) for each in paragraph] for paragraph in paragraphs)
        return PARAGRAPH_GAP.join("".join(text + gap_after(text) for text in run).rstrip() for run in texts)

    @cached_property
    def gap(self) -> float:
        """What a sentence costs beyond its length. A measure's charge for no text is paid only once."""
        if self.measure is not None:
            return -_checked(self.measure(""))
        return len(SENTENCE_GAP) if self.unit in ("chars", "bytes") else 0

    @property
    def paragraph_cost(self) -> float:
        return 0 if self.measure else self.gap * (len(PARAGRAPH_GAP) - len(SENTENCE_GAP))

    def lengths(self, sentences: Ints) -> Doubles:
        if self.measure is not None:  # it is slow, so it runs only on the sentences asked for, and once
            for sentence in [each for each in sentences.tolist() if each not in self._measured]:
                self._measured[sentence] = _checked(self.measure(self.corpus.text(sentence)))
            return np.array([self._measured[sentence] for sentence in sentences.tolist()], float)
        if self.unit == "sentences":
            return np.ones(len(sentences))
        sizes: Ints = getattr(self.corpus.sizes, self.unit)
        return sizes[sentences].astype(np.float64)

    def costs(self, sentences: Ints) -> Doubles:
        return np.maximum(self.lengths(sentences) + self.gap, 0)

    def added_by(self, sentence: int, edits: Sequence[Edit]) -> float:
        """What these edits add to a sentence's cost. Omissions make it negative."""
        if not edits or self.unit == "sentences":
            return 0
        if (added := self._added.get(key := (sentence, *edits))) is None:
            measure = self.measure or _MEASURES[self.unit]
            after, before = (_checked(measure(self.shown(sentence, each))) for each in (edits, ()))
            added = self._added[key] = after - before
        return added

    def known_costs(self) -> Doubles | None:
        """Every sentence's cost, unless that would take a measure."""
        return None if self.measure else self.costs(self.corpus.numbers)


def _checked(cost: float) -> float:
    if not isinstance(cost, Real) or not 0 <= cost < np.inf:
        raise InputError(f"the cost function gave {cost!r:.40}; a cost is a finite number, and not negative")
    return float(cost)
