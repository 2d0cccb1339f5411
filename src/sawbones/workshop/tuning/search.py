"""Searching every table on a grid, in floating point. `tuner` verifies the winners exactly."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from sawbones import limits
from sawbones.asking.designs import Tuning
from sawbones.core.durations import DAY
from sawbones.errors import PastLimit
from sawbones.games.ladder.tables import Ladder, Row
from sawbones.workshop.tuning.targets import Column, Target

Array = NDArray[np.float64]
Rungs = list[tuple[Array, Array]]
"""Each rung's percents to recover and to aggravate, shaped to broadcast against the others."""

BLOCK = 100_000
"""Tables worked on at once: few enough to stay in the processor's cache."""
SPARE = 8
"""More are kept than asked for, in case rounding has misplaced a near tie."""
PRECISION = 1e7
FAR = 8192
"""More than any distance, so that in one number a miss always outranks it."""


def fates(rungs: Rungs, severity: int, with_days: bool) -> tuple[Array, Array]:
    """The chance of death and the mean checks from a severity; not a number if it may never end.

    Working upward, `up` is the chance of rising from a rung before healing, and `time` the mean
    checks until one or the other.
    """
    heals: Array | float = 1.0
    time: Array | float = 0.0
    climbs = []
    for index, (recover, aggravate) in enumerate(rungs, start=1):
        falls = recover * heals
        leaves = 1 / (aggravate + falls)
        time = (100 + recover * time) * leaves if with_days else time
        heals = falls * leaves if index < len(rungs) else heals
        climbs.append((aggravate * leaves, time))
    death, checks = climbs[-1]
    for up, time in reversed(climbs[severity - 1 : -1]):
        death, checks = up * death, (time + up * checks if with_days else checks)
    return death, np.asarray(checks)


class Search:
    def __init__(
        self, ladder: Ladder, targets: Sequence[Target], options: Tuning, within: float | None
    ) -> None:
        self.ladder, self.targets, self.mirror = ladder, targets, options.mirror
        step = options.step
        self.step, self.within, self.keep = step, within, options.top + SPARE
        # A mirror fixes the worst untreated row, which leaves one fewer to choose.
        self.axes = max(len(ladder.rungs) - 1, 1) if options.mirror else len(ladder.rungs)
        stays = range(0, 101, step) if options.constant_continue else [None]
        self.groups = [self._rows(stay) for stay in stays]
        self.shifts = range(step, 101, step) if options.shift else range(0)
        untreated = sum(len(rows) ** self.axes for rows in self.groups)
        treated = sum(len(rows) ** len(ladder.rungs) for rows in self.groups)
        self.size = untreated * len(self.shifts) if self.shifts else untreated + treated
        if self.size > limits.TUNE_TABLES:
            raise PastLimit(
                f"That is over {limits.TUNE_TABLES:,} tables. "
                "Use a larger step, or a constraint such as a constant Continue."
            )

    def shortlist(self) -> Iterator[tuple[Column, Column]]:
        """Untreated and treated columns, among which are the best tables."""
        for rows in self.groups:
            for shift in self.shifts:
                for column in self._best(rows, self.mirror, {False: 0, True: shift}):
                    yield column, tuple(shifted(row, shift) for row in column)
            if not self.shifts:
                # The columns do not affect each other, so each is searched alone.
                untreated = self._best(rows, self.mirror, {False: 0})
                yield from product(untreated, self._best(rows, False, {True: 0}))

    def _rows(self, stay: int | None) -> Array:
        percents = range(0, 101, self.step)
        pairs = [(r, a) for r in percents for a in percents if r + a <= 100]
        return np.array([pair for pair in pairs if stay in (None, 100 - sum(pair))], dtype=float)

    def _best(self, rows: Array, mirror: bool, cares: dict[bool, int]) -> set[Column]:
        """`cares` holds the columns to score, each with the share that is moved to make it."""
        count = len(self.ladder.rungs)
        options = [rows] * (self.axes if mirror else count)
        if mirror and count == 1:
            options = [rows[rows[:, 0] == rows[:, 1]]]
        rankings = [Leaders(self.keep) for _ in range(1 if self.within is None else 2)]
        for block in _blocks(options):
            rungs = block if len(block) == count else [*block, block[0][::-1]]
            with np.errstate(divide="ignore", invalid="ignore"):
                for leaders, keys in zip(rankings, self._keys(rungs, cares), strict=True):
                    leaders.consider(keys, rungs)
        return {column for leaders in rankings for _, column in leaders.best}

    def _keys(self, rungs: Rungs, cares: dict[bool, int]) -> list[Array]:
        """Each table's rank as one number; and again, with those within tolerance tied."""
        misses: list[Array] = []
        distance: Array = np.zeros(())
        for treated, shift in cares.items():
            column = [moved(recover, aggravate, shift) for recover, aggravate in rungs]
            wanted = [target for target in self.targets if target.treated == treated]
            misses += [self._miss(column, target) for target in wanted]
            if not wanted:
                # No miss, but still not a number if the column may never end.
                misses.append(fates(column, len(column), False)[0] * 0)
            for (recover, aggravate), rung in zip(column, self.ladder.rungs, strict=True):
                faces = rung.treated if treated else rung.untreated
                was = [100 * count / self.ladder.die for count in faces]
                now = recover, 100 - recover - aggravate, aggravate
                distance = distance + sum(abs(a - b) for a, b in zip(now, was, strict=True))
        keys = [np.rint(sum(misses[1:], misses[0]) * PRECISION) * FAR + distance]
        if self.within is not None:
            near = [miss <= self.within + 1e-9 for miss in np.broadcast_arrays(*misses)]
            keys.append(np.where(np.logical_and.reduce(near), distance, np.inf))
        return keys

    def _miss(self, column: Rungs, target: Target) -> Array:
        death, checks = fates(column, target.severity, target.measure == "days")
        if target.measure == "death":
            return np.abs(death - float(target.value)) * 100
        days = checks * (self.ladder.interval / DAY) + death * 0  # Keeps death's NaNs.
        return np.abs(days - float(target.value)) * float(target.scale)


def moved(recover: Array | int, aggravate: Array | int, share: int) -> tuple[Array, Array]:
    """The shift: a share of Aggravate, or all that there is, goes to Recover."""
    points: Array = np.minimum(aggravate, share)
    return recover + points, aggravate - points


def shifted(row: Row, share: int) -> Row:
    recover, aggravate = moved(row[0], row[2], share)
    return int(recover), row[1], int(aggravate)


def _blocks(options: list[Array]) -> Iterator[Rungs]:
    """Every choice of rows: the last few rungs on axes of their own, and the first few in turn."""
    inner = 1
    while inner < len(options) and prod(map(len, options[-inner - 1 :])) <= BLOCK:
        inner += 1
    inner = min(inner, 16)
    spread: Rungs = []
    for axis, rows in enumerate(options[-inner:]):
        shape = [-1 if each == axis else 1 for each in range(inner)]
        spread.append((rows[:, 0].reshape(shape), rows[:, 1].reshape(shape)))
    for fixed in product(*options[:-inner]):
        yield [(row[0], row[1]) for row in fixed] + spread


class Leaders:
    """The columns with the lowest keys so far."""

    def __init__(self, keep: int) -> None:
        self.keep = keep
        self.best: list[tuple[float, Column]] = []

    def consider(self, keys: Array, rungs: Rungs) -> None:
        bound = self.best[-1][0] if len(self.best) == self.keep else np.inf
        flat = keys.ravel()
        better = np.flatnonzero(flat < bound)  # Never true of a table that may not end.
        if len(better) > self.keep:
            better = better[np.argpartition(flat[better], self.keep)[: self.keep]]
        if not len(better):
            return
        at = np.unravel_index(better, keys.shape)
        picked = [
            [np.broadcast_to(part, keys.shape)[at].astype(int).tolist() for part in rung]
            for rung in rungs
        ]
        for index, key in enumerate(flat[better].tolist()):
            column = tuple((r[index], 100 - r[index] - a[index], a[index]) for r, a in picked)
            self.best.append((key, column))
        self.best = sorted(self.best)[: self.keep]
