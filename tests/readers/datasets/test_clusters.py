import json
import re

import pytest

from comprehensum.readers import limits
from comprehensum.readers.datasets.clusters import Cluster, as_cluster, cluster_lines, read_clusters
from comprehensum.readers.json_lines import Line
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

GOOD = '{"id": "a", "documents": ["The café shut.\u2028It reopened."]}'
CAFE = Cluster("a", (Document("0", "The café shut.\u2028It reopened."),))


def test_every_field_and_kind_of_document():
    record = {
        "id": 7,
        "query": " Why? ",
        "references": "One reference.",
        "known": ["Old news."],
        "documents": ["Plain.", {"id": "t", "text": "Text.", "title": "T"}, {"sentences": ["One", "Two"]}],
    }
    documents = (
        Document("0", "Plain."),
        Document("t", "Text.", "T"),
        Document("2", "One Two", spans=((0, 3), (4, 7))),
    )
    expected = Cluster("7", documents, "Why?", ("One reference.",), (Document("0", "Old news."),))
    assert as_cluster(Line("here", json.dumps(record)).record()) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_and_blank_lines(tmp_path, encoding, end):
    path = tmp_path / "c.jsonl"
    path.write_bytes(end.join(["", GOOD, "  ", "\ufeff" + GOOD]).encode(encoding))
    assert list(read_clusters(path)) == [CAFE, CAFE]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "b", "documents": ["cut', "not valid JSON"),
        (b"42", "expected one JSON object"),
        (b'{"id": "b"}', '"documents" is missing'),
        (b'{"documents": ["x"]}', '"id" is missing'),
        (b'{"id": "b", "documents": {"text": "x"}}', '"documents" must be a list'),
        (b'{"id": "b", "documents": ["x", {"body": "x"}]}', 'item 2 of "documents": a document is'),
        (b'{"id": "b", "documents": [{"sentences": [1]}]}', "must be a string"),
        (b'{"id": "b", "documents": [], "query": 3}', '"query" must be a string'),
        (b'{"id": "b", "documents": ["caf\xe9"]}', "not UTF-8 at column 31"),
        (b"[" * 100_000, "nested deeper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_line_is_named_once_it_is_reached(tmp_path, line, cause):
    path = tmp_path / "c.jsonl"
    path.write_bytes(GOOD.encode() + b"\n\n" + line)
    clusters = read_clusters(path)
    assert next(clusters) == CAFE
    with pytest.raises(InputError, match=rf"c\.jsonl, line 3: .*{re.escape(cause)}"):
        next(clusters)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"\x1f\x8b\x08\x00\x00\x00", "binary"),
        (b'[{"id": "a"}]', "not JSON Lines"),
        (b'{\n  "id": "a"\n}', "not JSON Lines"),
        (GOOD.encode("utf-16")[:-1], "damaged UTF-16"),
    ],
)
def test_a_file_of_another_kind_is_refused(tmp_path, data, cause):
    if data:
        (tmp_path / "c").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        list(read_clusters(tmp_path / "c"))


def test_a_line_past_the_limit_spoils_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    (tmp_path / "c").write_text(f"{'x' * 1000}\n{GOOD}\n", encoding="utf-8")
    long, good = cluster_lines(tmp_path / "c")
    assert "over the limit" in long.fault
    assert good == ("line 2", GOOD, None)


def test_half_an_emoji_can_be_printed():
    cluster = as_cluster(
        Line("here", r'{"id": "a", "documents": ["Cut \ud83d, whole \ud83d\ude00"]}').record()
    )
    assert cluster.documents[0].text == "Cut \ufffd, whole 😀"


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_duc_2004_layout(tmp_path):
    article = "<DOCNO> W1.01 </DOCNO>\n<TEXT>\n\tThe mill \nshut.\n\tB&AMP;B owners left. &UR;\n</TEXT>"
    lay_out(
        tmp_path,
        {
            "docs/d39001t/W1.01": article,
            "docs/d39001t/.DS_Store": "\0",
            "eval/models/2/D39001.M.100.T.A": "A mill shut.\n",
            "eval/models/2/D39001.M.100.T.B": "Owners left.\n",
            "eval/models/1/D39001.P.10.T.A.W1.01": "A headline",
            "eval/peers/2/D39001.M.100.T.65": "A system wrote this.",
            "eval/peers/2/D39001.M.100.T.A": "A mill shut.\n",
        },
    )
    document = Document("W1.01", "The mill shut.\n\nB&B owners left.")
    assert list(read_clusters(tmp_path)) == [
        Cluster("d39001t", (document,), None, ("A mill shut.", "Owners left."))
    ]
    lay_out(tmp_path, {"eval/models/3/D39001.M.100.T.C": "Of another task."})
    with pytest.raises(InputError, match="in both eval/models/2 and eval/models/3"):
        list(read_clusters(tmp_path))


def test_duc_2007_layout_with_topics_and_updates(tmp_path):
    body = "<P>\nA dam\n  broke.\n</P>\n<ANNOTATION>\n<P>(MORE)</P>\n</ANNOTATION><P>\nIt flooded.\n</P>"
    article = (
        f"<DOC><BODY><HEADLINE>\nDam breaks\n</HEADLINE>\n<TEXT>\n{body}\n</TEXT><TRAILER>x</TRAILER></DOC>"
    )
    topic = (
        "<topic>\n<num> D0991A </num>\n<title> Dams </title>\n<narr>\nWhich dams\nbroke?\n</narr>\n</topic>"
    )
    files = {"duc_topics.sgml": topic, "models/D0991.M.250.A.C": "Main.", "models2/D0991-B.M.100.A.C": "New."}
    names = ["main/D0991A/N1", "update/D0991A/D0991A-A/N2", "update/D0991A/D0991A-B/N3"]
    lay_out(tmp_path, files | dict.fromkeys(names, article))
    one, two, three = (Document(f"N{n}", "A dam broke.\n\nIt flooded.", "Dam breaks") for n in (1, 2, 3))
    query = "Dams. Which dams broke?"
    assert list(read_clusters(tmp_path)) == [
        Cluster("D0991A", (one,), query, ("Main.",)),
        Cluster("D0991A-A", (two,), query),
        Cluster("D0991A-B", (three,), query, ("New.",), (two,)),
    ]


ARTICLE = "<TEXT>The mill shut.</TEXT>"


def test_references_are_those_given_to_rouge(tmp_path):
    name = "D0991.M.250.A.C"
    others = ["BE/BEmodels", "BE/BEpeers", "BE/models", "ROUGE/peers"]
    lay_out(tmp_path, {f"eval/{home}/{name}": "mill|shut|subj" for home in others} | {"D0991A/N1": ARTICLE})
    assert next(read_clusters(tmp_path)).references == ()
    lay_out(tmp_path, {f"eval/manual/models/{name}": "[1] A mill shut.", f"eval/ROUGE/models/{name}": ""})
    (tmp_path / "eval/ROUGE/models" / name).write_bytes(b"The town\x92s mill shut.")
    assert next(read_clusters(tmp_path)).references == ("The town’s mill shut.",)


def test_all_of_duc_2004_gives_task_2_and_task_5_can_be_read_alone(tmp_path, caplog):
    clusters = ["tasks1and2/docs/d39001t", "tasks3and4/one/d39001t", "tasks3and4/two/d1901t", "task5/d991d"]
    models = {"2/D39001.M.100.T.A": "Second.", "4/D39001.M.100.T.B": "Fourth.", "5/D991.M.100.D.A": "Fifth."}
    files = {f"testdata/{cluster}/N1": ARTICLE for cluster in clusters}
    files |= {f"results/ROUGE/eval/models/{name}": text for name, text in models.items()}
    files |= {"testdata/task5/duc.task5.topicsets": "Sets and questions\n\nd991d\tWho is Ada Holt?\n"}
    lay_out(tmp_path / "all", files)
    documents = (Document("N1", "The mill shut."),)
    assert list(read_clusters(tmp_path / "all")) == [Cluster("d39001t", documents, None, ("Second.",))]
    assert "only task 2 was read" in caplog.text
    lay_out(tmp_path / "fifth", {name: text for name, text in files.items() if "tasks" not in name})
    fifth = Cluster("d991d", documents, "Who is Ada Holt?", ("Fifth.",))
    assert list(read_clusters(tmp_path / "fifth")) == [fifth]


def test_the_update_task_has_its_own_queries(tmp_path):
    topic = "<topic><num>D0991A</num><title>Mills</title><narr>{}</narr></topic>"
    files = {"duc_topics.sgml": topic.format("Why?"), "duc_UPDATEtopics.sgml": topic.format("What now?")}
    lay_out(tmp_path, files | {"main/D0991A/N1": ARTICLE, "update/D0991A/D0991A-A/N2": ARTICLE})
    assert [cluster.query for cluster in read_clusters(tmp_path)] == ["Mills. Why?", "Mills. What now?"]


def test_an_article_may_be_only_a_caption(tmp_path):
    lay_out(tmp_path, {"d991a/N1": "<GRAPHIC><P>Photo, The mill at dusk.</P></GRAPHIC>"})
    assert next(read_clusters(tmp_path)).documents[0].text == "Photo, The mill at dusk."


@pytest.mark.parametrize(
    ("name", "fields", "date"),
    [
        ("APW19990203.9001", "<DATE_TIME> 02/03/1999 04:41:00 </DATE_TIME>", "1999-02-03"),
        ("XIN_ENG_20050203.9001", "", "2005-02-03"),
        ("AP890203-9001", "", "1989-02-03"),
        ("LA020390-9001", "", "1990-02-03"),
        ("FT911-9001", "<DATE>910203\n</DATE>", "1991-02-03"),
        ("SJMN91-09001", "<PUBDATE> 910203 </PUBDATE>", "1991-02-03"),
        ("FBIS3-9001", "<DATE1> 3 February 1994 </DATE1>", "1994-02-03"),
        ("N1", "<DATE><P>February 3, 1990, Saturday, Home Edition</P></DATE>", "1990-02-03"),
        ("N1", "<DATE_TIME> 02/03/1999 04:41:00 </DATE_TIME>", "1999-02-03"),
        ("N1", "<DATE_TIME> 2000-02-03 00:02 </DATE_TIME>", "2000-02-03"),
        ("APW19990231.9001", "", None),
        ("FT911-9001", "", None),
    ],
)
def test_an_article_has_its_date(tmp_path, name, fields, date):
    lay_out(tmp_path, {"d991a/article": f"<DOCNO> {name} </DOCNO>{fields}{ARTICLE}"})
    assert next(read_clusters(tmp_path)).documents[0].date == date


def test_a_folder_that_is_not_duc_says_so(tmp_path):
    with pytest.raises(InputError, match="no DUC clusters"):
        list(read_clusters(tmp_path))
    lay_out(tmp_path, {"d39001t/notes": "No markup."})
    with pytest.raises(InputError, match="d39001t/notes: no <TEXT>"):
        list(read_clusters(tmp_path))
