"""Answering an action's choices in advance."""

from pathlib import Path

import pytest

from sawbones import Campaign, Refusal
from sawbones.games.casus_mus import GAME, Add, Hit

SHOP = '''\
format = 2
id = "shop"
title = "Shop"
values.bought = { high = 99 }

[actions.buy]
about = "Buy something."
rule = """
if ask("Buy anything?"):
    ware = choose("Which?", "Nothing", "Rope", "Rations", "1")
    bought += 1 if ware == "Rope" else 2 if ware == "Rations" else 3 if ware == "1" else 0
"""
'''


@pytest.fixture
def shop(sh):
    Path("shop.toml").write_text(SHOP)
    sh("new --game shop.toml", "add Ana Bo")
    return sh


def bought(sh):
    return [each["bought"] for each in sh.json("status")["characters"]]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("yes,rope,no", [1, 0]),
        ("y,2,YES,Ro", [2, 1]),
        (",yes,rat", [0, 2]),
        ("yes,1", [3, 0]),  # An option's words come before its number.
    ],
)
def test_choices_are_taken_in_order_and_stand_in_a_rewrite(shop, typed, expected):
    shop("note Ana first", f"buy Ana Bo --choose {typed}", "strike 2 --yes")
    assert bought(shop) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("yes,r", "Rope or Rations"), ("yes,9", "0 to 3"), ("no,rope", "leaves 'rope' over")],
)
def test_a_slip_changes_nothing(shop, typed, cause):
    assert cause in shop.refused(f"buy Ana --choose {typed}")
    assert bought(shop) == [0, 0]


def test_a_script_is_told_of_the_choices_that_it_did_not_make(shop):
    told = "Which? Taken unasked: Nothing. With --choose: Rope, Rations or 1.\n"
    assert shop.run("buy Ana --choose yes")[2] == told
    assert shop.run("buy Ana --choose yes,rope")[2] == ""


def test_a_program_chooses_in_any_game():
    campaign = Campaign.new(GAME)
    campaign.do(Add("Roo"))
    luck = campaign.status("Roo").luck
    campaign.do(Hit("Roo", 9), choose=[1])
    assert campaign.status("Roo").luck == luck - 1
    with pytest.raises(Refusal, match="0 choices"):
        campaign.do(Add("Pip"), choose="yes")
