"""What both adapters promise, through each framework's own classes."""

import asyncio
import copy
import pickle
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from langchain_core.documents import Document
from llama_index.core.schema import NodeWithScore, TextNode

import comprehensum as cs
from comprehensum.integrations.langchain import ComprehensumCompressor
from comprehensum.integrations.llama_index import ComprehensumPostprocessor
from comprehensum.strategies import STRATEGIES

ROOT = Path(__file__).parents[2]
BRIDGE = [document.text for document in cs.read(ROOT / "examples" / "bridge")]
OWNER = "Who owns the barge?"


class LangChain:
    make = ComprehensumCompressor

    def passage(self, text, id, metadata):
        return Document(text, id=id, metadata=metadata)

    def call(self, adapter, passages, query):
        return adapter.compress_documents(passages, query)

    def acall(self, adapter, passages, query):
        return adapter.acompress_documents(passages, query)

    def text(self, passage):
        return passage.page_content

    def id(self, passage):
        return passage.id


class LlamaIndex:
    make = ComprehensumPostprocessor

    def passage(self, text, id, metadata):
        return NodeWithScore(node=TextNode(text=text, id_=id, metadata=metadata))

    def call(self, adapter, passages, query):
        return adapter.postprocess_nodes(passages, query_str=query)

    def acall(self, adapter, passages, query):
        return adapter.apostprocess_nodes(passages, query_str=query)

    def text(self, passage):
        return passage.text

    def id(self, passage):
        return passage.node_id


@pytest.fixture(params=[LangChain, LlamaIndex])
def kit(request):
    return request.param()


def passages(kit, texts=BRIDGE):
    return [kit.passage(text, f"p{at}", {"at": at}) for at, text in enumerate(texts)]


def cut(kit, query, texts=BRIDGE, **options):
    return kit.call(kit.make(**options), passages(kit, texts), query)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_passage_holds_its_share_of_one_summary(kit, strategy):
    texts, query = [" ", *BRIDGE], "Describe the bridge's closure."
    given, options = passages(kit, texts), {"strategy": strategy, "words": 120}
    summary = cs.summarize(texts, query=query if STRATEGIES[strategy].takes_query else None, **options)
    found = kit.call(kit.make(**options), given, query)
    assert given == passages(kit, texts)
    assert [each.metadata["at"] for each in found] == sorted({s.document_index for s in summary.sentences})
    for each in found:
        at, spans = each.metadata["at"], each.metadata["comprehensum_spans"]
        assert spans == sorted([s.start, s.end] for s in summary.sentences if s.document_index == at)
        assert kit.text(each).split() == " ".join(texts[at][start:end] for start, end in spans).split()
        assert (kit.id(each), each.metadata["comprehensum_confidence"]) == (f"p{at}", summary.confidence)


@pytest.mark.parametrize(
    ("options", "measure", "limit"),
    [
        ({}, lambda text: len(text.split()), 200),
        ({"ratio": 0.1, "words": None}, lambda text: len(text.split()), len(" ".join(BRIDGE).split()) / 10),
        ({"chars": 500}, len, 500),
        ({"tokens": 500, "cost": len}, len, 500),
    ],
)
def test_the_budget_is_shared(kit, options, measure, limit):
    assert 0.7 * limit < measure(" ".join(map(kit.text, cut(kit, "", **options)))) <= limit


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0},
        {"words": 50, "ratio": 0.5},
        {"tokens": 50},
        {"cost": len},
        {"wrods": 50},
        {"strategy": "best"},
        {"encoder": "./nowhere"},
        {"scorer": "best"},
        {"models": "./nowhere"},
        {"language": "klingonese"},
        {"known": 3},
        {"query": OWNER},
        {"min_confidence": 35},
        {"min_confidence": "high"},
    ],
)
def test_a_wrong_option_fails_at_construction(kit, options):
    with pytest.raises(cs.OptionError):
        kit.make(**options)


@pytest.mark.parametrize("query", [OWNER, ""])
@pytest.mark.parametrize("texts", [[], [""], [" \n", "\t"], ["---", "* * *"], ["# Barges"], ["½ ²"]])
def test_passages_without_sentences_are_no_error(kit, texts, query):
    assert [kit.text(each) for each in cut(kit, query, texts)] in ([], texts)


def test_nothing_bears_or_fits_or_is_sure_enough(kit):
    assert cut(kit, "What is the price of tin?") == []
    assert cut(kit, OWNER, chars=2) == []
    assert cut(kit, "Who are the casualties?")
    assert cut(kit, "Who are the casualties?", min_confidence=0.5) == []
    assert cut(kit, OWNER, min_confidence=0.5)


def test_a_broken_function_is_not_taken_for_no_answer(kit):
    with pytest.raises(cs.InputError, match="cost function"):
        cut(kit, OWNER, tokens=50, cost=lambda text: -1)


@pytest.mark.parametrize("query", [None, "", " \n"])
def test_no_query_gives_a_plain_summary(kit, query):
    found = cut(kit, query, words=80, min_confidence=0.9)
    assert sorted(" ".join(map(kit.text, found)).split()) == sorted(
        cs.summarize(BRIDGE, words=80).text.split()
    )
    assert found[0].metadata["comprehensum_confidence"] is None


def test_a_title_counts_and_ids_may_repeat(kit):
    said = {"Pears": "Pruning is best done in winter.", "Plums": "Pruning is best done in summer."}
    given = [kit.passage(text, "same", {"title": title}) for title, text in said.items()]
    given.append(kit.passage("The barn is old.", "same", {"title": float("nan")}))
    for title, answer in said.items():
        (found,) = kit.call(kit.make(sentences=1), given, f"When should I prune {title.lower()}?")
        assert (kit.text(found), found.metadata["title"]) == (answer, title)


def test_a_list_keeps_its_lines(kit):
    text = "To install the server you need the following:\n\n- Python 3.11\n- A C compiler"
    (found,) = cut(kit, "What do I need to install it?", [text])
    assert kit.text(found).endswith("following:\nPython 3.11\nA C compiler")


def test_an_item_comes_with_its_lead_in(kit):
    text = "Staff must not:\n\n- Park in the yard.\n- Smoke indoors at any time."
    (found,) = cut(kit, "Can I smoke indoors?", [text], sentences=1)
    assert kit.text(found) == "Staff must not:\nSmoke indoors at any time."


def test_the_callers_encoder_is_heard(kit):
    texts = ["The tractor is new.", "Rain ruined the barley.", "Lessons are in the barn."]

    def encoder(texts):
        return [["barley" in text or "Ernte" in text, 0.1] for text in texts]

    found = cut(kit, "Ernte?", texts, sentences=1, encoder=encoder)
    assert list(map(kit.text, found)) == [texts[1]]


def test_known_texts_last_past_the_first_call(kit):
    adapter = kit.make(known=iter(BRIDGE))
    assert [kit.call(adapter, passages(kit), OWNER) for _ in range(2)] == [[], []]


def test_a_copy_keeps_its_options(kit):
    adapter = kit.make(sentences=2, min_confidence=0.2)
    for other in (copy.deepcopy(adapter), pickle.loads(pickle.dumps(adapter))):
        assert other.options == {"sentences": 2, "min_confidence": 0.2}


def test_the_event_loop_runs_during_a_call(kit):
    started, released = threading.Event(), threading.Event()

    def scorer(query, texts):
        started.set()
        assert released.wait(10), "the loop was blocked"
        return ["owned by" in text for text in texts]

    async def release():
        await asyncio.to_thread(started.wait, 120)
        released.set()

    async def both():
        return await asyncio.gather(kit.acall(kit.make(scorer=scorer), passages(kit), OWNER), release())

    assert "owned by" in " ".join(map(kit.text, asyncio.run(both())[0]))


def test_calls_at_once_do_not_mix(kit):
    adapter, queries = kit.make(words=60), [OWNER, "Who will pay for the repairs?", ""]
    calls = [(passages(kit, BRIDGE[start:]), query) for start in (0, 1) for query in queries] * 3

    async def together():
        return await asyncio.gather(*(kit.acall(adapter, *call) for call in calls))

    assert asyncio.run(together()) == [kit.call(adapter, *call) for call in calls]


@pytest.mark.parametrize(("module", "package"), [("langchain", "langchain_core"), ("llama_index",) * 2])
def test_a_missing_package_names_its_extra(module, package):
    script = f"import sys; sys.modules['{package}'] = None; import comprehensum.integrations.{module}"
    last = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.splitlines()[
        -1
    ]
    assert last.startswith("ImportError")
    assert last.endswith(f"pip install '.[{module.replace('_', '-')}]'")


def test_the_library_imports_no_framework():
    script = (
        "import sys, comprehensum, comprehensum.integrations; comprehensum.summarize; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not re.search("langchain|llama_index", loaded)


@pytest.mark.parametrize("number", [0, 1])
def test_the_documented_examples_run(number, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    page = Path("docs/frameworks.md").read_text(encoding="utf-8")
    exec(re.findall("```python\n(.*?)```", page, re.DOTALL)[number], {})
    assert "owned by Corvane" in capsys.readouterr().out
