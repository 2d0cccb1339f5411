"""What a game file's constructs do, as docs/game-files.md says."""

from pathlib import Path

import pytest
from compiler.writing import game_of, text_of

from sawbones import Campaign, Refusal, odds
from sawbones.catalog.declarations import declaration
from sawbones.compiler.faults import Faults
from sawbones.errors import Faulty
from sawbones.kit import HouseRules

WOUNDS = '[lists.wounds]\nholds = { level = "number", place = "text", open = true }\n'
STATES = "[states]\nok = {}\ndown = {}\ndead = { final = true }\n"


def after(rule, more="", dice=(), **how):
    game = game_of(rule, more)
    campaign = Campaign.new(game)
    campaign.do(game.actions["add"]("Ana"))
    campaign.do(game.actions["go"]("Ana"), dice=dice, **how)
    return campaign.status("Ana")


@pytest.fixture
def table(sh):
    def begin(*parts, **named):
        Path("probe.toml").write_text(text_of(*parts, **named))
        sh("new --game probe.toml", "add Ana")
        return lambda name="Ana": sh.json(f"status {name}")

    return begin


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + might * 4 - 1", 13),
        ("-7 // 2", -4),
        ("7 % 4", 3),
        ("ceil((might > 1) / 2)", 1),
        ("hours(0) // '1h' + hours(1 if might else 0) // '1min'", 60),
        ("count([0, might > 9, 2])", 3),
        ("ceil(7 / 2) * 10 + floor(7 / 2)", 43),
        ("ceil(-7 / 2)", -3),
        ("MAX(1, Might, 2) + abs(-4)", 7),
        ("min([4, 2, 9])", 2),
        ("max(x for x in range(0))", 0),
        ("sum(range(4))", 10),
        ("sum(x * x for x in [1, 2, 3] if x != 2)", 10),
        ("count(x > 1 for x in [0, 2, 3])", 2),
        ("count([0, 0])", 2),
        ("lookup([5, 6, 7], 2) + lookup([5, 6, 7], 0) + lookup([5, 6, 7], 9)", 18),
        ("(1 < might <= 3) + (3 < might < 9) * 10", 1),
        ("(might in [1, 3]) + (might not in [2]) + (not might)", 2),
        ("(might and range(1)) + (n or might)", 2),
        ("any([false, TRUE]) + all([true, 0 > 1])", 1),
        ("hours(2) // '10min'", 12),
        ("(days(1) - '6h') // rounds(10)", 1080),
        ("never > weeks(5000)", 1),
        ("sum(sides('2d6 + 1d10 + 3')) + lookup(sides('2d6+d10'), 1)", 32),
        ("-5000", -1000),
    ],
)
def test_formulas(formula, value):
    assert after(f"n = {formula}").n == value


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{might} and {might > 2}", "3 and yes"),
        ("{1:slip}, {might:slip}, {might:die/dice}", "1 slip, 3 slips, 3 dice"),
        ("a {word} gap", "a gap"),
        ("{word or 'nothing'}{', +{might}' if might else ''}", "nothing, +3"),
        ("{minutes(90)}; {rounds(2)}; {never}", "1 hour 30 minutes; 2 rounds; never"),
        ("{join(['a', '', 'b'])} {range(2)}", "a, b 1, 2"),
        ("{might if might != 3 else 'three'}", "three"),
    ],
)
def test_text(text, filled):
    assert after(f'word = "{text}"').word == filled


@pytest.mark.parametrize(
    ("formula", "dice", "value"),
    [
        ('roll("2d6+1")', [7], 8),
        ('roll("{might}d6>=5")', [2], 2),
        ('roll(twice("1d8+3"))', [16], 19),
        ('roll(twice("2d20kh1"))', [20, 19], 39),
        ('roll("1d4 hours") // minutes(1)', [3], 180),
        ("roll([10, 20, 30])", [2], 20),
        ('lookup(pool(might, "d6"), 2)', [2, 6, 4], 4),
        ('count(pool(0, "d6"))', [], 0),
    ],
)
def test_rolls(formula, dice, value):
    assert after(f"n = {formula}", dice=dice).n == value


def test_a_rule_may_be_indented_and_may_call_one_with_its_own_result():
    rules = '[rules]\n"less(a, b)" = "return a - b"\n'
    assert after("    # why\n    x = less(10, less(5, 2))\n    n = x", rules).n == 7


def test_return_leaves_a_loop_and_only_its_own_rule():
    first = "for x in range(9):\n    if x * x > limit: return x\nreturn 0"
    assert after("n = first(10)\nn += 100", f"[rules]\n'first(limit)' = '''\n{first}'''").n == 104


def test_an_item_is_the_same_one_under_every_name():
    rule = """
first = add(wounds, level=1, place="arm")
add(wounds, level=5)
for wound in wounds:
    deepen(wound)
    if wound.level > 5: remove(wound)
n = first.level"""
    status = after(rule, WOUNDS + '[rules]\n"deepen(it)" = "it.level += 1"')
    assert status.n == 2
    assert [(w.id, w.level, w.place, w.open) for w in status.wounds] == [(1, 2, "arm", True)]


def test_choices_are_put_to_the_player():
    rule = 'n = ask("Spend {might}?")\nword = choose("Which?", "Left", "Right")'
    asked = []
    status = after(rule, ask=lambda prompt: asked.append((prompt.text, prompt.options)) or "1")
    assert asked == [("Ana: Spend 3?", ("No", "Yes")), ("Ana: Which?", ("Left", "Right"))]
    assert (status.n, status.word) == (1, "Right")
    assert (after(rule).n, after(rule).word) == (0, "Left")


def test_a_value_follows_its_maximum_down(table, sh):
    status = table("might -= 2", '[values.left]\nstart = "might"\nhigh = "might"')
    assert "Ana now has Left 1 (was 3) and Might 1 (was 3)." in sh("go Ana")
    assert status()["left"] == 1


def test_watch_runs_after_whatever_changes_what_it_reads(table, sh):
    watch = "[rules]\nwatch = '''\nif n >= 4: become(dead)\nelif n >= 2: become(down)\n'''"
    status = table("n += 1", STATES + watch)
    sh("go Ana", "correct Ana n=+1")
    assert status()["status"] == "down"
    assert "a correction cannot" in sh.refused("correct Ana n=4")
    sh("go Ana", "go Ana")
    assert status()["status"] == "dead"


def test_inputs(table, sh):
    takes = """takes = { amount = "dice", extra = 100 }
options = { how = ["hard", "soft"], bonus = { low = -5 }, wait-for = "time", loud = "flag" }"""
    rule = 'n = amount + extra + bonus\nword = "{how} {given(bonus)} {wait_for} {loud}"'
    status = table(rule, takes=takes)
    sh("go Ana 1d4-9 --dice 2")
    assert (status()["n"], status()["word"]) == (100, "no no time no")
    sh("go Ana 2d6 7 --how SO --bonus -2 --wait-for 2r --loud --dice 9")
    assert (status()["n"], status()["word"]) == (14, "soft yes 2 rounds yes")
    assert "Give 0 or more" in sh.refused("go Ana -3")


def test_an_amount_is_rolled_for_each_unless_it_is_shared(table, sh):
    takes = 'takes = { own = "dice", joint = { is = "dice", shared = true } }'
    status = table("n = 10 * own + joint", takes=takes)
    sh("add Bo", "go Ana Bo d6 d6 --dice 1,2,3")
    assert (status()["n"], status("Bo")["n"]) == (12, 32)


def test_of_several_those_who_cannot_are_passed_over(table, sh):
    status = table("n += 1", takes='when = "might > 3"\notherwise = "has only {might} might."')
    assert "Ana has only 3 might." in sh.refused("go Ana")
    assert "Ana has only 3 might." in sh("add Bo might=4", "go party")
    assert (status()["n"], status("Bo")["n"]) == (0, 1)


def test_a_refusal_calls_the_whole_action_off(table, sh):
    status = table('n = 1\nif might > 3: refuse("is too mighty")')
    sh("add Bo might=4")
    assert "Bo is too mighty." in sh.refused("go Ana Bo")
    assert status()["n"] == 0


def test_an_item_is_picked_by_number_or_as_the_only_one_that_fits(table, sh):
    sew = """[actions.sew]
options.wound = "wounds"
when = "wound.open"
otherwise = "has had that sewn."
rule = "wound.open = false"
"""
    status = table("add(wounds)", WOUNDS + sew)
    assert "Ana has no wound to sew." in sh.refused("sew Ana")
    sh("go Ana", "go Ana")
    assert "Choose from 1, 2" in sh.refused("sew Ana")
    sh("sew Ana --wound 2")
    assert "Ana has had that sewn." in sh.refused("sew Ana --wound 2")
    sh("sew Ana", "erase Ana --wound 2", "go Ana", "edit Ana --wound 3 level=+2 place=leg")
    wounds = [(w["id"], w["open"], w["level"], w["place"]) for w in status()["wounds"]]
    assert wounds == [(1, False, 0, ""), (3, True, 2, "leg")]


def test_the_party_is_tested_before_its_time_passes_and_served_after(table, sh):
    more = """[timers.tick]
every = "1h"
then = "n += 1"
[actions.camp]
party = true
lasts = "2h"
options.food = { each = true }
when = "n == 0"
rule = "might = n + food"
"""
    status = table("n = 5", more)
    sh("add Bo", "add Cy", "add Rat --foe", "go Cy")
    assert "Cy cannot camp now." in sh.refused("camp --food Cy=1")
    sh("camp --food Bo=4")
    assert [status(name)["might"] for name in ("Ana", "Bo", "Cy", "Rat")] == [2, 6, 3, 3]
    assert sh.json("status")["clock"] == 7200


TIMERS = """[values.on]
is = "flag"
[timers]
again = { while = "on", every = "1h", then = "n += 1" }
once = { while = "on", after = "90min", then = "n += 10" }
by_hand = { while = "on", then = "n += 100" }
"""


def test_a_timer_that_starts_by_itself_stops_and_any_other_pauses(table, sh):
    status = table('by_hand = "4h"', TIMERS)
    sh("go Ana", "correct Ana on=yes", "wait 200min")
    assert (status()["n"], status()["again"], status()["once"]) == (13, 40 * 60, None)
    sh("correct Ana on=no", "wait 1d")
    assert (status()["n"], status()["again"], status()["by_hand"]) == (13, None, 40 * 60)
    sh("correct Ana on=yes", "wait 90min")
    assert status()["n"] == 124


def test_a_timer_starts_when_a_house_rule_lets_it(table, sh):
    more = '[house-rules]\nrot = false\n[timers.t]\nwhile = "rot"\nevery = "1d"\nthen = "n += 1"'
    status = table("pass", more)
    sh("wait 3d", "house-rules rot=yes", "wait 2d", "house-rules rot=no", "wait 5d")
    assert status()["n"] == 2


def test_at_one_moment_timers_that_roll_nothing_go_first(table, sh):
    more = """[timers]
rolls = { after = "1h", then = "n = n * roll('d6')" }
fixed = { after = "1h", then = "n += 1" }
"""
    status = table("pass", more)
    sh("wait 1h --dice 5")
    assert status()["n"] == 5


def test_a_timers_length_may_be_a_formula_that_begins_with_a_number(table, sh):
    more = '[house-rules.gap]\nis = "time"\ndefault = "1h"\n'
    status = table("pass", more + '[timers.t]\nevery = "2 * gap"\nthen = "n += 1"')
    sh("wait 7h")
    assert status()["n"] == 3


def test_only_a_timer_that_says_so_runs_for_a_foe(table, sh):
    timers = """[timers]
burns = { every = "1r", then = "n += 1", foes = true }
heals = { every = "1r", then = "n += 100" }
doom = { while = "foe", after = "3r", then = "become(dead)", foes = true }
"""
    status = table("become(down)", STATES + timers)
    sh("add Rat --foe", "wait 2r")
    assert (status()["n"], status("Rat")["n"]) == (202, 2)
    assert "Nobody got worse" in sh("wait 5r --until-worse")
    assert (status("Rat")["status"], status("Rat")["n"]) == ("dead", 3)
    asked = sh.json("odds probe.toml foe=true --play 'wait 2r' --measure n")
    assert asked["measures"]["n"]["mean"] == "2"


def test_an_action_on_one_character_may_take_time(table, sh):
    more = '[timers.tick]\nevery = "4min"\nthen = "n += 1"'
    status = table("n *= 10", more, takes='lasts = "10min"\nwhen = "n == 0"')
    sh("add Bo", "go Ana")
    assert (status()["n"], status("Bo")["n"], sh.json("status")["clock"]) == (20, 2, 600)
    asked = sh.json("odds probe.toml --play '2x go' --measure n")
    assert asked["measures"]["n"]["mean"] == "20"


def test_dice_can_be_kept_and_rolled_later(table, sh):
    more = """[lists.burns]
holds.harm = "dice"
[timers.flares]
of = "burns"
every = "1r"
then = "n += roll(burn.harm)"
"""
    status = table("add(burns, harm=heat)", more, 'takes.heat = { is = "dice", rolled = false }')
    sh("go Ana 2d6+1", "go Ana 3d6>=5", "wait 1r --dice 12,3")
    assert status()["n"] == 16


def test_a_choice_looks_up_a_list_or_an_amount(table, sh):
    more = """[choices]
element = ["fire", "cold", "acid"]
[sheet.ward]
is = "element"
amounts = true
"""
    rule = "n = lookup([100, 200, 300], what) + lookup(ward, what)"
    status = table(rule, more, 'takes.what = "element"')
    sh("add Bo 'ward=Fire:5, all 2'", "go all fire")
    assert (status()["n"], status("Bo")["n"], status("Bo")["ward"]) == (100, 105, "fire 5, all 2")
    sh("go Bo acid")
    assert status("Bo")["n"] == 302
    assert "as in fire:5" in sh.refused("add Cy ward=cold")


def test_blank_answers_are_not_offered():
    assert after("word = choose('Which?', 'Left' if n else '', 'Mid', 'Right')").word == "Mid"


def test_a_state_and_a_value_may_share_a_name(table, sh):
    more = "[states]\nok = {}\ndying = {}\n[values.dying]\nhigh = 4"
    status = table("become(dying)\nif state == dying: dying += 2", more)
    sh("go Ana")
    assert (status()["status"], status()["dying"]) == ("dying", 2)


def test_short_forms_of_a_value(table, sh):
    short = 'word = { is = "text" }\nshaken = "flag"\nawake = true\nleft = "might"\nluck = 2'
    Path("short.toml").write_text(text_of("shaken = true").replace('word = { is = "text" }', short))
    assert "Ana: shaken, awake." in sh("new --game short.toml", "add Ana", "go Ana")
    assert (sh.json("status Ana")["left"], sh.json("status Ana")["luck"]) == (3, 2)


def test_what_is_renamed_is_carried_over(table, sh):
    old = "[states]\nok = {}\nlaid-low = {}\n[values.a]\n" + WOUNDS
    status = table("become(laid_low)\na = 4\nadd(wounds)", old)
    new = "[states]\nok = {}\ndown.was = 'laid-low'\n[values.b]\nwas = 'a'\n"
    new += "[lists.cuts]\nwas = 'wounds'"
    Path("new.toml").write_text(text_of("become(down)\nadd(cuts)", new))
    sh("go Ana", "revise new.toml --yes", "go Ana")
    assert (status()["status"], status()["b"]) == ("down", 4)
    assert status()["cuts"] == [{"id": 1}, {"id": 2}]


def test_a_number_below_0_can_be_set_as_well_as_changed(table, sh):
    status = table()
    sh("correct Ana n=-2", "correct Ana n=-2")
    assert status()["n"] == -4
    sh("correct Ana n==-1")
    assert status()["n"] == -1


def test_a_wait_asks_before_a_timer_that_is_sure_to_kill(table, sh):
    states = STATES.replace("down = {}", 'down = { after = "1h", then = "become(dead)" }')
    table("become(down)", states)
    sh("go Ana", "wait 59min")
    assert "Ana has 1 minute left." in sh.refused("wait 1min")


ROWS = """[tables.rows]
dice = "d66"
columns = { name = "text", harm = "dice", effect = "rule(by)" }
rows = [["11-16", "Low", "1"], ["21-65", "Middle", "d4", "n = by"], { on = 66, name = "Top" }]
"""


@pytest.mark.parametrize(
    ("row", "dice", "found"),
    [
        ('roll(rows, "why")', [16], ("Low", 0)),
        ('roll(rows, "why", 1)', [16, 3], ("Middle", 3)),
        ('roll(rows, "why", 99)', [11], ("Top", 0)),
        ("lookup(rows, 1)", [], ("Low", 0)),
        ("lookup(rows, 18)", [], ("", 0)),
    ],
)
def test_tables(row, dice, found):
    status = after(f"row = {row}\nword = row.name\nrow.effect(roll(row.harm))", ROWS, dice)
    assert (status.word, status.n) == found


def test_correcting_a_maximum_is_not_harm(table, sh):
    status = table("left -= 2", '[values.left]\nstart = "might"\nhigh = "might"')
    assert "left from 1 to 5; might from 3 to 7" in sh("go Ana", "correct Ana might=7")
    sh("correct Ana might=-4")
    assert status()["left"] == 1
    assert "would leave no left" in sh.refused("correct Ana might=2")
    assert "at most 3" in sh.refused("correct Ana left=4")
    sh("correct Ana might=2 left=2", "go Ana", "correct Ana might=9")
    assert status()["left"] == 0


def test_a_correction_cannot_overfill_a_bar(table, sh):
    table("left += 9", '[values.left]\nstart = "might"\nbar = "might"')
    assert "at most 3" in sh.refused("correct Ana left=4")
    assert "left from 12 to 11" in sh("go Ana", "correct Ana left=-1")


def test_a_card(table, sh):
    more = """[values.pool]
label = "Pool (PP)"
start = 2
bar = "might"
marks = { Low = "1" }
[values.mood]
start = 1
track = ["Calm", "Cross"]
[values.hidden_away]
start = 4
when = false
[values.ratio]
formula = "6 // n"
"""
    table("add(wounds, level=2)", more + WOUNDS)
    card = sh("go Ana", "status Ana")
    for part in ("Pool (PP): 2/3", "Low at 1", "Cross", "Wound 1: level 2, open", "Ratio: 0"):
        assert part in card
    assert "Hidden away" not in card
    assert "Word" not in card


@pytest.mark.parametrize(
    ("rule", "column", "says"),
    [
        ("n = 1 + 6 // n", 9, "divided by 0"),
        ("x = 1000\nfor i in range(9): x *= x\nn = x", 20, "too big"),
        ("n = sum(range(might * 100))", 9, "runs to 100"),
        ('n = roll("{n}d6")', 10, "'0d6'"),
        ("n = lookup(range(n), 1)", 5, "empty"),
    ],
)
def test_a_rule_that_fails_in_play_gives_its_place(rule, column, says):
    with pytest.raises(Faults) as raised:
        after(rule)
    (fault,) = raised.value.faults
    assert (fault.line, fault.column) == (12 + ("\n" in rule), column)
    assert says in fault.message


def test_loops_run_out_of_steps(monkeypatch):
    monkeypatch.setattr("sawbones.limits.GAME_STEPS", 50_000)
    nest = "for a in range(100):\n for b in range(100):\n  for c in range(100): n = a + b + c"
    with pytest.raises(Faulty, match="over 50,000 steps"):
        after(nest)


def test_a_big_rule_with_no_loop_uses_up_a_questions_steps(monkeypatch):
    monkeypatch.setattr("sawbones.limits.ODDS_GAME_STEPS", 50_000)
    busy = "n += 1\n" * 900
    game = game_of("pass", f"[timers.tick]\nevery = '1r'\nthen = '''{busy}'''")
    with pytest.raises(Refusal, match="too much"):
        odds(game, {"play": ["wait 1h"], "measure": ["n"]})


def test_text_and_lists_cannot_grow_without_end():
    assert len(after('word = "ab"\nfor i in range(60): word = "{word}{word}"').word) == 2000
    with pytest.raises(Refusal, match="holds 100 wounds"):
        after("for a in range(11):\n for b in range(10): add(wounds)", WOUNDS)


def test_or_gives_the_first_text_or_choice_that_is_not_blank():
    more = '[values.side]\nis = ["left", "right"]\n'
    rule = "word = side or word or 'neither'\nside = 'left'\nword = '{word} {side or word}'"
    assert after(rule, more).word == "neither left"


def test_a_time_can_start_as_never(sh, table):
    more = '[values.ends]\nis = "time"\nstart = "never"\n[house-rules]\n'
    more += 'limit = { is = "time", default = "never" }\n'
    takes = 'takes.lasting = { is = "time", default = "never" }'
    status = table("n = count([ends == never, limit == never, lasting == never])", more, takes)
    sh("go Ana")
    assert (status()["ends"], status()["n"]) == (None, 3)


def test_a_bound_that_is_itself_bounded_passes_a_fall_on():
    more = """[values.low_tier]
start = "might"
high = "mid_tier"
[values.mid_tier]
start = "might"
high = "might"
"""
    assert after("pass", more).low_tier == 3
    assert after("might = 1", more).low_tier == 1


@pytest.mark.parametrize(
    "rolled", ["roll('100d6')", "roll('100d6 hours')", "pool(1, '100d6')", "roll(heap)"]
)
def test_dice_count_towards_the_steps_of_an_action(rolled, monkeypatch):
    monkeypatch.setattr("sawbones.limits.GAME_STEPS", 100_000)
    more = '[tables.heap]\ndice = "100d6"\nrows = [["1+"]]\n' * ("heap" in rolled)
    after(f"for turn in range(4): {rolled}", more)
    with pytest.raises(Faulty, match="fewer loops or dice"):
        after(f"for turn in range(6): {rolled}", more)


def test_an_action_and_an_input_keep_their_labels_to_themselves():
    more = '[actions.n]\nlabel = "Count up"\nrule = "n += 1"\n'
    game = game_of("n = go", more, 'options.go = { label = "How far" }')
    forms = {each.command: each for each in declaration(game).actions}
    assert (forms["go"].label, forms["go"].fields[1].label) == ("Go", "How far")
    assert (forms["n"].label, game.label("n")) == ("Count up", "N")


def test_a_revision_tells_of_timers_in_words_and_leaves_the_sheet_alone(sh, table):
    status = table("fuse = '2h'\nmight = 8", "[timers.fuse]")
    sh("go Ana")
    Path("next.toml").write_text(text_of().replace("high = 9", "high = 5"))
    assert "loses fuse (2 hours)" in str(sh("revise next.toml --yes"))
    assert status()["might"] == 8


def test_a_state_that_is_left_and_entered_at_once_starts_its_timer_afresh(sh, table):
    more = """[states]
ok = {}
down = { after = "2r", then = "n += 1; become(ok)" }
[rules]
watch = "if n < 3: become(down)"
"""
    status = table("pass", more)
    sh("wait 5r")
    assert (status()["n"], status()["down_timer"]) == (2, 6)


def test_an_edit_tells_of_every_field_and_of_times_in_words(sh, table):
    more = '[lists.teeth]\none = "tooth"\nholds = { name = "text", aches = "time" }'
    table("add(teeth, name='molar', aches='1h')", more)
    sh("go Ana")
    told = str(sh("edit Ana --tooth 1 name=canine aches=2h"))
    assert 'tooth 1 name from molar to canine; tooth 1 aches from "1 hour" to "2 hours"' in told


def test_the_watch_follows_a_change_of_house_rules(sh, table):
    watch = "if n > 2 * limit: become(dead)\nelif n > limit: become(down)\nelse: become(ok)"
    status = table("n += 5", f"{STATES}[house-rules]\nlimit = 9\n[rules]\nwatch = '''{watch}'''")
    assert "status from ok to down" in sh("go Ana", "house-rules limit=4")
    assert status()["status"] == "down"
    assert "would leave Ana dead" in sh.refused("house-rules limit=2")
    sh("export saved.json", "--campaign copy.db import saved.json", "undo")
    assert status()["status"] == "ok"
    with Campaign.open("campaign.db") as campaign:
        campaign.do(HouseRules({"limit": "3"}))
    assert status()["status"] == "down"


@pytest.mark.parametrize(("game", "harm"), [("5e", "hit A 10"), ("criticals", "hit A 5 --dice 11")])
def test_the_watch_follows_becoming_a_foe(sh, game, harm):
    sh(f"new --game {game}", "add A", "add B", harm, "correct B foe=true", "correct foes foe=false")
    assert "would leave A dead" in sh.refused("correct A foe=true")


def test_history_runs_no_watch_on_someone_who_has_left(sh, table):
    watch = "[rules]\nwatch = 'if n > limit: become(dead)'"
    table("n += 5", f"[states]\nok = {{}}\ndead.final = true\n[house-rules]\nlimit = 9\n{watch}")
    assert "Now OK" in sh("go Ana", "remove Ana --yes", "house-rules limit=1", "recap Ana")


def test_a_wait_that_runs_into_a_limit_is_not_passed_over():
    sores = "[timers.rot]\nevery = '1d'\nthen = 'add(wounds)'"
    game = game_of(more=f"{WOUNDS}{sores}")
    with pytest.raises(Refusal, match="holds 100 wounds"):
        odds(game, {"play": ["wait 101d"], "measure": ["wounds"]})
