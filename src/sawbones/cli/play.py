"""A game's actions as commands, with their dialogue in a terminal."""

import sys
from typing import Any

import click
from msgspec import to_builtins

from sawbones.campaign.dealer import Prompt
from sawbones.cli.context import campaign_in, examples
from sawbones.cli.declared import Declared
from sawbones.cli.terminal import print_json, say
from sawbones.core.action import Action
from sawbones.core.durations import clock_face
from sawbones.core.reading import read
from sawbones.core.status import Status
from sawbones.errors import Refusal
from sawbones.service.campaign import Report
from sawbones.words import printable


def command(action: type[Action[Any, Any]]) -> click.Command:
    def run(
        dice: tuple[str, ...], real_dice: bool, yes: bool, as_json: bool, **values: Any
    ) -> None:
        campaign, dialogue = campaign_in(click.get_current_context()), Dialogue()
        report = campaign.do(
            read(action, declared.given(values)),
            dice=",".join(dice),
            yes=yes,
            ask=dialogue.ask if sys.stdin.isatty() else None,
            real_dice=real_dice,
        )
        show(report, as_json, dialogue.told)

    declared = Declared(
        action.command,
        action,
        action.arguments,
        callback=run,
        epilog=examples(f"{action.command} {action.example}"),
        params=[
            click.Option(
                ["--dice"], multiple=True, metavar="15,11", help="Your own rolls, in order."
            ),
            click.Option(
                ["--real-dice"],
                is_flag=True,
                envvar="SAWBONES_REAL_DICE",
                show_envvar=True,
                help="Ask for each roll.",
            ),
            click.Option(["--yes", "-y"], is_flag=True, help="Go ahead even if it kills."),
            click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
        ],
    )
    return declared


class Dialogue:
    """Puts an action's questions on standard error, so that standard output can be JSON."""

    def __init__(self) -> None:
        self.told = 0

    def ask(self, prompt: Prompt) -> str:
        for line in prompt.story[self.told :]:
            say(line.text, err=True)
        self.told = len(prompt.story)
        text = printable(prompt.text)
        if prompt.kind == "confirm":
            return "yes" if click.confirm(f"{text} Go ahead?", err=True) else "no"
        if prompt.kind == "choice":
            say(text, err=True, bold=True)
            for number, option in enumerate(prompt.options):
                say(f"  {number}  {option}", err=True)
            text = "Choose (Enter for 0)"
        else:
            text += " (Enter rolls it)"
        while True:
            reply: str = click.prompt(text, "", show_default=False, err=True)
            try:
                return prompt.check(reply)
            except Refusal as slip:
                say(str(slip), err=True)


def show(report: Report[Any], as_json: bool = False, told: int = 0) -> None:
    """What happened, and then what comes next for everyone whom it touched."""
    if as_json:
        print_json(to_builtins(report) | (report.result or {}))
        return
    lines = report.entry.lines
    clock = lines[0].clock if lines else report.clock
    for line in lines[told:]:
        if line.clock != clock:
            clock = line.clock
            say(clock_face(clock), dim=True)
        say(line.text, dim=bool(line.rolls))
    if lines and report.clock != lines[0].clock:
        say(f"It is now {clock_face(report.clock)}.")
    for character in report.characters:
        say(_outlook(character), bold=True)


def _outlook(character: Status) -> str:
    state = [] if character.status in ("ok", character.summary) else [character.status]
    coming = ", ".join(countdown.text for countdown in character.coming)
    now = ", ".join([character.summary, *state]).replace("deaths-door", "on death's door")
    return f"{character.name}: {'; '.join(filter(None, [now, coming]))}."
