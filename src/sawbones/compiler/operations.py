"""What a rule's operators and functions do in play."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import call
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.compiler import times
from sawbones.compiler.faults import Spot
from sawbones.compiler.kinds import Type
from sawbones.compiler.running import action_meter
from sawbones.compiler.scope import GameScope, tidy
from sawbones.compiler.specs import EVERY_CHOICE
from sawbones.compiler.tree import costs
from sawbones.dice import Dice, Term, die
from sawbones.dice.tree import Branch, Node, Sum
from sawbones.errors import PastLimit, Refusal
from sawbones.probability.chance import Chance, Trend
from sawbones.words import count, series

LARGEST = 10**18
"""Of a working value. What a character keeps is far smaller."""
_LEAST = -LARGEST
STEPS_PER_DIE = 200
"""In play each one is drawn, told of and saved."""


class Declined(Refusal):
    """A rule will not do something. Its reason is the rest of a sentence about the character."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"That character {self.reason}"


class Alternatives(Struct, frozen=True):
    """A `Choice` that a rule puts."""

    asks: str
    answers: Sequence[str]

    def question(self) -> str:
        return self.asks

    def options(self) -> Sequence[str]:
        return self.answers


def arithmetic(operate: Callable[[int, int], int], spot: Callable[[], Spot]) -> Callable[..., int]:
    def checked(one: int, other: int) -> int:
        try:
            if _LEAST < (result := operate(one, other)) < LARGEST:
                return result
        except ZeroDivisionError:
            raise spot().failure("This divided by 0.", "Test for 0 first.") from None
        raise spot().failure("This made too big a number.", "Hold it down with min().")

    return checked


def chained(signs: Sequence[Callable[[Any, Any], bool]], *values: Any) -> bool:
    """`0 < hp <= 5`."""
    return all(map(call, signs, values, values[1:]))


def within(element: Any, elements: tuple[Any, ...]) -> bool:
    return element in elements


def nth(elements: tuple[Any, ...], number: int) -> Any:
    """Counting from 1, and stopping at the ends."""
    return elements[min(max(number, 1), len(elements)) - 1]


def among(word: str, choices: tuple[str, ...]) -> bool:
    return word in choices or EVERY_CHOICE in choices


def wording(kind: Type, scope: GameScope) -> Callable[[Any], str] | None:
    """How a value of this type reads in a line of text, if it can be shown at all."""
    match kind.sort:
        case "number":
            return lambda number: str(int(number))
        case "text" | "amounts" | "dice" | "faulty":
            return str
        case "flag":
            return lambda flag: "yes" if flag else "no"
        case "time":
            return partial(times.in_words, round=scope.round)
        case "rolled time":
            return lambda time: str(time.text)
        case "state":
            return lambda key: scope.labels.get(key) or key.replace("-", " ")
        case "choices":
            return series
        case "list" if element := wording(kind.of, scope):
            return costs(300)(lambda all: ", ".join(filter(None, map(element, all)))[: limits.TEXT])
    return None


def counted(noun: str) -> Callable[[int], str]:
    one, _, many = noun.partition("/")
    return lambda number: count(int(number), one, many)


@costs(20)
def joined(*texts: str) -> str:
    return "".join(texts)[: limits.TEXT]


def sentence(text: str) -> str:
    text = tidy(text)
    return text if text.endswith((".", "!", "?", '."', ".)")) else f"{text}."


def tell(chance: Chance, text: str, trend: Trend) -> None:
    chance.tell(sentence(text), trend)


def refuse(chance: Chance, reason: str) -> None:
    raise Declined(sentence(reason))


@costs(2000)
def choose(chance: Chance, question: str, *answers: str) -> str:
    """Blank answers are not offered."""
    offered = [each for each in answers if each] or [""]
    asked = Alternatives(tidy(question), tuple(map(tidy, offered)))
    return offered[chance.choose(asked) if len(offered) > 1 else 0]


def roll(chance: Chance, dice: Dice, why: str) -> int:
    if meter := action_meter():  # The odds have none, and count their own rolls.
        meter.spend(STEPS_PER_DIE * sum(term.count for term in dice.terms))
    return chance.roll(dice, why)


def roll_time(chance: Chance, time: times.RolledTime, why: str) -> int:
    return time.seconds * (max(0, roll(chance, time.dice, why)) if time.dice else 1)


def roll_among(chance: Chance, elements: Sequence[Any], why: str) -> Any:
    return elements[chance.roll(die(len(elements)), why) - 1 if len(elements) > 1 else 0]


def pool(chance: Chance, size: int, dice: Dice, why: str) -> tuple[int, ...]:
    """Highest first. The odds merge each smaller pool's orders before they add a die."""
    if size > limits.GAME_POOL:
        raise PastLimit(f"A pool has at most {limits.GAME_POOL} dice, not {size:,}.")
    return chance.part(_pool, (size, dice, why)) if size > 0 else ()


def _pool(given: tuple[int, Dice, str], chance: Chance) -> tuple[int, ...]:
    size, dice, why = given
    faces = pool(chance, size - 1, dice, why)
    return tuple(sorted((*faces, roll(chance, dice, why)), reverse=True))


@costs(500)
def twice(dice: Dice) -> Dice:
    def doubled(node: Node) -> Node:
        if isinstance(node, Term):
            if node.keep or node.d66:  # More dice in one term would mean something else.
                return Sum((node, node))
            return replace(node, count=2 * node.count)
        if isinstance(node, Branch):
            return replace(node, parts=tuple(map(doubled, node.parts)))
        return node

    if 2 * sum(term.count for term in dice.terms) > limits.DICE:
        raise PastLimit(f"Twice {dice} is over the {limits.DICE} dice that one roll can have.")
    return Dice(doubled(dice.tree))


@costs(200)
def sides(dice: Dice) -> tuple[int, ...]:
    return tuple(sorted((t.sides for t in dice.terms for _ in range(t.count)), reverse=True))
