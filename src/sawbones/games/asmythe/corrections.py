"""The GM's word in Asmythe (G5)."""

from typing import Annotated, TypeVar

from msgspec.structs import asdict, replace

from sawbones.core.action import Personal, Prefill
from sawbones.core.causes import Cause
from sawbones.core.corrections import (
    Correction,
    Facts,
    Foe,
    corrected,
    facts,
    form,
    given,
    tell_changes,
)
from sawbones.core.numbered import by_number, numbered, one_of, swap, without
from sawbones.core.party import Character
from sawbones.errors import BadInput, Refusal
from sawbones.games.asmythe import downtime, report, scene
from sawbones.games.asmythe.actions import InjuryId, ScarId, Trait
from sawbones.games.asmythe.state import Hero, Injury, Kind, Lifestyle, Look, Options, Scar
from sawbones.inputs.fields import Change, Count, Id, Input, Text, about
from sawbones.probability.chance import Chance
from sawbones.words import series

Part = TypeVar("Part", Hero, Injury, Scar)


class Heal(Personal[Hero, Options], frozen=True):
    """Heal an injury by the GM's word. It may still scar."""

    command = "heal"
    example = "Kit --injury 1"
    role = "correction"
    injury: InjuryId = None

    @classmethod
    def prefill(cls, character: Character[Hero], rules: Options) -> Prefill | None:
        return Prefill() if character.state.injuries else None

    def change(self, state: Hero, rules: Options, chance: Chance) -> Hero:
        return downtime.heal(state, numbered(state.injuries, self.injury, "injury"), chance)


class Erase(Personal[Hero, Options], frozen=True):
    """Remove an injury or a scar, leaving no trace."""

    command = "erase"
    example = "Kit --scar 1"
    role = "correction"
    injury: InjuryId = None
    scar: ScarId = None

    @classmethod
    def prefill(cls, character: Character[Hero], rules: Options) -> Prefill | None:
        return Prefill() if character.state.injuries or character.state.scars else None

    def change(self, state: Hero, rules: Options, chance: Chance) -> Hero:
        what, id = one_of(injury=self.injury, scar=self.scar)
        if self.injury:
            injury = numbered(state.injuries, id, what)
            hero = replace(state, injuries=without(state.injuries, injury))
        else:
            hero = replace(state, scars=without(state.scars, numbered(state.scars, id, what)))
        return _logged(state, _follow_levels(state, hero), rules, chance)


class Values(Input, frozen=True, rename="kebab"):
    tenacity: Annotated[Trait | Change | None, about("Tenacity.")] = None
    intellect: Annotated[Trait | Change | None, about("Intellect.")] = None
    medical: Annotated[Trait | Change | None, about("The medical trait.")] = None
    lifestyle: Annotated[Lifestyle | None, about("Lifestyle.")] = None
    physical: Annotated[Count | Change | None, about("The scene's physical stress.")] = None
    mental: Annotated[Count | Change | None, about("The scene's mental stress.")] = None
    deaths_door: Annotated[bool | None, about("Whether they are on death's door.")] = None
    level: Annotated[Id | Change | None, about("The injury's level.")] = None
    kind: Annotated[Kind | None, about("The injury's kind.")] = None
    critical: Annotated[bool | None, about("Whether the injury is critical.")] = None
    eased: Annotated[bool | None, about("Whether the injury is eased.")] = None
    look: Annotated[Look | None, about("How the scar looks.")] = None
    lasting: Annotated[bool | None, about("Whether the scar is a lasting loss.")] = None
    description: Annotated[Text | None, about("What the injury or scar is.")] = None
    cause: Annotated[Cause | None, about("What dealt the injury or left the scar.")] = None
    foe: Foe = None


class Correct(Correction[Hero, Options], frozen=True):
    """Set a value of a character, or of one injury or scar. A signed number is a change."""

    example = "Kit critical=false --injury 1"
    values: Values = Values()
    injury: InjuryId = None
    scar: ScarId = None

    @classmethod
    def prefill(cls, character: Character[Hero], rules: Options) -> Prefill:
        hero = character.state
        items = {
            "injury": by_number(hero.injuries, lambda injury: form(_values(injury))),
            "scar": by_number(hero.scars, lambda scar: form(_scar_values(scar))),
        }
        own = replace(_values(hero), deaths_door=hero.fate == "deaths-door")
        return Prefill(form(own), items, partial=True)

    def turn(self, state: Hero, foe: bool) -> Hero:
        return _not_gone(replace(state, foe=foe))

    def change(self, state: Hero, rules: Options, chance: Chance) -> Hero:
        values, left = (
            self.values,
            [name for name in given(self.values) if name not in ("deaths_door", "foe")],
        )
        hero = _corrected(state, values, left)
        stays_critical = False
        if self.scar:
            scar = _corrected(numbered(hero.scars, self.scar, "scar"), values, left)
            if values.lasting is not None:
                scar = replace(scar, maybe_lasting=False)
            hero = replace(hero, scars=swap(hero.scars, scar))
        if names := [name for name in left if name in Injury.__struct_fields__]:
            if self.scar and not self.injury:
                raise BadInput(f"A scar has no {series(names, 'or')}. Say which injury.")
            old = numbered(hero.injuries, self.injury, "injury")
            injury = _follow_level(old, _corrected(old, values, left), values, rules)
            stays_critical = injury.critical and injury.level < rules.critical_at <= old.level
            hero = replace(hero, injuries=swap(hero.injuries, injury))
        if left:
            raise BadInput(f"Say which scar has that {series(left)}.")
        hero = _logged(state, _not_gone(self._fated(_follow_levels(state, hero))), rules, chance)
        if stays_critical and values.critical is None:
            chance.tell(
                "still has that injury marked critical. To lift it, correct critical=false."
            )
        return hero

    def _fated(self, hero: Hero) -> Hero:
        if self.values.deaths_door is None:
            return hero
        if self.values.deaths_door:
            return replace(hero, fate="deaths-door")
        if hero.injury_total >= scene.DEATHS_DOOR:
            raise Refusal(
                f"{self.who} still has {hero.injury_total} levels of injury. "
                f"Correct or erase injuries first, to under {scene.DEATHS_DOOR}."
            )
        return replace(hero, fate="ok", healed_at_door=0)


def _not_gone(hero: Hero) -> Hero:
    """G5, G7: a correction may not kill."""
    if hero.foe and hero.fate == "deaths-door":
        raise Refusal(
            "A foe on death's door is gone, and a correction may not do that. "
            "Keep their injuries lower, or use remove."
        )
    return hero


def _values(of: Hero | Injury | Scar) -> Values:
    return Values(**{key: v for key, v in asdict(of).items() if key in Values.__struct_fields__})


def _scar_values(scar: Scar) -> Values:
    """A loss that is undecided has no value yet. Any would decide it."""
    return replace(_values(scar), lasting=None if scar.maybe_lasting else scar.lasting)


def _corrected(part: Part, values: Values, left: list[str]) -> Part:
    """A hero, injury or scar with the values that are its own, which are taken out of `left`."""
    own = [name for name in left if name in part.__struct_fields__]
    left[:] = [name for name in left if name not in own]
    return replace(part, **{name: corrected(values, name, getattr(part, name)) for name in own})


def _follow_level(old: Injury, new: Injury, values: Values, rules: Options) -> Injury:
    """A5: the critical mark comes and goes with a corrected level, unless the GM overrules it."""
    was, now = (each.level >= rules.critical_at for each in (old, new))
    if values.critical is not None and (new.critical != old.critical or was != now):
        return replace(new, critical_by_level=now and new.critical)
    return replace(new, critical=now) if old.critical_by_level and was != now else new


def _follow_levels(before: Hero, hero: Hero) -> Hero:
    """A10: death's door comes and goes with corrected levels. Healed ones still count."""
    was, now = (
        each.injury_total + each.healed_at_door >= scene.DEATHS_DOOR for each in (before, hero)
    )
    if was == now and hero.injury_total < scene.DEATHS_DOOR:
        return hero
    return replace(hero, fate="deaths-door" if now else "ok")


def _logged(before: Hero, after: Hero, rules: Options, chance: Chance) -> Hero:
    tell_changes(_facts(before, rules), _facts(after, rules), chance)
    if (before.fate, after.fate) == ("ok", "deaths-door"):
        chance.tell("is on death's door.", "grave")
    elif before.fate != after.fate:
        chance.tell("is no longer on death's door.", "better")
    return after


def _facts(hero: Hero, rules: Options) -> Facts:
    stress = {"physical_stress": hero.physical, "mental_stress": hero.mental}
    return stress | facts(report.status(hero, rules), omit=("examples", "stress"))
