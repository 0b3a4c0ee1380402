"""A sentence encoder on ONNX Runtime, from a folder or from Hugging Face."""

import json
import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from comprehensum.hub import cannot_load, may_be_a_name
from comprehensum_shared.arrays import Floats
from comprehensum_shared.errors import OptionError
from comprehensum_shared.kernels.threads import in_threads

_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS, _BLOCK = 256, 128


class Encoder:
    """From texts to the means of their tokens' vectors."""

    def __init__(self, tokenizer: str, graph: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._tokenizer, self._cut = Tokenizer.from_file(tokenizer).compile(), Truncation(_MOST_TOKENS)
        self._inputs, self._tokenizer_file = [each.name for each in self._session.get_inputs()], tokenizer

    def __call__(self, texts: Sequence[str], progress: Callable[[int, int], None] | None = None) -> Floats:
        encodings = self._tokenizer.encode_batch(list(texts), padding=None, truncation=self._cut)
        vectors: list[Floats] = []
        for start in range(0, len(texts), _BLOCK):
            vectors += in_threads(self._encode, [each.ids for each in encodings[start : start + _BLOCK]])
            if progress:
                progress(len(vectors), len(texts))
        return np.array(vectors, np.float32)

    def pieces(self) -> tuple[list[str], Floats]:
        """Each word piece, and its vector as a text by itself."""
        model = json.loads(Path(self._tokenizer_file).read_bytes())["model"]
        if model["type"] != "WordPiece":
            raise OptionError(f"the teacher must use WordPiece, as BERT does, not {model['type']}")
        first, last = self._tokenizer.encode("", padding=None).ids
        vectors = in_threads(self._encode, [[first, id, last] for id in model["vocab"].values()])
        return list(model["vocab"]), np.array(vectors, np.float32)

    def _encode(self, ids: list[int]) -> Floats:
        """One text a run, since a quantized model's vector depends on the rest of its batch."""
        row = np.array([ids], np.int64)
        given = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0][0]
        vector: Floats = output.mean(axis=0) if output.ndim == 2 else output
        return vector


def load_encoder(source: str | os.PathLike[str]) -> Encoder:
    path = Path(source)
    if path.is_dir():
        return _load(str(path.resolve()), path.stat().st_mtime_ns)
    if path.exists() or not may_be_a_name(source):
        raise OptionError(f"{path}: no such encoder folder")
    return _load(source, None)


@lru_cache(maxsize=2)
def _load(source: str, modified: int | None) -> Encoder:
    try:
        fetch = _from_hub if modified is None else _from_folder
        tokenizer = fetch(source, "tokenizer.json")
        graph = tokenizer and next(filter(None, (fetch(source, name) for name in _GRAPHS)), None)
        if not (tokenizer and graph):
            raise FileNotFoundError("found no tokenizer.json with a model.onnx")
        return Encoder(tokenizer, graph)
    except ImportError:
        raise OptionError("an encoder needs the encoder extra: pip install '.[encoder]'") from None
    except Exception as error:
        raise cannot_load("encoder", source, error) from error


def _from_folder(folder: str, name: str) -> str | None:
    return str(path) if (path := Path(folder, name)).is_file() else None


def _from_hub(repository: str, name: str) -> str | None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    try:
        return hf_hub_download(repository, name)
    except EntryNotFoundError:
        return None
