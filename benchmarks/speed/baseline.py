"""The speed baseline: the fastest LexRank that stock libraries make.

A Rust sentence splitter, scikit-learn's TF-IDF and a matrix-free power iteration, all linear in the text.
"""

import numpy as np
import sentencex
from sklearn.feature_extraction.text import TfidfVectorizer


def summarize(text: str, count: int = 5) -> list[str]:
    """The `count` most central sentences, in order."""
    sentences = [sentence for sentence in sentencex.segment("en", text) if sentence.strip()]
    terms = TfidfVectorizer(stop_words="english").fit_transform(sentences)
    transposed = terms.T.tocsr()
    self_similarity = (terms.getnnz(axis=1) > 0).astype(float)
    size = len(sentences)

    def votes(weights: np.ndarray) -> np.ndarray:
        return terms @ (transposed @ weights) - self_similarity * weights

    degree = np.maximum(votes(np.ones(size)), 1e-9)
    score = np.full(size, 1 / size)
    for _ in range(100):
        score, previous = 0.15 / size + 0.85 * votes(score / degree), score
        if np.abs(score - previous).sum() < 1e-6:
            break
    return [sentences[index] for index in sorted(np.argsort(-score)[:count])]
