"""Telling a turn: the onlooker's part to the channel, and any more to whoever took it."""

from contextlib import suppress

from sawbones import NotFound, Refusal, Role, Turn
from sawbones.discord.cards import line_of
from sawbones.discord.dialogues import put, reminders
from sawbones.discord.replies import BotReply, Post, privately
from sawbones.discord.text import escaped, signed
from sawbones.discord.visit import Visit

MOST_LINES = 30
"""A longer turn is summed up."""
MOST_CHARACTERS = 8
REWINDING = ("undo", "redo", "strike", "amend")
"""Their lines are about an entry, and not about the characters whom they change."""
UNTOLD = "That is saved, so do not repeat it, but I could not tell the channel. See {}."


def told(visit: Visit, turn: Turn) -> BotReply:
    """The turn is saved by now, so no refusal may reach its taker and say that it is not."""
    try:
        return _done(visit, turn) if turn.done else put(visit, turn.waiting)
    except Refusal:
        return privately(UNTOLD.format("`/log`" if turn.done else "`/answer`"))


def _done(visit: Visit, turn: Turn) -> BotReply:
    if not turn.entry:  # An action that only looks is nobody else's business.
        return privately("\n".join(_story(turn)) or "Done.")
    aloud, public, private = visit.onlooker().retell(turn), list[str](), list[str]()
    if aloud.lines:
        public = _story(aloud) + _states(visit.onlooker(), _about(aloud, turn))
    if visit.is_gm or not public:
        whole = _story(turn) + _states(visit.viewer(), _about(turn, turn))
        private = [line for line in whole if line not in public]
    if visit.is_gm:
        private += reminders(visit.gm())
    if not public:
        return privately("\n".join(private) or "Done.")
    news = signed("\n".join(public), visit.person.name, f"entry {turn.entry}")
    return BotReply((Post("\n".join(private)),), (Post(news),))


def _story(turn: Turn) -> list[str]:
    if len(turn.lines) > MOST_LINES:
        return [escaped(turn.summary), "Every roll is in `/log`."]
    return [escaped(line.text) for line in turn.lines]


def _about(telling: Turn, turn: Turn) -> list[int]:
    if turn.report and turn.report.entry.command in REWINDING:
        return [each.id for each in turn.report.characters]
    return list(dict.fromkeys(line.character for line in telling.lines if line.character))


def _states(viewer: Role, about: list[int]) -> list[str]:
    """How it leaves those who are in sight, unless they are many."""
    states = []
    for id in about if len(about) <= MOST_CHARACTERS else ():
        with suppress(NotFound):
            states.append(f"> {line_of(viewer.card(id))}")
    return states
