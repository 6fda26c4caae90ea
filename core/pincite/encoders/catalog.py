"""The encoders Pincite uses."""

from dataclasses import dataclass
from typing import Literal

MAX_TOKENS = 512  # the length of BERT's position table
DIMENSIONS = 384
GRAPH_VERSION = 1  # raise it when graph.py changes what a graph computes


@dataclass(frozen=True)
class Encoder:
    role: Literal["embedder", "reranker"]
    repository: str
    revision: str  # pinned, because the fitted coefficients describe these very weights

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}-g{GRAPH_VERSION}"


EMBEDDER = Encoder("embedder", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
RERANKER = Encoder("reranker", "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
