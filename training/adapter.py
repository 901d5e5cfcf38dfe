"""Tunes the English entailment model on the evidence that Gistline retrieves. 40 minutes on two cores.

The first stage sees neither RAGTruth nor BUMP, and `--close-only` sees nothing else. Between them, they
measure the accuracy on each set as on an unseen kind of text.
"""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.data import data_parser
from gistline.faithfulness.evidence import retrieve
from gistline.faithfulness.model import catalog
from gistline.faithfulness.model.compiled import compile_model, merged_weights
from gistline.faithfulness.model.network import Encoded, Network
from training.examples import Example, examples
from training.tuned_layers import TunedLayers

FROZEN_LAYERS = 6
BATCH = 12
LEARNING_RATE = 5e-4
WARM_UP_STEPS = 15
AVERAGING = 0.97
SMOOTHING = 0.03
WORD_LOSS_WEIGHT = 1.5
# The most faithful and unfaithful claims to draw from each set.
BROAD = {
    "cliff": (300, 120),
    "defacto": (300, 260),
    "diasumfact": (320, 220),
    "storysumm": (190, 60),
    "summedits": (520, 560),
    "wice": (130, 110),
}
CLOSE = {"ragtruth": (750, 200), "bump": (300, 300)}
REVISITED = 500  # claims of the first stage that each later pass sees again


@dataclass
class Item:
    """An example as the model reads it."""

    pair: Encoded
    faithful: bool
    faulty_tokens: Tensor | None
    hidden: Tensor | None = None  # the frozen layers' output, kept for later passes


class Trainer:
    def __init__(self, original: Path, scratch: Path) -> None:
        compile_model(original, None, scratch / "frozen", FROZEN_LAYERS, exact=True)
        self.frozen = Network(scratch / "frozen")
        self.top = TunedLayers(self.frozen.config, merged_weights(original, None), FROZEN_LAYERS)
        self.parameters = list(self.top.trained.values())
        self.average = {name: value.detach().clone() for name, value in self.top.trained.items()}
        self.optimizer = torch.optim.AdamW(self.parameters, LEARNING_RATE, weight_decay=0.01)
        self.step = 0

    def item(self, example: Example) -> Item:
        pair = self.frozen.encode(retrieve(example.claim, [example.source]).premise, example.claim.statement)
        flags = [
            any(a < end and b > start for a, b in example.faults) for start, end in pair.hypothesis.values()
        ]
        is_placed = example.faithful or 0 < sum(flags) < 0.8 * len(flags)
        return Item(pair, example.faithful, torch.tensor(flags).float() if is_placed else None)

    def gradients(self, item: Item) -> tuple[float, bool, tuple[Tensor, ...]]:
        if item.hidden is None:
            (hidden,) = self.frozen.run(item.pair.ids, range(len(item.pair.ids)), ["hidden"])
            item.hidden = torch.from_numpy(hidden).half()
        logits, doubts = self.top(item.hidden.float(), list(item.pair.hypothesis))
        entailed = torch.arange(len(logits)) == self.frozen.entailment_index
        margin = logits[entailed][0] - logits[~entailed].logsumexp(0)
        loss = binary_cross_entropy_with_logits(margin, torch.tensor(abs(item.faithful - SMOOTHING)))
        if item.faulty_tokens is not None:
            words = binary_cross_entropy_with_logits(doubts, item.faulty_tokens, pos_weight=torch.tensor(3.0))
            loss = loss + WORD_LOSS_WEIGHT * words
        gradients = torch.autograd.grad(loss, self.parameters, materialize_grads=True)
        return loss.item(), (margin.item() > 0) == item.faithful, gradients

    def train(self, items: list[Item], last_step: int) -> None:
        """One pass. Each thread takes whole examples, which scales better than splitting a product."""
        recent, began = [], time.monotonic()
        with ThreadPoolExecutor(2) as pool:
            for first in range(0, len(items), BATCH):
                losses, hits, gradients = zip(
                    *pool.map(self.gradients, items[first : first + BATCH]), strict=True
                )
                for parameter, parts in zip(self.parameters, zip(*gradients, strict=True), strict=True):
                    parameter.grad = sum(parts) / BATCH
                torch.nn.utils.clip_grad_norm_(self.parameters, 1.0)
                self.step += 1
                pace = min(self.step / WARM_UP_STEPS, 1, 0.05 + 2 * (1 - self.step / last_step))
                self.optimizer.param_groups[0]["lr"] = LEARNING_RATE * pace
                self.optimizer.step()
                for name, value in self.top.trained.items():
                    self.average[name].lerp_(value.detach(), 1 - AVERAGING)
                recent += zip(losses, hits, strict=True)
                if self.step % 20 == 0:
                    loss, accuracy = torch.tensor(recent).mean(0)
                    minutes = (time.monotonic() - began) / 60
                    print(
                        f"{self.step}/{last_step} loss {loss:.3f} right {accuracy:.0%} {minutes:.1f} min",
                        flush=True,
                    )
                    recent = []

    def save(self, path: Path) -> None:
        save_file(self.top.adapter(self.average), path)


def draw(data: Path, quotas: dict[str, tuple[int, int]], chance: random.Random) -> list[Example]:
    drawn = []
    for name, sizes in quotas.items():
        found = list(examples(data, name, held_out=False))
        chance.shuffle(found)
        for faithful, size in zip((True, False), sizes, strict=True):
            drawn += [example for example in found if example.faithful == faithful][:size]
    return drawn


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--output", type=Path, default=catalog.ENGLISH.adapter)
    parser.add_argument("--checkpoint", type=Path, help="where to keep the first stage's adapter")
    parser.add_argument("--close-only", action="store_true", help="one pass over RAGTruth and BUMP")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        trainer = Trainer(catalog.fetch(catalog.ENGLISH), Path(scratch))
        broad, close = ([*map(trainer.item, draw(arguments.data, each, chance))] for each in (BROAD, CLOSE))
        passes = [broad, *(close + chance.sample(broad, REVISITED) for _ in range(2))]
        passes = [close] if arguments.close_only else passes
        last_step = sum(-(-len(items) // BATCH) for items in passes)
        for items in passes:
            tokens = sum(len(item.pair.ids) for item in items) // len(items)
            print(
                f"{len(items)} claims, {sum(item.faithful for item in items)} faithful, {tokens} tokens each"
            )
            trainer.train(chance.sample(items, len(items)), last_step)
            trainer.save(
                arguments.checkpoint if items is broad and arguments.checkpoint else arguments.output
            )


if __name__ == "__main__":
    main()
