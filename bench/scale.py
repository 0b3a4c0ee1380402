"""Time and memory against size, for every strategy, command and reader, through the API and the CLI.

    python bench/scale.py DATA [strategies] [commands] [readers] [--sizes N ...] [--strategies NAME ...]

The input is synthetic: DUC sentences, recombined with a fixed seed. Each cell is a process of its own. An API
time is the best of three calls after a small one has warmed the process,
and a CLI time is that of the whole process.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from common import best_time, clusters_of, duration, print_table, recombined
from comprehensum.strategies import STRATEGIES

SIZES = (30, 250, 7_000, 70_000, 1_000_000)
BUDGETS = (100, 2000)
TEXTS_A_CLUSTER = 10

# Each peer's call, and the most sentences that it is given.
PEERS = {
    "TfidfVectorizer alone": (
        "from sklearn.feature_extraction.text import TfidfVectorizer",
        "TfidfVectorizer(ngram_range=(1, 2)).fit_transform(sentences(texts))",
        math.inf,
    ),
    "sumy LexRank": ("from common import sumy_summary", "sumy_summary(texts)", 1000),
    "submodlib facility location": (
        "import submodlib; from sklearn.feature_extraction.text import TfidfVectorizer",
        "(lambda x: submodlib.FacilityLocationFunction(x.shape[0], 'dense', False, sijs=(x @ x.T).toarray()))"
        "(TfidfVectorizer(ngram_range=(1, 2)).fit_transform(sentences(texts)))"
        ".maximize(5, 'LazyGreedy', show_progress=False)",
        7000,
    ),
}

_API_SCRIPT = """
import json, sys, comprehensum as cs
from common import best_time
{imports}
sentences = lambda texts: [sentence for text in texts for sentence in text.split("\\n\\n")]
load = lambda: [json.loads(line)["text"] for line in open(path + "/texts.jsonl")]
for path in sys.argv[1:]:
    texts = load() if "texts" in {call!r} else None
    seconds = best_time(lambda: {call}, 3, 25)
print(seconds)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def spawn(*words: object) -> tuple[bytes, float]:
    """What a process prints, and its peak memory. Its parent is small, since a child inherits the peak."""
    watch = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-S", "-c", watch, sys.executable, *map(str, words)]
    done = subprocess.run(command, capture_output=True, cwd=Path(__file__).parent)
    if done.returncode:
        raise SystemExit(done.stderr.decode())
    *printed, peak = done.stdout.splitlines()
    return b"".join(printed[-1:]), int(peak) / 1024


class Bench:
    def __init__(self, data: Path, sizes: list[int], scratch: Path) -> None:
        real = [
            d
            for name in ("duc2003", "duc2007")
            for cluster in clusters_of(data, name)
            for d in cluster.documents
        ]
        self.sizes, self.folders = sizes, {size: scratch / str(size) for size in sizes}
        self.texts = {size: [document.text for document in recombined(real, size)] for size in sizes}
        for size, texts in self.texts.items():
            self.folders[size].mkdir()
            groups = [
                texts[start : start + TEXTS_A_CLUSTER] for start in range(0, len(texts), TEXTS_A_CLUSTER)
            ]
            files = {
                "texts": ({"text": text} for text in texts),
                "clusters": (
                    {"id": str(n), "documents": group, "references": group[:4]}
                    for n, group in enumerate(groups)
                ),
            }
            for name, records in files.items():
                with (self.folders[size] / f"{name}.jsonl").open("w") as file:
                    file.writelines(json.dumps(record) + "\n" for record in records)

    def api(self, call: str, imports: str = "", most: float = math.inf) -> list[Cost]:
        script, small = _API_SCRIPT.format(call=call, imports=imports), self.folders[self.sizes[0]]
        runs = (spawn("-c", script, small, self.folders[size]) for size in self.sizes if size <= most)
        return [Cost(float(printed), peak) for printed, peak in runs]

    def cli(self, line: str) -> list[float]:
        """In the line, {} stands for the folder of one size."""

        def timed(size: int) -> float:
            words = [word.format(self.folders[size]) for word in line.split()]
            return best_time(lambda: spawn("-m", "comprehensum", *words), 2, 1)

        return [timed(size) for size in self.sizes]

    def row(self, name: str, api: list[Cost], cli: list[float]) -> list[str]:
        cells = [duration(cost.seconds) for cost in api] + [""] * (len(self.sizes) - len(api))
        for at, seconds in enumerate(cli):
            cells[at] += f" / {duration(seconds)}"
        steps = list(pairwise(zip(self.sizes, api, strict=False)))
        growth = (
            max((large[part] / small[part]) ** (1 / math.log10(n / m)) for (m, small), (n, large) in steps)
            for part in range(2)
        )
        return [name, *cells, f"{api[-1].megabytes:,.0f} MB", " / ".join(f"{times:.1f}×" for times in growth)]

    def table(self, title: str, rows: Iterator[list[str]]) -> None:
        sizes = (f"{size:,}" for size in self.sizes)
        print_table([f"{title}: API / CLI", *sizes, "Peak", "Worst tenfold: time / memory"], rows)


def strategies(bench: Bench, names: list[str], plot: Path | None) -> None:
    curves: dict[str, list[Cost]] = {}

    def rows() -> Iterator[list[str]]:
        for name in names:
            for words in BUDGETS:
                costs = bench.api(f"cs.summarize(texts, {name!r}, words={words})")
                curves.setdefault(name, costs)
                line = f"summarize {{}}/texts.jsonl -s {name} --words {words}"
                yield bench.row(f"`{name}`, {words:,} words", costs, bench.cli(line))
        for name, (imports, call, most) in PEERS.items():
            curves[name] = bench.api(call, imports, most)
            yield bench.row(name, curves[name], [])

    bench.table("Sentences", rows())
    if plot:
        draw(bench.sizes, curves, plot)


def commands(bench: Bench) -> None:
    clusters, summaries = "path + '/clusters.jsonl'", "path + '/summaries.jsonl'"
    word = max(filter(str.isalpha, bench.texts[bench.sizes[0]][0].split()), key=len)
    forget = "sys.modules['comprehensum.inputs']._last_asked.clear()"  # or a repeat would index nothing
    both = {
        "query": (
            f"cs.summarize(texts, query={word!r}) and {forget}",
            "summarize {}/texts.jsonl --query " + word,
        ),
        "HTML report": (
            "cs.to_html(cs.summarize(texts), texts)",
            "summarize {}/texts.jsonl -o {}/report.html",
        ),
        "analyze": ("cs.analyze(texts)", "analyze {}/texts.jsonl -o {}/analysis.json"),
        "batch": (
            f"cs.summarize_batch({clusters}, {summaries}, overwrite=True)",
            "batch {}/clusters.jsonl -o {}/summaries.jsonl --overwrite",
        ),
        "evaluate": (
            f"cs.evaluate(cs.read_clusters({clusters}), *cs.read_summaries({summaries}).values(), words=100)",
            "evaluate {}/clusters.jsonl {}/summaries.jsonl --words 100",
        ),
    }
    bench.table(
        "Command", (bench.row(name, bench.api(call), bench.cli(line)) for name, (call, line) in both.items())
    )


def readers(bench: Bench) -> None:
    from formats import WRITERS, save

    def row(extension: str) -> list[str]:
        for size, texts in bench.texts.items():
            save(texts, extension, bench.folders[size] / extension)
        api = bench.api(f"cs.read(path + '/{extension}')")
        return bench.row(extension, api, bench.cli(f"summarize {{}}/{extension}"))

    bench.table("Reading, and through the CLI a summary too", map(row, WRITERS))


def draw(sizes: list[int], curves: dict[str, list[Cost]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((10, 4), layout="constrained")
    panels = figure.subplots(1, 2)
    for part, (axes, label) in enumerate(zip(panels, ("Seconds", "Peak memory, MB"), strict=True)):
        for name, costs in curves.items():
            style = "s--" if name in PEERS else "o-"
            axes.loglog(sizes[: len(costs)], [cost[part] for cost in costs], style, label=name, markersize=4)
        axes.set(xlabel="Sentences", ylabel=label)
        axes.grid(alpha=0.3)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["strategies", "commands", "readers"])
    parser.add_argument("--sizes", type=int, nargs="+", default=list(SIZES))
    parser.add_argument(
        "--strategies", nargs="+", choices=STRATEGIES, default=["coherent", "submodular-ci", "hmm-midc"]
    )
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # An installed package has its bytecode, and so must a checkout.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=f"{scratch}/bytecode")
        bench = Bench(arguments.data, arguments.sizes, Path(scratch))
        parts = {
            "strategies": lambda bench: strategies(bench, arguments.strategies, arguments.plot),
            "commands": commands,
            "readers": readers,
        }
        for part in arguments.parts:
            parts[part](bench)


if __name__ == "__main__":
    main()
