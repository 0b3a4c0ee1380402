"""How good summaries are: ROUGE against references, and dangling references against labels."""

from comprehensum.evaluation.intervals import Estimate, bootstrap, paired_bootstrap
from comprehensum.evaluation.rouge import Rouge, Score, Scorer
from comprehensum.evaluation.summaries import read_summaries
from comprehensum.evaluation.systems import Estimates, Evaluation, evaluate

__all__ = [
    "Estimate",
    "Estimates",
    "Evaluation",
    "Rouge",
    "Score",
    "Scorer",
    "bootstrap",
    "evaluate",
    "paired_bootstrap",
    "read_summaries",
]
