"""How the campaign would differ after a rewrite, in the words of its cards."""

from collections.abc import Iterator
from typing import Any

from sawbones.campaign.past import Past
from sawbones.core.durations import clock_face
from sawbones.core.game import Game
from sawbones.core.party import Character, Party
from sawbones.core.status import Bar, Fact, Pips, Track, Widget


def changes(now: Party[Any, Any], then: Past[Any, Any]) -> Iterator[tuple[int, str]]:
    """Sentences, each with the character whom it is about, or 0."""
    campaign = [
        {"the time": clock_face(each.clock), "the phase": each.phase, **each.rules.switches()}
        for each in (now, then)
    ]
    if found := differences(*campaign):
        yield 0, f"For everyone: {found}."
    for id, new in sorted(then.characters.items()):
        old = now.roster.character(id)
        if old and new:
            if found := differences(
                readings(then.game, old, now.rules), readings(then.game, new, then.rules)
            ):
                yield id, f"{old.name}: {found}."
        elif either := old or new:
            yield id, f"{either.name} {'is now in' if new else 'is no longer in'} the campaign."


def readings(game: Game[Any, Any, Any], character: Character[Any], rules: Any) -> dict[str, str]:
    state = character.state
    status = game.status(state, rules)
    return {
        "status": status.status,
        **{widget.label: _reading(widget) for widget in game.card(state, rules).widgets},
        "danger": ", ".join(each.text for each in status.coming if each.danger != "none"),
        "name": character.name,
        "hidden": "yes" if character.hidden else "no",
        "foe": "yes" if character.foe else "no",
        "notes": ", ".join(character.notes),
        "notes ending": ", ".join(clock_face(end) for end in character.note_ends if end),
    }


def _reading(widget: Widget) -> str:
    match widget:
        case Bar():
            return f"{widget.value} of {widget.full}"
        case Pips():
            return str(widget.value)
        case Track():
            return widget.steps[widget.at]
        case Fact():
            return widget.text


def differences(old: dict[str, str], new: dict[str, str]) -> str:
    found = []
    for label in old | new:
        was, now = old.get(label), new.get(label)
        if was and now and was != now:
            found.append(f"{label} {_change(was, now)}")
        elif was and not now:
            found.append(f"{label} ends ({was})")
        elif now and not was:
            found.append(f"{label} begins ({now})")
    return "; ".join(found)


def _change(was: str, now: str) -> str:
    """Of a long list, such as a sheet, only the items that differ."""
    old, new = was.split(", "), now.split(", ")
    lost = ", ".join(item for item in old if item not in new)
    gained = ", ".join(item for item in new if item not in old)
    if max(len(old), len(new)) <= 3 or not (lost or gained):
        return f"from {was} to {now}"
    if lost and gained:
        return f"from {lost} to {gained}"
    return f"gains ({gained})" if gained else f"loses ({lost})"
