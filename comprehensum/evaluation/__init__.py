"""How good summaries are: ROUGE against references, and dangling references against labels."""

from comprehensum.evaluation.intervals import Estimate
from comprehensum.evaluation.rouge import Rouge, Score, Scorer
from comprehensum.evaluation.summaries import read_summaries
from comprehensum.evaluation.systems import Estimates, Evaluation, evaluate

__all__ = ["Estimate", "Estimates", "Evaluation", "Rouge", "Score", "Scorer", "evaluate", "read_summaries"]
