"""A game master who presses buttons at random, knowing only what a game declares."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from sawbones.catalog.games import AnyGame
from sawbones.core import common
from sawbones.core.action import Action
from sawbones.core.mistakes import REWRITES
from sawbones.errors import Refusal
from sawbones.inputs.fields import Field, fields_of
from sawbones.inputs.reading import read
from sawbones.playing.screen import Shown

Offers = Mapping[str, Mapping[str, str]]

NAMES = ("Ana", "Roo", "Kit", "Žofie", "鼠")
DURATIONS = ("1r", "7r", "10min", "1h", "1d", "2d", "1w", "next")
AMOUNTS = ("1", "2", "3", "5", "1d4", "1d6", "1d6+1-1d4")
FREE_TEXT = (*AMOUNTS * 3, "none", "1h", "3d")
"""Nothing says what a text field takes. Most often it is dice, or else any words will do."""
TABLE = b"""d6,Injury,Effect,Lethal,Time limit,Healing time
1,Graze,,no,-,-
2-3,Sprain,A limp.,no,-,d6 days
4-5,Gash,It bleeds.,yes,d6 days,2 weeks
6,Stump,One hand.,no,-,permanent
"""


def random_rules(game: AnyGame, random: Random) -> dict[str, str]:
    """Some house rules that the game accepts together."""
    rules: dict[str, str] = {}
    for switch in game.options.switch_fields():
        for _ in range(20 if random.random() < 0.4 else 0):
            with suppress(Refusal):
                tried = rules | {switch.name: str(_value(switch, {}, random))}
                game.rules(tried)
                rules = tried
                break
    return rules


def random_table(game: AnyGame, random: Random) -> AnyGame:
    """More often than not, the game with a table brought to it, if it takes this one."""
    if game.options.brings and not game.designed and random.random() < 0.7:
        from sawbones.catalog.bringing import with_table  # slow to import

        with suppress(Refusal):
            return with_table(game, TABLE)
    return game


def random_addition(game: AnyGame, name: str, random: Random) -> Action[Any, Any]:
    """One character, with no more than the game requires."""
    add = game.actions[common.Add.command]
    required = {each.name: _value(each, {}, random) for each in fields_of(add) if each.required}
    return read(add, required | {"name": name})


def typeable(game: AnyGame) -> list[type[Action[Any, Any]]]:
    """The actions that need neither the journal nor a kept file, and have something to change."""
    barred = (*REWRITES, "add-kept", *([] if game.options.switch_fields() else ["house-rules"]))
    return [each for name, each in game.actions.items() if name not in barred]


def random_action(game: AnyGame, party: Sequence[Shown], random: Random) -> Action[Any, Any]:
    """It may be refused, here or when it is played."""
    harm, wait, add = game.own_actions[0], game.actions["wait"], game.actions["add"]
    action = random.choice([*typeable(game), *[harm] * 6, *[wait] * 4, add])
    if issubclass(action, common.HouseRules):
        return read(action, {"rules": dict(list(random_rules(game, random).items())[-2:])})
    offered_to = [each.status.name for each in party if action.command in each.forms]
    who = random.choice(offered_to if offered_to and random.random() < 0.7 else NAMES)
    offers = next((each.card.offers for each in party if each.status.name == who), {})
    given = _values(fields_of(action), offers, random)
    if "who" in given:
        given["who"] = who
    if issubclass(action, common.Add | common.Rename):
        given["name"] = random.choice(NAMES)
    if issubclass(action, common.Wait):
        given["duration"] = random.choice(DURATIONS)
    return read(action, given)


def _values(fields: Sequence[Field], offers: Offers, random: Random) -> dict[str, Any]:
    def often(field: Field) -> float:
        """Most actions come to nothing without their pick, or their group of values."""
        return (
            0.8 if offers.get(field.offer) or field.name == "values" else 1.5 / max(len(fields), 3)
        )

    chosen = [field for field in fields if field.required or random.random() < often(field)]
    return {field.name: _value(field, offers, random) for field in chosen}


def _value(field: Field, offers: Offers, random: Random) -> Any:
    offered = NAMES if field.offer == "characters" else tuple(offers.get(field.offer, ()))
    if field.kind == "group":
        return _values(field.fields, offers, random)
    if field.kind == "map":
        return _pair(field, offered, random)
    if field.kind == "flag":
        return random.random() < 0.5
    if field.signed and random.random() < 0.5:
        return random.choice(["+1", "-1", "+3", "-3"])
    if field.kind == "number" and not offered:
        low = max(field.low or 0, min(-3, field.high or 0))
        high = low + 3 if field.high is None else field.high
        return random.randint(low, min(high, low + random.choice([2, 9])))
    return random.choice(offered or field.choices or (AMOUNTS if field.dice else FREE_TEXT))


def _pair(field: Field, offered: Sequence[str], random: Random) -> dict[str, str]:
    """A key that is on offer, or that the field's help shows as `key=value`."""
    keys = offered or re.findall(r"(?<![\w.])(\w+)=", field.help) or NAMES
    values = field.choices or (offered if field.item == "text" else ()) or ("1", "2", "3")
    return {random.choice(keys): random.choice(values)}
