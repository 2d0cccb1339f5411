"""Where a chain ends, by solving its equations exactly."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from sawbones import limits
from sawbones.engine.branches import Odds
from sawbones.engine.budget import TooBig

Rows = Mapping[int, Odds[int]]
Flow = dict[int, Fraction]

SMALL = 16
"""Up to this many equations take less time to solve than python-flint takes to import."""


class Solver:
    """Solves one tangle of states at a time, so that a chain with no way back costs little.

    `rows` leaves out the states in which the story is over.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.tangles = list(_tangles(rows))[::-1]
        if any(len(tangle) > limits.EXACT_TANGLE for tangle in self.tangles):
            raise TooBig

    def settle(self, start: Flow) -> tuple[Flow, Flow]:
        """Where `start` comes to rest, and the mean number of visits to each state on the way.

        What enters a tangle with no way out rests where it enters.
        """
        flow, visits = defaultdict(Fraction, start), Flow()
        for tangle in self.tangles:
            inside = set(tangle)
            exits = [
                (state, target, share)
                for state in tangle
                for target, share in self.rows[state][0]
                if target not in inside
            ]
            if not exits:
                continue
            turns = self._turns(tangle, [flow.pop(state, Fraction(0)) for state in tangle])
            for state, target, share in exits:
                flow[target] += turns[state] * share
            visits |= {state: turns[state] * self.rows[state][1] for state in tangle}
        return {state: share for state, share in flow.items() if share}, visits

    def _turns(self, tangle: list[int], arriving: list[Fraction]) -> Flow:
        """Each state's visits over its row's total, which keeps the equations in whole numbers."""
        place = {state: index for index, state in enumerate(tangle)}
        matrix = [[0] * len(tangle) for _ in tangle]
        for state, column in place.items():
            row, total = self.rows[state]
            matrix[column][column] = total
            for target, share in row:
                if target in place:
                    matrix[place[target]][column] -= share
        solve = _eliminate if len(tangle) <= SMALL else _flint
        return dict(zip(tangle, solve(matrix, arriving), strict=True))


def _eliminate(matrix: list[list[int]], values: list[Fraction]) -> list[Fraction]:
    # The tangle has a way out, so no pivot is ever zero.
    rows = [[*map(Fraction, row), value] for row, value in zip(matrix, values, strict=True)]
    for index, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot and row[index]:
                factor = row[index] / pivot[index]
                row[:] = [a - factor * b if b else a for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[index] for index, row in enumerate(rows)]


def _flint(matrix: list[list[int]], values: list[Fraction]) -> list[Fraction]:
    from flint import fmpq, fmpq_mat, fmpz_mat

    column = fmpq_mat([[fmpq(value.numerator, value.denominator)] for value in values])
    solution = fmpq_mat(fmpz_mat(matrix)).solve(column)
    return [Fraction(int(value.p), int(value.q)) for value in solution.entries()]


def _tangles(rows: Rows) -> Iterator[list[int]]:
    """Sets of states that can all reach each other, the last to be reached first (Tarjan)."""
    lowest: dict[int, int] = {}
    stack: list[int] = []
    finished = len(rows)
    for root in rows:
        if root in lowest:
            continue
        path = [(root, 0, iter(rows[root][0]))]
        lowest[root] = 0
        stack.append(root)
        while path:
            state, depth, targets = path[-1]
            for target, _ in targets:
                if target not in rows:
                    continue
                if target not in lowest:
                    lowest[target] = len(stack)
                    path.append((target, len(stack), iter(rows[target][0])))
                    stack.append(target)
                    break
                lowest[state] = min(lowest[state], lowest[target])
            else:
                path.pop()
                if lowest[state] < depth:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[state])
                    continue
                lowest.update(dict.fromkeys(stack[depth:], finished))
                yield stack[depth:]
                del stack[depth:]
