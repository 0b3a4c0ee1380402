"""Which paragraphs are the main text and its headings. The rest is left out."""

import re
from collections import defaultdict
from itertools import pairwise, takewhile

from comprehensum.readers.formats.headings import NUMBERED, USUAL_NAME, is_title_case
from comprehensum.readers.formats.pdf.characters import UNKNOWN
from comprehensum.readers.formats.pdf.order import reading_order
from comprehensum.readers.formats.pdf.paragraphs import MARKER, Body, Paragraph
from comprehensum.readers.formats.prose import (
    BACK_MATTER,
    CAPTION,
    ends_sentence,
    is_prose_cell,
    is_running_text,
)
from comprehensum_shared.text.divisions import is_division_heading
from comprehensum_shared.text.punctuation import UNSPACED_STOPS

_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]")
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Z]?[a-z]{2,}(?![^ ,.\n])")
_OPENING_WORD = re.compile(r"[A-Z][a-z]+ ")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_MATH = re.compile(r"[=<>←→∈∑∏≤≥|{}\x00-\x08]|_(?<!\w_)")
_SENTENCE_BREAK = re.compile(rf"[a-z]{{2}}[.!?]\s[A-Z]|[{UNSPACED_STOPS}]")
_SIGNATURE = re.compile(r"(?:[\w*]+ ){1,4}\*?\w+_\w+ ?\(")
_CODE = re.compile(r"[=<>{}#*_]|//|\w\(")
_NOTE = re.compile(r"\d\d? ?[A-Z]|[*∗†‡§¶©]|Notes?:|Source:")
_IMPRINT = re.compile(
    r"(?:Key ?words|KEY ?WORDS|Index Terms|CCS Concepts|ACM Reference Format|E-?mail)(?:\s*[:—–•]|$)"
    r"|©|Copyright (?:©|\(c\)|\d)"
    r"|Permission to make digital"
)
_CITED_WORK = re.compile(
    r"(?:\[\d{1,3}\]|\d{1,3}\.) (?:[A-Z]\. ?[A-Z]|\w+,? [A-Z]{1,2}[.,]).*\b(?:19|20)\d\d\b", re.DOTALL
)
_LEADERS = re.compile(r"\.(?: ?\.){4}\s*(?:[A-Z]?-?\d+|[ivx]+)$", re.MULTILINE)
_LONE_NUMBER = re.compile(r"(?:[A-Z]|[IVX]+) +(?=[A-Z])")
NUMERAL = re.compile(r"(?:(?P<roman>[IVX]{1,5})|(?P<letter>[A-H])|[1-9])\.?")
"""A heading with no words, as in a court's opinion."""


def main_text(pages: list[list[Paragraph]], body: Body, *, lenient: bool) -> list[Paragraph]:
    """Headings and prose in reading order. `lenient` takes phrases too, as on slides. The rest is marked."""
    kept = []
    for before, paragraphs in pairwise([[], *pages]):
        note_runs_on = any(paragraph.left_out == "footnotes" for paragraph in before)
        _sort_out(paragraphs, body, lenient=lenient)
        ordered = reading_order([p for p in paragraphs if not (p.left_out or p.in_table)])
        if not lenient:
            _mark_small_print(ordered, body, note_runs_on=note_runs_on)
            _mark_labels(ordered, paragraphs, body)
        kept += [p for p in _with_cells(ordered, paragraphs) if not p.left_out]
    return kept


def _sort_out(paragraphs: list[Paragraph], body: Body, *, lenient: bool) -> None:
    """By what each paragraph shows of itself, and by the captions near it."""
    captions = [p for p in paragraphs if _is_caption(p, paragraphs, body)]
    floats = {} if lenient else _floats(captions, paragraphs, body)
    for p in paragraphs:
        p.level, p.left_out = 0, ""
        p.in_table = p in floats or (
            bool(p.lines[0].row) and p.width < 0.75 * body.width and _stays_in_cell(p)
        )
        if p.bookmark:
            p.level, p.in_table = 1, False
        elif p in captions:
            p.left_out = "captions"
        elif _is_tabular(p) or _has_leaders(p):
            p.left_out = "tables"
        elif p.in_table or (p.lines[-1].row and not ends_sentence(p.text) and not p.lines[0].bold):
            is_whole = ends_sentence(p.text) and _is_wordy(p.text)
            is_prose = (
                (p.text[0].isupper() and is_whole) if p in floats else (p.text[0].isupper() or is_whole)
            )
            is_read = is_prose and floats.get(p) != "figures" and _is_clause(p.text)
            p.left_out = "" if is_read else floats.get(p, "tables")
        elif _is_heading(p, body) or _is_numeral(p, paragraphs):
            p.level = 1
        elif not (_is_wordy(p.text) if lenient else _is_prose(p, body)):
            p.left_out = _kind(p, body)


def _is_clause(text: str) -> bool:
    """Names and titles have more capitals."""
    words = text.split()
    return is_prose_cell(text) and 2 * sum(word[0].isupper() for word in words[1:]) < len(words) - 1


def _stays_in_cell(paragraph: Paragraph) -> bool:
    return paragraph.lines[0].left < paragraph.left + 2 * paragraph.size


def _kind(paragraph: Paragraph, body: Body) -> str:
    if paragraph.lines[0].fixed and not body.fixed:
        return "code"
    is_formula = _MATH.search(paragraph.text) or UNKNOWN in paragraph.text
    return "formulas" if is_formula else "footnotes" if paragraph.lines[0].footnote else "labels"


def _with_cells(ordered: list[Paragraph], paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A table's prose comes row by row, after the text above it."""
    under: dict[Paragraph | None, list[Paragraph]] = defaultdict(list)
    for cell in sorted(
        (p for p in paragraphs if p.in_table and not p.left_out), key=lambda p: (-round(p.top), p.left)
    ):
        above = (p for p in ordered if p.top > cell.top and (p.level or p.shares_column(cell)))
        under[min(above, key=lambda p: p.bottom, default=None)].append(cell)
    return [*under[None], *(each for p in ordered for each in (p, *under[p]))] if under else ordered


def _mark_small_print(ordered: list[Paragraph], body: Body, *, note_runs_on: bool) -> None:
    main = [p for p in ordered if _is_body(p, body) and not p.level and not p.lines[0].footnote]
    before = None
    for paragraph in ordered:
        if not paragraph.level and paragraph not in main:
            column = [other for other in main if paragraph.shares_column(other)]
            at_foot = bool(column) and all(other.top > paragraph.bottom for other in column)
            paragraph.left_out = _small_print(
                paragraph, before, body, at_foot=at_foot, note_runs_on=note_runs_on
            )
        before = paragraph


def _mark_labels(ordered: list[Paragraph], paragraphs: list[Paragraph], body: Body) -> None:
    """A label in a figure, a table's head or a signature looks like a heading, but no text follows it."""
    for heading in reversed(ordered):
        if heading.level and not (heading.size > 1.09 * body.size or heading.bookmark or is_named(heading)):
            left = min(heading.left, heading.right - body.width / 2)
            right = max(heading.right, heading.left + body.width / 2)
            under = (p for p in paragraphs if p.top < heading.top - 1 and p.left < right and left < p.right)
            following = max(under, key=lambda p: p.top, default=None)
            if following is None:
                continue
            is_flush = any(abs(p.left - heading.left) < 2 for p in ordered if not p.level and not p.left_out)
            opens_display = (
                is_flush
                and heading.alone
                and _is_wordy(heading.text)
                and following.left_out in ("tables", "code", "captions")
            )
            if heading.bottom - following.top > 3 * body.size or (following.left_out and not opens_display):
                heading.left_out = "labels"


def _is_caption(paragraph: Paragraph, paragraphs: list[Paragraph], body: Body) -> bool:
    if not CAPTION.match(paragraph.text) or _only_mentions(paragraph, paragraphs, body):
        return False
    # "Exhibit 2" over a contract's attachment is a heading.
    return not (is_division_heading(paragraph.text) and paragraph is max(paragraphs, key=lambda p: p.top))


def _has_leaders(paragraph: Paragraph) -> bool:
    return (". . ." in paragraph.text or "....." in paragraph.text) and bool(_LEADERS.search(paragraph.text))


def _is_numeral(paragraph: Paragraph, paragraphs: list[Paragraph]) -> bool:
    """Centred close over text. A page's number stands further off."""
    if not NUMERAL.fullmatch(paragraph.text):
        return False
    middle, size = paragraph.left + paragraph.right, paragraph.size
    is_topmost = paragraph.text[0].isdigit() and all(p.top <= paragraph.top for p in paragraphs)
    return not is_topmost and any(
        abs(p.left + p.right - middle) < size
        and 0 < paragraph.bottom - p.top < 2.6 * size
        and abs(p.size - size) < 0.5
        and len(p.lines) > 1
        and _is_wordy(p.text)
        and not p.text[0].islower()
        for p in paragraphs
    )


def _only_mentions(paragraph: Paragraph, paragraphs: list[Paragraph], body: Body) -> bool:
    """Running text may reach the top of a column just at "Table 2. We then ...". No table follows it."""
    if paragraph.top < max(p.top for p in paragraphs) - body.size or len(paragraph.lines) < 2:
        return False
    under = (p for p in paragraphs if p.shares_column(paragraph))
    is_flush = any(-2 < paragraph.bottom - p.top < body.size and _is_solid(p, body) for p in under)
    return is_flush and _is_body(paragraph, body) and "." in paragraph.text[5:11]


def _floats(captions: list[Paragraph], paragraphs: list[Paragraph], body: Body) -> dict[Paragraph, str]:
    """What stands between a caption and the nearest main text, above it and below it, and its kind."""
    floats: dict[Paragraph, str] = {}
    for caption in captions:
        middle = (caption.left + caption.right) / 2
        left, right = min(caption.left, middle - body.width / 3), max(caption.right, middle + body.width / 3)
        column = [p for p in paragraphs if p.left < right and left < p.right and p is not caption]
        above = sorted((p for p in column if p.top >= caption.top), key=lambda p: p.bottom)
        below = sorted((p for p in column if p.top < caption.top), key=lambda p: -p.top)
        for side in (above, below):
            inside = list(takewhile(lambda p: not _is_solid(p, body), side))
            meets_text = 0 < len(inside) < len(side)
            if meets_text and _is_heading(inside[-1], body):
                inside.pop()
            floats |= dict.fromkeys(inside, "tables" if caption.text[0] in "TtТт表" else "figures")
    return floats


def _is_solid(paragraph: Paragraph, body: Body) -> bool:
    """Too plainly main text to be part of a table or a figure."""
    text = paragraph.text
    if _is_tabular(paragraph) or not _is_wordy(text):
        return False
    if not _is_body(paragraph, body):
        return (
            len(paragraph.lines) >= 4
            and is_running_text(text)
            and not any(line.tabular for line in paragraph.lines)
        )
    if _is_heading(paragraph, body):
        return is_named(paragraph) or (paragraph.page == 1 and paragraph.size > 1.25 * body.size)
    is_full = paragraph.width > 0.9 * body.width and abs(paragraph.size - body.size) < 0.6
    return ends_sentence(text) or text[-1] == ":" or is_full or bool(MARKER.match(text))


def is_named(heading: Paragraph) -> bool:
    """Its words show it to be a heading, and not only its type."""
    text = heading.text
    is_usual = USUAL_NAME.fullmatch(text) or BACK_MATTER.fullmatch(text)
    return bool(NUMBERED.match(text) or is_usual or NUMERAL.fullmatch(text) or is_division_heading(text))


def _is_tabular(paragraph: Paragraph) -> bool:
    rows = sum([line.tabular for line in paragraph.lines])
    return 2 * rows >= len(paragraph.lines) + ends_sentence(paragraph.text)


def _is_heading(paragraph: Paragraph, body: Body) -> bool:
    text, lines = paragraph.text, paragraph.lines
    if len(text) > 250 or len(lines) > 3 or paragraph.size < 0.75 * body.size or not _WORD.search(text):
        return False
    number = NUMBERED.match(text) or _LONE_NUMBER.match(text)
    name = text[number.end() :] if number else text
    larger = paragraph.size > 1.09 * body.size
    bold = not body.bold and all(line.bold for line in lines)
    italic = paragraph.alone and all(line.italic for line in lines)
    if is_division_heading(" ".join(text.split())) and not _LEADERS.search(text):
        is_set_apart = len(lines) == 1 and paragraph.alone and _is_body(paragraph, body)
        if (
            larger
            or bold
            or text.isupper()
            or (is_set_apart and is_title_case(text) and not re.search(r"[a-z] \d{1,3}$", text[12:]))
        ):
            return True
    if USUAL_NAME.fullmatch(name) or BACK_MATTER.fullmatch(name):
        return name[0].isupper() and (
            larger or bold or name.isupper() or (name[-1] != "." and _is_body(paragraph, body))
        )
    is_path = name.startswith("/") and number and larger
    stands_out = number or (larger and bold) or (paragraph.page == 1 and paragraph.size > 1.4 * body.size)
    if not (name[:1].isalnum() or is_path) or (name[0].islower() and not stands_out):
        return False
    if _MATH.search(text) or _LEADERS.search(text) or text[-1] in ",;" or (lines[0].fixed and not larger):
        return False
    if ends_sentence(text) and text[-1] != "?" and not (larger and text[-1] == "!"):
        is_name = paragraph.size > 1.4 * body.size and is_title_case(text)  # as in "Acme, Inc."
        return (bool(number) or is_name) and (larger or bold) and len(text) < 60
    if larger or (bold and paragraph.size > 0.88 * body.size and (len(text) < 120 or is_title_case(text))):
        return len(text) <= 200 or bold
    if italic and len(lines) == 1 and is_title_case(text) and text[-1] != ":" and _is_body(paragraph, body):
        return True
    # In the body's own font, or in italics: only its number or capitals, and the space around it, show it.
    is_numbered = number and not (number[0][0].isdigit() and number[0].rstrip().removesuffix(".").isdigit())
    is_short = len(lines) == 1 and paragraph.width < 0.9 * body.width and _is_wordy(name)
    shown = name.isupper() or (NUMBERED.match(text) and (is_numbered or name.istitle()) and name[0].isupper())
    return bool(paragraph.alone and is_short and shown and (number or _is_body(paragraph, body)))


def _is_body(paragraph: Paragraph, body: Body) -> bool:
    return paragraph.size >= 0.93 * body.size


def _is_prose(paragraph: Paragraph, body: Body) -> bool:
    text, lines = paragraph.text, paragraph.lines
    if not body.fixed and all(line.fixed for line in lines):  # A letter or a quotation may be typed too.
        return len(lines) > 1 and text[0].isupper() and is_running_text(text) and not _CODE.search(text)
    is_small = paragraph.size < 0.97 * body.size
    if _IMPRINT.match(text) and (
        is_small or not ends_sentence(text) or (paragraph.page == 1 and text[0] in "KI©")
    ):
        return False
    if (text[0] == "[" or is_small) and _CITED_WORK.match(text):
        return False
    width = paragraph.width / body.width
    if len(lines) >= 2 and len(text) > 150 and width > 0.7 and ends_sentence(text):
        return True
    if not _is_wordy(text):
        plain = len(_PLAIN_WORD.findall(text)) + 2 * bool(_OPENING_WORD.match(text))
        if ends_sentence(text) and plain >= max(3, len(_MATH.findall(text))):
            return True  # A sentence full of figures and signs.
        # The last few characters of a paragraph may be alone at the top of a column.
        return len(text) < 30 and ends_sentence(text) and _is_body(paragraph, body) and not _MATH.search(text)
    if MARKER.match(text):
        return _is_body(paragraph, body) or ends_sentence(text) or len(text) > 150
    if len(lines) > 1 and width < 0.55 and len(text) < 150:  # Wrapped early, as in a table's cell.
        return _is_clause(text) and (ends_sentence(text) or (_is_body(paragraph, body) and text[0].isupper()))
    if ends_sentence(text) or text[-1] == ":" or _SENTENCE_BREAK.search(text):
        return True
    # Unfinished: it may run on in the next column, or lead to a formula. Names and labels have more capitals.
    if text[0].islower() and _SIGNATURE.match(text):
        return False
    if text[0].islower() and width > 0.8 and "@" not in text:
        return True
    words = text.split()
    capitals = sum([word[0].isupper() for word in words])
    return (width > 0.8 or len(words) >= 5) and capitals <= 0.6 * len(words) and "@" not in text


def _is_wordy(text: str) -> bool:
    """More words than formula or figures."""
    sample = text[:300]
    letters = len(_NOT_LETTERS.sub("", sample))
    spaces = sample.count(" ")
    return (
        letters >= 0.55 * len(sample)
        and letters >= 2.5 * spaces
        and len(_MATH.findall(sample)) * 20 <= letters
        and letters > 1
    )


def _small_print(
    paragraph: Paragraph, before: Paragraph | None, body: Body, *, at_foot: bool, note_runs_on: bool
) -> str:
    """Why it is left out, if it is. Abstracts and quotations are set small, and so are notes and labels."""
    text, is_marked = paragraph.text, paragraph.lines[0].footnote
    if _is_body(paragraph, body):  # A raised number also opens a verse, or a numbered paragraph.
        return "footnotes" if at_foot else ""
    if is_marked or _NOTE.match(text):
        return "footnotes"
    if paragraph.size < 0.7 * body.size:
        return "small print"
    if before and 0 <= before.bottom - paragraph.top < 2 * body.size:
        if abs(before.size - paragraph.size) < 0.3 and not before.level:
            return before.left_out
        if before.level or before.text[-1] == ":":
            return ""
    if at_foot and text[0] not in "(•" and (note_runs_on or len(paragraph.lines) < 12):
        is_quotation = text[0] in '“"' and before and before.bottom - paragraph.top < 1.5 * body.size
        return "" if is_quotation else "footnotes"
    is_wide = paragraph.width > 0.7 * body.width
    is_sentence = text[0].isupper() and ends_sentence(text) and _is_clause(text)
    is_read = (is_wide and (len(text) > 100 or before is None)) or is_sentence or MARKER.match(text)
    return "" if is_read else "labels"
