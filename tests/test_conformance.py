"""Our games pass the conformance suite, and the suite catches each fault that it looks for."""

import json
import subprocess
import sys
from itertools import count

import pytest
import toy
from click.testing import CliRunner

from sawbones import Campaign, Refusal, kit
from sawbones.catalog.games import BUILT_IN, find_game
from sawbones.kit import checks
from sawbones.kit.__main__ import main
from sawbones.kit.trial import Coverage, Trial


def trials(game):
    for seed in range(3):
        trial = Trial(find_game(game), seed, Coverage(), [])
        trial.seat()
        yield trial


@pytest.mark.parametrize("game", [*map(find_game, BUILT_IN), toy.GAME], ids=lambda game: game.id)
def test_each_game_conforms_under_play_that_reaches_most_of_it(game):
    found = kit.check_game(game, seeds=range(10))
    assert found
    assert len(found.unplayed) <= 0.2 * len(game.actions)
    assert found.coverage.went_out >= 5
    assert found.coverage.forks >= 5


# The suite gives any game some leeway that ours do not need.


@pytest.mark.parametrize("game", BUILT_IN)
def test_our_games_give_trends_and_only_decide_works_when_not_offered(game):
    for trial in trials(game):
        turns = list(trial.turns(checks.LONG))
        assert any(line.trend == "worse" for turn in turns for line in turn.entry.lines)
        assert {t.action.command for t in turns if checks.done_unoffered(trial, t)} <= {"decide"}


@pytest.mark.parametrize("game", ["asmythe", "ladder"])
def test_care_sent_back_as_it_opened_changes_nothing(game):
    for trial in trials(game):
        checks.send_back(trial, lambda action, prefill: action.command == "care")


def toy_with(**changes):
    return kit.replace(toy.GAME, **changes)


def punching(rule=toy.punch, **members):
    """The toy with another punch."""
    members |= {"change": lambda self, state, rules, chance: rule(state, rules, chance)}
    return toy_with(own_actions=(type("Punch", (toy.Punch,), members), toy.Add))


def tally_kept_outside_the_state():
    tally = []

    def punch(boxer, rules, chance):
        tally.append(1)
        return boxer

    def status(boxer, rules):
        return toy.Status(status="ok", summary=f"{len(tally)} punches", bruises=0)

    return kit.replace(punching(punch), status=status)


def dice_of_its_own():
    rolls = count()
    return punching(lambda boxer, rules, chance: toy.Boxer(0, next(rolls)))


def quiet_knockout(boxer, rules, chance):
    chance.tell("is hit.", "worse")
    return toy.Boxer(3)


def revive(self, party):
    party.update(party.find(self.who), toy.Boxer(3 - party.find(self.who).state.bruises))


class Correct(kit.Personal, frozen=True):
    command = "recount"
    role = "correction"
    bruises: int = 0

    @classmethod
    def prefill(cls, character, rules):
        return kit.Prefill({"bruises": 0})

    def change(self, state, rules, chance):
        return kit.replace(state, bruises=min(self.bruises, 2))


def by_the_hour(boxer, seconds, rules):
    return kit.replace(boxer, fades_in=boxer.fades_in + 1)


SILENT = toy.Status(status="ok", summary="", bruises=0)
FAULTS = [
    ("sound", toy_with(status=lambda boxer, rules: SILENT), "has no summary"),
    ("sound", toy_with(card=lambda boxer, rules: 1 / 0), "raised ZeroDivisionError"),
    ("sound", toy_with(sound=lambda boxer, rules: not boxer.bruises), "`sound` rejects"),
    ("reachable", toy_with(reachable=lambda old, new: not new.bruises), "`reachable` rejects"),
    ("reachable", toy_with(phases=("bout",)), "does not list ''"),
    ("undo", tally_kept_outside_the_state(), "After undo"),
    ("refusal", tally_kept_outside_the_state(), "After the refusal"),
    ("saving", toy_with(reachable=lambda old, new: not new.bruises), "It was refused"),
    ("waits", toy_with(timing=kit.replace(toy.GAME.timing, elapse=by_the_hour)), "short waits"),
    ("out", punching(play=revive), "was out, and went from"),
    ("trends", punching(quiet_knockout), "no grave line"),
    ("offers", punching(prefill=classmethod(lambda *_: None)), "punch was not offered"),
    ("forms", toy_with(own_actions=(toy.Punch, toy.Add, Correct)), "recount turned"),
    ("branches", dice_of_its_own(), "No branch ends as play did"),
]


@pytest.mark.parametrize(("check", "game", "words"), FAULTS, ids=[each[0] for each in FAULTS])
def test_each_check_fails_for_a_game_with_its_fault(check, game, words):
    found = kit.check_game(game, checks=[check])
    assert not found
    assert words in found.failures[0].problem


@pytest.mark.parametrize(
    ("check", "game"), [each[:2] for each in FAULTS if each[0] in ("out", "trends", "offers")]
)
def test_checks_that_share_their_play_still_find_each_fault(check, game):
    found = kit.check_game(game, seeds=[0], checks=checks.WITNESSES[::-1])
    assert check in [each.check for each in found.failures]


def test_an_action_that_is_meant_for_the_dead_may_change_them():
    assert kit.check_game(punching(play=revive, needs_living=False), checks=["out"])


def test_every_check_is_shown_to_fail():
    assert {check for check, _, _ in FAULTS} == checks.CHECKS.keys()


def test_a_failure_has_the_seed_and_actions_that_reproduce_it():
    game = toy_with(reachable=lambda old, new: new.bruises < 2)
    found = kit.check_game(game, seeds=[4], checks=["reachable", "saving"])
    assert [each.check for each in found.failures] == ["reachable", "saving"]
    assert "With the seed 4:" in str(found)
    start, *actions = (line.split(" ", 1) for line in found.failures[0].actions)
    campaign, worst = Campaign.new(game, **json.loads(start[1])), []
    for command, given in actions:
        campaign.do(kit.read(game.actions[command], json.loads(given)))
        worst.append(max((each.bruises for each in campaign.overview().characters), default=0))
    assert worst.index(2) == len(actions) - 1


@pytest.mark.parametrize(
    ("game", "how"),
    [(toy.GAME, {"seeds": []}), (toy.GAME, {"checks": ["x"]}), (toy_with(own_actions=()), {})],
)
def test_what_cannot_be_checked_is_refused(game, how):
    with pytest.raises(Refusal):
        kit.check_game(game, **how)


def test_the_command_exits_with_its_verdict(toy_installed, monkeypatch):
    def run(game):
        return CliRunner().invoke(main, [game, "--seed", "1", "--check", "reachable"])

    assert run("bruises").exit_code == 0
    assert run("no-such-game").exit_code == 2
    monkeypatch.setattr(toy, "GAME", toy_with(phases=("bout",)))
    failed = run("bruises")
    assert failed.exit_code == 1
    assert "bruises passes 0 of 1 check." in failed.output


def test_the_suite_runs_as_a_module_outside_our_tests(tmp_path):
    command = [sys.executable, "-m", "sawbones.kit", "ladder", "--seed", "0", "--check", "saving"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "ladder passes 1 of 1 check." in done.stdout
