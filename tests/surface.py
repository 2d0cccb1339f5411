"""Everything that programs may depend on. Run this to record what is new."""

import inspect
import json
import re
import shlex
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from importlib import import_module
from io import StringIO
from itertools import groupby
from pathlib import Path

import click
from msgspec import Struct

from sawbones import Campaign
from sawbones.catalog.games import BUILT_IN, find_game
from sawbones.cli import main
from sawbones.cli.actions import Playing
from sawbones.cli.root import MODULES, sawbones
from sawbones.web.app import routes
from sawbones.web.openapi import describe

RECORD = Path(__file__).with_name("public_surface.txt")
PACKAGES = ["", ".authoring", ".kit", ".workshop"]
PACKAGES += [".games.asmythe", ".games.casus_mus", ".games.ladder"]
# Where a game's author found things before there was a kit.
BEFORE_THE_KIT = {
    "core.action": "Action Personal",
    "core.answer": "Answer Breakdown Figure Outcome",
    "core.chance": "Chance",
    "core.common": "Add Wait",
    "core.crowd": "Crowd",
    "core.durations": "DAY HOUR MINUTE MONTH ROUND WEEK",
    "core.fields": "Input Several Text Who about",
    "core.game": "Forecasts Game Question",
    "core.lab": "Lab Step",
    "core.options": "Options",
    "core.rulebook": "ours page parent rule",
    "core.status": "Bar Card Countdown Fact Pips Status Track",
    "core.timing": "Timing",
    "dice": "die parse",
    "tables.bands": "Bands",
}
SESSIONS = {
    "casus-mus": ["hit Thistle 1", "skill Pip swim --roll", "status Roo", "forecast Roo"],
    "asmythe": ["stress Doc 1", "heal Kit --injury 3", "status Kit", "forecast Kit"],
    "ladder": ["injure Bram light", "status Bram", "forecast Ana"],
}
EVERY_CAMPAIGN = ["status", "undo", "redo", "log", "rules", "export {game}.json"]
NO_CAMPAIGN = [
    "--campaign new.db new --game ladder",
    "--campaign restored.db import ladder.json",
    "odds ladder",
    "odds ladder --start light --rule scar-severe=10",
    "odds ladder --start light --simulate 100 --seed 1",
    "odds casus-mus --hits 2 --damage 1d6",
    "odds asmythe --scenes 1 --stress 1d6 --aid-dice 2",
    "roll 2d6",
    "roll 2d6 --odds",
    "table show casus-mus",
    "table show ladder",
    "table check ladder",
    "table roll casus-mus",
    "table convert ladder --die d12",
    "tune --target mortal.treated.death=50% --mirror",
]
KEYED_BY_DATA = {"shares", "totals", "skills", "losses", "input"}


def library():
    names = [(f"sawbones{p}", n) for p in PACKAGES for n in import_module(f"sawbones{p}").__all__]
    names += [(f"sawbones.{m}", n) for m, some in BEFORE_THE_KIT.items() for n in some.split()]
    for module, name in names:
        yield from members(f"{module}.{name}", getattr(import_module(module), name))


def members(name, value):
    yield "python " + " ".join(name.rsplit(".", 1))
    if inspect.isfunction(value) or (inspect.isclass(value) and issubclass(value, Struct)):
        parameters = [p for p in inspect.signature(value).parameters.values() if p.name != "self"]
        places = (f"{n}:" * (p.kind != p.KEYWORD_ONLY) for n, p in enumerate(parameters))
        yield from (f"python {name} {at}{p.name}" for at, p in zip(places, parameters, strict=True))
    if inspect.isclass(value) and not issubclass(value, Struct | Exception):
        for method, function in inspect.getmembers(value, inspect.isfunction):
            if not method.startswith("_"):
                yield from members(f"{name}.{method}", function)


def commands():
    root = click.Context(sawbones)
    yield from flags("sawbones", sawbones)
    for name in MODULES:
        command = sawbones.get_command(root, name)
        yield from flags(name, command)
        if isinstance(command, click.Group):
            for inner in BUILT_IN if name == "odds" else command.list_commands(root):
                yield from flags(f"{name} {inner}", command.get_command(root, inner))
    for game in map(find_game, BUILT_IN):
        yield from (f"rule {game.id} {field.name}" for field in game.options.switch_fields())
        for name, action in game.actions.items():
            yield from flags(f"{game.id}: {name}", Playing(action))


def flags(name, command):
    arguments = [each.name for each in command.params if isinstance(each, click.Argument)]
    options = [
        opt for each in command.params if isinstance(each, click.Option) for opt in each.opts
    ]
    if isinstance(command, Playing):  # An optional argument can be given as an option too.
        # KEY=VALUE words may stand anywhere, so optional arguments do not move them.
        late = [f for f in command.arguments if command.groups and not f.required]
        ordered = [f for f in command.arguments if f not in late] + command.groups + late
        arguments = [f.name.replace("-", "_") for f in ordered]
        options += [
            f"--{f.name}"
            for f in command.arguments
            if not f.required and f.kind in ("text", "number")
        ]
    yield f"command {name} exists"
    yield from (
        f"command {name} {n}:{each.removeprefix('field_')}" for n, each in enumerate(arguments)
    )
    yield from (f"command {name} {option}" for option in options)


def printed(line):
    with redirect_stdout(StringIO()) as out, suppress(SystemExit):
        main([*shlex.split(line), "--json"])
    return json.loads(out.getvalue())


def paths(value, at=""):
    if isinstance(value, list):
        for item in value:
            yield from paths(item, at)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{at}.{key}"
            yield from () if key in KEYED_BY_DATA else paths(item, f"{at}.{key}")


def json_fields():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for game in map(find_game, BUILT_IN):
            with Campaign.new(game, f"{game.id}.db", seed=1) as campaign:
                for action, dice in game.evening:
                    campaign.do(action, dice=dice)
            for line in SESSIONS[game.id] + EVERY_CAMPAIGN:
                found = printed(f"--campaign {game.id}.db {line.format(game=game.id)}")
                yield from (f"json {game.id}: {line.split()[0]} {path}" for path in paths(found))
        for line in NO_CAMPAIGN:
            name = " ".join(re.findall(r"[a-z-]+(?= |$)", re.sub(r"--\S+ \S+", "", line))[:2])
            yield from (f"json {name} {path}" for path in paths(printed(line)))


def api():
    """Routes, their parameters, and the fields of all that each takes and gives."""
    schema = describe(routes())
    named = schema["components"]["schemas"]

    def fields(part, at, within=()):
        if isinstance(part, list):
            for item in part:
                yield from fields(item, at, within)
        elif isinstance(part, dict):
            if (name := part.get("$ref", "").rpartition("/")[2]) and name not in within:
                yield from fields(named[name], at, (*within, name))
            for key, item in part.get("properties", {}).items():
                yield f"{at}.{key}"
                yield from fields(item, f"{at}.{key}", within)
            yield from fields(
                [item for key, item in part.items() if key != "properties"], at, within
            )

    yield from (f"schema named {name}" for name in named)
    for path, item in schema["paths"].items():
        for method, operation in item.items():
            route = f"route {method.upper()} {path}"
            yield f"{route} exists"
            yield f"{route} called:{operation['tags'][0]}.{operation['operationId']}"
            yield from (
                f"{route} {p['in']}:{p['name']}"
                for p in operation["parameters"]
                if p["in"] != "path"
            )
            yield from fields(operation.get("requestBody"), f"{route} body")
            yield from fields(operation["responses"], f"{route} response")


def current():
    return {*library(), *commands(), *json_fields(), *api()}


def recorded():
    rows = (line.split("\t") for line in RECORD.read_text("utf-8").splitlines())
    return {f"{owner} {part}" for owner, parts in rows for part in parts.split()}


if __name__ == "__main__":
    pairs = sorted(line.rsplit(" ", 1) for line in recorded() | current())
    owners = groupby(pairs, key=lambda pair: pair[0])
    lines = (f"{owner}\t{' '.join(part for _, part in parts)}\n" for owner, parts in owners)
    RECORD.write_text("".join(lines), "utf-8")
