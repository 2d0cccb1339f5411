"""What is asked of a game that has no question and no forecasts of its own."""

from fractions import Fraction

import pytest
import toy

from sawbones import Campaign, compare, kit, odds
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


def bleed(boxer, rules, chance):
    return toy.Boxer(3) if chance.roll(kit.die(6), "bleed") == 1 else toy.Boxer(2, 10)


def bleeding_status(boxer, rules):
    coming = (kit.Countdown(boxer.fades_in, "may bleed out", "may-die"),)
    return kit.replace(toy.GAME.status(boxer, rules), coming=coming * (boxer.bruises == 2))


class Cut(toy.Punch, frozen=True):
    command = "cut"

    def change(self, state, rules, chance):
        return toy.Boxer(2, 10)


class Staunch(kit.Personal, frozen=True):
    command = "staunch"
    example = "Joe"

    def change(self, state, rules, chance):
        return toy.Boxer() if chance.roll(kit.die(2), "staunch") == 1 else state


BLEEDING = kit.replace(
    GAME,
    own_actions=(Cut, toy.Punch, Staunch, toy.Add),
    timing=kit.replace(toy.GAME.timing, fall_due=(bleed,)),
    status=bleeding_status,
)


def test_an_endless_risk_is_forecast_over_a_stated_span_with_what_would_help():
    with Campaign.new(BLEEDING) as campaign:
        campaign.do(toy.Add("Joe"))
        assert not campaign.status("Joe").forecast
        assert campaign.forecast("Joe").notes == ("There is nothing to forecast.",)
        campaign.do(Cut("Joe"))
        assert campaign.status("Joe").forecast == "unaided, 66.5% knocked out after 1 minute"
        found = campaign.forecast("Joe")
    unaided = 1 - Fraction(5, 6) ** 6
    rows = {row.settings["choice"]: row.answer.outcomes["out"].p for row in found.variants}
    assert rows == {"unaided": unaided, "staunch": unaided / 2}
    assert found.exact
    assert found.notes == ("These are the odds after 1 minute.",)
