"""What goes into the reader and the entailment model, and what their logits mean."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, Truncation, decoders, models, pre_tokenizers

from pincite.encoders.catalog import MAX_TOKENS
from pincite.encoders.results import Entailment, Reading

Graph = Callable[[list[int]], NDArray[np.float32]]  # from token ids to logits

OPENING, SEPARATOR = 0, 2  # RoBERTa's special tokens
WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"  # as GPT-2 splits text
MAX_QUESTION_TOKENS = 64
MAX_SPAN_TOKENS = 30


class Reader:
    def __init__(self, folder: Path, graph: Graph) -> None:
        tokenizer = _byte_pairs(folder)
        tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(WORDS))
        tokenizer.decoder = decoders.ByteLevel()
        self._tokenizer, self._graph = tokenizer.compile(), graph
        self.read = lru_cache(maxsize=512)(self._read)

    def _read(self, question: str, text: str) -> Reading:
        asked = [OPENING, *self._tokenizer.encode(question).ids[:MAX_QUESTION_TOKENS], SEPARATOR, SEPARATOR]
        # It was trained on running text, and takes a line break for the end of a document.
        flat = "".join(" " if character.isspace() else character for character in text) or " "
        ids = self._tokenizer.encode(flat).ids[: MAX_TOKENS - len(asked) - 1]
        logits = self._graph([*asked, *ids, SEPARATOR])
        first, last, score = _best_span(logits[len(asked) : -1])
        start, end = (len(self._tokenizer.decode(ids[:count])) for count in (first, last + 1))
        span = text[start:end]
        return Reading(min(end, len(text)) - len(span.lstrip()), min(end, len(text)), score, float(logits[0].sum()))


def _byte_pairs(folder: Path) -> Tokenizer:
    """By way of JSON, since `models.BPE` holds the GIL for a tenth of a second and `from_str` does not."""
    _, *merges = (folder / "merges.txt").read_text("utf-8").splitlines()
    described = msgspec.json.decode(Tokenizer(models.BPE(byte_level=True)).to_str())
    described["model"]["vocab"] = msgspec.Raw((folder / "vocab.json").read_bytes())
    described["model"]["merges"] = [merge.split(" ") for merge in merges]
    return Tokenizer.from_str(msgspec.json.encode(described).decode())


def _best_span(logits: NDArray[np.float32]) -> tuple[int, int, float]:
    sums = np.add.outer(logits[:, 0], logits[:, 1])
    everywhere = np.ones_like(sums, bool)
    allowed = np.triu(everywhere) & np.tril(everywhere, MAX_SPAN_TOKENS - 1)
    first, last = divmod(int(np.where(allowed, sums, -np.inf).argmax()), len(sums))
    return first, last, float(sums[first, last])


class Entailer:
    def __init__(self, folder: Path, graph: Graph) -> None:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.truncation = Truncation(MAX_TOKENS)
        self._tokenizer, self._graph = tokenizer.compile(), graph
        self.judge = lru_cache(maxsize=512)(self._judge)

    def _judge(self, premise: str, statement: str) -> Entailment:
        logits = self._graph(self._tokenizer.encode((premise, statement), encode_special_tokens=True).ids)
        odds = np.exp(logits - logits.max())
        return Entailment(*(odds / odds.sum()).tolist())
