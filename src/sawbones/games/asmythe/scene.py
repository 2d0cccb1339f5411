"""Stress, interludes and death's door: A1 to A10."""

from msgspec.structs import replace

from sawbones import limits
from sawbones.core.causes import from_cause
from sawbones.dice import Dice, Term
from sawbones.errors import PastLimit
from sawbones.games.asmythe.state import GRADES, Hero, Injury, Kind, Options
from sawbones.probability.chance import Chance
from sawbones.words import series

DEATHS_DOOR = 10
CAUSES_KEPT = 3
"""An interlude's injuries name only the latest few of the scene's causes."""


def take_stress(
    hero: Hero, amount: int, kind: Kind, rules: Options, chance: Chance, cause: str = ""
) -> Hero:
    """A1, A2: stress from one source gathers, and any excess over tenacity injures at once."""
    if amount <= 0:
        chance.tell("takes no stress.", "steady")
        return hero
    chance.tell(f"takes {amount} {kind} stress{from_cause(cause)}.", "worse")
    if cause or hero.stress_causes:
        causes = dict.fromkeys(filter(None, [*(hero.stress_causes if hero.stress else ()), cause]))
        hero = replace(hero, stress_causes=tuple(causes)[-CAUSES_KEPT:])
    excess = amount - hero.tenacity
    gathered = amount if excess <= 0 or rules.excess == "kept" else hero.tenacity
    if excess > 0:
        physical = hero.physical + (amount if kind == "physical" else 0)
        levels = split(excess) if rules.immediate == "split" else [excess]
        hero = injure(hero, levels, kind, 2 * physical > hero.stress + amount, rules, chance, cause)
    if kind == "physical":
        return replace(hero, physical=hero.physical + gathered)
    return replace(hero, mental=hero.mental + gathered)


def interlude(hero: Hero, healing: int, rules: Options, chance: Chance) -> Hero:
    """A6, A7: the scene's stress, less tenacity and healing, becomes injury."""
    left = hero.stress - hero.tenacity - healing
    rested = replace(hero, physical=0, mental=0, stress_causes=())
    if left <= 0:
        if hero.stress:
            chance.tell(f"shakes off all {hero.stress} stress.", "better")
        return rested
    chance.tell(f"shakes off {hero.stress - left} of {hero.stress} stress.")
    kind: Kind = "physical" if hero.physical >= hero.mental else "mental"
    cause = series(hero.stress_causes)[: limits.TEXT] if hero.stress_causes else ""
    return injure(rested, split(left), kind, hero.physical > hero.mental, rules, chance, cause)


def split(levels: int) -> list[int]:
    """A7: a Serious injury for each 4, then a Major for 2, then a Minor for 1."""
    if levels > limits.WOUNDS * max(GRADES):
        raise PastLimit(f"{levels:,} levels is over {limits.WOUNDS} injuries. Use less stress.")
    pieces = []
    for size in GRADES:
        number, levels = divmod(levels, size)
        pieces += [size] * number
    return pieces


def injure(
    hero: Hero,
    levels: list[int],
    kind: Kind,
    mostly_physical: bool,
    rules: Options,
    chance: Chance,
    cause: str = "",
) -> Hero:
    """A3, A5: new injuries, critical if they are bad enough and the stress was mostly physical."""
    can_be_critical = mostly_physical or rules.mental_criticals
    injuries, last = hero.injuries, hero.last_id
    for level in levels:
        id = chance.number(last)
        last = max(last, id)
        critical = can_be_critical and level >= rules.critical_at
        injuries += (
            Injury(id, level, kind, critical, cause=cause, critical_by_level=can_be_critical),
        )
        chance.tell(
            f"suffers injury {id}: {kind}, level {level}{', critical' if critical else ''}"
            f"{from_cause(cause)}.",
            "worse",
        )
    healed = 0 if hero.fate == "ok" else hero.healed_at_door
    return deaths_door(
        replace(hero, injuries=injuries, last_id=last, healed_at_door=healed), chance, cause
    )


def deaths_door(hero: Hero, chance: Chance, cause: str = "") -> Hero:
    """A10: ten levels of injury seal a character's fate."""
    if hero.fate != "ok" or hero.injury_total < DEATHS_DOOR:
        return hero
    if hero.foe:
        chance.tell("reaches death's door, and is gone.", "grave")
        return replace(hero, fate="gone", cause_of_death=cause)
    chance.tell(f"is on death's door{from_cause(cause)}.", "grave")
    return replace(hero, fate="deaths-door", cause_of_death=cause)


def first_aid(pool: int, rules: Options, chance: Chance) -> int:
    """A8: the stress removed by a roll of Intellect + medical dice."""
    if not pool:
        return 0
    dice = Dice(Term(pool, rules.aid_die, success=rules.aid_success))
    successes = chance.roll(dice, f"first aid, difficulty {rules.aid_difficulty}")
    return max(0, successes - rules.aid_difficulty + 1)
