import pytest

from sawbones import Campaign
from sawbones.games import asmythe, casus_mus, ladder

HURT = {
    "ladder": [ladder.Injure("A", "severe"), ladder.Injure(("A", "B"), "light")],
    "asmythe": [
        asmythe.HouseRules({"days-per-level": "1"}),
        asmythe.Stress(("A", "B"), 4),
        asmythe.Stress("B", 3),
        asmythe.Interlude(),
        asmythe.EndAdventure(),
    ],
    "casus-mus": [casus_mus.Hit(("A", "B"), 4), casus_mus.Hit("A", 5), casus_mus.Treat("A")],
}
GAMES = {"ladder": ladder, "asmythe": asmythe, "casus-mus": casus_mus}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_g1_many_short_waits_equal_one_long_one(game, seed):
    def after(waits):
        strain = {"strenuous": ("A", "B")} if game == "casus-mus" else {}
        with Campaign.new(game, seed=seed) as campaign:
            for action in [GAMES[game].Add("A"), GAMES[game].Add("B"), *HURT[game]]:
                campaign.do(action)
            for duration in waits:
                campaign.do(GAMES[game].Wait(duration, **strain))
            overview = campaign.overview()
        return overview.clock, overview.characters

    assert after(["1h"] * 24 + ["7h"] * 24) == after(["8d"])


def test_g1_rolls_go_by_time_then_by_character_then_by_wound(ana):
    t = ana()
    t.do(ladder.Add("Bram"))
    t.do(ladder.Add("Cosima"))
    t.do(ladder.Injure("Cosima", "severe"))
    t.do(ladder.Wait("1h"))
    for name in ("Bram", "Ana", "Ana"):
        t.do(ladder.Injure(name, "severe"))
    t.do(ladder.Wait("1d"), 1, 30, 100, 1)
    after = [[i.severity for i in t[name].injuries] for name in ("Cosima", "Ana", "Bram")]
    assert after == [["light"], ["severe", "mortal"], ["light"]]


def test_g1_everyones_deadlines_come_before_anyones_rolls(roo):
    t = roo()
    t.do(casus_mus.Add("Pip", sheet=casus_mus.Sheet(CON=2)))
    t.do(casus_mus.Hit("Roo", 6), 100, 1)
    t.do(casus_mus.Hit("Pip", 3), 1, 1)
    t.do(casus_mus.Wait("1r"), 1)
    assert t.story.index("Pip falls unconscious") < t.story.index("Roo, Endurance")


def test_g1_a_wait_is_as_long_as_what_happens_in_it(roo):
    t = roo()
    t.do(casus_mus.Hit("Roo", 5))
    assert t.do(casus_mus.Wait("1200mo")).hp == 11
    assert [line.clock for line in t.report.entry.lines] == [0, 86_400, 172_800]


@pytest.mark.parametrize(
    ("duration", "seconds"),
    [
        ("7r", 35),
        ("10min", 600),
        ("1h", 3_600),
        ("3d", 259_200),
        ("2w", 1_209_600),
        ("1mo", 2_592_000),
    ],
)
def test_g2_units_of_time(ana, duration, seconds):
    t = ana()
    t.do(ladder.Wait(duration))
    assert t.report.clock == seconds


def test_g3_one_total_is_typed_for_each_term_before_the_modifier(roo):
    assert roo().do(casus_mus.Hit("Roo", "2d6+1-1d6"), 7, 4).hp == 11 - 4


@pytest.mark.parametrize("dice", [[1], [13], [2, 2]])
def test_g3_a_total_that_the_dice_cannot_show_or_a_spare_one_is_refused(roo, dice):
    assert str(dice[-1]) in roo().refused(casus_mus.Hit("Roo", "2d6"), *dice)


def test_g3_00_is_a_hundred(roo):
    assert roo({"skills": {"Swim": 100}}).skill("Swim", "00")["result"] == "fumble"


def test_g3_each_target_has_its_damage_and_then_its_consequences(roo):
    t = roo()
    t.do(casus_mus.Add("Pip"))
    t.do(casus_mus.Hit(("Roo", "Pip"), "1d8"), 7, 90, 4, 2, 3)
    mouse = t["Roo"]
    assert (mouse.hp, mouse.status, mouse.characteristics.CHA, t["Pip"].hp) == (4, "shock", 8, 7)


def test_g3_stress_is_rolled_for_each_target(kit):
    t = kit()
    t.do(asmythe.Add("Juno"))
    t.do(asmythe.Stress(("Kit", "Juno"), "1d6+1"), 4, 2)
    assert (t["Kit"].injury_total, t["Juno"].injury_total) == (2, 1)


def test_g3_the_program_rolls_what_is_not_typed(roo):
    entry = roo().campaign.do(casus_mus.Hit("Roo", "1d8"), dice=[6, 27]).entry
    damage, endurance, table, *_ = [roll for line in entry.lines for roll in line.rolls]
    assert [(roll.total, roll.faces) for roll in (damage, endurance)] == [(6, ()), (27, ())]
    assert table.faces == (table.total,)


DEATHS = {
    "ladder": (
        ["injure A light", "scar A limp", "injure A death"],
        "injure A light; care A facility; leverage A --injury 1; inspire A; scar A x; heal A; "
        "erase A --injury 1; correct A inspiration=1",
    ),
    "asmythe": (
        ["stress A 12", "exit A death"],
        "stress A 1; interlude --aid A=1; interlude --medic B=A; describe A x; ease A; "
        "exit A other; care A bed; provoke A; heal A; erase A --injury 1; correct A level=1",
    ),
    "casus-mus": (
        ["hit B 1", "hit A 2", "hit A 8"],
        "hit A 1; hit B A 1; treat A --hp 9; first-aid A --by B; first-aid B --by A; "
        "healing A --by B; skill A Swim --roll; spend-luck A; wait 1d --strenuous A; "
        "erase A --wound 1; correct A hp=5; correct A condition=ok",
    ),
}


@pytest.mark.parametrize("game", DEATHS)
def test_g4_nothing_but_undo_touches_the_dead(sh, game):
    killing, attempts = DEATHS[game]
    sh(f"new --game {game}", "add A", "add B", *killing)
    dead = sh.json("status A")
    for attempt in attempts.split("; "):
        assert "A is dead" in sh.refused(attempt), attempt
    sh("wait 3mo")
    assert sh.json("status A") == dead
    sh("undo", "undo")
    assert sh.json("status A")["status"] != "dead"
