"""Reading a campaign. Each reply is private unless it is shared."""

from discord import AppCommandOptionType as OptionType
from msgspec.structs import replace

from sawbones import Entry, NotFound, Refusal
from sawbones.discord.cards import embeds_of, line_of
from sawbones.discord.commands.options import SHARE, WHO, shown
from sawbones.discord.dialogues import reminders
from sawbones.discord.registry import HANDLERS, command
from sawbones.discord.replies import BotReply, Post, privately
from sawbones.discord.slash import SlashOption
from sawbones.discord.text import bold, escaped, escaped_lines
from sawbones.discord.visit import Visit

GROUPS = {"party": {False}, "foes": {True}, "all": {False, True}}
"""Whether those in each are foes."""


@command("status", replace(WHO, help="One character, or party or foes."), SHARE)
def status(visit: Visit, who: str = "", share: bool = False) -> BotReply:
    """See one character's card, or a line for everyone."""
    viewer = visit.viewer(share)
    group, waiting = who.casefold() or "all", reminders(viewer)
    try:
        if who:
            card = tuple(embeds_of(viewer.card(who)))
            return shown(visit, Post("\n".join(waiting), embeds=card), share)
    except Refusal:  # A character who is named like a group comes first.
        if group not in GROUPS:
            raise
    everyone = [each for each in viewer.characters() if each.status.foe in GROUPS[group]]
    heading = f"{bold(visit.game.title)} · {escaped(viewer.overview().time)}"
    lines = [line_of(each) for each in everyone] or ["Nobody is here yet."]
    return shown(visit, Post("\n".join([heading, *lines, *waiting])), share)


@command(
    "log",
    WHO,
    SlashOption("last", "How many entries.", OptionType.integer, low=1, high=200),
    SHARE,
)
def log(visit: Visit, who: str | None = None, last: int = 10, share: bool = False) -> BotReply:
    """Read the latest entries, with their numbers and every roll."""
    entries = visit.viewer(share).log(last, name=who)
    return shown(visit, Post("\n".join(map(_entry, entries)) or "Nothing has happened."), share)


@command("recap", WHO, SlashOption("session", "Its number.", OptionType.integer, low=1), SHARE)
def recap(
    visit: Visit, who: str | None = None, session: int | None = None, share: bool = False
) -> BotReply:
    """Sum up who was hurt by what, and what lasts: in a session, or in one life."""
    secrets = visit.is_gm and not share
    title, _, rest = (
        visit.viewer(share).recap(who, session=session, secrets=secrets).text.partition("\n")
    )
    return shown(visit, Post(f"{bold(title)}\n{escaped_lines(rest)}"), share)


@command("rules", SlashOption("about", "A rule, or a word to look for.", completed=True), SHARE)
def rules(visit: Visit, about: str = "", share: bool = False) -> BotReply:
    """Look up a rule, or list the rules and this campaign's house rules."""
    game, house = visit.game, visit.onlooker().overview().rules
    if not about:
        lines = [bold(game.title), *(escaped(f"{rule.id} {rule.title}") for rule in game.rules)]
        lines += [escaped(f"House rule: {key}={value}") for key, value in house.items()]
        return shown(visit, Post("\n".join([*lines, escaped(game.credit)])), share)
    word, lines = about.casefold(), []
    named = [rule for rule in game.rules if rule.id.casefold() == word]
    for rule in named or game.rules:
        whole = named or word in rule.title.casefold()
        if clauses := [each for each in rule.clauses if whole or word in each.text.casefold()]:
            lines.append(bold(f"{rule.id} {rule.title}"))
        for clause in clauses:
            setting = f" House rule: {clause.switch}={house.get(clause.switch)}."
            ours = " (A ruling of Sawbones.)" * (clause.origin == "ours")
            lines.append(f"- {escaped(clause.text + ours + setting * bool(clause.switch))}")
    if not lines:
        raise NotFound("No rule speaks of that. /rules lists them.")
    return shown(visit, Post("\n".join(lines)), share)


@command("help")
def help(visit: Visit) -> BotReply:
    """List the commands that you can use here."""
    lines = [_listed(h.slash.name, h.slash.help) for h in HANDLERS.values() if h.slash]
    if visit.here and (actors := visit.actors()):
        own = [_listed(each.command, each.help) for each in actors[0].declaration().actions]
        lines = [bold(visit.game.title), *own, bold("In every game"), *lines]
    return privately("\n".join(lines))


def _listed(name: str, help: str) -> str:
    first_line = help.partition("\n")[0]
    return f"{bold(f'/{name}')} {escaped(first_line)}"


def _entry(entry: Entry) -> str:
    fate = " (undone)" if entry.undone else " (struck out)" if entry.struck else ""
    return "\n".join(
        [bold(f"Entry {entry.number}") + fate, *(escaped(e.text) for e in entry.lines)]
    )
