"""What a page needs to help someone write a question that is played: its forms, and its slips."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.asking import scenario
from sawbones.asking.enactment import joining
from sawbones.asking.measures import full_name, measurable
from sawbones.asking.solo import Life, Solo
from sawbones.campaign.dealer import Dealer
from sawbones.campaign.script import Script
from sawbones.catalog.declarations import ActionForm, declaration
from sawbones.catalog.games import AnyGame
from sawbones.core.ready import ReadyQuestion
from sawbones.errors import Faulty, PastLimit, Refusal, Unknown
from sawbones.inputs.fields import Field
from sawbones.inputs.reading import as_given
from sawbones.words import fold


class CommandForm(Struct, frozen=True):
    """An action as it is played in a question, where the character's name is left out."""

    command: str
    help: str
    fields: tuple[Field, ...]
    arguments: tuple[str, ...]
    """The fields that are written in order, without `--`."""


class LabForms(Struct, frozen=True):
    commands: tuple[CommandForm, ...]
    sheet: tuple[Field, ...]
    ready: tuple[ReadyQuestion, ...]
    cells: tuple[str, ...]
    """The cells of the game's table that can be swept."""


class Proof(Struct, frozen=True):
    """A question as far as it can be checked without working it out."""

    slips: tuple[str, ...]
    """For each text of `play`, why it cannot be played, or nothing."""
    numbers: tuple[str, ...]
    """What can be measured, or tested after `if`."""
    offers: dict[str, dict[str, str]]


def forms(game: AnyGame, rules: Any) -> LabForms:
    declared = declaration(game)
    playable = (each for each in declared.actions if each.command not in scenario.BOOKKEEPING)
    commands = tuple(
        _nameless(game, each) for each in sorted(playable, key=lambda a: a.role == "correction")
    )
    add = next(each for each in declared.actions if each.command == "add")
    sheet = next((field.fields for field in add.fields if field.kind == "group"), ())
    ready = tuple(each for each in game.ready_questions if _suits(each, game, rules))
    ready = ready or (_first_question(game, rules, commands[0], sheet),)
    return LabForms(commands, sheet, ready, tuple(rules.cell_names()))


def proofread(
    game: AnyGame, rules: Any, given: Mapping[str, Any], swept: Mapping[str, Any]
) -> Proof:
    """Each text is tried on one character. One with a swept blank is left for the answer to try."""
    play = given.get("play") or []
    if not isinstance(play, list) or len(play) > limits.ODDS_COMMANDS:
        raise PastLimit(f"play takes a list of up to {limits.ODDS_COMMANDS} texts.")
    texts = [str(text) for text in play]
    blanks = {name for text in texts for name in _blanks(text)}
    sheet = {k: v for k, v in given.items() if fold(k) not in {"play", "measure", *blanks}}
    reader = _Proofreader(game, rules, sheet)
    left_open = set(map(fold, swept)) - set(map(fold, given))
    slips = ("" if _blanks(text) & left_open else reader.slip(text, given) for text in texts)
    return Proof(tuple(slips), tuple(measurable(reader.status)), reader.offers)


def _suits(ready: ReadyQuestion, game: AnyGame, rules: Any) -> bool:
    """A designer's table may lack a step that the question names."""
    given = {"play": list(ready.play), **ready.given}
    return not any(proofread(game, rules, given, ready.sweep).slips)


def _blanks(text: str) -> set[str]:
    return set(map(fold, scenario.BLANK.findall(text)))


class _Proofreader:
    def __init__(self, game: AnyGame, rules: Any, sheet: Mapping[str, Any]) -> None:
        self.game, self.chance = game, Dealer(Script(), 0, 0, 0).chance(1, scenario.HERO)
        add = joining(game, as_given(sheet, "sheet"))
        self.solo = Solo(game, rules, getattr(add, "foe", False))
        self.life = self.solo.play(add, Life(None, game.first_phase), self.chance)
        self.status = game.status(self.life.state, rules)
        self.offers = game.card(self.life.state, rules).offers

    def slip(self, text: str, given: Mapping[str, Any]) -> str:
        try:
            play = scenario.filled([text], given)
            for passage in scenario.passages(self.game, play, lambda key: self.offers.get(key, ())):
                for command in passage.commands:
                    self._try(command)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _try(self, command: scenario.Command) -> None:
        for test in command.tests:
            if test.field != "status":
                full_name(self.status, test.field)
        try:
            self.solo.play(command.action, self.life, self.chance)
        except (Unknown, Faulty):
            raise
        except Refusal:
            pass  # Another life may be able to.


def _nameless(game: AnyGame, action: ActionForm) -> CommandForm:
    fields = tuple(_nameless_fields(action.fields))
    named = [field.name for field in fields if field.kind != "flag"]
    arguments = tuple(name for name in game.actions[action.command].arguments if name in named)
    return CommandForm(action.command, action.help, fields, arguments)


def _nameless_fields(fields: tuple[Field, ...]) -> Iterator[Field]:
    """With only one character, who it is goes without saying, and an optional who is a flag."""
    for field in fields:
        if field.offer != "characters":
            yield field
        elif field.kind == "map" and field.item != "text":
            yield replace(field, kind=field.item, offer="", default=None)
        elif not field.required:
            yield replace(field, kind="flag", offer="", default=False)


def _first_question(
    game: AnyGame, rules: Any, harm: CommandForm, sheet: tuple[Field, ...]
) -> ReadyQuestion:
    """For a game that has none ready: its way of dealing harm, three times."""
    sample = game.question.sample if game.question else {}
    given = {
        field.name: sample.get(field.name) or _plausible(field, {})
        for field in sheet
        if field.required or field.name in sample
    }
    offers: dict[str, dict[str, str]] = {}
    with suppress(Refusal):  # The page says what the sheet lacks.
        offers = _Proofreader(game, rules, given).offers
    words = [
        f"--{field.name} " * (field.name not in harm.arguments) + _plausible(field, offers)
        for field in harm.fields
        if field.required
    ]
    line = " ".join([harm.command, *words])
    return ReadyQuestion(f"{game.label(harm.command)} three times", (f"3x {line}",), given)


def _plausible(field: Field, offers: Mapping[str, Mapping[str, str]]) -> str:
    values = [*(field.choices or offers.get(field.offer, ()))]
    return values[0] if values else "1d6" if field.dice else str(field.low or 1)
