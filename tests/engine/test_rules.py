import re

import pytest

import gistline
from gistline.faithfulness.reading import read
from gistline.faithfulness.respelling import respelled
from gistline.faithfulness.values.numbers import find_figures
from gistline.text.language import language_named
from tests.samples import HARD_INPUTS, REPORT


def check(summary, source, **options):
    return gistline.check(summary, source, model="none", **options)


def assert_marked(marked, source, code=None, **options):
    """Checks a summary in which ⟦brackets⟧ stand around what should be underlined."""
    summary = re.sub("[⟦⟧]", "", marked)
    findings = [finding for claim in check(summary, source, **options).claims for finding in claim.findings]
    assert [summary[each.start : each.end] for each in findings] == re.findall("⟦(.*?)⟧", marked)
    assert {each.code for each in findings} == ({code} if code else set())
    return findings


@pytest.mark.parametrize("row", [row for row in HARD_INPUTS if "summary" in row], ids=lambda row: row["kind"])
def test_hard_input(row):
    (claim,) = check(row["summary"], row["source"]).claims
    assert claim.verdict == ("unsupported" if row["flagged"] else "supported")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        *[("18,400", "18400"), ("two million", "2m"), ("2,500,000", "2.5 million"), ("five percent", "5%")],
        *[
            ("$2bn", "two billion dollars"),
            ("twenty-five", "25"),
            ("a hundred and twenty", "120"),
            ("12", "a dozen"),
        ],
        *[("18,400", "18,000"), ("18,400", "about 18,000"), ("18,400", "over 18,000"), ("96", "nearly 100")],
        *[("4.96%", "5%"), ("$2.43 million", "$2.4m"), ("49%", "about half"), ("42", "between 40 and 50")],
        *[("$2 million to $3 million", "$2-3 million"), ("5 km", "5,000 metres"), ("two weeks", "14 days")],
        *[
            ("3 May", "May 3rd"),
            ("2021-05-03", "May 3, 2021"),
            ("the third of May", "3 May"),
            ("3 May", "May"),
        ],
        *[("17:30", "5:30 p.m."), ("-4%", "minus 4%"), ("5 metres", "5m"), ("3/5/2021", "3 May 2021")],
        *[
            ("two point five million", "2.5m"),
            ("three point two five percent", "3.25%"),
            ("3 point 2", "3.2"),
        ],
        *[("point five percent", "0.5%"), ("nought point oh four", "0.04"), ("twenty - five", "25")],
        *[("twelve dot fifty euros", "€12.50"), ("twelve dollars and five cents", "$12.05")],
        *[("12 euros 50 each", "€12.50"), ("a million and a half", "1.5m"), ("half a million", "500,000")],
        *[("a quarter of a million", "250,000"), ("three quarters of a billion", "750m")],
        *[("nineteen ninety-five", "1995"), ("twenty twenty three", "2023"), ("twenty oh five", "2005")],
        *[("seven thirty", "7:30"), ("seven oh five pm", "19:05"), ("seven o'clock", "7 pm")],
        *[("1/2 litre", "0.5 litres"), ("2 1/2 days", "2.5 days"), ("2¾", "2.75"), ("1.2e6", "1.2 million")],
        *[("3 × 10^-4", "0.0003"), ("$5MM", "$5 million"), ("$1.2T", "$1.2 trillion"), ("50p", "£0.50")],
        *[("2 hours 30 minutes", "2.5 hours"), ("90 minutes", "1 hour and 30 minutes"), ("6ft 2in", "74in")],
        *[("an hour and a half", "90 minutes"), ("a decade", "10 years"), ("25 basis points", "0.25 pp")],
        *[("one in five", "20%"), ("0.923", "92.3%"), ("-4%", "a drop of 4%")],
        *[("FY23", "2023"), ("2023-24", "FY2023-24"), ("noon", "12 pm"), ("five grand", "5,000")],
    ],
)
def test_a_value_passes_however_it_is_written(written, said):
    assert_marked(
        f"The survey put it at {said} overall.", f"Last night the survey put it at {written} overall."
    )


@pytest.mark.parametrize(
    ("written", "said"),
    [
        *[("21", "31"), ("21", "20"), ("18,400", "14,800"), ("2 million", "2 billion"), ("five", "six")],
        *[
            ("$40", "€40"),
            ("5 km", "5 miles"),
            ("-4%", "4%"),
            ("5%", "5 percentage points"),
            ("3 days", "3 weeks"),
        ],
        *[("18,400", "over 19,000"), ("more than 50", "fewer than 50"), ("2.4 million", "2 million")],
        *[("two point five million", "5 million"), ("a quarter of a million", "a million")],
        *[("2 1/2 days", "2 days"), ("25 basis points", "25 pp"), ("1.2e6", "1.2e7")],
    ],
)
def test_a_changed_value_conflicts(written, said):
    source = f"Last night the survey put it at {written} overall."
    (finding,) = assert_marked(f"The survey put it at ⟦{said}⟧ overall.", source, "number-conflict")
    assert finding.replacement == written


@pytest.mark.parametrize(
    ("marked", "source"),
    [
        ("The first two were job interviews.", "He had three job interviews."),
        ("The council passed two state initiatives.", "The council passed four long motions on initiatives."),
        ("The council passed ⟦two⟧ state initiatives.", "The council passed four initiatives."),
    ],
)
def test_a_small_number_conflicts_only_if_it_counts_the_same_thing(marked, source):
    assert_marked(marked, source, "number-conflict" if "⟦" in marked else None)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("At one point two men left.", [1, 2]),
        ("At that point five percent had voted.", [5]),
        ("They hired twenty fifteen-year-olds.", [20, 15]),
        ("It cost 12 euros 50 years ago.", [12, 50]),
        ("It cost 12 euros and 50 people came.", [12, 50]),
        ("Which one am I?", [1]),
        ("It sold at twelve fifty euros.", [12, 50]),
        ("It is open 24/7, since 9/11.", [24, 7, 9, 11]),
        ("On Frıday a thİrd of them paid ınr 5.", [5]),
    ],
)
def test_what_only_looks_like_one_figure(text, values):
    assert [figure.value for figure in find_figures(text, "en")] == values


@pytest.mark.parametrize(
    ("marked", "source"),
    [
        ("Notices went to 43 staff.", "Notices went to 20 officers, 6 clerks and 17 drivers on the staff."),
        ("Notices went to more than 30 staff.", "Notices went to 26 senior and seven junior staff."),
        ("Notices went to ⟦more than 20⟧ staff.", "Notices went to 12 staff and 27 clerks."),
        ("The storm hurt 31 people.", "The storm hurt 20 people here. The storm hurt 11 people in York."),
        (
            "The storm hurt ⟦40⟧ people.",
            "The storm hurt 20 people. The mayor saw the 20 people that it hurt.",
        ),
        ("Fire hurt ⟦31⟧ people in York.", "Fire hurt 20 people in Leeds. Fire hurt 11 people in York."),
        ("The crash left ⟦30⟧ wounded.", "The crash left 10 dead and 20 wounded. The bus had 30 seats."),
        ("The roof will not exceed ⟦$50m⟧.", "The roof will not exceed $5m."),
        ("The roof will cost under $5m.", "The roof will not cost more than $5m."),
        ("The roof will not exceed $5m.", "The roof will cost up to $5m."),
        ("The roof will cost ⟦under $5m⟧.", "The roof will cost more than $5m."),
    ],
)
def test_totals_and_denied_bounds(marked, source):
    assert_marked(marked, source, "number-conflict" if "⟦" in marked else None)


def test_denying_the_same_bound_conflicts():
    source = "The roof will not cost more than $5m."
    assert_marked("The roof ⟦will cost⟧ more than $5m.", source, "negation-conflict")


@pytest.mark.parametrize("word", ["hundred", "trillion", "hundred one"])
def test_a_run_of_number_words_does_not_overflow(word):
    assert find_figures(f"one {f'{word} ' * 400}", "en")[0].value >= 10**6


@pytest.mark.parametrize(
    ("claim", "source", "premise"),
    [
        ("The pier cost £2.4m.", "The pier cost £2.4 million.", "The pier cost £2.4m."),
        ("Profit fell 4%.", "Profit changed by -4%.", "Profit changed by -4%."),
        ("It took 2.5 hours.", "It took 2 hours 30 minutes.", "It took 2 hours 30 minutes."),
    ],
)
def test_evidence_is_respelled_only_where_it_still_says_the_same(claim, source, premise):
    english = language_named("en")
    assert respelled(read(source, english), read(claim, english), is_spoken=False) == premise


def test_a_speaker_s_number_counts_nothing():
    source = "Speaker 1: Good evening.\n\nSpeaker 3: Volunteers planted trees in the park."
    assert_marked("⟦14⟧ volunteers planted trees in the park.", source, "number-missing")
    assert_marked("Speaker ⟦4⟧ said volunteers planted trees.", source, "number-conflict")


def test_a_figure_of_another_fact_is_not_offered_as_the_fix():
    source = "A bomb went off at a market in the capital. About 50 people were injured in the market attack."
    claim = "Militants claimed a bomb attack on a busy market in the capital that killed ⟦20⟧ people on duty."
    (finding,) = assert_marked(claim, source, "number-missing")
    assert finding.replacement is None


@pytest.mark.parametrize(
    ("written", "said"),
    [
        *[("3 May", "May 4th"), ("Friday", "Monday"), ("2019", "2020"), ("9 am", "9 pm")],
        *[("twenty nineteen", "2020"), ("nine fifteen", "9:50"), ("FY23", "FY24"), ("noon", "3 pm")],
    ],
)
def test_a_changed_date_conflicts(written, said):
    assert_marked(f"The lock reopened by ⟦{said}⟧.", f"The old lock reopened by {written}.", "date-conflict")


CRASH = (
    "The crash left 4 dead and 21 wounded. Mayor Ines Roca visited the hospital. Tomas Berg drove the bus."
)


def test_a_message_says_what_the_source_says():
    (finding,) = assert_marked("The crash left ⟦31⟧ wounded.", CRASH, "number-conflict")
    assert finding.message == 'The source says "21 wounded", not 31'
    assert CRASH[finding.evidence.start : finding.evidence.end] == "The crash left 4 dead and 21 wounded."


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("The crash left ⟦21⟧ dead and ⟦4⟧ wounded.", "number-conflict"),
        ("The crash left 21 wounded and 4 dead.", None),
        ("The crash had 25 victims.", None),
        ("Repairs will cost ⟦$90,000⟧.", "number-missing"),
        ("It happened on ⟦12 June⟧.", "date-missing"),
        ("⟦Lena Holt⟧ drove the bus.", "name-conflict"),
        ("⟦Tomas Borg⟧ drove the bus.", "name-conflict"),
        ("⟦Tomas Berg⟧ visited the hospital.", "name-misplaced"),
        ("The wounded were flown to ⟦Lisbon⟧.", "name-missing"),
        ("Roca's visit to the hospital followed. Residents were shocked.", None),
        ("**Driver Identified:** Berg drove.", None),
    ],
)
def test_figures_and_names_belong_to_their_facts(marked, code):
    assert_marked(marked, CRASH, code)


@pytest.mark.parametrize(
    ("marked", "source"),
    [
        ("Talks with the UN went on.", "Talks with the United Nations continued."),
        ("Talks with the United States went on.", "Talks with the U.S. continued."),
        ("Talks with the Norwegian side went on.", "Talks with Norway continued."),
    ],
)
def test_another_form_of_a_name_passes(marked, source):
    assert_marked(marked, source)


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("She called it “Slow, costly and unfair.”", None),
        ('She said it was "slow ... unfair".', None),
        ("She didn't say what the pilots' union wants.", None),
        ('She called it "⟦slow, wasteful and unfair⟧".', "quotation-conflict"),
        ("She called it '⟦a disgrace⟧' in public.", "quotation-missing"),
    ],
)
def test_quotations_are_word_for_word(marked, code):
    assert_marked(marked, 'The minister said: "The scheme is slow, costly and unfair. It must go."', code)


@pytest.mark.parametrize(
    ("marked", "source", "code"),
    [
        ("The board ⟦will raise⟧ fares.", "The board will not raise fares next year.", "negation-conflict"),
        ("The pump ⟦doesn't work⟧ in frost.", "The new pump works in frost.", "negation-conflict"),
        ("The board did not approve the plan.", "The board failed to approve the plan.", None),
        ("She was excited about the season.", "She couldn't be more excited about the season.", None),
        ("Members follow the rules.", "I will object if members are not following the rules.", None),
        (
            "The pump ⟦will work⟧ in frost.",
            "If new, the pump will not work in frost.",
            "negation-conflict",
        ),
        ("The plan is cheap and quick.", "The plan is not only cheap but quick.", None),
        (
            "The gate opens in May.",
            "The gate does not open in winter. The gate opens in May each year.",
            None,
        ),
    ],
)
def test_negation(marked, source, code):
    assert_marked(marked, source, code)


def test_other_languages_compare_by_value():
    source = "Das Stadion der Stadt bietet seit dem Umbau Platz für 18.400 Zuschauer."
    assert_marked("Das Stadion bietet Platz für 18400 Zuschauer.", source)
    assert_marked("Das Stadion bietet Platz für ⟦14.800⟧ Zuschauer.", source, "number-conflict")


CHAT = """Sure! Here is a summary of the report in 64 words:

## Key points

### Passenger numbers rose by ⟦21%⟧

The new vessel will carry:
- 220 passengers
- ⟦42⟧ cars

| Quarter | Passengers | Cancelled sailings |
|---|---|---|
| Spring | 44,100 | 9 |
| Summer | 69,800 | ⟦17⟧ |

I hope this helps! Let me know if you need 3 more.
"""


def test_a_chat_model_s_layout():
    assert_marked(CHAT, REPORT, "number-conflict", source_format="markdown")
    claims = check(re.sub("[⟦⟧]", "", CHAT), REPORT, source_format="markdown").claims
    assert [claim.text for claim in claims] == [
        *("Passenger numbers rose by 21%", "The new vessel will carry:", "220 passengers", "42 cars"),
        *("Spring | 44,100 | 9", "Summer | 69,800 | 17"),
    ]
    assert claims[-2].verdict == "supported"


def test_without_the_model_only_a_whole_copied_sentence_is_supported():
    source = "It is false that the bank has closed. The branch moved."
    assert [c.verdict for c in check("The bank has closed. The branch moved.", source).claims] == [
        "unchecked",
        "supported",
    ]


def test_evidence_names_its_source_and_is_found_anywhere():
    far = "Nothing much happened that day. " * 20_000 + "The lock is 42 metres long."
    (claim,) = check("The lock measures 42 metres.", ["The weir is old.", far]).claims
    assert (claim.evidence[0].source, claim.evidence[0].text) == (1, "The lock is 42 metres long.")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (" \n", "no text"),
        ([], "no text"),
        ("Die Fähre fährt jeden Morgen über den breiten Fluss.", "another"),
    ],
)
def test_an_unusable_source_is_an_error_not_a_verdict(source, message):
    with pytest.raises(gistline.GistlineError, match=message):
        check("The ferry crosses the wide river every single morning.", source)
