"""What an action takes: words typed in order, and options."""

from typing import Annotated, Any

from msgspec import Meta, field

from sawbones.compiler import operations, tree
from sawbones.compiler.character import own_label
from sawbones.compiler.kinds import DICE, FLAG, NUMBER, TIME
from sawbones.compiler.rules import Own, formula
from sawbones.compiler.scope import GameScope, ItemList, Local
from sawbones.compiler.sections import Section, identifier
from sawbones.compiler.specs import read_spec
from sawbones.compiler.times import left
from sawbones.compiler.tree import Const, Get, Node, apply
from sawbones.core.numbered import numbered
from sawbones.dice import Dice, parse
from sawbones.errors import BadInput
from sawbones.inputs.fields import Amount, Id, Offer, about
from sawbones.words import expand, quote, series


class Parameter:
    """One input. Dice are as a rule an amount: rolled beforehand, and seen as their total."""

    def __init__(self, name: str, section: Section, scope: GameScope, in_order: bool) -> None:
        self.name, self.section, self.in_order = name, section, in_order
        self.label = own_label(section)
        kind = section.get("is", str, list)
        self.picks = scope.lists.get(identifier(kind)) if isinstance(kind, str) else None
        numbers = dict.fromkeys(scope.lists, NUMBER)
        self.spec = read_spec(name, section, scope.choices | numbers, scope.round)
        if self.spec.type.sort in ("choices", "amounts"):
            section.spot.fault("An action takes one choice.", "Take many or amounts out.")
        self.is_amount = self.spec.type == DICE and section.flag("rolled", True)
        self.shared = self.is_amount and section.flag("shared")
        self.names = identifier(section.text("names")) if self.is_amount else ""
        self.each = self.spec.type == NUMBER and not in_order and section.flag("each")
        self.required = in_order and not (self.spec.has_default or self.picks)
        self.typed, self.given = scope.local(), scope.local()
        """The slots of what was typed, and of whether anything was."""
        kind = self.picks.item if self.picks else NUMBER if self.is_amount else self.spec.type
        slot = scope.local() if self.picks or self.is_amount else self.typed
        # A default is filled in before the action sees it, and so cannot be told from typing.
        is_filled_in = self.spec.has_default and self.spec.default is not False
        self.local = Local(slot, kind, None if is_filled_in else Get(self.given))

    def field(self, command: str) -> tuple[str, Any, Any]:
        """For `defstruct`."""
        spec, key = self.spec, self.spec.key
        kind: Any = spec.as_typed()
        if self.each:
            kind = Annotated[dict[str, kind], Offer("characters"), about(spec.about)]
        elif self.picks:
            help = spec.about or f"The {self.picks.one}'s number, if there is a choice."
            kind = Annotated[Id, Offer(self.offer(command)), about(help)]
        elif spec.type == DICE:
            kind = Annotated[Amount, about(spec.about or "A number, or dice.")]
        if self.label:
            kind = Annotated[kind, Meta(title=self.label)]
        if self.each:
            return self.name, kind, field(default_factory=dict, name=key)
        if self.required:
            return self.name, kind, field(name=key)
        if not spec.has_default and spec.type != FLAG:
            return self.name, kind | None, field(default=None, name=key)
        return self.name, kind, field(default=spec.typed(spec.blank), name=key)

    def offer(self, command: str) -> str:
        return f"{command} {self.spec.key}"

    def read(self, typed: Any) -> dict[int, Any]:
        """Values for its slots."""
        spec = self.spec
        if typed is None:
            value = parse(0) if spec.type == DICE else spec.blank
        elif spec.type == DICE:
            value = self._dice(typed)
        else:
            value = left(spec.saved(typed)) if spec.type == TIME else typed
        return {self.typed: value, self.given: typed is not None and typed is not False}

    def rolling(self, scope: GameScope, others: Own) -> Node:
        """An amount's total, which is never below 0."""
        dice: Node = Get(self.typed)
        if code := self.section.code("rolls"):
            dice = formula(scope, code, DICE, {**others, self.name: Local(self.typed, DICE)}).node
        rolled = tree.Draw(operations.roll, (dice, Const(self.name.replace("_", " "))), tree.ROLLS)
        return apply(max, rolled, Const(0))

    def sample(self) -> str:
        spec = self.spec
        if spec.type in (DICE, TIME):
            return "1d6" if spec.type == DICE else "1h"
        if spec.type.sort == "text":
            return f'"{spec.type.of[0]}"' if spec.type.of else "TEXT"
        return "yes" if spec.type == FLAG else str(spec.within(2))

    def _dice(self, typed: int | str) -> Dice:
        dice = parse(typed)
        if dice.high < 0 and not dice.terms:
            raise BadInput(f"{self.spec.key} cannot be {quote(typed)}. Give 0 or more.")
        return dice


def named_by(dice: Dice, option: Parameter, typed: str | None) -> str | None:
    """The choice that the word after the dice names, as in `2d6 fire`."""
    what, words = option.spec.key, option.spec.type.of
    labels = (label.removesuffix(" damage") for label in dice.labels)
    named = {expand(label, words, what) for label in labels} | ({typed} if typed else set())
    if len(named) > 1:
        raise BadInput(
            f"That has more than one {what}: {series(sorted(named))}. Give each by itself."
        )
    return named.pop() if named else None


def picking(items: ItemList, parameter: Parameter, able: Node, command: str) -> Node:
    """Sets the item: by its number, or else the only one that is `able`."""

    def pick(chance: object, among: tuple[Any, ...], id: int) -> Any:
        if not among:
            raise operations.Declined(f"has no {items.one} {id or f'to {command}'}.")
        return numbered(among, id or None, items.one)

    by_number = tree.Draw(
        pick, (Get(items.slot, items.listed | items.numbers), Get(parameter.typed)), tree.REFUSES
    )
    alone = tree.Draw(pick, (able, Const(0)), tree.REFUSES)
    return tree.Set(parameter.local.slot, tree.If(Get(parameter.given), by_number, alone))
