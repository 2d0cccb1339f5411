"""What is registered. The limits here are Discord's, and are not read from the bot's."""

import re

import pytest
from msgspec.structs import replace

from sawbones import ActionForm, Field, declaration, game_ids
from sawbones.discord.declared import commands_for
from sawbones.discord.routing import FIXED

TAKEN = [each["name"] for each in FIXED]
NERVE = """
format = 2
id = "nerve"
title = "Nerve"
values.nerve = { start = 6 }
states.ok = {}

[actions.hit]
about = "Shake their nerve."
rule = "nerve -= 1"
"""


def registered(*games):
    return {each.name: each.to_json() for each in commands_for(games, TAKEN)}


def size_of(part):
    """Asserts the limits on a command or an option, and counts its characters."""
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", part["name"])
    assert 1 <= len(part["description"]) <= 100
    options, choices = part.get("options", []), part.get("choices", [])
    assert len({each["name"] for each in options}) == len(options) <= 25
    required = [each.get("required", False) for each in options]
    assert required == sorted(required, reverse=True)
    assert len(choices) <= 25
    assert not (choices and part.get("autocomplete"))
    texts = [text for choice in choices for text in choice.values()]
    assert all(1 <= len(text) <= 100 for text in texts)
    return len("".join([part["name"], part["description"], *texts])) + sum(map(size_of, options))


def assert_fit(commands):
    assert len({each["name"] for each in commands}) == len(commands) <= 100
    assert max(map(size_of, commands)) <= 8_000


def options_of(command):
    return {each["name"]: each for each in command["options"]}


@pytest.mark.parametrize("id", game_ids())
def test_every_shipped_game_fits_with_nothing_left_out(id):
    game = declaration(id)
    commands = registered(game)
    assert_fit([*FIXED, *commands.values()])
    for action in game.actions:
        if action.command != "add-kept":
            assert {f.name for f in action.fields} <= set(options_of(commands[action.command]))


def test_they_all_fit_in_one_server():
    games = list(map(declaration, game_ids()))
    commands = registered(*games)
    assert_fit([*FIXED, *commands.values()])
    assert {a.command for game in games for a in game.actions} - set(commands) == {"add-kept"}


def test_options_are_typed():
    hit = options_of(registered(declaration("5e"))["hit"])
    assert (hit["who"]["required"], hit["who"]["autocomplete"]) == (True, True)
    assert hit["critical"]["type"] == 5
    assert {"name": "fire", "value": "fire"} in hit["type"]["choices"]
    count = options_of(registered(declaration("5e"))["add"])["count"]
    assert (count["type"], count["min_value"], count["max_value"]) == (4, 1, 1_000)


def test_a_monstrous_game_fits_and_crowds_out_no_other():
    wordy = tuple(f"{n:099}" for n in range(25))
    fields = [Field(f"f{n}", "choice", "x\n" * 500, n > 20, choices=wordy) for n in range(40)]
    fields += [Field("Bad Name", "text"), Field("odd", "choice", choices=("", "y" * 101))]
    names = ["hit", "campaign", "No Good", *(f"a{n}" for n in range(300))]
    actions = tuple(ActionForm(name, "", "gm", "", tuple(fields)) for name in names)
    fifth = declaration("5e")
    monster = replace(fifth, title="@everyone" * 50, actions=actions)
    assert_fit([*FIXED, *registered(monster).values()])
    commands = registered(monster, fifth)
    assert_fit([*FIXED, *commands.values()])
    assert set(registered(fifth)) <= set(commands)
    assert set(options_of(registered(fifth)["hit"])) <= set(options_of(commands["hit"]))


@pytest.mark.anyio
async def test_two_channels_play_different_games_through_one_command(mill):
    keep = mill.bo.at(mill.server.create_text_channel("keep"))
    await keep("campaign start", game="5e")
    await keep("add", name="Vex", hp="12")
    await mill.restart()
    assert "7" in (await keep("hit", who="Vex", damage="5", type="fire")).public
    assert "9 of 11" in (await mill.gm("hit", who="Roo", damage="2")).public
    assert "has no luck" in (await keep("hit", who="Vex", damage="5", luck=1)).private
    assert "has no death-save" in (await mill.gm("death-save", who="Roo")).private
    assert await keep.offered("hit", "who") == ["Vex", "party", "foes"]
    assert await mill.gm.at(keep.channel).offered("hit", "who") == []


@pytest.mark.anyio
async def test_two_versions_of_one_id_and_a_revision(club):
    other = club.bo.at(club.server.create_text_channel("other"))
    harder = NERVE.replace("-= 1", "-= 2")
    for gm, text in [(club.gm, NERVE), (other, harder)]:
        await gm("campaign start", file=("nerve.toml", text.encode()))
        await gm("add", name="Ana")
    assert "5" in (await club.gm("hit", who="Ana")).public
    assert "4" in (await other("hit", who="Ana")).public

    scary = NERVE.replace("actions.hit", "actions.scare").encode()
    assert "Only the GM" in (await club.ana("campaign revise", file=("n.toml", scary))).private
    proposal = await club.gm("campaign revise", file=("n.toml", scary))
    assert "scare" in proposal.private
    assert "scare" not in club.gm.actor.available_commands(club.channel)
    await club.restart()
    await club.gm.press(proposal, "Revise")
    await club.gm("scare", who="Ana")
    with club.open() as campaign:
        assert campaign.status("Ana").nerve == 4
        campaign.undo(2)
    assert "has no scare" in (await club.gm("scare", who="Ana")).private
    assert "scare" not in club.gm.actor.available_commands(club.channel)

    proposal = await club.gm("campaign revise", file=("n.toml", scary))
    await club.gm("hit", who="Ana")
    assert "has changed" in (await club.gm.press(proposal, "Revise")).private


@pytest.mark.anyio
async def test_lists_pairs_and_changes_in_one_option(club):
    gm = club.gm
    await gm("campaign start", game="5e")
    await gm("add", name="Old Tor", others="Vex, Kit", hp="20", resist="fire, cold")
    await gm("hit", who="Old Tor, Vex", damage="10", type="cold")
    await gm("correct", who="Kit", hp="-3")
    assert await gm.offered("short-rest", "spend", "Vex=0 ol") == ["Vex=0 OldTor="]
    await gm("short-rest", spend="Vex=0 OldTor=1", dice="2")
    assert "KEY=VALUE" in (await gm("short-rest", spend="everyone")).private
    with club.open() as campaign:  # Resistance halves 10, and a hit die gives back 2.
        assert [each.hp for each in campaign.overview().characters] == [17, 15, 17]


@pytest.mark.anyio
async def test_a_choice_with_more_options_than_buttons(club):
    options = ", ".join(f'"way {n}"' for n in range(25))
    rule = f"""rule = '''way = choose("Which way?", {options})\nif way == "way 24": nerve = 1'''"""
    text = NERVE.replace('rule = "nerve -= 1"', rule)
    assert (await club.gm("campaign start", file=("n.toml", text.encode()))).public
    await club.gm("add", name="Ana")
    question = await club.gm("hit", who="Ana")
    assert "24: way 24" in question.private
    await club.gm.type(await club.gm.press(question, "Type its number"), "24")
    with club.open() as campaign:
        assert campaign.status("Ana").nerve == 1
