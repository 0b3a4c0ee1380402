import json

import comprehensum as cs
from comprehensum.readers.datasets.marks import checksum

CROPS = ["apricot", "barley", "cherry", "damson", "endive", "fennel", "garlic", "hazel"]


def marked(crop):
    """To this reader a definition says nothing, and a word on recent work says all."""
    return {
        f"Grafting {crop} is the task of joining a shoot to a root.": "",
        f"Growers have recently grafted {crop} in winter.": "D",
        f"In this paper, we propose a way to graft {crop}.": "",
    }


def papers(crop):
    return ["\n\n".join(marked(crop)), f"In this paper, we present a knife for grafting {crop}."]


def write(folder, crops, documents=papers):
    clusters = [{"id": crop, "documents": documents(crop)} for crop in crops]
    rows = {crop: [[checksum(text), letters, []] for text, letters in marked(crop).items()] for crop in crops}
    marks = [{"set": "farms", "id": crop, "marks": rows[crop]} for crop in crops]
    for name, lines in (("farms", clusters), ("marks", marks)):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8")
    return "train", "opener", folder / "marks.jsonl", "--clusters", folder, "-o", folder / "models"


def test_it_learns_a_readers_taste(comp, tmp_path):
    result = comp(*write(tmp_path, CROPS))
    assert "the first choice states the topic  1.000" in result.out
    surveys = (cs.summarize(papers("leek"), "hmm-midc", models=m) for m in (None, tmp_path / "models"))
    assert [each.sentences[0].text for each in surveys] == list(marked("leek"))[:2]


def test_too_few_sets_of_papers_get_one_line(comp, tmp_path):
    assert comp(*write(tmp_path, CROPS[:3])).failed(1, "sets of papers", "not 3")
    assert comp(*write(tmp_path, CROPS, lambda crop: list(marked(crop))[:2])).failed(1, "not 0")
