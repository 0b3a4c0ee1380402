"""A summary's sentences as the report shows them: cited, with their edits and their disputed figures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from comprehensum.render import wording
from comprehensum.render.citations import Citation
from comprehensum.render.facts import Remark
from comprehensum.render.sources import Source
from comprehensum.results import Edit, Span, SummarySentence

_OMITTED = {
    "connective": "which tied it to the sentence before",
    "citation": "the source’s own citation",
    "weekday": "which only dated the report",
}
_RELATIONS = {
    "later": ("Later figure", "Later sources give"),
    "conflict": ("Disputed", "Other sources give"),
    "earlier": ("Earlier figure", "It replaces the earlier"),
}
_AROUND = 4  # words on each side of a disputed figure


class Dispute(NamedTuple):
    before: str
    figure: str
    after: str
    others: str


class Claim(NamedTuple):
    sentence: SummarySentence
    source: Source
    anchor: str
    citation: Citation
    pieces: list[tuple[str, str | None]]
    """Its shown text. An insertion comes with what bears it out."""
    place: str
    remarks: list[Remark]
    disputes: list[Dispute]

    @property
    def has_insertion(self) -> bool:
        return any(edit.inserted for edit in self.sentence.edits)

    @property
    def has_omission(self) -> bool:
        return any(edit.omitted for edit in self.sentence.edits)


def claims(
    sentences: Sequence[SummarySentence],
    traced: Sequence[Source],
    citations: Sequence[Citation],
    sources: Sequence[Source],
) -> list[Claim]:
    """It also marks, in the sources, the phrases that the remarks point to."""
    by_id: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        by_id[source.document.id].append(source)

    def anchor(span: Span | None) -> str | None:
        if span is None:
            return None
        for source in by_id.get(span.document, ()):
            if source.document.collapsed(span.start, span.end) == span.text:
                return source.mark_phrase(span.start, span.end, "phrase")
        return None

    made = []
    for sentence, source, citation in zip(sentences, traced, citations, strict=True):
        remarks = []
        for edit in sentence.edits:
            if edit.inserted:
                remarks.append(
                    Remark("Put in", f"[{edit.inserted}] {_basis(edit, sentence)}", anchor(edit.support))
                )
            else:
                source.mark_phrase(edit.start, edit.end, "omitted")
                why = _OMITTED.get(edit.kind, edit.kind)
                remarks.append(Remark("Left out", f"“{edit.omitted.strip(', ')}”, {why}"))
        for rival in sentence.rivals:
            text = f"{_given(rival.theirs)}, against {rival.ours.text} here"
            remarks.append(Remark(_RELATIONS[rival.relation][0], text, anchor(rival.theirs)))
        place, disputes = " · ".join(wording.place(sentence)), list(_disputes(sentence, source))
        own = source.anchor(sentence.index)
        made.append(Claim(sentence, source, own, citation, _pieces(sentence), place, remarks, disputes))
    return made


def _pieces(sentence: SummarySentence) -> list[tuple[str, str | None]]:
    pieces: list[tuple[str, str | None]] = []
    shown, done = sentence.shown, 0
    for edit in sentence.edits:
        if edit.inserted:
            pieces.append((shown[done : edit.shown_at], None))
            done = edit.shown_at + len(f"[{edit.inserted}]")
            pieces.append((shown[edit.shown_at : done], f"Put in {_basis(edit, sentence)}"))
    return [*pieces, (shown[done:], None)]


def _basis(edit: Edit, sentence: SummarySentence) -> str:
    if edit.support is not None:
        return f"from “{edit.support.text}” in {wording.source(edit.support)}"
    if edit.kind == "date":
        return f"from the source’s date, {wording.day(sentence.date)}"
    return "from the source’s own author or speaker" if edit.kind == "speaker" else "from the source"


def _given(figure: Span) -> str:
    return f"{figure.text} ({wording.source(figure)})"


def _disputes(sentence: SummarySentence, source: Source) -> Iterator[Dispute]:
    text = source.document.text
    for ours, group in groupby(sentence.rivals, key=lambda rival: rival.ours):
        rivals, said = list(group), []
        for relation, (_, opening) in _RELATIONS.items():
            if figures := [_given(rival.theirs) for rival in rivals if rival.relation == relation]:
                said.append(f"{opening} {wording.listed(figures)}.")
        before, after = text[sentence.start : ours.start], text[ours.end : sentence.end]
        if len(words := before.rsplit(maxsplit=_AROUND)) > _AROUND:
            before = "…" + before[len(words[0]) :]
        if len(words := after.split(maxsplit=_AROUND)) > _AROUND:
            after = after[: -len(words[-1])] + "…"
        yield Dispute(before, ours.text, after, " ".join(said))
