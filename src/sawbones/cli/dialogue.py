"""An action's questions in a terminal."""

from contextlib import suppress

import click

from sawbones.campaign.dealer import Prompt
from sawbones.campaign.desk import BACK, last_answer
from sawbones.campaign.pending import Pending
from sawbones.campaign.records import Line
from sawbones.cli.reports import print_lines
from sawbones.cli.terminal import say
from sawbones.core.status import Status
from sawbones.errors import Refusal, Stale, Unconfirmed
from sawbones.playing.reports import Report
from sawbones.playing.screen import Screen, Standing
from sawbones.words import one_line


class Prompter:
    """Puts the questions on standard error, so that standard output can be JSON."""

    def __init__(self, campaign: Screen, own: bool) -> None:
        self.campaign, self.own = campaign, own
        self._story: tuple[Line, ...] = ()
        self.told = 0
        """How many of the action's lines have been shown."""

    def finish(self, outcome: Standing) -> Report[Status]:
        """Ctrl-C cancels an action that was begun here. Otherwise its question goes on waiting."""
        while isinstance(pending := outcome, Pending):
            assert pending.prompt
            try:
                reply = self.ask(pending.prompt, bool(last_answer(pending, 0)))
            except click.Abort:
                if self.own:
                    with suppress(Refusal):
                        self.campaign.cancel(pending.id)
                raise
            try:
                outcome = self.campaign.answer(pending.id, pending.step, reply)
            except Stale as overtaken:
                outcome = self.campaign.look_in_on(pending.id)
                say(str(overtaken), err=True)
        self._go_on_to(pending.entry.lines)
        return pending

    def _go_on_to(self, story: tuple[Line, ...]) -> None:
        """If a change has rewritten the story so far, it is told again from its start."""
        self.told = len(self._story) if story[: len(self._story)] == self._story else 0
        self._story = story

    def ask(self, prompt: Prompt, can_step_back: bool = False) -> str:
        self._go_on_to(prompt.story)
        print_lines(prompt.story[self.told :], err=True)
        text, back = one_line(prompt.text), "; b steps back" if can_step_back else ""
        if prompt.kind == "confirm":
            text += f" Go ahead? (y or n{back})"
        elif prompt.kind == "choice":
            show_question(prompt, err=True)
            text = f"Choose (Enter for 0{back})"
        else:
            text += f" (Enter rolls it{back})"
        while True:
            reply: str = click.prompt(text, "", show_default=False, err=True)
            try:
                return reply if back and reply.strip().lower() in BACK else prompt.check(reply)
            except Refusal as slip:
                say(str(slip), err=True)


def only_preview(prompt: Prompt) -> str:
    """With nobody to ask, a choice takes its first option, and nothing is agreed to."""
    if prompt.kind != "confirm":
        return "0"
    print_lines(prompt.story, err=True)
    raise Unconfirmed(f"{prompt.text} To go ahead, pass --yes.")


def show_question(prompt: Prompt, err: bool = False) -> None:
    say(prompt.text, err=err, bold=True)
    for number, option in enumerate(prompt.options):
        say(f"  {number}  {option}", err=err)
