"""A document's title, its bylines and reference list, and the levels of its headings."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from comprehensum.readers.formats.headings import ABSTRACT, NUMBERED, closed_up, depth, is_title_case
from comprehensum.readers.formats.pdf.mending import letters_of, mend_characters
from comprehensum.readers.formats.pdf.paragraphs import Body, Paragraph
from comprehensum.readers.formats.pdf.pdfium import Bookmark
from comprehensum.readers.formats.pdf.roles import NUMERAL, is_named
from comprehensum.readers.formats.prose import (
    BACK_MATTER,
    CAPTION,
    ends_sentence,
    is_prose_cell,
    is_running_text,
)
from comprehensum_shared.text.divisions import nest

_OUTERMOST = re.compile(r"abstract|acknowledge?ments?|appendix\b.*", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?:|www\.")
_KEY_WORD = re.compile(r"[^\W\d_]{4,}")


def mark_bookmarked(pages: list[list[Paragraph]], bookmarks: list[Bookmark]) -> None:
    """What a bookmark names is a heading, whatever its type. The bookmark may lack its number."""
    for title, page, level in bookmarks:
        if 0 < page <= len(pages) and (name := letters_of(title)):
            short = (
                p
                for p in pages[page - 1]
                if len(p.text) < len(title) + 25 and not (p.bookmark or CAPTION.match(p.text))
            )
            named = [
                p
                for p in short
                if (plain := letters_of(p.text)) == name or (plain.endswith(name) and is_named(p))
            ]
            if named:
                max(named, key=_style).bookmark = level


def outline(
    paragraphs: list[Paragraph], heads: list[Paragraph], body: Body
) -> tuple[Paragraph | None, list[Paragraph]]:
    """The title, and what is left without bylines and references. Only the title has level 1."""
    title = _title(paragraphs)
    paragraphs = _without_contents(_without_references(_without_bylines(paragraphs, title), body))
    headings = [p for p in paragraphs if p.level and p is not title]
    _set_levels(headings)
    if sum(p.page > paragraphs[0].page and not NUMERAL.fullmatch(p.text) for p in headings) < 2:
        paragraphs = _with_parts(paragraphs, heads)
        headings = [p for p in paragraphs if p.level and p is not title]
    levels = nest([p.text for p in headings], [p.level for p in headings])
    for heading, level in zip(headings, closed_up(levels), strict=True):
        heading.level = 1 + level
    return title, paragraphs


def _title(paragraphs: list[Paragraph]) -> Paragraph | None:
    """The largest heading near the start, with any lines in its type that follow it."""
    opening = [p for p in paragraphs[:12] if p.page == paragraphs[0].page and p.level]
    title = max(opening, key=lambda p: round(p.size), default=None)
    has_abstract = any(ABSTRACT.match(p.text) for p in opening)
    is_cover = all(p.level or not ends_sentence(p.text) for p in paragraphs if p.page == paragraphs[0].page)
    if not title or is_named(title):
        return None
    if sum(_style(p) >= _style(title) for p in paragraphs if p.level) > 2 and not (has_abstract or is_cover):
        return None
    for more in opening[opening.index(title) + 1 :]:
        if (
            _style(more) == _style(title)
            and 0 < title.bottom - more.top < 1.2 * title.size
            and not is_named(more)
        ):
            title.text, title.bottom = f"{title.text} {more.text}", more.bottom
            paragraphs.remove(more)
    return title


def _with_parts(paragraphs: list[Paragraph], heads: list[Paragraph]) -> list[Paragraph]:
    """A text with no worded headings may name its parts in a running head: "Syllabus", "Dissent"."""
    rows: dict[int, list[Paragraph]] = defaultdict(list)
    for head in heads:
        if _KEY_WORD.search(head.text) and not any(map(str.isdigit, head.text)):
            rows[round(head.bottom / 4)].append(head)
    row = max(rows.values(), key=len, default=[])
    parts = [next(run) for _, run in groupby(row, lambda head: head.text)]
    if not 1 < len(parts) == len({part.text for part in parts}):
        return paragraphs
    for paragraph in paragraphs:
        paragraph.level += paragraph.level > 1 and paragraph.page >= parts[0].page
    for part in parts:
        # It starts at a line that says the same, or else with its page.
        words = set(_KEY_WORD.findall(part.text.lower()))
        near = (p for p in paragraphs if p.page in (part.page - 1, part.page) and len(p.text) < 120)
        opening = next((p for p in near if words <= set(_KEY_WORD.findall(p.text.lower()))), None)
        if opening := opening or next((p for p in paragraphs if p.page >= part.page), None):
            heading = replace(part, text=mend_characters(part.text), page=opening.page, level=2)
            paragraphs.insert(paragraphs.index(opening), heading)
    return paragraphs


def _without_bylines(paragraphs: list[Paragraph], title: Paragraph | None) -> list[Paragraph]:
    """Authors and addresses stand between the title and the abstract, or the first sentence."""
    front = [p for p in paragraphs[:40] if p.page == paragraphs[0].page]
    for at, paragraph in enumerate(front):
        if label := ABSTRACT.match(paragraph.text):
            rest = paragraphs[at + 1 :]
            if text := paragraph.text[label.end() :]:
                rest.insert(0, replace(paragraph, text=text, level=0))
            before = [p for p in front[:at] if p is title or (is_running_text(p.text) and "@" not in p.text)]
            # The authors above the second column come later in reading order.
            rest = [p for p in rest if p.page > paragraph.page or p.bottom < paragraph.top + paragraph.size]
            return [*before, replace(paragraph, text="Abstract", level=1), *rest]
    if title is None:
        return paragraphs
    sentences = (
        at for at, p in enumerate(front) if not p.level and (ends_sentence(p.text) or len(p.text) > 200)
    )
    if (first := next(sentences, None)) is None:  # A cover, unless the page is a slide or an outline.
        is_cover = len(front) < len(paragraphs) and 2 * sum(p.level > 0 for p in front) > len(front)
        bylines = front if is_cover else []
    else:
        bylines = front[: first - (first > 0 and front[first - 1].lines[0].bold)]
    unwanted = {p for p in bylines if p.level and not (p is title or p.bookmark or is_named(p))}
    return [paragraph for paragraph in paragraphs if paragraph not in unwanted]


def _without_references(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    for at, opener in enumerate(paragraphs):
        if not (opener.level and BACK_MATTER.fullmatch(opener.text)) or opener.left_out:
            continue
        section = _section(opener, paragraphs[at + 1 :], body)
        # Such a heading also stands over prose, so most of what is under it must have the form of entries.
        entries = [p for p in section if not _is_plain_prose(p.text)]
        if opener.text.lower().startswith("table of"):
            opener.left_out = "tables"
        if 2 * len(entries) >= len(section) and (section or not opener.bookmark):
            for paragraph in (opener, *section):
                if len(paragraph.text) <= 400 or not _is_plain_prose(paragraph.text):
                    paragraph.left_out = "references"
    return [paragraph for paragraph in paragraphs if not paragraph.left_out]


def _section(opener: Paragraph, following: list[Paragraph], body: Body) -> list[Paragraph]:
    """Up to the next heading that stands out as much as the text's own."""
    least = min(opener.size, 1.09 * body.size) - 0.3
    return list(
        takewhile(lambda p: not (p.level and (p.lines[0].bold or p.size >= least or is_named(p))), following)
    )


def _without_contents(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A table of contents may set its parts as headings. They follow each other, and each comes again."""
    last = {p.text: p for p in paragraphs if p.level}
    again = [bool(p.level) and last[p.text].page > p.page for p in paragraphs]
    entries = {
        p
        for pair, both in zip(pairwise(paragraphs), pairwise(again), strict=True)
        if all(both) and all(map(is_named, pair)) and not NUMERAL.fullmatch(pair[0].text)
        for p in pair
    }
    counts = Counter(p.page for p in entries)
    return [p for p in paragraphs if p not in entries or counts[p.page] < 3]


def _is_plain_prose(text: str) -> bool:
    words = text[:150].split()
    is_cited = _YEAR.search(text) and (
        len(text) > 400 or 4 * sum(word[0].isupper() for word in words) > len(words)
    )
    return not is_cited and ends_sentence(text) and is_prose_cell(text) and not is_title_case(text)


def _style(heading: Paragraph) -> tuple[int, bool, bool, bool]:
    """Greater for type that stands out more."""
    line = heading.lines[0]
    return round(heading.size), line.bold, not line.italic, len(heading.text) > 4 and heading.text.isupper()


def _set_levels(headings: list[Paragraph]) -> None:
    """By the depth of its number, or else by how its type ranks with that of numbered sections."""
    sections = max(
        (_style(h) for h in headings if NUMBERED.match(h.text) and depth(h.text) == 1), default=None
    )
    lesser = {_style(heading) for heading in headings if not sections or _style(heading) < sections}
    ranks = {style: rank for rank, style in enumerate(sorted(lesser, reverse=True), 2 if sections else 1)}
    for heading in headings:
        numbered = (NUMBERED.match(heading.text) and depth(heading.text)) or 0
        by_type = 1 if _OUTERMOST.fullmatch(heading.text) else ranks.get(_style(heading), 1)
        if numeral := NUMERAL.fullmatch(heading.text):
            by_type += 0 if numeral["roman"] else 1 if numeral["letter"] else 2
        # The type of a scan's sections varies a little.
        is_section = numbered == 1 and sections and heading.size > 0.85 * sections[0]
        heading.level = 1 + (numbered if numbered > 1 or is_section else by_type)
    _follow_bookmarks(headings)
    for heading, following in pairwise(headings):
        if heading.text == "Abstract":  # It has no subsections.
            heading.level = max(heading.level, following.level)


def _follow_bookmarks(headings: list[Paragraph]) -> None:
    """A heading with no bookmark ranks with those in its type, or else under the last one."""
    levels = {_style(heading): heading.bookmark for heading in reversed(headings) if heading.bookmark}
    last = None
    for heading in headings if levels else ():
        if heading.bookmark:
            heading.level, last = 1 + heading.bookmark, heading
        elif last and _style(heading) < _style(last):
            heading.level += last.level
        else:
            heading.level = 1 + levels.get(_style(heading), 1)
