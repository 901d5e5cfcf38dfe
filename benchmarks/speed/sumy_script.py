"""What a user of sumy would write. Punkt runs untrained, which needs no download and only saves sumy time."""

import sys
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words


class Tokenizer:
    to_sentences = PunktSentenceTokenizer().tokenize

    def to_words(self, sentence: str) -> list[str]:
        return [word for word in NLTKWordTokenizer().tokenize(sentence) if word.isalpha()]


def summarize(text: str, count: int = 5) -> list[str]:
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return [*map(str, summarizer(PlaintextParser.from_string(text, Tokenizer()).document, count))]


if __name__ == "__main__":
    print(*summarize(Path(sys.argv[1]).read_text("utf-8")))
