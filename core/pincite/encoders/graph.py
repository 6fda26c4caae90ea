"""Turn a BERT model's safetensors into an ONNX graph of onnxruntime's fused operators."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

FUSED = "com.microsoft"
WORDS = "embeddings.word_embeddings.weight"
LARGE_VOCABULARY = 100_000


def compile_graph(folder: Path, bits: int | None) -> bytes:
    """The graph of the model in `folder`, with weights of that many bits, or float32 for None."""
    config = json.loads((folder / "config.json").read_text("utf-8"))
    weights = {k.removeprefix("bert."): v for k, v in load_file(folder / "model.safetensors").items()}
    bert = _Bert(config, weights, bits)
    scores_pairs = "classifier.weight" in weights

    hidden = bert.embeddings()
    for index in range(layers := config["num_hidden_layers"]):
        hidden = bert.layer(hidden, f"encoder.layer.{index}", scores_pairs and index == layers - 1)
    output = bert.classifier(hidden) if scores_pairs else hidden

    # The graph has no attention mask, so padding would change its results. A batch size
    # fixed at 1 makes onnxruntime reject any batch that could hold padding.
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
        for name in ("input_ids", "token_type_ids")
    ]
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
    graph = helper.make_graph(bert.nodes, "bert", inputs, outputs, bert.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())


class _Bert:
    """Collects nodes and constants. Each method returns the name of the value that it computes."""

    def __init__(self, config: dict[str, Any], weights: dict[str, NDArray[Any]], bits: int | None) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights = weights
        self._bits = bits
        self._heads = config["num_attention_heads"]
        self._epsilon = config["layer_norm_eps"]

    def embeddings(self) -> str:
        if len(self._weights[WORDS]) > LARGE_VOCABULARY:
            return self._compact_embeddings()
        ids = [self._node("Cast", name, to=TensorProto.INT32) for name in ("input_ids", "token_type_ids")]
        tables = [self._weight(f"embeddings.{t}_embeddings.weight") for t in ("word", "position", "token_type")]
        norm = self._norm("embeddings")
        hidden = self._node("EmbedLayerNormalization", *ids, *tables, *norm, domain=FUSED, epsilon=self._epsilon)
        self.nodes[-1].output.append("unused_mask_index")  # onnxruntime insists on it
        return hidden

    def _compact_embeddings(self) -> str:
        """With 8 bits a number, since this table is most of the model. The fused operator takes floats only."""
        table = self._weights.pop(WORDS)
        scales = np.maximum(table.max(axis=1), -table.min(axis=1)).clip(min=1e-12)[:, None] / 127
        table /= scales
        rows = self._node("Gather", self._constant(np.rint(table, out=table).astype(np.int8)), "input_ids")
        row_scales = self._node("Gather", self._constant(scales), "input_ids")
        words = self._node("Mul", self._node("Cast", rows, to=TensorProto.FLOAT), row_scales)
        places = self._weights["embeddings.position_embeddings.weight"]
        places = places + self._weights["embeddings.token_type_embeddings.weight"][0]
        used = self._node(
            "Slice", self._constant(places), self._constant(np.array([0])), self._node("Shape", "input_ids", start=1)
        )
        return self._node(
            "LayerNormalization", self._node("Add", words, used), *self._norm("embeddings"), epsilon=self._epsilon
        )

    def layer(self, hidden: str, name: str, first_token_only: bool) -> str:
        """A classifier reads only the first token, so its last layer need not compute the others."""
        wanted = hidden
        if first_token_only:
            wanted = self._node("Gather", hidden, self._constant(np.array([0], np.int64)), axis=1)
        attention = self._node(
            "MultiHeadAttention",
            self._linear(wanted, f"{name}.attention.self.query"),
            self._linear(hidden, f"{name}.attention.self.key"),
            self._linear(hidden, f"{name}.attention.self.value"),
            domain=FUSED,
            num_heads=self._heads,
        )
        attended = self._residual(attention, wanted, f"{name}.attention.output")
        widened = self._node("Gelu", self._linear(attended, f"{name}.intermediate.dense"), domain=FUSED)
        return self._residual(widened, attended, f"{name}.output")

    def classifier(self, first_token: str) -> str:
        def dense(value: str, name: str) -> str:
            return self._node("Gemm", value, self._weight(f"{name}.weight"), self._weight(f"{name}.bias"), transB=1)

        return dense(self._node("Tanh", dense(self._node("Flatten", first_token), "pooler.dense")), "classifier")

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

    def _constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, name := f"constant{len(self.constants)}"))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name
