"""Run compiled graphs through fastembed, one text a call and one thread a call."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from fastembed.common.onnx_model import OnnxModel
from fastembed.rerank.cross_encoder import TextCrossEncoder
from numpy.typing import NDArray

from pincite.encoders.catalog import (
    DIMENSIONS,
    EMBEDDERS,
    ENTAILMENT,
    GRAPH_FILE,
    MAX_TOKENS,
    READER,
    RERANKER,
    Encoder,
)
from pincite.encoders.pairs import Entailer, Reader

PROVIDERS = ["CPUExecutionProvider"]

for _embedder in EMBEDDERS.values():
    _source = ModelSource(hf=_embedder.repository)
    TextEmbedding.add_custom_model(_embedder.name, PoolingType.MEAN, True, _source, DIMENSIONS, GRAPH_FILE)
TextCrossEncoder.add_custom_model(RERANKER.name, ModelSource(hf=RERANKER.repository), GRAPH_FILE)


class Embedder:
    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self._model = _load(TextEmbedding, encoder, folder)

    def __call__(self, text: str) -> NDArray[np.float32]:
        (vector,) = self._model.embed([text])
        return np.asarray(vector, np.float32)


class Reranker:
    def __init__(self, folder: Path) -> None:
        self._model = _load(TextCrossEncoder, RERANKER, folder)
        self.score = lru_cache(maxsize=512)(self._score)  # quoting reads the sentences that ranking has read

    def _score(self, question: str, text: str) -> float:
        """A raw logit: roughly -11 for unrelated text and up to 11 for a plain answer."""
        (logit,) = self._model.rerank(question, [text])
        return float(logit)

    def token_id(self, word: str) -> int | None:
        found: int | None = self._model.model.tokenizer.token_to_id(word)
        return found


class _Graph(OnnxModel[Any]):
    """For the kinds of model that fastembed has no class for."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._load_onnx_model(folder, GRAPH_FILE, threads=1, providers=PROVIDERS)

    def __call__(self, ids: list[int]) -> NDArray[np.float32]:
        session: Any = self.model
        batch = np.array([ids], np.int64)
        (output,) = session.run(None, {"input_ids": batch, "token_type_ids": np.zeros_like(batch)})
        return np.asarray(output[0])


def load(encoder: Encoder, folder: Path) -> Embedder | Reranker | Reader | Entailer:
    if encoder == READER:
        return Reader(folder, _Graph(folder))
    if encoder == ENTAILMENT:
        return Entailer(folder, _Graph(folder))
    return Reranker(folder) if encoder == RERANKER else Embedder(encoder, folder)


def _load(kind: type[Any], encoder: Encoder, folder: Path) -> Any:
    model = kind(
        encoder.name,
        cache_dir=str(folder),
        specific_model_path=str(folder),
        providers=PROVIDERS,
        threads=1,
    )
    model.model.tokenizer.enable_truncation(MAX_TOKENS)
    return model
