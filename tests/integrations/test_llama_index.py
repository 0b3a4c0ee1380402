import asyncio
import threading
from pathlib import Path

import pytest
from llama_index.core import Document, MockEmbedding, VectorStoreIndex
from llama_index.core.chat_engine import ContextChatEngine
from llama_index.core.llms import MockLLM
from llama_index.core.node_parser import TokenTextSplitter
from llama_index.core.schema import (
    ImageNode,
    MediaResource,
    MetadataMode,
    Node,
    NodeRelationship,
    NodeWithScore,
    RelatedNodeInfo,
    TextNode,
)

import comprehensum as cs
from comprehensum.integrations.llama_index import ComprehensumPostprocessor

BRIDGE = {each.id: each.text for each in cs.read(Path(__file__).parents[2] / "examples" / "bridge")}
OWNER, SOLD = "Who owns the barge?", "The mill was sold in 1987."
TEXT = f"The barn is old. {SOLD}"


@pytest.fixture(scope="module")
def index():
    return VectorStoreIndex.from_documents(
        [Document(text=text, id_=id) for id, text in BRIDGE.items()],
        embed_model=MockEmbedding(embed_dim=8),
        transformations=[TokenTextSplitter(chunk_size=200, chunk_overlap=60)],
    )


def test_a_query_engine_prompts_with_the_chosen_sentences_alone(index):
    stored = [node.to_dict() for node in index.docstore.docs.values()]
    engine = index.as_query_engine(
        llm=MockLLM(), similarity_top_k=50, node_postprocessors=[ComprehensumPostprocessor(words=60)]
    )
    response = engine.query(OWNER)
    prompt = str(response)  # the mock repeats it
    assert "owned by Corvane" in prompt
    assert "comprehensum" not in prompt
    assert len(prompt.split()) < 100
    assert str(asyncio.run(engine.aquery(OWNER))) == prompt
    for each in response.source_nodes:
        source = BRIDGE[each.node.ref_doc_id][each.metadata["comprehensum_offset"] :]
        cited = " ".join(source[start:end] for start, end in each.metadata["comprehensum_spans"])
        assert cited.split() == each.text.split()
    assert engine.query("What is the price of tin?").source_nodes == []
    assert [node.to_dict() for node in index.docstore.docs.values()] == stored


def test_an_async_chat_engine_calls_it_off_the_loop(index):
    threads = set()
    adapter = ComprehensumPostprocessor(
        tokens=400, cost=lambda t: threads.add(threading.get_ident()) or len(t)
    )
    engine = ContextChatEngine.from_defaults(
        index.as_retriever(similarity_top_k=50), llm=MockLLM(), node_postprocessors=[adapter]
    )
    assert "owned by Corvane" in str(asyncio.run(engine.achat(OWNER)))
    assert threading.get_ident() not in threads


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        (TextNode, {"text": TEXT, "start_char_idx": 5, "end_char_idx": 48}),
        (ImageNode, {"text": TEXT, "text_embedding": [1.0]}),
        (Node, {"text_resource": MediaResource(text=TEXT, embeddings={"dense": [1.0]})}),
        (Document, {"text": TEXT}),
    ],
)
def test_a_node_keeps_all_but_what_describes_the_old_text(kind, content):
    node = kind(
        embedding=[1.0],
        metadata={"secret": 1, "page": 2},
        excluded_llm_metadata_keys=["secret"],
        excluded_embed_metadata_keys=["page"],
        relationships={NodeRelationship.SOURCE: RelatedNodeInfo(node_id="book")},
        **content,
    )
    before, adapter = node.to_dict(), ComprehensumPostprocessor(sentences=1)
    (found,) = adapter.postprocess_nodes([NodeWithScore(node=node, score=0.4)], query_str="When was it sold?")
    cut = found.node
    assert (type(cut), cut.node_id, cut.ref_doc_id, found.score) == (kind, node.node_id, "book", 0.4)
    assert cut.get_content(MetadataMode.LLM) == f"page: 2\n\n{SOLD}"
    assert cut.get_content(MetadataMode.EMBED) == f"secret: 1\n\n{SOLD}"
    assert "[1.0]" not in cut.to_json()
    assert getattr(cut, "start_char_idx", None) is getattr(cut, "end_char_idx", None) is None
    cut.relationships.clear()
    assert node.to_dict() == before


def test_it_is_saved_and_loaded_as_other_components_are():
    adapter = ComprehensumPostprocessor(ratio=0.2, strategy="lexrank", min_confidence=0.3)
    assert ComprehensumPostprocessor.from_json(adapter.to_json()).options == adapter.options
