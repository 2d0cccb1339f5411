from fractions import Fraction
from random import Random

import pytest
from icepool import Die
from msgspec.structs import replace

from sawbones import Refusal, limits, odds
from sawbones.core.durations import ROUND
from sawbones.dice import die
from sawbones.dice.bands import Bands
from sawbones.engine import equations, rough
from sawbones.engine.budget import Budget, TooBig
from sawbones.engine.exact import ExactLab
from sawbones.games import ladder
from sawbones.games.ladder.state import Options
from sawbones.games.ladder.tables import Ladder, Rung
from sawbones.probability.answer import EVERY_PART, days
from sawbones.probability.lab import Step


def follow(rows, start):
    step = Step(lambda at, chance: chance.band(Bands(rows[at].items()), ""), over=lambda at: at < 0)
    return ExactLab().follow([ExactLab().certain(start)], step)


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_any_chain_is_solved_as_icepool_solves_it(seed, dense, monkeypatch):
    monkeypatch.setattr(equations, "SPARSE_WORK", -1 if dense else 10**9)
    random, size = Random(seed), 14
    rows = {
        at: {random.randrange(size): random.randint(1, 9) for _ in range(random.randint(1, 3))}
        | {at - 1 if at % 5 else random.choice([-1, -2]): 1}
        for at in range(size)
    }

    def move(at):
        return at if at < 0 else Die(rows[at])

    course, oracle = follow(rows, size - 1), Die([size - 1])
    assert course.ends.share(lambda at: at == -1) == oracle.map(move, repeat="inf").probability(-1)
    assert course.mean_time(lambda at: at < 0, Fraction(1)) == oracle.mean_time_to_absorb(move)
    later = oracle.map(move, repeat=6)
    assert course.after(6).shares(int) == {at: later.probability(at) for at in later.outcomes()}


def test_a_chain_that_may_never_end_keeps_that_share():
    course = follow({0: {-1: 1, 0: 2, 1: 1}, 1: {2: 1}, 2: {1: 1}}, 0)
    assert course.ends.shares(lambda at: at < 0) == {True: Fraction(1, 2), False: Fraction(1, 2)}
    assert course.mean_time(lambda at: at < 0, Fraction(1)) == 2


@pytest.mark.parametrize(("tenths", "steps"), [(5, 6932), (9, 23025)])
def test_a_percentile_that_is_far_off(tenths, steps):
    # The first n at which 0.9999 ** n is at most 0.5, and at most 0.1.
    course = follow({0: {-1: 1, 0: 9999}}, 0)
    assert course.steps_until(Fraction(tenths, 10), lambda at: at < 0) == steps


def test_a_percentile_past_the_limit_is_left_blank():
    course = follow({0: {-1: 1, 0: 10**7}}, 0)
    assert course.steps_until(Fraction(1, 2), lambda at: at < 0) is None


@pytest.mark.parametrize("seed", range(6))
def test_squaring_finds_the_percentiles_that_stepping_does(seed, monkeypatch):
    random = Random(seed)
    rows = {at: {to: random.randint(3, 9) for to in (at - 1, at, at + 1)} for at in range(12)}
    rows[12] = {-2: 1}
    found = []
    for work in (1, 10**9):
        monkeypatch.setattr(rough, "STEPPING_WORK", work)
        found.append([days(follow(rows, 6), end.__eq__) for end in (-1, -2)])
    assert found[0] == found[1]


def test_a_median_that_is_exactly_on_the_line():
    # 1/10 + 2/10 + 2/10 is one half, which floats would miss.
    course = follow({0: {-1: 1, 1: 9}, 1: {-1: 2, 2: 7}, 2: {-1: 2, 3: 5}, 3: {-1: 1}}, 0)
    assert course.steps_until(Fraction(1, 2), lambda at: at < 0) == 3


def test_simulation_repeats_and_its_intervals_cover_the_truth():
    runs = [odds("ladder", {"start": "severe"}, simulate=400, seed=seed) for seed in range(60)]
    assert runs[0] == odds("ladder", {"start": "severe"}, simulate=400, seed=0) != runs[1]
    for truth, figures in (
        (5 / 7, [run.outcomes["dead"].p for run in runs]),
        (10 / 3, [run.mean_days for run in runs]),
    ):
        covered = sum(each.interval[0] <= truth <= each.interval[1] for each in figures)
        assert covered >= 52
        assert all(each.interval[1] - each.interval[0] < 0.2 * truth for each in figures)


def test_past_the_budget_it_simulates_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "EXACT_ROLLS", 100)
    answer = odds("casus-mus", {"con": 13, "siz": 8, "hits": 3, "damage": "1d8"}, seed=5)
    assert (answer.exact, answer.simulation.seed) == (False, 5)
    assert "too big" in answer.notes[0]
    assert answer.outcomes["dead"].p + answer.outcomes["alive"].p == 1
    assert abs(answer.outcomes["dead"].p - Fraction(43019669, 56188928)) < 0.012
    monkeypatch.setattr(limits, "SIMULATED_ROLLS", 100)
    with pytest.raises(Refusal, match="Simulate fewer"):
        odds("casus-mus", {"hits": 3, "damage": "1d8"})


def test_long_work_reports_progress_and_can_be_stopped():
    def stop(task, rolls):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        odds("casus-mus", {"hits": 30, "damage": "1d20", "con": 60, "siz": 60}, progress=stop)


SCENES = {"scenes": 3, "stress": ["1d6", "1d4"], "aid-dice": 2}


@pytest.mark.parametrize("part", sorted(EVERY_PART))
@pytest.mark.parametrize(
    ("game", "question"), [("asmythe", SCENES), ("ladder", {"start": ["light", "mortal"]})]
)
def test_one_part_alone_is_as_it_is_in_the_whole_answer(game, question, part):
    assert odds(game, question, only=[part]) == odds(game, question).only(frozenset({part}))


def test_mean_days_come_without_percentiles():
    answer = odds("ladder", {"start": "severe"}, only=["mean-days"])
    assert (answer.mean_days, answer.median_days) == (Fraction(10, 3), None)


def by_the_round(*rungs):
    return replace(ladder.GAME, designed=Options(own_ladder=Ladder(rungs, interval=ROUND)))


def test_a_wait_with_too_many_events_is_simulated_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "WAIT_EVENTS", 100)
    game = by_the_round(Rung("hurt", (30, 60, 10), (30, 60, 10)))
    answer = odds(game, {"play": "injure hurt; wait 10y"}, seed=1)
    assert (answer.exact, "too big" in answer.notes[0]) == (False, True)
    assert abs(answer.outcomes["dead"].p - Fraction(1, 4)) < 0.012


def test_a_wait_in_which_things_never_stop_happening_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "WAIT_EVENTS", 100)
    game = by_the_round(Rung("hurt", (0, 100, 0), (0, 100, 0)))
    with pytest.raises(Refusal, match="More than 100 things happen"):
        odds(game, {"play": "injure hurt; wait 1d"})


def test_a_long_repeat_has_every_step():
    curve = odds("ladder", {"play": "45x 50% injure death"}).curve
    assert curve.shares["ok"] == tuple(Fraction(1, 2**n) for n in range(46))


def test_stages_that_are_multiplied_out_lead_where_they_do_in_turn():
    def add(sides):
        return lambda at, chance: (at + chance.band(Bands(enumerate([1, 2, 4][:sides])), "")) % 5

    lab, expected = ExactLab(), Die([0])
    for found in lab.run(lab.certain(0), Step(add(2), add(3)), 6):
        assert found.shares(int) == {at: expected.probability(at) for at in expected.outcomes()}
        expected = (expected + Die({0: 1, 1: 2}) + Die({0: 1, 1: 2, 2: 4})) % 5


def test_one_run_that_never_stops_rolling_is_charged_as_it_goes():
    rolled = []

    def for_ever(state, chance):
        while True:
            rolled.append(chance.roll(die(100), "again"))

    lab = ExactLab(Budget(100_000))
    with pytest.raises(TooBig):
        lab.run(lab.certain(0), Step(for_ever), 1)
    assert len(rolled) < 50  # The nth roll queues 99 replays of n rolls each.


def test_a_part_within_parts_is_worked_out_once():
    runs = []

    def inner(_, chance):
        runs.append(1)
        return chance.roll(die(2), "inner")

    def outer(given, chance):
        return given + chance.part(inner, None)

    lab, step = ExactLab(), Step(lambda _, chance: chance.part(outer, chance.roll(die(6), "first")))
    assert lab.after(lab.certain(0), step, 1).mean(int) == 5
    assert len(runs) == 2
