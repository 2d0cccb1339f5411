"""Routes for odds. The work is done in other processes, so the table never waits for it."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec import Struct
from msgspec.structs import asdict, replace
from starlette.responses import Response

from sawbones import limits
from sawbones.asking.enquiry import Enquiry, Foretelling, OwnGame, labels_of
from sawbones.catalog import document
from sawbones.catalog.bringing import with_table
from sawbones.catalog.declarations import Declaration, declaration
from sawbones.catalog.games import AnyGame
from sawbones.display.documents import AnswerPage, Layout, written
from sawbones.errors import PastLimit, Refusal
from sawbones.inputs.fields import about
from sawbones.playing.roles import Role
from sawbones.playing.screen import Screen
from sawbones.probability.answer import Answer, Comparison
from sawbones.web.added_games import AddedGames
from sawbones.web.api_campaigns import CAMPAIGN, CHARACTER, character
from sawbones.web.call import Call
from sawbones.web.routing import Handler, Route

MEDIA = {"csv": "text/csv", "markdown": "text/markdown", "svg": "image/svg+xml", "png": "image/png"}


class GroupForetelling(Foretelling, frozen=True):
    who: Annotated[str | int | tuple[str | int, ...], about("Names or ids, or a group.")] = "party"


class OwnDeclaration(Struct, frozen=True):
    declaration: Declaration
    rules: dict[str, str]
    """Its house rules, from which a question's own start."""


class Whence(Struct, frozen=True):
    """What a worker needs in order to make a designer's own game."""

    own: OwnGame
    campaign: Path | None
    offered: AddedGames

    @classmethod
    def of(cls, call: Call, own: OwnGame) -> Self:
        if sum(map(bool, (own.text, own.campaign, own.game))) != 1:
            raise Refusal(
                "Give either the text of a table or game file, a campaign's name, or a game's id."
            )
        campaign = call.site.folder.existing(own.campaign) if own.campaign else None
        return cls(own, campaign, call.site.games)

    def game(self) -> AnyGame:
        own = self.own
        if self.campaign:
            with Screen.at(self.campaign) as screen:
                game = screen.design()
        else:
            game = document.game(own.text.encode()) if own.text else self.offered.find(own.game)
        return with_table(game, own.table.encode(), own.which or None) if own.table else game


class Finder(Struct, frozen=True):
    """The games that a question may name: its own by their labels, and the server's by id."""

    own: dict[str, Whence]
    offered: AddedGames

    @classmethod
    def of(cls, call: Call, enquiry: Enquiry) -> Self:
        if len(enquiry.games) > limits.ODDS_VARIANTS or any(
            not 0 < len(label) <= limits.TEXT for label in enquiry.games
        ):
            raise PastLimit(f"Give up to {limits.ODDS_VARIANTS} games, each with a short label.")
        own = {label: Whence.of(call, each) for label, each in enquiry.games.items()}
        return cls(own, call.site.games)

    def find(self, name: str) -> AnyGame:
        """It is for a worker to call."""
        if name in self.own:
            return replace(self.own[name].game(), title=name)
        return self.offered.find(name)


def _answer(id: str, finder: Finder, enquiry: Enquiry, layout: Layout) -> bytes:
    find = cache(finder.find)
    game, others = find(enquiry.game or id), enquiry.others(find)
    if id != game.id:
        finder.offered.find(id)
    return written(enquiry.answer(game, others, layout.chart), labels_of(game, others), layout)


def _declare(whence: Whence) -> OwnDeclaration:
    game = whence.game()
    return OwnDeclaration(declaration(game), game.rules().switches())


def _forecast(
    path: Path, player: int, who: int | None, asked: Foretelling, layout: Layout
) -> bytes:
    how: dict[str, Any] = asdict(asked) | {"only": asked.only or None}
    with Screen.at(path) as screen:
        result = Role(screen, player).forecast(who or how.pop("who"), **how)
        return written(result, screen.game.labels, layout)


def _laid_out(call: Call, data: bytes) -> Response:
    return Response(data, media_type=MEDIA.get(call.query.format, "application/json"))


async def odds(call: Call) -> Response:
    """Answer a game's odds question, or compare variants of it."""
    enquiry, finder = call.body, Finder.of(call, call.body)
    id, run = call.request.path_params["game"], call.site.workers.run
    return _laid_out(call, await run(call.request, _answer, id, finder, enquiry, call.query))


async def design(call: Call) -> OwnDeclaration:
    """What can be asked of a designer's own table or game file, or of a campaign's rules."""
    return await call.site.workers.run(call.request, _declare, Whence.of(call, call.body))


async def forecast(call: Call) -> Response:
    """A character's odds from here, for each thing that could be done or for commands to play."""
    return await _foretold(call, (await character(call)).status.id)


async def group_forecast(call: Call) -> Response:
    """The same for several characters, or a group."""
    return await _foretold(call, None)


async def _foretold(call: Call, id: int | None) -> Response:
    asked, run = call.body or Foretelling(), call.site.workers.run
    return _laid_out(
        call, await run(call.request, _forecast, call.live.path, call.player, id, asked, call.query)
    )


def _asking(
    name: str, path: str, handler: Handler, body: type | None, players: bool = False
) -> Route:
    method, media = "POST" if body else "GET", tuple(MEDIA.values())
    answers = Answer | Comparison | AnswerPage
    return Route(name, method, path, handler, answers, body, Layout, players, media=media)


ROUTES = [
    _asking("ask_odds", "/api/odds/{game}", odds, Enquiry),
    Route("describe_design", "POST", "/api/designs", design, OwnDeclaration, OwnGame),
    _asking("get_forecast", f"{CHARACTER}/forecast", forecast, None, players=True),
    _asking("ask_forecast", f"{CHARACTER}/forecast", forecast, Foretelling, players=True),
    _asking("ask_group_forecast", f"{CAMPAIGN}/forecast", group_forecast, GroupForetelling),
]
