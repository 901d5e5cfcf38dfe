"""What depends on a text's language: detecting it, stop words, stems and sentence rules."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from string import ascii_lowercase

import eldc
import numpy as np
import Stemmer
from numpy.typing import NDArray

from gistline.errors import GistlineError
from gistline.text._boundaries import Splitter
from gistline.text._words import Numbering
from gistline.text.abbreviations import DOTTED_ORDINALS, abbreviations_of

# Function words only: the stock English lists also drop words like "fire", "system" and "research".
_ENGLISH_STOP_WORDS = """
a about above after again against all almost along already also although always am among an and another any
anyone anything are aren't around as at be because been before being below between both but by can can't
cannot could couldn't did didn't do does doesn't doing don't down during each either else even ever every
everyone everything few for from further had hadn't has hasn't have haven't having he he'd he'll he's her here
here's hers herself him himself his how however i i'd i'll i'm i've if in indeed instead into is isn't it it's
its itself just least less let's many may me meanwhile might more moreover most much must my myself neither
never no nobody none nor not nothing now of off often oh ok okay on once only onto or other others otherwise
our ours ourselves out over own per perhaps quite rather same shall she she'd she'll she's should shouldn't
since so some someone something still such than that that's the their theirs them themselves then there
there's therefore these they they'd they'll they're they've this those though through thus to too toward
towards uh um under unless until up upon us very via was wasn't we we'd we'll we're we've were weren't what
what's whatever when where whereas whether which while who who's whom whose why will with within without won't
would wouldn't yeah yes yet you you'd you'll you're you've your yours yourself yourselves
"""
# Stemming is a third of all the work, and leaves any English word that ends otherwise as it is.
_ENGLISH_ENDINGS = re.compile("[a-z][eilsy]|ed|ng|[eo]r|on|sm|ic|[ns]t")
_OWN_STOPS = {"el": ";", "th": " "}
_ENGLISH_MARGIN = 0.9
_GROUPING_COMMA = re.compile(r",(?=\d{3})")

eldc.init()
_detector = eldc.instance()
_detector.set_scores(5)


@dataclass(frozen=True, eq=False)
class Language:
    """The resources of one language. Get one from `language_named`."""

    code: str
    stop_words: frozenset[str]
    numbered_stop_words: Numbering
    splitter: Splitter
    stemmer: Stemmer.Stemmer | None
    stemmable: NDArray[np.uint8]  # by a word's last two letters, a to z: whether its stem may differ

    def stems(self, words: list[str]) -> list[str]:
        """Stems normalized words; in a language without a stemmer, a word is its own stem."""
        return self.stemmer.stemWords(words) if self.stemmer else words


def normalize(text: str) -> str:
    """Folds case, accents' encodings, apostrophes and digit grouping. Spaces stay as many as they were."""
    text = text.replace("’", "'")
    if not unicodedata.is_normalized("NFKC", text):
        text = " ".join(unicodedata.normalize("NFKC", word).replace(" ", "") for word in text.split(" "))
    return _GROUPING_COMMA.sub("", text.casefold())


@cache
def language_named(name: str) -> Language:
    """The language with this ISO 639-1 code. A region, as in `pt-BR`, is ignored."""
    code = re.split("[-_]", name.lower())[0]
    if code == "en":
        stop_words = frozenset(_ENGLISH_STOP_WORDS.split())
    else:
        import stopwordsiso  # reads every language's list on import

        if code not in eldc.LANGUAGES and not stopwordsiso.has_lang(code):
            raise GistlineError(f"unknown language {name!r}; use a two-letter code such as en or de")
        stop_words = frozenset(map(normalize, stopwordsiso.stopwords(code)))
    try:
        stemmer = Stemmer.Stemmer(code, 0)  # no cache: a lexicon stems each word once
    except KeyError:
        stemmer = None
    splitter = Splitter(
        abbreviations_of(code), stop_words, code in DOTTED_ORDINALS, _OWN_STOPS.get(code, ".")
    )
    stemmable = [
        [code != "en" or bool(_ENGLISH_ENDINGS.match(first + last)) for last in ascii_lowercase]
        for first in ascii_lowercase
    ]
    return Language(code, stop_words, Numbering(stop_words), splitter, stemmer, np.array(stemmable, np.uint8))


@lru_cache(maxsize=32)
def detect_language(sample: str) -> Language:
    """The language of some prose. Short or technical text is often a close call, which English wins."""
    details = _detector.detect_details(unicodedata.normalize("NFC", sample.encode(errors="replace").decode()))
    best = details.scores.get(details.language, 0.0)
    unsure = not details.reliable and sample.isascii()
    if not best or unsure or details.scores.get("en", 0.0) >= _ENGLISH_MARGIN * best:
        return language_named("en")
    return language_named(details.language)
