"""A stronger model of the user's choice, asked about the likeliest sentences."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, Offsets
from comprehensum_shared.errors import OptionError
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.signals.questions.finalists import likeliest
from comprehensum_shared.signals.questions.index import Index

Encode = Callable[[list[str]], Any]
"""From texts to one vector each."""
Score = Callable[[str, list[str]], Any]
"""From a query and sentences to one number each, the higher the better."""

MOST_ENCODED, MOST_SCORED, _REMEMBERED = 4000, 50, 20_000
_SENTENCE_WEIGHT, _PASSAGE_WEIGHT, _SECTION_WEIGHT, _OWN_WEIGHT, _LABEL_WEIGHT = 7, 1, 0.5, 0.5, 0.3
# A short sentence that echoes the query has a high cosine, and tells little.
_LENGTH_WEIGHT, _LONG = 0.85, 30
# An encoder cannot follow a second hop. So a sentence that one leads to is excused for being unlike the
# query, and our own choices keep a share of the chances.
_EXCUSED, _OWN_ODDS = 0.9, 0.5


class SecondOpinions(NamedTuple):
    encoder: Encode | None = None
    scorer: Score | None = None

    def revise(self, logits: Doubles, query: str, index: Index, second_hop: Floats) -> Doubles:
        corpus = index.corpus
        if self.encoder is not None:
            listed = likeliest(logits, MOST_ENCODED)
            labels, label_of = np.unique(index.sentences.label[listed], return_inverse=True)
            named = [index.label_texts[label] or query for label in labels]
            vectors = _recalled(self.encoder, [query, *map(corpus.text, listed), *named], index)
            own, above = vectors[1 : 1 + len(listed)], vectors[1 + len(listed) :] * (labels > 0)[:, None]
            behind = _SENTENCE_WEIGHT * _behind(own + _LABEL_WEIGHT * above[label_of], vectors[0])
            for weight, groups in (
                (_PASSAGE_WEIGHT, corpus.spans.paragraph),
                (_SECTION_WEIGHT, index.sentences.section),
            ):
                behind += weight * _behind(_pooled(own, groups[listed]), vectors[0])
            behind *= 1 - _EXCUSED * second_hop[listed]
            length = np.log(index.sentences.words[listed].clip(1, _LONG))
            joint = _log_shares(_OWN_WEIGHT * logits[listed] + _LENGTH_WEIGHT * length - behind)
            logits = _log_shares(logits) + np.log(_OWN_ODDS)
            logits[listed] = np.logaddexp(logits[listed], joint)
        if self.scorer is not None:
            listed = likeliest(logits, MOST_SCORED)
            texts = list(map(corpus.text, listed))
            scores = _checked(self.scorer(query, texts), texts, 1, "scorer")
            # Its scores have no known scale, so it gives the order and we the steps.
            logits[listed[np.argsort(-scores, kind="stable")]] = logits[listed]
        return logits


NO_OPINIONS = SecondOpinions()


def encoded(encoder: Encode, texts: list[str]) -> Floats:
    """Checked, and of length 1."""
    return unit(_checked(encoder(texts), texts, 2, "encoder").astype(np.float32))


def _recalled(encoder: Encode, texts: list[str], index: Index) -> Floats:
    last, vectors = index.encoded
    if last != encoder or len(vectors) > _REMEMBERED:
        index.encoded = encoder, (vectors := {})
    if new := [text for text in dict.fromkeys(texts) if text not in vectors]:
        vectors.update(zip(new, encoded(encoder, new), strict=True))
    return np.array([vectors[text] for text in texts])


def _pooled(vectors: Floats, groups: Ints | Offsets) -> Floats:
    """For each vector, the sum over its group."""
    group_of = np.unique(groups, return_inverse=True)[1]
    sums = np.zeros((group_of.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(sums, group_of, vectors)
    return sums[group_of]


def _behind(vectors: Floats, query: Floats) -> Floats:
    """How far each cosine is below the best. Encoders differ in scale, so the usual one is 1 behind."""
    cosines = np.einsum("ij,j", unit(vectors), query)
    behind: Floats = (cosines.max() - cosines) / max(cosines.max() - np.median(cosines), 1e-6)
    return behind


def _log_shares(logits: Doubles) -> Doubles:
    shifted: Doubles = logits - logits.max()
    shifted -= np.log(np.exp(shifted).sum())
    return shifted


def _checked(result: Any, texts: Sequence[str], dimensions: int, name: str) -> Doubles:
    try:
        array = np.asarray(result, np.float64)
    except (TypeError, ValueError):
        array = np.zeros(())
    if array.ndim != dimensions or len(array) != len(texts) or not np.isfinite(array).all():
        raise OptionError(
            f"the {name} must give one {'vector of numbers' if dimensions > 1 else 'number'} a text"
        )
    return array
