"""What can be done at a table that plays Casus Mus."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from msgspec import field, to_builtins
from msgspec.structs import replace

from sawbones.core import common
from sawbones.core.action import Action, Personal, Prefill
from sawbones.core.causes import Cause
from sawbones.core.numbered import awaiting, by_number, check_room, numbered, swap
from sawbones.core.party import Character, Party
from sawbones.dice import parse
from sawbones.errors import BadInput, Refusal
from sawbones.games.casus_mus import attributes, healing, skills, wounds
from sawbones.games.casus_mus.sheet import Sheet
from sawbones.games.casus_mus.state import Characteristics, Effect, Mouse, Options, Wound
from sawbones.inputs.fields import Amount, Hint, Id, Offer, Prose, Several, Text, Who, about
from sawbones.probability.chance import Chance
from sawbones.words import count, expand, quote

WoundId = Annotated[Id | None, Offer("wounds"), about("The wound's number.")]
EffectId = Annotated[Id | None, Offer("effects"), about("The permanent effect's number.")]
IgnoreArmour = Annotated[bool, about("Armour does not count against it.")]


class Hit(Action[Mouse, Options], frozen=True, rename="kebab"):
    """Deal damage."""

    command = "hit"
    example = "Roo Pip 1d8+1-1d6"
    arguments = ("who", "damage")
    who: Several
    damage: Annotated[Amount, about("A number, or dice to roll for each character.")]
    luck: Annotated[
        Annotated[int, about("", 0, 2)] | None,
        about("Luck Points to spend if the wound is Major or Fatal, without being asked."),
        Hint(asked=True),
    ] = None
    ignore_armour: IgnoreArmour = False
    cause: Cause = ""

    def play(self, party: Party[Mouse, Options]) -> None:
        dice, rules = parse(self.damage), party.rules
        targets = party.targets(self.who)
        self.check_luck(rules, all(each.foe for each in targets))
        for character in targets:
            if (self.luck or 0) > character.state.luck and not (character.foe or party.resumed):
                has = count(character.state.luck, "Luck Point")
                raise Refusal(f"{character.name} has {has}, so cannot spend {self.luck}.")
            damage = party.chance(character, gm_rolls=True).roll(dice, "damage")
            chance = party.chance(character)
            if not self.ignore_armour:
                damage = wounds.through_armour(character.state.armour, damage, chance)
            mouse = wounds.take_hit(character.state, damage, rules, chance, self.luck, self.cause)
            check_room(len(mouse.wounds))
            party.update(character, mouse)

    def check_luck(self, rules: Options, only_foes: bool) -> None:
        if (self.luck or 0) > rules.luck_per_hit:
            raise Refusal("One hit takes 1 Luck Point. For 2, set the house rule luck-per-hit=2.")
        if self.luck and only_foes:
            raise Refusal("A foe has no Luck to spend. Leave out --luck.")


class Add(common.Add[Mouse, Options], frozen=True):
    """Add a character, or several alike."""

    example = "Roo con=13 siz=8 athletics=50"
    sheet: Sheet = field(default_factory=Sheet)

    def create(self, party: Party[Mouse, Options], chance: Chance) -> Mouse:
        return replace(self.sheet.mouse(chance), foe=self.foe)


class Treat(Action[Mouse, Options], frozen=True):
    """Give mundane or magical healing. It stops a Major Wound's deadlines, even at 0 HP."""

    command = "treat"
    example = "Roo Pip 1d6"
    arguments = ("who", "hp")
    who: Several
    hp: Annotated[Amount, about("Hit Points restored: a number, or dice to roll for each.")] = 0
    wound: Annotated[WoundId, about("The wound's number. Without it, the most urgent.")] = None

    @classmethod
    def prefill(cls, character: Character[Mouse], rules: Options) -> Prefill | None:
        return Prefill() if _needs_treatment(character.state) else None

    def play(self, party: Party[Mouse, Options]) -> None:
        dice = parse(self.hp or 0)
        if dice.modifier < 0 and not dice.terms:
            raise BadInput(f"Healing cannot be {quote(self.hp)} HP. To take HP away, use hit.")
        for patient in _patients(party, self.who, self.wound, _needs_treatment):
            mouse, chance = patient.state, party.chance(patient)
            if mouse.wounds or self.wound:
                wound = _chosen(mouse, self.wound, healing.triage(mouse))
                hp = max(0, party.chance(patient, gm_rolls=True).roll(dice, "HP restored"))
                mouse = healing.treat(mouse, wound, hp, party.rules, chance)
            else:
                mouse = healing.wake(mouse, chance)
            if mouse == patient.state:
                chance.tell(f"is tended, and nothing changes: {_why_no_better(mouse)}.", "steady")
            party.update(patient, mouse)


def _needs_treatment(mouse: Mouse) -> bool:
    return bool(mouse.wounds) or mouse.condition == "unconscious"


def _why_no_better(mouse: Mouse) -> str:
    why = (
        "it restores no HP, and stops no deadline" if mouse.wounds else "there is no wound to treat"
    )
    return f"{why}. Only Endurance ends shock" if mouse.condition == "shock" else why


def _patients(
    party: Party[Mouse, Options],
    who: str | tuple[str, ...],
    wound: int | None,
    in_need: Callable[[Mouse], bool],
) -> list[Character[Mouse]]:
    """Of several, those in need. If none is, all of them, so that each is told why."""
    named = party.targets(who)
    if wound and len(named) > 1:
        raise BadInput("A wound's number is one character's. Name only them, or leave out --wound.")
    return [each for each in named if in_need(each.state)] or named


def _chosen(mouse: Mouse, id: int | None, by_urgency: list[Wound]) -> Wound:
    return by_urgency[0] if by_urgency and not id else numbered(mouse.wounds, id, "wound")


class FirstAid(Action[Mouse, Options], frozen=True):
    """Roll a healer's First Aid. Success treats a wound and restores 1d3, once for each wound."""

    command = "first-aid"
    example = "Roo --by Doc"
    arguments = ("who",)
    skill: ClassVar[str] = "First Aid"
    who: Several
    by: Annotated[Who, Hint(other=True), about("The healer.")]
    wound: Annotated[WoundId, about("The wound's number. Without it, the most urgent.")] = None
    grade: Annotated[skills.Grade, about("How hard the task itself is.")] = "standard"

    @classmethod
    def could_help(cls, mouse: Mouse) -> bool:
        return not all(wound.aided for wound in mouse.wounds)

    @classmethod
    def prefill(cls, character: Character[Mouse], rules: Options) -> Prefill | None:
        return Prefill() if cls.could_help(character.state) else None

    def play(self, party: Party[Mouse, Options]) -> None:
        patients = _patients(party, self.who, self.wound, self.could_help)
        if len(patients) > 1 and not self.could_help(patients[0].state):
            raise Refusal(f"None of them has a wound that {self.skill} could help. Try treat.")
        for patient in patients:
            healer, wound = party.living(self.by), self.choose(patient.state)
            check = skills.assess(healer.state, self.skill, party.rules, self.grade)
            _check_able(healer.name, healer.state, check)
            chance = party.chance(patient)
            if skills.passes(check, party.chance(healer)):
                party.update(patient, self.succeed(patient.state, wound, party.rules, chance))
            else:
                chance.tell(f"is no better: the {self.skill} check fails.", "steady")

    def choose(self, mouse: Mouse) -> Wound:
        order = sorted(healing.triage(mouse), key=lambda wound: wound.aided)
        wound = _chosen(mouse, self.wound, order)
        if wound.aided:
            raise Refusal(f"Wound {wound.id} has had its First Aid. It needs time, or treat.")
        return wound

    def succeed(self, mouse: Mouse, wound: Wound, rules: Options, chance: Chance) -> Mouse:
        hp = chance.roll(healing.D3, "HP restored")
        return healing.treat(mouse, replace(wound, aided=True), hp, rules, chance)


class HealingCheck(FirstAid, frozen=True):
    """Roll a healer's Healing. Success treats a Major Wound."""

    command = "healing"
    skill = "Healing"

    @classmethod
    def could_help(cls, mouse: Mouse) -> bool:
        return any(wound.untreated for wound in mouse.wounds)

    def choose(self, mouse: Mouse) -> Wound:
        wound = _chosen(mouse, self.wound, healing.triage(mouse))
        if not wound.untreated:
            raise Refusal("A Healing check is for an untreated Major Wound. Try first-aid.")
        return wound

    def succeed(self, mouse: Mouse, wound: Wound, rules: Options, chance: Chance) -> Mouse:
        return healing.treat(mouse, wound, 0, rules, chance)


def _check_able(name: str, mouse: Mouse, check: skills.Check) -> None:
    if mouse.condition != "ok" and check.skill != "Endurance":
        state = "in shock" if mouse.condition == "shock" else mouse.condition
        raise Refusal(f"{name} is {state} and cannot use {check.skill}. Choose someone else.")
    if check.grade == "hopeless":
        raise Refusal(f"{check.skill} is hopeless for {name}, so there is no attempt.")


class Skill(Action[Mouse, Options], frozen=True):
    """Show a skill with its penalties, and roll it if asked."""

    command = "skill"
    example = "Roo Athletics --roll"
    arguments = ("who", "skill")
    role = "player"
    who: Who
    skill: Annotated[Text, Offer("skills"), Hint(suggests=True), about("The skill.")]
    grade: Annotated[skills.Grade, about("How hard the task itself is.")] = "standard"
    roll: Annotated[bool, about("Roll the check.")] = False

    @property
    def recorded(self) -> bool:
        return self.roll

    def play(self, party: Party[Mouse, Options]) -> dict[str, Any]:
        character = party.living(self.who) if self.roll else party.find(self.who)
        mouse, chance = character.state, party.chance(character)
        check = skills.assess(mouse, skills.find(mouse, self.skill), party.rules, self.grade)
        causes = ", ".join(f"{each.cause} +{each.grades}" for each in check.causes)
        chance.tell(
            f"has {check.skill} {check.value}: {check.grade}{f' ({causes})' if causes else ''}, "
            + ("no attempt." if check.grade == "hopeless" else f"target {check.target}.")
        )
        report: dict[str, Any] = to_builtins(check)
        if self.roll:
            _check_able(character.name, mouse, check)
            report["result"] = skills.roll(check, chance)
            chance.tell(f"rolls a {report['result']}.")
        return report


class SpendLuck(Personal[Mouse, Options], frozen=True):
    """Spend a Luck Point on something other than a wound."""

    command = "spend-luck"
    example = 'Roo "reroll the leap"'
    arguments = ("who", "reason")
    role = "player"
    reason: Annotated[Text, about("What it is spent on.")] = ""

    @classmethod
    def prefill(cls, character: Character[Mouse], rules: Options) -> Prefill | None:
        return Prefill() if character.state.luck and not character.foe else None

    def change(self, state: Mouse, rules: Options, chance: Chance) -> Mouse:
        if state.foe:
            raise Refusal(f"{self.who} is a foe, and so has no Luck.")
        if not state.luck:
            raise Refusal(f"{self.who} has no Luck left. It comes back with new-session.")
        reason = f" ({self.reason})" if self.reason else ""
        chance.tell(f"spends a Luck Point{reason} and has {state.luck - 1} left.")
        return replace(state, luck=state.luck - 1)


class NewSession(Action[Mouse, Options], frozen=True):
    """Start a game session: everyone's Luck Points come back."""

    command = "new-session"
    example = ""

    def play(self, party: Party[Mouse, Options]) -> None:
        party.dealer.announce("A new session begins, and Luck is restored.")
        for each in party.all_living():
            luck = attributes.full_luck(each.state)
            party.update(each, replace(each.state, luck=luck, luck_owed=0))


class Describe(Personal[Mouse, Options], frozen=True):
    """Put a permanent effect in your own words, such as the scar of row 3."""

    command = "describe"
    example = 'Roo "a notch across the muzzle"'
    arguments = ("who", "words")
    role = "player"
    words: Annotated[Prose, about("What it looks like.")]
    effect: EffectId = None

    @classmethod
    def prefill(cls, character: Character[Mouse], rules: Options) -> Prefill | None:
        effects = by_number(_players(character.state), lambda effect: {"words": effect.words})
        return Prefill(items={"effect": effects}) if effects else None

    def change(self, state: Mouse, rules: Options, chance: Chance) -> Mouse:
        effect = awaiting(_players(state), self.effect, "permanent effect", _blank)
        effect = replace(effect, words=self.words)
        chance.tell(f"describes permanent effect {effect.id}: {self.words}.")
        return replace(state, effects=swap(state.effects, effect))


class Decide(Personal[Mouse, Options], frozen=True):
    """Give the GM's own words and losses for a roll of 20, under the house rule row-20=gm."""

    command = "decide"
    example = 'Roo "whiskers burned away" --lose dex=1d3'
    arguments = ("who", "words")
    words: Annotated[Prose, about("What the effect is.")]
    lose: Annotated[dict[str, Text], about("Losses, such as dex=1d3.")] = field(
        default_factory=dict
    )
    effect: EffectId = None

    @classmethod
    def prefill(cls, character: Character[Mouse], rules: Options) -> Prefill | None:
        effects = _gms(character.state)
        if not any(map(_blank, effects)):
            return None
        return Prefill(items={"effect": by_number(effects, lambda effect: {"words": effect.words})})

    def change(self, state: Mouse, rules: Options, chance: Chance) -> Mouse:
        effect = awaiting(_gms(state), self.effect, "effect for the GM to decide", _blank)
        chance.tell(f"is left with: {self.words}.", "lasting")
        names = Characteristics.__struct_fields__
        dice = {
            expand(key, names, "characteristic"): parse(each) for key, each in self.lose.items()
        }
        rolled = tuple((name, max(0, chance.roll(dice[name], f"{name} lost"))) for name in dice)
        losses = wounds.capped(rolled, state)
        effect = replace(effect, words=self.words, losses=effect.losses + losses)
        mouse = replace(state, effects=swap(state.effects, effect))
        return healing.keep_time(wounds.lose(mouse, losses, effect.id, effect.cause, chance), rules)


def _players(mouse: Mouse) -> list[Effect]:
    return [effect for effect in mouse.effects if effect.row.described_by != "gm"]


def _gms(mouse: Mouse) -> list[Effect]:
    return [effect for effect in mouse.effects if effect.row.described_by == "gm"]


def _blank(effect: Effect) -> bool:
    return bool(effect.row.described_by) and not effect.words


class Wait(common.Wait[Mouse, Options], frozen=True):
    """Let time pass for everyone."""

    example = "2d --strenuous Roo"
    strenuous: Annotated[
        tuple[str, ...], Offer("characters"), about("A character who does not rest.")
    ] = ()

    def play(self, party: Party[Mouse, Options]) -> None:
        for character in party.find_all(self.strenuous):
            party.update(party.alive(character), replace(character.state, exerting=True))
        super().play(party)
        for character in party.find_all(self.strenuous):
            party.update(character, replace(character.state, exerting=False))
