"""`sawbones discord`. Logging in is replaced in every test, so none reaches a network."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import aiohttp
import discord
import pytest
import surface

import sawbones.discord
from sawbones.discord.client import Bot

TOKEN = "made.up-token_123"


@pytest.fixture(autouse=True)
def login(monkeypatch):
    """Set `error` to what logging in is to raise."""

    async def login(bot, token):
        assert "SAWBONES_DISCORD_TOKEN" not in os.environ
        if login.error:
            raise login.error

    async def connect(bot):
        pass

    login.error = None
    monkeypatch.setattr(Bot, "login", login)
    monkeypatch.setattr(Bot, "connect", connect)
    monkeypatch.setenv("SAWBONES_DISCORD_TOKEN", TOKEN)
    return login


def test_it_gives_an_invitation(sh, tmp_path):
    said = sh("discord")
    assert "scope=bot+applications.commands" in said
    assert str(tmp_path) in said
    assert TOKEN not in said


def test_without_the_token(sh, monkeypatch):
    monkeypatch.delenv("SAWBONES_DISCORD_TOKEN")
    assert "SAWBONES_DISCORD_TOKEN" in sh.refused("discord")


def test_without_the_extra(sh, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "[discord]" in sh.refused("discord")


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (discord.LoginFailure(TOKEN), "Reset Token"),
        (aiohttp.ClientConnectionError(TOKEN), "Check the network"),
        (ValueError(f"bad header: Bot {TOKEN}"), "bad header: Bot [the token]"),
    ],
)
def test_a_failure_never_shows_the_token(sh, login, error, advice):
    login.error = error
    said = sh.refused("discord")
    assert advice in said
    assert TOKEN not in said


def test_help_does_not_load_the_bot():
    script = "import sys, sawbones.cli.discord; sys.exit('discord' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_bot_uses_only_public_names():
    public, used = surface.recorded(), set()
    for path in Path(sawbones.discord.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.ImportFrom(module=module, names=names):
                    used |= {(module, each.name) for each in names}
                case ast.Import(names=names):
                    assert not any(each.name.startswith("sawbones.") for each in names), path
                case ast.Attribute(value=ast.Name(id="sawbones"), attr=name):
                    used.add(("sawbones", name))
                case ast.Attribute(value=ast.Name(id="workshop"), attr=name):
                    used.add(("sawbones.workshop", name))
                case ast.Attribute(value=owner, attr=name) if name[0] == "_" != name[1]:
                    assert ast.unparse(owner) == "self", f"{path.name}: {name}"
    ours = {(m, name) for m, name in used if m.startswith("sawbones") and "discord" not in m}
    assert ("sawbones", "Campaign") in ours
    unlisted = {(m, name) for m, name in ours if f"python {m} {name}" not in public}
    assert unlisted == {("sawbones", "workshop")}
