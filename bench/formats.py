"""Save the same texts in every format that Comprehensum reads, for timing."""

import csv
import html
import json
import textwrap
from collections.abc import Callable
from pathlib import Path

import docx
import pysubs2
from reportlab.pdfgen.canvas import Canvas

TEXTS_A_FILE = 40


def _paragraphs(texts: list[str]) -> list[str]:
    """Five sentences to a paragraph."""
    sentences = [sentence for text in texts for sentence in text.split("\n\n")]
    return [" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5)]


def _plain(texts: list[str], path: Path) -> None:
    path.write_text("\n\n".join(_paragraphs(texts)), "utf-8")


def _html(texts: list[str], path: Path) -> None:
    body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in _paragraphs(texts))
    path.write_text(f"<html><body><article>{body}</article></body></html>", "utf-8")


def _docx(texts: list[str], path: Path) -> None:
    document = docx.Document()
    for paragraph in _paragraphs(texts):
        document.add_paragraph(paragraph)
    document.save(str(path))


def _pdf(texts: list[str], path: Path) -> None:
    canvas = Canvas(str(path))
    lines = [line for paragraph in _paragraphs(texts) for line in (*textwrap.wrap(paragraph, 85), "")]
    for start in range(0, len(lines), 48):
        page = canvas.beginText(60, 770)
        page.textLines(lines[start : start + 48])
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()


def _srt(texts: list[str], path: Path) -> None:
    subtitles = pysubs2.SSAFile()
    lines = (line for text in texts for line in text.split("\n\n"))
    subtitles.extend(pysubs2.SSAEvent(3000 * n, 3000 * n + 2900, line) for n, line in enumerate(lines))
    subtitles.save(str(path))


def _csv(texts: list[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def _jsonl(texts: list[str], path: Path) -> None:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), "utf-8")


WRITERS: dict[str, Callable[[list[str], Path], None]] = {
    "txt": _plain,
    "md": _plain,
    "html": _html,
    "docx": _docx,
    "pdf": _pdf,
    "srt": _srt,
    "csv": _csv,
    "jsonl": _jsonl,
}


def save(texts: list[str], extension: str, folder: Path) -> Path:
    folder.mkdir()
    for start in range(0, len(texts), TEXTS_A_FILE):
        WRITERS[extension](texts[start : start + TEXTS_A_FILE], folder / f"{start}.{extension}")
    return folder
