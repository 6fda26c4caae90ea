"""What DeBERTa-v3 does otherwise than BERT: it attends by the distance between tokens, not by their places."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pincite.encoders.bert import FUSED, INT32, INT64, Bert
from pincite.encoders.catalog import MAX_TOKENS


class Deberta(Bert):
    POOLING = "Gelu", FUSED

    def _placed(self, words: str) -> str:
        return words

    def _attention(self, wanted: str, hidden: str, name: str) -> str:
        query = self._linear(wanted, f"{name}.query_proj")
        key, value = self._linear(hidden, f"{name}.key_proj"), self._linear(hidden, f"{name}.value_proj")
        # What a query makes of its distance to each key, and the other way round.
        rows = self._node("Shape", query, start=1, end=2)
        buckets = self._node("Slice", self._buckets, self._integers(0), rows, self._integers(2))
        of_queries = self._by_distance(query, f"{name}.key_proj", buckets)
        of_keys = self._by_distance(key, f"{name}.query_proj", self._transposed(buckets))
        bias = self._node("Add", of_queries, self._transposed(of_keys))
        return self._node(
            "MultiHeadAttention",
            query,
            key,
            value,
            "",
            "",
            bias,
            domain=FUSED,
            num_heads=self._heads,
            scale=self._scale,
        )

    def _by_distance(self, tokens: str, projection: str, buckets: str) -> str:
        projected = self._distances @ self._weights[f"{projection}.weight"].T + self._weights[f"{projection}.bias"]
        table = projected.reshape(len(projected), self._heads, -1).transpose(1, 2, 0) * np.float32(self._scale)
        used = self._node("Slice", self._constant(table), *self._bucket_range, self._integers(2))
        by_head = self._node("Reshape", tokens, self._integers(0, 0, self._heads, -1))
        products = self._node("MatMul", self._node("Transpose", by_head, perm=[0, 2, 1, 3]), used)
        return self._node("GatherElements", products, buckets, axis=3)

    def _transposed(self, value: str) -> str:
        return self._node("Transpose", value, perm=[0, 1, 3, 2])

    @property
    def _scale(self) -> float:
        return float((3 * self._config["hidden_size"] / self._heads) ** -0.5)

    @cached_property
    def _distances(self) -> NDArray[Any]:
        """A vector for each bucket of distances."""
        table = self._weights["encoder.rel_embeddings.weight"]
        normal = (table - table.mean(axis=1, keepdims=True)) / np.sqrt(table.var(axis=1, keepdims=True) + self._epsilon)
        return np.asarray(normal * self._weights["encoder.LayerNorm.weight"] + self._weights["encoder.LayerNorm.bias"])

    @cached_property
    def _all_buckets(self) -> str:
        """The bucket of each pair of tokens. Near distances have one each, and far ones share on a log scale."""
        each_way = self._config["position_buckets"]
        near = each_way // 2
        distance = np.subtract.outer(np.arange(MAX_TOKENS), np.arange(MAX_TOKENS))
        share = np.log(np.abs(distance).clip(min=near) / near) / np.log((MAX_TOKENS - 1) / near)
        far = np.sign(distance) * (near + np.ceil(share * (near - 1)))
        buckets = np.where(np.abs(distance) <= near, distance, far) + each_way
        table = self._constant(buckets.clip(0, 2 * each_way - 1).astype(np.int32))
        return self._one_per_token(self._one_per_token(table, axis=0), axis=1)

    @cached_property
    def _bucket_range(self) -> tuple[str, str]:
        """A short text uses few of the buckets, and the products with the others are not worth computing."""
        flat = self._node("Reshape", self._node("Cast", self._all_buckets, to=INT64), self._integers(-1))
        return self._node("ReduceMin", flat), self._node("Add", self._node("ReduceMax", flat), self._integers(1))

    @cached_property
    def _buckets(self) -> str:
        """Counted from the start of the range, for each head."""
        first = self._node("Cast", self._bucket_range[0], to=INT32)
        return self._node("Expand", self._node("Sub", self._all_buckets, first), self._integers(1, self._heads, 1, 1))
