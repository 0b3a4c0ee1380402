"""Short summaries of many documents, made of their own sentences.

Names load on first use, so that `comp --help` does not wait for Numba.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "comprehensum.api": ("analyze", "summarize"),
    "comprehensum.readers": ("read",),
    "comprehensum.batch": ("BatchReport", "summarize_batch"),
    "comprehensum.evaluation": ("Evaluation", "Scorer", "evaluate", "read_summaries"),
    "comprehensum.readers.clusters": ("Cluster", "read_clusters"),
    "comprehensum.render.json": ("to_json",),
    "comprehensum.render.markdown": ("to_markdown",),
    "comprehensum.render.report": ("to_html",),
    "comprehensum.render.text": ("to_text",),
    "comprehensum.selection": ("Selection", "select"),
    "comprehensum.results": ("Analysis", "Link", "Sentence", "Subtopic", "Summary", "SummarySentence"),
    "comprehensum_shared.document": ("Document", "Heading"),
    "comprehensum_shared.errors": ("BudgetError", "ComprehensumError", "InputError", "OptionError"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOME_OF[name]), name)
