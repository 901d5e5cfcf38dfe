"""The words before a figure that loosen it."""

import re
from dataclasses import replace

from gistline.faithfulness.values.figure import Figure, Hedge

_HEDGES = {
    Hedge.ABOUT: "about|around|roughly|approximately|approx\\.|some|circa|estimated|close to|near|~|≈",
    Hedge.NEARLY: "nearly|almost|just under",
    Hedge.OVER: "over|more than|at least|above|exceed(?:s|ed|ing)?|upwards of|"
    "in excess of|no (?:less|fewer) than|>",
    Hedge.UNDER: "under|less than|fewer than|up to|at most|below|no more than|within|<",
}
_HEDGE = re.compile(
    rf"(?<!\w)(?:{'|'.join(f'(?P<{hedge.name}>{words})' for hedge, words in _HEDGES.items())}) ?$",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:\bnot|\bnever|\bcannot|n['’]t) (?:\w+ ){0,3}$", re.IGNORECASE)
_LONGEST_HEDGE, _LONGEST_DENIAL = 16, 48  # characters


def hedged(figure: Figure, text: str) -> Figure:
    """The figure with any hedge that stands before it."""
    if not (words := _HEDGE.search(text, max(0, figure.start - _LONGEST_HEDGE), figure.start)):
        return figure
    hedge = Hedge[words.lastgroup or ""]
    is_denied = _DENIAL.search(text, max(0, words.start() - _LONGEST_DENIAL), words.start())
    if is_denied and hedge in (Hedge.OVER, Hedge.UNDER):
        return replace(figure, hedge=Hedge.DENIED)
    return replace(figure, hedge=hedge, hedge_length=len(words[0]))
