"""ROUGE of one summary, pooled over its references as DUC pools it.

With h_i matches against reference i, of r_i units, and a summary of s units:

    recall = Σ h_i / Σ r_i        precision = Σ h_i / (references · s)

rouge-score counts the matches. Its own `score_multi` would keep only the best reference.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace

from rouge_score.rouge_scorer import RougeScorer
from rouge_score.scoring import fmeasure

from comprehensum.evaluation.words import Cut, stems
from comprehensum_shared.errors import InputError

MOST_WORD_PAIRS = 25_000_000
"""ROUGE-L fills a table of a summary's words by a reference's."""

_WORDS_A_UNIT = {"rouge1": 1, "rouge2": 2, "rougeL": 1}
# It is handed stems, so that a reference is tokenized once however often it is used.
_STEMMED = SimpleNamespace(tokenize=lambda words: words)


@dataclass(frozen=True, slots=True)
class Score:
    """Each from 0 to 1."""

    recall: float
    precision: float
    f: float


@dataclass(frozen=True, slots=True)
class Rouge:
    rouge1: Score
    rouge2: Score
    rougeL: Score | None = None


class Scorer:
    """Scores any number of summaries against one cluster's references.

    Summaries and references are both cut at `words`, `bytes` or `chars`. ROUGE-L is nine tenths of the
    work, and `rouge_l=False` leaves it out.
    """

    def __init__(
        self,
        references: str | Iterable[str],
        *,
        words: int | None = None,
        bytes: int | None = None,
        chars: int | None = None,
        rouge_l: bool = True,
    ) -> None:
        self._cut = Cut(words, bytes, chars)
        references = [references] if isinstance(references, str) else references
        self._references = [found for text in references if (found := stems(self._cut(text)))]
        if not self._references:
            raise InputError("there is no reference to score against")
        self._metrics = [metric for metric in _WORDS_A_UNIT if rouge_l or metric != "rougeL"]
        self._scorer = RougeScorer(self._metrics, tokenizer=_STEMMED)

    def score(self, text: str) -> Rouge:
        summary = stems(self._cut(text))
        longest = max(map(len, self._references))
        if "rougeL" in self._metrics and len(summary) * longest > MOST_WORD_PAIRS:
            raise InputError(
                f"{len(summary):,} words against {longest:,} are too many for ROUGE-L; cut at a length"
            )
        scores = [self._scorer.score(reference, summary) for reference in self._references]
        return Rouge(
            *(self._pool(metric, summary, [s[metric].recall for s in scores]) for metric in self._metrics)
        )

    def _pool(self, metric: str, summary: list[str], recalls: list[float]) -> Score:
        shorter_by = _WORDS_A_UNIT[metric] - 1
        sizes = [len(reference) - shorter_by for reference in self._references]
        if not any(sizes):
            # One word makes no bigram, yet it matches itself.
            same = self._references.count(summary) / len(sizes)
            return Score(same, same, same)
        matches = sum(round(recall * size) for recall, size in zip(recalls, sizes, strict=True))
        recall = matches / sum(sizes)
        precision = matches / (len(sizes) * max(len(summary) - shorter_by, 1))
        return Score(recall, precision, fmeasure(precision, recall))
