"""Themes as text, as Markdown, and as the facts of their report."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from comprehensum.render.safe import one_line
from comprehensum.render.wording import counted, day
from comprehensum.results import SummarySentence, Themes
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

MOST_ROWS, MOST_ROWS_A_THEME, MOST_CHARACTERS_A_ROW = 3000, 200, 600
_NO_THEME = "No theme"
_BEFORE = 150  # characters of a long row, before its sentence on the theme


class Entry(NamedTuple):
    label: str
    """ "1. ", or nothing for the rows of no theme."""
    name: str
    size: int
    share: str
    quotations: list[SummarySentence]

    @property
    def amount(self) -> str:
        return f"{counted(self.size, 'row')} ({self.share})"


class Row(NamedTuple):
    source: str
    before: str
    on_theme: str
    after: str


def as_text(themes: Themes, wrap: Callable[..., str]) -> str:
    """`wrap` takes a line, and a `label` to hang it from."""
    blocks = [wrap(_heading(themes))]
    for entry in _entries(themes):
        lines = [wrap(f"{one_line(entry.name)}: {entry.amount}", label=entry.label)]
        lines += (wrap(_quoted(each, one_line), label=" " * len(entry.label)) for each in entry.quotations)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def as_markdown(themes: Themes, escape: Callable[[str], str]) -> str:
    entries = list(_entries(themes))
    table = ["| Theme | Rows | Share |", "|---|--:|--:|"]
    table += (f"| {e.label}{escape(e.name)} | {e.size:,} | {escape(e.share)} |" for e in entries)
    blocks = [_heading(themes), "\n".join(table)]
    for entry in entries:
        if entry.quotations:
            blocks.append(f"## {entry.label}{escape(entry.name)}")
            blocks += (f"> {_quoted(each, escape)}" for each in entry.quotations)
    return "\n\n".join(blocks) + "\n"


def view(themes: Themes, documents: Sequence[Document], whole: bool) -> dict[str, Any]:
    """Unless `whole`, a large theme shows rows from all through it, and a long row is cut."""
    if len(documents) != themes.rows or any(
        documents[each.document_index].collapsed(each.start, each.end) != each.text
        for each in themes.sentences
    ):
        raise InputError("these are not the documents that the themes were found in")
    themed = {index for theme in themes.subtopics for index in theme.document_indexes}
    groups = [(theme.document_indexes, theme.spans) for theme in themes.subtopics]
    groups.append((tuple(index for index in range(themes.rows) if index not in themed), ()))
    most, sections = min(MOST_ROWS_A_THEME, MOST_ROWS // len(groups)), []
    for entry, (indexes, spans) in zip(_entries(themes), groups, strict=False):
        shown = len(indexes) if whole else min(most, len(indexes))
        places = (step * len(indexes) // shown for step in range(shown))
        rows = [_row(documents[indexes[at]], *(spans[at] if spans else (0, 0)), whole) for at in places]
        sections.append((entry, rows))
    largest = max(entry.size for entry, _ in sections)
    return {"heading": _heading(themes), "sections": sections, "largest": largest, "cited": _cited}


def _heading(themes: Themes) -> str:
    heading = f"{counted(len(themes.subtopics), 'theme')} in {counted(themes.rows, 'row')}."
    overlap = sum(theme.size for theme in themes.subtopics) + len(themes.unthemed) > themes.rows
    return heading + " A row counts under every theme that it raises." * overlap


def _entries(themes: Themes) -> Iterator[Entry]:
    for number, theme in enumerate(themes.subtopics):
        quotations = [each for each in themes.sentences if each.subtopic == number]
        yield Entry(f"{number + 1}. ", theme.name, theme.size, _percent(theme.size, themes.rows), quotations)
    if size := len(themes.unthemed):
        yield Entry("", _NO_THEME, size, _percent(size, themes.rows), [])


def _percent(part: int, whole: int) -> str:
    """Rounding makes no share 0% or 100%."""
    rounded = round(100 * part / whole)
    return "<1%" if not rounded else ">99%" if rounded == 100 and part < whole else f"{rounded}%"


def _quoted(sentence: SummarySentence, escape: Callable[[str], str]) -> str:
    return f"“{escape(sentence.text)}” ({escape(_cited(sentence))})"


def _cited(sentence: SummarySentence) -> str:
    """Under several columns, such as pros and cons, it matters which one said it."""
    return _source(sentence.document, sentence.heading)


def _source(id: str, detail: str | None) -> str:
    return "row " * id.isdigit() + id + (f", {detail}" if detail else "")


def _row(document: Document, start: int, end: int, whole: bool) -> Row:
    text, first, last = document.text, 0, len(document.text)
    if not whole and last > MOST_CHARACTERS_A_ROW:
        first = max(start - _BEFORE, 0)
        last = min(first + MOST_CHARACTERS_A_ROW, last)
    end = min(end, last)
    before, after = "…" * (first > 0) + text[first:start], text[end:last] + "…" * (last < len(text))
    return Row(_source(document.id, day(str(document.date or ""))), before, text[start:end], after)
