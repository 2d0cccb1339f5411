"""A game's declarations as data, from which a page or a bot can build its own forms."""

from inspect import cleandoc
from os import PathLike
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sawbones.catalog import sources
from sawbones.catalog.games import AnyGame, find_game
from sawbones.core.rulebook import Rule
from sawbones.inputs.fields import Field, fields_of


class ActionForm(Struct, frozen=True):
    command: str
    help: str
    role: str
    phase: str
    fields: tuple[Field, ...]
    label: str = ""
    button: bool = False
    """Whether its game asks for it to have a button on a card."""


class QuestionForm(Struct, frozen=True):
    help: str
    fields: tuple[Field, ...]
    sample: dict[str, Any]
    offers: dict[str, dict[str, str]]
    unused: tuple[str, ...]


class Declaration(Struct, frozen=True):
    id: str
    title: str
    actions: tuple[ActionForm, ...]
    """The first is the game's way of dealing harm."""
    switches: tuple[Field, ...]
    rules: tuple[Rule, ...]
    question: QuestionForm | None
    """None if every question is played."""
    labels: dict[str, str]
    credit: str = ""
    brings: str = ""
    """What the table is for that a GM may bring, if it takes one."""
    fingerprint: str = ""
    """Tells one version of a game file from another. Blank for a game written in Python."""


def fingerprint(game: AnyGame) -> str:
    return game.source and sources.fingerprint(game.source)


def declaration(game: AnyGame | str | PathLike[str]) -> Declaration:
    """`game` is as for `Campaign.new`."""
    game = find_game(game)
    actions = tuple(
        ActionForm(
            command,
            _help(action),
            action.role,
            action.phase,
            _labelled(game, fields_of(action)),
            action.form_label or game.label(command),
            action.button,
        )
        for command, action in game.actions.items()
    )
    question = None
    if asked := game.question:
        fields, offers = _labelled(game, fields_of(asked)), asked.offers(game.rules())
        question = QuestionForm(_help(asked), fields, asked.sample, offers, asked.unused)
    switches = _labelled(game, game.options.switch_fields())
    return Declaration(
        game.id,
        game.title,
        actions,
        switches,
        game.rulebook,
        question,
        dict(game.labels),
        game.credit,
        game.options.brings,
        fingerprint(game),
    )


def _labelled(game: AnyGame, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return tuple(
        replace(
            field, label=field.label or game.label(field.name), fields=_labelled(game, field.fields)
        )
        for field in fields
    )


def _help(declared: type) -> str:
    return cleandoc(declared.__doc__ or "")
