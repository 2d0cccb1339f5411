"""What is wrong with a game file, and where."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from sawbones import limits
from sawbones.errors import Faulty
from sawbones.words import count, quote, unknown

if TYPE_CHECKING:
    from sawbones.compiler.places import Places

KeyPath = tuple[str | int, ...]


class Fault(Struct, frozen=True, order=True):
    line: int
    column: int
    message: str
    suggestion: str = ""

    def __str__(self) -> str:
        return f"Line {self.line}, column {self.column}: {self.message} {self.suggestion}".strip()


class Faults(Faulty):
    """A game file cannot be compiled, or one of its rules has failed in play."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(faults))
        super().__init__(self.faults)

    def __str__(self) -> str:
        heading = f"The game file has {count(len(self.faults), 'fault')}."
        return "\n".join([heading, *map(str, self.faults)])


class Findings:
    """Gathers one file's faults, so that they can be reported together."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found: set[Fault] = set()
        self.unread = False
        """Whether some code could not be followed."""

    @cached_property
    def places(self) -> "Places":
        from sawbones.compiler.places import Places  # a sound file never needs it

        return Places(self._text)

    def add(self, fault: Fault) -> None:
        self._found.add(fault)
        if len(self._found) >= limits.GAME_FAULTS:
            self.refuse_any()

    def may_hide(self, use: str) -> bool:
        """Whether the file has this pattern, perhaps in a rule whose fault kept it from view."""
        return self.unread and bool(re.search(use, self._text, re.IGNORECASE))

    def refuse_any(self) -> None:
        if self._found:
            raise Faults(self._found)


class Spot(Struct, frozen=True):
    """A key of the file, or with an `offset` a character of its text."""

    findings: Findings
    path: KeyPath = ()
    offset: int | None = None

    def key(self, key: str | int) -> "Spot":
        return Spot(self.findings, (*self.path, key))

    def on(self, characters: int) -> "Spot":
        return Spot(self.findings, self.path, (self.offset or 0) + characters)

    def fault(self, message: str, suggestion: str = "") -> None:
        self.findings.add(self._placed(message, suggestion))

    def unknown(self, typed: str, names: Iterable[str], what: str) -> None:
        problem = f"There is no {what} {quote(typed)}."
        self.fault(problem, str(unknown(typed, names, what)).removeprefix(problem).strip())

    def failure(self, message: str, suggestion: str = "") -> Faults:
        """For a fault that shows only in play."""
        return Faults([self._placed(message, suggestion)])

    def _placed(self, message: str, suggestion: str) -> Fault:
        return Fault(*self.findings.places.of(self.path, self.offset), message, suggestion)
