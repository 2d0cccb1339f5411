"""Random evenings of each game that ships as a file, beside a plain model of its rules.

Every die is typed, so a roll that is missing, spare or out of order fails too. For a long run:

    SAWBONES_EVENINGS=2000 pytest tests/games/test_against_oracles.py
"""

import os
from collections import Counter
from fractions import Fraction

import msgspec
import pytest
from oracles.blades import Blades
from oracles.cairn import Cairn
from oracles.criticals import Criticals
from oracles.evening import HOUR, Evening, every_way
from oracles.fifth import Fifth

from sawbones import Campaign, Refusal, odds
from sawbones.playing.examples import perform
from sawbones.playing.screen import Screen

MODELS = {"5e": Fifth, "cairn": Cairn, "blades": Blades, "criticals": Criticals}
EVENINGS = int(os.environ.get("SAWBONES_EVENINGS", 3))
MOVES = 50


def first_option(prompt):
    assert prompt.kind == "choice", f"The model has no answer to: {prompt.text}"
    return "0"


def cut_to(whole, part):
    """As much of `whole` as `part` speaks of."""
    if isinstance(part, dict):
        return {key: cut_to(whole[key], value) for key, value in part.items()}
    if isinstance(part, list) and len(part) == len(whole):
        return list(map(cut_to, whole, part))
    return whole


def play(game, seed):
    evening = Evening(MODELS[game], seed)
    table = evening.table and evening.table.csv()
    story = [f"Seed {seed}, {evening.rules}", (table or b"").decode()]
    with Screen.of(Campaign.new(game, rules=evening.rules, table=table)) as screen:
        try:
            for _ in range(MOVES):
                line, dice = evening.move()
                if dice:
                    line += f" --dice {','.join(map(str, dice))}"
                story.append(line)
                words = [*line.split(), "--real-dice"]
                if dice is None:
                    with pytest.raises(Refusal):
                        perform(screen, words, first_option)
                    continue
                perform(screen, words, first_option)
                overview = msgspec.to_builtins(screen.overview())
                assert overview["clock"] == evening.clock
                for model, status in zip(evening.characters, overview["characters"], strict=True):
                    expected = {"status": model.status}
                    if model.status != "dead":
                        expected |= model.fields()
                    found = cut_to(status, expected)
                    assert found == expected, f"{model.name} has {found}, not {expected}"
        except BaseException as error:
            error.add_note("\n".join(story))
            raise


@pytest.mark.parametrize("game", MODELS)
def test_an_evening_goes_as_the_model_says(game):
    for seed in range(EVENINGS):
        play(game, seed)


def down_and_hit_again(ana):
    ana.hit(ana.roll("1d4+2"), False, False, "")
    ana.evening.pass_time(6)
    if not ana.out:
        ana.hit(ana.roll("1d2", times=2), True, False, "")
    ana.evening.pass_time(6)


def two_blows_and_an_hour(ana):
    ana.hit(ana.roll("1d4"))
    if not ana.out:
        ana.hit(ana.roll("1d4"))
    ana.evening.pass_time(HOUR)


def resisting_and_healing_alone(ana):
    ana.mark(5)
    ana.harm(3, "prowess", 0)
    ana.recover(None)


@pytest.mark.parametrize(
    ("game", "sheet", "typed", "modelled", "field"),
    [
        (
            "5e",
            {"hp": 4, "con": 10, "hit-dice": "1d8"},
            "hit 1d4+2; wait 1r; hit 1d2 --critical; wait 1r",
            down_and_hit_again,
            "hp",
        ),
        (
            "cairn",
            {"hp": 2, "str": 5, "dex": 10, "wil": 10, "armor": 0},
            "hit 1d4; hit 1d4; wait 1h",
            two_blows_and_an_hour,
            "max_hp",
        ),
        (
            "blades",
            {"prowess": 2},
            "stress 5; harm 3 --resist prowess; recover --alone",
            resisting_and_healing_alone,
            "stress",
        ),
    ],
)
def test_odds_are_those_of_the_model_played_every_way(game, sheet, typed, modelled, field):
    outcomes, mean = Counter(), Fraction()
    for evening in every_way(MODELS[game]):
        evening.characters.append(ana := MODELS[game](evening, "Ana", False, dict(sheet)))
        modelled(ana)
        outcomes[ana.status] += evening.random.chance
        mean += ana.fields()[field] * evening.random.chance
    answer = odds(game, sheet | {"play": [typed], "measure": [field]})
    assert {status: each.p for status, each in answer.outcomes.items() if each.p} == outcomes
    assert answer.measures[field].mean == mean
