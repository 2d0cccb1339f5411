"""A server in simcord, the in-process stand-in for Discord. Nothing here reaches a network."""

import json
from collections import defaultdict

import pytest
import simcord

from sawbones import Campaign
from sawbones.discord.client import Bot
from sawbones.discord.lanes import Lanes


class Heard:
    """What one interaction brought: to the channel, and to its user alone."""

    def __init__(self, result, public):
        self.result, self.posts = result, public
        original = [result.response] if result.response and not result.from_button else []
        self.whispers = [each.message for each in (*original, *result.followups)]
        assert all(each.flags.ephemeral for each in self.whispers)
        self.public, self.private = words_of(self.posts), words_of(self.whispers)

    @property
    def asking(self):
        """The one message that has buttons."""
        (message,) = (each for each in (*self.posts, *self.whispers) if each.components)
        return message

    @property
    def labels(self):
        return [button.label for row in self.asking.components for button in row.children]


def words_of(messages):
    """As they are read: with no escapes."""
    parts = []
    for message in messages:
        parts.append(message.content)
        for embed in message.embeds:
            parts += [embed.title, embed.description]
            parts += [f"{field.name}: {field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts)).replace("\\", "").replace("**", "")


class Member:
    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel

    def at(self, channel):
        return Member(self.club, self.actor, channel)

    async def __call__(self, command, /, **options):
        options = {k.replace("_", "-"): getattr(v, "actor", v) for k, v in options.items()}
        return await self._hear(self.actor.slash(self.channel, command, **options))

    async def play(self, *lines):
        return [await self("play", line=line) for line in lines][-1]

    async def press(self, heard, label):
        return await self._hear(self.actor.click(heard.asking, label=label), True)

    async def type(self, heard, reply):
        return await self._hear(self.actor.submit_modal(heard.result, {"reply": reply}), True)

    async def offered(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        self.club.sent[self.actor.id].append(json.dumps(choices))
        return [choice["value"] for choice in choices]

    @property
    def everything(self):
        """All that Discord was given for them to see, even if it was deleted afterwards."""
        return "\n".join(self.club.sent[self.actor.id] + self.club.sent["everyone"])

    async def _hear(self, interaction, from_button=False):
        before = len(self.club.env.http_requests)
        result = await interaction
        assert result.acknowledged
        result.from_button = from_button
        requests = self.club.env.http_requests[before:]
        posted = any(each.path.startswith("/channels") for each in requests)
        heard = Heard(result, self._new_posts() if posted else [])
        for request in requests:
            own = request.path.startswith(("/interactions", "/webhooks"))
            self.club.sent[self.actor.id if own else "everyone"].append(json.dumps(request.json))
            if request.method == "POST" and "callback" not in request.path:
                assert request.json["allowed_mentions"] == {"parse": []}
        for to, messages in [("everyone", heard.posts), (self.actor.id, heard.whispers)]:
            for file in (file for message in messages for file in message.attachments):
                self.club.sent[to].append((await file.read()).decode(errors="replace"))
        return heard

    def _new_posts(self):
        history = self.channel.history(viewer=self.club.server.owner)
        new = [m for m in history if not m.flags.ephemeral and m.id not in self.club.posted]
        self.club.posted |= {each.id for each in new}
        return new


class Club:
    """A server with a GM, two players and a bystander."""

    def __init__(self, env, folder):
        self.env, self.folder, self.sent = env, folder, defaultdict(list)
        self.posted = set()
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("the-mill")
        self.gm, self.ana, self.bo, self.cy = map(self.member, ["Gil", "Ana", "Bo", "Cy"])

    def member(self, name, **settings):
        actor = self.server.add_member(self.env.create_user(name), **settings)
        return Member(self, actor, self.channel)

    def another(self):
        return Club(self.env, self.folder)

    @property
    def file(self):
        (path,) = self.folder.glob("discord-the-mill-*.db")
        return path

    def open(self):
        """As the command line or the browser would."""
        return Campaign.open(self.file)

    async def restart(self):
        await self.env.restart_bot(Bot(self.folder))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def club(tmp_path, monkeypatch, request, caplog):
    if "real_processes" not in request.fixturenames:  # Each takes a second to start.
        monkeypatch.setattr(Lanes, "_in_a_process", lambda lanes, work: lanes.quick(0, work))
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)  # It polls.
    async with simcord.run(Bot(tmp_path), settle_timeout=120) as env:
        club = Club(env, tmp_path)
        await env.settle()
        yield club
    assert not [each.exc_text for each in caplog.get_records("call") if each.exc_info]


@pytest.fixture
def real_processes():
    pass


@pytest.fixture
async def mill(club):
    """Casus Mus, in which Ana plays Roo and Bo plays Pip."""
    await club.gm("campaign start", game="casus-mus")
    await club.gm("add", name="Roo", con="13", siz="8", sheet="athletics=50")
    await club.gm("add", name="Pip", con="13", siz="8")
    await club.gm("campaign give", who="Roo", player=club.ana)
    await club.gm("campaign give", who="Pip", player=club.bo)
    return club
