"""Dangling references: summary sentences that need a sentence which the summary leaves out.

The needs come from labels, such as those derived from GUM, so no model marks its own work.
"""

from collections.abc import Iterable

from comprehensum.readers.datasets.labelled import Labelled
from comprehensum.readers.datasets.labelled import read_labelled as read_labelled
from comprehensum.results import Summary
from comprehensum_shared.errors import InputError


def dangling_rate(labelled: Iterable[Labelled], summaries: Iterable[Summary | Iterable[int]]) -> float:
    """The share of all summary sentences that dangle.

    Give one summary for each document, in the same order: a Summary, or its sentences' indexes.
    """
    dangling = total = 0
    for item, summary in zip(labelled, summaries, strict=True):
        picked = {s.index for s in summary.sentences} if isinstance(summary, Summary) else set(summary)
        dangling += sum(not picked.issuperset(item.needs[index]) for index in picked)
        total += len(picked)
    if not total:
        raise InputError("the summaries have no sentences")
    return dangling / total
