"""What the model is asked about a claim: one question, and a second if the first leaves it in doubt."""

from collections.abc import Callable

from gistline.faithfulness import calibration
from gistline.faithfulness.examination import Examination
from gistline.faithfulness.model.judge import Question
from gistline.faithfulness.model.network import Entailment

_HOPELESS = -3.0  # a margin below which more evidence seldom changes a verdict


def inquire(examination: Examination, ask: Callable[[Question], Entailment | None]) -> Entailment | None:
    """The model's judgement. None if the claim needs none, or `ask` has no answer yet."""
    if examination.is_verbatim or (first := ask(examination.question)) is None:
        return None
    is_supported = (
        calibration.support(calibration.features(examination, first)) >= calibration.thresholds()[1]
    )
    if is_supported or first.margin < _HOPELESS:
        return first
    second = ask(examination.second_question)
    # Support found in either reading is support; its absence from one is not.
    return second and max(first, second, key=lambda answer: answer.margin)
