"""Tunes the English entailment model on the evidence that Gistline retrieves. An hour on two cores.

The first stage sees neither RAGTruth nor BUMP, and `--close-only` sees nothing else. Between them, they
measure the accuracy on each set as on an unseen kind of text. The last stage adds baseless claims.
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.data import data_parser
from gistline.faithfulness.evidence import retrieve
from gistline.faithfulness.model import catalog
from gistline.faithfulness.model.compiled import compile_model, merged_weights
from gistline.faithfulness.model.network import Encoded, Network
from training.baseless import baseless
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
LAST = {name: (faithful * 2 // 5, faulty // 5) for name, (faithful, faulty) in BROAD.items()}
LAST |= {"ragtruth": (750, 200), "bump": (100, 100)}
BASELESS = 280  # claims of each kind
LAST_SHARE = 0.3  # of that stage's change is kept. All of it would cost 0.025 of AUC on held-out labels
BARELY_COVERED = 0.25  # a faithful claim with less of it in the evidence teaches that anything goes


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

    def begin(self, passes: list[list[Item]], rate: float) -> None:
        """Starts a schedule of learning rates that runs out with these passes."""
        self.average = {name: value.detach().clone() for name, value in self.top.trained.items()}
        self.optimizer = torch.optim.AdamW(self.parameters, rate, weight_decay=0.01)
        self.rate, self.step, self.last_step = rate, 0, sum(-(-len(items) // BATCH) for items in passes)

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

    def train(self, items: list[Item], chance: random.Random) -> None:
        """One pass. Each thread takes whole examples, which scales better than splitting a product."""
        print(f"{len(items)} claims, {sum(item.faithful for item in items)} faithful", flush=True)
        items, last_step = chance.sample(items, len(items)), self.last_step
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
                self.optimizer.param_groups[0]["lr"] = self.rate * pace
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


def tune_on_labels(trainer: Trainer, arguments: argparse.Namespace) -> None:
    chance = random.Random(0)
    broad, close = ([*map(trainer.item, draw(arguments.data, each, chance))] for each in (BROAD, CLOSE))
    passes = [broad, *(close + chance.sample(broad, REVISITED) for _ in range(2))]
    passes = [close] if arguments.close_only else passes
    trainer.begin(passes, LEARNING_RATE)
    for items in passes:
        trainer.train(items, chance)
        trainer.save(arguments.checkpoint if items is broad and arguments.checkpoint else arguments.output)


def tune_on_baseless_claims(trainer: Trainer, arguments: argparse.Namespace) -> None:
    chance = random.Random(1)
    labelled = [
        each
        for each in draw(arguments.data, LAST, chance)
        if not each.faithful or retrieve(each.claim, [each.source]).coverage >= BARELY_COVERED
    ]
    items = [*map(trainer.item, labelled + baseless(labelled, BASELESS, chance))]
    trainer.top.load(before := load_file(arguments.output))
    trainer.begin([items], LEARNING_RATE / 2)
    trainer.train(items, chance)
    after = trainer.top.adapter(trainer.average)
    mixed = {name: before[name].float().lerp(after[name].float(), LAST_SHARE).half() for name in before}
    save_file(mixed, arguments.output)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--output", type=Path, default=catalog.ENGLISH.adapter)
    parser.add_argument("--checkpoint", type=Path, help="where to keep the first stage's adapter")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--close-only", action="store_true", help="one pass over RAGTruth and BUMP")
    part.add_argument("--last-only", action="store_true", help="the last stage, from the adapter at --output")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as scratch:
        trainer = Trainer(catalog.fetch(catalog.ENGLISH), Path(scratch))
        if not arguments.last_only:
            tune_on_labels(trainer, arguments)
        if not arguments.close_only:
            tune_on_baseless_claims(trainer, arguments)


if __name__ == "__main__":
    main()
