"""An action's dice and choices, kept so that it can be played again on a changed campaign."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from sawbones.inputs.fields import Whole
from sawbones.inputs.reading import flag, one_or_more

Rolls = str | Iterable[int | str]
"""Dice or choices that are given in advance."""
QueryKind = Literal["roll", "choice", "confirm"]


class Query(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an action needs to know, in words that a rename does not change."""

    kind: QueryKind
    about: Whole
    """The character concerned; 0 for the whole action."""
    text: str
    dice: str = ""
    options: tuple[str, ...] = ()

    @property
    def topic(self) -> tuple[object, ...]:
        """The query less its details, which follow a comma or a bracket: `Endurance, target 26`."""
        subject = re.split(r",| \(|\?", self.text, maxsplit=1)[0]
        return self.kind, self.about, subject, self.dice, len(self.options)


class Settled(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A roll or a choice that has been made."""

    query: Query
    value: int | None
    """A total, or an option's index. None leaves the roll to the program."""
    faces: tuple[int, ...] = ()
    """Empty unless the program rolled."""
    asked: bool = False
    """A person gave it in reply, so it stands only for the very question that they saw."""


class Script(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that is known of one action besides its input."""

    dice: tuple[int | str, ...] = ()
    """Rolls that were typed in advance, and are still to be used."""
    yes: bool = False
    interactive: bool = False
    real_dice: bool = False
    resumed: bool = False
    """It has waited for an answer, so what has become needless meanwhile is passed over."""
    held: bool = False
    """A change has left it nothing to ask, and it must not go ahead unseen."""
    settled: tuple[Settled, ...] = ()
    cast: dict[str, Whole] = field(default_factory=dict)
    """The character whom each typed name meant."""
    numbers: dict[Whole, tuple[Whole, ...]] = field(default_factory=dict)
    """Those that it gave to each character's wounds; under 0, to new characters."""
    meanings: dict[str, str] = field(default_factory=dict)
    """What was meant by things that were given by their place in a list."""
    dice_rolled: Whole = 0
    """How far it has got in the campaign's sequence of dice."""
    choices: tuple[str, ...] = ()
    """Answers that were typed in advance, and are still to be used."""


class Unused:
    """What was settled earlier and has not yet come up again, in order within each topic."""

    def __init__(self, settled: Iterable[Settled]) -> None:
        self._topics: dict[object, list[Settled]] = defaultdict(list)
        for each in settled:
            self._topics[each.query.topic].append(each)

    def take(self, query: Query) -> Settled | None:
        alike = self._topics.get(query.topic, []) if self._topics else []
        for place, each in enumerate(alike):
            if not each.asked or each.query == query:
                return alike.pop(place)
        return None

    def rest(self) -> list[Settled]:
        return [each for alike in self._topics.values() for each in alike]


def script_of(dice: Rolls, choose: Rolls, yes: bool, asking: bool, real_dice: bool) -> Script:
    """From a program's arguments. `yes="no"` must not pass for a yes."""
    rolls, choices = (
        given if isinstance(given, str) else one_or_more(given, (int, str), name)
        for name, given in (("Each of dice", dice), ("Each of choose", choose))
    )
    yes, real_dice = flag(yes, "yes"), flag(real_dice, "real_dice")
    return Script(typed_dice(rolls), yes, asking, real_dice, choices=typed_choices(choices))


def typed_choices(choices: str | Iterable[int | str]) -> tuple[str, ...]:
    """Answers in order, as a list or as `yes,2,cold`. A blank is left as if it were not given."""
    if isinstance(choices, str):
        choices = choices.split(",") if choices.strip() else ()
    return tuple(str(each).strip() for each in choices)


def typed_dice(dice: str | Iterable[int | str]) -> tuple[int | str, ...]:
    """Rolls in order, as a list or as `15,11,2`. A blank is left for the program to roll."""
    if not isinstance(dice, str):
        return tuple(dice)
    return tuple(re.split(r"\s*[,;]\s*|\s+", dice.strip())) if dice.strip() else ()
