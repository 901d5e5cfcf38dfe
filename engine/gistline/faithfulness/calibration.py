"""Weighs the model's score, the rules' findings and word overlap into one probability."""

import json
import math
from functools import cache
from pathlib import Path
from typing import Any

from gistline.faithfulness.examination import Examination
from gistline.faithfulness.model.network import Entailment

CALIBRATION_FILE = Path(__file__).with_name("calibration.json")
_SIGNS = {
    "value-conflict": ("number-conflict", "date-conflict"),
    "value-missing": ("number-missing", "date-missing"),
    "name-conflict": ("name-conflict", "name-misplaced"),
    "name-missing": ("name-missing",),
    "negation": ("negation-conflict",),
    "quotation": ("quotation-conflict", "quotation-missing"),
}


def features(examination: Examination, entailment: Entailment | None) -> dict[str, float]:
    """What the logistic regression sees."""
    codes = {finding.code for finding in examination.findings}
    found = {name: float(not codes.isdisjoint(group)) for name, group in _SIGNS.items()}
    found["coverage"] = examination.retrieved.coverage
    found["new-words"] = math.log1p(examination.retrieved.new_words)
    if entailment:
        found["margin"] = entailment.margin
        if entailment.doubts:
            found["doubt"] = entailment.doubt
    return found


def regression_for(found: dict[str, float]) -> str:
    """Which fitted regression suits these features."""
    return "tuned" if "doubt" in found else "untuned" if "margin" in found else "rules"


def support(found: dict[str, float]) -> float:
    """The chance that a claim is supported, were half of all claims so."""
    weights = fitted()[regression_for(found)]
    return 1 / (1 + math.exp(-weights["bias"] - sum(weights[name] * value for name, value in found.items())))


def thresholds() -> tuple[float, float]:
    """Below the first a claim is unsupported; from the second on it is supported."""
    return fitted()["unsupported_below"], fitted()["supported_from"]


@cache
def fitted() -> dict[str, Any]:
    """The regressions and thresholds that `training.calibration` made."""
    return dict(json.loads(CALIBRATION_FILE.read_bytes()))
