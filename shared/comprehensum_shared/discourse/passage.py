"""A run of sentences, tagged and scanned: all that cues and antecedents are read from."""

from typing import NamedTuple, Self

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints, Offsets
from comprehensum_shared.discourse.linear import Column
from comprehensum_shared.discourse.phrases import Phrases, find_phrases
from comprehensum_shared.discourse.words import SPELLINGS, WordTraits
from comprehensum_shared.text.corpus import Corpus

REACH = 60
"""No link is longer than this, so a long document can be read in overlapping passages."""


class Passage(NamedTuple):
    """Its sentence s lies between the tokens `edges[s]` and `edges[s + 1]`, which are not words."""

    edges: Offsets
    forms: Ints
    groups: Bytes
    sentence: Ints
    """By token. An edge belongs to the sentence after it."""
    reach: Ints
    """By sentence: how many earlier ones it may need."""
    paragraph: Ints

    @classmethod
    def cut(cls, corpus: Corpus, words: WordTraits, start: int, stop: int) -> Self:
        bounds = corpus.tokens.bounds[start : stop + 1]
        numbers = np.arange(len(bounds), dtype=np.int32)
        edges = bounds - bounds[0] + numbers
        is_word = np.ones(edges[-1] + 1, np.bool_)
        is_word[edges] = False
        forms = np.full(len(is_word), words.edge, np.int32)
        forms[is_word] = corpus.tokens.ids[bounds[0] : bounds[-1]]
        sentence = numbers.repeat(np.append(edges[1:] - edges[:-1], 1))
        reach = np.minimum(np.minimum(corpus.position[start:stop], numbers[:-1]), REACH)
        return cls(edges, forms, words.group.take(forms), sentence, reach, corpus.spans.paragraph[start:stop])


class Parse(NamedTuple):
    passage: Passage
    words: WordTraits
    tags: Bytes
    phrases: Phrases
    roles: Bytes
    """By setting. The last entry, which -1 finds, is no role."""

    @classmethod
    def scan(cls, passage: Passage, words: WordTraits, tags: Bytes, roles: Bytes) -> Self:
        stems = words.stem.take(passage.forms)
        horizons = passage.edges.take(np.arange(len(passage.reach)) - passage.reach)
        phrases = find_phrases(tags, passage.groups, stems, len(words.stem), roles, horizons)
        return cls(passage, words, tags, phrases, roles)

    def word_at(self, tokens: Column) -> Column:
        """A hash of each token in lower case."""
        return self.words.spellings.take(self.passage.forms.take(tokens) * SPELLINGS)

    def role_at(self, tokens: Column) -> Column:
        return self.roles.take(self.phrases.setting.take(tokens))
