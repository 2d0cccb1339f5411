"""What is asked of a game that has no question and no forecasts of its own."""

from fractions import Fraction

import pytest
import toy

from sawbones import compare, kit, odds
from sawbones.catalog.declarations import declaration
from sawbones.errors import Faulty

READY = (kit.ReadyQuestion("A flurry", ("{n}x punch",), {"n": 3}),)
GAME = kit.replace(toy.GAME, question=None, ready_questions=READY)


@pytest.mark.parametrize("ready", [READY, ()])
def test_with_no_commands_the_first_ready_question_is_played(ready):
    answer = odds(kit.replace(GAME, ready_questions=ready), {})
    assert answer.outcomes["out"].p == Fraction(1, 27)
    assert answer.title == "3x punch"
    assert "--play" in answer.notes[-1]


def test_the_ready_question_can_be_changed_and_swept():
    assert odds(GAME, {"N": 4}).outcomes["out"].p == Fraction(1, 9)
    rows = compare(GAME, {}, sweep={"bruise-on": "1,4"}).variants
    assert [row.answer.outcomes["out"].p for row in rows] == [1, Fraction(1, 8)]
    assert declaration(GAME).question is None


def test_a_faulty_rule_refuses_the_question_and_fails_the_suite():
    def change(self, state, rules, chance):
        if state.bruises:
            raise Faulty("It divides by zero.")
        return toy.punch(state, rules, chance)

    game = kit.replace(GAME, own_actions=(type("Punch", (toy.Punch,), {"change": change}), toy.Add))
    with pytest.raises(Faulty):
        odds(game, {})
    assert "divides by zero" in kit.check_game(game, checks=["sound"]).failures[0].problem
