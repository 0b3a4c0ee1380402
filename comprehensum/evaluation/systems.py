"""ROUGE of a whole system: the mean over clusters, as ROUGE-1.5.5 reports it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from comprehensum.evaluation.intervals import Estimate, bootstrap
from comprehensum.evaluation.rouge import Rouge, Scorer
from comprehensum.readers.datasets.clusters import Cluster
from comprehensum.results import Summary
from comprehensum_shared.errors import InputError, OptionError, located

Metric = Literal["rouge1", "rouge2", "rougeL"]
Measure = Literal["recall", "precision", "f"]
Summaries = Mapping[str, str | Summary | None]
"""By cluster id. None stands for a cluster that the system failed on."""


@dataclass(frozen=True, slots=True)
class Estimates:
    recall: Estimate
    precision: Estimate
    f: Estimate


@dataclass(frozen=True, slots=True)
class Evaluation:
    rouge1: Estimates
    rouge2: Estimates
    rougeL: Estimates | None
    scores: Mapping[str, Rouge]
    """By cluster id."""
    missing: tuple[str, ...]
    """Clusters without a summary. They score 0, so that failing on the hard ones gains nothing."""

    def minus(self, other: "Evaluation", metric: Metric, measure: Measure = "recall") -> Estimate:
        """The paired difference. An interval that leaves out 0 is significant at the 5% level."""
        if self.scores.keys() != other.scores.keys():
            raise InputError("the two evaluations are of different clusters")
        if getattr(self, metric) is None or getattr(other, metric) is None:
            raise OptionError(f"{metric} was left out of an evaluation")
        ours, theirs = (_column(map(each.scores.get, self.scores), metric, measure) for each in (self, other))
        return bootstrap([one - another for one, another in zip(ours, theirs, strict=True)])


def evaluate(
    clusters: Iterable[Cluster],
    summaries: Summaries,
    *,
    words: int | None = None,
    bytes: int | None = None,
    chars: int | None = None,
    rouge_l: bool = True,
) -> Evaluation:
    """Score one system's summaries, given by cluster id, against the clusters' references."""
    if not isinstance(summaries, Mapping):
        raise OptionError("give the summaries as a mapping from cluster id to summary")
    scores: dict[str, Rouge] = {}
    for cluster in clusters:
        if cluster.id in scores:
            raise InputError(f"two clusters have the id {cluster.id!r}")
        with located(f"cluster {cluster.id!r}"):
            scorer = Scorer(cluster.references, words=words, bytes=bytes, chars=chars, rouge_l=rouge_l)
            scores[cluster.id] = scorer.score(str(summaries.get(cluster.id) or ""))
    if not scores:
        raise InputError("there are no clusters to score")
    if unknown := [id for id in summaries if id not in scores]:
        others = f", nor those of {len(unknown) - 1:,} more" if unknown[1:] else ""
        raise InputError(f"no cluster has the id of the summary {unknown[0]!r}{others}")

    def estimates(metric: Metric) -> Estimates:
        measures = Estimates.__dataclass_fields__
        return Estimates(*(bootstrap(_column(scores.values(), metric, measure)) for measure in measures))

    missing = tuple(id for id in scores if summaries.get(id) is None)
    rouge_l_estimates = estimates("rougeL") if rouge_l else None
    return Evaluation(estimates("rouge1"), estimates("rouge2"), rouge_l_estimates, scores, missing)


def _column(scores: Iterable[Rouge | None], metric: str, measure: str) -> list[float]:
    return [getattr(getattr(score, metric), measure) for score in scores]
