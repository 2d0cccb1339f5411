"""The conformance suite, with what it finds put in an author's words and placed in their file."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from sawbones.catalog.games import AnyGame
from sawbones.compiler.faults import Fault, Faults
from sawbones.compiler.places import Places
from sawbones.errors import Refusal
from sawbones.kit.checks import CHECKS
from sawbones.kit.conformance import Failure, check_game
from sawbones.words import series

SEEDS = (0,)
OUR_FAULT = "The fault is in Sawbones, and not in your file. Please report it."


def broken_promises(game: AnyGame) -> tuple[list[Fault], list[str]]:
    """The findings, and remarks on what was left unchecked."""
    found, places = check_game(game, seeds=SEEDS), Places(game.source)
    faults: dict[tuple[int, int], Fault] = {}
    for failure in found.failures:  # One slip fails most of the checks.
        fault = _fault(failure, places)
        faults.setdefault((fault.line, fault.column), fault)
    own = [each.command for each in game.own_actions if each.command in found.unplayed]
    remarks = [f"Random play never managed {series(own, 'or')}."] if own and found else []
    return sorted(faults.values()), remarks


def _fault(failure: Failure, places: Places) -> Fault:
    actions = [each for each in failure.actions if each.endswith("}")]
    command, _, given = actions[-1].partition(" ") if actions else ("new", "", "{}")
    typed = " ".join([command, *map(shlex.quote, _words(json.loads(given)))])
    when = f"Random play found that, with `{typed}`."
    if isinstance(error := failure.error, Faults):
        return replace(error.faults[0], message=f"{error.faults[0].message} {when}")
    place = places.of(("actions", command))
    if isinstance(error, Refusal):
        return Fault(*place, f"{error} {when}")
    promise = f"This should hold: {CHECKS[failure.check].__doc__}"
    return Fault(*place, f"{promise} {failure.problem} {when}", OUR_FAULT)


def _words(given: dict[str, Any]) -> Iterator[str]:
    for name, value in given.items():
        if isinstance(value, dict):
            yield from (f"{key}={each}" for key, each in value.items() if each is not None)
        elif name in ("who", "name"):
            yield str(value)
        else:
            yield from [f"--{name}"] if value is True else [f"--{name}", str(value)]
