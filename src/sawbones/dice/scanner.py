"""A place in a dice expression, and refusals that point at it."""

import re

from sawbones.errors import BadDice, Refusal
from sawbones.words import quote

_SIGNS = str.maketrans("−–", "--")


class Scanner:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.typed, self.text, self.place = text, text[:end].translate(_SIGNS), start

    @property
    def done(self) -> bool:
        return not self.text[self.place :].strip()

    def sees(self, pattern: str, spaced: bool = True) -> re.Match[str] | None:
        """What comes next, in any letter case; after any spaces, if `spaced`."""
        start = self._past_spaces() if spaced else self.place
        if start == len(self.text):  # Plain dice then compile few patterns, which start-up feels.
            return None
        return re.compile(pattern, re.IGNORECASE).match(self.text, start)

    def take(self, pattern: str, spaced: bool = True) -> re.Match[str] | None:
        if found := self.sees(pattern, spaced):
            self.place = found.end()
        return found

    def fault(self, problem: str, place: int | None = None) -> Refusal:
        place = self._past_spaces() if place is None else place
        rest = self.typed[place:].strip()
        where = f"character {place + 1} ({quote(rest[:12])})" if rest else "its end"
        return BadDice(f"Cannot read {quote(self.typed)} as dice, at {where}: {problem}.")

    def unreadable(self) -> Refusal:
        return self.fault("write a number, or dice such as 2d6+1, 4d6dl1, 1d6! or 6d6>=5")

    def _past_spaces(self) -> int:
        return len(self.text) - len(self.text[self.place :].lstrip())
