"""Routes for the workshop. Each takes a table's file as its body, and works in another process."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Struct, json
from starlette.responses import Response

from sawbones.asking.designs import TARGETS, Converting, Rolling, Tuning
from sawbones.catalog import document
from sawbones.display.numbers import plain
from sawbones.formats.outputs import TRAITS, Format, FormatTraits
from sawbones.inputs.fields import Field, Text, about, fields_of
from sawbones.playing.campaign import Campaign
from sawbones.web.api_campaigns import CAMPAIGN
from sawbones.web.call import Call
from sawbones.web.folder import Listing
from sawbones.web.routing import Route
from sawbones.workshop import reports


class TuningQuery(Tuning, frozen=True, kw_only=True):
    targets: Annotated[Text, about(f"{TARGETS.help} Put semicolons between them.")]


class WorkshopForms(Struct, frozen=True):
    convert: tuple[Field, ...]
    tune: tuple[Field, ...]
    formats: dict[Format, FormatTraits]


async def forms(call: Call) -> WorkshopForms:
    """The options of convert and tune, from which a page can build its forms."""
    return WorkshopForms(fields_of(Converting), (TARGETS, *fields_of(Tuning)), TRAITS)


async def check(call: Call) -> Response:
    """Each table in a file, with its chances and its findings."""
    return await _report(call, reports.check_report)


async def roll(call: Call) -> Response:
    """Roll on one of a file's tables, or look a row up."""
    return await _report(call, reports.roll_report, call.query)


async def convert(call: Call) -> Response:
    """Write a file's tables for another die or tool."""
    return await _report(call, reports.convert_report, call.query)


async def tune(call: Call) -> Response:
    """Search for recovery tables near the file's that meet targets."""
    return await _report(call, reports.tune_report, call.query.targets.split(";"), call.query)


async def _report(call: Call, job: Callable[..., Struct], *options: object) -> Response:
    data = await call.site.workers.run(call.request, _as_json, job, call.body, *options)
    return Response(data, media_type="application/json")


def _as_json(job: Callable[..., Struct], *arguments: object) -> bytes:
    return json.encode(plain(job(*arguments)))


def _start(data: bytes, path: Path) -> tuple[str, str]:
    game = document.game(data)
    Campaign.new(game, path).close()
    return game.id, game.title


async def start(call: Call) -> Listing:
    """Start a campaign from a game file or a recovery table."""
    path = call.site.folder.vacant(call.campaign)
    game, title = await call.site.workers.run(
        call.request, _start, call.body, path, repeatable=False
    )
    return Listing(call.campaign, game, title)


ROUTES = [
    Route("get_workshop_forms", "GET", "/api/workshop", forms, WorkshopForms),
    Route("check_table", "POST", "/api/workshop/check", check, reports.CheckReport, bytes),
    Route("roll_on_table", "POST", "/api/workshop/roll", roll, reports.RollReport, bytes, Rolling),
    Route(
        "convert_table",
        "POST",
        "/api/workshop/convert",
        convert,
        reports.ConvertReport,
        bytes,
        Converting,
    ),
    Route("tune_table", "POST", "/api/workshop/tune", tune, reports.TuneReport, bytes, TuningQuery),
    Route("create_campaign_from_file", "POST", f"{CAMPAIGN}/design", start, Listing, bytes),
]
