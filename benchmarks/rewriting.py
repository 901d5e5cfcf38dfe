"""What the check does to a language model's summaries of 30 `dev` documents."""

import random
from collections import Counter
from pathlib import Path

import numpy as np

import gistline
from benchmarks.data import data_parser, rows

SETS = {"acl-papers": 8, "peps": 8, "rust-rfcs": 6, "wikipedia": 4, "qmsum": 2, "squality": 2}


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--rewrite", default="facebook/bart-large-cnn")
    parser.add_argument("--endpoint")
    parser.add_argument("--transcript", type=Path, help="a file for each draft, summary and change, to read")
    arguments = parser.parse_args()
    scores: dict[str, list[list[float]]] = {"Extract": [], "Unchecked draft": [], "Checked": []}
    actions, transcript = Counter[str](), []
    for name, count in SETS.items():
        found = [
            row
            for row in rows(arguments.data / "summaries" / f"{name}.jsonl.gz", "dev")
            if row["language"] == "en"
        ]
        for row in random.Random(0).sample(found, count):
            options = {key: row[key] for key in ("documents", "words", "query", "language", "format")}
            try:
                summary = gistline.summarize(
                    **options, rewrite=arguments.rewrite, endpoint=arguments.endpoint
                )
            except gistline.GistlineError as error:
                print(f"{row['id']}: {error}", flush=True)
                continue
            texts = gistline.summarize(**options).text, summary.draft, summary.text
            for table, text in zip(scores.values(), texts, strict=True):
                rouge, length = gistline.rouge(text, row["references"]), len(text.split()) / row["words"]
                table.append([*(each.f1 for each in rouge.values()), length, length > 1])
            actions.update(change.action for change in summary.changes)
            actions["drafted"] += len(gistline.sentences(summary.draft, "markdown"))
            changes = "".join(f"- {change}\n" for change in summary.changes)
            transcript.append(f"## {name} {row['id']}\n\n{summary.draft}\n\n{summary.text}\n\n{changes}\n")
            if arguments.transcript:
                arguments.transcript.write_text("".join(transcript), "utf-8")
    print(f"| {len(transcript)} documents | ROUGE-1 | ROUGE-2 | ROUGE-L | Share of the budget | Overruns |")
    for label, table in scores.items():
        *means, _ = 100 * np.mean(table, 0)
        print(
            f"| {label} | {' | '.join(f'{each:.1f}' for each in means)}% | {sum(row[-1] for row in table)} |"
        )
    print(f"sentences: {dict(actions)}")


if __name__ == "__main__":
    main()
