"""Moving a campaign to another version of its game file, or to another table.

It is one entry, whose edits hold the text of both versions. So undo needs nothing new.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from sawbones.campaign.edits import document
from sawbones.campaign.store import decoder, encoded
from sawbones.core.game import Game
from sawbones.core.options import Options
from sawbones.core.party import Character
from sawbones.errors import NotAllowed, Refusal
from sawbones.inputs.reading import as_mapping

REVISE = "revise"


def with_tables(game: Game[Any, Any, Any], old: Options) -> Options:
    """A game's rules as they come, but with any table that was brought to another version."""
    saved, blank = document(old), document(type(old)())
    brought = {
        name: saved[name] for name in game.options.tables if saved.get(name) != blank.get(name)
    }
    try:
        rules: Options = decoder(game.options).decode(encoded(brought))
        game.tables(rules)  # Every cell is read now, and not in the middle of a fight.
    except (msgspec.ValidationError, Refusal) as error:
        raise Refusal(
            f"Your table does not suit that file. {error} Bring it again, mended."
        ) from None
    return rules


def with_switches(rules: Options, old: Options) -> Options:
    """Each house rule keeps its value, if there is still one of that name that can take it."""
    values = as_mapping(old)
    for name in old.switches():
        with suppress(Refusal):
            rules = rules.switched({name: values[name]})
    return rules


def carried_over(
    game: Game[Any, Any, Any], rules: Options, everyone: Iterable[Character[Any]]
) -> dict[int, Character[Any] | None]:
    assert game.adopt
    found: dict[int, Character[Any] | None] = {}
    for each in everyone:
        try:
            state = game.revised(game.adopt(document(each.state), rules), rules)
        except Refusal as refusal:
            raise NotAllowed(f"{each.name} cannot be carried over. {refusal}") from None
        if not game.sound(state, rules):
            raise NotAllowed(f"Those rules cannot hold {each.name}. Correct or remove them first.")
        found[each.id] = replace(each, state=state)
    return found
