"""A game file's actions, as the `Action`s that other games declare in Python."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from msgspec import field

from sawbones.compiler.actions import ActionRule
from sawbones.compiler.operations import Declined
from sawbones.compiler.running import metered
from sawbones.core.action import Action, Prefill
from sawbones.core.causes import from_cause
from sawbones.core.party import Character, Party
from sawbones.core.vigil import Vigil
from sawbones.core.waiting import Careful
from sawbones.errors import Faulty, Refusal
from sawbones.inputs.fields import Several, Who
from sawbones.probability.chance import Chance, Trend


class Teller:
    """A `Chance` that adds the cause to the first clause of the first line of harm."""

    def __init__(self, chance: Chance, cause: str) -> None:
        self.roll, self.band, self.choose = chance.roll, chance.band, chance.choose
        self.number, self.part, self.at = chance.number, chance.part, chance.at
        self._chance, self._cause, self.has_told = chance, cause, False

    def tell(self, line: str, trend: Trend = "") -> None:
        if self._cause and trend in ("worse", "grave"):
            if self._cause not in line:
                clause = re.split(r", and |\. |[.!?]$", line, maxsplit=1)[0]
                line = clause + from_cause(self._cause) + line[len(clause) :]
            self._cause = ""
        self.has_told = True
        self._chance.tell(line, trend)


class FileAction(Action[Any, Any], frozen=True):
    """Its own names begin with `_`, since an author chooses those of its fields."""

    _rule: ClassVar[ActionRule]
    _report: ClassVar[Callable[[Any, Any, Any], str]]

    def _perform(
        self,
        party: Party[Any, Any],
        who: Character[Any],
        inputs: dict[int, Any],
        shared: dict[int, int],
    ) -> None:
        rule, rules, totals = self._rule, party.rules, dict(shared)
        for amount, node in rule.amounts.items():
            if (slot := amount.local.slot) not in totals:
                dice = party.chance(who, gm_rolls=True)
                totals[slot] = rule.routine(node).value(who.state, rules, inputs, dice)
                shared |= {slot: totals[slot]} if amount.shared else {}
        teller = Teller(party.chance(who), str(getattr(self, "cause", "") or ""))
        try:
            state = rule.routine(rule.body).change(who.state, rules, teller, inputs | totals)
        except Declined as declined:
            raise Refusal(f"{who.name} {declined.reason}") from None
        if not teller.has_told and (line := type(self)._report(who.state, state, rules)):
            teller.tell(line, "worse" if hasattr(self, "cause") else "")
        elif not (teller.has_told or rule.party):
            teller.tell("is as before.", "steady")
        party.update(who, state)

    def _after_its_time(
        self, party: Party[Any, Any], characters: list[Character[Any]]
    ) -> list[Character[Any]]:
        """Lets the time pass, and gives those whom it has not taken out of the game."""
        if self._rule.is_instant or not (seconds := self._rule.seconds(self, party.rules)):
            return characters
        if not party.fast_forward(seconds):
            Vigil(party, getattr(self, "careful", False)).sit_out(seconds)
            party.dealer.chance(0, "").at(seconds)
        present = party.everyone() if self._rule.for_the_out else party.all_living()
        now = {each.id: each for each in present}
        return [now[each.id] for each in characters if each.id in now]


class OwnAction(FileAction, frozen=True):
    """Of several characters, those to whom it cannot be done are passed over."""

    @classmethod
    def prefill(cls, character: Character[Any], rules: Any) -> Prefill | None:
        with suppress(Faulty):  # It is offered, so that trying it shows the fault.
            if not cls._rule.routine(cls._rule.able).value(character.state, rules):
                return None
        return Prefill()

    def play(self, party: Party[Any, Any]) -> None:
        inputs, who = self._rule.inputs(self), getattr(self, "who")  # noqa: B009
        named = party.find_all(who, out_too=True) if self._rule.for_the_out else []
        targets, shared = named or party.targets(who), dict[int, int]()
        with metered():
            declined = _declined(self._rule, party, targets, lambda character: inputs)
            if len(declined) == len(targets):
                raise Refusal(f"{targets[0].name} {declined[targets[0].id]}")
            for character in self._after_its_time(party, targets):
                if character.id in declined:
                    party.chance(character).tell(declined[character.id], "steady")
                else:
                    self._perform(party, character, inputs, shared)


class PartyAction(FileAction, frozen=True, kw_only=True):
    """Whoever can take part at its start does so at its end, if they are still in the game."""

    careful: Careful = False

    def play(self, party: Party[Any, Any]) -> None:
        rule, members = self._rule, [each for each in party.all_living() if not each.foe]
        maps = (getattr(self, name) for name, each in rule.parameters.items() if each.each)
        named = {name: party.targets(name) for each in maps for name in each}

        def inputs(character: Character[Any]) -> dict[int, Any]:
            def share(each: dict[str, int]) -> int | None:
                own = (n for n in each if any(c.id == character.id for c in named[n]))
                return next(map(each.get, own), None)

            return rule.inputs(self, share)

        with metered():
            declined = _declined(self._rule, party, members, inputs)
            for first, *others in named.values():
                if not (others or party.resumed) and (first.foe or first.id in declined):
                    why = declined.get(first.id, "is a foe, and takes no part.")
                    raise Refusal(f"{first.name} {why} Change that, or leave them out.")
            party.dealer.announce(rule.says)
            shared: dict[int, int] = {}
            for character in self._after_its_time(party, members):
                if character.id in declined:
                    party.chance(character).tell(declined[character.id], "steady")
                else:
                    self._perform(party, character, inputs(character), shared)


def rule_of(action: FileAction) -> ActionRule:
    return action._rule


def as_action(rule: ActionRule, report: Callable[[Any, Any, Any], str]) -> type[Action[Any, Any]]:
    """`report` says what has changed, for a rule that tells nothing."""
    in_order = [each for each in rule.parameters.values() if each.in_order]
    wordy = in_order and in_order[0].spec.type.sort == "text" and not in_order[0].spec.type.of
    takes_one = rule.pick or rule.by_player or wordy
    who = [] if rule.party else [("who", Who if takes_one else Several, field())]
    return rule.machine.scope.struct(
        rule.command.replace("-", "_"),
        [*who, *(each.field(rule.command) for each in rule.parameters.values())],
        bases=(PartyAction if rule.party else OwnAction,),
        namespace={
            "__doc__": rule.about,
            "command": rule.command,
            "example": rule.example,
            "arguments": (*(name for name, *_ in who), *(each.spec.key for each in in_order)),
            "role": "player" if rule.by_player else "gm",
            "needs_living": not rule.for_the_out,
            "button": rule.button,
            "form_label": rule.label,
            "_rule": rule,
            "_report": staticmethod(report),
        },
    )


def _declined(
    rule: ActionRule,
    party: Party[Any, Any],
    characters: list[Character[Any]],
    inputs: Callable[[Character[Any]], dict[int, Any]],
) -> dict[int, str]:
    """The reason of each to whom it cannot be done, by id."""
    reasons = {}
    for character in characters:
        try:
            rule.routine(rule.opening).value(character.state, party.rules, inputs(character))
        except Declined as declined:
            reasons[character.id] = declined.reason
    return reasons
