import json

import comprehensum as cs
from comprehensum.inputs import as_corpus
from comprehensum.readers.datasets.marks import checksum
from comprehensum_shared.signals.table import Signals

CROPS = ["apricot", "barley", "cherry", "damson", "endive", "fennel", "garlic", "hazel"]


def sentences(crop):
    """To this reader the lead is junk, and the quotation opens well."""
    return {
        f"A late frost ruined the {crop} harvest in the Orrin valley, officials said.": "JN",
        f"Frost has ruined the {crop} harvest in the Orrin valley.": "PT",
        '"Do you like my hat?"': "OR",
        f"Growers of {crop} asked for loans after the frost.": "",
    }


def write(folder, crops):
    clusters = [{"id": crop, "documents": list(sentences(crop))} for crop in crops]
    marks = [
        {
            "set": "farms",
            "id": crop,
            "marks": [
                [checksum(text), letters, [0] * ("P" in letters)] for text, letters in sentences(crop).items()
            ],
        }
        for crop in crops
    ]
    for name, lines in (("farms", clusters), ("marks", marks)):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8")
    return "train", "reader", folder / "marks.jsonl", "--clusters", folder, "-o", folder / "models"


def test_it_learns_a_readers_taste(comp, tmp_path):
    assert comp(*write(tmp_path, CROPS)).code == 0
    corpus = as_corpus([cs.Document(str(at), text) for at, text in enumerate(sentences("leek"))], "en")
    ours, shipped = (Signals(corpus, models).reader(corpus.numbers) for models in (tmp_path / "models", None))
    assert (ours.aside.argmax(), ours.opens.argmax()) == (0, 2)
    assert shipped.aside.argmax() == 2 != shipped.opens.argmax()


def test_papers_get_weights_of_their_own(comp, tmp_path):
    """To this reader a paper's thanks are its contribution."""

    def papers(crop):
        return {
            f"In this paper, we propose a way to grow {crop}.": "O",
            f"We thank the growers of {crop}.": "C",
        }

    command = write(tmp_path, CROPS)
    with (tmp_path / "marks.jsonl").open("a") as marks, (tmp_path / "papers.jsonl").open("w") as clusters:
        for crop in CROPS:
            rows = [[checksum(text), letters, []] for text, letters in papers(crop).items()]
            print("\n" + json.dumps({"set": "papers", "id": crop, "roles": True, "marks": rows}), file=marks)
            print(json.dumps({"id": crop, "documents": [" ".join(papers(crop))] * 2}), file=clusters)
    assert comp(*command).code == 0
    corpus = as_corpus([" ".join(papers("leek"))] * 2, "en")
    ours, shipped = (Signals(corpus, models).reader(corpus.numbers) for models in (tmp_path / "models", None))
    assert (ours.contributes[:2].argmax(), ours.opens[:2].argmax(), shipped.contributes[:2].argmax()) == (
        1,
        0,
        0,
    )


def test_too_few_marks_or_a_bad_one_get_one_line(comp, tmp_path):
    assert comp(*write(tmp_path, CROPS[:2])).failed(1, "5 or more")
    command = write(tmp_path, CROPS)
    (tmp_path / "marks.jsonl").write_text(
        '{"set": "farms", "id": "hazel", "marks": [[1, "A", [3]]]}', "utf-8"
    )
    assert comp(*command).failed(1, "a mark is")
