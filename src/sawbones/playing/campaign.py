"""A campaign, in memory or in a file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign import transfer
from sawbones.campaign.database import Database
from sawbones.campaign.dealer import Dealer, Prompt
from sawbones.campaign.desk import Desk
from sawbones.campaign.journal import Attempt, Done, party_for
from sawbones.campaign.records import Entry, Reversal
from sawbones.campaign.script import Script, typed_choices, typed_dice
from sawbones.campaign.store import END, Store, copied_game
from sawbones.catalog.games import AnyGame, find_game
from sawbones.compiler import compile_game
from sawbones.core.action import Action
from sawbones.core.game import Game
from sawbones.core.party import Character, Party, called
from sawbones.core.status import Status
from sawbones.errors import Refusal, Stale, refusal_of
from sawbones.inputs.reading import as_mapping, read, whole_number
from sawbones.playing import history
from sawbones.playing.characters import status_of
from sawbones.probability.answer import Comparison
from sawbones.words import series

if TYPE_CHECKING:
    from sawbones.catalog.bringing import Brought
    from sawbones.engine.budget import Progress
    from sawbones.playing.keeping import Keeping
    from sawbones.playing.recap_text import Recap
    from sawbones.playing.revising import Reviser

V = TypeVar("V", bound=Status)
W = TypeVar("W", bound=Status)
Where = str | PathLike[str]


class Report(Struct, Generic[V], frozen=True):
    """What an action did."""

    entry: Entry
    clock: int
    characters: tuple[V, ...]
    """Everyone whom it changed, as they are afterwards."""
    result: dict[str, Any] | None = None
    """What an action that asks something, such as `skill`, found."""


class Overview(Struct, Generic[V], frozen=True):
    """The whole campaign as it stands."""

    game: str
    revision: int
    """The number of the latest journal entry."""
    clock: int
    """Seconds since the campaign began."""
    phase: str
    rules: dict[str, str]
    characters: tuple[V, ...]


class Campaign(Generic[V]):
    """One party playing one game. Make one with `new`, `open` or `restore`.

    Every method either does all that it says or raises `Refusal` and changes nothing. Several
    programs may have the same file open; within one, use a `Campaign` from one thread at a time.
    """

    def __init__(self, database: Database, game: AnyGame) -> None:
        self._database = database
        self._store: Store[Any, Any] = Store(database, game, compile_game)
        self._desk = Desk(self._store)

    @property
    def _game(self) -> AnyGame:
        return self._store.game

    @overload
    @staticmethod
    def new(
        game: Game[Any, Any, W],
        path: Where | None = None,
        *,
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
        overwrite: bool = False,
        table: "Brought | None" = None,
    ) -> "Campaign[W]": ...

    @overload
    @staticmethod
    def new(
        game: Where,
        path: Where | None = None,
        *,
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
        overwrite: bool = False,
        table: "Brought | None" = None,
    ) -> "Campaign[Any]": ...

    @staticmethod
    def new(
        game: Where | AnyGame,
        path: Where | None = None,
        *,
        rules: Mapping[str, object] | None = None,
        seed: int | None = None,
        overwrite: bool = False,
        table: "Brought | None" = None,
    ) -> "Campaign[Any]":
        """Start a campaign; with no `path`, in memory. With a `seed`, its dice repeat exactly.

        `game` is an id, a game, or the `Path` of a game file. `table` is the GM's own table of
        injuries, for a game that takes one: a file's path or bytes, or a `RollTable`.
        """
        game = find_game(game)
        if table is not None:
            from sawbones.catalog.bringing import with_table  # slow to import

            game = with_table(game, table)
        campaign: Campaign[Any] = Campaign(Database.blank(), game)
        if seed is not None:
            seed = whole_number(seed, "The seed", 0, limits.SEED)
        campaign._store.begin(game, game.rules(rules), seed)
        return campaign._kept(path, overwrite)

    @staticmethod
    def open(path: Where) -> "Campaign[Any]":
        return Campaign(*opened(Path(path)))

    @staticmethod
    def restore(
        export: bytes, path: Where | None = None, *, overwrite: bool = False
    ) -> "Campaign[Any]":
        """Make a campaign from what `export` returned, history and all."""
        label = transfer.label_of(export)
        game = transfer.game_of(label, compile_game) if label.source else _written(label.game)
        campaign: Campaign[Any] = Campaign(Database.blank(), game)
        with campaign._database.transaction(write=True):
            transfer.restore(campaign._store, label, export)
        return campaign._kept(path, overwrite)

    def do(
        self,
        action: Action[Any, Any],
        *,
        dice: str | Iterable[int | str] = (),
        yes: bool = False,
        ask: Callable[[Prompt], str] | None = None,
        real_dice: bool = False,
        request: str | None = None,
        choose: str | Iterable[int | str] = (),
    ) -> Report[V]:
        """Play one action.

        `dice` answers its first rolls, `choose` its first choices, and `yes` confirms what needs
        it. Other choices go to `ask`, as does each roll if `real_dice`; with nobody to ask, each
        takes its first option. An action repeated with the same `request` id is applied once. If
        the campaign changes while `ask` has a question, so that the question would now differ,
        this raises `Stale`.
        """
        script = Script(typed_dice(dice), yes, bool(ask), bool(ask) and real_dice)
        script = replace(script, choices=typed_choices(choose))
        attempt, answer = Attempt(action, script, request), None
        while True:  # No lock is held while a person thinks.
            with self._database.transaction(write=action.recorded):
                outcome = self._desk.play(self._checked(attempt))
                if answer and outcome.passed_over(answer):
                    raise Stale("Things have changed, and so has that question. Start again.")
                rules = self._store.rules()
            if isinstance(outcome, Done):
                return self._report(rules, outcome)
            assert ask
            answer = outcome.asking.settled_by(ask(outcome.asking.prompt))
            attempt = outcome.attempt.given(answer)

    def revise(
        self,
        game: Where | AnyGame | None = None,
        *,
        table: "Brought | None" = None,
        yes: bool = False,
        ask: Callable[[Prompt], str] | None = None,
        request: str | None = None,
    ) -> Report[V]:
        """Move a campaign of a game file to another version of it, or to another `table`.

        With neither, to the version that comes with this Sawbones. Values, house rules and the
        table are carried over by name. `ask` is shown what would change, unless `yes` agrees
        unseen; with neither, the refusal says what would. One `undo` takes it back.
        """
        reviser, agreed = self._reviser(game, table), None
        while True:  # No lock is held while a person thinks.
            with self._database.transaction(write=True):
                done, rules = reviser().carry_out(request, yes, agreed), self._store.rules()
            if isinstance(done, Done):
                return self._report(rules, done)
            agreed = done.put_to(ask)

    def undo(self, times: int = 1) -> Report[V]:
        """Take back the latest action, or several, with all that they caused."""
        return self._reverse("undo", times)

    def redo(self, times: int = 1) -> Report[V]:
        """Put back the latest action that was undone, with the same dice."""
        return self._reverse("redo", times)

    def status(self, name: str) -> V:
        with self._database.transaction():
            return self._status(self._find(name), self._store.rules())

    def overview(self) -> Overview[V]:
        with self._database.transaction():
            store = self._store
            moment, rules, everyone = store.moment(), store.rules(), store.everyone()
            revision = store.marks().number
        characters = tuple(self._status(each, rules, moment.clock) for each in everyone)
        return Overview(
            self._game.id, revision, moment.clock, moment.phase, rules.switches(), characters
        )

    def log(
        self, last: int | None = None, *, name: str | None = None, before: int = END
    ) -> list[Entry]:
        """The journal, or its `last` entries `before` a number, oldest first.

        With a `name`, only those that concern that character, less other people's lines.
        """
        return self._log(last, before, name)

    def recap(
        self, name: str | None = None, *, session: int | None = None, secrets: bool = False
    ) -> "Recap":
        """Who was hurt by what, and what lasts: in a session, or with only a `name`, in a life.

        Notes, and hidden characters who are not named, are left out unless `secrets`.
        """
        from sawbones.playing.recap import recap  # kept out of start-up

        session = None if session is None else whole_number(session, "The session", 1)
        with self._database.transaction():
            character = None if name is None else history.remembered(self._store, name)
            return recap(self._store, character, session, secrets)

    def kept(self, folder: Where | None = None) -> "Keeping":
        """This game's kept creatures and parties; by default, those beside the campaign's file."""
        from sawbones.playing.keeping import FOLDER, Keeping  # kept out of start-up

        if folder is None:
            if self._database.path is None:
                raise Refusal("A campaign in memory has no folder. Say where they are kept.")
            folder = self._database.path.parent / FOLDER
        return Keeping(self._store, Path(folder))

    def forecast(
        self,
        name: str | Sequence[str],
        *,
        play: Sequence[str] = (),
        measure: Sequence[str] = (),
        rules: Mapping[str, object] | None = None,
        only: Iterable[str] | None = None,
        simulate: int | None = None,
        seed: int | None = None,
        progress: "Progress | None" = None,
    ) -> Comparison:
        """The odds from here, for each thing that could be done, or for `play`.

        `name` may be several names, or a group such as `party`. `rules` are house rules to
        forecast under, and change nothing in the campaign. The rest are as for `odds`.
        """
        from sawbones.asking.cases import parts_of  # kept out of start-up
        from sawbones.asking.forecasts import Forecaster

        names = [name] if isinstance(name, str) else list(name)
        with self._database.transaction():
            party, game = self._party(), self.design()
            characters = party.find_all(names)
        if not characters:
            raise Refusal("Name a character, or a group such as party.")
        alone = len(names) == 1 and names[0].casefold() in party.cast
        forecaster = Forecaster(
            game=game,
            phase=party.phase,
            play=[play] if isinstance(play, str) else play,
            measure=measure,
            changes=rules or {},
            parts=parts_of(only),
            simulate=simulate,
            seed=seed,
        )
        return forecaster.forecast(characters, progress, "" if alone else series(names))

    def design(self) -> AnyGame:
        """The game with this campaign's tables and house rules, for `odds` or `Campaign.new`."""
        with self._database.transaction():
            return replace(self._game, designed=self._store.rules())

    def export(self) -> bytes:
        """Everything but players' keys, as JSON."""
        with self._database.transaction():
            return transfer.export(self._store)

    def close(self) -> None:
        """Let go of the file. Every action is already saved."""
        self._database.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _kept(self, path: Where | None, overwrite: bool) -> "Campaign[V]":
        if path is None:
            return self
        with self:
            self._database.save_as(Path(path), overwrite)
        return Campaign(Database.open(Path(path)), self._game)

    def _checked(self, attempt: Attempt[Any, Any]) -> Attempt[Any, Any]:
        """An action of an earlier version of the game will do, if this one can read it."""
        action, game = attempt.action, self._game
        own = game.actions.get(action.command)
        known = (each.actions.get(action.command) for each in self._store.versions.values())
        if not any(kind and issubclass(kind, type(action)) for kind in known):
            version = "game or version" if game.source else "game"
            raise Refusal(f"That {action.command} belongs to another {version} than {game.id}.")
        if not own:
            raise Stale(f"The game has been revised, and no longer has {action.command}.")
        # Building a struct checks nothing, so a program's action is read like anyone's input.
        return replace(attempt, action=read(own, as_mapping(action)))

    def _reviser(
        self, game: Where | AnyGame | None, table: "Brought | None"
    ) -> "Callable[[], Reviser]":
        """Files are read now, so that it can be made in a transaction."""
        from sawbones.catalog.bringing import table_in  # kept out of start-up
        from sawbones.playing.revising import Reviser

        new = None if game is None else find_game(game)
        return partial(Reviser, self._desk, new, None if table is None else table_in(table))

    def _reverse(
        self,
        kind: Reversal,
        times: int | str,
        request: str | None = None,
        revision: int | None = None,
    ) -> Report[V]:
        number = whole_number(times, f"The number to {kind}", 1, limits.UNDOS)
        with self._database.transaction(write=True):
            done = self._desk.reverse(kind, number, request, revision)
            rules = self._store.rules()
        return self._report(rules, done)

    def _report(self, rules: Any, done: Done[Any, Any]) -> Report[V]:
        after = done.after  # A repeated request may be from before the game was revised.
        game, rules = self._store.game_at(after), after.rules or rules
        present = filter(None, after.characters.values())
        changed = tuple(cast(V, status_of(game, each, rules, after.clock)) for each in present)
        return Report(done.record.entry, after.clock, changed, done.result)

    def _log(self, last: int | None, before: int, name: str | None = None) -> list[Entry]:
        last = None if last is None else whole_number(last, "The number of entries", 0, END)
        with self._database.transaction():
            if name is None:
                entries = self._store.entries(before)
            else:
                character = history.remembered(self._store, name)
                entries = history.about(self._store, character.id, before)
            return list(islice(entries, last))[::-1]

    def _status(self, character: Character[Any], rules: Any, clock: int | None = None) -> V:
        if clock is None and character.note_ends:
            with self._database.transaction():
                clock = self._store.moment().clock
        return cast(V, status_of(self._game, character, rules, clock or 0))

    def _party(self) -> Party[Any, Any]:
        """For finding whom names and groups mean. Nothing is played on it."""
        return party_for(self._store, Dealer(Script(), 0, 0, 0))

    def _find(self, name: str) -> Character[Any]:
        return called(self._store, name)


def opened(path: Path, patience: float | None = None) -> tuple[Database, AnyGame]:
    database = Database.open(path, patience)
    try:
        return database, _played_in(database)
    except Refusal:
        database.connection.close()  # Windows cannot replace a file that is open.
        raise


def game_in(path: Path, patience: float | None = None) -> AnyGame:
    """The game that a file plays. The file is left as it is, whatever its format."""
    database = Database.open(path, patience, upgrade=False)
    with closing(database.connection):
        return _played_in(database)


def _played_in(database: Database) -> AnyGame:
    with database.transaction():
        id, source = database.game()
        return copied_game(source, compile_game) if source else _written(id)


def _written(id: str) -> AnyGame:
    """A game that is written in Python. One that is a file is only ever read from the copy."""
    if (game := find_game(id)).source:
        raise refusal_of(
            "unavailable", f"That campaign has lost its copy of {game.title}. Go back to a backup."
        )
    return game
