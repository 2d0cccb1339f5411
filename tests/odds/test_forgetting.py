"""What Asmythe and the ladder forget or take apart, held exactly to play that forgets nothing."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from sawbones import odds
from sawbones.asking import scenario
from sawbones.asking.enactment import enactment
from sawbones.asking.solo import Life, Solo
from sawbones.asking.stage import Stage
from sawbones.core.durations import DAY, HOUR
from sawbones.core.foresight import Forgetting
from sawbones.engine.exact import ExactLab
from sawbones.games import asmythe, ladder
from sawbones.games.asmythe.state import Hero
from sawbones.games.ladder.odds import forecast_choices
from sawbones.games.ladder.state import Options, Patient
from sawbones.games.ladder.tables import Ladder, Rung
from sawbones.probability.answer import EVERY_PART, days
from sawbones.probability.lab import Step

LIFESTYLES = ["destitute", "struggling", "ordinary", "affluent", "opulent"]


def played(game, rules, state, *play):
    """The whole lives at the start and after each step."""
    lab = ExactLab()
    stage = Stage(Solo(game, rules, False), lab, lambda s: game.status(s, rules), Forgetting())
    history = [lab.certain(Life(state, game.first_phase))]
    offers = game.card(state, rules).offers
    for passage in scenario.passages(game, play, lambda key: offers.get(key, ())):
        history += stage.play(history[-1], passage)
    return history


def statuses(game, rules, lives):
    return lives.map(lambda life: game.status(life.state, rules))


def forgetting_changes_nothing(game, rules, question, **how):
    whole, quick = (
        enactment(game, question, forget=forget, **how).answer(rules, ExactLab(), EVERY_PART)
        for forget in (False, True)
    )
    # Why a command is passed over may be told of any one life.
    assert replace(quick, notes=()) == replace(whole, notes=()), question


def script(random, commands, conditions, length):
    def move():
        chance = random.choice(["", "", "", "50% "])
        condition = f" if {random.choice(conditions)}" if random.random() < 0.1 else ""
        return chance + random.choice(commands) + condition

    return [move() for _ in range(length)]


def asmythe_rules(random):
    choices = {
        "immediate": ["single", "split"],
        "excess": ["converted", "kept"],
        "mental-criticals": [True, False],
        "critical-at": [1, 2, 3, 4],
        "aid-success": [3, 5],
        "aid-difficulty": [1, 2],
        "days-per-level": [2, 5, 10],
    }
    return asmythe.GAME.rules({key: random.choice(values) for key, values in choices.items()})


@pytest.mark.parametrize("seed", range(60))
def test_what_a_played_question_forgets_of_a_hero(seed):
    random = Random(seed)
    harm = ["stress 2*1d3", "stress 1d2+1", "stress 1d2+2 --mental", "stress 4 --cause fire"]
    rest = ["interlude", "interlude --medic", "interlude --aid 1", "care bed", "wait 1d"]
    later = ["wait 3d", "wait 12d", "wait next", "wait 9d --until-worse", "care professional"]
    later += ["begin-adventure", "end-adventure", "exit death", "interlude", "stress 5"]
    if seed % 5 == 0:
        later += ["ease", "heal --injury 2", "erase --injury 1", "correct level=+1 --injury 1"]
    conditions = ["ok", "not ok", "stress > 2", "injuries < 2", "injury-total > 4", "scars = 0"]
    play = [*script(random, harm, conditions, 2), *script(random, harm + rest, conditions, 2)]
    play += ["interlude", "end-adventure"] if seed % 3 else []
    play += script(random, later, conditions, 4)
    fields = ["stress", "injuries", "injury-total", "injury-dice", "scars", "scars", "care"]
    question = {"play": play, "measure": random.sample(fields, random.randint(0, 2))}
    rules, tenacity, foe = asmythe_rules(random), random.randint(1, 4), seed % 12 == 7
    if seed % 4:
        sheet = {"tenacity": tenacity, "lifestyle": random.choice(LIFESTYLES), "foe": foe}
        forgetting_changes_nothing(asmythe.GAME, rules, question | sheet)
        return
    past = ["stress 6", "ease", "stress 6", "interlude --aid 9", "end-adventure", "wait 1d"]
    (start,) = played(asmythe.GAME, rules, Hero(4), *past[: random.randint(1, 6)])[-1].weights
    forgetting_changes_nothing(asmythe.GAME, rules, question, start=start)


@pytest.mark.parametrize("seed", range(25))
def test_scenes_deaths_door_and_scars(seed):
    random = Random(seed)
    rules, game = asmythe_rules(random), asmythe.GAME
    sources = random.sample(["1d4", "1d2+1", "3*1d2", "1d3-1", "4"], random.randint(1, 2))
    scenes, aid = random.randint(1, 4 - len(sources)), random.choice([0, 2])
    care = random.sample(["professional", "bed"], random.randint(0, 2))
    sheet = {"tenacity": random.randint(1, 3), "lifestyle": random.choice(LIFESTYLES)}
    question = {"scenes": scenes, "stress": sources, "aid-dice": aid, "care": care, **sheet}
    scene = f"{scenes}x " + "".join(f"stress {dice}; " for dice in sources) + "interlude"
    hero, caring = Hero(**sheet, intellect=aid), f"care {' '.join(care)}"
    lives = played(game, rules, hero, f"{scene} --medic", caring, "end-adventure; wait 1y")
    *history, end, _, healed = (statuses(game, rules, each) for each in lives)

    def doomed(status):
        return status.status == "deaths-door"

    def downtime(status):
        return max((injury.heals_in for injury in status.injuries), default=0) // DAY

    answer, bare = (
        odds(game, question, rules=rules.switches(), only=only) for only in (None, ["curve"])
    )
    curve = tuple(each.share(doomed) for each in history)
    assert answer.curve.shares["deaths-door"] == bare.curve.shares["deaths-door"] == curve
    assert answer.breakdowns["injury_total"].shares == end.shares(
        lambda status: "10+" if doomed(status) else str(status.injury_total)
    )
    expected = {}
    if survivors := end.given(lambda status: not doomed(status)):
        expected = {
            "injury_total": survivors.mean(lambda status: status.injury_total),
            "critical": survivors.share(lambda status: any(i.critical for i in status.injuries)),
            "downtime_days": survivors.mean(downtime),
            "scarred": healed.given(lambda status: not doomed(status)).share(lambda s: s.scars),
        }
    if aid:
        expected["unaided"] = statuses(game, rules, played(game, rules, hero, scene)[-1]).share(
            doomed
        )
    assert {key: figure.value for key, figure in answer.figures.items()} == expected
    assert answer.breakdowns["downtime_days"].shares == survivors.shares(lambda s: str(downtime(s)))


def ladder_rules(random, rungs):
    def row():
        low, high = sorted(random.choices(range(7), k=2))
        return random.choice([(low, high - low, 6 - high)] * 12 + [(0, 6, 0)])

    steps = tuple(Rung(f"step{n}", row(), row()) for n in range(1, rungs + 1))
    return Options(
        own_ladder=Ladder(steps, die=6, interval=random.choice([DAY, 12 * HOUR])),
        recover=random.choice(["step", "step", "cure"]),
        mortal_needs_facility=random.random() < 0.5,
        scar_severe=random.choice([None, 30]),
        scar_mortal=random.choice([None, 80]),
        convalescence=random.choice(["none", "30h"]),
    )


def ladder_question(random):
    harm = ["injure step1", "injure step2 a cut", "injure step3 --cause fire"]
    later = ["wait 1d", "wait 1d", "wait 2d", "wait 7h", "care skilled", "care facility", "inspire"]
    later += random.choice(
        [
            *([], [], ["wait next", "wait 2d --until-worse"], ["heal", "injure step2"]),
            ["inspire --injury 2", "leverage --injury 1", "heal --injury 2"],
            ["scar limp", "leverage --scar 1", "correct severity=+1 --injury 2"],
        ]
    )
    conditions = ["ok", "injuries = 1", "inspiration > 0", "scars > 0"]
    play = [random.choice(harm), "50% wait 5h", *script(random, harm, conditions, 1)]
    fields = ["injuries", "scars", "inspiration", "convalescence-ends-in"]
    return {
        "play": [*play, *script(random, later, conditions, 4), "wait 1d"],
        "measure": random.sample(fields, random.randint(0, 2)),
        "inspiration": random.randint(0, 1),
        "foe": random.random() < 0.05,
    }


@pytest.mark.parametrize("seed", range(60))
def test_what_a_played_question_forgets_of_a_patient(seed):
    random = Random(seed)
    forgetting_changes_nothing(ladder.GAME, ladder_rules(random, 3), ladder_question(random))


@pytest.mark.parametrize("seed", range(10))
def test_a_wait_from_event_to_event_is_the_wait_of_the_table(seed, monkeypatch):
    random = Random(seed)
    rules, question = ladder_rules(random, 3), ladder_question(random)
    asked = enactment(ladder.GAME, question, forget=False)
    quick = asked.answer(rules, ExactLab(), EVERY_PART)
    monkeypatch.setattr(Solo, "fast_forward", lambda solo, seconds: False)
    monkeypatch.setattr(scenario.Command, "seconds", 0)
    assert asked.answer(rules, ExactLab(), EVERY_PART) == quick


ENDS = {
    "dead": lambda life: life.state.dead,
    "healed": lambda life: not life.state.dead and not life.state.injuries,
    "ongoing": lambda life: not life.state.dead and bool(life.state.injuries),
}


def settled(life):
    return not ENDS["ongoing"](life)


def to_the_end(rules, patient, care, delay):
    """Every injury at once, by real waits, with care that begins after `delay` of them."""
    wait = f"{rules.ladder.interval // HOUR}h"
    *history, _, cared_for = played(
        ladder.GAME, rules, patient, f"{delay}x wait {wait}", f"care {care}"
    )
    solo = Solo(ladder.GAME, rules, False)
    step = Step(lambda life, chance: solo.play(ladder.Wait(wait), life, chance), over=settled)
    return ExactLab().follow([*history, cared_for], step)


def agrees_to_the_end(answer, rules, patient, care, delay):
    course = to_the_end(rules, patient, care, delay)
    step_days = Fraction(rules.ladder.interval, DAY)
    assert {key: each.p for key, each in answer.outcomes.items()} == {
        key: course.ends.share(end) for key, end in ENDS.items()
    }
    for key in ("dead", "healed"):
        for name, value in days(course, ENDS[key], step_days).items():
            assert getattr(answer.outcomes[key], name) == value
    if not answer.outcomes["ongoing"].p:
        assert answer.mean_days == course.mean_time(settled, step_days)
    shown = min(len(answer.curve.at), 8)
    assert {key: line[:shown] for key, line in answer.curve.shares.items()} == course.curves(
        shown - 1, ENDS
    )
    if not (healed := course.ends.given(ENDS["healed"])):
        assert not answer.figures
        return
    if rules.scar_severe or rules.scar_mortal:
        certain = healed.share(lambda life: any(not s.possible for s in life.state.scars))
        assert answer.figures["scarred"].value == certain
        unrolled = replace(rules, scar_severe=None, scar_mortal=None)
        healed = to_the_end(unrolled, patient, care, delay).ends.given(ENDS["healed"])
    assert answer.figures["scar_risk"].value == healed.share(lambda life: life.state.scars)
    assert answer.breakdowns["worst"].shares == healed.shares(
        lambda life: f"step{max((scar.worst for scar in life.state.scars), default=1)}"
    )


@pytest.mark.parametrize("seed", range(30))
def test_injuries_taken_apart_and_their_scars(seed):
    random = Random(seed)
    rungs, injuries = random.choice([(4, 1), (3, 2), (3, 2), (2, 2), (2, 3), (1, 3)])
    rules = ladder_rules(random, rungs)
    start = [f"step{random.randint(1, rungs)}" for _ in range(injuries)]
    care, day = random.choice(["none", "skilled", "facility"]), random.randint(1, 2)
    game = replace(ladder.GAME, designed=rules)
    answer = odds(game, {"start": start, "care": care, "care-from": day})
    (life,) = played(game, rules, Patient(), *(f"injure {name}" for name in start))[-1].weights
    agrees_to_the_end(answer, rules, life.state, care, (day - 1) * DAY // rules.ladder.interval)


@pytest.mark.parametrize("seed", range(8))
def test_a_forecast_of_checks_that_fall_at_different_times(seed):
    random = Random(seed)
    rules = replace(ladder_rules(random, 3), convalescence="none")
    past = ["injure step2", "wait 1d", "wait 5h", f"injure step{random.randint(1, 3)}", "wait 2h"]
    lives = played(ladder.GAME, rules, Patient(), *past)[-1].weights
    patients = [life.state for life in lives if not life.state.dead and not life.state.scars]
    for patient in patients[:2]:
        *_, (_, after_two) = forecast_choices(patient, rules).items()
        agrees_to_the_end(after_two(ExactLab()), rules, patient, "facility", 2)
