"""What can be done at a table that plays the ladder."""

from typing import Annotated

from msgspec.structs import replace

from sawbones.core import common
from sawbones.core.action import Action, Personal, Prefill
from sawbones.core.causes import Cause
from sawbones.core.numbered import awaiting, by_number, check_room, numbered, one_of, swap
from sawbones.core.party import Character, Party
from sawbones.errors import BadInput, Refusal
from sawbones.games.ladder import rules as rule
from sawbones.games.ladder.report import cautions
from sawbones.games.ladder.state import CareLevel, Injury, Options, Patient, Scar
from sawbones.inputs.fields import Count, Id, Input, Offer, Several, Text, Who, about
from sawbones.probability.chance import Chance

Severity = Annotated[
    Text, Offer("severities"), about("Light, Severe, Mortal, Death, or your own ladder's step.")
]
InjuryId = Annotated[Id | None, Offer("injuries"), about("The injury's number.")]
ScarId = Annotated[Id | None, Offer("scars"), about("The scar's number.")]


class Injure(Action[Patient, Options], frozen=True):
    """Deal an injury."""

    command = "injure"
    example = "Ana severe arrow in the thigh"
    arguments = ("who", "severity", "description")
    who: Several
    severity: Severity
    description: Annotated[Text, about("What the injury is.")] = ""
    cause: Cause = ""

    def play(self, party: Party[Patient, Options]) -> None:
        severity = party.rules.ladder.severity(self.severity)
        for character in party.targets(self.who):
            chance = party.chance(character)
            patient = rule.injure(
                character.state, severity, self.description, party.rules, chance, self.cause
            )
            check_room(len(patient.injuries))
            if not patient.dead:
                _tell_unhelped(
                    patient, patient.injuries[len(character.state.injuries) :], party.rules, chance
                )
            party.update(character, patient)


def _tell_unhelped(
    patient: Patient, injuries: tuple[Injury, ...], rules: Options, chance: Chance
) -> None:
    """L6: say when the care that someone has does nothing for an injury."""
    if patient.care == "none" or patient.foe:
        return
    for injury in injuries:
        if not rule.treated(injury.severity, patient.care, rules):
            chance.tell(
                f"needs a facility: skilled care does nothing for {rule.title(injury)} "
                f"while it is {rules.ladder.name(injury.severity)}."
            )


class Sheet(Input, frozen=True):
    care: Annotated[CareLevel, about("The care that they start under.")] = "none"
    inspiration: Annotated[Count, about("Points of inspiration.")] = 0


class Add(common.Add[Patient, Options], frozen=True):
    """Add a character, or several alike."""

    example = "Ana"
    sheet: Sheet = Sheet()

    def create(self, party: Party[Patient, Options], chance: Chance) -> Patient:
        return Patient(care=self.sheet.care, inspiration=self.sheet.inspiration, foe=self.foe)


class Care(Action[Patient, Options], frozen=True):
    """Set the care that characters get, until it is changed."""

    command = "care"
    example = "Ana facility"
    arguments = ("who", "level")
    who: Several
    level: Annotated[CareLevel, about("A facility is skilled care in a fully equipped place.")]

    @classmethod
    def prefill(cls, character: Character[Patient], rules: Options) -> Prefill:
        return Prefill({"level": character.state.care})

    def play(self, party: Party[Patient, Options]) -> None:
        words = {"none": "no care", "skilled": "skilled care", "facility": "care in a facility"}
        for character in party.targets(self.who):
            patient, chance = replace(character.state, care=self.level), party.chance(character)
            when = "already" if patient == character.state else "now"
            chance.tell(f"{when} has {words[self.level]}.")
            if self.level != "none" and patient.foe:
                chance.tell("gains nothing by it: a foe makes no checks.")
            elif self.level != "none" and not patient.injuries:
                chance.tell("gains nothing by it yet: it helps only with an open injury.")
            _tell_unhelped(patient, patient.injuries, party.rules, chance)
            party.update(character, patient)


class Describe(Personal[Patient, Options], frozen=True):
    """Say what an injury is."""

    command = "describe"
    example = 'Ana "arrow in the thigh" --injury 1'
    arguments = ("who", "description")
    role = "player"
    description: Annotated[Text, about("The injury, in your own words.")]
    injury: InjuryId = None

    @classmethod
    def prefill(cls, character: Character[Patient], rules: Options) -> Prefill | None:
        injuries = by_number(character.state.injuries, lambda i: {"description": i.description})
        return Prefill(items={"injury": injuries}) if injuries else None

    def change(self, state: Patient, rules: Options, chance: Chance) -> Patient:
        injury = awaiting(state.injuries, self.injury, "injury", lambda i: not i.description)
        chance.tell(f"describes injury {injury.id}: {self.description}.")
        injury = replace(injury, description=self.description)
        return replace(state, injuries=swap(state.injuries, injury))


class Leverage(Action[Patient, Options], frozen=True):
    """Earn inspiration from a scar, or from an injury, which gets worse."""

    command = "leverage"
    example = "Ana --injury 1"
    arguments = ("who",)
    who: Who
    injury: InjuryId = None
    scar: ScarId = None

    @classmethod
    def prefill(cls, character: Character[Patient], rules: Options) -> Prefill | None:
        patient = character.state
        usable = patient.injuries or any(not scar.possible for scar in patient.scars)
        return Prefill() if usable else None

    def play(self, party: Party[Patient, Options]) -> None:
        character = party.living(self.who)
        patient, injury = character.state, None
        one_of(injury=self.injury, scar=self.scar)
        if self.injury:
            injury = numbered(patient.injuries, self.injury, "injury")
            if injury.severity + 1 == party.rules.ladder.death:
                party.dealer.confirm(f"Leveraging {rule.title(injury)} kills {character.name}.")
        elif numbered(patient.scars, self.scar, "scar").possible:
            raise Refusal(f"Scar {self.scar} is only possible so far. Name it first, with scar.")
        party.update(
            character, rule.leverage(patient, injury, party.rules, party.chance(character))
        )


class Inspire(Personal[Patient, Options], frozen=True):
    """Spend a point of inspiration to heal an injury one step."""

    command = "inspire"
    example = "Ana --injury 1"
    injury: InjuryId = None

    @classmethod
    def prefill(cls, character: Character[Patient], rules: Options) -> Prefill | None:
        return Prefill() if character.state.inspiration and character.state.injuries else None

    def change(self, state: Patient, rules: Options, chance: Chance) -> Patient:
        if not state.inspiration:
            raise Refusal(f"{self.who} has no inspiration. Leverage an injury or a scar first.")
        return rule.inspire(state, numbered(state.injuries, self.injury, "injury"), rules, chance)


class NameScar(Personal[Patient, Options], frozen=True):
    """Name a possible scar, change one, or give a new one. To dismiss one, erase it."""

    command = "scar"
    example = 'Ana "a limp" --scar 1 --handicap "cannot sprint"'
    arguments = ("who", "name")
    name: Annotated[Text, about("What the scar is.")]
    scar: Annotated[
        ScarId, about("The scar's number. Without it, the one that waits for a name, if any.")
    ] = None
    handicap: Annotated[Text | None, about("What it stops them doing, for good.")] = None
    new: Annotated[bool, about("Give a new scar, though another waits for a name.")] = False

    @classmethod
    def prefill(cls, character: Character[Patient], rules: Options) -> Prefill:
        scars = by_number(character.state.scars, lambda s: {"name": s.name, "handicap": s.handicap})
        return Prefill(items={"scar": scars}, partial=True)

    def change(self, state: Patient, rules: Options, chance: Chance) -> Patient:
        if self.new and self.scar:
            raise BadInput("A new scar gets its own number. Give either new or scar.")
        if self.scar or (not self.new and any(map(_unnamed, state.scars))):
            old = awaiting(state.scars, self.scar, "scar", _unnamed)
        else:
            old = Scar(chance.number(state.last_id), 0)
            state = replace(state, scars=(*state.scars, old), last_id=max(state.last_id, old.id))
        handicap = old.handicap if self.handicap is None else self.handicap
        chance.tell(
            f"bears scar {old.id}: {'; '.join(filter(None, [self.name, handicap]))}.", "lasting"
        )
        new = replace(old, name=self.name, handicap=handicap, possible=False)
        return replace(state, scars=swap(state.scars, new))


def _unnamed(scar: Scar) -> bool:
    return scar.possible or not scar.name


class HouseRules(common.HouseRules, frozen=True):
    """Change house rules from now on. What has happened stands."""

    def play(self, party: Party[Patient, Options]) -> None:
        table = party.rules.table
        super().play(party)
        if party.rules.table != table:
            for caution in cautions(party.rules):
                party.dealer.announce(caution)
