"""Running one command, and turning whatever stops it into a message."""

from collections.abc import Callable

import click

from sawbones.cli.root import sawbones
from sawbones.cli.streams import Delivery
from sawbones.cli.terminal import say
from sawbones.errors import Faulty, Refusal
from sawbones.words import one_line

REFUSED = 2
"""This exit status promises that nothing has changed."""
STOPPED = 130


def run(args: list[str] | None, outcome: Delivery) -> int:
    status = sawbones.main(
        args, "sawbones", standalone_mode=False, windows_expand_args=False, obj=outcome
    )
    return int(status or 0)


def exit_status(work: Callable[[], int]) -> int:
    try:
        return work()
    except Faulty as faults:
        for line in str(faults).split("\n"):
            say(line, err=True)
    except Refusal as refusal:
        say(str(refusal), err=True)
    except OSError as error:
        place = error.filename or "the terminal or the current folder"
        say(f"Cannot use {place}: {error.strerror}. Check it, or choose another.", err=True)
    except click.exceptions.NoArgsIsHelpError as help:
        help.show()
    except click.ClickException as error:
        click.UsageError(one_line(error.format_message()), getattr(error, "ctx", None)).show()
    except click.Abort:
        say("Stopped.", err=True)
        return STOPPED
    return REFUSED
