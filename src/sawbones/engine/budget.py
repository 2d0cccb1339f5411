"""How much work a question may take, and telling people how it is going."""

from collections.abc import Callable

from sawbones import limits
from sawbones.errors import PastLimit

Progress = Callable[[str, int], None]
"""Called now and then with what is being done, and how many rolls have been followed."""

REPORT_EVERY = 10_000


class TooBig(Exception):
    """The work has outgrown its budget."""


class Allowance:
    """The work that a comparison may take. Each row adds its share, and leaves what it spares.

    So a long sweep of heavy questions is refused in its first row, and not after an hour.
    """

    def __init__(self, rows: int) -> None:
        self.rows, self.left = rows, 0

    def next_row(self) -> None:
        self.left += limits.COMPARISON_ROLLS // self.rows

    def spend(self, rolls: int) -> None:
        self.left -= rolls
        if self.left < 0:
            raise PastLimit(
                f"At this rate, {self.rows} rows would follow over {limits.COMPARISON_ROLLS:,} "
                "rolls. Compare fewer, or ask a smaller question."
            )


class Budget:
    """Work is counted in rolls followed, not seconds, so every machine answers alike."""

    def __init__(
        self,
        rolls: int,
        task: str = "",
        progress: Progress | None = None,
        allowance: Allowance | None = None,
    ) -> None:
        self.rolls, self.task, self.progress = rolls, task, progress
        self.allowance, self.spent = allowance, 0

    def spend(self, rolls: int) -> None:
        self.spent += rolls
        if self.allowance:
            self.allowance.spend(rolls)
        if self.spent > self.rolls:
            raise TooBig
        if self.progress and self.spent % REPORT_EVERY < rolls:
            self.progress(self.task, self.spent)
