"""A result as text: wrapped with its sources for a person, or bare for a program."""

import re
import textwrap
from functools import partial
from itertools import groupby
from unicodedata import east_asian_width

from comprehensum.render import themes
from comprehensum.render.citations import cite, uncited
from comprehensum.render.safe import inert, one_line
from comprehensum.render.wording import counted, in_turn, opens_unit, paragraphs, reason
from comprehensum.results import Analysis, Sentence, Summary, Themes

# Stand-ins while wrapping. One line of inert text holds none of them.
_CELL, _BREAKING_CELL, _GLUE = "\x00", "\t", "\x01"
_MAYBE_WIDE = re.compile("[\u1100-\U0003ffff]")


def to_text(result: Summary | Analysis, width: int | None = None) -> str:
    """Given a terminal's `width`, wrap the lines and show a summary's sources."""
    if isinstance(result, Analysis):
        return _analysis(result, width)
    if isinstance(result, Themes):
        return themes.as_text(result, partial(_wrap, width=width))
    doubt = [_wrap(one_line(result.doubt), width)] if result.doubt else []
    if width is None:
        return "\n\n".join([*doubt, inert(result.text)]) + "\n"
    citations, sources = cite(result)
    texts = (
        one_line(sentence.shown) + f" {citation.mark}".replace(" ", _GLUE if citation.is_number else " ")
        for sentence, citation in zip(result.sentences, citations, strict=True)
    )
    blocks = [_wrap(paragraph, width) for paragraph in paragraphs(result, texts)]
    entries = (_wrap(each.entry, width, each.bullet) for each in sources)
    blocks.append("\n".join(["Sources", *entries]))
    if lines := uncited(result):
        blocks.append("\n".join(["Not cited", *(_wrap(line, width, "- ") for line in lines)]))
    return "\n\n".join([*doubt, *blocks]) + "\n"


def _analysis(analysis: Analysis, width: int | None) -> str:
    lines = []
    for document, sentences in groupby(analysis.sentences, key=lambda sentence: sentence.document):
        lines += [one_line(document), "    #  unit  alone"]
        for sentence in sentences:
            lines += _rows(sentence, width)
        lines.append("")
    size = counted(len(analysis.sentences), "sentence")
    if analysis.comprehensibility is None:
        total = f"{size}. No comprehensibility index: the independence model is for English."
    else:
        units = counted(sum(map(opens_unit, analysis.sentences)), "unit")
        total = f"{size} in {units}. Comprehensibility index: {analysis.comprehensibility:.2f}"
    return "\n".join([*lines, _wrap(total, width)]) + "\n"


def _rows(sentence: Sentence, width: int | None) -> list[str]:
    unit = "-" if sentence.unit is None else sentence.unit + 1
    alone = "-" if sentence.independence is None else f"{sentence.independence:.2f}"
    columns = f"{sentence.index + 1:5} {unit:>5} {alone:>6}  "
    needs = ", ".join(f"{link.index + 1} ({reason(link)})" for link in sentence.links)
    if further := in_turn(sentence):
        needs += f"; in turn {', '.join(str(index + 1) for index in further)}"
    rows = [_wrap(one_line(sentence.text), width, columns)]
    if needs:
        rows.append(_wrap(one_line(f"needs {needs}"), width, "↳ ".rjust(len(columns) + 2)))
    return rows


def _wrap(text: str, width: int | None, label: str = "") -> str:
    """Lines that hang from a label."""
    if width is None:
        return label + text
    padded = _MAYBE_WIDE.sub(_pad, text)
    lines = textwrap.fill(
        padded,
        max(width - (padded != text), len(label) + 10),
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
        expand_tabs=False,
        replace_whitespace=False,
    )
    return lines.translate({ord(_CELL): None, ord(_BREAKING_CELL): None, ord(_GLUE): " "})


def _pad(found: re.Match[str]) -> str:
    """textwrap counts characters, but a Chinese or Japanese one fills two cells, and may end a line."""
    if east_asian_width(found[0]) not in "WF":
        return found[0]
    return found[0] + (_BREAKING_CELL if found.string[found.end() : found.end() + 1].isalnum() else _CELL)
