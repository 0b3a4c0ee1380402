"""A document's title, its bylines and reference list, and the levels of its headings."""

import re
from dataclasses import replace
from itertools import pairwise

from comprehensum.readers.formats.headings import depth
from comprehensum.readers.formats.pdf.paragraphs import Body, Paragraph
from comprehensum.readers.formats.pdf.roles import is_named
from comprehensum.readers.formats.prose import BACK_MATTER, ends_sentence, is_running_text

_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?:$|\s*[.:—–]\s*)")
_OUTERMOST = re.compile(r"abstract|acknowledge?ments?|appendix\b.*", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")


def outline(paragraphs: list[Paragraph], body: Body) -> tuple[Paragraph | None, list[Paragraph]]:
    """The title, and what is left without bylines and references. Only the title has level 1."""
    opening = [p for p in paragraphs[:8] if p.page == paragraphs[0].page and p.level]
    title = max(opening, key=lambda p: p.size, default=None)
    has_abstract = any(_ABSTRACT.match(p.text) for p in opening)
    if title and (
        is_named(title)
        or (sum(_style(p) >= _style(title) for p in paragraphs if p.level) > 2 and not has_abstract)
    ):
        title = None
    paragraphs = _without_references(_without_bylines(paragraphs, title), body)
    _set_levels([p for p in paragraphs if p.level and p is not title])
    return title, paragraphs


def _without_bylines(paragraphs: list[Paragraph], title: Paragraph | None) -> list[Paragraph]:
    """Authors and addresses stand between the title and the abstract, or the first sentence."""
    front = [p for p in paragraphs[:40] if p.page == paragraphs[0].page]
    for at, paragraph in enumerate(front):
        if label := _ABSTRACT.match(paragraph.text):
            rest = paragraphs[at + 1 :]
            if text := paragraph.text[label.end() :]:
                rest.insert(0, replace(paragraph, text=text, level=0))
            before = [p for p in front[:at] if p is title or (is_running_text(p.text) and "@" not in p.text)]
            # The authors above the second column come later in reading order.
            rest = [p for p in rest if p.page > paragraph.page or p.bottom < paragraph.top + paragraph.size]
            return [*before, replace(paragraph, text="Abstract", level=1), *rest]
    first = next(
        (at for at, p in enumerate(front) if not p.level and (ends_sentence(p.text) or len(p.text) > 200)), 0
    )
    if title is None:
        return paragraphs
    return [
        p
        for at, p in enumerate(paragraphs)
        if at >= first or p is title or not p.level or is_named(p) or (at == first - 1 and p.lines[0].bold)
    ]


def _without_references(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """A reference list runs to the next heading that stands out as much as the text's own."""
    kept = []
    opener = None
    for paragraph in paragraphs:
        if paragraph.level and BACK_MATTER.fullmatch(paragraph.text):
            opener = paragraph
        elif (
            opener
            and paragraph.level
            and (
                paragraph.lines[0].bold
                or paragraph.size >= min(opener.size, 1.09 * body.size) - 0.3
                or is_named(paragraph)
            )
        ):
            opener = None
        # Prose that resumes with no heading cites no year in most of its paragraphs.
        if not opener or (
            len(paragraph.text) > 400 and is_running_text(paragraph.text) and not _YEAR.search(paragraph.text)
        ):
            kept.append(paragraph)
    return kept


def _style(heading: Paragraph) -> tuple[int, bool, bool]:
    """Greater for type that stands out more."""
    return round(heading.size), heading.lines[0].bold, heading.text.isupper()


def _set_levels(headings: list[Paragraph]) -> None:
    """By the depth of its number, or else by how its type ranks with that of numbered sections."""
    sections = max((_style(heading) for heading in headings if depth(heading.text) == 1), default=None)
    lesser = {_style(heading) for heading in headings if not sections or _style(heading) < sections}
    ranks = {style: rank for rank, style in enumerate(sorted(lesser, reverse=True), 2 if sections else 1)}
    for heading in headings:
        numbered = depth(heading.text) or 0
        by_type = 1 if _OUTERMOST.fullmatch(heading.text) else ranks.get(_style(heading), 1)
        # The type of a scan's sections varies a little.
        is_section = numbered == 1 and sections and heading.size > 0.85 * sections[0]
        heading.level = 1 + (numbered if numbered > 1 or is_section else by_type)
    for heading, following in pairwise(headings):
        if heading.text == "Abstract":  # It has no subsections.
            heading.level = max(heading.level, following.level)
