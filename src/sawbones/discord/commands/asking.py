"""Odds and forecasts, which can take a minute and so run in a process of their own."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

import sawbones
from sawbones import Answer, Comparison, NotFound, Refusal
from sawbones.discord.commands.options import GAME, RULES, SHARE, shown
from sawbones.discord.registry import command
from sawbones.discord.replies import BotReply, Post
from sawbones.discord.slash import SlashOption
from sawbones.discord.values import gathered, items, pairs
from sawbones.discord.visit import Visit

PLAY = SlashOption("play", "Commands with no name, such as: 3x hit 1d8; wait 1h")
MEASURE = SlashOption("measure", "Numbers to report at the end, with commas between.")
HOW_TO_ASK = "Put that in given, as KEY=VALUE. Or put commands in play, with no name."


@command(
    "forecast",
    SlashOption("who", "A character, or a group such as party.", completed=True),
    PLAY,
    MEASURE,
    SHARE,
    slow=True,
)
def forecast(
    visit: Visit, who: str = "party", play: str = "", measure: str = "", share: bool = False
) -> BotReply:
    """Work out the odds from here, for each thing that could be done."""
    result = visit.viewer(share).forecast(who, play=_passages(play), measure=items(measure))
    return shown(visit, _answer(result, visit.game.labels), share)


@command(
    "odds",
    PLAY,
    SlashOption("given", "The sheet, or the game's question, as KEY=VALUE ... Keys may repeat."),
    MEASURE,
    SlashOption("sweep", "One or two things to vary, as KEY=1..5 or KEY=a,b"),
    RULES,
    replace(GAME, help="A game other than this channel's."),
    SHARE,
    slow=True,
)
def odds(
    visit: Visit,
    play: str = "",
    given: str = "",
    measure: str = "",
    sweep: str = "",
    rules: str = "",
    game: str = "",
    share: bool = False,
) -> BotReply:
    """Work out exact odds under this campaign's rules, with a chart."""
    if not (game or visit.here):
        raise NotFound("This channel has no campaign, so say which game.")
    design = game or visit.campaign.design()
    question: dict[str, Any] = {"play": _passages(play), "measure": items(measure)}
    question = gathered(given) | {key: value for key, value in question.items() if value}
    result: Answer | Comparison
    try:
        result = sawbones.compare(design, question, sweep=pairs(sweep), rules=pairs(rules))
    except Refusal as refusal:
        if question or refusal.code != "bad-input":
            raise
        raise Refusal(f"{refusal}\n{HOW_TO_ASK}") from None
    if len(result.variants) == 1 and not sweep:  # The question left nothing open.
        answer = result.variants[0].answer
        result = replace(answer, notes=(*answer.notes, *result.notes), rulings=result.rulings)
    return shown(visit, _answer(result, sawbones.declaration(design).labels), share)


def _passages(play: str) -> list[str]:
    return [each.strip() for each in play.split("|") if each.strip()]


def _answer(result: Answer | Comparison, labels: Mapping[str, str]) -> Post:
    files = {}
    with suppress(Refusal):  # Not every answer has anything to draw.
        files["odds.png"] = sawbones.answer_chart(result, labels)
    return Post(columns=sawbones.answer_text(result, labels), files=files)
