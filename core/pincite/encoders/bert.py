"""The layers of BERT and RoBERTa, as onnxruntime's fused operators."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pincite.encoders.catalog import MAX_TOKENS

FUSED = "com.microsoft"
FLOAT, INT32, INT64 = 1, 6, 7  # ONNX's numbers for these types
WORDS = "embeddings.word_embeddings.weight"
LARGE_VOCABULARY = 50_000


class Node(NamedTuple):
    operator: str
    inputs: tuple[str, ...]
    outputs: list[str]
    attributes: dict[str, Any]


class Bert:
    """Collects nodes and constants. Each method returns the name of the value that it computes."""

    POOLING = "Tanh", ""

    def __init__(self, config: dict[str, Any], weights: dict[str, NDArray[Any]], bits: int | None) -> None:
        self.nodes: list[Node] = []
        self.constants: dict[str, NDArray[Any]] = {}
        self._config, self._weights = config, weights
        self._bits = bits
        self._heads = config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]

    def embeddings(self) -> str:
        if len(self._weights[WORDS]) > LARGE_VOCABULARY:
            return self._compact_embeddings()
        ids = [self._node("Cast", name, to=INT32) for name in ("input_ids", "token_type_ids")]
        tables = [self._weight(f"embeddings.{t}_embeddings.weight") for t in ("word", "position", "token_type")]
        norm = self._norm("embeddings")
        hidden = self._node("EmbedLayerNormalization", *ids, *tables, *norm, domain=FUSED, epsilon=self._epsilon)
        self.nodes[-1].outputs.append("unused_mask_index")  # onnxruntime insists on it
        return hidden

    def _compact_embeddings(self) -> str:
        """With 8 bits a number, since this table is most of the model. The fused operator takes floats only."""
        table = self._weights.pop(WORDS)
        scales = np.maximum(table.max(axis=1), -table.min(axis=1)).clip(min=1e-12)[:, None] / 127
        table /= scales
        rows = self._node("Gather", self._constant(np.rint(table, out=table).astype(np.int8)), "input_ids")
        row_scales = self._node("Gather", self._constant(scales), "input_ids")
        words = self._node("Mul", self._node("Cast", rows, to=FLOAT), row_scales)
        return self._node("LayerNormalization", self._placed(words), *self._norm("embeddings"), epsilon=self._epsilon)

    def _placed(self, words: str) -> str:
        places = self._weights["embeddings.position_embeddings.weight"][-MAX_TOKENS:]  # RoBERTa skips two rows
        places = places + self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._node("Add", words, self._one_per_token(self._constant(places), axis=0))

    def _one_per_token(self, table: str, axis: int) -> str:
        tokens = self._node("Shape", "input_ids", start=1)
        return self._node("Slice", table, self._integers(0), tokens, self._integers(axis))

    def layer(self, hidden: str, name: str, first_token_only: bool) -> str:
        """A classifier reads only the first token, so its last layer need not compute the others."""
        wanted = hidden
        if first_token_only:
            wanted = self._node("Gather", hidden, self._integers(0), axis=1)
        attention = self._attention(wanted, hidden, f"{name}.attention.self")
        attended = self._residual(attention, wanted, f"{name}.attention.output")
        widened = self._node("Gelu", self._linear(attended, f"{name}.intermediate.dense"), domain=FUSED)
        return self._residual(widened, attended, f"{name}.output")

    def classifier(self, first_token: str) -> str:
        def dense(value: str, name: str) -> str:
            return self._node("Gemm", value, self._weight(f"{name}.weight"), self._weight(f"{name}.bias"), transB=1)

        activation, domain = self.POOLING
        pooled = dense(self._node("Flatten", first_token), "pooler.dense")
        return dense(self._node(activation, pooled, domain=domain), "classifier")

    def span_logits(self, hidden: str) -> str:
        """For each token, that the answer starts there and that it ends there."""
        product = self._node("MatMul", hidden, self._constant(self._weights["qa_outputs.weight"].T))
        return self._node("Add", product, self._weight("qa_outputs.bias"))

    def _attention(self, wanted: str, hidden: str, name: str) -> str:
        query = self._linear(wanted, f"{name}.query")
        key, value = self._linear(hidden, f"{name}.key"), self._linear(hidden, f"{name}.value")
        return self._node("MultiHeadAttention", query, key, value, domain=FUSED, num_heads=self._heads)

    def _residual(self, value: str, skipped: str, name: str) -> str:
        # With Add in place of Sum, onnxruntime would fuse the two into an operator that takes four times as long.
        total = self._node("Sum", self._linear(value, f"{name}.dense"), skipped)
        return self._node("LayerNormalization", total, *self._norm(name), epsilon=self._epsilon)

    def _linear(self, value: str, name: str) -> str:
        matrix, bias = self._weights[f"{name}.weight"].T, self._weight(f"{name}.bias")
        if self._bits is None:
            return self._node("Add", self._node("MatMul", value, self._constant(matrix)), bias)
        scales = np.abs(matrix).max(axis=0).clip(min=1e-12) / (2 ** (self._bits - 1) - 1)
        integers = self._constant(np.rint(matrix / scales).astype(np.int8))
        return self._node("DynamicQuantizeMatMul", value, integers, self._constant(scales), "", bias, domain=FUSED)

    def _norm(self, name: str) -> list[str]:
        return [self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias")]

    def _weight(self, name: str) -> str:
        return self._constant(self._weights[name])

    def _integers(self, *values: int) -> str:
        return self._constant(np.array(values, np.int64))

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants[name] = array
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self.nodes)}"
        self.nodes.append(Node(operator, inputs, [name], attributes))
        return name
