import pytest

import gistline
from gistline.faithfulness.examination import Memory, examine_summary
from gistline.faithfulness.source import Source
from gistline.text.parsed import ParsedText
from tests.samples import random_prose

LOCK = "The lock gates leaked all winter. The trust replaced the oak gates. Barges now pass the lock freely."
STRAY = "A happy otter swam by."
BY_CHANCE = f"{STRAY} Few would trust it. It hid under an oak. Nobody could lock it up."
AWAY = "The mill at Denby grinds rye for twelve bakeries."
BOOK = f"{BY_CHANCE}\n\n{random_prose(1, 600)}\n\n{LOCK}\n\n{random_prose(2, 600)}\n\n{AWAY}"
ABOUT_THE_LOCK = "The gates leaked in winter. Barges pass freely now."
CLAIM = "The happy trust replaced its oak lock gates."


def evidence(summary):
    return [each.text for each in gistline.check(summary, BOOK, model="none").claims[-1].evidence]


def test_the_other_claims_keep_the_evidence_to_their_passage():
    assert STRAY in evidence(CLAIM)
    found = evidence(f"{ABOUT_THE_LOCK} {CLAIM}")
    assert found[0] == "The trust replaced the oak gates."
    assert STRAY not in found


@pytest.mark.parametrize(
    "claim", ["Denby mill grinds rye.", "Barges pass the lock freely, and Denby mill grinds rye."]
)
def test_a_claim_about_something_else_still_finds_its_evidence(claim):
    assert AWAY in evidence(f"{ABOUT_THE_LOCK} {claim}")


def test_what_is_remembered_of_a_claim_follows_the_passage():
    sources, memory = [Source(ParsedText.parse(BOOK, language="en"))], Memory()
    for summary in (CLAIM, f"{ABOUT_THE_LOCK} {CLAIM}", CLAIM):
        parsed = ParsedText.parse(summary, language="en")
        remembered, fresh = (
            examine_summary(parsed, parsed.rows_in(), sources, each) for each in (memory, None)
        )
        assert remembered[-1].evidence == fresh[-1].evidence


def test_the_second_look_keeps_to_the_best_match():
    parsed = ParsedText.parse(CLAIM)
    (examined,) = examine_summary(parsed, parsed.rows_in(), [Source(ParsedText.parse(BOOK, language="en"))])
    assert STRAY in examined.question[0]
    assert LOCK in examined.second_question[0]
    assert STRAY not in examined.second_question[0]
