"""Time each reader beside its library's bare extraction, and check the introductions read from PDFs.

python bench/readers.py FILES [--topics acl-topics.jsonl]
python bench/readers.py FILES --cores 2

FILES is a folder of real documents. Tables, JSON lines and small text files are generated.
Both sides start from a path and turn bytes into text with the same chardet call.
"""

import argparse
import csv
import io
import json
import os
import random
import re
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import docx
import pypdfium2
import pysubs2
import trafilatura
from markdown_it import MarkdownIt

from common import best_time, duration, print_table
from comprehensum.readers import read, read_all
from comprehensum.readers.decoding import decode
from comprehensum.readers.formats import format_of
from comprehensum_shared.errors import InputError

MARKDOWN = MarkdownIt("commonmark").enable("table")


def text_of(path: Path) -> str:
    return decode(path.read_bytes())


def bare_pdf(path: Path) -> list[str]:
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_bounded() for page in document]


BARE: dict[str, tuple[str, Callable[[Path], object]]] = {
    "pdf": ("get_textpage().get_text_bounded()", bare_pdf),
    "web": ("trafilatura.extract", lambda path: trafilatura.extract(text_of(path), include_comments=False)),
    "word": ("paragraph.text", lambda path: [p.text for p in docx.Document(str(path)).paragraphs]),
    "markdown": ("MarkdownIt.parse", lambda path: MARKDOWN.parse(text_of(path))),
    "subtitles": (
        "event.plaintext",
        lambda path: [event.plaintext for event in pysubs2.SSAFile.from_string(text_of(path))],
    ),
    "tables": (
        "csv.DictReader",
        lambda path: [r["text"] for r in csv.DictReader(io.StringIO(text_of(path)))],
    ),
    "jsonl": ("json.loads", lambda path: [json.loads(line)["text"] for line in text_of(path).splitlines()]),
    "plain": ("chardet.detect, decode", text_of),
}


def readable(folder: Path) -> dict[str, list[Path]]:
    groups = defaultdict(list)
    for path in sorted(folder.rglob("*.*")):
        try:
            read(path)
        except InputError:
            continue
        groups[format_of(path.name, named=True)].append(path)
    return groups


def generate(folder: Path, rows: int, files: int) -> None:
    generator = random.Random(0)
    words = ["".join(generator.choices("etaoinshrdlu", k=generator.randint(2, 8))) for _ in range(5000)]
    records = [
        {"id": row, "stars": row % 5, "text": " ".join(generator.choices(words, k=20)).capitalize() + "."}
        for row in range(rows)
    ]
    with (folder / "rows.csv").open("w", newline="") as stream:
        writer = csv.DictWriter(stream, list(records[0]))
        writer.writeheader()
        writer.writerows(records)
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, records)))
    (folder / "small").mkdir()
    for number in range(files):
        text = " ".join(record["text"] for record in generator.choices(records, k=5))
        (folder / "small" / f"{number}.txt").write_text(text)


def compare(name: str, format: str, given: list[Path], paths: list[Path], repeats: int) -> None:
    """Best of several turns each, taken alternately."""
    call, bare = BARE[format]
    sides = (lambda: read_all(given), lambda: [bare(path) for path in paths])
    best = [float("inf")] * 2
    for _ in range(repeats):
        for side, work in enumerate(sides):
            start = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - start)
    ours, theirs = best
    cells = (
        name,
        len(paths),
        f"{ours * 1000:.1f}",
        f"`{call}`",
        f"{theirs * 1000:.1f}",
        f"{ours / theirs:.2f}",
    )
    print("|", " | ".join(map(str, cells)), "|")


def on_cores(folder: Path, cores: int, seconds: float = 5) -> None:
    """A folder of copies of the real files, which takes one core about this long. Workers start within it."""
    rows = []
    for name, pattern in (("PDFs", "*.pdf"), ("Web pages", "*.html")):
        paths = sorted(folder.rglob(pattern))
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["OMP_NUM_THREADS"] = "1"
            for number, path in enumerate(paths):
                shutil.copy(path, Path(scratch, f"0-{number}{path.suffix}"))
            originals, spent = list(Path(scratch).iterdir()), best_time(partial(read_all, scratch), 2)
            for copies in range(1, round(seconds / spent)):
                for path in originals:
                    shutil.copy(path, path.with_name(f"{copies}-{path.name}"))
            best, readings = {1: float("inf"), cores: float("inf")}, []
            for count in [1, cores] * 2:
                os.environ["OMP_NUM_THREADS"], start = str(count), time.perf_counter()
                readings.append(read_all(scratch))
                best[count] = min(best[count], time.perf_counter() - start)
        same = all(reading == readings[0] for reading in readings)
        ratio = f"{best[1] / best[cores]:.2f}×"
        rows.append([name, len(readings[0].files), *map(duration, best.values()), ratio, same])
    print_table(["Folder", "Files", "One core", f"{cores} cores", "Faster", "Same result"], rows)


def five_grams(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + 5]) for at in range(len(words) - 4)}


def check_introductions(pdfs: list[Path], topics: Path) -> None:
    """Against another tool's reading of the same papers, matched by file name."""
    clusters = map(json.loads, topics.read_text(encoding="utf-8").splitlines())
    expected = {document["id"]: document["text"] for cluster in clusters for document in cluster["documents"]}
    rows = {}
    for path in pdfs:
        if path.stem in expected:
            (document,) = read(path, section="introduction")
            ours, theirs = (
                five_grams(document.text[document.headings[0].end :]),
                five_grams(expected[path.stem]),
            )
            rows[path.stem] = (len(ours & theirs), len(theirs), len(ours))
    rows["all"] = tuple(map(sum, zip(*rows.values(), strict=True)))
    print("\n| Introduction | 5-grams recovered | Extra |\n|---|---|---|")
    for name, (shared, theirs, ours) in rows.items():
        print(f"| {name} | {shared / theirs:.1%} | {1 - shared / ours:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path)
    parser.add_argument("--topics", type=Path, help="clusters that hold the PDFs' introductions")
    parser.add_argument("--rows", type=int, default=1_000_000, help="rows in the generated tables")
    parser.add_argument("--small-files", type=int, default=20_000, help="files in the generated folder")
    parser.add_argument("--cores", type=int, help="only time folders on this many cores, beside one")
    arguments = parser.parse_args()
    if arguments.cores:
        on_cores(arguments.files, arguments.cores)
        return
    os.environ["OMP_NUM_THREADS"] = "1"  # as the bare calls have
    groups = readable(arguments.files)
    print("| Reader | Files | Ours, ms | Bare call | Bare, ms | Ratio |\n|---|---|---|---|---|---|")
    for format, paths in sorted(groups.items()):
        compare(format, format, paths, paths, repeats=7)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        generate(folder, arguments.rows, arguments.small_files)
        for format, path in (("tables", folder / "rows.csv"), ("jsonl", folder / "rows.jsonl")):
            compare(f"{format}, {arguments.rows:,} rows", format, [path], [path], repeats=2)
        compare("folder", "plain", [folder / "small"], list((folder / "small").iterdir()), repeats=2)
    if arguments.topics:
        check_introductions(groups["pdf"], arguments.topics)


if __name__ == "__main__":
    main()
