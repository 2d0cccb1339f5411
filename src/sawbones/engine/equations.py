"""Linear equations in whole numbers."""

from collections.abc import Callable
from functools import partial

Equation = dict[int, int]
"""The coefficient of each unknown that has one."""
Scaled = tuple[list[int], int]
"""Numerators, and the denominator that they share."""

SPARSE_WORK = 20_000
"""Past this many multiplications, python-flint is quicker, even with the time to import it."""


def solver(equations: list[Equation]) -> Callable[[list[int]], Scaled]:
    """Something that solves the equations for any right-hand side. No pivot may be zero."""
    sparse = Elimination(equations)
    return sparse.solve if sparse.work <= SPARSE_WORK else partial(_dense, equations)


class Elimination:
    """Bareiss's elimination, in which every division is exact, touching only what is not zero.

    The textbook rescales every row at every step. Here a row is rescaled only when it is used,
    by the pivots that it has missed, so a ladder costs a few multiplications for each step.
    """

    def __init__(self, equations: list[Equation]) -> None:
        self.rows = rows = [dict(equation) for equation in equations]
        self.steps: list[tuple[int, int, list[tuple[int, int, int]]]] = []
        self.work = 0
        holders: list[set[int]] = [set() for _ in rows]
        for index, row in enumerate(rows):
            for unknown in row:
                holders[unknown].add(index)
        scales, previous = [1] * len(rows), 1
        for index, row in enumerate(rows):
            if scales[index] != previous:
                rows[index] = row = {k: v * previous // scales[index] for k, v in row.items()}
            pivot, updates = row[index], []
            for other in [other for other in holders[index] if other > index]:
                old, scale = rows[other], scales[other]
                factor = old[index]
                rows[other] = {
                    k: (pivot * old.get(k, 0) - factor * row.get(k, 0)) // scale
                    for k in old.keys() | row.keys()
                    if k != index
                }
                for unknown in row:
                    holders[unknown].add(other)
                scales[other] = pivot
                updates.append((other, factor, scale))
                self.work += len(rows[other])
            if self.work > SPARSE_WORK:
                return
            self.steps.append((pivot, scales[index], updates))
            previous = pivot

    def solve(self, values: list[int]) -> Scaled:
        values, previous = list(values), 1
        for index, (pivot, scale, updates) in enumerate(self.steps):
            if scale != previous:
                values[index] = values[index] * previous // scale
            for other, factor, scale in updates:
                values[other] = (pivot * values[other] - factor * values[index]) // scale
            previous = pivot
        # The last pivot is the determinant, so every unknown times it is whole.
        for index in reversed(range(len(values))):
            row, rest = self.rows[index], values[index] * previous
            for unknown, coefficient in row.items():
                if unknown != index:
                    rest -= coefficient * values[unknown]
            values[index] = rest // row[index]
        return values, previous


def _dense(equations: list[Equation], values: list[int]) -> Scaled:
    from flint import fmpq_mat, fmpz_mat

    matrix = fmpz_mat([[row.get(k, 0) for k in range(len(equations))] for row in equations])
    solution = fmpq_mat(matrix).solve(fmpq_mat([[value] for value in values]))
    numerators, denominator = solution.numer_denom()
    return list(map(int, numerators.entries())), int(denominator)
