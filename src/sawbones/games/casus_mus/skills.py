"""Skills, penalties and checks: C3, C4, C6 and C11."""

from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from sawbones import limits
from sawbones.dice.bands import Bands
from sawbones.errors import PastLimit
from sawbones.games.casus_mus.attributes import divide
from sawbones.games.casus_mus.effects import Row
from sawbones.games.casus_mus.state import Characteristics, Mouse, Options
from sawbones.probability.chance import Chance
from sawbones.words import expand, fold

Grade = Literal["very easy", "easy", "standard", "hard", "formidable", "herculean", "hopeless"]
Result = Literal["critical", "success", "failure", "fumble"]

GRADES: tuple[Grade, ...] = get_args(Grade)
STANDARD = GRADES.index("standard")
MULTIPLIERS = ((2, 1), (3, 2), (1, 1), (2, 3), (1, 2), (1, 5))
SIMPLE = (+40, +20, 0, -20, -40, -80)

_SUMS = {
    ("CON", "CON"): ["Endurance"],
    ("STR", "DEX"): ["Athletics", "Combat Styles", "Acrobatics"],
    ("STR", "CON"): ["Swim"],
    ("DEX", "DEX"): ["Evade", "Lockpicking"],
    ("CHA", "CHA"): ["Acting"],
    ("DEX", "CHA"): ["Dance", "Musicianship", "Sleight"],
    ("DEX", "INT"): ["First Aid", "Craft", "Mechanisms", "Pilot"],
    ("DEX", "POW"): ["Ride"],
    ("INT", "POW"): ["Insight", "Perception", "Healing"],
    ("INT", "CHA"): ["Commerce", "Disguise", "Language", "Seduction", "Native Tongue"],
    ("INT", "CON"): ["Track"],
    ("POW", "CHA"): ["Sing"],
}
BASES = {skill: pair for pair, skills in _SUMS.items() for skill in skills}
NATIVE_TONGUE_BONUS = 40
_FAMILIES = {fold(skill): skill for skill in BASES} | {"combatstyle": "Combat Styles"}


@lru_cache(maxsize=256)
def family(skill: str) -> str:
    """C3: `Craft (Weaving)` counts as Craft."""
    name = skill.partition("(")[0].strip()
    return _FAMILIES.get(fold(name), name)


def spelled(skill: str) -> str:
    """A skill's name with its family as the book spells it."""
    _, bracket, speciality = skill.partition("(")
    return f"{family(skill)} ({speciality}" if bracket else family(skill)


def key(skill: str) -> str:
    """C3: how a skill is typed on a sheet."""
    return skill if family(skill) in BASES else f"skill.{skill}"


def base(skill: str, c: Characteristics) -> int:
    name = family(skill)
    points: int = sum(getattr(c, each) for each in BASES.get(name, ()))
    return points + (NATIVE_TONGUE_BONUS if name == "Native Tongue" else 0)


def trained(
    skills: tuple[tuple[str, int], ...], values: dict[str, int], c: Characteristics
) -> tuple[tuple[str, int], ...]:
    """A mouse's skills, with these set to new values."""
    known = {fold(name): (name, points) for name, points in skills}
    for typed, value in values.items():
        name, _ = known.get(fold(spelled(typed)), (spelled(typed), 0))
        known[fold(name)] = (name, value - base(name, c))
    if len(known) > limits.SKILLS or any(len(name) > limits.NAME for name in values):
        raise PastLimit(
            f"A character has up to {limits.SKILLS} skills, with names of up to {limits.NAME} "
            "characters."
        )
    return tuple(known.values())


def find(mouse: Mouse, typed: str) -> str:
    """The skill that was typed, in full or shortened, among the book's and the mouse's own."""
    own = {fold(name): name for name, _ in mouse.skills}
    name = spelled(typed)
    if fold(name) in own or family(name) in BASES or fold(family(name)) in own:
        return own.get(fold(name), name)
    return expand(typed, dict.fromkeys([*BASES, *own.values()]), "skill")


def value(mouse: Mouse, skill: str) -> int:
    own = {fold(name): points for name, points in mouse.skills}
    points = own.get(fold(skill), own.get(fold(family(skill)), 0))
    return max(0, base(skill, mouse.characteristics) + points)


class Penalty(Struct, frozen=True):
    grades: int
    cause: str


def general_penalties(mouse: Mouse) -> list[Penalty]:
    """C6, C7: what makes every skill harder."""
    penalties = []
    if mouse.minor_damage >= max(mouse.threshold, 1):
        penalties.append(Penalty(1, "Minor Wounds"))
    if any(wound.major for wound in mouse.wounds):
        penalties.append(Penalty(2, "Major Wound"))
    return penalties


def penalties(mouse: Mouse, skill: str) -> list[Penalty]:
    """C11: those, and a grade for each different row whose list names the skill."""
    rows = dict.fromkeys(effect.row for effect in mouse.effects)
    return general_penalties(mouse) + [Penalty(1, row.text) for row in rows if hampers(row, skill)]


def hampers(row: Row, skill: str) -> bool:
    return any(_covers(entry, skill) for entry in row.skills)


@lru_cache(maxsize=256)
def _covers(entry: str, skill: str) -> bool:
    # A broken jaw's list names spoken languages, so it spares one marked as written.
    if "(spoken)" in entry.lower() and "written" in skill.lower():
        return False
    return fold(family(entry)) == fold(family(skill))


def total(causes: list[Penalty], rules: Options) -> int:
    grades = [penalty.grades for penalty in causes]
    return sum(grades) if rules.penalties == "add" else max(grades, default=0)


class Check(Struct, frozen=True):
    """A skill as it stands."""

    skill: str
    value: int
    grade: Grade
    target: int
    causes: tuple[Penalty, ...]


def assess(mouse: Mouse, skill: str, rules: Options, difficulty: Grade = "standard") -> Check:
    """C4: the grade that a skill is at, and the number to roll."""
    causes, shift = penalties(mouse, skill), GRADES.index(difficulty) - STANDARD
    if shift > 0:
        causes.append(Penalty(shift, f"a {difficulty} task"))
    step = STANDARD + min(shift, 0) + total(causes, rules)
    points = value(mouse, skill)
    if step >= GRADES.index("hopeless"):
        return Check(skill, points, "hopeless", 0, tuple(causes))
    times, by = MULTIPLIERS[step]
    target = divide(points * times, by) if rules.grades == "multiply" else points + SIMPLE[step]
    return Check(skill, points, GRADES[step], max(target, 0), tuple(causes))


def roll(check: Check, chance: Chance) -> Result:
    """C4: 01-05 always succeeds, 96-00 always fails, and nobody attempts the hopeless."""
    if check.grade == "hopeless":
        return "failure"
    successes = min(max(check.target, 5), 95)
    criticals = min(divide(check.target, 10), successes)
    fumbles = 1 if check.target >= 100 else 2
    widths: dict[Result, int] = {
        "critical": criticals,
        "success": successes - criticals,
        "failure": 100 - successes - fumbles,
        "fumble": fumbles,
    }
    return chance.band(Bands(widths.items()), f"{check.skill}, target {check.target}")


def passes(check: Check, chance: Chance) -> bool:
    return roll(check, chance) in ("critical", "success")


def endures(given: tuple[Mouse, Options], chance: Chance) -> bool:
    """C7: the check against shock."""
    mouse, rules = given
    return passes(assess(mouse, "Endurance", rules), chance)
