"""Making a character of a game file: from a sheet, or from what another version saved."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import field
from msgspec.structs import astuple, replace

from sawbones import limits
from sawbones.compiler import tree
from sawbones.compiler.character import Anatomy
from sawbones.compiler.kinds import NUMBER
from sawbones.compiler.machine import Machine
from sawbones.compiler.scope import GameScope, ItemList
from sawbones.compiler.sections import identifier, typed_as
from sawbones.compiler.specs import Spec, listed
from sawbones.compiler.tree import Node
from sawbones.core import common
from sawbones.core.numbered import well_numbered
from sawbones.core.party import Party
from sawbones.errors import Refusal
from sawbones.inputs.fields import Input
from sawbones.probability.chance import Chance
from sawbones.words import fold, quote


def group(
    scope: GameScope, title: str, fields: list[Any], specs: Mapping[str, Spec]
) -> type[Input]:
    """Keys that are typed as `key=value`. Many choices may be typed as one word: `fire,cold`."""
    many = {fold(key) for key, spec in specs.items() if spec.type.sort == "choices"}

    def gather(cls: type[Input], given: dict[str, Any]) -> dict[str, Any]:
        return {k: listed(v) if fold(k) in many and v is not None else v for k, v in given.items()}

    return scope.struct(title, fields, bases=(Input,), namespace={"gather": classmethod(gather)})


def add_action(anatomy: Anatomy, machine: Machine, upkeep: Node) -> type[Any]:
    specs = {key: each.typed for key, each in anatomy.sheet.items() if each.typed}
    fields = [(key, *_typed(spec, typed_as(key))) for key, spec in specs.items()]
    sheet = group(anatomy.scope, "sheet", fields, specs)
    begin = machine.routine(tree.block(anatomy.starting(lambda variable: True), upkeep))

    def create(self: Any, party: Party[Any, Any], chance: Chance) -> Any:
        typed = zip(specs.values(), astuple(self.sheet), strict=True)
        given = {spec.name: spec.saved(value) for spec, value in typed if value is not None}
        return begin.change(machine.state(foe=self.foe, **given), party.rules, chance)

    numbers = [f"{typed_as(k)}={e.blank}" for k, e in specs.items() if e.type == NUMBER]
    return anatomy.scope.struct(
        "add",
        [("sheet", sheet, field(default_factory=sheet))],
        bases=(common.Add,),
        namespace={
            "__doc__": common.Add.__doc__,
            "example": " ".join(["Ana", *numbers[:2]]),
            "create": create,
        },
    )


def is_sound(scope: GameScope, state: Any) -> bool:
    """Its types have said all the rest."""
    values = astuple(state)
    return all(well_numbered(values[e.slot], values[e.counter]) for e in scope.lists.values())


def adopted(anatomy: Anatomy, machine: Machine, saved: Mapping[str, Any], rules: Any) -> Any:
    scope, blank = anatomy.scope, machine.state()
    for was, name in scope.former.items():
        for ending in ("", "__last", "_timer"):
            if (old := identifier(was) + ending) in saved and old not in scope.saved_as:
                saved = {identifier(name) + ending: saved[old], **saved}
    keys, status = [e.key for e in scope.states.values()], str(saved.get("state", blank.state))
    if status not in keys and (status := scope.former.get(status, status)) not in keys:
        raise Refusal(
            f"Someone is {quote(status)}, and this game has no such state. "
            f'Keep that state, or give its successor was = "{status[:30]}".'
        )
    kept = _kept({each.spec.name: each.spec for each in scope.variables}, saved)
    for name, items in scope.lists.items():
        kept[name] = _items(items, saved.get(name))
        last = saved.get(counter := scope.saved_as[items.counter])
        last = last if isinstance(last, int) and 0 <= last <= limits.NUMBER else 0
        kept[counter] = max([last, *(item.id for item in kept[name])])
    state = replace(blank, state=status, foe=saved.get("foe") is True, **kept)
    fresh = anatomy.starting(lambda variable: variable.spec.name not in kept)
    return machine.routine(tree.block(fresh, anatomy.bounding(-1))).change(state, rules, None)


def _typed(spec: Spec, key: str) -> tuple[Any, Any]:
    if spec.blank == "" and spec.type.sort == "text" and spec.type.of:
        return spec.as_typed() | None, field(default=None, name=key)
    return spec.as_typed(), field(default=spec.typed(spec.blank), name=key)


def _kept(specs: Mapping[str, Spec], saved: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the saved values that still fit, with numbers held to their new bounds."""
    kept = {}
    for name in specs.keys() & saved.keys():
        spec, value = specs[name], saved[name]
        if spec.type == NUMBER and isinstance(value, int):
            value = spec.within(value)
        with suppress(msgspec.ValidationError):
            kept[name] = msgspec.convert(value, spec.as_saved())
    return kept


def _items(items: ItemList, saved: Any) -> tuple[Any, ...]:
    specs = {name: each.spec for name, each in items.fields.items()}
    found = {
        each["id"]: _kept(specs, each)
        for each in (saved if isinstance(saved, list | tuple) else ())[: limits.WOUNDS]
        if isinstance(each, dict)
        and type(each.get("id")) is int
        and 0 < each["id"] <= limits.NUMBER
    }
    return tuple(items.struct(id, **values) for id, values in found.items())
