"""What must hold for every game. Each check's docstring is the promise that a failure quotes."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from sawbones.asking.solo import Silent
from sawbones.core.action import Prefill
from sawbones.core.party import Character
from sawbones.engine.branches import Branches
from sawbones.engine.budget import Budget, TooBig
from sawbones.errors import Faulty, Refusal
from sawbones.inputs.fields import fields_of
from sawbones.inputs.reading import as_mapping, read
from sawbones.kit.trial import AnyAction, Broken, Move, Position, Trial, kept
from sawbones.probability.chance import Chance
from sawbones.probability.lab import Step

TURNS = 90
LONG = 150
"""Turns enough for someone to die, and for play to go on afterwards."""
WAITS = (1, 30, 3_565, 86_400, 100_000, 1_000_000)
"""Seconds, to be made up to whole rounds. They are mostly out of step with hours and days."""
ROLLS = 3000
"""An action with more rolls than this on its branches is not enumerated."""


def sound(trial: Trial) -> None:
    """Every state that play makes is sound, and has a summary and a card."""
    for _ in trial.witnessed(LONG):  # A trial itself stops at a state that is not sound.
        for shown in trial.campaign.cards()[1]:
            if not shown.status.summary:
                raise Broken(f"{shown.status.name} has no summary.")


def reachable(trial: Trial) -> None:
    """An import would accept every state and phase that play makes."""
    game = trial.game
    for turn in trial.witnessed(LONG):
        states = {id: each.state for id, each in turn.before.characters.items()}
        for id, each in turn.after.characters.items():
            if not game.reachable(states.get(id), each.state):
                raise Broken(f"`reachable` rejects going from {states.get(id)} to {each.state}.")
        if game.phases and turn.after.phase not in game.phases:
            raise Broken(f"`phases` does not list {turn.after.phase!r}.")


def undo(trial: Trial) -> None:
    """Undo restores all that there was, and redo then changes nothing."""
    history = []
    for turn in trial.turns(TURNS):
        trial.undo()
        _expect(turn.before, trial.campaign.position(), "After undo")
        trial.redo()
        _expect(turn.after, trial.campaign.position(), "After redo")
        history.append(turn.before)
    for before in reversed(history):
        trial.undo()
        _expect(before, trial.campaign.position(), "After undo")


def refusal(trial: Trial) -> None:
    """A refused action changes nothing."""
    for turn in trial.turns(30):
        export = trial.campaign.export()
        with suppress(Refusal):
            action = trial.any_action()
            trial.record.append("refuse the next action, by giving it dice to spare")
            # Spare dice are found only at the very end, when the action has done all its work.
            trial.do(action, dice=[""] * 5000, yes=True)
            raise Broken("The action was not refused.")
        _expect(turn.after, trial.campaign.position(), "After the refusal")
        if trial.campaign.export() != export:
            raise Broken("The export differs after the refusal.")


def saving(trial: Trial) -> None:
    """A campaign survives being exported, imported, saved and opened."""
    from tempfile import TemporaryDirectory  # slow to import

    campaign = trial.campaign
    for _ in trial.turns(TURNS):
        if trial.random.random() < 0.1:
            trial.undo()
    trial.record.append("export and import")
    with TemporaryDirectory() as folder, campaign.copied_to(Path(folder, "copy.db")) as copy:
        _expect(campaign.position(), copy.position(), "In the copy")
        if copy.log() != campaign.log() or copy.undo() != campaign.undo():
            raise Broken("The copy has another history.")


def waits(trial: Trial) -> None:
    """Several short waits are the same as one long one, and tell the same story."""
    wait, round = trial.game.actions["wait"], trial.game.timing.round

    def story(*lengths: int) -> tuple[Position, list[Any]]:
        entries = [trial.do(read(wait, {"duration": f"{n}r"}), yes=True) for n in lengths]
        position = trial.campaign.position()
        for _ in entries:
            trial.undo()
        return position, [line for entry in entries for line in entry.lines if line.character]

    for _ in trial.turns(40):
        rounds = [ceil(trial.random.choice(WAITS) / round) for _ in range(3)]
        try:
            whole, told = story(sum(rounds))
        except Faulty:
            raise
        except Refusal:  # A busy game may have too many events for one wait.
            trial.record.pop()
            continue
        split, retold = story(*rounds)
        _expect(whole, split, "After the short waits")
        if told != retold:
            raise Broken(f"The long wait told {told}, and the short ones {retold}.")


def out(trial: Trial) -> None:
    """Whoever is out of the game changes only by an action of its own that is meant for them."""
    for turn in trial.witnessed(LONG):
        if type(turn.action) in trial.game.own_actions and not turn.action.needs_living:
            continue
        for was, now in kept(turn):
            if trial.game.out(was.state) and now.state != was.state:
                raise Broken(f"{was.name} was out, and went from {was.state} to {now.state}.")


def trends(trial: Trial) -> None:
    """If a game gives trends, whoever goes out has a line whose trend is `grave`."""
    is_out, gives_trends, untold = trial.game.out, False, ""
    for turn in trial.witnessed(LONG):
        lines = turn.entry.lines
        gives_trends |= any(line.trend not in ("", "steady") for line in lines)
        grave = {line.character for line in lines if line.trend == "grave"}
        for was, now in kept(turn):
            if is_out(now.state) and not is_out(was.state) and now.id not in grave:
                untold = now.name
        if gives_trends and untold:
            raise Broken(f"{untold} went out with no grave line.")


def offers(trial: Trial) -> None:
    """An action that is not offered for a character would do nothing to them."""
    for turn in trial.witnessed(LONG):
        # A form may stop offering what the GM can still do afresh, by naming its number.
        if (who := done_unoffered(trial, turn)) and not _picks_by_number(turn.action):
            raise Broken(f"{turn.action.command} was not offered for {who}, yet changed them.")


def done_unoffered(trial: Trial, turn: Move) -> str:
    """Whom this turn's action changed though it was not offered for them, if anyone."""
    action = turn.action
    for was, now in kept(turn):
        if now != was and getattr(action, "who", None) in (was.name, (was.name,)):
            barred = action.needs_living and trial.game.out(was.state)
            if barred or not action.prefill(was, turn.before.rules):
                return was.name
    return ""


def _picks_by_number(action: AnyAction) -> bool:
    given = as_mapping(action)
    return any(f.kind == "number" and f.offer and given[f.name] for f in fields_of(type(action)))


def forms(trial: Trial) -> None:
    """A correction or a partial form, sent back as it opened, changes nothing."""
    send_back(trial, lambda action, prefill: prefill.partial or action.role == "correction")


def send_back(trial: Trial, wanted: Callable[[type[AnyAction], Prefill], bool]) -> None:
    campaign = trial.campaign
    for _ in trial.turns(60):
        if not (everyone := campaign.cards()[1]):
            continue
        shown = trial.random.choice(everyone)
        who = shown.status.name
        for command, prefill in shown.forms.items():
            action = trial.game.actions[command]
            if not (prefill.values and wanted(action, prefill)):
                continue
            picks = [{f: n} | v for f, items in prefill.items.items() for n, v in items.items()]
            for values in [prefill.values, *picks]:
                trial.do(read(action, values | {"who": who}))
                if (now := campaign.cards(who)[1]) != [shown]:
                    raise Broken(f"{command} turned {shown.status} into {now[0].status}.")
                trial.undo()


def branches(trial: Trial) -> None:
    """An action's branches have odds that sum to one, and include what happens in play."""
    campaign = trial.campaign

    def changes(action: AnyAction, chance: Chance) -> tuple[tuple[int, Character[Any] | None], ...]:
        party = campaign.party(Silent(lambda: chance))
        action.play(party)
        return tuple(party.changed.items())

    for _ in range(50):
        before, length = campaign.position().characters, len(trial.record)
        try:
            action = trial.any_action()
            trial.note(action)
            results, total = Branches(Step(), Budget(ROLLS)).explore(changes, action, lambda c: c)
            campaign.do(action, yes=True)
        except Faulty:
            raise
        except (Refusal, TooBig):
            del trial.record[length:]
            continue
        trial.coverage.forks += len(results) > 1
        if (weights := sum(weight for _, weight in results)) != total:
            raise Broken(f"The odds sum to {weights}/{total}.")
        ends = [{id: c for id, c in (before | dict(each)).items() if c} for each, _ in results]
        if campaign.position().characters not in ends:
            raise Broken("No branch ends as play did. Does a rule use anything but its arguments?")


def _expect(expected: Position, found: Position, when: str) -> None:
    for (part, old), new in zip(asdict(expected).items(), asdict(found).values(), strict=True):
        if old != new and isinstance(old, dict):
            id = next(id for id in old | new if old.get(id) != new.get(id))
            raise Broken(f"{when} there is {new.get(id)}, where {old.get(id)} should be.")
        if old != new:
            raise Broken(f"{when} there is the {part} {new!r}, where {old!r} should be.")


_ALL = (sound, reachable, undo, refusal, saving, waits, out, trends, offers, forms, branches)
CHECKS: dict[str, Callable[[Trial], None]] = {check.__name__: check for check in _ALL}
WITNESSES = ("sound", "reachable", "out", "trends", "offers")
"""The checks that only watch play, and so can share it. `sound` must see it as it happens."""
