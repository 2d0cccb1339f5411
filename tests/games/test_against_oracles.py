"""Random evenings of each game that ships as a file, beside a plain model of its rules.

Every die is typed, so a roll that is missing, spare or out of order fails too. For a long run:

    SAWBONES_EVENINGS=2000 pytest tests/games/test_against_oracles.py
"""

import os

import msgspec
import pytest
from oracles.blades import Blades
from oracles.cairn import Cairn
from oracles.criticals import Criticals
from oracles.evening import Evening
from oracles.fifth import Fifth

from sawbones import Campaign, Refusal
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
