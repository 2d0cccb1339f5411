"""A saved character, as it is reported."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.catalog.games import AnyGame
from sawbones.core.notes import time_left
from sawbones.core.party import Character
from sawbones.core.status import Status, deadly
from sawbones.errors import Faulty

_FORETELLING = ContextVar("foretelling", default=True)


@contextmanager
def forecast_lines(wanted: bool) -> Iterator[None]:
    """A command that will not print them need not load the odds engine."""
    token = _FORETELLING.set(wanted)
    try:
        yield
    finally:
        _FORETELLING.reset(token)


def status_of(game: AnyGame, character: Character[Any], rules: Any, clock: int) -> Status:
    status: Status = game.status(character.state, rules)
    foretold = _FORETELLING.get() and not character.foe and (game.forecasts or deadly(status))
    return replace(
        status,
        id=character.id,
        name=character.name,
        foe=character.foe,
        hidden=character.hidden,
        notes=character.notes,
        notes_left=time_left(character, clock, game.timing.round),
        coming=() if character.foe else status.coming,
        forecast=_forecast_line(game, character.state, rules) if foretold else "",
    )


@lru_cache(maxsize=2 * limits.CHARACTERS)
def _forecast_line(game: AnyGame, state: Any, rules: Any) -> str:
    from sawbones.engine.budget import Budget, TooBig  # kept out of start-up
    from sawbones.engine.exact import ExactLab

    lab = ExactLab(Budget(limits.GLANCE_ROLLS))
    try:
        if game.forecasts:
            return game.forecasts.line(state, rules, lab)
        from sawbones.asking.outlook import Outlook

        return Outlook(game, state, rules, game.first_phase).line(lab)
    except Faulty:  # The character must still be shown, and the full forecast says what is wrong.
        return "a rule cannot be worked out; see the full forecast"
    except TooBig:
        return "too much for one line; see the full forecast"
