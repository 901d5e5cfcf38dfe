"""PageRank on an undirected graph, as a symmetric linear system.

With edge weights W and degrees D, the scores are D·x where (D − d·W)x = (1 − d)·prior. That matrix is
positive definite, so conjugate gradients needs a third of the sweeps of power iteration.
"""

import numpy as np

cdef enum:
    MOST_STEPS = 1000

cdef double TOLERANCE = 5e-7


cdef class Graph:
    """Whatever can multiply a vector by symmetric edge weights."""

    cdef readonly int size
    cdef object order  # the nodes, as vectors list them

    cdef void multiply(self, const double[::1] vector, double[::1] out) noexcept nogil:
        pass


cdef class SharedTerms(Graph):
    """The edges A·Aᵀ less its diagonal, never formed: a product costs two passes over A."""

    cdef int[::1] starts, terms
    cdef double[::1] values, diagonal, totals

    def __init__(self, const int[::1] starts, const int[::1] terms, const double[::1] values, int width):
        cdef int place, row, at, count = 0
        cdef int[::1] holders = np.zeros(width, np.int32)
        self.size = starts.shape[0] - 1
        sizes = np.zeros(self.size, np.uint8)
        cdef unsigned char[::1] shared = sizes
        self.starts, self.terms = np.zeros(self.size + 1, np.int32), np.empty(terms.shape[0] + 1, np.int32)
        self.values, self.totals = np.empty(terms.shape[0] + 1), np.empty(width)
        self.diagonal = np.zeros(self.size)
        for at in range(terms.shape[0]):
            holders[terms[at]] += 1
        for row in range(self.size):
            for at in range(starts[row], starts[row + 1]):
                shared[row] += holders[terms[at]] > 1
        # Rows are so short that a mispredicted loop end would cost more than the row: keep equals together.
        self.order = np.argsort(sizes, kind="stable").astype(np.int32)
        cdef int[::1] order = self.order
        with nogil:
            for place in range(self.size):
                for at in range(starts[order[place]], starts[order[place] + 1]):
                    self.terms[count], self.values[count] = terms[at], values[at]
                    # A term of one sentence makes no edge. Dropping it gives a loner a degree of exactly 0.
                    count += holders[terms[at]] > 1
                self.starts[place + 1] = count
            for place in range(self.size):
                for at in range(self.starts[place], self.starts[place + 1]):
                    self.diagonal[place] += self.values[at] * self.values[at]

    cdef void multiply(self, const double[::1] vector, double[::1] out) noexcept nogil:
        cdef Py_ssize_t place, at
        cdef int[::1] starts = self.starts, terms = self.terms
        cdef double[::1] values = self.values, diagonal = self.diagonal, totals = self.totals
        cdef double own, total
        totals[:] = 0
        for place in range(self.size):
            own = vector[place]
            for at in range(starts[place], starts[place + 1]):
                totals[terms[at]] += values[at] * own
        for place in range(self.size):
            total = -diagonal[place] * vector[place]
            for at in range(starts[place], starts[place + 1]):
                total += values[at] * totals[terms[at]]
            out[place] = total


cdef class Edges(Graph):
    """Edge weights in compressed sparse rows."""

    cdef const int[::1] starts, targets
    cdef const double[::1] weights

    def __init__(self, const int[::1] starts, const int[::1] targets, const double[::1] weights):
        self.size, self.starts, self.targets, self.weights = starts.shape[0] - 1, starts, targets, weights
        self.order = np.arange(self.size)

    cdef void multiply(self, const double[::1] vector, double[::1] out) noexcept nogil:
        cdef int row, at
        for row in range(self.size):
            out[row] = 0
            for at in range(self.starts[row], self.starts[row + 1]):
                out[row] += self.weights[at] * vector[self.targets[at]]


def pagerank(Graph graph, priors, double damping):
    """Scores that sum to 1. A node without edges hands its share back according to the prior."""
    cdef const double[::1] prior = priors.take(graph.order)
    work = np.zeros((6, graph.size))
    cdef double[::1] degree = work[0], inverse = work[1], x = work[2]
    cdef double[::1] residual = work[3], direction = work[4], product = work[5]
    cdef int node, size = graph.size
    cdef double mass = 0, volume = 0, error = 0, goal, previous, curvature, stride
    with nogil:
        direction[:] = 1
        graph.multiply(direction, degree)
        for node in range(size):
            mass += prior[node] * (degree[node] > 0)
            volume += degree[node]
        # Starting from scores in proportion to degree settles the slowest component at once.
        for node in range(size):
            if degree[node] > 0:
                inverse[node], x[node] = 1 / degree[node], mass / volume
                residual[node] = (1 - damping) * (prior[node] - degree[node] * x[node])
            direction[node] = residual[node] * inverse[node]
            error += residual[node] * direction[node]
        # Scores shrink as the graph grows, so a large one gives the same absolute error sooner.
        goal = (TOLERANCE * (1 - damping) * mass) ** 2 / volume * min(size, 1000) if volume > 0 else 0
        for _ in range(MOST_STEPS):
            if error <= goal:
                break
            graph.multiply(direction, product)
            curvature = 0
            for node in range(size):
                product[node] = degree[node] * direction[node] - damping * product[node]
                curvature += direction[node] * product[node]
            stride, previous, error = error / curvature, error, 0
            for node in range(size):
                x[node] += stride * direction[node]
                residual[node] -= stride * product[node]
                error += residual[node] * residual[node] * inverse[node]
            stride = error / previous
            for node in range(size):
                direction[node] = residual[node] * inverse[node] + stride * direction[node]
        for node in range(size):
            x[node] = degree[node] * x[node] if degree[node] > 0 else (1 - damping) * prior[node]
    scores = np.empty(size)
    scores[graph.order] = work[2] / work[2].sum()
    return scores
