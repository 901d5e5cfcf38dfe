"""Assembles an ONNX graph straight from the weights of a DeBERTa-v3 classifier (He et al., 2021).

Doing so needs no PyTorch, and lets the relative positions be projected once here instead of at every run.
The graph reads one pair at a time, so it has no padding and no mask. Word embeddings are looked up
outside it, so that they can stay on disk.
"""

from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper

from gistline.faithfulness.model.graph import Graph

Weights = Callable[[str], NDArray[np.float32]]

WORD_HEAD = "word_head"


def assemble(
    config: Mapping[str, Any],
    weights: Weights,
    store: BinaryIO,
    layers: int | None = None,
    exact: bool = False,
) -> ModelProto:
    """The graph, whose large tensors are written to `store`. Unless `exact`, it multiplies in 8 bits.

    Its outputs are the `hidden` states of the `wanted` tokens, and the classifier's `logits`, for which
    the first token must be wanted first. Given `layers`, it stops after that many and has only the former.
    """
    graph, count = _Builder(config, weights, store, exact), layers or config["num_hidden_layers"]
    hidden = graph.normalized("embeddings", "deberta.embeddings.LayerNorm")
    for layer in range(count):
        hidden = graph.layer(hidden, f"deberta.encoder.layer.{layer}", is_last=layer == count - 1)
    outputs = {"hidden": hidden}
    if layers is None:
        first = graph.op("Gather", hidden, graph.constant(np.array([0])))
        outputs["logits"] = graph.dense(graph.op("Gelu", graph.dense(first, "pooler.dense")), "classifier")
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["tokens", config["hidden_size"]]),
        helper.make_tensor_value_info("wanted", TensorProto.INT64, ["wanted"]),
        helper.make_tensor_value_info("buckets", TensorProto.INT32, ["tokens", "tokens"]),
        helper.make_tensor_value_info("first_bucket", TensorProto.INT64, [1]),
        helper.make_tensor_value_info("end_bucket", TensorProto.INT64, [1]),
    ]
    return graph.model(inputs, outputs)


def projected_positions(config: Mapping[str, Any], weights: Weights, projection: str) -> NDArray[np.float32]:
    """The relative-position embeddings through a query or key projection: heads, head size, buckets."""
    table = weights("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(
        table.var(1, keepdims=True) + config["layer_norm_eps"]
    )
    table = table * weights("deberta.encoder.LayerNorm.weight") + weights("deberta.encoder.LayerNorm.bias")
    projected = weights(f"{projection}.weight") @ table.T + weights(f"{projection}.bias")[:, None]
    return np.asarray(projected, np.float32).reshape(config["num_attention_heads"], -1, len(table))


class _Builder(Graph):
    def __init__(self, config: Mapping[str, Any], weights: Weights, store: BinaryIO, exact: bool) -> None:
        super().__init__(store)
        self.config, self.weights, self.exact = config, weights, exact
        self.heads = config["num_attention_heads"]

    def dense(self, value: str, name: str, scale: float = 1.0) -> str:
        matrix, bias = (self.weights(f"{name}.{part}").T * scale for part in ("weight", "bias"))
        in_bytes = not self.exact and name.startswith("deberta.encoder")
        product = (
            self.product_in_bytes(value, matrix)
            if in_bytes
            else self.op("MatMul", value, self.constant(matrix))
        )
        return self.op("Add", product, self.constant(bias))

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

    def attention(self, asking: str, hidden: str, buckets: str, name: str) -> str:
        """A head at a time, so that its scores stay in the processor's cache and need little memory."""
        query_name, key_name, value_name = (f"{name}.{part}_proj" for part in ("query", "key", "value"))
        scale = (3 * self.config["hidden_size"] / self.heads) ** -0.5
        states = (
            self.dense(asking, query_name, scale),
            self.dense(hidden, key_name),
            self.dense(hidden, value_name),
        )
        as_keys, as_queries = (
            projected_positions(self.config, self.weights, each) for each in (key_name, query_name)
        )
        attended, reversed_buckets = [], self.op("Transpose", buckets)
        for number in range(self.heads):
            query, key, value = (self.head(each, number) for each in states)
            to_position = self.position_scores(query, as_keys[number], buckets)
            from_position = self.position_scores(key, as_queries[number] * scale, reversed_buckets)
            scores = self.op("Add", self.op("MatMul", query, self.op("Transpose", key)), to_position)
            scores = self.op("Add", scores, self.op("Transpose", from_position))
            attended.append(self.op("MatMul", self.op("Softmax", scores), value))
        return self.op("Concat", *attended, axis=1)

    def layer(self, hidden: str, name: str, is_last: bool) -> str:
        """The last one works out only the wanted tokens."""
        asking, buckets = (
            self.op("Gather", each, "wanted") if is_last else each for each in (hidden, "buckets")
        )
        attended = self.attention(asking, hidden, buckets, f"{name}.attention.self")
        hidden = self.op("Add", self.dense(attended, f"{name}.attention.output.dense"), asking)
        hidden = self.normalized(hidden, f"{name}.attention.output.LayerNorm")
        expanded = self.op("Gelu", self.dense(hidden, f"{name}.intermediate.dense"))
        return self.normalized(
            self.op("Add", self.dense(expanded, f"{name}.output.dense"), hidden), f"{name}.output.LayerNorm"
        )
