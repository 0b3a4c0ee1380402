"""What a reader minds in summaries: bare surnames by count, and every flaw by a blind reading.

python bench/reading.py names DATA
python bench/reading.py sheet CLUSTERS FOLDER [--topics N] [--beside SUMMARIES] [--models DIR]
python bench/reading.py count FOLDER

`sheet` writes the summaries in shuffled order to FOLDER/sheet.txt, and their authors to key.json. A reader
who sees only the sheet and bench/marks/guide.md writes FOLDER/NAME.marks, and `count` tallies those.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean
from string import ascii_lowercase

import comprehensum as cs
from common import clusters_of, print_table

SYSTEMS = {
    "coherent": {},
    "coherent --caution 4": {"caution": 4},
    "coherent --verbatim": {"verbatim": True},
    "hmm-midc": {"strategy": "hmm-midc"},
    "submodular-ci": {"strategy": "submodular-ci"},
}
FLAWS = {"N": "Name", "R": "Reference", "P": "Repeat", "T": "Time", "A": "Aside", "O": "Own", "J": "Junk"}


def bare_surnames(cluster: cs.Cluster, summary: str) -> int:
    """Found without the product's own rules: a surname is one that "said" something, and has a given name."""
    sources, count = " ".join(document.text for document in cluster.documents), 0
    for surname in set(re.findall(r"[,”\"'] ([A-Z][a-z]+) said\b", sources)):
        first = re.search(rf"([A-Z][\w.-]*\]? )?\b{surname}\b( [A-Z\[])?", summary)
        count += bool(
            first and not any(first.groups()) and re.search(rf"[a-z] [A-Z][a-z]+ {surname}\b", sources)
        )
    return count


def names(data: Path) -> None:
    clusters = clusters_of(data, "duc2004")

    def row(name: str) -> list[object]:
        texts = (cs.summarize(each.documents, words=100, **SYSTEMS[name]).text for each in clusters)
        return [f"`{name}`", sum(map(bare_surnames, clusters, texts))]

    print_table(["DUC-2004, 100 words", f"Bare surnames in {len(clusters)} summaries"], map(row, SYSTEMS))


def sheet(arguments: argparse.Namespace) -> None:
    chance, lines, key = random.Random(0), [], {}
    beside = cs.read_summaries(arguments.beside) if arguments.beside else {}
    options = {"models": arguments.models, **({"words": arguments.words} if arguments.words else {})}
    for number, cluster in enumerate(
        chance.sample(list(cs.read_clusters(arguments.clusters)), arguments.topics)
    ):
        texts = {name: found[cluster.id] for name, found in beside.items()} | {
            "a person": cluster.references[0]
        }
        written = {name: [each.text for each in cs.analyze(text).sentences] for name, text in texts.items()}
        for name in arguments.systems:
            summary = cs.summarize(cluster.documents, **options, **SYSTEMS[name])
            written[name] = [each.shown for each in summary.sentences]
        lines.append(f"\n## Topic {number}")
        for letter, name in zip(ascii_lowercase, chance.sample(list(written), len(written)), strict=False):
            key[f"{number}{letter}"] = {
                "cluster": cluster.id,
                "system": name,
                "sentences": len(written[name]),
            }
            lines += [f"\n{number}{letter}", *(f"{at}. {text}" for at, text in enumerate(written[name], 1))]
    arguments.folder.mkdir(parents=True, exist_ok=True)
    (arguments.folder / "sheet.txt").write_text("\n".join(lines) + "\n", "utf-8")
    (arguments.folder / "key.json").write_text(json.dumps(key) + "\n", "utf-8")


def count(folder: Path) -> None:
    key, by_system = json.loads((folder / "key.json").read_text("utf-8")), defaultdict(list)
    for path in sorted(folder.glob("*.marks")):
        for id, opens, read, content, *marks in filter(
            None, map(str.split, path.read_text("utf-8").splitlines())
        ):
            flaws = [set(mark) & set(FLAWS) for mark in marks]
            flaws += [set()] * (key[id]["sentences"] - len(flaws))
            by_system[key[id]["system"]].append((flaws, opens == "y", int(read), int(content)))

    def row(system: str) -> list[str]:
        by_summary, opens, read, content = zip(*by_system[system], strict=True)
        flaws = [each for summary in by_summary for each in summary]
        shares = [
            *(mean(letter in each for each in flaws) for letter in FLAWS),
            mean(map(bool, flaws)),
            mean(opens),
        ]
        return [
            system,
            *(f"{100 * share:.0f}" for share in shares),
            f"{mean(read):.1f}",
            f"{mean(content):.1f}",
        ]

    print_table(
        ["", *FLAWS.values(), "Any flaw", "Opens well", "Reading", "Content"], map(row, sorted(by_system))
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for work in (names, count):
        command = commands.add_parser(work.__name__)
        command.add_argument("folder", type=Path)
        command.set_defaults(run=lambda arguments, work=work: work(arguments.folder))
    command = commands.add_parser("sheet")
    command.add_argument("clusters", type=Path)
    command.add_argument("folder", type=Path)
    command.add_argument("--topics", type=int, default=25)
    command.add_argument("--words", type=int)
    command.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS)[:2])
    command.add_argument(
        "--beside", type=Path, help="Other systems' summaries, as `comp evaluate` reads them."
    )
    command.add_argument("--models", type=Path, help="Weights that were fitted without these clusters.")
    command.set_defaults(run=sheet)
    arguments = parser.parse_args()
    arguments.run(arguments)
