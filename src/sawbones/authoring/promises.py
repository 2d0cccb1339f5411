"""The conformance suite, with what it finds put in an author's words and placed in their file."""

import json
import shlex
from time import process_time
from typing import Any

from msgspec.structs import replace

from sawbones.catalog.games import AnyGame
from sawbones.compiler.faults import Fault, Faults
from sawbones.compiler.places import Places
from sawbones.core.kept import without_number
from sawbones.errors import Refusal
from sawbones.inputs.fields import fields_of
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
            return [_fault(found.failures[0], game)], []
        unplayed = [command for command in unplayed if command in found.unplayed]
    if unplayed:
        remarks.append(f"Random play never managed {series(unplayed, 'or')}.")
    return [], remarks


def _fault(failure: Failure, game: AnyGame) -> Fault:
    noted = (each.partition(" ") for each in failure.actions if each.endswith("}"))
    played = [(command, json.loads(given)) for command, _, given in noted] or [("new", {})]
    command, given = played[-1]
    whom = given.get("who") or []
    named = set(map(without_number, whom if isinstance(whom, list) else [whom]))
    # The sheet is often the cause.
    joining = [each for each in played[:-1] if each[0] == "add" and each[1]["name"] in named]
    typed = " and later ".join(f"`{_typed(game, *each)}`" for each in (*joining[-1:], played[-1]))
    when, places = f"Random play found that, with {typed}.", Places(game.source)
    if isinstance(error := failure.error, Faults):
        return replace(error.faults[0], message=f"{error.faults[0].message} {when}")
    place = places.of(("rules", "watch") if failure.check == "forms" else ("actions", command))
    if isinstance(error, Refusal):
        return Fault(*place, f"{error} {when}")
    message, suggestion = FAILURES[failure.check]
    return Fault(*place, f"{message} {when}", suggestion)


def _typed(game: AnyGame, command: str, given: dict[str, Any]) -> str:
    """An action as a command that can be typed."""
    kind = game.actions.get(command)
    fields = {each.name: each for each in fields_of(kind)} if kind else {}
    in_order = [name for name in (kind.arguments if kind else ()) if name in fields]
    words = [command]
    for name in (*in_order, *(name for name in given if name not in in_order)):
        value = given[name] if name in given else fields[name].default
        if name in in_order or (name in fields and fields[name].kind == "group"):
            words += _words(value)
        elif value is True:
            words.append(f"--{name}")
        else:
            words += [part for word in _words(value) for part in (f"--{name}", word)]
    return shlex.join(words)


def _words(value: object) -> list[str]:
    if isinstance(value, dict):
        pairs = ((key, ",".join(_words(each))) for key, each in value.items())
        return [f"{key}={text}" for key, text in pairs if text]
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in values if each not in (None, "")]
