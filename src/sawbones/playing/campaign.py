"""A campaign, in memory or in a file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice, takewhile
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

from msgspec.structs import replace

from sawbones import limits
from sawbones.campaign import transfer
from sawbones.campaign.database import Database
from sawbones.campaign.dealer import Dealer, Prompt
from sawbones.campaign.desk import Desk
from sawbones.campaign.journal import Attempt, Done, party_for, request_id
from sawbones.campaign.records import Entry, Reversal
from sawbones.campaign.script import Rolls, Script, script_of
from sawbones.campaign.store import END, Compiler, Store, copied_game
from sawbones.catalog.games import AnyGame, find_game
from sawbones.compiler import compile_game
from sawbones.core.action import Action
from sawbones.core.game import Game
from sawbones.core.party import Character, Party, Roster, called
from sawbones.core.status import Status
from sawbones.errors import Refusal, Stale, WrongType, refusal_of
from sawbones.inputs.reading import (
    as_given,
    as_mapping,
    expect,
    flag,
    one_or_more,
    read,
    whole_number,
)
from sawbones.playing import history
from sawbones.playing.reports import Outturn, Overview, Report, Terms
from sawbones.playing.secrets import veil_of
from sawbones.probability.answer import Comparison
from sawbones.words import by_id, series

if TYPE_CHECKING:
    from sawbones.catalog.bringing import Brought
    from sawbones.engine.budget import Progress
    from sawbones.playing.keeping import Keeping
    from sawbones.playing.recap_text import Recap
    from sawbones.playing.revising import Reviser
    from sawbones.playing.roles import Role

V = TypeVar("V", bound=Status)
W = TypeVar("W", bound=Status)
Where = str | PathLike[str]


class Campaign(Generic[V]):
    """One party playing one game. Make one with `new`, `open` or `restore`.

    Every method either does all that it says or raises `Refusal` and changes nothing. Any thread
    may use it, several at once, and several programs may have the same file open. Wherever a
    character is named, their id will do: as an `int`, or in text as `id:3`.
    """

    def __init__(self, database: Database, game: AnyGame) -> None:
        self._database = database
        self._store: Store[Any, Any] = Store(database, game, compile_game)
        self._desk = Desk(self._store)
        self._kept_in: Where | None = None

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
        campaign._store.begin(game, game.rules(rules and as_given(rules, "rules")), seed)
        return campaign._kept(path, overwrite)

    @staticmethod
    def open(path: Where) -> "Campaign[Any]":
        return Campaign(*opened(_path(path)))

    @staticmethod
    def restore(
        export: bytes, path: Where | None = None, *, overwrite: bool = False
    ) -> "Campaign[Any]":
        """Make a campaign from what `export` returned, history and all."""
        label = transfer.label_of(expect(export, (bytes, bytearray), "An export"))
        game = transfer.game_of(label, compile_game) if label.source else _written(label.game)
        campaign: Campaign[Any] = Campaign(Database.blank(), game)
        with campaign._database.transaction(write=True):
            transfer.restore(campaign._store, label, export)
        return campaign._kept(path, overwrite)

    def stamp(self, entry: int) -> str | None:
        """What tells this entry from one with its number in any other campaign, or in an import.

        Keep it beside a character's id, to know later that the file has not been replaced.
        """
        with self._database.transaction():
            found = self._store.stamp(whole_number(entry, "The entry", 0, END))
        return None if found is None else str(found)

    def as_gm(self, *, kept: Where | None = None) -> "Role":
        """`kept` is the folder for typed lines that keep creatures and add them again."""
        return self._role(0, None if kept is None else _path(kept))

    def as_player(self, name: str | int) -> "Role":
        """The player of one character. An id will do while they are out of the campaign too."""
        if type(name) is not int or name < 1:
            with self._database.transaction():
                name = self._find(name).id
        return self._role(name)

    def as_onlooker(self) -> "Role":
        """Someone who hears all that is said to the whole table, and nothing else."""
        return self._role(-1)

    def do(
        self,
        action: Action[Any, Any] | str,
        *,
        dice: Rolls = (),
        yes: bool = False,
        ask: Callable[[Prompt], str] | None = None,
        real_dice: bool = False,
        request: str | None = None,
        choose: Rolls = (),
    ) -> Report[V]:
        """Play one action, which may be a line of text such as `hit Roo 3`.

        `dice` answers its first rolls, `choose` its first choices, and `yes` confirms what needs
        it. Other choices go to `ask`, as does each roll if `real_dice`; with nobody to ask, each
        takes its first option. An action repeated with the same `request` id is applied once. If
        the campaign changes while `ask` has a question, so that the question would now differ,
        this raises `Stale`.
        """
        script = script_of(dice, choose, yes, bool(_asker(ask)), real_dice)
        expect(action, (Action, str), "The action", "an action or a line of text")
        if isinstance(action, str):
            action, script = self._typed(action, script)
        attempt, answer = Attempt(action, script, request_id(request)), None
        while True:  # No lock is held while a person thinks.
            with self._database.transaction(write=action.recorded):
                outcome = self._desk.play(replace(attempt, action=self._checked(action)))
                if answer and outcome.passed_over(answer):
                    raise Stale("Things have changed, and so has that question. Start again.")
                if isinstance(outcome, Done):
                    outturn = Outturn.of(self._store, outcome)
                    break
                prompt = outcome.asking.prompt
                prompt = veil_of(self._store, None, over=prompt.story).marked_prompt(prompt)
            assert ask
            answer = outcome.asking.settled_by(ask(prompt))
            attempt = outcome.attempt.given(answer)
        return outturn.report()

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
        request, yes, ask = request_id(request), flag(yes, "yes"), _asker(ask)
        while True:  # No lock is held while a person thinks.
            with self._database.transaction(write=True):
                done = reviser().carry_out(request, yes, agreed)
                if isinstance(done, Done):
                    outturn = Outturn.of(self._store, done)
                    break
            agreed = done.put_to(ask)
        return outturn.report()

    def undo(
        self, times: int = 1, *, request: str | None = None, revision: int | None = None
    ) -> Report[V]:
        """Take back the latest action, or several, with all that they caused.

        A repeated `request` id applies once. With a `revision`, it raises `Stale` unless that is
        still the latest entry.
        """
        return self._reverse("undo", times, request, revision)

    def redo(
        self, times: int = 1, *, request: str | None = None, revision: int | None = None
    ) -> Report[V]:
        """Put back the latest action that was undone, with the same dice."""
        return self._reverse("redo", times, request, revision)

    def status(self, name: str | int) -> V:
        with self._database.transaction():
            character, terms = self._find(name), Terms.now(self._store)
        return cast(V, terms.status(character))

    def overview(self) -> Overview[V]:
        with self._database.transaction():
            terms, everyone = Terms.now(self._store), self._roster().everyone()
            revision, phase = self._store.marks().number, self._store.moment().phase
        rules, characters = terms.rules.switches(), tuple(map(terms.status, everyone))
        return Overview(terms.game.id, revision, terms.clock, phase, rules, characters)

    def log(
        self,
        last: int | None = None,
        *,
        name: str | int | None = None,
        before: int = END,
        after: int = 0,
    ) -> list[Entry]:
        """The journal `after` one entry and `before` another, or the `last` of it; oldest first.

        With a `name`, only those that concern that character, less other people's lines.
        """
        last, before, after = history.page(last, before, after)
        with self._database.transaction():
            if name is None:
                entries = self._store.entries(before)
            else:
                character = history.remembered(self._store, name)
                entries = history.about(self._store, character.id, before)
            found = list(islice(takewhile(lambda entry: entry.number > after, entries), last))[::-1]
            return list(map(veil_of(self._store, found[0].number if found else None).marked, found))

    def recap(
        self, name: str | int | None = None, *, session: int | None = None, secrets: bool = False
    ) -> "Recap":
        """Who was hurt by what, and what lasts: in a session, or with only a `name`, in a life.

        Notes, and hidden characters who are not named, are left out unless `secrets`.
        """
        from sawbones.playing.recap import recap  # kept out of start-up

        session = None if session is None else whole_number(session, "The session", 1)
        with self._database.transaction():
            character = None if name is None else history.remembered(self._store, name)
            return recap(self._store, character, session, flag(secrets, "secrets"))

    def kept(self, folder: Where | None = None) -> "Keeping":
        """This game's kept creatures and parties; by default, those beside the campaign's file."""
        from sawbones.playing.keeping import FOLDER, Keeping  # kept out of start-up

        folder = self._kept_in if folder is None else folder
        if folder is None:
            if self._database.path is None:
                raise Refusal("A campaign in memory has no folder. Say where they are kept.")
            folder = self._database.path.parent / FOLDER
        return Keeping(self._store, _path(folder))

    def forecast(
        self,
        name: str | int | Sequence[str | int],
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

        names = list(map(by_id, one_or_more(name, (str, int), "A character")))
        if progress is not None and not callable(progress):
            raise WrongType("progress must be a function.")
        with self._database.transaction():
            party, game = self._party(), self.design()
            characters = party.find_all(names)
        if not characters:
            raise Refusal("Name a character, or a group such as party.")
        alone = len(names) == 1 and names[0].casefold() in party.cast
        forecaster = Forecaster(
            game=game,
            phase=party.phase,
            play=one_or_more(play or (), (str,), "Each of play"),
            measure=one_or_more(measure or (), (str,), "Each of measure"),
            changes=as_given(rules or {}, "rules"),
            parts=parts_of(only),
            simulate=simulate,
            seed=seed,
        )
        known = {by_id(each.id): each.name for each in characters}
        group = "" if alone else series(known.get(each, each) for each in names)
        return forecaster.forecast(characters, progress, group)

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
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _kept(self, path: Where | None, overwrite: bool) -> "Campaign[V]":
        if path is None:
            return self
        with self:
            self._database.save_as(_path(path), flag(overwrite, "overwrite"))
        return Campaign(Database.open(Path(path)), self._game)

    def _role(self, player: int, kept: Path | None = None) -> "Role":
        from sawbones.playing.roles import Role  # kept out of start-up
        from sawbones.playing.screen import Screen

        screen = Screen.of(self)
        screen._kept_in = kept
        return Role(screen, player)

    def _typed(self, line: str, script: Script) -> tuple[Action[Any, Any], Script]:
        from sawbones.playing import typed  # kept out of start-up
        from sawbones.playing.reader import Reader
        from sawbones.playing.screen import Screen

        reader = Reader(Screen.of(self), typed.COMMANDS)
        command, words = reader.command_in(line)
        if command not in reader.game.actions:
            raise Refusal(f"{command} is no action. Call its method, or use as_gm().act.")
        return typed.attempted(reader, command, words, script)

    def _checked(self, action: Action[Any, Any]) -> Action[Any, Any]:
        """An action of an earlier version of the game will do, if this one can read it."""
        game = self._game
        own = game.actions.get(action.command)
        known = (each.actions.get(action.command) for each in self._store.versions.values())
        if not any(kind and issubclass(kind, type(action)) for kind in known):
            version = "game or version" if game.source else "game"
            raise Refusal(f"That {action.command} belongs to another {version} than {game.id}.")
        if not own:
            raise Stale(f"The game has been revised, and no longer has {action.command}.")
        # Building a struct checks nothing, so a program's action is read like anyone's input.
        return read(own, as_mapping(action))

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
        seen = None if revision is None else whole_number(revision, "The revision", 0, END)
        with self._database.transaction(write=True):
            done = self._desk.reverse(kind, number, request_id(request), seen)
            outturn = Outturn.of(self._store, done)
        return outturn.report()

    def _roster(self) -> Roster[Any]:
        """Those who can be named. Callers hold a transaction."""
        return self._store

    def _party(self) -> Party[Any, Any]:
        """For finding whom names and groups mean. Nothing is played on it."""
        party = party_for(self._store, Dealer(Script(), 0, 0, 0))
        party.roster = self._roster()
        return party

    def _find(self, name: str | int) -> Character[Any]:
        return called(self._roster(), name)


def _path(given: Where) -> Path:
    return Path(expect(given, (str, PathLike), "A path"))


def _asker(ask: Callable[[Prompt], str] | None) -> Callable[[Prompt], str] | None:
    if ask and not callable(ask):
        raise WrongType("ask must be a function, which is given each question and returns a reply.")
    return ask


def opened(
    path: Path, patience: float | None = None, compiler: Compiler = compile_game
) -> tuple[Database, AnyGame]:
    database = Database.open(path, patience)
    try:
        return database, _played_in(database, compiler)
    except Refusal:
        database.connection.close()  # Windows cannot replace a file that is open.
        raise


def game_in(path: Path, patience: float | None = None) -> AnyGame:
    """The game that a file plays. The file is left as it is, whatever its format."""
    database = Database.open(path, patience, upgrade=False)
    with closing(database.connection):
        return _played_in(database)


def _played_in(database: Database, compiler: Compiler = compile_game) -> AnyGame:
    with database.transaction():
        id, source = database.game()
        return copied_game(source, compiler) if source else _written(id)


def _written(id: str) -> AnyGame:
    """A game that is written in Python. One that is a file is only ever read from the copy."""
    if (game := find_game(id)).source:
        raise refusal_of(
            "unavailable", f"That campaign has lost its copy of {game.title}. Go back to a backup."
        )
    return game
