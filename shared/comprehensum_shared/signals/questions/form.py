"""What a query's own words show: its subjects, the kind of answer that it wants, and how it is put."""

import re
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import word_set
from comprehensum_shared.text.punctuation import QUESTION_MARKS

# Words that ask, and say nothing of the subject. A question has fewer: "How do I include dotfiles?".
_FOR_A_SUMMARY = word_set(
    "summarize summarise summary discuss discussed discussion think talk happen happened happening"
)
_IN_A_QUESTION = _FOR_A_SUMMARY | word_set("discussing describe explain detail details mention tell please")
_IN_AN_ORDER = _IN_A_QUESTION | word_set("identify include provide give list note specify")

_MOST_SUBJECTS = 32
_KINDS = {
    "time": r"\bwhen\b|\b(?:what|which) (?:year|date|day|month|century|decade|time)|\bhow (?:soon|long)",
    "amount": r"\bhow (?:many|much|long|big|old|far|fast|large|tall|high|often|soon)"
    r"|\b(?:percent\w*|number of|population|cost|rate|price)\b",
    "name": r"\b(?:who|whom|whose|name|where)\b|\b(?:what|which) (?:city|country|state|county|town)",
    "cause": r"\bwhy\b|\bcause|\breasons?\b",
}
_WH, _AUXILIARY = "who|what|when|where|which|why|how", "is|are|was|were|do|does|did|can|will|should"
_QUESTION = re.compile(rf"[?？؟]|\b(?:{_WH})\b|^(?:{_AUXILIARY}) ")
_OPENS_AS_A_QUESTION = re.compile(rf"(?:{_WH}|{_AUXILIARY})\b(?! you\b)")


class Form(NamedTuple):
    text: str
    subjects: Ints
    """One form for each stem that the query is about. None in "What happened?"."""
    asking: frozenset[str]
    """The words that are no subjects of such a query."""
    kinds: frozenset[str]
    features: dict[str, float]
    """These tell a broad topic from a narrow question."""


def form_of(query: Corpus) -> Form:
    text, vocabulary = " ".join(query.documents[0].text.split()), query.vocabulary
    lowered, is_english = text.lower(), query.language.code == "en"
    is_marked = not is_english and text[-1:] in QUESTION_MARKS  # the French "note" is no order
    is_question = len(query) == 1 and (is_marked or _OPENS_AS_A_QUESTION.match(lowered))
    asking, broad = (_IN_A_QUESTION, _FOR_A_SUMMARY) if is_question else (_IN_AN_ORDER, _IN_AN_ORDER)
    subjects: dict[int, int] = {}
    is_subject = vocabulary.forms_of(~(vocabulary.is_stop | vocabulary.stems_among(asking)))
    for at in is_subject.nonzero()[0].tolist():
        subjects.setdefault(vocabulary.stem_of.item(at), at)
    kinds = frozenset([kind for kind, cue in _KINDS.items() if is_english and re.search(cue, lowered)])
    features = {
        "is_question": bool(_QUESTION.search(lowered)),
        "asks_for_a_summary": not broad.isdisjoint(vocabulary.lowered),
        "wants_a_kind": bool(kinds - {"cause"}),  # reasons may take a page
        "has_several_sentences": len(query) > 1 and not query.text(0).endswith("?"),
        "constant": 1.0,
    }
    return Form(text, np.array([*subjects.values()][:_MOST_SUBJECTS], np.int32), asking, kinds, features)
