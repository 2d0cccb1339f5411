"""Games that are files, in a browser."""

from pathlib import Path

from pages import add, card, fill, fits, harm, link_for, press, roll, start, submit, type_line
from playwright.sync_api import expect
from serving import ok

STRANGER = Path(__file__).with_name("stranger.toml").read_text("utf-8")
MARKUP = "<img src=x>"


def upload(page, text):
    file = {"name": "game.toml", "mimeType": "application/toml", "buffer": text.encode()}
    page.get_by_label("Game file").set_input_files(file)
    page.get_by_role("dialog").locator("button.primary").click()


def stays_text(page, *words):
    for each in words:
        expect(page.locator("body")).to_contain_text(each)
    expect(page.locator("img[src=x]")).to_have_count(0)
    assert "native code" not in page.content()
    assert not any("native code" in each.input_value() for each in page.locator("input").all())


def test_an_evening_of_5e_with_a_player_making_their_own_death_saves(visit, server):
    gm = visit(f"{server.url}/#key={server.key}", real_dice=False)
    start(gm, "The barrow", "Fifth edition")
    add(gm, "Ana", HP=12, CON=14, Hit_dice="2d8")
    phone = visit(link_for(gm, "Ana"), width=360, real_dice=False)
    on_screen, on_phone = card(gm, "Ana"), card(phone, "Ana")
    save = on_phone.get_by_role("button", name="Death save")
    expect(on_phone).to_contain_text("HP12of 12")
    expect(save).to_have_count(0)

    harm(gm, "Ana", Damage=14)
    save.click()
    roll(phone, "death save", 9)
    expect(on_screen).to_contain_text("Successes0of 3Failures1of 3")
    press(gm, "Next round")  # Her own save stands in for this round's.
    expect(phone.locator(".clock")).to_have_text("Day 1, 00:00:06")
    save.click()
    roll(phone, "death save", 10)
    expect(on_screen).to_contain_text("Successes1of 3Failures1of 3")
    assert fits(phone)

    harm(gm, "Ana", Damage=1, Critical=True)  # Two failures more.
    expect(on_phone.locator(".badge")).to_have_text("Dead")
    expect(save).to_have_count(0)
    press(on_screen, "Revive")
    submit(gm)
    expect(on_phone).to_contain_text("HP1of 12")

    gm.get_by_label("Ask for each die").check()
    press(gm, "Short rest")
    submit(gm, **{"Spend: Ana": 1})
    roll(phone, "hit die", 5)
    expect(on_screen).to_contain_text("HP8of 12")  # 1 + 5 + 2
    expect(on_screen.locator(".die .on")).to_have_count(1)

    type_line(gm, "ana 8")
    expect(on_screen.locator(".badge")).to_have_text("Dying")
    press(gm, "Long rest")
    submit(gm)
    expect(gm.get_by_role("dialog")).to_contain_text("Ana makes a death save")


def test_a_strangers_game_is_added_played_and_revised_and_its_text_stays_text(visit, server):
    gm = visit(f"{server.url}/#key={server.key}", real_dice=False, expects_trouble=True)
    press(gm, "Add a game")
    upload(gm, STRANGER.replace("[lists.scars]", f'[lists.scars]\n"{MARKUP}" = 1\n__proto__ = 2'))
    faults = gm.get_by_role("list", name="Faults").get_by_role("listitem")
    expect(faults).to_contain_text(["Line 24, column 1", "Line 25, column 1"])
    stays_text(gm, MARKUP)
    upload(gm, STRANGER)
    stays_text(gm, f"{MARKUP} title", f"{MARKUP} credit")

    start(gm, "Among strangers", f"{MARKUP} title")
    add(gm, "Ana")
    path = "/api/campaigns/Among strangers"
    phone = visit(ok(server.gm.put(f"{path}/characters/1/key"))["link"], width=360)
    expect(card(phone, "Ana")).to_be_visible()
    expect(phone.get_by_role("button", name="Constructor")).to_have_count(0)
    harm(gm, "Ana", Constructor=1, Way="__proto__")
    stays_text(phone, f"{MARKUP} question")
    press(phone, f"{MARKUP} option")
    for page in (gm, phone):
        stays_text(page, f"Ana __proto__, {MARKUP} option", f"{MARKUP} cell", f"{MARKUP} state")

    press(gm, "Rules")
    stays_text(gm, f"{MARKUP} clause")
    press(gm, "Revise them…")
    upload(gm, STRANGER.replace("[actions.constructor]", "[actions.shed]"))
    expect(gm.get_by_role("list", name="Changes")).to_contain_text("shed")
    press(gm, "Go ahead")
    expect(phone.get_by_role("button", name="Shed")).to_be_visible()
    expect(card(gm, "Ana").get_by_role("button", name="Shed")).to_be_visible()
    press(gm, "Undo")
    press(phone, "Constructor")
    submit(phone)
    expect(card(gm, "Ana")).not_to_contain_text("Scar")

    gm.goto(f"{server.url}/lab?game=constructor")
    press(gm, "Form for line 1")
    fill(gm, Constructor=3)
    expect(gm.get_by_role("region", name="Answer")).to_contain_text("hurt 3")
    stays_text(gm, f"{MARKUP} ready", f"{MARKUP} state")
    ok(server.gm.delete("/api/game-files/constructor"))


PASTED = "d2\tInjury\tLethal\tTime limit\n1\tGut wound\tyes\t3 hours\n2\tFever\tyes\t2 days\n"


def test_a_pasted_table_is_played_and_its_forecast_covers_every_danger(visit, server):
    gm = visit(f"{server.url}/#key={server.key}", real_dice=False)
    press(gm, "New campaign")
    box = gm.get_by_role("dialog")
    fill(box, Name="Ruins", Game="Fifth edition", Or_paste_it=PASTED.replace("d2", "d3"))
    expect(box.locator(".remark")).to_contain_text("3")  # No row is for it.
    fill(box, Or_paste_it=PASTED, Game="Critical injuries")
    press(gm, "Start")
    expect(gm.get_by_text("It has no column for effect or healing time.")).to_be_visible()
    add(gm, "Ana")
    type_line(gm, "injure Ana --dice 1")
    type_line(gm, "injure Ana --dice 2")
    expect(card(gm, "Ana")).to_contain_text("all of these")
    expect(card(gm, "Ana")).to_contain_text("These are the odds after 30 days.")


def test_the_workshop_starts_a_campaign_with_a_roll_table(visit, server):
    gm = visit(f"{server.url}/workshop#key={server.key}", real_dice=False)
    gm.locator("#source").fill(PASTED)
    press(gm, "Start a campaign")
    fill(gm.get_by_role("dialog"), Name="Crypt", Game="Fifth edition")
    press(gm, "Start")
    add(gm, "Ana")
    type_line(gm, "injure Ana --dice 2")
    expect(card(gm, "Ana")).to_contain_text("Fever")


def test_typing_goes_on_after_a_die_has_been_asked_for(visit, server):
    gm = visit(f"{server.url}/#key={server.key}", real_dice=False)
    start(gm, "Ford", "Fifth edition")
    add(gm, "Dee")
    type_line(gm, "dee 1d4 --real-dice")
    roll(gm, "damage", 2)
    expect(card(gm, "Dee")).to_contain_text("HP8of 10")
    expect(gm.get_by_role("dialog")).to_have_count(0)
    gm.keyboard.type("dee 3\n")
    expect(card(gm, "Dee")).to_contain_text("HP5of 10")
