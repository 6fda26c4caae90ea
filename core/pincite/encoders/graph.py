"""Turn a model's safetensors into an ONNX graph."""

import json
from pathlib import Path

from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from pincite.encoders.bert import FUSED, Bert
from pincite.encoders.deberta import Deberta

# By the config's model type: what builds the layers, and how the weights' names begin.
KINDS = {"bert": (Bert, "bert."), "roberta": (Bert, "roberta."), "deberta-v2": (Deberta, "deberta.")}


def compile_graph(folder: Path, bits: int | None) -> bytes:
    """The graph of the model in `folder`, with weights of that many bits, or float32 for None."""
    config = json.loads((folder / "config.json").read_text("utf-8"))
    kind, prefix = KINDS[config["model_type"]]
    weights = {k.removeprefix(prefix): v for k, v in load_file(folder / "model.safetensors").items()}
    bert = kind(config, weights, bits)
    scores_pairs = "classifier.weight" in weights

    hidden = bert.embeddings()
    for index in range(layers := config["num_hidden_layers"]):
        hidden = bert.layer(hidden, f"encoder.layer.{index}", scores_pairs and index == layers - 1)
    output = bert.classifier(hidden) if scores_pairs else hidden
    if "qa_outputs.weight" in weights:
        output = bert.span_logits(hidden)

    # The graph has no attention mask, so padding would change its results. A batch size
    # fixed at 1 makes onnxruntime reject any batch that could hold padding.
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
        for name in ("input_ids", "token_type_ids")
    ]
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
    nodes = [helper.make_node(node.operator, node.inputs, node.outputs, **node.attributes) for node in bert.nodes]
    constants = [numpy_helper.from_array(array, name) for name, array in bert.constants.items()]
    graph = helper.make_graph(nodes, "bert", inputs, outputs, constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())
