import json
import random

import comprehensum as cs
from comprehensum.cli import main


def test_training_learns_what_the_references_prefer(tmp_path, capsys):
    """These references always quote the last sentence, which the shipped weights would not."""
    chance = random.Random(0)

    def cluster(number):
        sentences = [
            " ".join(f"w{chance.randrange(9000)}x" for _ in range(8)).capitalize() + "." for _ in range(8)
        ]
        return {"id": str(number), "documents": [" ".join(sentences)], "references": [sentences[-1]]}

    path = tmp_path / "clusters.jsonl"
    path.write_text("\n".join(json.dumps(cluster(number)) for number in range(12)))
    assert main(["train", "concepts", str(path), "-o", str(tmp_path / "models")]) == 0
    assert float(capsys.readouterr().out.split()[-1]) > 0.5
    text = cluster(99)["documents"]
    picks = [
        cs.summarize(text, sentences=1, caution=0, language="en", models=models)
        for models in (None, tmp_path / "models")
    ]
    assert picks[0].sentences[0].index != picks[1].sentences[0].index == 7


def test_training_without_references_is_refused(tmp_path, capsys):
    path = tmp_path / "clusters.jsonl"
    path.write_text(json.dumps({"id": "a", "documents": ["Frost fell."]}))
    assert main(["train", "concepts", str(path), "-o", str(tmp_path / "models")]) == 1
    assert "4 or more clusters with references, not 0" in capsys.readouterr().err
