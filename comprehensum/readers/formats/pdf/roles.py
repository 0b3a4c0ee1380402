"""Which paragraphs are the main text and its headings. The rest is left out."""

import re
from itertools import takewhile, zip_longest

from comprehensum.readers.formats.headings import NUMBERED, USUAL_NAME
from comprehensum.readers.formats.pdf.order import reading_order
from comprehensum.readers.formats.pdf.paragraphs import MARKER, Body, Paragraph
from comprehensum.readers.formats.prose import BACK_MATTER, CAPTION, ends_sentence, is_running_text
from comprehensum_shared.text.punctuation import UNSPACED_STOPS

_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_MATH = re.compile(r"[=<>←→∈∑∏≤≥|{}_\x00-\x09]")
_SENTENCE_BREAK = re.compile(rf"[a-z]{{2}}[.!?]\s[A-Z]|[{UNSPACED_STOPS}]")
_NOTE = re.compile(r"\d\d? ?[A-Z]|[*∗†‡§¶©]|Notes?:|Source:")
_IMPRINT = re.compile(
    r"(?:Key ?words|KEY ?WORDS|Index Terms|CCS Concepts|ACM Reference Format|E-?mail)(?:\s*[:—–•]|$)"
    r"|©|Copyright (?:©|\(c\)|\d)"
    r"|Permission to make digital"
)
_CITED_WORK = re.compile(
    r"(?:\[\d{1,3}\] |\d{1,3}\. (?:[A-Z]\. ?[A-Z]|\w+,? [A-Z]{1,2}[.,])).*\b(?:19|20)\d\d\b", re.DOTALL
)
_LEADERS = re.compile(r"\.(?: ?\.){4}")
_LONE_NUMBER = re.compile(r"(?:[A-Z]|[IVX]+) +(?=[A-Z])")


def main_text(paragraphs: list[Paragraph], body: Body, *, lenient: bool) -> list[Paragraph]:
    """A page's headings and prose, in reading order. `lenient` takes phrases too, as on slides."""
    captions = [p for p in paragraphs if CAPTION.match(p.text) and not _only_mentions(p, paragraphs, body)]
    floats = {*captions, *(() if lenient else _floats(captions, paragraphs, body))}
    candidates = []
    for paragraph in paragraphs:
        if paragraph in floats or _is_tabular(paragraph):
            continue
        paragraph.level = int(_is_heading(paragraph, body))
        if paragraph.level or (_is_wordy(paragraph.text) if lenient else _is_prose(paragraph, body)):
            candidates.append(paragraph)
    ordered = reading_order(candidates)
    if lenient:
        return ordered
    main = [p for p in ordered if _is_body(p, body) and not p.level and not p.lines[0].footnote]
    kept: list[Paragraph] = []
    for paragraph, following in zip_longest(ordered, ordered[1:]):
        if paragraph.level:
            # A label in a figure has no text close under it.
            is_far = following and paragraph.bottom - following.top > 3 * body.size
            keep = not is_far or paragraph.size > 1.09 * body.size or is_named(paragraph)
        else:
            keep = paragraph in main or _is_small_prose(paragraph, kept[-1] if kept else None, main, body)
        if keep:
            kept.append(paragraph)
    return kept


def _only_mentions(paragraph: Paragraph, paragraphs: list[Paragraph], body: Body) -> bool:
    """Running text may reach the top of a column just at "Table 2. We then ...". No table follows it."""
    if paragraph.top < max(p.top for p in paragraphs) - body.size or len(paragraph.lines) < 2:
        return False
    under = (p for p in paragraphs if p.left < paragraph.right and paragraph.left < p.right)
    is_flush = any(-2 < paragraph.bottom - p.top < body.size and _is_solid(p, body) for p in under)
    return is_flush and _is_body(paragraph, body) and "." in paragraph.text[5:11]


def _floats(captions: list[Paragraph], paragraphs: list[Paragraph], body: Body) -> set[Paragraph]:
    """What stands between a caption and the nearest main text, above it and below it."""
    floats = set()
    for caption in captions:
        middle = (caption.left + caption.right) / 2
        left, right = min(caption.left, middle - body.width / 3), max(caption.right, middle + body.width / 3)
        column = [p for p in paragraphs if p.left < right and left < p.right and p is not caption]
        above = sorted((p for p in column if p.top >= caption.top), key=lambda p: p.bottom)
        below = sorted((p for p in column if p.top < caption.top), key=lambda p: -p.top)
        for side in (above, below):
            inside = list(takewhile(lambda p: not _is_solid(p, body), side))
            meets_text = 0 < len(inside) < len(side)
            floats.update(inside[:-1] if meets_text and _is_heading(inside[-1], body) else inside)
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
    is_full = paragraph.right - paragraph.left > 0.9 * body.width and abs(paragraph.size - body.size) < 0.6
    return ends_sentence(text) or text[-1] == ":" or is_full or bool(MARKER.match(text))


def is_named(heading: Paragraph) -> bool:
    """Its words show it to be a heading, and not only its type."""
    text = heading.text
    return bool(NUMBERED.match(text) or USUAL_NAME.fullmatch(text) or BACK_MATTER.fullmatch(text))


def _is_tabular(paragraph: Paragraph) -> bool:
    return 2 * sum([line.tabular for line in paragraph.lines]) >= len(paragraph.lines) + ends_sentence(
        paragraph.text
    )


def _is_heading(paragraph: Paragraph, body: Body) -> bool:
    text, lines = paragraph.text, paragraph.lines
    if len(text) > 200 or len(lines) > 3 or paragraph.size < 0.75 * body.size or not _WORD.search(text):
        return False
    number = NUMBERED.match(text) or _LONE_NUMBER.match(text)
    name = text[number.end() :] if number else text
    larger = paragraph.size > 1.09 * body.size
    bold = not body.bold and all(line.bold for line in lines)
    if USUAL_NAME.fullmatch(name) or BACK_MATTER.fullmatch(name):
        return name[0].isupper() and (
            larger or bold or name.isupper() or (name[-1] != "." and _is_body(paragraph, body))
        )
    if not name[:1].isalnum() or (name[0].islower() and not ((larger and bold) or number)):
        return False
    if _MATH.search(text) or _LEADERS.search(text) or text[-1] in ",;" or (lines[0].fixed and not larger):
        return False
    if ends_sentence(text) and text[-1] != "?":
        return bool(number) and (larger or bold) and len(text) < 60
    if larger or (bold and paragraph.size > 0.88 * body.size and len(text) < 120):
        return True
    # In the body's own font, or in italics: only its number or capitals, and the space around it, show it.
    is_numbered = number and not (number[0][0].isdigit() and number[0].rstrip().removesuffix(".").isdigit())
    is_short = len(lines) == 1 and paragraph.right - paragraph.left < 0.9 * body.width and _is_wordy(name)
    shown = name.isupper() or (NUMBERED.match(text) and (is_numbered or name.istitle()) and name[0].isupper())
    return bool(paragraph.alone and is_short and shown and (number or _is_body(paragraph, body)))


def _is_body(paragraph: Paragraph, body: Body) -> bool:
    return paragraph.size >= 0.93 * body.size


def _is_prose(paragraph: Paragraph, body: Body) -> bool:
    text, lines = paragraph.text, paragraph.lines
    if not body.fixed and all(line.fixed for line in lines):
        return False
    if _IMPRINT.match(text) or ". . . . ." in text or "....." in text:
        return False
    if (text[0] == "[" or paragraph.size < 0.97 * body.size) and _CITED_WORK.match(text):
        return False
    width = (paragraph.right - paragraph.left) / body.width
    if len(lines) >= 2 and len(text) > 150 and width > 0.7 and ends_sentence(text):
        return True
    if not _is_wordy(text):
        # The last few characters of a paragraph may be alone at the top of a column.
        return len(text) < 30 and ends_sentence(text) and _is_body(paragraph, body) and not _MATH.search(text)
    if MARKER.match(text):
        return _is_body(paragraph, body) or ends_sentence(text)
    if len(lines) > 1 and width < 0.55 and len(text) < 150:
        return False  # Wrapped early, as in a table's cell.
    if ends_sentence(text) or text[-1] == ":" or _SENTENCE_BREAK.search(text):
        return True
    # Unfinished: it may run on in the next column, or lead to a formula. Names and labels have more capitals.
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


def _is_small_prose(
    paragraph: Paragraph, before: Paragraph | None, main: list[Paragraph], body: Body
) -> bool:
    """Abstracts and quotations are set small, and so are footnotes and the text in figures."""
    text = paragraph.text
    if paragraph.size < 0.7 * body.size or paragraph.lines[0].footnote or _NOTE.match(text):
        return False
    if before and 0 <= before.bottom - paragraph.top < 2 * body.size:
        follows_small = abs(before.size - paragraph.size) < 0.3
        if before.level or follows_small or before.text[-1] == ":":
            return True
    column = [other for other in main if other.left < paragraph.right and paragraph.left < other.right]
    if column and all(other.top > paragraph.bottom for other in column):
        return text[0] in "(•"  # At the foot of its column, only a list's item is no footnote.
    is_wide = paragraph.right - paragraph.left > 0.7 * body.width
    return (is_wide and (len(text) > 100 or before is None)) or bool(MARKER.match(text))
