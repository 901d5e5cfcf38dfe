"""Choosing the few source sentences that bear on a claim, from sources of any length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.faithfulness.claims import Claim
from gistline.faithfulness.reading import read
from gistline.faithfulness.respelling import respelled
from gistline.faithfulness.source import Source
from gistline.selection.coverage import cover
from gistline.text.arrays import Flags, Floats, Ints
from gistline.text.lexicon import content_terms
from gistline.text.matrix import Matrix, starts_of


class Window(NamedTuple):
    """How much evidence the model reads. Its time grows in step."""

    words: int
    floor: float  # the share of the best score under which a sentence is not worth reading
    reach: int | None = None  # sentences on either side of the best match, if it keeps to those


FIRST_LOOK = Window(150, 0.33)
# Far-off sentences that share a word by chance mislead the model, and the first look has tried them.
SECOND_LOOK = Window(220, 0.05, reach=20)

_TOPIC_WEIGHT = 0.15
_CANDIDATES = 60
_REGION = 25  # sentences on either side
_ON_TOPIC = 0.7  # a region must cover this share of what the best one covers
_RIVAL = 0.8  # a match with this share of a passage's best score is read, wherever it stands
_POOR = 0.5  # of the best score anywhere
_NEIGHBOUR_SHARES = {-1: 0.35, 1: 0.3}
_COVERING_SHARE = 0.7  # of the window; the rest goes to runners-up and neighbours


class Place(NamedTuple):
    """A segment of one of the sources."""

    source: int
    segment: int


@dataclass(frozen=True)
class Retrieved:
    """What was found for one claim."""

    places: list[Place]  # the most telling first
    premise: str  # the same sentences in reading order
    coverage: float  # the share of the claim's term weight that they hold
    new_words: int  # how many of its terms the source has nowhere near them


def best_match(claim: Claim, sources: Sequence[Source]) -> int | None:
    """The sentence most like a claim, counting through all the sources. None if none shares a word."""
    holders, weights, _ = _postings(claim, sources, _firsts(sources))
    scores = _scores(holders, weights, _costs(sources, FIRST_LOOK))
    return int(scores.argmax()) if scores.any() else None


def retrieve(
    claim: Claim, sources: Sequence[Source], window: Window = FIRST_LOOK, focus: range | None = None
) -> Retrieved:
    """The best match, then sentences that cover the claim's other terms, then their context.

    It keeps to the `focus`, unless the claim is plainly about something else.
    """
    firsts = _firsts(sources)
    if not firsts[-1]:
        return Retrieved([], "", 0.0, 0)
    holders, weights, own = _postings(claim, sources, firsts)
    costs = _costs(sources, window)
    scores = _scores(holders, weights, costs)
    candidates = _on_topic(scores, holders, weights)
    if focus:
        candidates = _kept_to(focus, candidates, scores)
    if window.reach:
        best = int(candidates[0])
        candidates = _kept_to(range(best - window.reach, best + window.reach + 1), candidates, scores)
    holds = _holds(holders, candidates, 0)

    picks = candidates[:1].tolist()
    wanted = weights * ~holds[0] * own
    incidence = Matrix.from_dense(holds.astype(np.float64))
    covering = cover(
        incidence,
        wanted,
        costs[candidates],
        int(window.words * _COVERING_SHARE) - costs[picks[0]],
        exhaustive=False,
    )
    picks += candidates[covering].tolist()
    picks = _filled(
        picks, dict(zip(candidates.tolist(), scores[candidates].tolist(), strict=True)), costs, window
    )

    owners = firsts.searchsorted(picks, "right") - 1
    places = [Place(int(owner), int(row - firsts[owner])) for row, owner in zip(picks, owners, strict=True)]
    covered = _holds(holders, np.array(picks, np.int32), 0).any(0)
    coverage = float(weights[own & covered].sum() / (weights[own].sum() or 1.0))
    nearby = _holds(holders, np.array(picks, np.int32), _REGION).any(0)
    return Retrieved(places, _premise(claim, places, sources), coverage, int((own & ~nearby).sum()))


def _firsts(sources: Sequence[Source]) -> Ints:
    return starts_of(np.array([len(source) for source in sources], np.int32))


def _costs(sources: Sequence[Source], window: Window) -> Ints:
    words: Ints = np.concatenate([source.words for source in sources])
    return words.clip(max=window.words // 2)


def _scores(holders: list[Ints], weights: Floats, costs: Ints) -> Floats:
    scores = np.zeros(len(costs))
    for rows, weight in zip(holders, weights, strict=True):
        scores[rows] += weight
    return np.asarray(scores / (costs + 10) ** 0.25)


def _postings(claim: Claim, sources: Sequence[Source], firsts: Ints) -> tuple[list[Ints], Floats, Flags]:
    """For each term: the rows that hold it, its weight, and whether the claim itself has it."""
    language = sources[0].parsed.language
    own = content_terms(claim.statement, language)
    terms = list(dict.fromkeys(own + content_terms(claim.topic, language)))
    holders = [
        np.concatenate([source.holders(term) + first for source, first in zip(sources, firsts, strict=False)])
        for term in terms
    ]
    is_own = np.arange(len(terms)) < len(own)
    rarity = np.log1p(firsts[-1] / np.array([max(len(rows), 1) for rows in holders]))
    return holders, rarity * np.where(is_own, 1, _TOPIC_WEIGHT), is_own


def _holds(holders: list[Ints], rows: Ints, reach: int) -> Flags:
    """For each row and term, whether the term stands within `reach` rows of it."""
    flags = np.zeros((len(rows), len(holders)), np.bool_)
    for term, held in enumerate(holders):
        flags[:, term] = held.searchsorted(rows - reach) < held.searchsorted(rows + reach, "right")
    return flags


def _on_topic(scores: Floats, holders: list[Ints], weights: Floats) -> Ints:
    """The best rows, best first, less those in a part of the source that shares words by chance."""
    matching = np.flatnonzero(scores) if scores.any() else np.zeros(1, np.intp)
    rows = _best_of(matching, scores)
    regions = _holds(holders, rows, _REGION) @ weights
    return rows.compress(regions >= _ON_TOPIC * regions.max())


def _kept_to(passage: range, candidates: Ints, scores: Floats) -> Ints:
    """Every match in a passage, and the candidates that rival those. If its matches are poor, no change."""
    first = max(0, passage.start)
    inside = first + np.flatnonzero(scores[first : passage.stop])
    best = scores[inside].max(initial=0)
    if best <= _POOR * scores[candidates[0]]:
        return candidates
    return _best_of(np.union1d(inside, candidates[scores[candidates] >= _RIVAL * best]), scores)


def _best_of(rows: NDArray[np.intp], scores: Floats) -> Ints:
    return rows[np.argsort(-scores[rows], kind="stable")[:_CANDIDATES]].astype(np.int32)


def _filled(picks: list[int], scores: dict[int, float], costs: Ints, window: Window) -> list[int]:
    """Spends the rest of the window. A pick lends score to its neighbours, which hold its antecedents."""
    chosen: list[int] = []
    waiting, room, floor = dict(scores), window.words, window.floor * scores[picks[0]]
    while picks or (room > 0 and max(waiting.values(), default=-1) >= floor):
        row = picks.pop(0) if picks else max(waiting, key=waiting.__getitem__)
        score = waiting.pop(row)
        if costs[row] <= room:
            chosen.append(row)
            room -= costs[row]
            for step, share in _NEIGHBOUR_SHARES.items():
                if 0 <= row + step < len(costs) and row + step not in chosen:
                    waiting[row + step] = waiting.get(row + step, 0) + share * score
    return chosen


def _premise(claim: Claim, places: list[Place], sources: Sequence[Source]) -> str:
    sentences = []
    for number, segment in sorted(places):
        source, language = sources[number], sources[number].parsed.language
        sentence = read(source.statement(segment, follows_on=(number, segment - 1) in places), language)
        sentences.append(respelled(sentence, read(claim.statement, language), source.is_transcript))
    return " ".join(sentences)
