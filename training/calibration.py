"""Fits the regressions and the two thresholds, on `train` sources that the adapter never saw."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.data import data_parser
from benchmarks.remembered import remembered_judge
from gistline.faithfulness import calibration
from gistline.faithfulness.examination import Examination, examine
from gistline.faithfulness.model.judge import WORKERS, Judge
from training.examples import SETS, Example, examples

# Summaries by language models are what users check, so those sets count for most.
SET_WEIGHTS = dict.fromkeys(SETS, 1.0) | {"ragtruth": 4.0, "bump": 2.0, "defacto": 0.5, "wice": 0.5}
CLAIMS_A_SET = 130
FALSE_WARNINGS = 0.02
"""The share of faithful claims that may be called unsupported."""


def weights_of(sample: list[Example]) -> np.ndarray:
    """Within each set, the faithful claims together weigh as much as the unfaithful."""
    sizes = Counter((example.set, example.faithful) for example in sample)
    weights = np.array([SET_WEIGHTS[each.set] / sizes[each.set, each.faithful] for each in sample])
    return weights / weights.mean()


def fit(cases: list[tuple[Example, Examination]], judge: Judge | None) -> tuple[dict[str, float], np.ndarray]:
    """A regression's weights, and the support that it gives each case."""
    with ThreadPoolExecutor(WORKERS) as pool:
        answers = pool.map(lambda case: judge.answer(case[1].question) if judge else None, cases)
        rows = [calibration.features(case[1], answer) for case, answer in zip(cases, answers, strict=True)]
    table, sample = np.array([list(row.values()) for row in rows]), [example for example, _ in cases]
    model = LogisticRegression(C=0.5, max_iter=1000)
    model.fit(table, [example.faithful for example in sample], sample_weight=weights_of(sample))
    fitted = dict(zip(["bias", *rows[0]], [*model.intercept_, *model.coef_[0]], strict=True))
    return {name: round(float(value), 3) for name, value in fitted.items()}, model.predict_proba(table)[:, 1]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--answers", help="a file in which to keep the models' answers between runs")
    arguments = parser.parse_args()
    cases = []
    for name in SETS:
        found = [(each, examine(each.claim, [each.source])) for each in examples(arguments.data, name, True)]
        random.Random(0).shuffle(found)
        cases += [case for case in found if not case[1].is_verbatim][: int(CLAIMS_A_SET * SET_WEIGHTS[name])]
    fitted = {"rules": fit(cases, None)[0]}
    with remembered_judge("english", arguments.answers) as judge:
        fitted["tuned"], support = fit(cases, judge)
    with remembered_judge("multilingual", arguments.answers) as judge:
        fitted["untuned"], _ = fit(cases[::3], judge)
    sample = [example for example, _ in cases]
    faithful = np.array([example.faithful for example in sample])
    low = np.quantile(
        support[faithful], FALSE_WARNINGS, weights=weights_of(sample)[faithful], method="inverted_cdf"
    )
    # The classes were weighted equally, so one half is the threshold of best balanced accuracy.
    thresholds = {"unsupported_below": round(float(low), 3), "supported_from": 0.5}
    calibration.CALIBRATION_FILE.write_text(json.dumps(thresholds | fitted, indent=2) + "\n")
    print(f"fitted on {len(cases)} claims: {thresholds}")


if __name__ == "__main__":
    main()
