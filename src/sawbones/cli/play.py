"""The `play` command: one line after another, as they are typed at the table."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from sawbones.cli.context import Opened, campaign_path, examples
from sawbones.cli.editing import Editor
from sawbones.cli.root import MODULES, besides
from sawbones.cli.running import STOPPED, exit_status, run
from sawbones.cli.streams import Delivery
from sawbones.cli.terminal import paragraph, say
from sawbones.commands.line import split
from sawbones.core.durations import clock_face
from sawbones.errors import Refusal
from sawbones.playing.reader import Reader
from sawbones.playing.summary import BRIEF, summary
from sawbones.words import count

SOME_REFUSED = 1
LEAVING = ("quit", "exit")
OUTSIDE = ("new", "import", "play", "serve", "demo")
"""These would replace the campaign or take over the terminal."""
COMMANDS = (*(name for name in MODULES if name not in OUTSIDE), "help", *LEAVING)


@click.command("play", epilog=examples("play", "play < fight.txt"))
@click.pass_context
def play_command(ctx: click.Context) -> None:
    """Take one command after another, with completion and history.

    Any command or name may be shortened, and a name with an amount deals harm. Piped lines are a
    script, in which # starts a comment line; the exit status is 1 if any line was refused.
    """
    sitting = Sitting(campaign_path(ctx), ctx.ensure_object(Delivery))
    ctx.exit(sitting.converse() if sys.stdin.isatty() else sitting.follow_script())


def _reader(campaign: Opened) -> Reader:
    return Reader(campaign, besides(campaign.game, COMMANDS))


class Sitting:
    """Opens the campaign afresh for each line, so it holds nothing while it waits."""

    def __init__(self, path: Path, outcome: Delivery) -> None:
        self.path, self.outcome, self.over = path, outcome, False
        with Opened.at(path) as campaign:
            self.game, self.seen = campaign.game, campaign.place()[0]

    def converse(self) -> int:
        editor = Editor(self._complete)
        self._run("status")
        say("Tab completes, help lists the commands, and quit leaves.", dim=True)
        while not (self.over or self.outcome.lost):
            try:
                line = editor.read(self._prompt())
                self._catch_up()
                exit_status(partial(self._obey, line))
            except KeyboardInterrupt:
                say()
            except EOFError:
                say()
                break
        return 0

    def follow_script(self) -> int:
        refused = False
        for number, line in enumerate(sys.stdin, start=1):
            status = exit_status(partial(self._obey, line))
            if status == STOPPED:
                return status
            if status:
                refused = True
                say(f"Line {number} was not played.", err=True)
            if self.over:
                break
        return SOME_REFUSED if refused else 0

    def _obey(self, line: str) -> int:
        words = split(line)
        if not words or words[0].startswith("#"):
            return 0
        with Opened.at(self.path) as campaign:
            self.game = campaign.game
            # Hints and examples are written for a shell, and may be typed as they stand.
            if words[0] == "sawbones" and words[1:] and not campaign.has(words[0]):
                del words[0]
            if words[0] in OUTSIDE and not campaign.has(words[0]):
                raise Refusal(f"Leave with quit, and then use: sawbones {words[0]}")
            reader = _reader(campaign)
            asked = words[0] in ("?", "-h", "--help")
            command, rest = ("help", words[1:]) if asked else reader.command(words)
            if command == "help" and rest:
                command, rest = reader.command(rest[:1])[0], ["--help"]
        if command == "help" or (command in LEAVING and rest):
            return self._help()
        self.over = command in LEAVING
        return 0 if self.over else self._run(command, *rest)

    def _run(self, *words: str) -> int:
        return run([f"--campaign={self.path}", *words], self.outcome)

    def _help(self) -> int:
        harm = self.game.own_actions[0]
        for heading, text in {
            "Playing": ", ".join(self.game.actions),
            "Also": ", ".join(besides(self.game, COMMANDS)),
            "Harm": f"{harm.command} {harm.example}, or just {harm.example}",
            "Groups": "party, foes, all, out, rat1-8, rat*",
            "Typing": "Shorten any command or name. Tab completes, and Up recalls a line.",
            "More": "help COMMAND",
        }.items():
            paragraph(text, f"{heading:<9}", margin_style={"bold": True})
        return 0

    def _prompt(self) -> str:
        with suppress(Refusal, OSError), Opened.at(self.path) as campaign:
            self.game, (self.seen, clock) = campaign.game, campaign.place()
            return f"{clock_face(clock)}> "
        return "> "  # The next command will say what is wrong.

    def _catch_up(self) -> None:
        """Tell what others did while the line was being typed."""
        with suppress(Refusal, OSError), Opened.at(self.path) as campaign:
            missed = max(0, campaign.place()[0] - self.seen)
            if missed > BRIEF:
                say(f"Meanwhile: {count(missed, 'entry', 'entries')}, ending with these.", dim=True)
            for entry in campaign.log(min(missed, BRIEF)):
                paragraph(f"Meanwhile, entry {entry.number}: {summary(entry.lines)}", dim=True)

    def _complete(self, text: str) -> list[str]:
        with suppress(Refusal, OSError), Opened.at(self.path) as campaign:
            return _reader(campaign).complete(text.removeprefix("help "))
        return []
