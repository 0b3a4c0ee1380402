"""Paragraphs that a column, a page or a figure cut in two, made whole."""

from comprehensum.readers.pdf.paragraphs import MARKER, Body, Paragraph
from comprehensum.readers.pdf.pdfium import BREAK
from comprehensum.readers.prose import ends_sentence

_LOOK_BACK = 3
"""A box or a table of sentences may stand between the two parts."""


def connect(paragraphs: list[Paragraph], body: Body) -> list[list[Paragraph]]:
    """Each whole paragraph or heading, as its parts."""
    wholes: list[list[Paragraph]] = []
    for paragraph in paragraphs:
        lower = paragraph.text[0].islower()
        earlier = wholes[: -(_LOOK_BACK if lower else 1) - 1 : -1]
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
    if MARKER.match(after.text):
        return False
    width = max(before.right - before.left, 0.8 * body.width)
    is_full = last.right - before.left > 0.75 * width
    moved_on = after.page > before.page or after.top > before.bottom
    if after.text[0].islower():
        is_next_line = not moved_on and before.bottom - after.top < 1.5 * before.size
        return (is_full or is_next_line) and (not ends_sentence(before.text) or (is_full and moved_on))
    if ends_sentence(before.text):
        return is_full and moved_on and before.text.endswith(("et al.", "e.g.", "i.e.", "Fig.", "Dr.", "Mr."))
    is_indented = after.lines[0].left - after.left > 0.6 * after.size
    return is_full and before.text[-1] != ":" and not is_indented and (moved_on or len(before.lines) > 1)
