"""`/campaign`: starting, sharing out, ending and resuming. No file is ever deleted or replaced."""

import re
import secrets
from contextlib import suppress
from typing import Any

from discord import AppCommandOptionType as OptionType
from msgspec import structs

from sawbones import Campaign, Forbidden, NotFound, Refusal, workshop
from sawbones.discord import limits
from sawbones.discord.channels import Person, PlayerSeat, Seating
from sawbones.discord.commands.options import GAME, RULES, TABLE, WHICH, WHO, table_in
from sawbones.discord.registry import command
from sawbones.discord.replies import BotReply, Post, privately, publicly
from sawbones.discord.slash import SlashOption
from sawbones.discord.text import bold, escaped
from sawbones.discord.values import pairs
from sawbones.discord.visit import Visit

REPLACE = SlashOption("replace", "End this channel's campaign first.", OptionType.boolean)


@command(
    "campaign start",
    GAME,
    SlashOption("file", "Or a game file of your own.", OptionType.attachment),
    SlashOption("export", "Or a campaign that was exported.", OptionType.attachment),
    TABLE,
    WHICH,
    RULES,
    REPLACE,
)
def start(
    visit: Visit,
    game: str = "",
    file: bytes | None = None,
    export: bytes | None = None,
    table: bytes | None = None,
    which: int | None = None,
    rules: str = "",
    replace: bool = False,
) -> BotReply:
    """Start a campaign in this channel, with you as its GM."""
    if bool(game) + (file is not None) + (export is not None) != 1:
        raise Refusal("Give one of game, file and export.")
    if export is not None and (table or rules):
        raise Refusal("An export has its own table and house rules. Leave those out.")
    if len(visit.channels.all()) >= limits.CAMPAIGNS:
        raise Refusal(f"A server can have {limits.CAMPAIGNS} campaigns. Resume one of them.")
    ended = _making_way(visit, replace)
    seating = Seating(_file_name(visit), visit.asked.channel, visit.person)
    path = visit.channels.path_of(seating)
    campaign: Campaign[Any]
    if export is not None:
        campaign = Campaign.restore(export, path)
    else:
        chosen = game if file is None else workshop.game(file)
        campaign = Campaign.new(chosen, path, rules=pairs(rules), table=table_in(table, which))
    with campaign:
        title = campaign.as_gm().declaration().title
    visit.channels.save(*ended, seating)
    news = f"{escaped(visit.person.name)} is the GM of a campaign of {bold(title)} here."
    next_steps = "Now `/add` a character, and `/campaign give` it to a player. See `/help`."
    return BotReply((Post(next_steps),), (Post(news),))


@command(
    "campaign give",
    structs.replace(WHO, required=True),
    SlashOption("player", "Who plays them. Leave it out to take them back.", OptionType.user),
)
def give(visit: Visit, who: str, player: Person | None = None) -> BotReply:
    """Give a character to a player."""
    shown, seating = visit.gm().card(who), visit.seating
    seating.seats.pop(shown.status.id, None)
    if player:
        latest = visit.gm().overview().revision
        seating.seats[shown.status.id] = PlayerSeat(player, latest, visit.campaign.stamp(latest))
    visit.channels.save(seating)
    news = f"{escaped(player.name) if player else 'The GM'} plays {bold(shown.name)}."
    return privately(news) if shown.status.hidden else publicly(news)


@command("campaign show")
def show(visit: Visit) -> BotReply:
    """See the game, the GM, and who plays whom."""
    seating = visit.seating
    lines = [f"{bold(visit.game.title)}, with {escaped(seating.gm.name)} as its GM."]
    for id, player in visit.players.items():
        with suppress(NotFound):
            lines.append(f"{escaped(player.name)} plays {bold(visit.viewer().card(id).name)}.")
    lines += [f"Its file is {escaped(seating.file)}."] if visit.is_gm else []
    return privately("\n".join(lines))


@command("campaign hand-over", SlashOption("to", "The new GM.", OptionType.user, required=True))
def hand_over(visit: Visit, to: Person) -> BotReply:
    """Make someone else the GM. They will see all that is hidden."""
    _check_in_charge(visit, visit.seating)
    visit.channels.save(structs.replace(visit.seating, gm=to))
    return _announced(visit, f"{escaped(visit.person.name)} has made {bold(to.name)} the GM.")


@command("campaign export")
def export(visit: Visit) -> BotReply:
    """Get the whole campaign as a file, secrets and all."""
    visit.check_gm()
    if len(whole := visit.campaign.export()) > limits.FILE_BYTES:
        raise Refusal(f"It is too big to send. Ask whoever runs the bot for {visit.seating.file}.")
    how = "`/campaign start` and `sawbones import` both take it."
    return BotReply((Post(how, files={"campaign.json": whole}),))


@command("campaign end")
def end(visit: Visit) -> BotReply:
    """Put this channel's campaign away. It is kept, and can be resumed."""
    _check_in_charge(visit, visit.seating)
    visit.channels.save(structs.replace(visit.seating, channel=None))
    name = escaped(visit.person.name)
    return _announced(visit, f"{name} has ended the campaign. Its GM can `/campaign resume` it.")


@command(
    "campaign resume",
    SlashOption("campaign", "One of yours in this server.", required=True, completed=True),
    REPLACE,
)
def resume(visit: Visit, campaign: str, replace: bool = False) -> BotReply:
    """Bring a campaign of yours to this channel, whether it has ended or is in another."""
    if not (seating := resumable(visit).get(campaign)):
        raise NotFound("You have no such campaign elsewhere in this server. Pick one of the list.")
    ended = _making_way(visit, replace)
    seating.channel = visit.asked.channel
    visit.channels.save(*ended, seating)
    return publicly(f"{escaped(visit.person.name)} resumes a campaign here, as its GM.")


def resumable(visit: Visit) -> dict[str, Seating]:
    """By file, the latest first."""
    return {
        each.file: each
        for each in reversed(visit.channels.all())
        if each.gm.id == visit.person.id and each.channel != visit.asked.channel
        if visit.channels.path_of(each).is_file()
    }


def _announced(visit: Visit, news: str) -> BotReply:
    """In the campaign's own channel, since its GM may not be able to see a thread."""
    reply = publicly(news, visit.seating.channel)
    in_a_thread = visit.seating.channel != visit.asked.channel
    return structs.replace(reply, private=reply.public) if in_a_thread else reply


def _making_way(visit: Visit, agreed: bool) -> list[Seating]:
    """The campaign that must end for another to be played here, if there is one."""
    if not (seating := visit.channels.at(visit.asked.channel)):
        return []
    _check_in_charge(visit, seating)
    if not agreed and visit.channels.path_of(seating).exists():
        raise Refusal("This channel has a campaign. Add replace:True to end it. It will be kept.")
    return [structs.replace(seating, channel=None)]


def _check_in_charge(visit: Visit, seating: Seating) -> None:
    """A GM may leave the server, so someone else must be able to."""
    if visit.person.id != seating.gm.id and not visit.asked.manages_server:
        raise Forbidden(
            f"This channel's GM is {seating.gm.name}. Only they, or someone who manages the "
            "server, can do that."
        )


def _file_name(visit: Visit) -> str:
    """It says where it is from, and suits every file system."""
    place = "-".join(re.findall(r"[a-z0-9]+", visit.asked.place.lower()))[:30]
    return "-".join(filter(None, ["discord", place, secrets.token_hex(4)])) + ".db"
