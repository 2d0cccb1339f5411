"""Giving a campaign's file another name, without tearing it from a writer or its journal."""

import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from sawbones.campaign.database import _connect
from sawbones.errors import Refusal, Unavailable, refusal_of
from sawbones.files import COMPANIONS, move_files

PATIENCE = 2


def move_campaign(old: Path, new: Path) -> None:
    """Even a damaged one. Nothing is replaced, and nothing in the file changes."""
    companions = {Path(f"{old}{end}"): Path(f"{new}{end}") for end in COMPANIONS}
    if stray := next(filter(os.path.lexists, companions.values()), None):
        raise Refusal(f"{stray.name} is in the way, and would spoil it. Choose another name.")
    with ExitStack() as lock:
        try:
            # Taking the lock also settles a journal that a crash left behind.
            lock.enter_context(closing(connection := _connect(old, PATIENCE)))
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise Unavailable(
                    f"{old.name} is held by another program. Close that program and try again."
                ) from None
        if os.name == "nt":  # Windows moves no open file, which keeps out other writers too.
            lock.close()
        present = {path: to for path, to in companions.items() if os.path.lexists(path)}
        try:
            move_files(present | {old: new})
        except OSError as error:
            raise refusal_of(
                "unavailable", f"Cannot move {old.name}: {error.strerror}. It is as it was."
            ) from None
