"""How much work a question may take, and telling people how it is going."""

from collections.abc import Callable

Progress = Callable[[str, int], None]
"""Called now and then with what is being done, and how many rolls have been followed."""

REPORT_EVERY = 10_000


class TooBig(Exception):
    """The work has outgrown its budget."""


class Budget:
    """Work is counted in rolls followed, not seconds, so every machine answers alike."""

    def __init__(self, rolls: int, task: str = "", progress: Progress | None = None) -> None:
        self.rolls, self.task, self.progress = rolls, task, progress
        self.spent = 0

    def spend(self, rolls: int) -> None:
        self.spent += rolls
        if self.spent > self.rolls:
            raise TooBig
        if self.progress and self.spent % REPORT_EVERY < rolls:
            self.progress(self.task, self.spent)
