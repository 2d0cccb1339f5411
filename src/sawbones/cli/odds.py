"""The `odds` and `forecast` commands."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import click
from msgspec.structs import replace

from sawbones import limits
from sawbones.asking.cases import own_fields
from sawbones.asking.enquiry import Enquiry, Foretelling, labels_of
from sawbones.catalog.games import AnyGame, game_ids, game_or_file, is_game
from sawbones.cli.answers import Output
from sawbones.cli.context import (
    Number,
    brought_table,
    campaign_in,
    campaign_path,
    examples,
    table_options,
)
from sawbones.cli.declared import Declared, write_keys
from sawbones.cli.status import Looking
from sawbones.cli.terminal import working
from sawbones.core.ready import ReadyQuestion
from sawbones.errors import Refusal
from sawbones.inputs.fields import Input, fields_of
from sawbones.inputs.reading import pairs
from sawbones.playing.campaign import Campaign
from sawbones.playing.reader import Reader
from sawbones.words import fold, quote

THE_CAMPAIGN = "campaign"
"""In place of a game: the rules of the campaign in use."""


class Questions(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return game_ids()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return _command(_game(ctx, cmd_name), cmd_name)


def _game(ctx: click.Context, name: str) -> AnyGame:
    if name != THE_CAMPAIGN and Path(name).suffix != ".db":
        return game_or_file(name)
    with Campaign.open(campaign_path(ctx) if name == THE_CAMPAIGN else name) as campaign:
        return replace(campaign.design(), title="The campaign" if name == THE_CAMPAIGN else name)


def _as_typed(game: AnyGame, name: str) -> AnyGame:
    """Beside another game, one from a file goes by the file's name."""
    return game if name == THE_CAMPAIGN or is_game(name) else replace(game, title=name)


odds_command = Questions(
    "odds",
    help="Give exact odds, from the rules as they are played.",
    subcommand_metavar="GAME|FILE|campaign [ARGS]...",
    epilog=examples(
        "odds ladder",
        "odds my-ladder.csv --start maimed",
        "odds casus-mus siz=8 --hits 3 --damage 1d8 --sweep con=6..18",
        "odds ladder --start mortal --compare table=d20 --compare table=dc",
        "odds campaign --start mortal --compare game=ladder",
    ),
)


SPELLINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "rules": ("--rule", {"multiple": True, "metavar": "K=V"}),
    "sweep": ("--sweep", {"multiple": True, "metavar": "K=A..B"}),
    "variants": ("--compare", {"multiple": True, "metavar": '"K=V ..."'}),
    "detail": ("--detail", {"is_flag": True}),
    "simulate": ("--simulate", {"type": Number(1, limits.SIMULATED_LIVES), "metavar": "N"}),
    "seed": ("--seed", {"type": Number(0, limits.SEED), "metavar": "N"}),
    "only": ("--only", {"multiple": True, "metavar": "PART"}),
}
"""How each option of an `Enquiry` is typed. Its question has the game's own flags."""


def _command(game: AnyGame, source: str) -> click.Command:
    def run(
        rules: tuple[str, ...], sweep: tuple[str, ...], variants: tuple[str, ...], **values: Any
    ) -> None:
        played = {name: given for name in ("play", "measure") if (given := values.pop(name))}
        question = declared.given(values, varied=bool(sweep or variants or played))
        question |= pairs(values.pop("keys", ())) | played
        rest = {name: values.pop(name) for name in SPELLINGS if name in values}
        path, which = values.pop("table", None), values.pop("which", None)
        output, asked = Output(**values), _bringing(game, path, which)
        beside = tuple(map(_variant, variants))
        own = {field.name for field in own_fields(game) if field.kind != "group"}
        # With only a sheet, and commands in every variant, there is no question to put first.
        if not all("play" in each for each in beside) or (beside and {"play", *own} & {*question}):
            beside = ({}, *beside)
        enquiry = Enquiry(question, pairs(rules), pairs(sweep), beside, **rest)
        ctx, named = click.get_current_context(), _as_typed(asked, source)
        others = enquiry.others(lambda n: named if n == source else _as_typed(_game(ctx, n), n))
        output.check(source, *others, *filter(None, [path]))
        with working() as progress:
            result = enquiry.answer(named if others else asked, others, output.chart, progress)
        output.give(result, labels_of(game, others))

    has_sheet = any(field.kind == "group" for field in own_fields(game))
    keys = [] if has_sheet else [click.Argument(["keys"], nargs=-1, metavar="[KEY=VALUE...]")]
    params = [*keys, *_play_options(), *_options(Enquiry), *Output.options()]
    if game.question:
        epilog = examples(f"odds {game.id} {game.question.example}")
        declared = Declared(game.id, game.question, callback=run, epilog=epilog, params=params)
    else:
        declared = _AllPlayed(game, source, callback=run, params=params)
    return table_options(declared) if game.options.brings else declared


def _bringing(game: AnyGame, path: str | None, which: str | None) -> AnyGame:
    table = brought_table(path, which)
    return replace(game, designed=game.rules().with_table(table)) if table else game


class _Played(Input, frozen=True):
    """Give the odds of each status after commands are played on a character with this sheet.

    With no --play, the first example is played.
    """


class _AllPlayed(Declared):
    """For a game with no question of its own. Its help has the sheet and the ready questions."""

    def __init__(self, game: AnyGame, source: str, **settings: Any) -> None:
        typed = [f"odds {shlex.quote(source)} {_typed(each)}" for each in game.ready_questions]
        super().__init__(game.id, _Played, epilog=examples(*typed) if typed else "", **settings)
        self.sheet = fields_of(game.actions["add"])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_keys(formatter, self.sheet)
        super().format_options(ctx, formatter)


def _typed(ready: ReadyQuestion) -> str:
    words = [f"{key}={value}" for key, value in ready.given.items()]
    words += [word for text in ready.play for word in ("--play", text)]
    words += [word for name in ready.measure for word in ("--measure", name)]
    words += [word for pair in ready.sweep.items() for word in ("--sweep", "=".join(pair))]
    return shlex.join(words)


def _play_options() -> list[click.Option]:
    play = 'Commands to play instead, with the name left out: "3x 50% COMMAND; COMMAND".'
    measure = "A number of the status, to give its mean and shares."
    return [
        click.Option(["--play"], multiple=True, metavar="COMMANDS", help=play),
        click.Option(["--measure"], multiple=True, metavar="FIELD", help=measure),
    ]


def _options(struct: type) -> Iterator[click.Option]:
    for field in fields_of(cast(type[Input], struct)):
        if field.name in SPELLINGS:
            flag, settings = SPELLINGS[field.name]
            yield click.Option([flag, field.name], help=field.help, **settings)


def _variant(settings: str) -> dict[str, Any]:
    """Commands need no quotation marks: each `play=` runs to the next, or to the end."""
    keys, *plays = re.split(r"""(?i)(?:^|\s)play=(?!['"])""", settings)
    try:
        found: dict[str, Any] = pairs(shlex.split(keys))
    except ValueError:
        raise Refusal(f"{quote(settings)} has an open quotation. Close it.") from None
    quoted = [found.pop(key) for key in list(found) if fold(key) == "play"]
    return found | ({"play": quoted + plays} if quoted or plays else {})


def _forecast(name: tuple[str, ...], rules: tuple[str, ...], **values: Any) -> None:
    how = {key: values.pop(key) for key in ("play", "measure", "simulate", "seed")}
    how |= {"rules": pairs(rules), "only": values.pop("only") or None}
    output = Output(**values)
    output.check()
    campaign = campaign_in(click.get_current_context())
    who = Reader(campaign).order(Looking, ["--", *name]).action if name else Looking(("party",))
    assert isinstance(who, Looking)
    with working() as progress:
        result = campaign.forecast(who.who, progress=progress, **how)
    output.give(result, campaign.game.labels)


forecast_command = click.Command(
    "forecast",
    callback=_forecast,
    params=[
        click.Argument(["name"], nargs=-1),
        *_play_options(),
        *_options(Foretelling),
        *Output.options(),
    ],
    help="Give the odds from here for a character or a group, with the choices side by side.",
    epilog=examples("forecast Ana", "forecast party --rule recover=cure"),
)
