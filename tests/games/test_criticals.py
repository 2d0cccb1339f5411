"""Critical injuries, clause by clause. Random evenings are in test_against_oracles.py."""

import io
import json
from fractions import Fraction

import pytest

from sawbones import Refusal, odds

HOUR, DAY = 3600, 86_400
TABLE = """d4,Injury,Lethal,Time limit,Healing time
1,Winded,no,-,-
2,Sprain,no,-,d6
3,Bleeding,yes,d6 hours,2d6 days
4,Choking,yes,1 round,0
"""
FOUNDRY = {
    "name": "Hurts",
    "formula": "1d2",
    "results": [{"range": [1, 1], "text": "Gash"}, {"range": [2, 2], "text": "Burn"}],
}


@pytest.fixture
def ana(start):
    return lambda table=TABLE, sheet="": start("criticals", f"add Ana {sheet}", table)


def injuries(play):
    return play.items("injuries", "name", "lethal", "heals_in")


def test_k1_more_damage_does_not_restart_the_count_but_full_health_does(ana):
    play = ana()("hit Ana 1; wait 5h; hit Ana 1; wait 1h", health=4)
    play("wait 5h; heal Ana 9; hit Ana 1; wait 5h", health=4)("wait 1h", health=5)


def test_k2_every_hit_that_leaves_no_health_rolls(ana):
    play = ana()("hit Ana 5 --dice 1; hit Ana 0; hit Ana 1 --dice 2,3", status="broken")
    assert play.items("injuries", "id", "heals_in") == [(1, 3 * DAY)]


@pytest.mark.parametrize(
    ("roll", "modifier", "name"),
    [
        (16, 1, "Middle"),
        (21, -1, "Low"),
        (56, 5, "Middle"),
        (56, 6, "Top"),
        (12, -9, "Low"),
        (11, 99, "Top"),
    ],
)
def test_k2_a_modifier_counts_along_a_d66(ana, roll, modifier, name):
    play = ana("d66,Injury\n11-16,Low\n21-65,Middle\n66,Top\n")
    play(f"hit Ana 5 --modifier {modifier} --dice {roll}")
    assert injuries(play) == [(name, False, None)]


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Injury,Effect,Lethal,Time limit,Healing time", "Gash,Slow,yes,2 hours,3"),
        ("HEALING TIME,LETHAL?,TIME LIMIT,WOUND,EFFECTS", "3 Days,X,2 HOURS,Gash,Slow"),
        ("name,healingTime,time_limit,lethal,effect", "Gash,72h,120 min,TRUE,Slow"),
        ("Effect,Injury,Fatal,Deadline,Time to heal", "Slow,Gash,Yes,2 hours,3 days"),
        (
            "Crit,Lethal,Limit (hours),Effect during healing,Days to heal",
            "Gash,y,2,Slow,3",
        ),
        ("Chance,Hurt,Leathal,Timelimit,Health lost,Effect,Healing", "50%,Gash,yes,2h,9,Slow,3"),
        ("Injury,Recovery,Healing DC,Lethal,Limit,Effect,Heals in", "Gash,A splint,15,x,2h,Slow,3"),
        ("Injury,Lethal,Time,Effect,Healing time", "Gash,Yes -1,Two hours,Slow,Three days."),
        ("injury,lethal,timeLimit,timeLimitUnit,effect,healingTime", "Gash,true,2,hours,Slow,3"),
    ],
)
def test_k3_columns_are_found_however_they_are_headed(ana, headings, row):
    play = ana(f"d2,{headings}\n1,{row}\n2,{row}\n")("injure Ana --dice 1")
    assert injuries(play) == [("Gash", True, 3 * DAY)]
    assert play.items("injuries", "effect")[0].startswith("Slow")
    play("wait 119min", status="ok")("wait 1min --dice 0", status="dead")


@pytest.mark.parametrize(
    ("table", "dice"),
    [
        ("| 2d6 | Injury |\n|---|---|\n| 2-6 | Burn |\n| 7+ | **Gash** |\n", "12"),
        ("| d20 | Injury |\n|---|---|\n| 5 or less | Gash |\n| 6-20 | Burn |\n", "1"),
        ("d100\tInjury\n01-95\tBurn\n96-00\tGash\n", "00"),
        ("d6;Injury\n1-4;Gash\n4-6;Burn\n", "4"),
        ("<table><tr><th>d2<th>Injury<tr><td>1<td>Gash<tr><td>2<td>Burn</table>", "1"),
        ("1. Gash\n2. Burn\n3. Cut\n4. Bite\n", "1"),
        (json.dumps(FOUNDRY), "1"),
    ],
)
def test_k3_any_roll_table_will_do(ana, table, dice):
    assert injuries(ana(table)(f"injure Ana --dice {dice}")) == [("Gash", False, None)]


def test_k4_a_unit_in_a_column_of_its_own_goes_only_with_an_amount(ana):
    table = "d2,Injury,Healing time,Healing time unit\n1,Gash,permanent,-\n2,Burn,d6,weeks\n"
    play = ana(table)("injure Ana --dice 1; injure Ana --dice 2,2")
    assert play.items("injuries", "heals_in") == [None, 14 * DAY]


def test_k3_a_gap_is_no_injury(ana):
    ana("d6,Injury\n1-2,Gash\n5-6,Burn\n")("injure Ana --dice 3", injuries=())


def test_k3_other_columns_are_shown_and_prose_is_not_a_time(ana):
    play = ana("d2,Injury,Duration\n1,It bleeds!,Until bound.\n2,Burn,Until cooled.\n")
    assert "It bleeds! Duration: Until bound." in play("injure Ana --dice 1").story
    assert injuries(play) == [("It bleeds!", False, None)]


@pytest.mark.parametrize(
    ("heading", "cell", "example"),
    [
        ("Lethal", "maybe", "yes or no"),
        ("Lethal", "instant", "yes or no"),
        ("Time limit", "3", "D6 hours"),
        ("Time limit", "hours", "D6 hours"),
        ("Time limit", "d6 turns", "D6 hours"),
        ("Healing time", "a while", "2d6 days"),
        ("Healing time", "-1", "2d6 days"),
    ],
)
def test_k3_a_cell_that_makes_no_sense_is_refused_with_its_place(ana, heading, cell, example):
    with pytest.raises(Refusal, match=f"row 3-4 .* '{heading}'.*{example}"):
        ana(f"d4,Injury,{heading}\n1-2,Gash,-\n3-4,Burn,{cell}\n")


@pytest.mark.parametrize(
    ("cell", "dice", "lasts"),
    [
        ("D6", ",4", [4 * DAY]),
        ("2d6+1 Days", ",7", [8 * DAY]),
        ("d4 weeks", ",2", [14 * DAY]),
        ("1 month", "", [30 * DAY]),
        ("D6 rounds", ",3", [30]),
        ("PERMANENT", "", [None]),
        ("Permanent.", "", [None]),
        ("A week", "", [7 * DAY]),
        ("Day", "", [DAY]),
        *((nothing, "", []) for nothing in ("", "-", "—", "0", "0 days", "Instant")),
    ],
)
def test_k4_healing_times(ana, cell, dice, lasts):
    play = ana(f"d2,Injury,Healing time\n1,Gash,{cell}\n2,Burn,1\n")(f"injure Ana --dice 1{dice}")
    assert play.items("injuries", "heals_in") == lasts


def test_k4_a_lethal_injury_with_no_healing_time_ends_when_treated(ana):
    ana()("injure Ana --dice 4; wait 1r --dice 1; treat Ana --injury 1", injuries=())


def test_k5_the_limit_is_rolled_once_and_older_wounds_are_saved_against_first(ana):
    play = ana()("injure Ana --dice 3,2,7; wait 1h; injure Ana --dice 3,1,7")
    assert play("wait 1h --dice 1,0", status="dead").story.count("holds on") == 1
    play("undo; treat Ana --injury 2; wait 5h --dice 1,1,1", status="ok")


def test_k5_with_no_time_limit_it_kills_at_once(ana):
    ana("d2,Injury,Lethal\n1,Gash,x\n2,Burn,\n")("injure Ana --dice 1", status="dead")


def test_k6_tending_halves_once_whether_treated_or_not(ana):
    play = ana()("injure Ana --dice 3,6,7; wait 1h; tend Ana --injury 1")
    assert injuries(play) == [("Bleeding", True, 84 * HOUR)]
    play("treat Ana --injury 1").refused("tend Ana --injury 1")
    assert injuries(play("wait 83h")) == [("Bleeding", False, HOUR)]
    play("wait 1h", injuries=())


def test_k6_only_mending_helps_a_permanent_injury(ana):
    play = ana(None)("injure Ana --dice 52; wait 9y")
    assert "permanent" in play.refused("tend Ana --injury 1")
    play("mend Ana --injury 1", injuries=())


def test_g5_an_injury_can_be_edited_and_erased(ana):
    play = ana()("injure Ana --dice 3,1,7; edit Ana --injury 1 lethal=false heals-in=+1d name=Cut")
    assert injuries(play("wait 1d")) == [("Cut", False, 7 * DAY)]
    play("erase Ana --injury 1; correct Ana health=0", status="broken", injuries=())


def test_g7_a_foe_neither_heals_nor_rolls(ana):
    ana(sheet="--foe")("hit Ana 2; wait 1w", health=3)("hit Ana 3", status="dead")


def test_g8_a_strike_is_refused_if_a_later_treatment_needs_it(ana):
    play = ana()("injure Ana --dice 3,1,7; treat Ana --injury 1")
    assert "3" in play.refused("strike 2")


def test_the_odds_of_two_death_saves():
    question = {"stamina": 2, "play": ["hit 5; wait 2r"]}
    answer = odds("criticals", question, table=TABLE.encode())
    assert answer.outcomes["dead"].p == Fraction(1, 4) * (1 - Fraction(11, 36) ** 2)


def test_k3_every_cell_that_makes_no_sense_is_told_at_once(ana):
    with pytest.raises(Refusal, match=r"row 1 .*'maybe'.* row 2 .*'One shift'"):
        ana("d2,Injury,Lethal,Time limit\n1,Gash,maybe,-\n2,Burn,yes,One shift\n")


def test_k3_the_gm_is_told_how_a_pasted_table_was_read(sh, monkeypatch):
    pasted = b"d2,Injury,Lethal,Clock\n1,Gash,no,-\n2,Burn,Yes -1,d6 hours\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pasted)))
    code, _, said = sh.run("new --game criticals --table -")
    assert code == 0
    assert "'Injury' as name and 'Lethal' as lethal. It has no column for effect" in said
    assert "'Clock' is only shown. If it is the time limit or healing time" in said


def test_a_forecast_runs_until_the_furthest_danger_has_had_its_time(sh):
    sh("new --game criticals", "add A", "injure A --dice 61,3,8", "injure A --dice 54,2,8")
    rows = {
        row["settings"]["choice"]: Fraction(row["answer"]["outcomes"]["ok"]["p"])
        for row in sh.json("forecast A")["variants"]
    }
    # The gash has a save every 2 days for 30, which is passed unless three dice show no 6.
    assert rows["treat 1 (Bleeding within)"] == Fraction(91, 216) ** 15
    assert rows["all of these"] == 1
    assert " 100%  █" not in sh("forecast A")


def test_a_long_exact_answer_prints():
    answer = odds("criticals", {"play": ["hit 5", "wait 6h"]}, only=["outcomes"])
    assert answer.outcomes["dead"].p.denominator > 10**4300  # which Python will not write out
    assert "p=Fraction(about 0.1" in str(answer)


def test_a_forecast_finds_what_helps_only_together(sh):
    sh("new --game criticals", "add A stamina=0", *["injure A --dice 65,1,8"] * 2)
    *_, last = sh.json("forecast A")["variants"]
    assert last["settings"]["choice"] == "all of these"
    assert last["answer"]["outcomes"]["ok"]["p"] == "1"
