"""A node postprocessor for LlamaIndex."""

from typing import Any

from comprehensum.integrations.passages import Excerpt, Passage, checked_options, excerpts

try:
    from llama_index.core.callbacks import CallbackManager
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import MetadataMode, NodeWithScore, QueryBundle
except ImportError as error:
    raise ImportError(
        "the postprocessor needs the llama-index extra: pip install '.[llama-index]'"
    ) from error

__all__ = ["ComprehensumPostprocessor"]

_STALE = ("embedding", "text_embedding", "start_char_idx", "end_char_idx")


class ComprehensumPostprocessor(BaseNodePostprocessor):
    """Cut nodes to the sentences that bear on the query, under one budget.

    It takes `min_confidence` and the options of `summarize`. The base class runs async calls in a thread.
    """

    options: dict[str, Any]

    def __init__(self, *, callback_manager: CallbackManager | None = None, **options: Any) -> None:
        fields: dict[str, Any] = {"options": checked_options(options)}
        super().__init__(callback_manager=callback_manager or CallbackManager(), **fields)

    @classmethod
    def class_name(cls) -> str:
        return "ComprehensumPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = (
            Passage(n.get_content(MetadataMode.NONE), n.metadata, getattr(n.node, "start_char_idx", None))
            for n in nodes
        )
        query = None if query_bundle is None else query_bundle.query_str
        return [_cut(nodes[each.position], each) for each in excerpts(passages, query, **self.options)]


def _cut(scored: NodeWithScore, excerpt: Excerpt) -> NodeWithScore:
    # A deep copy would take in the whole retriever that an IndexNode may hold.
    node = scored.node.model_copy(update={name: None for name in _STALE if hasattr(scored.node, name)})
    node.set_content(excerpt.text)
    node.metadata = node.metadata | excerpt.added
    node.relationships = dict(node.relationships)
    for name in ("excluded_llm_metadata_keys", "excluded_embed_metadata_keys"):
        setattr(node, name, list(dict.fromkeys([*getattr(node, name), *excerpt.added])))
    return NodeWithScore(node=node, score=scored.score)
