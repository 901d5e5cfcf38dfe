"""How well each sentence answers a query."""

from gistline.scoring.vectors import inverse_frequencies
from gistline.text.arrays import Floats
from gistline.text.excerpt import Excerpt


def query_relevance(excerpt: Excerpt, query: str | None) -> Floats | None:
    """The rarity of the query's words in each sentence, 1 for the best. None if nothing matches."""
    if not query:
        return None
    counts = excerpt.word_counts
    weights = excerpt.term_flags(query) * inverse_frequencies(counts) ** 2
    matched = counts.row_sums(weights.take(counts.terms))
    return matched / matched.max() if matched.any() else None
