"""The scaling plot."""

from pathlib import Path

from matplotlib.figure import Figure

_PEERS = ("summa TextRank", "sumy LexRank", "Baseline")
_OURS = ("`learned`", "`coverage`", "`textrank`", "An edit, to fresh scores")


def draw(times: dict[int, dict[str, float]], path: Path) -> None:
    """Time against length, both on logarithmic axes."""
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for label in (*_PEERS, *_OURS):
        points = [(words, 1000 * each[label]) for words, each in times.items() if label in each]
        axes.loglog(*zip(*points, strict=True), "o--" if label in _PEERS else "o-", label=label.strip("`"))
    axes.set(xlabel="Words", ylabel="Milliseconds")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, dpi=110)
