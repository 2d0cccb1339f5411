"""The odds engine. It runs a game's own rules down every branch, and names no game."""

import os
from collections.abc import Callable

from msgspec.structs import replace

from sawbones import limits
from sawbones.core.answer import Answer, Simulation
from sawbones.core.lab import Lab
from sawbones.core.reading import whole_number
from sawbones.engine.budget import Budget, Progress, TooBig
from sawbones.engine.exact import ExactLab
from sawbones.errors import Refusal

DEFAULT_LIVES = 20_000


def work_out(
    question: Callable[[Lab], Answer],
    lives: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Answer:
    """The exact answer; or a simulated one, if `lives` is given or the exact one is too big."""
    if seed is not None:
        whole_number(seed, "The seed", 0, limits.SEED)
    if lives is not None:
        whole_number(lives, "The number of lives", 1, limits.SIMULATED_LIVES)
        return _simulate(question, lives, seed, progress)
    try:
        return question(ExactLab(Budget(limits.EXACT_ROLLS, "Following every branch", progress)))
    except TooBig:
        pass  # Leaving the handler frees the exact work before the simulation starts.
    found = _simulate(question, DEFAULT_LIVES, seed, progress)
    return replace(found, notes=("This is too big to work out exactly.", *found.notes))


def _simulate(
    question: Callable[[Lab], Answer], lives: int, seed: int | None, progress: Progress | None
) -> Answer:
    from sawbones.engine.simulated import SimulatedLab  # numpy is slow to import

    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    lab = SimulatedLab(lives, seed, Budget(limits.SIMULATED_ROLLS, "Simulating", progress))
    try:
        found = question(lab)
    except TooBig:
        raise Refusal(
            f"That is too much to simulate for {lives:,} lives. "
            "Simulate fewer, or ask a smaller question."
        ) from None
    notes = (*found.notes, *lab.notes)
    return replace(found, exact=False, simulation=Simulation(lives, seed), notes=notes)
