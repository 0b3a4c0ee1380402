"""Praise or blame: where a word's vector lies between those of "good" and "bad". Outside English, neither."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.english import NEGATIONS

_PRAISE = "good great excellent love wonderful best enjoyed helpful"
_BLAME = "bad poor terrible hate awful worst disappointed useless"
_NEUTRAL = 0.2  # a cosine
_REACH, _DENIAL = 4, -0.1  # of a negation, in words; its own tone


class Tone:
    def __init__(self, corpus: Corpus, space: Space, directions: Floats) -> None:
        vocabulary = corpus.vocabulary
        self._negates = vocabulary.forms_of(vocabulary.stems_among(NEGATIONS | {"t"}))  # as in "isn't"
        self.of_forms = np.zeros(len(directions), np.float32)
        """From -1 to 1."""
        if directions.shape[1] > 1:
            poles = unit(space.word_vectors(Corpus.build([Document("", f"{_PRAISE} {_BLAME}")], "en")))
            praise, blame = np.split(poles, 2)
            cosines = directions @ unit(praise.sum(axis=0) - blame.sum(axis=0))
            self.of_forms += np.sign(cosines) * np.maximum(abs(cosines) - _NEUTRAL, 0) * vocabulary.is_content

    def of(self, words: Runs) -> Doubles:
        """The sum for each run. A negation turns the words after it."""
        places, negates = np.arange(len(words.ids), dtype=np.int32), self._negates[words.ids]
        last = np.maximum.accumulate(np.where(negates, places, -1))
        is_turned = (places - last <= _REACH) & (last >= words.bounds[:-1].repeat(np.diff(words.bounds)))
        tones = self.of_forms[words.ids] * np.where(is_turned, -1, 1) + _DENIAL * negates
        return Runs(words.bounds, places).sums(tones)
