"""Who was hurt by what, and what lasts: for one session, or for one character's life."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from sawbones.campaign.records import Entry, Line
from sawbones.campaign.store import END
from sawbones.core.kept import without_number
from sawbones.core.party import Character
from sawbones.core.status import Fact
from sawbones.errors import NotFound
from sawbones.playing import history
from sawbones.playing.recap_text import Recap, Tale, clipped, few, written
from sawbones.playing.secrets import Mask, Veil
from sawbones.words import count, series

MOST_SESSIONS = 12
"""A life tells so many one by one, and the earlier ones together."""


class _Fortunes:
    """What befell one character. Entries are taken latest first."""

    def __init__(self) -> None:
        self.causes: list[str] = []
        """One for each time that they were hurt; blank if no cause was given."""
        self.worsened = False
        self.lasting: list[Line] = []
        self.end: Line | None = None

    def take(self, entry: Entry, lines: list[Line], harm: bool) -> None:
        trends = {line.trend for line in lines}
        bad = bool(trends & {"worse", "grave"})
        if harm and (bad or "steady" not in trends):  # A game need not tell trends at all.
            self.causes.append(str(entry.input.get("cause") or ""))
        elif entry.kind == "action":
            self.worsened |= "worse" in trends
        self.lasting += [line for line in reversed(lines) if line.trend == "lasting"]
        self.end = self.end or next((e for e in reversed(lines) if e.trend == "grave"), None)

    def __bool__(self) -> bool:
        return bool(self.causes or self.worsened or self.lasting or self.end)

    def hurts(self, name: str, ending: bool = True) -> list[str]:
        causes = Counter(map(clipped, reversed(self.causes)))
        unnamed = causes.pop("", 0)
        named = [cause if n == 1 else f"{cause} ({_times(n)})" for cause, n in causes.items()]
        told = [f"hurt by {series(few(named))}"] if named else []
        if unnamed:
            told.append(f"hurt {_times(unnamed)}{' besides' if named else ''}")
        if self.end:
            return [*told, _deed(self.end, name)] if ending else told or ["got worse"]
        return [*told, "got worse"] if self.worsened else told


def recap(
    store: history.AnyStore,
    character: Character[Any] | None,
    session: int | None,
    secrets: bool,
    veil: Veil | None = None,
    mask: Mask | None = None,
) -> Recap:
    """With a `veil`, what befell those who were hidden at the time is left out too."""
    teller = _Teller(store, secrets, veil, mask or Mask())
    if character and session is None:
        return teller.life(character)
    return teller.session(session, character)


class _Teller:
    def __init__(
        self, store: history.AnyStore, secrets: bool, veil: Veil | None, mask: Mask
    ) -> None:
        self.veil, self.mask = veil, mask
        self.store, self.game, self.secrets = store, store.game, secrets
        self.rules, self.starts = store.rules(), history.session_starts(store)
        # Setting up, before the first new-session, is a session only if someone was hurt in it.
        if not self.starts or any(map(self._is_harm, self._between(0, self.starts[0]))):
            self.starts.insert(0, 0)

    def session(self, number: int | None, only: Character[Any] | None) -> Recap:
        """By default the latest, or the one before if it has only just begun."""
        last = len(self.starts)
        if number and number > last:
            raise NotFound(f"There is no session {number}. The latest is {last}.")
        told = number or last
        fortunes = self._in_session(told)
        if not (number or fortunes) and last > 1:
            told, fortunes = last - 1, self._in_session(last - 1)
        current = told == last or not number
        if only:
            people = [only]
        else:
            known = filter(None, (history.last_known(self.store, id) for id in sorted(fortunes)))
            people = [each for each in known if self.secrets or not each.hidden]
        tales = [
            self._tale(
                each, fortunes[each.id], fortunes[each.id].hurts(each.name, not current), current
            )
            for each in people
            if only or not each.foe
        ]
        foes = "" if only else self._foes([each for each in people if each.foe], fortunes, current)
        return written(f"Session {told}", told, last, tales, foes)

    def life(self, character: Character[Any]) -> Recap:
        last, sessions = len(self.starts), defaultdict[int, list[Entry]](list)
        early = last - MOST_SESSIONS
        for entry in history.standing(history.about(self.store, character.id)):
            sessions[max(bisect_right(self.starts, entry.number), early, 1)].append(entry)
        hurts = []
        for number, entries in sorted(sessions.items()):
            label = f"up to session {number}" if 1 < number == early else f"session {number}"
            if told := self._fortunes(entries)[character.id].hurts(character.name):
                hurts += [f"{label}: {'; '.join(told)}"] if last > 1 else told
        tale = self._tale(character, _Fortunes(), hurts, current=True)
        return written(f"The story of {character.name}", 0, last, [tale], "")

    def _between(self, start: int, end: int) -> Iterator[Entry]:
        return history.standing(takewhile(lambda e: e.number >= start, self.store.entries(end)))

    def _in_session(self, number: int) -> defaultdict[int, _Fortunes]:
        return self._fortunes(self._between(*[*self.starts, END][number - 1 : number + 1]))

    def _is_harm(self, entry: Entry) -> bool:
        return "cause" in entry.input or entry.command == self.game.own_actions[0].command

    def _as_seen(self, entry: Entry) -> Entry:
        return self.mask.over(self.veil.marked(entry) if self.veil else entry)

    def _fortunes(self, entries: Iterable[Entry]) -> defaultdict[int, _Fortunes]:
        found = defaultdict[int, _Fortunes](_Fortunes)
        for entry in map(self._as_seen, entries):
            lines = defaultdict[int, list[Line]](list)
            for line in entry.lines:
                if line.character and not line.secret:
                    lines[line.character].append(line)
            for id, own in lines.items():
                found[id].take(entry, own, self._is_harm(entry))
        return defaultdict(_Fortunes, {id: each for id, each in found.items() if each})

    def _tale(
        self, character: Character[Any], fortunes: _Fortunes, hurts: list[str], current: bool
    ) -> Tale:
        """A card shows today, so an earlier session is told from its own lines."""
        if current:
            status = self.mask.over(self.game.status(character.state, self.rules))
            state = [status.summary, self.game.badge(status).lower()]
            now = ", ".join(dict.fromkeys(filter(None, state)))
            widgets = self.mask.over(self.game.card(character.state, self.rules).widgets)
            facts = (each for each in widgets if isinstance(each, Fact) and each.tone == "lasting")
            lasting = [f"{without_number(fact.label)}: {fact.text}" for fact in facts]
        else:
            now, lasting = "", [_deed(line, character.name) for line in reversed(fortunes.lasting)]
        notes = character.notes if self.secrets else ()
        brief = (tuple(few([clipped(text) for text in texts])) for texts in (lasting, notes))
        return Tale(character.id, character.name, now, tuple(hurts), *brief)

    def _foes(
        self, foes: list[Character[Any]], fortunes: dict[int, _Fortunes], current: bool
    ) -> str:
        """`Rat (12) and Owl: 9 down, 4 hurt`."""
        if not foes:
            return ""
        kinds = Counter(without_number(each.name) for each in foes)
        names = few([name if n == 1 else f"{name} ({n})" for name, n in kinds.items()])
        down = sum(
            self.game.out(each.state) if current else bool(fortunes[each.id].end) for each in foes
        )
        ends = {"down": down, "hurt": len(foes) - down}
        return f"{series(names)}: {', '.join(f'{n} {end}' for end, n in ends.items() if n)}"


def _deed(line: Line, name: str) -> str:
    """A line less its subject, to stand after the name."""
    return line.text.removeprefix(f"{name} ").removesuffix(".")


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or count(number, "time")
