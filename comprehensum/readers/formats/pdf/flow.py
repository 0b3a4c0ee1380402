"""Paragraphs that a column, a page or a figure cut in two, made whole."""

from comprehensum.readers.formats.pdf.paragraphs import CUT_SHORT, MARKER, Body, Paragraph
from comprehensum.readers.formats.pdf.pdfium import BREAK
from comprehensum.readers.formats.prose import ends_sentence

_LOOK_BACK = 3
"""A box or a table of sentences may stand between the two parts."""


def connect(paragraphs: list[Paragraph], body: Body) -> list[list[Paragraph]]:
    """Each whole paragraph or heading, as its parts."""
    wholes: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        earlier = wholes[-1:]
        if paragraph.text[0].islower():
            earlier += (
                whole for whole in wholes[-2 : -_LOOK_BACK - 1 : -1] if not ends_sentence(whole[-1].text)
            )
        whole = next((whole for whole in earlier if _continues(whole[-1], paragraph, body)), None)
        if whole:
            whole.append(paragraph)
        else:
            wholes.append([paragraph])
    return wholes


def _continues(before: Paragraph, after: Paragraph, body: Body) -> bool:
    if (
        before.level
        or after.level
        or not 0.9 < before.size / after.size < 1.1
        or after.page > before.page + 2
    ):
        return False
    last = before.lines[-1]
    if before.text[-1] == BREAK or (before.text[-1] == "-" and after.text[0].islower()):
        return True
    width = max(before.right - before.left, 0.8 * body.width)
    is_full = last.right - before.left > 0.75 * width
    moved_on = after.page > before.page or after.top > before.bottom
    is_indented = after.lines[0].left - after.left > 0.6 * after.size
    if is_full and moved_on and not is_indented and CUT_SHORT.search(before.text[-8:]):
        return True
    if MARKER.match(after.text):
        return False
    if after.text[0].islower():
        is_next_line = not moved_on and before.bottom - after.top < 1.5 * before.size
        return (is_full and moved_on) or ((is_full or is_next_line) and not ends_sentence(before.text))
    is_open = is_full and before.text[-1] != ":" and not ends_sentence(before.text)
    return is_open and not is_indented and (moved_on or len(before.lines) > 1)
