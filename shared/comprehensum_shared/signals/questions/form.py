"""What a query's own words show: its subjects, the kind of answer that it wants, and how it is put."""

import re
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.text.corpus import Corpus

ASKING = frozenset(
    """
    summarize summarise summary describe discuss discussed discussion explain identify include provide give
    list tell note specify detail details mention think talk happen happened happening please
    """.split()  # noqa: SIM905
)
"""Words that ask for a summary, and say nothing of its subject."""

_MOST_SUBJECTS = 32
_KINDS = {
    "time": r"\bwhen\b|\b(?:what|which) (?:year|date|day|month|century|decade|time)|\bhow (?:soon|long)",
    "amount": r"\bhow (?:many|much|long|big|old|far|fast|large|tall|high|often|soon)"
    r"|\b(?:percent\w*|number of|population|cost|rate|price)\b",
    "name": r"\b(?:who|whom|whose|name|where)\b|\b(?:what|which) (?:city|country|state|county|town)",
}
_QUESTION = re.compile(
    r"[?？؟]|\b(?:who|what|when|where|which|why|how)\b|^(?:is|are|was|were|do|does|did|can|will|should) "
)


class Form(NamedTuple):
    text: str
    subjects: Ints
    """One form for each stem that the query is about. None in "What happened?"."""
    kinds: frozenset[str]
    features: dict[str, float]
    """These tell a broad topic from a narrow question."""


def form_of(query: Corpus) -> Form:
    text, vocabulary = " ".join(query.documents[0].text.split()), query.vocabulary
    asking, lowered = vocabulary.stems_among(ASKING), text.lower()
    stems, firsts = np.unique(vocabulary.stem_of, return_index=True)
    subjects = firsts[np.append(~vocabulary.is_stop & ~asking, False)[stems]][:_MOST_SUBJECTS]
    is_english = query.language.code == "en"
    kinds = frozenset(kind for kind, cue in _KINDS.items() if is_english and re.search(cue, lowered))
    features = {
        "is_question": bool(_QUESTION.search(lowered)),
        "asks_for_a_summary": bool(asking.any()),
        "wants_a_kind": bool(kinds),
        "has_several_sentences": len(query) > 1 and not query.text(0).endswith("?"),
        "constant": 1.0,
    }
    return Form(text, subjects.astype(np.int32), kinds, features)
