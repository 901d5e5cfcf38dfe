"""The top layers of DeBERTa in PyTorch, with low-rank adapters (Hu et al., 2021) and a head for words.

`transformers` projects the relative positions again at every step, which takes most of a CPU's time.
Queries and keys are left frozen here, so those projections are constants.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from gistline.faithfulness.model.deberta import WORD_HEAD, Weights, projected_positions
from gistline.faithfulness.model.network import relative_buckets

RANK = 16
GAIN = 2.0
ADAPTED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")


class TunedLayers:
    """Layers from `first` up, the pooler and the classifier."""

    def __init__(self, config: dict[str, Any], weights: Weights, first: int) -> None:
        self.config, self.weights = config, weights
        self.layers = [f"deberta.encoder.layer.{n}" for n in range(first, config["num_hidden_layers"])]
        self.frozen: dict[str, Tensor] = {}
        self.trained = {name: nn.Parameter(self.tensor(name).clone()) for name in ("classifier.bias",)}
        self.trained[WORD_HEAD] = nn.Parameter(torch.tensor([0.0] * config["hidden_size"] + [-3.0]))
        for name in ["pooler.dense", *(f"{layer}.{part}" for layer in self.layers for part in ADAPTED)]:
            inputs, outputs = self.tensor(f"{name}.weight").shape
            self.trained[f"{name}.weight.down"] = nn.Parameter(
                torch.randn(RANK, inputs) / (3 * inputs) ** 0.5
            )
            self.trained[f"{name}.weight.up"] = nn.Parameter(torch.zeros(outputs, RANK))
        self.positions = {
            name: torch.from_numpy(projected_positions(config, weights, name))
            for name in (
                f"{layer}.attention.self.{p}_proj" for layer in self.layers for p in ("query", "key")
            )
        }

    def tensor(self, name: str) -> Tensor:
        """A frozen tensor; a matrix is transposed, which multiplies faster."""
        if name not in self.frozen:
            self.frozen[name] = torch.from_numpy(self.weights(name).T.copy())
        return self.frozen[name]

    def dense(self, value: Tensor, name: str) -> Tensor:
        bias = self.trained.get(f"{name}.bias", self.tensor(f"{name}.bias"))
        result = torch.addmm(bias, value, self.tensor(f"{name}.weight"))
        if f"{name}.weight.up" not in self.trained:
            return result
        narrow = value @ self.trained[f"{name}.weight.down"].T
        return torch.addmm(result, narrow, self.trained[f"{name}.weight.up"].T, alpha=GAIN)

    def normalized(self, value: Tensor, name: str) -> Tensor:
        gain, bias = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
        return functional.layer_norm(value, gain.shape, gain, bias, self.config["layer_norm_eps"])

    def layer(self, hidden: Tensor, name: str, wanted: list[int] | slice) -> Tensor:
        """The next states of the wanted tokens."""
        heads, prefix = self.config["num_attention_heads"], f"{name}.attention.self"
        query, key, value = (
            self.dense(states, f"{prefix}.{part}_proj").view(len(states), heads, -1).transpose(0, 1)
            for part, states in (("query", hidden[wanted]), ("key", hidden), ("value", hidden))
        )
        buckets = torch.from_numpy(relative_buckets(len(hidden), self.config)).long()[wanted]
        used = slice(int(buckets.min()), int(buckets.max()) + 1)
        buckets = (buckets - used.start).expand(heads, -1, -1)
        scores = query @ key.mT + (query @ self.positions[f"{prefix}.key_proj"][..., used]).gather(2, buckets)
        scores = scores + (key @ self.positions[f"{prefix}.query_proj"][..., used]).gather(2, buckets.mT).mT
        attended = ((scores / (3 * key.shape[-1]) ** 0.5).softmax(-1) @ value).transpose(0, 1).flatten(1)
        hidden = hidden[wanted] + self.dense(attended, f"{name}.attention.output.dense")
        hidden = self.normalized(hidden, f"{name}.attention.output.LayerNorm")
        expanded = functional.gelu(self.dense(hidden, f"{name}.intermediate.dense"))
        return self.normalized(
            hidden + self.dense(expanded, f"{name}.output.dense"), f"{name}.output.LayerNorm"
        )

    def __call__(self, hidden: Tensor, hypothesis: list[int]) -> tuple[Tensor, Tensor]:
        """The classifier's logits, and a logit for each token of the hypothesis."""
        for name in self.layers[:-1]:
            hidden = self.layer(hidden, name, slice(None))
        hidden = self.layer(hidden, self.layers[-1], [0, *hypothesis])
        logits = self.dense(functional.gelu(self.dense(hidden[:1], "pooler.dense")), "classifier")[0]
        return logits, hidden[1:] @ self.trained[WORD_HEAD][:-1] + self.trained[WORD_HEAD][-1]

    def adapter(self, values: dict[str, Tensor]) -> dict[str, Tensor]:
        """Values of the trained tensors in the form that the package merges."""
        return {
            name: (value * (GAIN if name.endswith(".up") else 1)).half() for name, value in values.items()
        }

    def load(self, adapter: dict[str, Tensor]) -> None:
        """Takes the trained tensors from that form."""
        for name, parameter in self.trained.items():
            parameter.data.copy_(adapter[name].float() / (GAIN if name.endswith(".up") else 1))
