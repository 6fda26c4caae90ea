"""The encoders Pincite uses."""

from dataclasses import dataclass

from pincite.text.language import Language

MAX_TOKENS = 512  # the length of BERT's position table
DIMENSIONS = 384
GRAPH_VERSION = 1  # raise it when graph.py changes what a graph computes


@dataclass(frozen=True)
class Encoder:
    title: str  # as users are told
    repository: str
    revision: str  # pinned, because the fitted coefficients describe these very weights
    megabytes: int  # to download

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}-g{GRAPH_VERSION}"


EMBEDDER = Encoder(
    "search model", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 90
)
RERANKER = Encoder(
    "ranking model", "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", 90
)
MULTILINGUAL = Encoder(
    "model for other languages",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
)
EMBEDDERS: dict[Language, Encoder] = {"english": EMBEDDER, "other": MULTILINGUAL}
NEEDED_FOR: dict[Language, tuple[Encoder, ...]] = {"english": (EMBEDDER, RERANKER), "other": (MULTILINGUAL,)}
OTHER_LANGUAGES_SIZE = f"{MULTILINGUAL.megabytes} MB"
