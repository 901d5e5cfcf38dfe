"""Budgeted maximum coverage. Weights are integers, so a change and its undoing cancel exactly."""

import numpy as np

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy


cdef class Cover:
    """A choice of rows, with what each other row would add to it."""

    cdef const int[::1] starts, terms, column_starts, holders, costs
    cdef const int64_t[::1] weights
    cdef int64_t[::1] gains
    cdef int[::1] times_covered, picks, saved, journal
    cdef uint8_t[::1] picked
    cdef int count
    cdef int64_t spent, work
    cdef readonly int64_t value

    def __init__(self, matrix, const int64_t[::1] weights, const int[::1] costs):
        cdef int row, at, size = costs.shape[0]
        self.starts, self.terms, self.weights, self.costs = matrix.starts, matrix.terms, weights, costs
        self.column_starts, self.holders = matrix.columns
        self.gains, self.picked = np.zeros(size, np.int64), np.zeros(size, np.uint8)
        self.times_covered = np.zeros(weights.shape[0], np.int32)
        self.picks, self.saved = np.empty((2, size), np.int32)
        self.journal = np.empty(2 * size + 2, np.int32)  # a row leaves and joins at most once in an exchange
        for row in range(size):
            for at in range(self.starts[row], self.starts[row + 1]):
                self.gains[row] += weights[self.terms[at]]

    cdef void toggle(self, int row) noexcept nogil:
        """Picks a row, or puts it back."""
        cdef int at, holder, term, sign = -1 if self.picked[row] else 1
        self.picked[row] = sign > 0
        self.spent += sign * self.costs[row]
        if sign > 0:
            self.picks[self.count] = row
        else:
            at = self.count - 1
            while self.picks[at] != row:
                at -= 1
            self.picks[at] = self.picks[self.count - 1]
        self.count += sign
        for at in range(self.starts[row], self.starts[row + 1]):
            term = self.terms[at]
            self.times_covered[term] += sign
            if self.times_covered[term] == (sign > 0):
                self.value += sign * self.weights[term]
                self.work += self.column_starts[term + 1] - self.column_starts[term]
                for holder in range(self.column_starts[term], self.column_starts[term + 1]):
                    self.gains[self.holders[holder]] -= sign * self.weights[term]

    cdef int best_affordable(self, int64_t budget) noexcept nogil:
        """The row with the most gain for its cost among those that fit, or -1."""
        cdef int row, best = -1, best_cost = 1
        cdef int64_t best_gain = 0, room = budget - self.spent
        self.work += self.costs.shape[0]
        for row in range(self.costs.shape[0]):
            if (self.gains[row] * best_cost > best_gain * self.costs[row]) & (self.costs[row] <= room):
                best, best_gain, best_cost = row, self.gains[row], self.costs[row]
        return best

    cdef int least_missed(self, int spared) noexcept nogil:
        """The pick whose removal loses least for its cost."""
        cdef int index, row, at, worst = -1
        cdef int64_t loss, worst_loss = 0
        for index in range(self.count):
            row, loss = self.picks[index], 0
            self.work += self.starts[row + 1] - self.starts[row]
            for at in range(self.starts[row], self.starts[row + 1]):
                loss += self.weights[self.terms[at]] * (self.times_covered[self.terms[at]] == 1)
            if row != spared and (worst < 0 or loss * self.costs[worst] < worst_loss * self.costs[row]):
                worst, worst_loss = row, loss
        return worst

    cdef bint try_exchange(self, int incoming, int outgoing, int64_t budget) noexcept nogil:
        """Forces one row in and one pick out, repairs the budget greedily, and keeps only a gain."""
        cdef int row, count = self.count, steps = 2
        cdef int64_t before = self.value
        memcpy(&self.saved[0], &self.picks[0], count * sizeof(int))
        self.journal[0], self.journal[1] = outgoing, incoming
        self.toggle(outgoing)
        self.toggle(incoming)
        while True:
            row = self.least_missed(incoming) if self.spent > budget else self.best_affordable(budget)
            if row < 0:
                break
            self.toggle(row)
            self.journal[steps] = row
            steps += 1
        if self.value > before:
            return True
        while steps:
            steps -= 1
            self.toggle(self.journal[steps])
        memcpy(&self.picks[0], &self.saved[0], count * sizeof(int))
        return False

    def reset(self, const int[::1] rows):
        """Makes these rows the choice."""
        cdef int index
        while self.count:
            self.toggle(self.picks[self.count - 1])
        for index in range(rows.shape[0]):
            self.toggle(rows[index])

    def fill(self, int64_t budget):
        """The affordable-only greedy. Returns the rows that it added and what each gained."""
        cdef int row
        rows, gains = [], []
        while (row := self.best_affordable(budget)) >= 0:
            rows.append(row)
            gains.append(self.gains[row])
            self.toggle(row)
        return np.array(rows, np.int32), np.array(gains, np.int64)

    def improve(self, int64_t budget, const int[::1] candidates, int64_t effort):
        """Exchanges picks for candidates until none helps, or `effort` steps of work are spent."""
        cdef int turn = 0, idle = 0, index, row
        effort += self.work
        with nogil:
            while idle < candidates.shape[0] and self.work < effort:
                row = candidates[turn]
                turn, idle = (turn + 1) % candidates.shape[0], idle + 1
                if self.picked[row] or self.costs[row] > budget:
                    continue
                for index in range(self.count):
                    if self.work >= effort:
                        break
                    if self.try_exchange(row, self.picks[index], budget):
                        idle = 0
                        break

    def choice(self):
        """The picked rows, in order."""
        return np.flatnonzero(self.picked).astype(np.int32)


def knapsack(const int64_t[::1] profits, const int[::1] costs, int budget):
    """Flags the most profitable items within the budget, by a table of items and costs."""
    cdef int64_t[::1] best = np.zeros(budget + 1, np.int64)
    cdef uint8_t[:, ::1] taken = np.zeros((profits.shape[0], budget + 1), np.uint8)
    flags = np.zeros(profits.shape[0], np.bool_)
    cdef uint8_t[::1] out = flags.view(np.uint8)
    cdef int item, room
    with nogil:
        for item in range(profits.shape[0]):
            for room in range(budget, costs[item] - 1, -1):
                if best[room - costs[item]] + profits[item] > best[room]:
                    best[room], taken[item, room] = best[room - costs[item]] + profits[item], True
        room = budget
        for item in range(profits.shape[0] - 1, -1, -1):
            out[item] = taken[item, room]
            room -= costs[item] * out[item]
    return flags
