"""The features of a sentence as an answer, each from its definition."""

import re
from itertools import pairwise

import numpy as np

from comprehensum_shared.kernels.evidence import AMOUNT, CAPITAL, CAUSE, DEFINITION, TIME


def among(keys, others):
    """NumPy 2.0's default method overflows on a single large hash."""
    return np.isin(keys, others, kind="sort")


def unit(vector):
    return vector / max(np.linalg.norm(vector), 1e-6)


def close(likeness):
    return np.maximum((likeness - 0.25) / 0.75, 0)


def softened(words):
    lengths = np.maximum(np.linalg.norm(words.vectors, axis=1), 1e-6)
    return words.vectors * ((words.keys > 0) / lengths**0.5)[:, None]


class Text:
    def __init__(self, words, subjects, keys):
        (bounds, ids), self.vectors, self.keys, self.is_content = words[:4]
        self.runs = np.split(ids, bounds[1:-1])
        self.telling = np.maximum(np.linalg.norm(self.vectors, axis=1), 1e-6)
        cosines = np.array([[unit(vector) @ unit(each) for each in subjects] for vector in self.vectors])
        cosines = 0.99 * self.is_content[:, None] * cosines.reshape(-1, len(keys))
        self.likeness, self.unasked = (
            np.where(self.keys[:, None] == keys, 1, cosines),
            ~among(self.keys, keys),
        )
        self.nearest = np.array([self.likeness[run].max(axis=0, initial=0) for run in self.runs])
        self.softened = softened(words)
        self.sums = np.array([self.softened[run].sum(axis=0) for run in self.runs])

    def share_in(self, keys):
        weights = self.telling * self.is_content
        held = weights * among(self.keys, keys)
        return np.array([held[run].sum() / max(weights[run].sum(), 1e-30) for run in self.runs])


class Asked:
    def __init__(self, index, query, form):
        self.index, self.kinds = index, form.kinds
        self.subjects, self.keys = query.vectors[form.subjects], query.keys[form.subjects]
        ids, self.names = query.tokens.ids, form.is_name[form.subjects]
        self.query = unit(np.where(form.is_name, 0.4, 1)[ids] @ softened(query)[ids])
        self.asking = unit(~query.is_content[ids] @ softened(query)[ids])
        self.pairs = list(pairwise(key for key in query.keys[ids] if key))
        self.text = text = Text(index.words, self.subjects, self.keys)
        self.labels = Text(index.label_words, self.subjects, self.keys)
        self.paragraph, self.section = index.sentences.paragraph, index.opens.cumsum()
        self.every = range(len(text.runs))
        self.matches = close(np.maximum(text.nearest, self.labels.nearest[index.sentences.label]))
        self.passages = np.array(
            [self.matches[self.paragraph == each].max(axis=0) for each in self.paragraph]
        )
        self.telling = np.maximum(np.linalg.norm(self.subjects, axis=1), 1e-6)
        weights = np.log((len(text.runs) + 1) / ((self.matches**2).sum(axis=0) + 0.5)) * self.telling**0.5
        self.weights = weights / weights.sum()
        inside = np.isin(np.arange(len(text.keys)), np.concatenate([run[1:] for run in text.runs]))
        self.is_name = inside & text.is_content & (index.forms.shape & CAPITAL > 0)
        self.others = [run[text.unasked[run]] for run in text.runs]
        self.meaning = np.array([unit(each) @ self.query for each in text.sums])
        self.carried = np.array([unit(self._carried(at)) @ self.query for at in self.every])

    def _beside(self, at):
        return np.flatnonzero(self.section == self.section[at])

    def _carried(self, at):
        return sum(0.55 ** (at - other) * self.text.sums[other] for other in self._beside(at) if other <= at)

    def _has(self, kind):
        forms = self.is_name if kind == CAPITAL else self.index.forms.shape & kind > 0
        return np.array([forms[run].any() for run in self.others])

    def _defines(self, run):
        def letter(form):
            word = self.index.corpus.vocabulary.lowered[form]
            cues = {"i": "is are was were means , ( :", "a": "a an the", "c": "called termed"}
            other = "X" if not self.text.unasked[form] else "w" if self.text.is_content[form] else "_"
            return next((cue for cue, words in cues.items() if word in words.split()), other)

        return bool(re.search("X[ia_]*ia|c[ia_]*X", "".join(map(letter, run))))

    def _hops(self, strength, sources):
        corpus, text = self.index.corpus, self.text
        rarity = (corpus.idf[corpus.vocabulary.stem_of] / corpus.idf.max()) ** 3 * self.is_name
        labelled, shared = [], []
        for source in sources:
            keys, away = (
                text.keys[text.runs[source]],
                strength[source] * (self.section != self.section[source]),
            )
            labelled.append(away * self.labels.share_in(keys)[self.index.sentences.label] ** 2)
            names = [rarity[run] @ among(text.keys[run], keys) for run in self.others]
            shared.append(away * np.minimum(names, 1.5) / 1.5)
        shared = np.max(shared, axis=0)
        return np.max(labelled, axis=0), np.array(
            [shared[self.paragraph == each].max() for each in self.paragraph]
        )

    def of_sentences(self):
        text, weights, paragraph = self.text, self.weights, self.paragraph
        named = self.labels.share_in(self.keys)[self.index.sentences.label]
        first = (self.matches + self.passages) @ weights + self.carried + 0.3 * named
        sources, strength = np.argsort(-first, kind="stable")[:3], np.exp(6 * (first - first.max()))
        passage = [
            max((strength * 0.75 ** abs(paragraph - paragraph[at]))[self._beside(at)]) for at in self.every
        ]
        labelled, shared = self._hops(strength, sources)
        linked, lacking = np.max([passage, labelled, shared], axis=0) ** 0.5, 1 - self.matches[sources[0]]
        return {
            "words": self.matches @ weights,
            "related_words": np.maximum(text.nearest, self.matches) @ weights,
            "words_that_the_best_lacks": close(text.nearest) @ (lacking * weights) * linked,
            "meaning": self.meaning,
            "meaning_that_the_best_lacks": linked
            * [unit(each) @ unit(lacking @ self.subjects) for each in text.sums],
            "meaning_with_those_before": self.carried,
            "passage": passage,
            "title_named_by_the_best": labelled * (1 - named**2),
            "shares_a_name_with_the_best": shared,
            **{
                f"has_the_{name}_wanted": self._has(kind) * bool(self.kinds & kind) * linked**0.5
                for name, kind in {"time": TIME, "amount": AMOUNT, "name": CAPITAL}.items()
            },
            "has_the_definition_wanted": (self.matches @ weights)
            * [bool(self.kinds & DEFINITION) and self._defines(run) for run in text.runs],
            "meaning_of_its_passage": [
                unit(text.sums[paragraph == each].sum(axis=0)) @ self.query for each in paragraph
            ],
            "early_in_passage": [-np.log1p(sum(paragraph[:at] == paragraph[at])) for at in self.every],
            "not_short": self.index.corpus.sizes.words >= 6,
            "not_a_question": [not self.index.corpus.text(at).endswith("?") for at in self.every],
        }

    def of_input(self, allowed):
        shares, lack = self.telling / self.telling.sum(), 1 - self.matches[allowed].max(axis=0)
        return {
            "best_meaning": self.meaning[allowed].max(),
            "best_meaning_with_those_before": self.carried[allowed].max(),
            "best_sentence": (self.matches @ shares)[allowed].max(),
            "best_passage": (self.passages @ shares)[allowed].max(),
            "words_anywhere": self.matches[allowed].max(axis=0) @ shares,
            "missing_name": max(lack * self.names),
            "most_telling_missing": max(lack * self.telling),
            "all_missing": max(lack @ self.telling, 0) ** 0.5,
            "size": np.log(np.clip(len(allowed), 20, 3000)),
        }

    def of_finalists(self, logits, finalists):
        """For every sentence, but that the rank is of the finalists alone."""
        text, corpus, odds = self.text, self.index.corpus, np.exp(logits - logits.max())
        usual, whole = unit(text.sums.sum(axis=0)), np.array([unit(each) for each in text.sums])
        particular = np.array([unit(each - (each @ usual) * usual) for each in whole])
        rest = np.array([unit(text.softened[run].sum(axis=0)) for run in self.others])
        rank, tells = np.zeros(len(odds)), text.telling * text.is_content / text.telling.mean()
        rank[finalists] = np.log(np.minimum(np.arange(len(finalists)) + 1, 40))
        return {
            "behind_the_best": np.maximum(logits - logits.max(), -8),
            "rank": rank,
            "share_of_the_odds": odds / odds[finalists[:40]].sum(),
            **{
                f"odds_of_the_one_{name}": [
                    odds[at + step] ** 0.5 if at + step in self._beside(at) else 0 for at in self.every
                ]
                for name, step in {"before": -1, "after": 1}.items()
            },
            "late_in_its_document": np.log1p(corpus.position),
            "length": np.log1p(np.minimum(corpus.sizes.words, 45)),
            "worst_matched_subject": self.matches.min(axis=1),
            "is_like_the_whole_input": whole @ usual,
            "meaning_apart_from_that": particular @ unit(self.query - (self.query @ usual) * usual),
            "is_like_the_other_finalists": particular @ unit(odds[finalists] @ particular[finalists]),
            "meaning_of_its_other_words": rest @ self.query,
            "other_words_suit_the_asking": rest @ self.asking,
            "phrases": [
                np.log1p(sum(pair in pairwise(text.keys[run]) for pair in self.pairs)) for run in text.runs
            ],
            "other_words_are_related": [
                text.likeness[run].max(axis=0, initial=0) @ self.weights for run in self.others
            ],
            "other_words_tell": [np.log1p(tells[run].sum()) for run in self.others],
            "other_names": [np.log1p(self.is_name[run].sum()) for run in self.others],
            "has_a_figure": self._has(TIME | AMOUNT),
            "has_the_cause_wanted": self._has(CAUSE) & bool(self.kinds & CAUSE),
        }
