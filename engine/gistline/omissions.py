"""The key points of a source that its summary leaves out."""

from collections.abc import Sequence

from gistline.budget import Budget
from gistline.faithfulness.examination import Examination
from gistline.faithfulness.reading import read
from gistline.faithfulness.report import Evidence
from gistline.faithfulness.source import Source
from gistline.methods.options import Options
from gistline.summary import summarize_excerpt
from gistline.text.excerpt import Excerpt

_FEWEST_POINTS = 5
_ECHOED = 3  # words that a claim shares with evidence that it restates
_MENTIONED = 0.5  # the share of a point's words that a summary has if it makes that point


def omitted_points(examinations: Sequence[Examination], sources: Sequence[Source]) -> list[Evidence]:
    """Picks as many key sentences as the summary has claims, and keeps those that it does not make."""
    language = sources[0].parsed.language
    said = {stem for each in examinations for stem in read(each.claim.statement, language).stems}
    cited = {
        evidence
        for each in examinations
        for evidence in each.evidence[:2]
        if len(read(evidence.text, language).stems & read(each.claim.statement, language).stems) >= _ECHOED
    }
    budget = Budget(sentences=-(-max(_FEWEST_POINTS, len(examinations)) // len(sources)))
    omitted = []
    for number, source in enumerate(sources):
        for sentence in summarize_excerpt(
            Excerpt([source.parsed], [source.rows]), budget, Options()
        ).sentences:
            point, stems = (
                Evidence(number, sentence.start, sentence.end, sentence.text),
                read(sentence.text, language).stems,
            )
            if point not in cited and len(stems & said) < _MENTIONED * len(stems):
                omitted.append(point)
    return omitted
