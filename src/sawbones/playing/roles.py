"""Acting and looking as the GM, a player or an onlooker. The server's callers are these too."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from sawbones.campaign import journal
from sawbones.campaign.journal import Attempt
from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Entry, Reversal
from sawbones.campaign.script import Rolls, Script, script_of
from sawbones.campaign.store import END
from sawbones.catalog.declarations import Declaration, declaration
from sawbones.core.action import Action
from sawbones.core.party import Character
from sawbones.core.status import Status
from sawbones.errors import Forbidden, NotFound, Stale, Unconfirmed
from sawbones.inputs.fields import fields_of
from sawbones.inputs.reading import (
    as_given,
    as_mapping,
    expect,
    flag,
    one_or_more,
    read,
    texts_in,
    whole_number,
)
from sawbones.playing import history, typed
from sawbones.playing.reader import Reader
from sawbones.playing.recap import recap
from sawbones.playing.recap_text import Recap
from sawbones.playing.reports import Outturn, Overview, Report, Terms
from sawbones.playing.screen import Screen, Shown, Standing, shown
from sawbones.playing.secrets import Mask, mask_of, veil_of
from sawbones.playing.story import Story
from sawbones.playing.views import GM, ONLOOKER, Dialogue, Sight, Turn, may_play
from sawbones.probability.answer import Comparison
from sawbones.words import unknown

if TYPE_CHECKING:
    from sawbones.engine.budget import Progress

ONLY_THE_GM = "Only the GM can do that."
ONLY_THEIR_OWN = "A player reaches only their own character."
AWAY = "Your character is not at the table just now."


class Role:
    """A campaign as one person has it. `Campaign.as_gm`, `as_player` and `as_onlooker` make one.

    A player sees and acts for their own character alone. An onlooker sees what may be said to the
    whole table, and changes nothing. A role keeps no state, so it is never out of date.
    """

    def __init__(self, screen: Screen, player: int) -> None:
        self._screen, self._player = screen, player
        self._store, self._transaction = screen._store, screen._database.transaction
        self._seen = screen if player == GM else screen.narrowed(self._in_sight)
        """In it there is nobody else, so that no refusal or completion can name them."""

    def act(
        self,
        action: Action[Any, Any] | str,
        fields: Mapping[str, object] | None = None,
        *,
        dice: Rolls = (),
        choose: Rolls = (),
        yes: bool = False,
        real_dice: bool = False,
        ask: bool = True,
        request: str | None = None,
    ) -> Turn:
        """Play an action, a typed line, or a command with its `fields`.

        If it has a question, it waits in the campaign with the dice that it has rolled. Without
        `ask`, a choice takes its first option instead. The rest are as for `Campaign.do`.
        """
        expect(action, (Action, str), "The action", "an action or a line of text")
        script = script_of(dice, choose, yes, flag(ask, "ask"), real_dice)
        request = self._own_id(request)
        if fields is not None:
            action = self._from_fields(str(expect(action, str, "With fields, the action")), fields)
        elif isinstance(action, str):
            self._check_at_table()
            reader = self._reader()
            command, words = reader.command_in(action)
            if command in typed.LOOKS:
                return Turn(
                    True, look=typed.look(reader, command, words, lambda n: self._find(n).id)
                )
            if command not in reader.game.actions:
                self._check_gm()
            if kind := typed.REVERSALS.get(command):
                return self._reverse(kind, " ".join(words) or 1, request, None)
            if command in typed.KEEPING:
                return Turn(True, look=typed.keep(reader, command, words))
            self._check_may_play(reader.game.actions[command])
            action, script = typed.attempted(reader, command, words, script)
        script = replace(script, interactive=script.interactive or script.real_dice)
        return self._turn(self._begin(action, script, request))

    def answer(
        self, dialogue: str, step: int, reply: str | int = "", *, roll_the_rest: bool = False
    ) -> Turn:
        """Answer the question at `step`. The same answer twice counts once."""
        expect(dialogue, str, "A dialogue's id")
        step, reply = whole_number(step, "The step"), str(expect(reply, (str, int), "A reply"))
        self._check_takes_part()
        rest = flag(roll_the_rest, "roll_the_rest")
        return self._turn(self._screen.answer(dialogue, step, reply, self._player, rest))

    def cancel(self, dialogue: str) -> None:
        """Withdraw an action that is waiting. A player can withdraw only their own."""
        if self._player == ONLOOKER:
            raise Forbidden(ONLY_THE_GM)
        self._screen.cancel(expect(dialogue, str, "A dialogue's id"), self._player)

    def dialogues(self) -> list[Dialogue]:
        """The open questions. An onlooker has those that some player may answer."""
        with self._transaction():
            waiting, _ = self._screen.waiting()
            return self._sight(waiting).dialogues(waiting)

    def dropped(self) -> str:
        """What this person should be told of waiting actions that have lately come to nothing."""
        with self._transaction():
            _, dropped = self._screen.waiting()
            return self._sight().dropped(dropped) if dropped else ""

    def undo(
        self, times: int = 1, *, request: str | None = None, revision: int | None = None
    ) -> Turn:
        """For the GM. It is as `Campaign.undo`."""
        return self._reverse("undo", times, request, revision)

    def redo(
        self, times: int = 1, *, request: str | None = None, revision: int | None = None
    ) -> Turn:
        """For the GM. It is as `Campaign.redo`."""
        return self._reverse("redo", times, request, revision)

    def retell(self, turn: Turn | Report[Any]) -> Turn:
        """Another's turn as this person may see it. It may have no lines."""
        expect(turn, (Turn, Report), "What is retold")
        if isinstance(turn, Report):
            return self._turn(turn)
        if turn.look:
            with self._transaction():
                private = turn.look.command in typed.KEEPING and self._player != GM
                unseen = turn.look.character and not self._sight().sees(turn.look.character)
            return Turn(True) if private or unseen else turn
        return self._turn(turn.report or self._standing(turn))

    def characters(self) -> list[Shown]:
        """Everyone in sight, in the order in which they joined."""
        return self._cards(None)

    def card(self, name: str | int) -> Shown:
        return self._cards(expect(name, (str, int), "A character", "a name or an id"))[0]

    def overview(self) -> Overview[Status]:
        overview = self._seen.overview()
        with self._transaction():
            sight = self._sight()
        seen = (sight.status(each) for each in overview.characters if sight.sees(each.id))
        return replace(overview, characters=tuple(seen))

    def log(
        self,
        last: int | None = None,
        *,
        name: str | int | None = None,
        before: int = END,
        after: int = 0,
    ) -> list[Entry]:
        """As `Campaign.log`. Only the GM has an entry's `input`, or one that was taken back."""
        if self._player == GM:
            return self._screen.log(last, name=name, before=before, after=after)
        last, before, after = history.page(last, before, after)
        with self._transaction():
            store, sight = self._store, self._sight()
            if name is not None:
                entries = history.about(store, self._find(name).id, before)
            elif self._player == ONLOOKER:
                entries = store.entries(before)
            else:
                entries = store.entries_about(self._player, before)
            recent = takewhile(lambda entry: entry.number > after, entries)
            told = (sight.entry(e, store.entry) for e in recent if not (e.undone or e.struck))
            return list(islice((entry for entry in told if entry.lines), last))[::-1]

    def recap(
        self, name: str | int | None = None, *, session: int | None = None, secrets: bool = False
    ) -> Recap:
        """As `Campaign.recap`. A player's is of their own character; `secrets` is for the GM."""
        if self._player == GM:
            return self._screen.recap(name, session=session, secrets=secrets)
        if secrets:
            raise Forbidden(ONLY_THE_GM)
        session = None if session is None else whole_number(session, "The session", 1)
        with self._transaction():
            sight, onlooker = self._sight(), self._player == ONLOOKER
            name = self._player if name is None and not onlooker else name
            character = None if name is None else self._find(name)
            veil = sight.veil if onlooker else None
            return recap(self._store, character, session, False, veil, sight.mask)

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
        """As `Campaign.forecast`. A group holds only those in sight."""
        with self._transaction():
            mask = self._sight().mask
            if self._player not in (GM, ONLOOKER):
                names = one_or_more(name, (str, int), "A character")
                name = [self._find(each).id for each in names][:1]
        return mask.over(
            self._seen.forecast(
                name,
                play=play,
                measure=measure,
                rules=rules,
                only=only,
                simulate=simulate,
                seed=seed,
                progress=progress,
            )
        )

    def complete(self, line: str) -> list[str]:
        """What the last word of a half-typed line could become."""
        found = self._reader().complete(expect(line, str, "The line"))
        with self._transaction():
            return self._sight().mask.over(found)

    def declaration(self) -> Declaration:
        """The game as it now is, with the actions that this person may play."""
        game = self._screen.game
        whole = declaration(game)
        own = (form for form in whole.actions if may_play(self._player, game.actions[form.command]))
        return replace(whole, actions=tuple(own))

    def _story(self, before: int = END, after: int = 0) -> Story:
        """A stretch of a player's own story, as their page has it."""
        with self._transaction():
            sight = self._sight()
            if not sight.sees(self._player) or self._player == GM:
                raise NotFound(
                    "This is for a player whose character is at the table. The GM has the log."
                )
            return sight.story(self._screen.story(self._player, before, after))

    def _from_fields(self, command: str, fields: Mapping[str, object]) -> Action[Any, Any]:
        actions = self._screen.game.actions
        if command not in actions:
            self._check_gm()
            raise unknown(command, actions, "action")
        self._check_may_play(actions[command])
        return read(actions[command], as_given(fields, "The request"))

    def _begin(self, action: Action[Any, Any], script: Script, request: str | None) -> Standing:
        if self._player == GM:
            return self._screen.begin(Attempt(action, script, request))
        self._check_may_play(type(action))
        with self._transaction():
            action = self._screen._checked(action)
            script = replace(script, yes=False, cast=self._cast(action))
        try:
            return self._screen.begin(Attempt(action, script, request), self._player)
        except Unconfirmed:  # The warning may be about anyone.
            raise Unconfirmed("The GM must agree to that first. Ask them to do it.") from None

    def _cast(self, action: Action[Any, Any]) -> dict[str, int]:
        """Whom a player's action names. It is settled now, so that play looks nobody up."""
        self._check_at_table()
        given, visible = as_mapping(action), self._screen.narrowed(_visible)
        if not (own := list(texts_in(given.get("who")))):
            raise Forbidden(ONLY_THEIR_OWN)
        cast = {name.casefold(): self._find(name).id for name in own}
        for field in fields_of(type(action)):
            if field.offer == "characters":
                names = filter(None, texts_in(given[field.name]))
                cast |= {name.casefold(): visible.identify(name).id for name in names}
        return cast

    def _reverse(
        self, kind: Reversal, times: int | str, request: str | None, revision: int | None
    ) -> Turn:
        self._check_gm()
        return self._turn(self._screen.reverse(kind, times, request, revision))

    def _standing(self, turn: Turn) -> Standing:
        """What a turn was made of, which may be more than its first reader saw."""
        if turn.waiting and self._player == GM:
            return self._screen.look_in_on(turn.waiting)
        with self._transaction():
            number = turn.entry
            if turn.waiting:
                pending = self._screen._desk.find(turn.waiting, GM)
                if pending.state == "open":
                    return pending
                if pending.state != "done":
                    raise Stale("That question is no longer open. Nothing was done.")
                number = pending.entry
            if not 0 < number <= self._store.marks().number:
                return Report(Entry(0, "action", "", {}, turn.lines), 0, ())
            outturn = Outturn.of(
                self._store, journal.recalled(self._store, self._store.record(number))
            )
        return outturn.report()

    def _turn(self, outcome: Standing) -> Turn:
        with self._transaction():
            if isinstance(outcome, Pending):
                return self._sight([outcome]).turn(outcome, self._store.entry)
            return self._sight(since=outcome.entry.number).turn(outcome, self._store.entry)

    def _cards(self, name: str | int | None) -> list[Shown]:
        with self._transaction():
            terms, sight = Terms.now(self._store), self._sight()
            characters = self._seen.everyone() if name is None else [self._find(name)]
        cards = (sight.character(terms.game, shown(terms, each)) for each in characters)
        return list(filter(None, cards))

    def _sight(self, waiting: Iterable[Pending] = (), since: int = 0) -> Sight:
        """Callers hold a transaction. The GM's need only reach back to the entry `since`."""
        gm, asked = self._player == GM, {e.prompt.character for p in waiting for e in p.ahead}
        veil = veil_of(self._store, (since or None) if gm else 0)
        mask = Mask() if gm else mask_of(self._store, veil)
        return Sight(self._player, veil, mask, self._screen.answerers(asked))

    def _in_sight(self, character: Character[Any]) -> bool:
        return _visible(character) and self._player in (ONLOOKER, character.id)

    def _find(self, name: str | int) -> Character[Any]:
        if self._player in (GM, ONLOOKER):
            return self._seen.identify(name)
        self._check_at_table()
        # A player is told the same of someone else, of someone hidden and of nobody at all.
        with suppress(NotFound):
            if (found := self._screen.narrowed(_visible).identify(name)).id == self._player:
                return found
        raise Forbidden(ONLY_THEIR_OWN)

    def _reader(self) -> Reader:
        actions = self._screen.game.actions

        def allows(command: str) -> bool:
            if command in actions:
                return may_play(self._player, actions[command])
            return self._player == GM or command in typed.LOOKS

        in_sight = None if self._player == GM else Reader(self._screen.narrowed(_visible)).knows
        return Reader(self._seen, typed.COMMANDS, allows, in_sight)

    def _own_id(self, request: str | None) -> str | None:
        """Each player has ids of their own, so that none can fetch another's result."""
        request = journal.request_id(request)
        return f"{self._player}:{request}" if request and self._player != GM else request

    def _check_gm(self) -> None:
        if self._player != GM:
            raise Forbidden(ONLY_THE_GM)

    def _check_may_play(self, action: type[Action[Any, Any]]) -> None:
        if not may_play(self._player, action):
            raise Forbidden(
                "An onlooker can only look." if self._player == ONLOOKER else ONLY_THE_GM
            )

    def _check_takes_part(self) -> None:
        if self._player == ONLOOKER:
            raise Forbidden("An onlooker can only look.")
        self._check_at_table()

    def _check_at_table(self) -> None:
        if self._player not in (GM, ONLOOKER) and not self._seen.everyone():
            raise NotFound(AWAY)


def _visible(character: Character[Any]) -> bool:
    return not character.hidden
