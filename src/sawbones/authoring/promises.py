"""The conformance suite, with what it finds put in an author's words and placed in their file."""

import json
import shlex
from collections.abc import Iterator
from time import process_time
from typing import Any

from msgspec.structs import replace

from sawbones.catalog.games import AnyGame
from sawbones.compiler.faults import Fault, Faults
from sawbones.compiler.places import Places
from sawbones.errors import Refusal
from sawbones.kit.conformance import Failure, check_game
from sawbones.words import count, series

OURS = "If your rules cannot explain that, it is a fault in Sawbones. Please report it."
# The other checks hold for whatever compiles. Each has a seed of its own, and so reaches further.
FAILURES = {
    "sound": ("This left a character who cannot be saved or shown.", OURS),
    "forms": (
        "A correction that corrected nothing still changed the character.",
        "watch runs after a correction too. Make it do nothing when it is run twice.",
    ),
    "out": ("This changed someone who was in a final state.", OURS),
    "waits": ("Several short waits came out differently from one long one.", OURS),
    "undo": ("Undo did not put everything back.", OURS),
    "saving": ("The campaign did not survive being exported and imported.", OURS),
}
PATIENCE = 3
"""Seconds of work after which no further check is begun."""


def broken_promises(game: AnyGame) -> tuple[list[Fault], list[str]]:
    """The first finding, if any, and remarks on what was left unchecked."""
    unplayed = [each.command for each in game.own_actions if each.role != "correction"]
    start, remarks = process_time(), []
    for seed, check in enumerate(FAILURES):
        if process_time() - start > PATIENCE:
            remarks.append(f"Random play was slow, and stopped after {count(seed, 'check')}.")
            break
        found = check_game(game, seeds=[seed], checks=[check])
        if found.failures:  # One slip would fail most of the rest.
            return [_fault(found.failures[0], Places(game.source))], []
        unplayed = [command for command in unplayed if command in found.unplayed]
    if unplayed:
        remarks.append(f"Random play never managed {series(unplayed, 'or')}.")
    return [], remarks


def _fault(failure: Failure, places: Places) -> Fault:
    actions = [each for each in failure.actions if each.endswith("}")]
    command, _, given = actions[-1].partition(" ") if actions else ("new", "", "{}")
    typed = " ".join([command, *map(shlex.quote, _words(json.loads(given)))])
    when = f"Random play found that, with `{typed}`."
    if isinstance(error := failure.error, Faults):
        return replace(error.faults[0], message=f"{error.faults[0].message} {when}")
    place = places.of(("rules", "watch") if failure.check == "forms" else ("actions", command))
    if isinstance(error, Refusal):
        return Fault(*place, f"{error} {when}")
    message, suggestion = FAILURES[failure.check]
    return Fault(*place, f"{message} {when}", suggestion)


def _words(given: dict[str, Any]) -> Iterator[str]:
    for name, value in given.items():
        if isinstance(value, dict):
            yield from (f"{key}={each}" for key, each in value.items() if each not in (None, []))
        elif name in ("who", "name"):
            yield str(value)
        else:
            yield from [f"--{name}"] if value is True else [f"--{name}", str(value)]
