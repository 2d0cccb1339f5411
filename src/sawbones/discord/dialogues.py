"""Putting an action's question to whoever may answer it."""

from collections.abc import Iterator
from functools import partial

from discord import ButtonStyle
from msgspec.structs import replace

from sawbones import Dialogue, Role
from sawbones.discord import limits
from sawbones.discord.registry import button_id
from sawbones.discord.replies import BotReply, Post, PostButton, privately
from sawbones.discord.text import bold, escaped
from sawbones.discord.visit import Visit

STORY_LINES = 8
MOST_OPTIONS = limits.BUTTONS - 2
"""With room for Back and Cancel."""


def put(visit: Visit, id: str) -> BotReply:
    """A bot cannot speak in private unless it is spoken to, so a player is asked in the channel."""
    aloud = _among(visit.onlooker().dialogues(), id)
    if aloud and (player := visit.players.get(aloud.prompt.character)):
        own = _among(visit.campaign.as_player(aloud.prompt.character).dialogues(), id)
        aloud = replace(aloud, can_step_back=bool(own and own.can_step_back))
        return BotReply(public=(_question(aloud, f"For {escaped(player.name)}: "),))
    if not visit.is_gm:
        opening = PostButton("Show the GM", button_id("show", dialogue=id), ButtonStyle.primary)
        return BotReply(public=(Post("The GM has a question to answer.", buttons=(opening,)),))
    if whole := _among(visit.gm().dialogues(), id):
        return BotReply((_question(whole, ""),))
    return privately("That question is no longer open. `/log` has what came of it.")


def reminders(viewer: Role) -> list[str]:
    """A hit that is waiting has done no harm yet, and its question may have scrolled away."""
    gists = "; ".join(each.gist for each in viewer.dialogues())
    waiting = gists and f"Not yet done: {escaped(gists)}. `/answer` shows the question."
    return list(filter(None, [escaped(viewer.dropped()), waiting]))


def _among(dialogues: list[Dialogue], id: str) -> Dialogue | None:
    return next((each for each in dialogues if each.id == id), None)


def _question(dialogue: Dialogue, address: str) -> Post:
    prompt = dialogue.prompt
    # What is to be agreed to must be shown whole.
    story = prompt.story if prompt.kind == "confirm" else prompt.story[-STORY_LINES:]
    lines = [*(escaped(line.text) for line in story), address + bold(prompt.text)]
    if len(prompt.options) > MOST_OPTIONS or any(len(o) > limits.LABEL for o in prompt.options):
        lines += [f"{number}: {escaped(each)}" for number, each in enumerate(prompt.options)]
    return Post("\n".join(lines), buttons=tuple(_buttons(dialogue)))


def _buttons(dialogue: Dialogue) -> Iterator[PostButton]:
    prompt = dialogue.prompt
    id = partial(button_id, dialogue=dialogue.id, step=dialogue.step, character=prompt.character)
    if prompt.dice:
        dice = str(prompt.dice).replace(" ", "")[:30]
        yield PostButton("Type my roll", id("type", dice=dice), ButtonStyle.primary)
        yield PostButton("Roll it for me", id("answer"))
        yield PostButton("GM: roll the rest", id("answer", character=0, rest=1))
    elif len(prompt.options) > MOST_OPTIONS:
        yield PostButton("Type its number", id("type"), ButtonStyle.primary)
    elif prompt.options:
        for number, option in enumerate(prompt.options):
            yield PostButton(option, id("answer", reply=number), ButtonStyle.primary)
    else:
        yield PostButton("Go ahead", id("answer", reply="yes"), ButtonStyle.danger)
    if dialogue.can_step_back:
        yield PostButton("Back", id("answer", reply="back"))
    yield PostButton("Cancel", button_id("cancel", dialogue=dialogue.id, starter=dialogue.starter))
