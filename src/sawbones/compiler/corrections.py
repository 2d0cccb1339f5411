"""The GM's word on a character of a game file (G5): `correct`, `edit` and `erase`."""

from collections.abc import Iterator
from itertools import starmap
from typing import Annotated, Any, Literal

from msgspec import field
from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import times
from sawbones.compiler.adding import group
from sawbones.compiler.character import Anatomy
from sawbones.compiler.kinds import FLAG, NUMBER, TIME
from sawbones.compiler.machine import Machine
from sawbones.compiler.report import Reporter, ValueView
from sawbones.compiler.running import metered
from sawbones.compiler.scope import ItemList, Variable
from sawbones.compiler.sections import typed_as
from sawbones.compiler.specs import Spec
from sawbones.compiler.upkeep import Upkeep
from sawbones.core.action import Personal, Prefill
from sawbones.core.common import HouseRules
from sawbones.core.corrections import Correction, Foe, applied, given, tell_changes
from sawbones.core.numbered import by_number, numbered, one_of, swap, without
from sawbones.core.party import Character, Party
from sawbones.errors import BadInput, Refusal
from sawbones.inputs.fields import Change, Id, Offer, about
from sawbones.probability.chance import Chance


class Corrector:
    def __init__(
        self, anatomy: Anatomy, machine: Machine, reporter: Reporter, upkeep: Upkeep
    ) -> None:
        self.anatomy, self.machine, self.reporter = anatomy, machine, reporter
        self.scope, self._upkeep = anatomy.scope, upkeep
        self._going = tuple(each.key for each in self.scope.states.values() if not each.final)

    def actions(self) -> Iterator[type[Any]]:
        yield self._correct()
        if self.scope.lists:
            yield from (self._edit(), self._erase())
        if self._upkeep.reads_house_rules:
            yield self._house_rules()

    def _correct(self) -> type[Any]:
        specs = {each.spec.name: each.typed or each.spec for each in self.scope.variables}
        status = Annotated[Literal[self._going] | None, about("Their state.")]  # type: ignore[name-defined]
        fields = [*starmap(_optional, specs.items()), ("status", status, None), ("foe", Foe, None)]
        values = group(self.scope, "values", fields, specs)

        def change(action: Any, state: Any, rules: Any, chance: Chance) -> Any:
            new = self._corrected(action.values, state, rules)
            return self._settled(state, new, rules, chance)

        def play(action: Any, party: Party[Any, Any]) -> None:
            ids = {each.id for each in party.targets(action.who)}
            Correction.play(action, party)
            if given(action.values) == ["foe"]:  # `change` has not run.
                self._catch_up(party, [each for each in party.all_living() if each.id in ids])

        def prefill(cls: type, character: Character[Any], rules: Any) -> Prefill:
            now = _form(specs, character.state) | {"status": character.state.state}
            return Prefill({"values": now | {"foe": character.foe}}, partial=True)

        number = next((f"{e.key}=+1" for e in specs.values() if e.type == NUMBER), "foe=true")
        return self._action(
            "correct",
            "Correct a value. It is not harm, and a signed number is a change.",
            f"Ana {number}",
            [("values", values, field(default_factory=values))],
            Correction,
            play=play,
            change=change,
            prefill=classmethod(prefill),
            turn=lambda action, state, foe: replace(state, foe=foe),
        )

    def _edit(self) -> type[Any]:
        specs: dict[str, Spec] = {}
        keys: dict[str, dict[str, str]] = {}
        """For each list, its fields by the keys under which they are typed."""
        for items in self.scope.lists.values():
            for name, each in items.fields.items():
                # Two lists share a key only if it is typed alike in both.
                alike = name not in specs or _annotation(specs[name]) == _annotation(each.spec)
                key = name if alike else f"{items.one}_{name}"
                specs[key] = each.spec
                keys.setdefault(items.one, {})[key] = name
        values = group(self.scope, "item_values", list(starmap(_optional, specs.items())), specs)

        def change(action: Any, state: Any, rules: Any, chance: Chance) -> Any:
            items, item = self._picked(action, state)
            for key in given(action.values):
                if not (name := keys.get(items.one, {}).get(key)):
                    raise BadInput(f"No {items.one} has {typed_as(key)}. Leave it out.")
                new = _changed(specs[key], getattr(action.values, key), getattr(item, name))
                item = replace(item, **{name: new})
            new = replace(state, **{items.name: swap(getattr(state, items.name), item)})
            return self._settled(state, new, rules, chance)

        def prefill(cls: type, character: Character[Any], rules: Any) -> Prefill | None:
            def forms(items: ItemList) -> dict[str, Any]:
                own = {key: specs[key] for key in keys.get(items.one, ())}
                held = getattr(character.state, items.name)
                return by_number(held, lambda item: {"values": _form(own, item)})

            picks = {typed_as(each.one): forms(each) for each in self.scope.lists.values()}
            return Prefill(items=picks, partial=True) if any(picks.values()) else None

        first = next(iter(self.scope.lists.values()))
        return self._action(
            "edit",
            f"Correct one of a character's {self._kinds()}.",
            f"Ana --{typed_as(first.one)} 1 {typed_as(next(iter(first.fields), 'KEY'))}=...",
            [*self._picks(), ("values", values, field(default_factory=values))],
            change=change,
            prefill=classmethod(prefill),
        )

    def _erase(self) -> type[Any]:
        def change(action: Any, state: Any, rules: Any, chance: Chance) -> Any:
            items, item = self._picked(action, state)
            new = replace(state, **{items.name: without(getattr(state, items.name), item)})
            return self._settled(state, new, rules, chance)

        def prefill(cls: type, character: Character[Any], rules: Any) -> Prefill | None:
            return Prefill() if any(getattr(character.state, n) for n in self.scope.lists) else None

        return self._action(
            "erase",
            f"Remove one of a character's {self._kinds()}, leaving no trace.",
            f"Ana --{typed_as(next(iter(self.scope.lists.values())).one)} 1",
            self._picks(),
            change=change,
            prefill=classmethod(prefill),
        )

    def _house_rules(self) -> type[Any]:
        def play(action: HouseRules, party: Party[Any, Any]) -> None:
            HouseRules.play(action, party)
            self._catch_up(party, party.all_living())

        own = {"__doc__": HouseRules.__doc__, "play": play}
        return self.scope.struct("house_rules", [], bases=(HouseRules,), namespace=own)

    def _action(
        self,
        command: str,
        help: str,
        example: str,
        fields: list[Any],
        base: Any = Personal,
        **own: Any,
    ) -> type[Any]:
        own |= {"__doc__": help, "command": command, "example": example, "role": "correction"}
        return self.scope.struct(command, fields, bases=(base,), namespace=own)

    def _kinds(self) -> str:
        return " or ".join(name.replace("_", " ") for name in self.scope.lists)

    def _picks(self) -> list[Any]:
        return [
            (
                items.one,
                Annotated[Id | None, Offer(name), about(f"The {items.one}'s number.")],
                field(default=None, name=typed_as(items.one)),
            )
            for name, items in self.scope.lists.items()
        ]

    def _picked(self, action: Any, state: Any) -> tuple[ItemList, Any]:
        lists = {each.one: each for each in self.scope.lists.values()}
        one, id = one_of(**{one: getattr(action, one) for one in lists})
        return lists[one], numbered(getattr(state, lists[one].name), id, one)

    def _corrected(self, values: Any, state: Any, rules: Any) -> Any:
        named = [each for each in self.scope.variables if each.spec.name in given(values)]
        new = replace(state, state=values.status or state.state)
        # A maximum first: what starts from it moves with it, unless that is corrected as well.
        for each in sorted(named, key=lambda each: each.slot in self.anatomy.starts and each.slot):
            spec, typed = each.typed or each.spec, getattr(values, each.spec.name)
            value = _changed(spec, typed, getattr(new, spec.name))
            before, new = new, replace(new, **{spec.name: value})
            for other in self.scope.variables:
                if other is not each and other.slot in self.anatomy.starts:
                    new = self._following(other, before, new, rules, lenient=other in named)
        for each in named:
            if each.spec.type == NUMBER:
                most = self._most(each, new, rules)
                if getattr(new, each.spec.name) > max(most, getattr(state, each.spec.name)):
                    raise Refusal(f"{each.spec.key} can be at most {most:,} for this character.")
        return new

    def _most(self, value: Variable, state: Any, rules: Any) -> int:
        """Its `high`, or else the whole of its bar."""
        view = self.reporter.views[value.spec.name]
        if value.high:
            return int(self.machine.routine(value.high).value(state, rules))
        return view.bar(state, rules) if isinstance(view, ValueView) and view.bar else limits.TOTAL

    def _following(
        self, value: Variable, before: Any, after: Any, rules: Any, lenient: bool
    ) -> Any:
        """Damage taken stays as it was. What is empty stays so, as a correction heals nobody."""
        start, spec = self.machine.routine(self.anatomy.starts[value.slot]), value.spec
        now = getattr(after, spec.name)
        moved = now + start.value(after, rules) - start.value(before, rules)
        if spec.type != NUMBER or now == spec.low or moved == now:
            return after
        if moved <= spec.low and not lenient:
            raise Refusal(
                f"With the harm already taken, that would leave no {spec.key}. "
                f"Correct {spec.key} as well."
            )
        return replace(after, **{spec.name: spec.within(moved)})

    def _settled(self, before: Any, after: Any, rules: Any, chance: Chance) -> Any:
        after = self._upkeep.corrected(after, rules, chance)
        self._tell(before, after, rules, chance)
        return after

    def _catch_up(self, party: Party[Any, Any], characters: list[Character[Any]]) -> None:
        """After a change that was not to their values, but that the rules can read."""
        with metered():
            for each in characters:
                chance = party.chance(each)
                state = self._upkeep.corrected(each.state, party.rules, chance, each.name)
                if state != each.state:
                    self._tell(each.state, state, party.rules, chance)
                    party.update(each, state)

    def _tell(self, before: Any, after: Any, rules: Any, chance: Chance) -> None:
        old, new = (self.reporter.facts(each, rules) for each in (before, after))
        tell_changes(old, new, chance, self.scope.labels, round=self.scope.round)


def _optional(name: str, spec: Spec) -> tuple[str, Any, Any]:
    return name, _annotation(spec), field(default=None, name=typed_as(name))


def _annotation(spec: Spec) -> Any:
    spec = replace(spec, about=spec.about or _usual_help(spec))
    kind = spec.as_typed()
    if spec.type == NUMBER:
        below = f" To set it below 0, write {spec.key}==-1." if spec.low < 0 else ""
        kind = Annotated[kind | Change | None, about((spec.about + below).strip())]
    return kind | None


def _usual_help(spec: Spec) -> str:
    if spec.type == TIME:
        return "A time such as 2d, a change such as +1h, or never."
    return {NUMBER: "A number, or a change such as -1.", FLAG: "True or false."}.get(spec.type, "")


def _form(specs: dict[str, Spec], held: Any) -> dict[str, Any]:
    """Times are left out, as they seldom come to a round figure, and so are blank choices."""

    def can_be_typed(spec: Spec, value: Any) -> bool:
        if spec.type == NUMBER:
            return bool(spec.low <= value <= min(spec.high, limits.NUMBER))
        return spec.type != TIME and value != ""

    values = {key: getattr(held, spec.name) for key, spec in specs.items()}
    return {typed_as(key): each for key, each in values.items() if can_be_typed(specs[key], each)}


def _changed(spec: Spec, typed: Any, now: Any) -> Any:
    if spec.type == NUMBER:
        return applied(typed, now, spec.key, spec.low, spec.high)
    if spec.type == TIME and typed.startswith(("+", "-")) and len(typed) > 1:
        by = times.fixed_time(typed[1:], spec.round)
        return times.held(times.left(now) + (by if typed[0] == "+" else -by))
    return spec.saved(typed)
