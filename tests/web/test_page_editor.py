"""Writing a game in the Workshop, and playing it."""

import re

from playwright.sync_api import expect

from tests.pages import add, card, fill, fits, press

GAME = '''\
format = 2
id = "nerve"
title = "Nerve <b>"

[values]
fear = { high = 3, pips = 3 }

[states]
ok = {}
fled = { final = true }

[actions.scare]
about = "Give them a fright."
takes = { fright = "dice" }
rule = """
if choose("Face it?", "Flinch", "Face it") == "Flinch":
    fear += fright
if faer == 3:
    become(fled)
"""

[examples]
"A bad night" = """
add Ana
scare Ana 2 -> ok fear=2
"""
'''


def test_a_game_is_written_tried_and_played(server, visit):
    page = visit(server.link, expects_trouble=True, real_dice=False)
    page.get_by_role("link", name="Workshop").click()
    fill(page, Your_table=GAME)
    press(page, "Open it in the editor")
    findings, text = page.get_by_role("list", name="Findings"), page.get_by_label("Your game")
    expect(findings).to_contain_text("Did you mean fear?")
    expect(page.locator("mark")).to_have_text("faer")
    press(findings, "Line 18")
    page.keyboard.type("fear")
    expect(page.get_by_text("1 of 1 pass")).to_be_visible()

    # By a form, and then by the line. Each stops to ask.
    press(card(page, "Ana"), "Scare")
    fill(page.get_by_role("dialog"), Fright="1")
    press(page.get_by_role("dialog"), "Scare")
    press(page, "Flinch")
    expect(card(page, "Ana")).to_contain_text("Fear1of 3")
    page.get_by_label("Command").fill("ana 1d6 --dice 2")
    press(page, "Play")
    press(page, "Flinch")
    expect(card(page, "Ana")).to_contain_text("Fled")
    press(page, "Undo")
    expect(card(page, "Ana")).to_contain_text("Fear1of 3")

    # Two d2 make 3 or more three times in four.
    odds = page.get_by_role("region", name="Odds")
    fill(odds, Question="Your own")
    fill(odds, Play="2x scare 1d2")
    expect(odds.get_by_role("row", name="Fled 75.0%")).to_be_visible()

    # New rules replay the card, fail the example and change the odds, even if typed offline.
    page.context.set_offline(True)
    text.fill(text.input_value().replace("+= fright", "+= 2 * fright"))
    expect(page.get_by_text("The server does not answer")).to_be_visible()
    page.context.set_offline(False)
    expect(findings).to_contain_text("Expected Ana's fear to be 2, but it is 3.")
    page.reload()
    expect(text).to_have_value(re.compile(r"2 \* fright"))
    expect(card(page, "Ana")).to_contain_text("Fear2of 3")
    expect(odds.get_by_role("row", name="Fled 100%")).to_be_visible()
    page.set_viewport_size({"width": 375, "height": 700})
    assert fits(page)
    with page.expect_download() as saving:
        press(page, "Download")
    assert saving.value.suggested_filename == "nerve.toml"
    assert saving.value.path().read_text() == text.input_value()

    press(page, "Start a campaign")
    submit_and_leave(page, Name="Night of nerves")
    add(page, "Bo")
    expect(card(page, "Bo")).to_contain_text("Fear0of 3")


def submit_and_leave(page, **values):
    fill(page.get_by_role("dialog"), **values)
    press(page.get_by_role("dialog"), "Start")
    expect(page.get_by_text("Nobody is here yet")).to_be_visible()
