import itertools
import string

import nltk
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import gistline
from gistline.scoring import weights
from gistline.scoring.term_weights import SCHEMES
from gistline.text.language import language_named
from gistline.text.parsed import ParsedText
from tests.samples import REPORT

OWLS = "Granite lasts. Owls hunt mice at night. Mice fear owls, and owls hunt well. Rain fell."


def summary(text, **options):
    return gistline.summarize(text, **{"format": "markdown"} | options).text


@pytest.mark.parametrize("method", ["frequency", "tfidf", "centroid", "luhn", "lsa", "sumbasic", "kl"])
def test_a_counting_method_finds_the_topic(method):
    assert "hunt" in summary(OWLS, sentences=1, method=method)


def test_positional_methods():
    assert (
        summary("# A\nOne here. Two here.\n\nThree here. Four.", sentences=2, method="paragraphs")
        == "One here. Three here."
    )
    assert summary("# A\n### Deep\nText.\n## B\nMore.", method="headings") == "A\nDeep\nB"
    assert summary("# A\n### Deep\nText.\n## B\nMore.", method="headings", sentences=2) == "A\nB"
    with pytest.raises(gistline.GistlineError, match="no headings"):
        summary("Text.", method="headings")


@pytest.mark.parametrize("terms", ["bigrams", "unigrams"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_each_scheme(scheme, terms):
    options = {"method": "coverage", "scheme": scheme, "terms": terms}
    assert "hunt" in summary([OWLS, "Snow came. Owls hunt."], sentences=1, scale=True, **options)
    assert 40 < len(summary(REPORT, words=60, **options).split()) <= 60
    assert summary("It was not so.", **options) == "It was not so."


def test_own_sentences_terms_and_weights_with_the_exact_solver():
    def clauses(text):
        return [(0, 3), (4, 9), (10, len(text))]

    options = {"segmenter": clauses, "terms": str.split, "term_weights": {"a": 3, "c": 4, "f": 3}}
    assert summary("a b c d e f g", words=4, method="coverage", exact=True, **options) == "a b\nf g"


def test_own_vectors():
    vectors = np.array([[1, 1], [1, 0], [0, 1], [-1, -1]])
    assert summary(OWLS, sentences=1, method="lexrank", vectors=lambda texts: vectors) == "Granite lasts."


def test_a_background_corpus():
    assert "hunt" not in summary(OWLS, sentences=1, method="tfidf", background=[OWLS[15:75]] * 9)


def test_punkt_uses_installed_data_or_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    options = {"sentences": 1, "method": "lead", "segmenter": "punkt", "language": "en"}
    with pytest.raises(gistline.GistlineError, match=r"nltk\.downloader punkt_tab"):
        summary(OWLS, **options)
    (folder := tmp_path / "tokenizers/punkt_tab/english").mkdir(parents=True)
    for name in ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab"):
        (folder / name).touch()
    assert summary("Ask **Dr.** Vane.", **options) == "Ask Dr."  # this empty model knows no abbreviation


@pytest.mark.parametrize(
    "unreadable",
    [
        "This is because the electric ferry carries passengers to the island.",
        "Figure 2: The electric ferry carries passengers to the island.",
        "The electric ferry carries these passengers to the island:",
        "Electric ferry passengers and island fares",
    ],
)
def test_the_default_passes_over_what_cannot_stand_alone(unreadable):
    assert unreadable not in summary(f"{unreadable}\n\n{REPORT}", words=150)


def test_the_default_finds_what_a_document_is_about():
    assert "184,300 passengers" in summary(REPORT)
    assert "ferry" in " ".join(each.text for each in gistline.keywords(REPORT, 5, format="markdown"))


LANGUAGES = {
    "ar": [
        "هطل المطر أمس.",
        "تنقل العبارة الركاب إلى الجزيرة.",
        "ينتظر الركاب العبارة صباحا.",
        "الجزيرة صغيرة جدا.",
    ],
    "zh": ["昨天下雨了。", "渡轮把乘客送到小岛。", "乘客早上等待渡轮。", "那座小岛很安静。"],
    "cs": [
        "Včera pršelo.",
        "Trajekt vozí cestující na ostrov.",
        "Cestující čekají na trajekty.",
        "Ostrovy jsou malé.",
    ],
    "en": [
        "It rained.",
        "The ferry takes passengers to the island.",
        "A passenger awaits ferries.",
        "Islands are small.",
    ],
    "fr": [
        "Il a plu.",
        "Le bateau mène les passagers au village.",
        "Un passager attend des bateaux.",
        "Les villages dorment.",
    ],
    "de": [
        "Es regnete.",
        "Die Fähre bringt Gäste zur Insel.",
        "Auf Fähren warten die Gäste.",
        "Die Inseln sind klein.",
    ],
    "el": [
        "Χθες έβρεξε.",
        "Το πλοίο πάει επιβάτες στο νησί.",
        "Οι επιβάτες περιμένουν πλοία.",
        "Το νησί είναι μικρό.",
    ],
    "he": ["אתמול ירד גשם.", "המעבורת מסיעה נוסעים אל הכפר.", "נוסעים רואים את המעבורת.", "הכפר קטן מאוד."],
    "hi": ["कल बारिश हुई।", "नाव यात्रियों को द्वीप ले जाती है।", "यात्री नाव की प्रतीक्षा करते हैं।", "द्वीप छोटा है।"],
    "ja": ["昨日は雨だった。", "連絡船が乗客を離島へ運ぶ。", "乗客は連絡船を待つ。", "離島は静かだ。"],
    "ro": [
        "Ieri a plouat.",
        "Bacul duce pasagerii pe insulă.",
        "Pasagerii așteaptă bacul.",
        "Insula este mică.",
    ],
    "es": [
        "Ayer llovió.",
        "El barco lleva pasajeros a la isla.",
        "Un pasajero espera los barcos.",
        "La isla es pequeña.",
    ],
    "th": [
        "เมื่อวานนี้ฝนตกหนักทั้งวันจนน้ำท่วมถนนหลายสายในเมืองหลวง",
        "เรือข้ามฟากพาผู้โดยสารจากท่าเรือไปยังเกาะเล็กกลางทะเลทุกเช้า",
        "ผู้โดยสารจำนวนมากยืนรอเรือข้ามฟากอยู่ที่ท่าเรือตั้งแต่เช้ามืด",
        "เกาะเล็กกลางทะเลแห่งนี้เงียบสงบและสวยงามมากในช่วงฤดูร้อน",
    ],
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_is_detected_split_and_ranked(code):
    text = ("" if code in ("ja", "zh") else " ").join(LANGUAGES[code])
    assert gistline.Document(text).language == code
    assert [each.text for each in gistline.sentences(text)] == LANGUAGES[code]
    assert summary(text, sentences=1, method="textrank") == LANGUAGES[code][1]
    assert summary(text, sentences=1) in LANGUAGES[code]
    assert gistline.rouge(text, text)["rouge2"].f1 == 1


texts = st.lists(st.sampled_from([*REPORT.split()[:40], "Éclair's", "dying", "news"]), max_size=30).map(
    " ".join
)


@given(texts, texts)
def test_rouge_agrees_with_rouge_score(candidate, reference):
    expected = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True).score(reference, candidate)
    for name, score in gistline.rouge(candidate, reference, "en").items():
        assert score == pytest.approx(tuple(expected[name]))


def test_rouge_with_several_references_and_a_limit():
    assert gistline.rouge("owls hunt mice", ["owls hunt", "cats hunt"], "en", words=2)["rouge1"] == (
        0.75,
        0.75,
        0.75,
    )


def test_no_english_word_that_has_another_stem_goes_unstemmed():
    roots = ("nation", "abandon", "geolog", "generali", "s", "")
    suffixes = ["".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=3)]
    english = language_named("en")
    words = [root + suffix for root in roots for suffix in suffixes] + [*string.ascii_lowercase]
    words = [word for word in words if word not in english.stop_words]
    parsed = ParsedText.parse(" ".join(words), "text", "en")
    assert parsed.segments.tokens.tolist() == [*map(parsed.lexicon.find, english.stems(words))]


def test_the_trees_give_what_walking_them_does():
    forest, chance = weights.load(None).terms, np.random.default_rng(0)
    table = np.zeros((forest.features.max() + 1, 300), np.float32)
    for feature in np.unique(forest.features):
        table[feature] = chance.choice(forest.cuts[forest.features == feature], 300)
    sums = np.zeros(300)
    for features, cuts, leaves in zip(forest.features, forest.cuts, forest.leaves, strict=True):
        nodes = np.zeros(300, np.intp)
        while nodes[0] < len(cuts):
            nodes = 2 * nodes + 1 + (table[features[nodes], np.arange(300)] > cuts[nodes])
        sums += leaves[nodes - len(cuts)]
    assert np.allclose(forest.chances(table), 1 / (1 + np.exp(-sums)))


def test_a_budget_in_sentences_does_not_favour_the_longest():
    def mean_length(summary):
        return len(summary.text.split()) / len(summary.sentences)

    by_count, by_words = (
        gistline.summarize(REPORT, format="markdown", **each) for each in ({"sentences": 5}, {"words": 80})
    )
    assert len(by_count.sentences) == 5
    assert mean_length(by_count) < 1.4 * mean_length(by_words)
