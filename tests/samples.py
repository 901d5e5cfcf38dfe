"""Texts that several tests share."""

import json
import random
from pathlib import Path

ROOT = Path(__file__).parent.parent
REPORT = (ROOT / "examples" / "ferry-report.md").read_text(encoding="utf-8")
REPORT_SUMMARY = (ROOT / "examples" / "ferry-report.summary.md").read_text(encoding="utf-8")
HARD_INPUTS = [
    json.loads(line)
    for line in (ROOT / "tests/data/hard-inputs.jsonl").read_text(encoding="utf-8").splitlines()
]

DEPOT = "The depot is beside the canal. The depot stores 42 tonnes of grain. Barges call there on Fridays.\n"
WRONG = "The depot stores 860 tonnes of grain."
RIGHT = "The depot stores 42 tonnes of grain."


def random_prose(seed, sentences, vocabulary=400):
    """Paragraphs of made-up words, some far more frequent than others."""
    chance = random.Random(seed)
    words = ["".join(chance.choices("bdfgklmnprtv", k=3)) + "ork" for _ in range(vocabulary)]
    weights = [1 / (rank + 5) for rank in range(vocabulary)]
    parts = []
    for _ in range(sentences):
        sentence = " ".join(chance.choices(words, weights, k=chance.randint(4, 22)))
        parts.append(f"The {sentence}." + chance.choice([" ", " ", " ", "\n\n"]))
    return "".join(parts)
