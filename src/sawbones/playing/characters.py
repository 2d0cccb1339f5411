"""A saved character, as it is reported."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.catalog.games import AnyGame
from sawbones.core.notes import time_left
from sawbones.core.party import Character
from sawbones.core.status import Status


def status_of(game: AnyGame, character: Character[Any], rules: Any, clock: int) -> Status:
    status: Status = game.status(character.state, rules)
    return replace(
        status,
        id=character.id,
        name=character.name,
        foe=character.foe,
        hidden=character.hidden,
        notes=character.notes,
        notes_left=time_left(character, clock, game.timing.round),
        coming=() if character.foe else status.coming,
        forecast="" if character.foe else _forecast_line(game, character.state, rules),
    )


@lru_cache(maxsize=2 * limits.CHARACTERS)
def _forecast_line(game: AnyGame, state: Any, rules: Any) -> str:
    if not game.forecasts:
        return ""
    from sawbones.engine.budget import Budget, TooBig  # kept out of start-up
    from sawbones.engine.exact import ExactLab

    try:
        return game.forecasts.line(state, rules, ExactLab(Budget(limits.GLANCE_ROLLS)))
    except TooBig:
        return "too much for one line; see the full forecast"
