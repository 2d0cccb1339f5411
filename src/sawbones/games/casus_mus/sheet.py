"""A character sheet as it is typed, and the mouse that it makes (C1 to C3)."""

from typing import Annotated, Any

from msgspec import field
from msgspec.structs import replace

from sawbones.dice import parse
from sawbones.errors import BadInput
from sawbones.games.casus_mus import attributes, skills
from sawbones.games.casus_mus.state import Characteristics, Mouse, Period
from sawbones.inputs.fields import Input, about
from sawbones.inputs.reading import whole_number
from sawbones.probability.chance import Chance
from sawbones.words import fold, unknown

Score = Annotated[int, about("", 0, 200)] | None
Constitution = Annotated[int, about("", 1, 200)] | None
Points = Annotated[int, about("", 1, 1000)] | None
Luck = Annotated[int, about("", 0, 100)] | None
Armour = Annotated[int, about("", 0, 1000)] | None

AVERAGE = 10
BEST_SKILL = 1000
ROLLED = dict.fromkeys(Characteristics.__struct_fields__, "4d6kh3") | dict.fromkeys(
    ["SIZ", "INT"], "3d6kh2+6"
)


class Scores(Input, frozen=True, rename=lambda name: name.lower().replace("_", "-")):
    """How a sheet, or a correction to one, is typed."""

    @classmethod
    def skill_value(cls, typed: object, name: str) -> int | str:
        return whole_number(typed, name, 0, BEST_SKILL)

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        """C3: a skill of the book is a key of its own, and any other is `skill.NAME`."""
        own = {fold(name) for name in cls.__struct_encode_fields__}
        values = given.pop("skills", None) or {}
        if not isinstance(values, dict):
            raise BadInput("Give each skill by name, such as athletics=50 or skill.Lore=40.")
        values = dict(values)
        for key in [key for key in given if fold(key) not in own]:
            if key.lower().startswith("skill.") and fold(key[6:]):
                values[key[6:]] = given.pop(key)
            elif skills.family(key) in skills.BASES:
                values[key] = given.pop(key)
            else:
                hint = unknown(key, [*cls.__struct_encode_fields__, *skills.BASES], "key")
                raise BadInput(f"{hint} For a skill of your own, write skill.NAME=VALUE.")
        return given | {"skills": {k: cls.skill_value(v, k) for k, v in values.items()}}


class Sheet(Scores, frozen=True):
    """A characteristic that is not given is 10, or rolled."""

    STR: Annotated[Score, about("Strength.")] = None
    CON: Annotated[Constitution, about("Constitution.")] = None
    SIZ: Annotated[Score, about("Size.")] = None
    DEX: Annotated[Score, about("Dexterity.")] = None
    INT: Annotated[Score, about("Intelligence.")] = None
    POW: Annotated[Score, about("Power.")] = None
    CHA: Annotated[Score, about("Charisma.")] = None
    major_healing: Annotated[Period | None, about("How often their Major damage heals.")] = None
    skills: Annotated[
        dict[str, int], about("Skills, such as athletics=50; any other as skill.Lore=40.")
    ] = field(default_factory=dict)
    hp: Annotated[Points, about("Hit Points, set outright for a creature.")] = None
    luck: Annotated[Luck, about("Luck Points, set outright for a creature.")] = None
    rolled: Annotated[bool, about("Roll the characteristics that are not given.")] = False
    armour: Annotated[Armour, about("Armour, which comes off every hit.")] = None

    def mouse(self, chance: Chance | None = None) -> Mouse:
        def score(name: str) -> int:
            given: int | None = getattr(self, name)
            if given is None and self.rolled:
                if chance is None:
                    raise BadInput("Give characteristics, or use --play, which can roll a sheet.")
                return chance.roll(parse(ROLLED[name]), name)
            return AVERAGE if given is None else given

        c = Characteristics(*map(score, ROLLED))
        hp = self.hp or attributes.hit_points(c)
        own_skills = skills.trained((), self.skills, c)
        mouse = Mouse(c, hp, hp, 0, skills=own_skills, own_luck=self.luck, armour=self.armour or 0)
        return replace(mouse, luck=attributes.full_luck(mouse), own_period=self.major_healing)
