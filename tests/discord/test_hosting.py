"""Starting and ending campaigns, and living beside other servers and programs."""

import re
from pathlib import Path

import discord
import pytest

from sawbones import Campaign
from sawbones.web.folder import Folder

pytestmark = pytest.mark.anyio

TABLE = (
    "mine.csv",
    b"d6,Injury,Healing time\n1-4,Sprained wrist,3 days\n5-6,Cracked skull,9 days\n",
)


async def test_a_campaign_is_an_ordinary_file(mill, sh):
    assert [each.game for each in Folder(mill.folder / "campaign.db").campaigns()] == ["casus-mus"]
    sh(f"--campaign {mill.file} rename Roo Rue", f"--campaign {mill.file} remove Pip")
    assert await mill.ana.offered("skill", "who") == ["Rue"]
    assert "no character" in (await mill.bo("spend-luck", who="Pip")).private
    await mill.gm("add", name="Pip", con="9", siz="9")
    assert "no character" in (await mill.bo("spend-luck", who="Pip")).private


@pytest.mark.parametrize("how", ["afresh", "from a backup"])
async def test_seats_do_not_pass_to_a_file_that_replaces_theirs(mill, how):
    backup = mill.file.read_bytes()
    await mill.gm("add", name="Kit", con="9", siz="9")
    await mill.gm("campaign give", who="Kit", player=mill.cy)
    if how == "afresh":
        with Campaign.new("casus-mus", mill.file, overwrite=True) as campaign:
            campaign.do("add Owl Bat CON=9 SIZ=9")
    else:
        mill.file.write_bytes(backup)
    await mill.gm.play("add Cat CON=13 SIZ=8", "hit Cat 1", "hit Cat 1", "hit Cat 1")
    assert "no character" in (await mill.cy("spend-luck", who="Cat")).private  # It has Kit's id.
    assert not (await mill.gm("hit", who="Cat", damage="6")).public
    assert await mill.ana.offered("spend-luck", "who") == ([] if how == "afresh" else ["Roo"])
    await mill.gm("campaign give", who="Cat", player=mill.cy)
    assert "Cy plays Cat" in (await mill.bo("campaign show")).private


async def test_a_player_who_is_a_gm_elsewhere_has_not_the_gms_kept_creatures(mill):
    await mill.gm.play("add Zorblax hp=30 --hidden", "keep Zorblax")
    ana = mill.ana.at(mill.server.create_text_channel("attic"))
    await ana("campaign start", game="casus-mus")
    await ana.play("kept", "add-kept Zorb", "forget Zorb")
    assert "Zorblax" not in ana.everything
    assert "Zorblax" in (await mill.gm.play("kept")).private


async def test_a_question_is_answered_or_changed_elsewhere(mill):
    luck = await mill.gm("hit", who="Roo", damage="6")
    with mill.open() as campaign:
        (dialogue,) = campaign.as_gm().dialogues()
        campaign.as_gm().answer(dialogue.id, dialogue.step, 1)
    assert "has been answered" in (await mill.ana.press(luck, luck.labels[0])).private

    with mill.open() as campaign:
        assert not campaign.as_gm().act("hit Pip 6").done
    assert (await mill.ana("answer")).private == "Nothing is waiting for you."
    luck = await mill.bo("answer")
    await mill.gm("correct", who="Pip", luck="1")
    again = await mill.bo.press(luck, luck.labels[1])
    assert "Things have changed" in again.private
    assert "for the GM" in (await mill.bo.press(again, "Cancel")).private
    assert "Nothing was done" in (await mill.gm.press(again, "Cancel")).private


async def test_a_missing_or_damaged_file(mill):
    (path := mill.file).write_bytes(b"not a campaign" * 100)
    damaged = (await mill.gm("status")).private
    assert damaged
    assert str(mill.folder) not in damaged
    path.unlink()
    await mill.restart()
    assert "moved or deleted" in (await mill.ana("status")).private
    assert await mill.gm.offered("status", "who") == []
    assert "is the GM" in (await mill.gm("campaign start", game="ladder")).public


async def test_ending_and_replacing_lose_nothing(mill):
    first = mill.file
    assert "Only they" in (await mill.ana("campaign start", game="5e", replace=True)).private
    assert "Only they" in (await mill.ana("campaign end")).private
    assert "replace" in (await mill.gm("campaign start", game="5e")).private
    await mill.gm("campaign start", game="nonsense", replace=True)
    assert "Roo" in (await mill.cy("status")).private
    await mill.gm("campaign start", game="ladder", replace=True)
    await mill.gm("campaign end")
    assert "no campaign" in (await mill.cy("status")).private
    assert "no such" in (await mill.ana("campaign resume", campaign=first.name)).private
    assert (await mill.gm.offered("campaign resume", "campaign"))[1] == first.name
    await mill.gm("campaign resume", campaign=first.name)
    assert "Ana plays Roo" in (await mill.cy("campaign show")).private


async def test_handing_over(mill):
    assert "Only they" in (await mill.ana("campaign hand-over", to=mill.ana)).private
    await mill.gm("campaign hand-over", to=mill.cy)
    assert "Only the GM, Cy" in (await mill.gm("undo")).private
    role = mill.server.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    admin = mill.member("Di", roles=[role])
    assert "Only the GM" in (await admin("campaign export")).private
    assert "Di has made Gil the GM" in (await admin("campaign hand-over", to=mill.gm)).public


async def test_one_player_has_two_characters_and_loses_one(mill):
    await mill.gm("campaign give", who="Pip", player=mill.ana)
    assert await mill.ana.offered("spend-luck", "who") == ["Roo", "Pip"]
    assert "Pip" in (await mill.ana.play("spend-luck Pip")).public
    await mill.gm("campaign give", who="Pip")
    assert not (await mill.ana("spend-luck", who="Pip")).public


async def test_a_table_house_rules_and_an_export(club):
    await club.gm("campaign start", game="criticals", table=TABLE)
    await club.gm("add", name="Ylva", health="4")
    assert "Sprained wrist" in (await club.gm("hit", who="Ylva", damage="4", dice="2")).public
    assert await club.gm.offered("mend", "injury", "sprain", who="Ylva") == ["1"]
    export = await (await club.gm("campaign export")).whispers[0].attachments[0].read()
    assert Campaign.restore(export).status("Ylva").health == 0

    other = club.another()
    await other.gm("campaign start", export=("campaign.json", export))
    assert "Sprained wrist" in (await other.cy("status", who="Ylva")).private
    await other.gm("campaign start", game="ladder", rules="table=d20", replace=True)
    assert "table=d20" in (await other.cy("rules")).private


async def test_a_faulty_upload_starts_nothing(club):
    faulty = ("x.toml", b'format = 2\nid = "x"\ntitle = "@everyone"\nvalues.a = { strat = 1 }')
    assert "strat" in (await club.gm("campaign start", file=faulty)).private
    assert "at most" in (await club.gm("campaign start", file=("x", b"x" * 2**24))).private
    assert "one of" in (await club.gm("campaign start")).private
    assert not list(club.folder.glob("*.db"))


async def test_a_server_reaches_nothing_of_anothers(mill):
    await mill.gm.play("keep Roo --name Heirloom")
    assert "Heirloom" in (await mill.gm.play("kept")).private
    file, other = mill.file, mill.another()
    await mill.gm("campaign end")
    visitor = type(mill.gm)(other, other.server.add_member(mill.gm.actor.user), other.channel)
    assert await visitor.offered("campaign resume", "campaign") == []
    assert "no such" in (await visitor("campaign resume", campaign=file.name)).private
    assert not (await visitor("campaign start", game=str(file))).public
    await visitor("campaign start", game="casus-mus")
    assert not (await visitor.play("kept", "forget Heir", "add-kept Heir")).public
    await visitor.offered("play", "line", "add-kept ")
    assert "Heirloom" not in visitor.everything


async def test_a_thread_plays_its_channels_campaign_unless_it_has_its_own(mill):
    channel = mill.env.bot.get_channel(mill.channel.id)
    await channel.create_thread(name="cellar", type=discord.ChannelType.public_thread)
    (thread,) = mill.channel.threads
    assert "9 of 11" in (await mill.gm.at(thread)("hit", who="Roo", damage="2")).public
    await mill.bo.at(thread)("campaign start", game="ladder")
    assert "Roo" not in (await mill.cy.at(thread)("status")).private
    assert "Roo" in (await mill.cy("status")).private


async def test_direct_messages_have_no_commands(mill):
    assert mill.gm.actor.user.available_commands() == ()


async def test_the_manual_leads_to_a_first_hit(club):
    page = (Path(__file__).parents[2] / "docs" / "discord.md").read_text("utf-8")
    for line in re.search(r"```discord\n(.*?)```", page, re.DOTALL)[1].splitlines():
        options = dict(re.findall(r"(\w+):(\S+)", line))
        options = {key: club.ana if text == "@Ana" else text for key, text in options.items()}
        assert (await club.gm(re.match(r"/(.*?) \w+:", line)[1], **options)).public
    assert "Vex" in (await club.ana("death-save", who="Vex")).public


async def test_a_takeover_from_a_thread_is_announced_in_the_channel(mill):
    managers = mill.server.create_role("admin", permissions=discord.Permissions(manage_guild=True))
    di = mill.member("Di", roles=[managers])
    channel = mill.env.bot.get_channel(mill.channel.id)
    await channel.create_thread(name="attic", type=discord.ChannelType.public_thread)
    (thread,) = mill.channel.threads
    for command, given, news in (("hand-over", {"to": di}, "the GM"), ("end", {}, "has ended")):
        assert news in (await di.at(thread)(f"campaign {command}", **given)).private
        assert news in mill.channel.history(viewer=mill.server.owner)[-1].content


async def test_a_dropped_action_is_told_of(mill):
    await mill.gm.play("hit Pip 2")
    asked = await mill.gm("first-aid", who="Pip", by="Roo", real_dice=True)
    assert "first-aid was dropped" in (await mill.gm("treat", who="Pip", hp="2")).private
    assert "first-aid was dropped" in (await mill.ana.press(asked, "Roll it for me")).private


async def test_groups_lists_and_names_with_spaces_can_be_typed(club):
    await club.gm("campaign start", game="5e")
    await club.gm.play('add "Sir Vex" hp=20', "add Rat --foe", "hit Sir 9")
    party = (await club.gm.play("status party")).private
    assert "Sir Vex" in party
    assert "Rat" not in party
    assert "has 16" in (await club.gm("short-rest", spend="Sir Vex=1", dice="5")).public
    both = await club.cy("odds", game="ladder", given="start=severe start=mortal")
    assert "Severe and Mortal" in both.private
