from sawbones.campaign.records import Line, Roll
from sawbones.playing.summary import folded, roll_call

NAMES = {1: "Roo", 2: "Pip", 3: "Rat 1", 4: "Rat 2", 5: "Rat 3"}


def told(id, text, trend="", clock=0, secret=False):
    return Line(f"{NAMES[id]} {text}.", clock, id, secret, trend=trend)


def rolled(id, total, clock=0):
    roll = Roll("d100", total, (total,))
    return Line(f"{NAMES[id]}, Endurance: d100 = {total}.", clock, id, rolls=(roll,))


def texts(lines):
    return [line.text for line in folded(lines, NAMES)]


def test_a_run_of_like_rolls_is_one_line():
    lines = [Line("Time passes.", 0)]
    for clock, total in [(5, 93), (10, 50), (15, 77)]:
        lines += [rolled(1, total, clock), told(1, "is still in shock", "steady", clock)]
    lines += [rolled(1, 6, 20), told(1, "comes out of shock", "better", 20)]
    assert texts(lines) == [
        "Time passes.",
        "Roo is still in shock (3 times; d100 = 93, 50, 77).",
        "Roo comes out of shock (d100 = 6).",
    ]


def test_numbers_that_differ_are_not_passed_off_as_the_same():
    days = [told(1, f"regains 1 HP and has {5 + day} of 11", "better", day) for day in range(1, 7)]
    assert texts(days) == ["Roo regains 1 HP and has 6 to 11 of 11 (6 times)."]
    two = [told(2, f"is healed of injury {id}", "better", id) for id in (1, 3)]
    assert texts(two) == ["Pip is healed of injury 1 then 3 (2 times)."]


def test_only_those_who_fare_alike_share_a_line():
    lines = [told(id, f"is hit for {3 + (id == 2)}", "worse") for id in NAMES]
    assert texts(lines) == ["Each of Roo and Rat 1-3 is hit for 3.", "Pip is hit for 4."]


def test_a_long_story_keeps_what_lasts_and_how_it_ends():
    lines = [told(1, "gains a scar", "lasting", 1), told(1, "is no longer blessed", "", 2)]
    for day in range(10, 200, 2):
        lines += [told(1, "improves", "better", day), told(1, "worsens", "worse", day + 1)]
    short = texts([*lines, told(1, "dies", "grave", 200)])
    assert len(short) == 12
    assert short[:2] == ["Roo gains a scar.", "Roo is no longer blessed."]
    assert short[-2:] == ["Roo worsens.", "Roo dies."]


def test_a_secret_stays_one_and_a_stranger_is_left_alone():
    stranger = Line("Vex leaves.", 0, 9)
    lines = [told(1, "is hit"), told(1, "has a note", secret=True), stranger]
    own, other = folded(lines, NAMES)
    assert (own.secret, other) == (True, stranger)


def test_a_roll_call_joins_only_unbroken_numbers():
    names = ["Roo", "Rat 1", "Rat 2", "Rat 3", "Rat 5", "Rat 6", "Cat 7", "Agent 007"]
    assert roll_call(names) == "Roo, Rat 1-3, Rat 5, Rat 6, Cat 7 and Agent 007"
