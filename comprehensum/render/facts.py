"""What the report says of the sentence that is selected."""

from typing import Any

from comprehensum.render import wording
from comprehensum.render.safe import one_line
from comprehensum.render.sources import Source
from comprehensum.results import Sentence, SummarySentence

DEPENDENT_BELOW = 0.5


def is_dependent(sentence: Sentence) -> bool:
    """By either model: a link points back, or the CRF finds it unlikely to stand alone."""
    return bool(sentence.needs) or (
        sentence.independence is not None and sentence.independence < DEPENDENT_BELOW
    )


def facts(sentence: Sentence, source: Source) -> dict[str, Any]:
    """`rows` are (label, text). `needs` are (anchor, label, note) for each sentence of its context."""
    rows = []
    if isinstance(sentence, SummarySentence):
        if sentence.context:
            rows.append(("Role", "Context that a later sentence needs"))
        if sentence.concepts:
            rows.append(("Adds", ", ".join(sentence.concepts)))
        if sentence.gain is not None:
            rows.append(
                ("Gain", f"{sentence.gain:,.4g}" if sentence.gain < 1000 else f"{sentence.gain:,.0f}")
            )
    elif sentence.unit is not None:
        opens = sentence.unit == sentence.index
        rows.append(("Unit", "Opens one" if opens else f"Continues from sentence {sentence.unit + 1}"))
    if sentence.independence is not None:
        rows.append(("Stands alone", f"{sentence.independence:.0%} likely"))
    needs = []
    for index in reversed(sentence.needs):
        note = ", ".join(wording.reason(link) for link in sentence.links if link.index == index) or "in turn"
        if "missing" in source.marks[index].kinds:
            note += "; not in the summary"
        needs.append((source.anchor(index), f"Sentence {index + 1}", one_line(note)))
    return {
        "place": one_line(f"{wording.source(sentence)}, sentence {sentence.index + 1}"),
        "rows": [(label, one_line(text)) for label, text in rows],
        "needs": needs,
    }
