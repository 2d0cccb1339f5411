"""The command line."""

import io
import sys

import click

from sawbones.cli.root import sawbones
from sawbones.errors import Refusal
from sawbones.words import printable


def main(args: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(sawbones.main(args, "sawbones", standalone_mode=False, windows_expand_args=False))
    except Refusal as refusal:
        click.echo(printable(str(refusal)), err=True)
        sys.exit(2)
    except click.ClickException as error:
        message = io.StringIO()
        error.show(message)
        click.echo(printable(message.getvalue()), err=True, nl=False)
        sys.exit(2)
    except click.Abort:
        click.echo("Stopped.", err=True)
        sys.exit(130)
