"""What an option could be, as it is typed. Names come only from the asker's own role."""

from collections.abc import Iterable
from contextlib import suppress

import sawbones
from sawbones import Field, Refusal, Role
from sawbones.discord.commands.hosting import resumable
from sawbones.discord.declared import fields_by_option
from sawbones.discord.registry import HANDLERS
from sawbones.discord.visit import Visit

Offered = dict[str, str]
"""Each value, with the words that are shown for it."""


def completions(visit: Visit) -> Offered:
    asked = visit.asked
    typed = str(asked.values[asked.focus])
    if asked.command not in HANDLERS:
        return _of_an_action(visit, typed)
    match asked.focus:
        case "game":
            return _matching(typed, {id: id for id in sawbones.game_ids()})
        case "campaign":
            return _matching(typed, {file: file for file in resumable(visit)})
        case "about":
            return _matching(typed, {r.id: f"{r.id} {r.title}" for r in visit.game.rules})
        case "line":
            start = typed[: typed.rfind(" ") + 1]
            roles = visit.actors() or [visit.onlooker()]
            lines = [start + word for role in roles for word in role.complete(typed)]
            # Enter takes the first, so what was typed must not be swapped for something longer.
            return {line: line for line in [typed.strip(), *lines]}
    return _matching(typed, _names([visit.viewer()]))


def _of_an_action(visit: Visit, typed: str) -> Offered:
    asked, actors = visit.asked, visit.actors()
    forms = actors[0].declaration().actions if actors else ()
    action = next((each for each in forms if each.command == asked.command), None)
    if not action or asked.focus not in (fields := fields_by_option(action)):
        return {}
    field, _ = fields[asked.focus]
    if field.kind in ("map", "group"):
        keys = visit.game.switches if action.command == "house-rules" else field.fields
        names = [each.name for each in keys] or _offers(visit, field)
        starts = [f"{name.replace(' ', '')}=" for name in names]  # Names match without spaces.
        return _last_of(typed, " ", {each: each for each in starts})
    offered = _offers(visit, field)
    return _last_of(typed, ",", offered) if field.kind == "list" else _matching(typed, offered)


def _offers(visit: Visit, field: Field) -> Offered:
    if field.offer == "characters":
        several = visit.is_gm and field.kind == "list"
        return _names(visit.actors()) | {group: group for group in ("party", "foes") if several}
    offered = {each: each for each in field.choices or ("true", "false") * (field.kind == "flag")}
    who = str(visit.asked.values.get("who", ""))
    for role in visit.actors() if field.offer else ():
        with suppress(Refusal):
            for shown in [role.card(who)] if who else role.characters()[:1]:
                offered |= shown.card.offers.get(field.offer, {})
    return offered


def _names(roles: Iterable[Role]) -> Offered:
    """The living first. The words are the bare name, since Discord may send them as the value."""
    everyone = [shown for role in roles for shown in role.characters()]
    return {each.name: each.name for each in sorted(everyone, key=lambda each: each.out)}


def _matching(typed: str, offered: Offered) -> Offered:
    """Those that start so, and then those that have it anywhere."""
    wanted = _folded(typed)
    found = [value for value, words in offered.items() if wanted in _folded(f"{value} {words}")]
    found.sort(key=lambda value: not _folded(value).startswith(wanted))
    return {value: offered[value] for value in found}


def _last_of(typed: str, separator: str, offered: Offered) -> Offered:
    """In a list, only the last item is completed."""
    start = typed[: typed.rfind(separator) + 1]
    found = _matching(typed[len(start) :], offered)
    return {start + value: start + words for value, words in found.items()}


def _folded(text: str) -> str:
    return text.casefold().replace(" ", "")
