"""The odds engine. It runs a game's own rules down every branch, and names no game."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from msgspec.structs import replace

from sawbones import limits
from sawbones.engine.budget import Allowance, Budget, Progress, TooBig
from sawbones.engine.exact import ExactLab
from sawbones.errors import PastLimit
from sawbones.inputs.reading import whole_number
from sawbones.probability.answer import Answer, Simulation
from sawbones.probability.lab import Lab

DEFAULT_LIVES = 20_000


def work_out(
    question: Callable[[Lab], Answer],
    lives: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    allowance: Allowance | None = None,
) -> Answer:
    """The exact answer; or a simulated one, if `lives` is given or the exact one is too big."""
    if seed is not None:
        seed = whole_number(seed, "The seed", 0, limits.SEED)
    if allowance:
        allowance.next_row()
    simulating = Budget(limits.SIMULATED_ROLLS, "Simulating", progress, allowance)
    if lives is not None:
        lives = whole_number(lives, "The number of lives", 1, limits.SIMULATED_LIVES)
        return _simulate(question, lives, seed, simulating)
    budget = Budget(limits.EXACT_ROLLS, "Following every branch", progress, allowance)
    try:
        return question(ExactLab(budget))
    except TooBig:
        pass  # Leaving the handler frees the exact work before the simulation starts.
    found = _simulate(question, DEFAULT_LIVES, seed, simulating)
    return replace(found, notes=("This is too big to work out exactly.", *found.notes))


class _ClosedLab(ExactLab):
    def certain(self, state: object) -> NoReturn:
        raise TooBig


def vet(question: Callable[[Lab], Answer]) -> None:
    """Raise whatever refusal a question has before its work begins."""
    with suppress(TooBig):
        question(_ClosedLab())


def _simulate(
    question: Callable[[Lab], Answer], lives: int, seed: int | None, budget: Budget
) -> Answer:
    from sawbones.engine.simulated import SimulatedLab  # numpy is slow to import

    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    lab = SimulatedLab(lives, seed, budget)
    try:
        found = question(lab)
    except TooBig:
        raise PastLimit(
            f"That is too much to simulate for {lives:,} lives: over {budget.rolls:,} rolls "
            f"or {limits.ODDS_STATES:,} states. Simulate fewer, or ask a smaller question."
        ) from None
    notes = (*found.notes, *lab.notes)
    return replace(found, exact=False, simulation=Simulation(lives, seed), notes=notes)
