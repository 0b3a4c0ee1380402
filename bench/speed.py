"""Whole summaries of DUC-2004 clusters, from raw text, beside sumy.

python bench/speed.py DATA [warm] [fresh] [--beside FOLDERS]

FOLDERS is the PYTHONPATH of another version, whose fresh process is timed in turns with this one's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import comprehensum as cs
from common import best_time, clusters_of, duration, print_table, sumy_summary

OURS = ("coherent", "submodular-ci")
SUMY = {
    "sumy LexRank": "lex_rank.LexRankSummarizer",
    "sumy TextRank": "text_rank.TextRankSummarizer",
    "sumy SumBasic": "sum_basic.SumBasicSummarizer",
}
SUMY_SCRIPT = f"""
import pathlib, sys
sys.path.insert(0, {str(Path(__file__).parent)!r})
from common import sumy_summary
print(sumy_summary(path.read_text() for path in sorted(pathlib.Path(sys.argv[1]).iterdir())))
"""


def report(title: str, times: dict[str, float]) -> None:
    peer = times["sumy LexRank"]
    rows = ([name, duration(seconds), f"{peer / seconds:.1f}×"] for name, seconds in times.items())
    print_table([title, "Time", "Faster than sumy LexRank"], rows)


def warm(clusters: list[list[str]]) -> None:
    def timed(work: Callable[[list[str]], object], repeats: int) -> float:
        work(clusters[0])
        return mean(best_time(partial(work, texts), repeats) for texts in clusters)

    times = {name: timed(partial(cs.summarize, strategy=name), 3) for name in OURS}
    times |= {name: timed(partial(sumy_summary, method=method), 1) for name, method in SUMY.items()}
    report("Warm process, mean of a cluster", times)


def fresh(clusters: list[list[str]], beside: str | None) -> None:
    # The cluster of median size.
    texts = sorted(clusters, key=lambda texts: sum(map(len, texts)))[len(clusters) // 2]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as caches:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.txt").write_text(text)
        # An installed package has its bytecode, and so must a checkout.
        environment = os.environ | {
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": f"{caches}/bytecode",
        }

        def command(*words: str, cache: str, **variables: str) -> Callable[[], object]:
            cached = environment | variables | {"NUMBA_CACHE_DIR": f"{caches}/{cache}"}
            return partial(subprocess.run, words, env=cached, check=True, capture_output=True)

        comp = str(Path(sys.executable).with_name("comp"))
        commands = {name: command(comp, "summarize", folder, "-s", name, cache=name) for name in OURS}
        commands["sumy LexRank"] = command(sys.executable, "-c", SUMY_SCRIPT, folder, cache="sumy")
        if beside:
            commands["The other version"] = command(
                comp, "summarize", folder, cache="other", PYTHONPATH=beside
            )
        command(comp, "summarize", folder, cache="bytecode only")()
        first = {name: best_time(work, 1) for name, work in commands.items()}
        turns = [{name: best_time(work, 1) for name, work in commands.items()} for _ in range(9)]
        report("Fresh process", {name: min(turn[name] for turn in turns) for name in commands})
        print_table(["First run, which compiles", "Time"], ([name, duration(first[name])] for name in OURS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["warm", "fresh"])
    parser.add_argument("--beside", metavar="FOLDERS")
    arguments = parser.parse_args()
    raw = [
        [document.text for document in cluster.documents]
        for cluster in clusters_of(arguments.data, "duc2004")
    ]
    for part in arguments.parts:
        {"warm": warm, "fresh": partial(fresh, beside=arguments.beside)}[part](raw)
