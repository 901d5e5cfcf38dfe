"""From an examination, and the model's answer if there is one, to a verdict."""

from gistline.faithfulness import calibration
from gistline.faithfulness.examination import Examination
from gistline.faithfulness.model.network import Entailment
from gistline.faithfulness.report import CheckedClaim, Finding, Verdict
from gistline.text.arrays import Span
from gistline.text.lexicon import word_spans

# The model reads "18,400" and "14,800" as much the same, so it cannot overrule these.
_DECISIVE = frozenset({"number-conflict", "date-conflict", "negation-conflict"})
_NEVER_SUPPORTED = frozenset({"quotation-conflict", "quotation-missing"})
_WEAK_ALONE = frozenset({"name-missing", "name-misplaced"})
# Below this the model seconds a rule. Of such held-out training claims, five in six are unfaithful.
_SECONDED = 0.25
# The model is mild on a claim that has next to nothing in common with its source.
_BASELESS_COVERAGE, _BASELESS_SUPPORT = 0.25, 0.4
_SURE_OF_THE_PLACE = 0.0  # log odds of the most doubted token
_NEARLY_AS_DOUBTED = 1.0
_LEANING = ("It", "They", "This", "These")  # doubted only because the model has not read the sentence before
_JUST_BELOW = 0.99


def conclude(examination: Examination, entailment: Entailment | None) -> CheckedClaim:
    """Without the model, a claim that is not a copy is never `supported`."""
    support, verdict = _judge(examination, entailment)
    findings = examination.findings
    if verdict in (Verdict.SUPPORTED, Verdict.UNCHECKED):
        findings = []
    elif entailment and not findings:
        findings = [_model_finding(examination, entailment, verdict)]
    claim = examination.claim
    return CheckedClaim(claim.start, claim.end, claim.text, support, verdict, findings, examination.evidence)


def _judge(examination: Examination, entailment: Entailment | None) -> tuple[float, Verdict]:
    if examination.is_verbatim:
        return 1.0, Verdict.SUPPORTED
    support = calibration.support(calibration.features(examination, entailment))
    low, high = calibration.thresholds()
    codes = {finding.code for finding in examination.findings}
    if codes & _DECISIVE or (_is_seconded(examination, support) if entailment else codes - _WEAK_ALONE):
        support = min(support, low * _JUST_BELOW)
    elif entailment is None:
        return (
            (min(max(support, low), high * _JUST_BELOW), Verdict.DOUBTFUL)
            if codes
            else (support, Verdict.UNCHECKED)
        )
    elif codes & _NEVER_SUPPORTED or _is_baseless(examination):
        support = min(support, high * _JUST_BELOW)
    return (
        support,
        Verdict.UNSUPPORTED if support < low else Verdict.DOUBTFUL if support < high else Verdict.SUPPORTED,
    )


def _is_seconded(examination: Examination, support: float) -> bool:
    """Whether the model doubts a claim that the words alone speak against."""
    if _is_baseless(examination):
        return support < _BASELESS_SUPPORT
    return bool(examination.findings) and support < _SECONDED


def _is_baseless(examination: Examination) -> bool:
    return examination.retrieved.coverage < _BASELESS_COVERAGE and examination.retrieved.new_words > 1


def _model_finding(examination: Examination, entailment: Entailment, verdict: Verdict) -> Finding:
    claim = examination.claim
    doubted = _doubted_words(claim.statement, entailment)
    span = claim.original_span(*doubted) if doubted else None
    subject = f'"{claim.statement[slice(*doubted)]}"' if doubted and span else "this"
    verb = "does not" if verdict == Verdict.UNSUPPORTED else "may not"
    return Finding(str(verdict), *(span or (claim.start, claim.end)), f"The source {verb} support {subject}")


def _doubted_words(statement: str, entailment: Entailment) -> Span | None:
    """The run of whole words around the most doubted token, if the model is sure enough of it."""
    doubts = [doubt for _, doubt in entailment.doubts]
    if max(doubts, default=-1e9) < _SURE_OF_THE_PLACE:
        return None
    first = last = doubts.index(max(doubts))
    floor = max(doubts) - _NEARLY_AS_DOUBTED
    while first > 0 and doubts[first - 1] >= floor:
        first -= 1
    while last + 1 < len(doubts) and doubts[last + 1] >= floor:
        last += 1
    start, end = entailment.doubts[first][0][0], entailment.doubts[last][0][1]
    return None if statement[start:end].strip() in _LEANING else _whole_words(statement, start, end)


def _whole_words(statement: str, start: int, end: int) -> Span | None:
    words = word_spans(statement)
    touched = [place for place, word in enumerate(words) if word[0] < end and word[1] > start]
    if not touched:
        return None
    first, last = touched[0], touched[-1]
    while first and statement[words[first - 1][1] : words[first][0]] == ".":  # as in U.S.
        first -= 1
    while last + 1 < len(words) and statement[words[last][1] : words[last + 1][0]] == ".":
        last += 1
    return words[first][0], words[last][1]
