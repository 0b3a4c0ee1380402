"""Sentence boundaries beside bare sentencex: F1 on GUM, items split exactly, and time.

python bench/boundaries.py --gum gum-dev.jsonl --items boundaries.txt --clusters duc2003.jsonl
"""

import argparse
import json
import textwrap
import timeit
from collections.abc import Callable
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path
from statistics import mean
from typing import Any

import sentencex

from comprehensum_shared.text.document import Document
from comprehensum_shared.text.languages import choose_language
from comprehensum_shared.text.sentences import split

ENGLISH = choose_language([], "en")
Splitter = Callable[[str], list[str]]


def ours(text: str) -> list[str]:
    spans, _ = split([Document("text", text)], ENGLISH)
    # From one end to the next, so that a skipped list marker shifts no boundary.
    return [text[a:b].strip() for a, b in zip([0, *spans.end], spans.end, strict=False)]


def bare(text: str) -> list[str]:
    return [piece.strip() for piece in sentencex.segment("en", text) if piece.strip()]


SPLITTERS: dict[str, Splitter] = {"comprehensum": ours, "sentencex": bare}


def read_lines(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def boundaries(sentences: list[str]) -> set[int]:
    """Counted in visible characters."""
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences))


def score_gum(path: Path) -> None:
    paragraphs = [
        [sentence["text"] for sentence in group]
        for document in read_lines(path)
        for _, group in groupby(document["sentences"], lambda sentence: sentence["paragraph"])
    ]
    for name, splitter in SPLITTERS.items():
        pairs = [(boundaries(true), boundaries(splitter(" ".join(true)))) for true in paragraphs]
        right = sum(len(true & found) for true, found in pairs)
        total = sum(len(true) + len(found) for true, found in pairs)
        inner = (right - len(pairs)) / (total - 2 * len(pairs))
        print(f"{path.name}  {name:13} F1 {200 * right / total:.1f}, inside paragraphs {200 * inner:.1f}")


def score_items(path: Path) -> None:
    items = [line.split("|") for line in path.read_text(encoding="utf-8").splitlines() if line]
    for name, splitter in SPLITTERS.items():
        right = sum(splitter(" ".join(item)) == item for item in items)
        print(f"{path.name}  {name:13} {right} of {len(items)}")


def wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, 72) for line in text.split("\n"))


def time_clusters(path: Path) -> None:
    def milliseconds(work: Callable[[], object]) -> float:
        return 1000 * min(timeit.repeat(work, number=1, repeat=20))

    clusters = [[document["text"] for document in cluster["documents"]] for cluster in read_lines(path)]
    for shape, texts in ("as given", clusters), ("wrapped", [list(map(wrapped, each)) for each in clusters]):
        inputs = [[Document("text", text) for text in each] for each in texts]
        own = mean(milliseconds(partial(split, each, ENGLISH)) for each in inputs)
        peer = mean(milliseconds(partial(sentencex.segment, "en", "\n\n".join(each))) for each in texts)
        print(f"{path.name}  {shape:13} {own:.2f} ms a cluster, {own / peer:.1f} times bare sentencex")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--gum", type=Path, nargs="+", default=[], help="GUM documents as JSONL")
    parser.add_argument("--items", type=Path, help="one item a line, with a bar at each true boundary")
    parser.add_argument("--clusters", type=Path, help="clusters as JSONL, to time")
    arguments = parser.parse_args()
    if not (arguments.gum or arguments.items or arguments.clusters):
        parser.error("give --gum, --items or --clusters")
    for path in arguments.gum:
        score_gum(path)
    if arguments.items:
        score_items(arguments.items)
    if arguments.clusters:
        time_clusters(arguments.clusters)


if __name__ == "__main__":
    main()
