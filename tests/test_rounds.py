"""Each game has its own round."""

import pytest
import toy

from sawbones import Campaign, Refusal, kit, odds


def with_round(seconds):
    return kit.replace(toy.GAME, timing=kit.replace(toy.GAME.timing, round=seconds))


@pytest.mark.parametrize(
    ("round", "typed", "seconds", "words", "short"),
    [
        (6, "7r", 42, "7 rounds", "7r"),
        (6, "11r", 66, "1 minute 1 round", "11r"),
        (7, "1min", 60, "1 minute", "1min"),
        (7, "10r", 70, "1 minute 10 seconds", "70s"),
        (1, "3r", 3, "3 rounds", "3r"),
        (90, "1r", 90, "1 minute 30 seconds", "90s"),
        (600, "1min", 60, "1 minute", "1min"),
        (3600, "2r", 7200, "2 hours", "2h"),
    ],
)
def test_lengths_of_time_are_read_and_written(round, typed, seconds, words, short):
    assert kit.parse_duration(typed, round) == kit.parse_duration(short, round) == seconds
    assert (kit.span(seconds, round), kit.shorthand(seconds, round)) == (words, short)


def test_part_of_a_round_is_refused_with_the_nearest_that_are_whole():
    with pytest.raises(Refusal, match=r"rounds of 6 seconds.*Write 1r or 2r"):
        kit.parse_duration("10s", 6)


def test_waits_notes_and_the_rulebook_follow_the_games_round():
    game = with_round(6)
    with Campaign.new(game) as campaign:
        campaign.do(toy.Add("Joe"))
        campaign.do(kit.Note("Joe", "dazed", lasts="5r"))
        assert campaign.do(kit.Wait("2r")).entry.lines[0].text == "Time passes: 2 rounds."
        assert campaign.overview().clock == 12
        assert campaign.status("Joe").notes_left[0].text == "3 rounds left"
    units = next(rule for rule in game.rulebook if rule.id == "G2")
    assert "A round lasts 6 seconds" in units.clauses[0].text


@pytest.mark.parametrize(
    ("round", "too_short", "enough"),
    [(6, "599r", "600r"), (7, "514r", "1h"), (7, "59min", "515r"), (3600, "59min", "1r")],
)
def test_a_question_waits_for_just_as_long_as_play_does(round, too_short, enough):
    def bruises(wait):
        question = {"play": ["punch", f"wait {wait}"], "measure": ["bruises"]}
        return odds(with_round(round), question, rules={"bruise-on": 1}).measures["bruises"].mean

    assert (bruises(too_short), bruises(enough)) == (1, 0)
