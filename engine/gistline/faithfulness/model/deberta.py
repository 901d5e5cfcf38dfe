"""Assembles an ONNX graph straight from the weights of a DeBERTa-v3 classifier (He et al., 2021).

Doing so needs no PyTorch, and lets the relative positions be projected once here instead of at every run.
The graph reads one pair at a time, so it has no padding and no mask. Word embeddings are looked up
outside it, so that they can stay on disk.
"""

from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]

WEIGHTS_FILE = "weights.bin"
WORD_HEAD = "word_head"
_ALIGNMENT = 1 << 16  # lets the runtime map each tensor on every platform


def assemble(
    config: Mapping[str, Any], weights: Weights, store: BinaryIO, layers: int | None = None
) -> ModelProto:
    """The graph, whose large tensors are written to `store`.

    Its outputs are the classifier's `logits` and every token's `hidden` state. Given `layers`, it
    stops after that many and has only the latter.
    """
    graph = _Builder(config, weights, store)
    hidden = graph.normalized("embeddings", "deberta.embeddings.LayerNorm")
    for layer in range(config["num_hidden_layers"] if layers is None else layers):
        hidden = graph.layer(hidden, f"deberta.encoder.layer.{layer}")
    outputs = {"hidden": hidden}
    if layers is None:
        first = graph.op("Gather", hidden, graph.constant(np.array([0])))
        outputs["logits"] = graph.dense(graph.op("Gelu", graph.dense(first, "pooler.dense")), "classifier")
    graph.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["tokens", config["hidden_size"]]),
        helper.make_tensor_value_info("buckets", TensorProto.INT32, ["tokens", "tokens"]),
        helper.make_tensor_value_info("first_bucket", TensorProto.INT64, [1]),
        helper.make_tensor_value_info("end_bucket", TensorProto.INT64, [1]),
    ]
    results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
    body = helper.make_graph(graph.nodes, "deberta", inputs, results, graph.tensors)
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)


def projected_positions(config: Mapping[str, Any], weights: Weights, projection: str) -> NDArray[np.float32]:
    """The relative-position embeddings through a query or key projection: heads, head size, buckets."""
    table = weights("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(
        table.var(1, keepdims=True) + config["layer_norm_eps"]
    )
    table = table * weights("deberta.encoder.LayerNorm.weight") + weights("deberta.encoder.LayerNorm.bias")
    projected = weights(f"{projection}.weight") @ table.T + weights(f"{projection}.bias")[:, None]
    return np.asarray(projected, np.float32).reshape(config["num_attention_heads"], -1, len(table))


class _Builder:
    def __init__(self, config: Mapping[str, Any], weights: Weights, store: BinaryIO) -> None:
        self.config, self.weights, self.store = config, weights, store
        self.nodes: list[NodeProto] = []
        self.tensors: list[TensorProto] = []
        self.heads = config["num_attention_heads"]
        self.reversed_buckets = self.op("Transpose", "buckets")

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self.tensors)}"
        if array.nbytes < _ALIGNMENT:
            tensor = numpy_helper.from_array(array, name)
        else:
            self.store.write(bytes(-self.store.tell() % _ALIGNMENT))
            tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=array.shape)
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in (
                ("location", WEIGHTS_FILE),
                ("offset", self.store.tell()),
                ("length", array.nbytes),
            ):
                tensor.external_data.add(key=key, value=str(value))
            self.store.write(array.tobytes())
        self.tensors.append(tensor)
        return name

    def dense(self, value: str, name: str, scale: float = 1.0) -> str:
        weight, bias = (
            self.constant(self.weights(f"{name}.{part}").T * scale) for part in ("weight", "bias")
        )
        return self.op("Add", self.op("MatMul", value, weight), bias)

    def normalized(self, value: str, name: str) -> str:
        gain, bias = (self.constant(self.weights(f"{name}.{part}")) for part in ("weight", "bias"))
        return self.op("LayerNormalization", value, gain, bias, epsilon=self.config["layer_norm_eps"])

    def head(self, value: str, number: int) -> str:
        size = self.config["hidden_size"] // self.heads
        return self.op(
            "Slice", value, *(self.constant(np.array([at])) for at in (number * size, (number + 1) * size, 1))
        )

    def position_scores(self, content: str, table: NDArray[np.float32], buckets: str) -> str:
        used = self.op(
            "Slice", self.constant(table), "first_bucket", "end_bucket", self.constant(np.array([1]))
        )
        return self.op("GatherElements", self.op("MatMul", content, used), buckets, axis=1)

    def attention(self, hidden: str, name: str) -> str:
        """A head at a time, so that its scores stay in the processor's cache and need little memory."""
        query_name, key_name, value_name = (f"{name}.{part}_proj" for part in ("query", "key", "value"))
        scale = (3 * self.config["hidden_size"] / self.heads) ** -0.5
        states = (
            self.dense(hidden, query_name, scale),
            self.dense(hidden, key_name),
            self.dense(hidden, value_name),
        )
        as_keys, as_queries = (
            projected_positions(self.config, self.weights, each) for each in (key_name, query_name)
        )
        attended = []
        for number in range(self.heads):
            query, key, value = (self.head(each, number) for each in states)
            to_position = self.position_scores(query, as_keys[number], "buckets")
            from_position = self.position_scores(key, as_queries[number] * scale, self.reversed_buckets)
            scores = self.op("Add", self.op("MatMul", query, self.op("Transpose", key)), to_position)
            scores = self.op("Add", scores, self.op("Transpose", from_position))
            attended.append(self.op("MatMul", self.op("Softmax", scores), value))
        return self.op("Concat", *attended, axis=1)

    def layer(self, hidden: str, name: str) -> str:
        attended = self.attention(hidden, f"{name}.attention.self")
        hidden = self.op("Add", self.dense(attended, f"{name}.attention.output.dense"), hidden)
        hidden = self.normalized(hidden, f"{name}.attention.output.LayerNorm")
        expanded = self.op("Gelu", self.dense(hidden, f"{name}.intermediate.dense"))
        return self.normalized(
            self.op("Add", self.dense(expanded, f"{name}.output.dense"), hidden), f"{name}.output.LayerNorm"
        )
