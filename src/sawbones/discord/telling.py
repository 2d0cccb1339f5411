"""Telling a turn: the onlooker's part to the channel, and any more to whoever took it."""

from collections.abc import Iterable
from contextlib import suppress

from sawbones import Line, Refusal, Role, Turn
from sawbones.discord.cards import line_of
from sawbones.discord.dialogues import put
from sawbones.discord.replies import BotReply, Post
from sawbones.discord.text import escaped, signed
from sawbones.discord.visit import Visit

MOST_LINES = 30
"""A longer turn is summed up."""
MOST_CHARACTERS = 8


def told(visit: Visit, turn: Turn) -> BotReply:
    if not turn.done:
        return put(visit, turn.waiting)
    # An action that only looks has no entry, and is nobody else's business.
    aloud = visit.onlooker().retell(turn) if turn.entry else Turn(True)
    public = private = ""
    if aloud.lines:
        public = signed(_story(aloud, visit.onlooker()), visit.person.name, f"entry {turn.entry}")
    if not public or (_texts(turn.lines) != _texts(aloud.lines) and visit.is_gm):
        private = _story(turn, visit.viewer()) or "Done."
    return BotReply((Post(private),), (Post(public),))


def _texts(lines: Iterable[Line]) -> list[str]:
    return [line.text for line in lines]


def _story(turn: Turn, viewer: Role) -> str:
    """With how it leaves those whom it is about."""
    texts = _texts(turn.lines)
    if len(texts) > MOST_LINES:
        texts = [turn.summary, "Every roll is in /log."]
    story = [escaped(text) for text in texts]
    about = dict.fromkeys(line.character for line in turn.lines if line.character)
    for id in about if turn.entry and len(about) <= MOST_CHARACTERS else ():
        with suppress(Refusal):  # They may be gone. The action is saved, and must be told.
            story.append(f"> {line_of(viewer.card(id))}")
    return "\n".join(story)
