"""What a query's own words show: its subjects, the kind of answer that it wants, and how it is put."""

import re
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.kernels.evidence import AMOUNT, CAPITAL, CAUSE, DEFINITION, TIME
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import word_set
from comprehensum_shared.text.punctuation import QUESTION_MARKS

# Words that ask, and say nothing of the subject. A question has fewer: "How do I include dotfiles?".
_FOR_A_SUMMARY = word_set("summarize summarise summary discuss discussed discussion discussing")
_IN_A_QUESTION = _FOR_A_SUMMARY | word_set(
    "think talk happen happened happening describe explain detail details mention tell please"
)
_FOR_A_LIST = _IN_A_QUESTION | word_set("identify include provide give list note specify")
_IN_AN_ORDER = _FOR_A_LIST | {"name"}

_MOST_SUBJECTS = 32
_KINDS = {
    TIME: r"\bwhen\b|\b(?:what|which) (?:year|date|day|month|century|decade|time)|\bhow (?:soon|long)",
    AMOUNT: r"\bhow (?:many|much|long|big|old|far|fast|large|tall|high|often|soon)"
    r"|\b(?:percent\w*|number of|population|cost|rate|price)\b",
    CAPITAL: r"\b(?:who|whom|whose|name|where)\b|\b(?:what|which) (?:city|country|state|county|town)",
    CAUSE: r"\bwhy\b|\bcause|\breasons?\b",
    DEFINITION: r"^(?:what|who)(?:['’]s| is| are| was| were)(?: an?| the)?(?: \S+){1,4}$"
    r"|\b(?:defin|means?\b|meaning|differen)",
}
_CUES = [(kind, re.compile(cue)) for kind, cue in _KINDS.items()]
_WH, _AUXILIARY = (
    "who|whom|whose|what|when|where|which|why|how",
    "is|are|was|were|do|does|did|can|will|should",
)
_QUESTION = re.compile(rf"[?？؟]|\b(?:{_WH})\b|^(?:name|{_AUXILIARY}) ")
_ASKS_FOR_AN_ACCOUNT = re.compile(r"^what (?:happen|.*\b(?:say|said|mention\w*|think|talk) (?:about|of)\b)")
_OPENS_AS_A_QUESTION = re.compile(rf"(?:{_WH}|{_AUXILIARY})\b(?! you\b)")


class Form(NamedTuple):
    text: str
    subjects: Ints
    """One form for each stem that the query is about. None in "What happened?"."""
    is_name: Flags
    """The forms that have a capital, and are no stop words."""
    asking: frozenset[str]
    """The words that are no subjects of such a query."""
    kinds: int
    """Of the answer that it wants, as bits."""
    features: dict[str, float]
    """These tell a broad topic from a narrow question."""


def form_of(query: Corpus) -> Form:
    text, vocabulary = " ".join(query.documents[0].text.split()), query.vocabulary
    lowered, is_english = text.lower(), query.language.code == "en"
    is_marked = not is_english and text[-1:] in QUESTION_MARKS  # the French "note" is no order
    is_question = len(query) == 1 and (is_marked or _OPENS_AS_A_QUESTION.match(lowered))
    asking, broad = (_IN_A_QUESTION, _FOR_A_SUMMARY) if is_question else (_IN_AN_ORDER, _FOR_A_LIST)
    subjects: dict[int, int] = {}
    is_idle = (vocabulary.is_stop | vocabulary.stems_among(asking)).tolist()
    for at, stem in enumerate(vocabulary.stem_of.tolist()):
        if stem >= 0 and not is_idle[stem]:
            subjects.setdefault(stem, at)
    kinds = sum([kind for kind, cue in _CUES if is_english and cue.search(lowered)])
    features = {
        "is_question": bool(_QUESTION.search(lowered)),
        "asks_for_a_summary": not broad.isdisjoint(vocabulary.lowered),
        "wants_a_kind": bool(kinds & (TIME | AMOUNT | CAPITAL)),  # reasons may take a page
        "has_several_sentences": len(query) > 1 and not query.text(0).endswith("?"),
        "asks_for_an_account": bool(_ASKS_FOR_AN_ACCOUNT.search(lowered)),
        "constant": 1.0,
    }
    is_name = vocabulary.is_content & [form[0].isupper() for form in vocabulary.forms]
    return Form(
        text, np.array([*subjects.values()][:_MOST_SUBJECTS], np.int32), is_name, asking, kinds, features
    )
