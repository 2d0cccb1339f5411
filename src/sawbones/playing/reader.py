"""Reading and completing typed lines against the characters of one campaign."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from sawbones.commands import line
from sawbones.commands.how import How
from sawbones.core import naming
from sawbones.core.action import Action
from sawbones.core.party import Character
from sawbones.errors import Refusal
from sawbones.inputs.fields import Field, fields_of
from sawbones.playing.screen import Screen
from sawbones.words import completions, fold, id_in

MOST_COMPLETIONS = 30


class Reader:
    """For one line. `others` are the commands, besides the game's actions, that the caller has."""

    def __init__(
        self,
        screen: Screen,
        others: Collection[str] = (),
        allows: Callable[[str], bool] = bool,
        names: line.Knows | None = None,
    ) -> None:
        self.screen, self.game, self.others = screen, screen.game, others
        self.allows = allows
        """Whether a command is worth completing."""
        self._names_in_line = names or self.knows
        """A line may name more people than its typist can reach: Wolf Cub is not Wolf."""

    def command_in(self, text: str) -> tuple[str, list[str]]:
        return self.command(line.split(text))

    def command(self, words: Sequence[str]) -> tuple[str, list[str]]:
        return line.command_of(words, self.game, self.others, self.knows)

    def order(self, kind: type[Action[Any, Any]], words: Sequence[str]) -> line.Order:
        return line.order(kind, words, self._names_in_line, self.offers)

    def knows(self, typed: str) -> bool:
        if self.screen.has(typed) or id_in(typed) is not None:
            return True
        with suppress(Refusal):
            if not naming.members(typed, self._everyone, lambda each: True):
                parts = [part for part in typed.split(",") if fold(part)]
                if "," in typed and parts:
                    return all(map(self.knows, parts))
                return fold(typed) in naming.GROUPS or bool(naming.shortened(typed, self._everyone))
        return True

    def offers(self, source: str, who: Sequence[Character[Any]] = ()) -> list[str]:
        """What a field can take for these characters, or else for the first."""
        if source == "characters":
            return [each.name for each in self._everyone]
        cards = map(self.screen.card, who or self._everyone[:1])
        return list(dict.fromkeys(value for card in cards for value in card.offers.get(source, ())))

    def complete(self, text: str) -> list[str]:
        """What the last word could become. Each is one word, since names match without spaces."""
        *before, last = line.split(text) + [""] * (not text or text[-1].isspace())
        found: list[str] = []
        with suppress(Refusal):
            found = self._after(before, last) if before else self._first(last)
        return [word.replace(" ", "") for word in dict.fromkeys(found)][:MOST_COMPLETIONS]

    @cached_property
    def _everyone(self) -> list[Character[Any]]:
        return self.screen.everyone()

    def _first(self, last: str) -> list[str]:
        names = self._names(last) if self.allows(self.game.own_actions[0].command) else []
        return [*names, *completions(last, filter(self.allows, [*self.game.actions, *self.others]))]

    def _names(self, last: str) -> list[str]:
        people = naming.shortened(last, self._everyone) if last else self._everyone
        living_first = sorted(people, key=lambda each: self.game.out(each.state))
        return [*(each.name for each in living_first), *completions(last, naming.GROUPS)]

    def _after(self, before: list[str], last: str) -> list[str]:
        command, words = self.command([*before, last or "0"])
        if not self.allows(command):
            return []
        if not (kind := self.game.actions.get(command)):
            return self._names(last)
        fields = {field.name: field for field in (*fields_of(kind), *fields_of(How))}
        flags = [name for name, field in fields.items() if field.kind != "group"]
        if last.startswith("-"):
            optional = (name for name in flags if name not in kind.arguments[:1])
            return [f"--{name}" for name in completions(last, optional)]
        named = [each for word in words[:-1] for each in naming.shortened(word, self._everyone)[:1]]
        previous = completions(before[-1], flags) if before[-1].startswith("--") else []
        if len(previous) == 1 and fields[previous[0]].kind != "flag":
            return self._values(fields[previous[0]], last, named)
        wanted = [fields[name] for name in kind.arguments]
        wanted += [field for field in fields.values() if field.kind == "group"]
        if len(words) == 1:
            wanted = wanted[:1]
        elif wanted:  # What follows comes before more of the same.
            wanted = wanted[1:] + wanted[:1] * (wanted[0].kind == "list" and bool(last))
        return [word for field in wanted for word in self._values(field, last, named)]

    def _values(self, field: Field, last: str, who: list[Character[Any]]) -> list[str]:
        if field.offer == "characters":
            return self._names(last)
        keys = [each.name + ("" if each.kind == "flag" else "=") for each in field.fields]
        offered = self.offers(field.offer, who) if field.offer and not field.prose else []
        return completions(last, [*field.choices, *offered, *keys])
