"""Fits the regressions and the two thresholds, on `train` sources that the adapter never saw."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.data import data_parser
from benchmarks.remembered import remembered_judge
from gistline.faithfulness import calibration
from gistline.faithfulness.examination import Examination, examine
from gistline.faithfulness.inquiry import inquire
from gistline.faithfulness.model.judge import WORKERS, Judge
from training.examples import SETS, Example, examples

# Summaries by language models are what users check, so those sets count for most.
SET_WEIGHTS = dict.fromkeys(SETS, 1.0) | {"ragtruth": 4.0, "bump": 2.0, "defacto": 0.5, "wice": 0.5}
FAVOURABLE = ("coverage", "margin")
PENALTY = 1.0
CLAIMS_A_SET = 130
NEARLY_BEST = 0.005
FALSE_WARNINGS = np.linspace(0.01, 0.03, 21)
"""The share of faithful claims below the lower threshold; the rules warn of about 1% more.

One quantile would hang on a single claim.
"""


def weights_of(sample: list[Example]) -> np.ndarray:
    """Within each set, the faithful claims together weigh as much as the unfaithful."""
    sizes = Counter((example.set, example.faithful) for example in sample)
    weights = np.array([SET_WEIGHTS[each.set] / sizes[each.set, each.faithful] for each in sample])
    return weights / weights.mean()


def fit(cases: list[tuple[Example, Examination]], judge: Judge | None) -> tuple[dict[str, float], np.ndarray]:
    """A regression's weights, and the support that it gives each case."""
    with ThreadPoolExecutor(WORKERS) as pool:
        answers = pool.map(lambda case: inquire(case[1], judge.answer) if judge else None, cases)
        rows = [calibration.features(case[1], answer) for case, answer in zip(cases, answers, strict=True)]
    table, sample = np.array([list(row.values()) for row in rows]), [example for example, _ in cases]
    table = np.column_stack([np.ones(len(table)), table])
    signs, weights = np.array([1 if each.faithful else -1 for each in sample]), weights_of(sample)

    def loss(fitted: np.ndarray) -> float:
        return weights @ np.logaddexp(0, -signs * (table @ fitted)) + PENALTY * fitted[1:] @ fitted[1:]

    # On so few claims a free fit can come out saying that a misquotation speaks for a claim.
    bounds = [(None, None), *((0, None) if name in FAVOURABLE else (None, 0) for name in rows[0])]
    fitted = minimize(loss, np.zeros(table.shape[1]), bounds=bounds).x
    return dict(zip(["bias", *rows[0]], fitted.round(3).tolist(), strict=True)), expit(table @ fitted)


def thresholds_for(sample: list[Example], support: np.ndarray) -> dict[str, float]:
    """The lower bounds false warnings. The upper is amid those with nearly the best balanced accuracy."""
    faithful, weights = np.array([example.faithful for example in sample]), weights_of(sample)
    low = np.quantile(support[faithful], FALSE_WARNINGS, weights=weights[faithful], method="inverted_cdf")
    candidates = np.arange(0.3, 0.8, 0.01)
    # A soft step, so that the choice does not hang on a few claims beside it.
    passing = 1 / (1 + np.exp((candidates[:, None] - support) / 0.04))
    accuracy = np.where(faithful, passing, 1 - passing) @ weights / weights.sum()
    high = candidates[accuracy >= accuracy.max() - NEARLY_BEST].mean()
    return {"unsupported_below": round(float(low.mean()), 3), "supported_from": round(float(high), 2)}


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--answers", help="a file in which to keep the models' answers between runs")
    arguments = parser.parse_args()
    cases = []
    for name in SETS:
        found = [(each, examine(each.claim, [each.source])) for each in examples(arguments.data, name, True)]
        random.Random(0).shuffle(found)
        cases += [case for case in found if not case[1].is_verbatim][: int(CLAIMS_A_SET * SET_WEIGHTS[name])]
    fitted = json.loads(calibration.CALIBRATION_FILE.read_bytes()) | {"rules": fit(cases, None)[0]}

    def save() -> None:
        calibration.CALIBRATION_FILE.write_text(json.dumps(fitted, indent=2) + "\n")
        calibration.fitted.cache_clear()

    with remembered_judge("english", arguments.answers) as judge:
        for _ in range(2):  # which claims get a second look depends on the fit
            fitted["tuned"], support = fit(cases, judge)
            fitted |= (thresholds := thresholds_for([example for example, _ in cases], support))
            save()
    with remembered_judge("multilingual", arguments.answers) as judge:
        fitted["untuned"], _ = fit(cases[::3], judge)
        save()
    print(f"fitted on {len(cases)} claims: {thresholds}")


if __name__ == "__main__":
    main()
