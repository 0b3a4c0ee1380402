"""How many of a meeting's decisions its summary holds.

python bench/meetings.py DATA FILES

DATA holds meetings.jsonl, with the phrases of each decision, and qmsum-val.jsonl. FILES has the transcripts.
Each is summarized by a model fitted on the marks of all the other meetings.
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import comprehensum as cs
from common import print_table
from comprehensum.readers.datasets.marks import checksum
from comprehensum.training.meetings import examples, fit
from comprehensum.training.named import marked_inputs
from comprehensum_shared.signals.meetings.model import MODEL
from stories import holds, share

MARKS, WORDS = Path(__file__).with_name("marks") / "meetings.jsonl", 250
SYSTEMS: dict[str, dict[str, Any]] = {
    "`coherent`": {},
    '`coherent`, asked "What was decided?"': {"query": "What was decided?"},
    **{f"`{name}`": {"strategy": name} for name in ("submodular-ci", "lexrank", "lead")},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("files", type=Path)
    arguments = parser.parse_args()
    marked = {each[1][0].id: each for each in marked_inputs([MARKS], arguments.data, arguments.files)}
    fitted_on = {name: examples(each) for name, each in marked.items()}
    held, wanted = ({system: list[bool]() for system in SYSTEMS} for _ in range(2))
    for line in (arguments.data / "meetings.jsonl").read_text("utf-8").splitlines():
        meeting = json.loads(line)
        documents, (reading,) = marked[meeting["file"]]
        with TemporaryDirectory() as models:
            MODEL.save(
                Path(models), fit([each for name, each in fitted_on.items() if name != meeting["file"]])
            )
            for system, options in SYSTEMS.items():
                texts = [
                    each.text
                    for each in cs.summarize(documents, words=WORDS, models=models, **options).sentences
                ]
                held[system] += [
                    any(holds(text, each["evidence"]) for text in texts) for each in meeting["decisions"]
                ]
                wanted[system] += [
                    checksum(text) in {mark.checksum for mark in reading.marks} for text in texts
                ]
    rows = ([system, share(held[system]), share(wanted[system])] for system in SYSTEMS)
    print_table(["Strategy", "Decisions held", "Sentences with a mark"], rows)


if __name__ == "__main__":
    main()
