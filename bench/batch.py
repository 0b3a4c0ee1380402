"""Throughput and memory of `comp batch` with one job and with more: python bench/batch.py DATA

The input is DUC-2004 repeated. Each time is that of a whole fresh process, start-up included.
"""

import argparse
import filecmp
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from common import clusters_of, duration, print_table
from comprehensum.strategies import DEFAULT_STRATEGY


def run(source: Path, output: Path, *options: str) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process."""
    command = [sys.executable, "-m", "comprehensum", "batch", source, "-o", output, "--overwrite", *options]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, *(each.memory_info().rss for each in [process, *process.children()]))
        with suppress(psutil.TimeoutExpired):
            if code := process.wait(0.25):
                raise subprocess.CalledProcessError(code, command)
    return time.perf_counter() - start, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--clusters", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--strategy", default=DEFAULT_STRATEGY)
    given = parser.parse_args()
    lines = [
        json.dumps({"id": c.id, "documents": [{"id": d.id, "text": d.text} for d in c.documents]}) + "\n"
        for c in clusters_of(given.data, "duc2004")
    ]
    with tempfile.TemporaryDirectory() as folder:
        source, one, many = (Path(folder, name) for name in ("clusters", "one", "many"))

        def measure(count: int, jobs: int, output: Path) -> tuple[int, int, float, float]:
            with source.open("w") as file:
                file.writelines(islice(cycle(lines), count))
            return count, jobs, *run(source, output, "--strategy", given.strategy, "--jobs", str(jobs))

        measure(len(lines), 1, one)  # compiles the kernels
        runs = [
            measure(given.clusters // 10, 1, one),
            measure(given.clusters, 1, one),
            measure(given.clusters, given.jobs, many),
        ]
        if not filecmp.cmp(one, many, shallow=False):
            sys.exit("The outputs differ.")
    print_table(
        ["Clusters", "Jobs", "Time", "Clusters a second", "Largest process"],
        (
            [f"{n:,}", jobs, duration(took), f"{n / took:.0f}", f"{peak:.0f} MB"]
            for n, jobs, took, peak in runs
        ),
    )
    print(
        f"\n{given.jobs} jobs give {runs[1][2] / runs[2][2]:.2f}× the throughput of one, and the same bytes."
    )


if __name__ == "__main__":
    main()
