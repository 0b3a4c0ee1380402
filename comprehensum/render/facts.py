"""What the report says of the sentence that is selected."""

from collections.abc import Iterable
from itertools import starmap
from typing import Any, NamedTuple

from comprehensum.render import wording
from comprehensum.render.authors import in_full
from comprehensum.render.safe import one_line
from comprehensum.render.sources import Source
from comprehensum.results import Sentence, SummarySentence

DEPENDENT_BELOW = 0.5


class Remark(NamedTuple):
    label: str
    text: str
    anchor: str | None = None
    """Of the words in a source that it speaks of."""


def is_dependent(sentence: Sentence) -> bool:
    """By either model: a link points back, or the CRF finds it unlikely to stand alone."""
    alone = sentence.independence
    return bool(sentence.needs) or (alone is not None and alone < DEPENDENT_BELOW)


def facts(sentence: Sentence, source: Source, remarks: Iterable[Remark] = ()) -> dict[str, Any]:
    """`rows` are remarks. `needs` are (sentences, why), where a sentence is (anchor, number)."""
    known = ("Title", sentence.title), ("By", in_full(sentence.authors)), ("Under", sentence.heading)
    rows = []
    if isinstance(sentence, SummarySentence):
        if sentence.context:
            rows.append(("Role", "Context that a later sentence needs"))
        if sentence.concepts:
            rows.append(("Adds", ", ".join(sentence.concepts)))
        if (gain := sentence.gain) is not None:
            rows.append(("Gain", f"{gain:,.4g}" if gain < 1000 else f"{gain:,.0f}"))
    elif sentence.unit is not None:
        opens = wording.opens_unit(sentence)
        rows.append(("Unit", "Opens one" if opens else f"Continues from sentence {sentence.unit + 1}"))
    if sentence.independence is not None:
        rows.append(("Stands alone", f"{sentence.independence:.0%} likely"))
    further = [index for index in wording.in_turn(sentence) if index in source.marks]
    needs = [
        _need(
            [index], ", ".join(wording.reason(link) for link in sentence.links if link.index == index), source
        )
        for index in sentence.needs
        if index in source.marks and index not in further
    ]
    if further:
        needs.append(_need(further, "in turn", source))
    listed = [*(Remark(label, text) for label, text in known if text), *remarks, *starmap(Remark, rows)]
    return {
        "place": one_line(f"{wording.source(sentence)}, sentence {sentence.index + 1}"),
        "rows": [(label, one_line(text), anchor) for label, text, anchor in listed],
        "needs": needs,
    }


def _need(indexes: list[int], why: str, source: Source) -> tuple[list[tuple[str, int]], str]:
    missing = sum("missing" in source.marks[index].kinds for index in indexes)
    if missing:
        why += "; not in the summary" if missing == len(indexes) else f"; {missing} not in the summary"
    return [(source.anchor(index), index + 1) for index in indexes], one_line(why)
