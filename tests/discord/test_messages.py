"""Text stays text, and every message is within Discord's limits."""

import re

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones import Role
from sawbones.discord.replies import Post
from sawbones.discord.text import escaped, pages, unescaped
from sawbones.errors import Unavailable

HOSTILE = st.text("\\`*_~|[]()<>#@:/-. \na1")


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("**Roo**", r"\*\*Roo\*\*"),
        ("@everyone <@12>", "@\u2060everyone \\<@\u206012\\>"),
        ("[a](https://x.example/b)", r"\[a\](https\://x.example\/b)"),
        ("invite.example/abc", r"invite.example\/abc"),
        ("- a\n# b", r"\- a \# b"),
        ("Roo: 5/11, 1d8+1", "Roo: 5/11, 1d8+1"),
    ],
)
def test_escaping(text, sent):
    assert escaped(text) == sent


@given(HOSTILE, st.integers(4, 12))
def test_nothing_is_lost_or_unescaped_by_splitting(text, most):
    assert unescaped(escaped(text)) == " ".join(text.split())
    parts = list(pages(escaped(text), most))
    assert "".join("".join(parts).split()) == "".join(escaped(text).split())
    for part in parts:
        assert len(part) <= most
        assert not re.search(r"[\\`*_~|\[\]<>#]", re.sub(r"\\.", "", part))


def test_columns_cannot_leave_their_fence():
    (post,) = Post(columns="a ``` **b**").split()
    assert post.text.count("```") == 2


@pytest.mark.anyio
async def test_hostile_names_and_long_output(mill):
    gm = mill.gm
    joined = await gm("add", name="@everyone **<@1>**", hp="5")
    assert "@everyone" not in joined.posts[0].content
    assert r"\*\*\<@" in joined.posts[0].content

    await gm("add", name="a_" * 25, hp="5", count=30, foe=True)
    party = await gm("status", share=True)
    assert len(party.posts) > 1
    assert party.public.count("a_" * 25) == 30
    await gm("add", name="x" * 50, hp="5", count=150, foe=True)
    file = (await gm("status")).whispers[-1].attachments[0]
    assert (await file.read()).decode().count("x" * 50) == 150
    assert len(await gm.offered("hit", "who")) == 25

    with mill.open() as campaign:
        for number in range(30):
            campaign.as_gm().act("note", {"who": "Roo", "text": f"{number}" + "*" * 700})
    card = await gm("status", who="Roo")
    fields = [field for each in card.whispers for embed in each.embeds for field in embed.fields]
    assert sum(field.value.count("*") for field in fields) == 30 * 700


@pytest.mark.anyio
async def test_what_cannot_be_posted_is_told_to_whoever_did_it(mill):
    mill.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    heard = await mill.gm("hit", who="Roo", damage="2")
    assert "Send Messages" in heard.private
    assert "Roo is hit for 2" in heard.private


@pytest.mark.anyio
async def test_a_saved_action_is_never_said_to_have_failed(mill, monkeypatch):
    def locked(*_):
        raise Unavailable("Another program has the file.")

    monkeypatch.setattr(Role, "retell", locked)
    assert "That is saved" in (await mill.gm("hit", who="Roo", damage="2")).private
    monkeypatch.undo()

    async def unplugged(*_, **__):
        raise ConnectionResetError

    monkeypatch.setattr(discord.PartialMessageable, "send", unplugged)
    assert "7 of 11" in (await mill.gm("hit", who="Roo", damage="2")).private


@pytest.mark.anyio
async def test_the_gm_is_told_only_what_the_channel_is_not(mill):
    await mill.gm.play("add Owl hp=9 --hidden")
    both = await mill.gm("hit", who="Roo,Owl", damage="1")
    assert both.private == "Owl is hit for 1: a Minor Wound.\n> Owl (hidden): 8 of 9 HP"
    await mill.gm("hit", who="Roo", damage="1")
    undone = await mill.gm("undo", times=2)
    assert undone.public.startswith(
        "Entry 5 is undone.\nEntry 4 is undone.\n> Roo: 11 of 11 HP\n-#"
    )


@pytest.mark.anyio
async def test_a_hit_that_is_waiting_is_not_forgotten(mill):
    await mill.gm.play("add Owl CON=13 SIZ=8 --hidden", "hit Owl 6")
    assert "Not yet done" not in (await mill.gm("status", share=True)).public
    await mill.gm("hit", who="Roo", damage="6")
    assert "Not yet done: hit." in (await mill.ana("status", who="Roo")).private
    assert re.search("Not yet done: .*Owl.*Roo", (await mill.gm("wait", duration="1r")).private)


@pytest.mark.anyio
async def test_the_status_of_a_group(mill):
    await mill.gm.play("add Rat hp=4 --foe", "add Owl hp=4 --foe --hidden")
    for group, names in [("party", ["Roo", "Pip"]), ("Foes", ["Rat"])]:
        assert re.findall(r"\n(\w+):", (await mill.cy("status", who=group)).private) == names


@pytest.mark.anyio
async def test_looking_and_rolling(mill):
    cy = mill.cy
    assert re.match(r"2d1\+3 = 5.*\n-# Cy", (await cy("roll", dice="2d1+3")).public)
    assert not (await cy("roll", dice="d6", private=True)).public
    assert "Luck" in (await cy("rules", about="luck")).private
    assert "Luck" in (await cy.play("rules luck")).private
    assert "only a name" in (await cy.play("log --last 2")).private
    assert "Put that in given" in (await cy("odds")).private
    assert "HP: 11/11" in (await mill.ana.play("status Pip")).private
    helped = (await mill.ana("help")).private
    assert ("/skill" in helped, "/hit" in helped) == (True, False)
