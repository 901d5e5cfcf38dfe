"""These run the real models, and download them if they are not in the cache."""

import pytest
from tokenizers import Tokenizer

import gistline
from gistline.faithfulness.model import catalog, compiled
from gistline.faithfulness.model.judge import Judge, judge_for
from gistline.faithfulness.model.network import Network
from gistline.faithfulness.model.vocabulary import Vocabulary
from tests.samples import DEPOT, REPORT, REPORT_SUMMARY


def verdicts(summary, source=REPORT, **options):
    return [
        claim.verdict for claim in gistline.check(summary, source, source_format="markdown", **options).claims
    ]


def test_the_example():
    claims = gistline.check(REPORT_SUMMARY, REPORT, source_format="markdown").claims
    assert [claim.verdict == "supported" for claim in claims] == [True, False, False, True, False]
    assert max(claims[n].support for n in (1, 2, 4)) < 0.5 < min(claims[n].support for n in (0, 3))
    (invented,) = claims[2].findings
    assert invented.end - invented.start < len(claims[2].text)
    assert REPORT_SUMMARY[invented.start : invented.end] in "because the crew neglected to paint them"
    assert "corroded" in " ".join(each.text for each in claims[2].evidence)


LAID_OUT = """## Ferry report

**Traffic**
- Commuters drove most of the growth
- Bicycles travel at no charge
- Freight volumes collapsed

### The storm
The response included:
1. Yearly ultrasound tests of both ramps
2. Dismissing the chief engineer

| Item | Cost |
|---|---|
| Ramp repair | £310,000 |
| Electric ferry | £310,000 |
"""


def test_headings_bullets_and_tables():
    claims = gistline.check(LAID_OUT, REPORT, source_format="markdown").claims
    assert [claim.text for claim in claims if claim.verdict != "supported"] == [
        "Freight volumes collapsed",
        "Dismissing the chief engineer",
        "Electric ferry | £310,000",
    ]
    assert len(claims) == 7


def test_the_length_of_the_source_does_not_matter():
    padding = "The committee met again and discussed the weather at some length. " * 10_000
    summary = "Nobody was injured when the ramp was torn off. The Petrel will be scrapped."
    assert [each == "supported" for each in verdicts(summary, f"{padding}\n\n{REPORT}\n\n{padding}")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("exact", "tolerance"), [(True, 1e-3), (False, 0.2)])
def test_the_graph_gives_the_published_model_s_answer(tmp_path, exact, tolerance):
    compiled.compile_model(catalog.fetch(catalog.ENGLISH), None, tmp_path / "model", exact=exact)
    answer = Network(tmp_path / "model").judge(DEPOT * 12, "The depot holds grain.")
    # From `transformers`, which benchmarks/model_speed.py compares on many pairs.
    assert answer.margin == pytest.approx(7.3117, abs=tolerance)


def test_other_languages_never_get_the_english_model():
    assert judge_for("english", ["en", "de"]).origin == catalog.MULTILINGUAL
    source = "Die Fähre fährt jeden Morgen zweimal über den Fluss. Fahrkarten werden an Bord verkauft."
    summary = "Fahrkarten kann man an Bord kaufen. Die Fähre ist im letzten Winter gesunken."
    assert [each == "supported" for each in verdicts(summary, source)] == [True, False]


def test_a_copy_of_the_model_in_a_folder_gives_the_same_answers(tmp_path, monkeypatch):
    expected = gistline.check("The ferry had its best year.", REPORT)
    monkeypatch.setenv("GISTLINE_CACHE", str(tmp_path))
    assert (
        gistline.check("The ferry had its best year.", REPORT, model=catalog.fetch(catalog.ENGLISH))
        == expected
    )


def test_a_damaged_compiled_model_repairs_itself_offline(tmp_path, monkeypatch):
    catalog.fetch(catalog.ENGLISH)
    monkeypatch.setenv("GISTLINE_CACHE", str(tmp_path))
    folder = Judge(catalog.ENGLISH).prepare(download=False)
    with (folder / "weights.bin").open("r+b") as weights:
        weights.seek(1 << 20)
        weights.write(b"rot")
    assert not compiled.is_intact(folder)
    assert compiled.is_intact(Judge(catalog.ENGLISH).prepare(download=False))


@pytest.mark.parametrize(
    ("files", "cause"),
    [({}, "has no config.json"), (dict.fromkeys(compiled.ORIGINAL_FILES, "{}"), "not a DeBERTa")],
)
def test_a_folder_that_is_no_model(tmp_path, files, cause):
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    with pytest.raises(gistline.ModelUnavailableError, match=cause):
        gistline.check("A claim.", "Its source.", model=tmp_path)


def test_a_name_that_a_transcript_spells_by_ear_passes():
    said = [
        "We have worked with laser fish for years.",
        "They want more office space.",
        "Thank you.",
        "Agreed.",
    ]
    summary, transcript = (
        "The staff have worked with Laserfiche for years.",
        "".join(f"Ana: {line}\n" for line in said),
    )
    assert gistline.check(summary, transcript).claims[0].verdict == "supported"


@pytest.mark.parametrize("model", [catalog.ENGLISH, catalog.MULTILINGUAL], ids=["english", "multilingual"])
def test_the_small_tokenizer_cuts_as_the_published_one(model):
    path = catalog.fetch(model) / "tokenizer.json"
    ours, theirs = Vocabulary(path), Tokenizer.from_file(str(path))
    for text in (REPORT[:1500], "", " Ünï ﬁne  渡轮 🎉\U000f0000\U000f0001 x" + "ab" * 40):
        expected = theirs.encode(text, add_special_tokens=False)
        assert ours.encode(text) == (expected.ids, expected.offsets)
    assert ours.ids["[SEP]"] not in ours.encode("So [SEP] it is.")[0]


def test_a_missing_name_that_the_model_doubts_too_is_unsupported():
    claim = "The ferry was built at Gainesville by a shipwright and his daughter."
    assert verdicts(claim) == ["unsupported"]


def test_an_invention_is_never_supported_and_a_plain_one_draws_a_warning():
    vague = "The company is committed to sustainability and innovation. Tickets can be bought online."
    plain = "The ferry was repainted in blue. The board plans to sell the company to a private investor."
    assert "supported" not in verdicts(vague)
    assert verdicts(plain) == ["unsupported"] * 2
