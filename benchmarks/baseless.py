"""How often a claim with no basis at all is caught. The labelled sets hold few of those."""

import random
from collections import Counter
from pathlib import Path

from benchmarks.data import data_parser, rows
from benchmarks.faithfulness import MAIN_SETS
from benchmarks.remembered import remembered_judge
from gistline import Verdict
from gistline.checking import verdicts
from gistline.faithfulness.examination import examine
from training.baseless import baseless
from training.examples import examples_in

CLAIMS = 50  # of each kind from each set


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--adapter", type=Path, help="another adapter to merge")
    parser.add_argument("--answers", help="a file in which to keep the model's answers between runs")
    arguments = parser.parse_args()
    made = []
    for name in MAIN_SETS:
        summaries = rows(arguments.data / "faithfulness" / f"{name}.jsonl.gz", "dev")
        made += baseless([*examples_in(name, summaries)], CLAIMS, random.Random(0))
    print("| Kind | Claims | Flagged | Unsupported |")
    with remembered_judge("english", arguments.answers, arguments.adapter) as judge:
        for kind in dict.fromkeys(each.set for each in made):
            examined = [examine(each.claim, [each.source]) for each in made if each.set == kind]
            counts = Counter(claim.verdict for claim in verdicts(examined, judge))
            flagged, warned = counts.total() - counts[Verdict.SUPPORTED], counts[Verdict.UNSUPPORTED]
            size = len(examined)
            print(f"| {kind} | {size} | {100 * flagged / size:.1f} | {100 * warned / size:.1f} |")


if __name__ == "__main__":
    main()
