"""One seeded campaign under test, with a record of all that was done to it."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import tee
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct, field, to_builtins
from msgspec.structs import replace

from sawbones.campaign import transfer
from sawbones.campaign.database import Database
from sawbones.campaign.dealer import Prompt
from sawbones.campaign.records import Entry
from sawbones.catalog.games import AnyGame
from sawbones.core.action import Action
from sawbones.core.party import Character, Narrator, Party
from sawbones.core.status import Status
from sawbones.errors import Faulty, Refusal, Unavailable
from sawbones.inputs.fields import fields_of
from sawbones.kit.random_play import (
    NAMES,
    random_action,
    random_addition,
    random_rules,
    random_table,
)
from sawbones.playing.campaign import Campaign
from sawbones.playing.screen import Screen

AnyAction = Action[Any, Any]


class Broken(Exception):
    """The game has not kept a promise."""


class Coverage(Struct):
    """How much of a game random play has reached. What it has not is unchecked."""

    played: Counter[str] = field(default_factory=Counter)
    """How often each action was played."""
    went_out: int = 0
    """How many characters left the game."""
    forks: int = 0
    """How many actions were enumerated that could end in several ways."""


class Position(Struct, frozen=True):
    """All of a campaign but its history."""

    clock: int
    phase: str
    rules: Any
    characters: dict[int, Character[Any]]
    statuses: dict[int, Status]


class Move(Struct, frozen=True):
    action: AnyAction
    entry: Entry
    before: Position
    after: Position


class Inspected(Screen):
    """A campaign that shows its insides."""

    def position(self) -> Position:
        store = self._store
        moment, rules, everyone = store.moment(), store.rules(), store.everyone()
        statuses = {each.id: self.game.status(each.state, rules) for each in everyone}
        return Position(moment.clock, moment.phase, rules, {c.id: c for c in everyone}, statuses)

    def party(self, host: Narrator) -> Party[Any, Any]:
        """A working copy that is never saved."""
        moment = self._store.moment()
        return Party(self.game, self._store, host, self._store.rules(), moment.clock, moment.phase)

    def copied_to(self, path: Path) -> "Inspected":
        """Exported, imported, saved and opened, though the game may not be installed."""
        export = self.export()
        copy = Inspected(Database.blank(), self.game)
        with copy._database.transaction(write=True):
            transfer.restore(copy._store, transfer.label_of(export), export)
        return Inspected.of(copy._kept(path, overwrite=False))


class Trial:
    def __init__(self, game: AnyGame, seed: int, coverage: Coverage, record: list[str]) -> None:
        """`record` gains a line for each thing done, before it is done, so a crash is on it."""
        self.coverage, self.record, self.random = coverage, record, Random(seed)
        if (bringing := random_table(game, self.random)) is not game:
            record.append("bring a small table of injuries")
        self.game = game = bringing
        rules = random_rules(game, self.random)
        record.append(f"new {json.dumps({'seed': seed, 'rules': rules})}")
        self.campaign = Inspected.of(Campaign.new(_strict(game), rules=rules, seed=seed))
        self._witnessed: Iterator[Move] | None = None

    def seat(self) -> None:
        for name in NAMES[:3]:
            self.do(random_addition(self.game, name, self.random), yes=True)

    def turns(self, count: int) -> Iterator[Move]:
        """Try so many actions, and yield each that went into the journal."""
        for _ in range(count):
            before, length = self.campaign.position(), len(self.record)
            try:
                action = self.any_action()
                entry = self.do(action, ask=self._answer)
            except (Faulty, Unavailable):  # The action was fine, and the game is at fault.
                raise
            except Refusal:
                del self.record[length:]
                continue
            if action.recorded:
                after, out = self.campaign.position(), self.game.out
                turn = Move(action, entry, before, after)
                self.coverage.played[action.command] += 1
                self.coverage.went_out += sum(
                    out(now.state) and not out(was.state) for was, now in kept(turn)
                )
                yield turn

    def witnessed(self, count: int) -> Iterator[Move]:
        """Turns that are played for the first who asks, and are the same for whoever asks later."""
        self._witnessed, copy = tee(self._witnessed or self.turns(count))
        return copy

    def any_action(self) -> AnyAction:
        return random_action(self.game, self.campaign.cards()[1], self.random)

    def note(self, action: AnyAction) -> None:
        usual = {each.name: each.default for each in fields_of(type(action))}
        given = {k: v for k, v in to_builtins(action).items() if v not in (usual[k], {}, ())}
        self.record.append(f"{action.command} {json.dumps(given, ensure_ascii=False)}")

    def do(self, action: AnyAction, **how: Any) -> Entry:
        self.note(action)
        return self.campaign.do(action, **how).entry

    def undo(self) -> None:
        self.record.append("undo")
        self.campaign.undo()

    def redo(self) -> None:
        self.record.append("redo")
        self.campaign.redo()

    def _answer(self, prompt: Prompt) -> str:
        confirms = prompt.kind == "confirm"
        answer = "yes" if confirms else str(self.random.randrange(len(prompt.options)))
        self.record.append(f"answer {answer}")
        return answer


def _strict(game: AnyGame) -> AnyGame:
    """A campaign only refuses a state that is not sound, which would pass for an unlucky action."""

    def sound(state: Any, rules: Any) -> bool:
        if not game.sound(state, rules):
            raise Broken(f"`sound` rejects {state}.")
        return True

    return replace(game, sound=sound)


def kept(turn: Move) -> list[tuple[Character[Any], Character[Any]]]:
    """Each character who was neither added nor removed, before and after."""
    after = turn.after.characters
    return [(was, after[id]) for id, was in turn.before.characters.items() if id in after]
