"""How central each sentence is in the graph of similarities."""

import numpy as np

from gistline.errors import GistlineError
from gistline.scoring import _pagerank
from gistline.text.arrays import Floats
from gistline.text.matrix import Matrix

DAMPING = 0.85
_SIMILARITIES_AT_ONCE = 4_000_000
_MOST_EDGES = 50_000_000


def centrality(
    vectors: Matrix, damping: float = DAMPING, threshold: float = 0.0, prior: Floats | None = None
) -> Floats:
    """PageRank, in time and memory linear in the text unless a threshold calls for explicit edges."""
    if not len(vectors):
        return np.empty(0)
    graph = (
        _edges_above(vectors, threshold)
        if threshold
        else _pagerank.SharedTerms(vectors.starts, vectors.terms, vectors.values, vectors.width)
    )
    return _pagerank.pagerank(graph, np.ones(len(vectors)) if prior is None else prior, damping)


def _edges_above(vectors: Matrix, threshold: float) -> _pagerank.Edges:
    from scipy import sparse  # slow to import

    size = len(vectors)
    rows = vectors.to_scipy()
    columns = rows.T.tocsr()
    step = max(1, _SIMILARITIES_AT_ONCE // size)
    parts, count = [], 0
    for first in range(0, size, step):
        # Only the upper triangle, mirrored below, so that rounding cannot leave an edge one-way.
        part = sparse.triu(rows[first : first + step] @ columns, first + 1, format="csr")
        part.data[part.data < threshold] = 0
        part.eliminate_zeros()
        parts.append(part)
        count += 2 * part.nnz
        if count > _MOST_EDGES:
            raise GistlineError(f"a threshold of {threshold} leaves too many edges; raise it, or set it to 0")
    upper = sparse.vstack(parts, format="csr")
    edges = (upper + upper.T).tocsr()
    return _pagerank.Edges(edges.indptr.astype(np.int32), edges.indices.astype(np.int32), edges.data)
