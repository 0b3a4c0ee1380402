import asyncio
from pathlib import Path

from langchain_classic.chains.combine_documents import create_stuff_documents_chain
from langchain_classic.retrievers import ContextualCompressionRetriever
from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.language_models import ParrotFakeChatModel
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.vectorstores import InMemoryVectorStore

import comprehensum as cs
from comprehensum.integrations.langchain import ComprehensumCompressor

BRIDGE = cs.read(Path(__file__).parents[2] / "examples" / "bridge")


def test_a_retrieval_chain_prompts_with_the_chosen_sentences_alone():
    store = InMemoryVectorStore(DeterministicFakeEmbedding(size=8))
    store.add_documents([Document(each.text, id=each.id) for each in BRIDGE])
    retriever = ContextualCompressionRetriever(
        base_retriever=store.as_retriever(search_kwargs={"k": 6}),
        base_compressor=ComprehensumCompressor(words=60),
    )
    answer = create_stuff_documents_chain(ParrotFakeChatModel(), ChatPromptTemplate(["{context}"]))
    chain = {"context": retriever} | answer
    prompt = chain.invoke("Who owns the barge?")
    assert "owned by Corvane" in prompt
    assert len(prompt.split()) <= 60
    assert asyncio.run(chain.ainvoke("Who owns the barge?")) == prompt
    assert retriever.invoke("What is the price of tin?") == []


def test_the_old_offset_gives_way_to_one_that_cites_the_source():
    source = "Preface. The barn is old. The mill was sold in 1987."
    given = Document(source[9:], metadata={"start_index": 9})
    (found,) = ComprehensumCompressor(sentences=1).compress_documents([given], "When was the mill sold?")
    offset, [(start, end)] = found.metadata["comprehensum_offset"], found.metadata["comprehensum_spans"]
    assert source[offset + start : offset + end] == found.page_content == "The mill was sold in 1987."
    assert (found.id, "start_index" in found.metadata, given.metadata) == (None, False, {"start_index": 9})
