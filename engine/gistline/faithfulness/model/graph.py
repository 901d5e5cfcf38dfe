"""Writing an ONNX graph a node at a time, with its large tensors in a file beside it."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

WEIGHTS_FILE = "weights.bin"
_ALIGNMENT = 1 << 16  # lets the runtime map each tensor on every platform
_RUNTIME_OPS = "com.microsoft"
_LARGEST_WEIGHT = 63  # with more, two products could overflow the 16 bits in which AVX2 adds them
_ROTATED = 64  # features at a time


class Graph:
    """Values are names."""

    def __init__(self, store: BinaryIO) -> None:
        self.store = store
        self.nodes: list[NodeProto] = []
        self.tensors: list[TensorProto] = []
        self._levelled: dict[str, tuple[str, str]] = {}

    def model(self, inputs: list[ValueInfoProto], outputs: dict[str, str]) -> ModelProto:
        """The finished graph."""
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        body = helper.make_graph(self.nodes, "model", inputs, results, self.tensors)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_OPS, 1)]
        return helper.make_model(body, opset_imports=opsets, ir_version=9)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        """Adds a node."""
        name = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        """Adds a tensor."""
        name = f"constant{len(self.tensors)}"
        if array.nbytes < _ALIGNMENT:
            tensor = numpy_helper.from_array(array, name)
        else:
            self.store.write(bytes(-self.store.tell() % _ALIGNMENT))
            tensor = TensorProto(
                name=name, data_type=helper.np_dtype_to_tensor_dtype(array.dtype), dims=array.shape
            )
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

    def product_in_bytes(self, value: str, matrix: NDArray[np.float32]) -> str:
        """`value @ matrix` in 8-bit integers, which takes half the time and a quarter of the memory.

        A few features and tokens are far larger than the rest, and would leave those no precision. So the
        features are mixed by a rotation that the matrix undoes (Ashkboos et al., 2024), and each token is
        scaled by itself.
        """
        rotation = _rotation()
        if value not in self._levelled:
            mixed = self.op("MatMul", self._with_width(value, _ROTATED), self.constant(rotation))
            mixed = self._with_width(mixed, len(matrix))
            peaks = self.op("ReduceMax", self.op("Abs", mixed), self.constant(np.array([1])))
            self._levelled[value] = self.op("Div", mixed, peaks), peaks
        levelled, peaks = self._levelled[value]
        matrix = (rotation.T @ matrix.reshape(-1, _ROTATED, matrix.shape[1])).reshape(matrix.shape)
        steps = np.maximum(abs(matrix).max(0), 1e-30) / _LARGEST_WEIGHT
        tensors = map(self.constant, (np.round(matrix / steps).astype(np.int8), steps))
        return self.op(
            "Mul", self.op("DynamicQuantizeMatMul", levelled, *tensors, domain=_RUNTIME_OPS), peaks
        )

    def _with_width(self, value: str, width: int) -> str:
        return self.op("Reshape", value, self.constant(np.array([-1, width])))


def _rotation() -> NDArray[np.float32]:
    """A Hadamard matrix. Its rows' signs are scrambled, or a common offset would gather in one feature."""
    places = np.arange(_ROTATED)
    signs = np.bitwise_count(places[:, None] & places) + np.bitwise_count(places**3 * 2654435761)[:, None]
    return np.where(signs % 2, -1, 1).astype(np.float32) / np.float32(_ROTATED**0.5)
