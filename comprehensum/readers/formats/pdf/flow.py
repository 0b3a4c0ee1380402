"""Paragraphs that a column, a page or a figure cut in two, made whole."""

import re
from collections import Counter
from itertools import pairwise

from comprehensum.readers.formats.pdf.addresses import is_cut
from comprehensum.readers.formats.pdf.mending import Hyphens
from comprehensum.readers.formats.pdf.paragraphs import CUT_SHORT, MARKER, Body, Paragraph
from comprehensum.readers.formats.pdf.pdfium import BREAK
from comprehensum.readers.formats.prose import as_item, ends_sentence

_LOOK_BACK = 3
"""A box may stand between the two parts."""
_DISPLAYS = ("formulas", "code")
_FIRST_OF_A_LIST = re.compile(r"\(?[1ai][.)] |[^-–\w(\[]|[-–] +\D")
_ITEM_END = re.compile(r"(?:[;:]|[,;] (?:and|or))$")


def connect(paragraphs: list[Paragraph], pages: list[list[Paragraph]], body: Body) -> list[list[Paragraph]]:
    """Each whole paragraph or heading, as its parts. `pages` also has what is left out."""
    wholes: list[list[Paragraph]] = []
    running: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        if paragraph.in_table:
            wholes.append([paragraph])
            continue
        earlier = running[-1:]
        if paragraph.text[0].islower():
            earlier += (w for w in running[-2 : -_LOOK_BACK - 1 : -1] if _is_left_open(w[-1]))
        if paragraph.runs_on is None:
            whole = next((whole for whole in earlier if _continues(whole, paragraph, body)), None)
            whole = None if whole and _is_interrupted(whole[-1], paragraph, pages) else whole
        else:
            whole = running[-1] if paragraph.runs_on and running and not running[-1][-1].level else None
        if whole:
            whole.append(paragraph)
        else:
            wholes.append([paragraph])
            running.append(wholes[-1])
    return wholes


def _is_left_open(last: Paragraph) -> bool:
    """A displayed line ends its sentence with no stop."""
    return not (ends_sentence(last.text) or (last.runs_on and last.lines[0].fixed))


def _continues(whole: list[Paragraph], after: Paragraph, body: Body) -> bool:
    before = whole[-1]
    if (
        before.level
        or after.level
        or not 0.9 < before.size / after.size < 1.1
        or after.page > before.page + 2
    ):
        return False
    last, first = before.lines[-1], after.lines[0]
    if before.text[-1] == BREAK or (before.text[-1] == "-" and after.text[0].islower()):
        return True
    width = max(before.width, 0.8 * body.width)
    room = before.left + width - last.right
    is_full = room < 0.25 * width
    moved_on = after.page > before.page or after.top > before.bottom
    is_indented = first.left - after.left > 0.6 * after.size
    if is_full and moved_on and not is_indented and CUT_SHORT.search(before.text[-8:]):
        return True
    is_open = not ends_sentence(before.text)
    marker = MARKER.match(after.text)
    if after.text[0].islower() and not marker:
        is_next_line = not moved_on and before.bottom - after.top < 1.5 * before.size
        return (is_full and moved_on) or (is_open and (is_next_line or is_full))
    # Without a small letter to show it, only a line that had no room for the next word runs on.
    if (
        not is_open
        or is_indented
        or before.text[-1] == ":"
        or room > first.first_word_width + 2 * before.size
    ):
        return False
    if marker:  # "... rose from 9 to" may be followed by "12. Then ..."
        is_item = MARKER.match(whole[0].text) or _ITEM_END.search(before.text) or not marker[0].isascii()
        return moved_on and not is_item
    return first.bold == last.bold and not first.row and (moved_on or len(before.lines) > 1)


def _is_interrupted(before: Paragraph, after: Paragraph, pages: list[list[Paragraph]]) -> bool:
    """A formula between them is part of the sentence, which must not close over the gap."""
    return any(
        other.left_out in _DISPLAYS
        and other.shares_column(part)
        and -part.size
        < (part.bottom - other.top if part is before else other.bottom - part.top)
        < 2.2 * part.size
        for part in (before, after)
        for other in pages[part.page - 1]
    )


def list_items(paragraphs: list[Paragraph]) -> set[Paragraph]:
    """Those whose marker is one. A lone "12. " or "[3] " is part of its sentence."""
    kinds = {
        paragraph: re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker[0].strip()))
        for paragraph in paragraphs
        if (marker := MARKER.match(paragraph.text))
    }
    counts = Counter((kind, paragraph.page) for paragraph, kind in kinds.items())
    return {
        paragraph
        for paragraph, kind in kinds.items()
        if _FIRST_OF_A_LIST.match(paragraph.text)
        or sum(counts[kind, paragraph.page + step] for step in (-1, 0, 1)) > 1
    }


def joined(parts: list[Paragraph], hyphens: Hyphens, *, is_item: bool) -> tuple[str, list[tuple[int, int]]]:
    """Their text, and the offset and page of each."""
    pieces = [part.text for part in parts]
    if (
        is_item
        and (marker := MARKER.match(pieces[0]))
        and not pieces[0][marker.end() :].startswith(("and (", "or ("))
    ):
        pieces[0] = as_item(pieces[0][marker.end() :], 1 + (marker[0].strip()[-1] == ")"))
    text, pages = "", []
    for (part, after), (piece, following) in zip(
        pairwise([*parts, parts[0]]), pairwise([*pieces, ""]), strict=True
    ):
        pages.append((len(text), part.page))
        text += hyphens.mend(piece.removesuffix(BREAK))
        if following and (piece.endswith(BREAK) or (piece.endswith("-") and piece[-2:-1].isalnum())):
            text = text.removesuffix("-")
            text += hyphens.between(text, following)
        elif following and is_cut(text, part.lines[-1].text, following) and not after.runs_on:
            continue
        elif following and not "\u3000" <= text[-1:] <= "\u9fff" and not re.search(r"\S—$", piece[-2:]):
            text += " "
    return text, pages
