"""The command line."""

import atexit
import gc
import os
import sys
from contextlib import suppress

OUTPUT_LOST = 74
PIPE_CLOSED = 141


def main(args: list[str] | None = None) -> None:
    # Our matrices are small, and starting numpy's threads takes longer than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    finished: list[int] = []
    if args is None:  # Most of what we make lasts until exit, so searching it for garbage is waste.
        gc.set_threshold(50_000)
        atexit.register(_leave, finished)  # The first to be registered is the last to run.
    # Only now, since most of that searching would be done while importing.
    from sawbones.cli.running import REFUSED, STOPPED, exit_status, run
    from sawbones.cli.streams import guarded
    from sawbones.cli.terminal import say

    with guarded() as outcome:
        status = exit_status(lambda: run(args, outcome))
        sys.stdout.flush()
        if outcome.lost and status not in (REFUSED, STOPPED):
            # A reader such as `head` may leave early, and needs no telling.
            if isinstance(outcome.lost, BrokenPipeError) and not outcome.saved:
                sys.exit(PIPE_CLOSED)
            say(f"Cannot write the output: {outcome.lost.strerror}.", err=True)
            if outcome.saved:
                say(f"{outcome.saved} was saved, so do not repeat the command.", err=True)
            sys.exit(OUTPUT_LOST)
    finished.append(status)
    sys.exit(status)


def _leave(finished: list[int]) -> None:
    """Everything is saved and closed, so the process need not free its objects one by one."""
    for status in finished:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)
