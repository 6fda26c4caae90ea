"""The encoders Pincite uses."""

from dataclasses import dataclass

from pincite.text.language import Language

MAX_TOKENS = 512  # the length of BERT's position table
DIMENSIONS = 384
GRAPH_FILE = "model.onnx"
GRAPH_VERSION = 1  # raise it when graph.py changes what a graph computes


@dataclass(frozen=True)
class Encoder:
    title: str  # as users are told
    repository: str
    revision: str  # pinned, because the fitted coefficients describe these very weights
    megabytes: int  # to download
    small_files: tuple[str, ...] = ("config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json")
    # Sizes of a weight, to try in turn. On x86 without VNNI sums of 8 bits can saturate, and in deep models they do.
    bits: tuple[int, ...] = (8, 7)

    @property
    def is_portable(self) -> bool:
        """Whether one compiled graph suits every processor. Sums of 7 bits saturate on none."""
        return self.bits == (7,)

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}-g{GRAPH_VERSION}"


EMBEDDER = Encoder(
    "search model", "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 90
)
RERANKER = Encoder(
    "ranking model", "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", 90
)
READER = Encoder(
    "reading model",
    "deepset/roberta-base-squad2",
    "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    500,
    ("config.json", "vocab.json", "merges.txt"),
    bits=(7,),
)
ENTAILMENT = Encoder(
    "checking model",
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    290,
    ("config.json", "tokenizer.json"),
    bits=(7,),
)
MULTILINGUAL = Encoder(
    "model for other languages",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
)
EMBEDDERS: dict[Language, Encoder] = {"english": EMBEDDER, "other": MULTILINGUAL}
NEEDED_FOR: dict[Language, tuple[Encoder, ...]] = {"english": (EMBEDDER, RERANKER), "other": (MULTILINGUAL,)}
OPTIONAL = (READER, ENTAILMENT)  # without them answers are quoted, and Fair at best
ALL = (EMBEDDER, RERANKER, *OPTIONAL, MULTILINGUAL)
OTHER_LANGUAGES_SIZE = f"{MULTILINGUAL.megabytes} MB"
