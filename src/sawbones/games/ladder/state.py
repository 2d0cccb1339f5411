"""What the ladder remembers: house rules, and each patient."""

from typing import Annotated, Literal

from msgspec import Struct

from sawbones.core import options
from sawbones.core.fields import Id, Whole, about
from sawbones.games.ladder.tables import PRINTED, Ladder

CareLevel = Literal["none", "skilled", "facility"]


class Options(options.Options, frozen=True):
    tables = ("own_ladder",)

    table: Annotated[Literal["d100", "d20", "dc"], about("Which printed table is rolled.")] = "d100"
    recover: Annotated[
        Literal["step", "cure"], about("Whether Recover is one step down or a full cure.")
    ] = "step"
    mortal_needs_facility: Annotated[
        bool, about("Whether the last step before death counts as treated only in a facility.")
    ] = True
    scar_severe: Annotated[
        Annotated[int, about("", 0, 100)] | None,
        about("Percent chance that a Severe injury scars."),
    ] = None
    scar_mortal: Annotated[
        Annotated[int, about("", 0, 100)] | None,
        about("Percent chance that a Mortal injury scars."),
    ] = None
    own_ladder: Ladder | None = None

    @property
    def ladder(self) -> Ladder:
        return self.own_ladder or PRINTED[self.table]


class Injury(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    id: Whole
    severity: Id
    worst: Id
    check_in: Whole
    description: str = ""


class Scar(Struct, frozen=True, forbid_unknown_fields=True):
    id: Whole
    worst: Whole
    possible: bool = False
    """Waiting for the GM to name or dismiss it."""
    name: str = ""
    handicap: str = ""


class Patient(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    care: CareLevel = "none"
    injuries: tuple[Injury, ...] = ()
    scars: tuple[Scar, ...] = ()
    inspiration: Whole = 0
    dead: bool = False
    last_id: Whole = 0
    """Injuries share one numbering with the scars that they leave."""

    def sound(self, rules: Options) -> bool:
        ladder = rules.ladder
        return all(scar.worst < ladder.death for scar in self.scars) and all(
            injury.severity <= injury.worst < ladder.death and (injury.check_in or self.dead)
            for injury in self.injuries
        )
