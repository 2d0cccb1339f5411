"""The buttons under a question, and `/answer`."""

from msgspec.structs import replace

from sawbones import Forbidden, NotFound, Stale
from sawbones.discord.dialogues import put
from sawbones.discord.registry import button, command
from sawbones.discord.replies import BotReply, privately
from sawbones.discord.telling import told
from sawbones.discord.text import escaped
from sawbones.discord.visit import Visit

SETTLED = "That question has been answered or withdrawn. `/answer` shows any that are open."


@command("answer")
def ask_again(visit: Visit) -> BotReply:
    """Show the questions that are waiting for you, wherever they were begun."""
    waiting = visit.viewer().dialogues()
    own = [put(visit, each.id) for each in waiting if visit.may_answer_for(each.prompt.character)]
    if not own:
        return privately("Nothing is waiting for you.")
    private = tuple(post for each in own for post in each.private)
    return BotReply(private, tuple(post for each in own for post in each.public))


@button("answer")
def answer(
    visit: Visit, dialogue: str, step: str, character: str, reply: str = "", rest: str = ""
) -> BotReply:
    role = visit.answering_for(int(character))
    now = next((each for each in visit.viewer().dialogues() if each.id == dialogue), None)
    if now and now.step == int(step):
        turn = role.answer(dialogue, now.step, reply, roll_the_rest=bool(rest))
        return replace(told(visit, turn), spent=True)
    if now and now.changed:
        notice = privately("Things have changed, and so has the question. It is put afresh.")
        again = put(visit, dialogue)
        return BotReply(notice.private + again.private, again.public, spent=True)
    why = escaped(role.dropped())
    return privately(f"That question is no longer open. {why}" if why else SETTLED, spent=True)


@button("type")
def type_in(visit: Visit, character: str, **question: str) -> BotReply:
    """Reached only by someone who was not given the modal."""
    visit.answering_for(int(character))
    raise Forbidden("Press it again.")


@button("show")
def show(visit: Visit, dialogue: str) -> BotReply:
    visit.check_gm()
    return replace(put(visit, dialogue), spent=True)


@button("cancel")
def cancel(visit: Visit, dialogue: str, starter: str) -> BotReply:
    role = visit.answering_for(int(starter))
    try:
        role.cancel(dialogue)
    except (NotFound, Stale):
        return privately(SETTLED, spent=True)
    return privately("Cancelled. Nothing was done.", spent=True)
