"""Lines that are set off from their own paragraph: a displayed path, or a term over its definition."""

import re
from itertools import pairwise

from comprehensum.readers.formats.pdf.mending import mend_characters
from comprehensum.readers.formats.pdf.paragraphs import MARKER, Body, Paragraph
from comprehensum.readers.formats.prose import ends_sentence

_PATH = re.compile(r"\S*\w/\w\S*")
_PROMPT = re.compile(r"\w?[>$%#+]+ ")
_TERM = re.compile(r"[^\ufffd]{2,80}|\w")


def with_set_off_lines(kept: list[Paragraph], pages: list[list[Paragraph]], body: Body) -> list[Paragraph]:
    """`kept`, with those lines back in their places. `pages` also has what is left out."""
    drawn = [p for page in pages for p in page if p.left_out != "footnotes"]
    prose = {p for p in kept if not (p.level or p.in_table)}
    terms: dict[Paragraph, Paragraph] = {}
    displays: dict[Paragraph, Paragraph] = {}
    for (before, line), after in zip(pairwise(drawn), [*drawn[2:], None], strict=False):
        if line.left_out not in ("code", "labels") or len(line.lines) > 1 or line.in_table:
            continue
        if after and after in prose and _hangs_under(line, after, body):
            if not _is_term(before, line, after):
                continue
            terms[after], line.runs_on, after.runs_on = line, False, True
        elif before in prose and (line.runs_on or _is_displayed(before, line, after)):
            displays[before], line.runs_on = line, True
            prose.add(line)
            if after:
                after.runs_on = _resumes(line, after)
        else:
            continue
        line.left_out, line.text = "", mend_characters(line.text)
    restored = []
    for paragraph in kept:
        restored += [terms[paragraph], paragraph] if paragraph in terms else [paragraph]
        while restored[-1] in displays:
            restored.append(displays[restored[-1]])
    return restored


def _hangs_under(line: Paragraph, definition: Paragraph, body: Body) -> bool:
    """A definition hangs close under its term, and is indented."""
    return (
        line.page == definition.page
        and -0.2 * body.size < _gap(line, definition) < 0.8 * body.size
        and body.size < definition.left - line.left < 6 * body.size
        and 0.85 < line.size / definition.size < 1.1
        and not MARKER.match(definition.text)
    )


def _is_term(before: Paragraph, line: Paragraph, definition: Paragraph) -> bool:
    """The last line of a listing is none: it stands closer to the rest than to the paragraph under it."""
    ends_listing = before.left_out and abs(_gap(before, line)) < _gap(line, definition)
    is_code = ends_listing or definition.lines[0].fixed or _PROMPT.match(line.text)
    return bool(_TERM.fullmatch(line.text)) and not (is_code or MARKER.match(line.text))


def _is_displayed(lead: Paragraph, line: Paragraph, after: Paragraph | None) -> bool:
    """One line of code that an unfinished sentence leads to. A listing or a session is no part of it."""
    if not (line.left_out == "code" or _PATH.fullmatch(line.text)) or ends_sentence(lead.text):
        return False
    is_listing = after and after.left_out and _is_close(line, after) and not _resumes(line, after)
    is_session = _PROMPT.match(line.text) and lead.text[-1] == ":"
    is_inside = line.left > lead.left - line.size or lead.page < line.page
    return _is_close(lead, line) and is_inside and not (is_listing or is_session or lead.lines[-1].fixed)


def _resumes(line: Paragraph, after: Paragraph) -> bool:
    """Whether the sentence goes on after its display. A bare "or" between two passes for a label."""
    is_prose = after.left_out in ("", "labels") and not (after.level or after.lines[0].fixed)
    is_open = _is_close(line, after) and not line.text.endswith(".")
    opening = after.text.removeprefix("(").partition(" ")[0].rstrip(",.")
    return is_prose and is_open and opening.isalpha() and opening.islower() and not MARKER.match(after.text)


def _is_close(above: Paragraph, below: Paragraph) -> bool:
    if above.page != below.page:
        return below.page == above.page + 1
    return -above.size < _gap(above, below) < 2.2 * above.size


def _gap(above: Paragraph, below: Paragraph) -> float:
    return above.bottom - below.top
