"""Reading what `--play` is given: commands as at the table, with repeats, chances and policies.

passage = [TIMES "x"] move {";" move}
move    = [CHANCE] COMMAND... ["choose" OPTION ["on" WORD]] ["if" test {"and" test}]
test    = ["not"] STATUS | FIELD ("<" | "<=" | "=" | "!=" | ">=" | ">") NUMBER
"""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from sawbones import limits
from sawbones.asking.measures import number_in
from sawbones.catalog.games import AnyGame
from sawbones.commands import line
from sawbones.commands.how import How
from sawbones.core import common
from sawbones.core.action import Action
from sawbones.core.durations import DAY, parse_duration
from sawbones.core.status import Status
from sawbones.dice import parse
from sawbones.engine.branches import dice_odds
from sawbones.errors import PastLimit, Refusal, refusal_of
from sawbones.inputs.fields import fields_of
from sawbones.inputs.reading import as_mapping, chance_of, whole_number
from sawbones.probability.chance import Choice
from sawbones.words import expand, fold, quote

HERO = "That character"
"""The name that is left out of every command."""
BLANK = re.compile(r"\{(?!d\d)([a-z][\w-]*)\}", re.IGNORECASE)
"""`{damage}`, which the question fills in, so that a sweep can vary it."""

Offers = Callable[[str], Collection[str]]
"""The values that a field with an `Offer` can take."""

_SIGNS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
BOOKKEEPING = {"add", "add-kept", "amend", "hide", "house-rules", "note", "remove", "rename"}
BOOKKEEPING |= {"reveal", "strike"}


class Test(Struct, frozen=True):
    field: str
    sign: str
    value: int | str
    """Text for the status itself, and otherwise a number."""

    def holds(self, status: Status) -> bool:
        if isinstance(self.value, str):
            return (fold(status.status) == fold(self.value)) == (self.sign != "!=")
        return _SIGNS[self.sign](number_in(status, self.field), self.value)


class Policy(Struct, frozen=True):
    option: int
    """Or the last, if there are fewer."""
    on: str = ""
    """Only where the question has this in it. Elsewhere the first option is taken."""

    def __call__(self, choice: Choice) -> int:
        return min(self.option, len(choice.options()) - 1) if self.applies(choice) else 0

    def applies(self, choice: Choice) -> bool:
        return not self.on or self.on in choice.question().casefold()


class Command(Struct, frozen=True):
    text: str
    action: Action[Any, Any]
    chance: Fraction = Fraction(1)
    policy: Policy | None = None
    tests: tuple[Test, ...] = ()
    seconds: int = 0
    """How long it waits, if that is set."""


class Passage(Struct, frozen=True):
    times: int
    commands: tuple[Command, ...]


def filled(play: Sequence[str], values: Mapping[str, object]) -> list[str]:
    known = {fold(key): str(value) for key, value in values.items()}

    def value(blank: re.Match[str]) -> str:
        if fold(blank[1]) not in known:
            raise Refusal(f"{quote(blank[0])} has no value. Give {blank[1]}=VALUE, or sweep it.")
        return known[fold(blank[1])]

    return [BLANK.sub(value, text) for text in play]


def passages(game: AnyGame, play: Sequence[str], offers: Offers) -> list[Passage]:
    """What is not repeated is a passage for each command, so that the answer shows each step."""
    found: list[Passage] = []
    for text in play:
        repeat = re.match(r"\s*(\d[\d,]*)\s*[x×](?!\w)", text, re.IGNORECASE)
        typed = re.split(r"[;\n]", text[repeat.end() if repeat else 0 :])
        if len(typed) + sum(len(each.commands) for each in found) > limits.ODDS_COMMANDS:
            raise PastLimit(
                f"A question plays up to {limits.ODDS_COMMANDS} commands. Repeat with 3x."
            )
        commands = tuple(_command(game, each.strip(), offers) for each in typed if each.strip())
        if not commands:
            raise Refusal(f"Give commands to play, as in: 3x {game.own_actions[0].command} ...")
        if repeat:
            times = whole_number(repeat[1], "A repeat", 0, limits.ODDS_STEPS)
            found.append(Passage(times, commands))
        else:
            found += [Passage(1, (command,)) for command in commands]
    if sum(each.times for each in found) > limits.ODDS_STEPS:
        raise PastLimit(f"A question has up to {limits.ODDS_STEPS:,} steps in all. Repeat less.")
    return found


def _command(game: AnyGame, text: str, offers: Offers) -> Command:
    try:
        words, chance = line.split(text), Fraction(1)
        if re.fullmatch(r"[\d./]+%?", words[0]):
            chance = chance_of(words.pop(0))
        words, test = _clause(words, "if")
        words, choosing = _clause(words, "choose")
        clauses = re.split(r"(?i) and ", " ".join(test)) if test else []
        tests = tuple(_test(clause, game.labels) for clause in clauses)
        action = _action(game, words, offers)
        policy = _policy(choosing) if choosing else None
        command = Command(text, action, chance, policy, tests, _seconds(action, game.timing.round))
        _vet(command)
        return command
    except Refusal as refusal:
        raise refusal_of(refusal.code, f"Cannot play {quote(text)}. {refusal}") from None


def _clause(words: list[str], keyword: str) -> tuple[list[str], list[str]]:
    lowered = [word.lower() for word in words]
    if keyword not in lowered:
        return words, []
    at = lowered.index(keyword)
    if at + 1 == len(words):
        raise Refusal(f"Nothing follows {keyword}.")
    return words[:at], words[at + 1 :]


def _test(text: str, labels: Mapping[str, str]) -> Test:
    def status(typed: str) -> str:
        """It may be typed as it is printed."""
        return next((key for key, label in labels.items() if fold(label) == fold(typed)), typed)

    if found := re.fullmatch(rf"([\w.-]+) ?({'|'.join(_SIGNS)}) ?(\S+)", text):
        field, sign, value = found.groups()
        if fold(field) != "status":
            return Test(field, sign, whole_number(value, field, -limits.NUMBER))
        if sign in ("=", "==", "!="):
            return Test("status", sign, status(value))
    elif found := re.fullmatch(r"(?i)(not )?([\w'’ -]+)", text):
        key = status(found[2])
        if " " not in key:
            return Test("status", "!=" if found[1] else "=", key)
    raise Refusal("After if, write a status, not and a status, or a comparison such as FIELD < 3.")


def _policy(words: list[str]) -> Policy:
    option, *rest = (word.casefold() for word in words)
    if rest and (rest[0] != "on" or len(rest) < 2):
        raise Refusal("After choose, write yes, no or an option's number, and then on and a word.")
    number = {"yes": 1, "y": 1, "no": 0, "n": 0}.get(option)
    return Policy(
        whole_number(option, "The option") if number is None else number, " ".join(rest[1:])
    )


def _action(game: AnyGame, words: list[str], offers: Offers) -> Action[Any, Any]:
    if not words:
        raise Refusal("It has no command.")
    if re.fullmatch(r"(?i)\d+[x×]", words[0]):
        raise Refusal("A repeat stands at the start of its own --play.")
    name = words[0] if words[0] in game.actions else expand(words[0], game.actions, "command")
    if name in BOOKKEEPING:
        raise Refusal(f"{name} changes no odds. For a house rule, use --rule.")
    kind = game.actions[name]
    order = line.order(kind, [*_named(kind, words[1:])], HERO.__eq__, offers)
    if order.how != How():
        raise Refusal(
            "Every roll is followed and nothing is confirmed, so leave that option out. "
            "To answer a choice, end the command with: choose yes"
        )
    values = as_mapping(order.action)
    for field in fields_of(kind):
        if field.offer == "characters" and (named := values[field.name]):
            for name in [named] if isinstance(named, str) else named:
                if name != HERO:
                    raise _someone_else(name)
    return order.action


def _seconds(wait: Action[Any, Any], round: int) -> int:
    if not isinstance(wait, common.Wait) or wait.until_worse:
        return 0
    if fold(wait.duration) in ("next", "untilworse"):
        return 0
    if fold(wait.duration).startswith(("until", "till")):
        raise Refusal("A question has no time of day. Give a length of time, such as 8h.")
    return parse_duration(wait.duration, round)


def _someone_else(word: str) -> Refusal:
    return Refusal(
        f"{quote(word)} stands where a name would. A question has one character, who is also "
        "their own healer, so leave names out."
    )


def _named(kind: type[Action[Any, Any]], words: list[str]) -> Iterator[str]:
    """The words, with the character's name wherever one is wanted."""
    people = {field.name: field for field in fields_of(kind) if field.offer == "characters"}
    for name, field in people.items():
        if name in kind.arguments:
            yield HERO
        elif field.required:
            yield f"--{name}={HERO}"
    left = iter(words)
    for word in left:
        flag, _, value = word.removeprefix("--").partition("=")
        if not word.startswith("--") or not (person := people.get(flag)):
            yield word
        elif person.kind == "map":
            amount = "" if person.item == "text" else value or next(left, "")
            if "=" in amount or value not in ("", amount):
                raise _someone_else(amount or value)
            yield f"--{flag}={HERO}={amount or HERO}"
        elif value:
            raise _someone_else(value)
        else:
            yield f"--{flag}={HERO}"


def _vet(command: Command) -> None:
    """What no life could play is refused now, since later a refusal only passes one life over."""
    values = as_mapping(command.action)
    for field in fields_of(type(command.action)):
        if field.dice and values[field.name] not in (None, ""):
            dice_odds(parse(values[field.name]))
    if command.seconds > limits.ODDS_DAYS * DAY:
        raise PastLimit(f"A question waits for up to {limits.ODDS_DAYS:,} days at a time.")
