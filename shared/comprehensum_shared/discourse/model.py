"""The discourse model: which earlier sentences each sentence needs, and why."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Floats, Ints, Offsets, pointers
from comprehensum_shared.discourse.midc import Contexts, midc
from comprehensum_shared.text.corpus import Corpus

__all__ = ["Contexts", "Discourse", "Links"]

_OPENERS = frozenset("he she it they his her its their this these but however and".split())  # noqa: SIM905


class Links(NamedTuple):
    """Sentence s needs the earlier sentences `targets[bounds[s]:bounds[s + 1]]` of its document."""

    bounds: Offsets
    targets: Ints


class Discourse:
    def __init__(self, corpus: Corpus, models: Path | None = None) -> None:
        self.corpus, self.models = corpus, models

    @cached_property
    def links(self) -> Links:
        corpus = self.corpus
        points = np.array([word in _OPENERS for word in corpus.vocabulary.lowered], np.bool_)
        linked = points[corpus.tokens.ids[corpus.tokens.bounds[:-1]]] & (corpus.position > 0)
        linked &= corpus.language.code == "en"
        return Links(pointers(linked.astype(np.int32)), (np.flatnonzero(linked) - 1).astype(np.int32))

    @cached_property
    def risk(self) -> Floats:
        """The chance that a sentence needs an earlier one that its links miss."""
        return np.full(len(self.corpus), 0.1, np.float32)

    def explain(self, sentence: int) -> list[tuple[int, str, str]]:
        """(target, cause, cue words) for each of the sentence's links."""
        bounds, targets = self.links
        cue = self.corpus.text(sentence).partition(" ")[0]
        return [(int(target), "pronoun", cue) for target in targets[bounds[sentence] : bounds[sentence + 1]]]

    def contexts(self, limit: int) -> Contexts:
        return midc(self.links.bounds, self.links.targets, limit)
