"""Two evenings, after which everything that each person was sent is searched for secrets."""

import pytest

pytestmark = pytest.mark.anyio

SECRETS = ("zorblax", "turncoat")


async def pry(club, own_command, **options):
    """Every way to look, by everyone; and the GM shares whatever can be shared."""
    for each in (club.ana, club.bo, club.cy):
        for command in ("status", "log", "recap", "answer", "campaign show", "help", "undo"):
            await each(command)
        for who in ("Zorbla", "z", "id:3", "foes"):  # Never the whole name, which would be echoed.
            await each("status", who=who)
            await each(own_command, who=who, **options)
        await each.play("log zor", "recap zor", "hit zor 1", "zor 1", "kept")
        await each("campaign export")
        for command in ("status", "hit", "campaign give", own_command):
            await each.offered(command, "who")
        for line in ("", "z", "status ", f"{own_command} "):
            await each.offered("play", "line", line)
    for command in ("status", "log", "recap"):
        await club.gm(command, share=True)
        await club.gm(command, who="Zorblax", share=True)


def assert_nothing_leaked(club):
    for secret in SECRETS:
        assert secret in club.gm.everything.lower()
        for each in (club.ana, club.bo, club.cy):
            assert secret not in each.everything.lower()


async def test_an_evening_of_casus_mus(mill):
    gm, ana, bo, cy = mill.gm, mill.ana, mill.bo, mill.cy
    added = await gm("add", name="Zorblax", hidden=True, hp="2d6", dice="11")
    assert (added.public, "Zorblax joins" in added.private) == ("", True)
    assert not (await gm("note", who="Pip", text="a turncoat")).public

    both = await gm("hit", who="Pip,Zorblax", damage="2")
    assert "Pip is hit for 2" in both.public
    assert "Zorblax is hit for 2" in both.private

    # CON 13 and SIZ 8 give 11 HP, so 6 is a Major Wound, which Luck can lessen.
    rolling = await gm("hit", who="Roo", damage="1d8", cause="Zorblax", real_dice=True)
    modal = await gm.press(rolling, "Type my roll")
    assert "d8" in (await gm.type(modal, "9")).private
    luck = await gm.type(await gm.press(rolling, "Type my roll"), "6")
    assert "For Ana" in luck.public
    assert "Luck" in luck.public
    assert (await bo.press(luck, luck.labels[1])).private == "That is for Ana or the GM."
    await pry(mill, "skill", skill="athletics")

    await mill.restart()
    assert "Minor Wound" in (await ana.press(luck, luck.labels[1])).public
    with mill.open() as campaign:
        assert (campaign.status("Roo").luck, campaign.status("Pip").hp) == (1, 9)

    own = await ana("skill", who="Roo", skill="athletics", roll=True, dice="30")
    assert "success" in own.public.lower()
    assert "own character" in (await bo("skill", who="Roo", skill="athletics")).private
    assert "Only the GM" in (await ana("hit", who="Pip", damage="9")).private
    assert "no character" in (await cy("spend-luck", who="Roo")).private

    secret_luck = await gm("hit", who="Zorblax", damage="6", dice="18,5")
    assert not secret_luck.public
    await ana("answer")
    assert not (await gm.press(secret_luck, secret_luck.labels[0])).public
    assert not (await gm("undo")).public
    assert not (await gm("redo")).public

    deadly = await gm("wait", duration="2h")
    assert (deadly.public, deadly.labels) == ("", ["Go ahead", "Cancel"])
    await gm.press(deadly, "Go ahead")
    assert "Note 1: a turncoat" in (await gm("status", who="Pip")).private
    assert "HP: " in (await bo("status", who="Pip")).private
    await gm("status", who="Pip", share=True)
    await gm("forecast", who="all", play="hit 1", share=True)
    await cy("forecast", who="all", play="hit 1")
    await pry(mill, "skill", skill="athletics")
    assert_nothing_leaked(mill)

    assert "Zorblax is no longer hidden" in (await gm("reveal", who="Zorblax")).public
    assert "Zorblax" in (await cy("status")).private


async def test_an_evening_of_fifth_edition(club):
    gm, ana, bo, cy = club.gm, club.ana, club.bo, club.cy
    await gm("campaign start", game="5e")
    await gm.play("add Vex hp=12", "add Tor hp=20", "add Zorblax hp=30 --foe --hidden")
    await gm("campaign give", who="Vex", player=ana)
    await gm("campaign give", who="Tor", player=bo)
    await gm("note", who="Vex", text="a turncoat", **{"for": "1r"})

    await gm("hit", who="Zorblax", damage="7", type="fire")
    down = await gm("hit", who="Vex", damage="14", cause="Zorblax")
    assert "Vex" in down.public
    assert "dying" in (await cy("status", who="Vex")).private.lower()
    assert await ana.offered("death-save", "who") == ["Vex"]
    assert await gm.offered("hit", "who", "Vex,zo") == ["Vex,Zorblax"]
    assert "own character" in (await bo("death-save", who="Vex")).private

    save = await ana("death-save", who="Vex", real_dice=True)
    for other in (bo, cy):
        refused = await other.press(save, "Type my roll")
        assert (refused.result.modal, refused.private) == (None, "That is for Ana or the GM.")
    await pry(club, "death-save")
    await ana.type(await ana.press(save, "Type my roll"), "20")
    with club.open() as campaign:  # A natural 20 brings back 1 hit point.
        assert [each.hp for each in campaign.overview().characters] == [1, 20, 23]

    assert (await gm("undo")).public
    await gm("wait", duration="1r", dice="1")  # A natural 1 is two failures.
    await gm("heal", who="Vex", amount="2d4", dice="5")
    await gm.play("zor 40", "rename zor Zorblaxine", "long-rest", "strike 5 --yes", "new-session")
    await gm.play("remove zor")
    with club.open() as campaign:
        assert [each.hp for each in campaign.overview().characters] == [12, 20]
    await pry(club, "death-save")
    assert_nothing_leaked(club)
