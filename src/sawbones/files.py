"""Reading, writing and moving whole files, so that nothing is left half done or destroyed."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sawbones.errors import NotFound, PastLimit, Refusal, refusal_of

CAMPAIGN_MARK = b"SawB"
"""A campaign's application id, which SQLite keeps in the file's header."""
COMPANIONS = ("-journal", "-wal", "-shm")
"""SQLite takes a file for its own if its name is a campaign's with one of these endings."""


def read_file(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1) if path.stat().st_size <= most else None
    except FileNotFoundError:
        raise NotFound(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise refusal_of(
            "unavailable", f"Cannot read {path}: {error.strerror}. Choose another file."
        ) from None
    if data is None or len(data) > most:
        raise PastLimit(f"{path} is over the limit of {most // 2**20} MB. Use a smaller file.")
    return data


def check_output(
    path: Path, overwrite: bool, inputs: Iterable[str | Path] = (), campaign: bool = False
) -> None:
    """Refuse, before any work is done, a place where writing would fail or do harm.

    `inputs` are the files that the work reads. Only a `campaign` may replace a campaign.
    """
    with _writing(path):
        target = _followed(path)
        for name in (path, target):
            if owner := _owner(name):
                raise Refusal(f"{path} belongs to the campaign {owner}. Choose another name.")
        if found := _status(path):
            _check_replaceable(path, found, inputs, campaign)
        if not overwrite and os.path.lexists(path):
            raise FileExistsError
        # Replacing a file needs no right to it, so its being read-only would count for nothing.
        if found and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        if not target.parent.is_dir():
            raise OSError(errno.ENOENT, "its folder does not exist")
        if not os.access(target.parent, os.W_OK):
            raise OSError(errno.EACCES, "its folder is read-only")


def write_file(path: Path, data: bytes, overwrite: bool = False, private: bool = False) -> None:
    """The file appears whole or not at all. One that is replaced keeps its mode and its links."""
    check_output(path, overwrite, campaign=_starts_a_campaign(data))
    with _writing(path):
        target, old = _followed(path), _status(path)
        draft = target.parent / f".sawbones-{os.urandom(6).hex()}.part"
        try:
            draft.touch(0o600 if private or old else 0o666, exist_ok=False)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                if old:
                    _take_after(draft, old)
                os.fsync(file.fileno())
            if overwrite:
                draft.replace(target)
            else:
                _claim(draft, target)
            _sync(target.parent)
        finally:
            with suppress(OSError):
                draft.unlink()


def move_files(moves: dict[Path, Path]) -> None:
    """Move all of them or none, and never over another file. Raises `OSError`.

    Each has its new name before any loses its old one, where the file system allows two.
    """
    claimed: dict[Path, Path] = {}
    try:
        for old, new in moves.items():
            _claim(old, new)
            claimed[old] = new
        for old in reversed(moves):
            old.unlink(missing_ok=True)
    except OSError:
        for old, new in claimed.items():
            if old.exists():
                new.unlink()
            else:
                new.rename(old)
        raise
    for folder in {path.parent for path in (*moves, *moves.values())}:
        _sync(folder)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise Refusal(
            f"{path} already exists. Choose another name, or overwrite it (--overwrite)."
        ) from None
    except OSError as error:
        raise refusal_of(
            "unavailable", f"Cannot write {path}: {error.strerror}. Choose another place."
        ) from None


def _check_replaceable(
    path: Path, found: os.stat_result, inputs: Iterable[str | Path], campaign: bool
) -> None:
    if not stat.S_ISREG(found.st_mode):
        kind = "a folder" if stat.S_ISDIR(found.st_mode) else "a device or a pipe"
        raise Refusal(f"{path} is {kind}. Name a plain file instead.")
    for each in inputs:
        with suppress(OSError):  # An input may be the name of a built-in game.
            if path.samefile(each):
                raise Refusal(f"{path} is what this command reads. Write to another file.")
    if not campaign and _is_campaign(path):
        raise Refusal(f"{path} is a campaign, which this would destroy. Write to another file.")


def _followed(path: Path) -> Path:
    """Where its links lead. Unlike `Path.resolve`, this leaves a loop for `stat` to report."""
    return Path(os.path.realpath(path))


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _starts_a_campaign(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0") and data[68:72] == CAMPAIGN_MARK


def _is_campaign(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _starts_a_campaign(file.read(100))


def _owner(path: Path) -> Path | None:
    """The campaign whose companion this would be, whether or not it exists just now."""
    for ending in COMPANIONS:
        if path.name.lower().endswith(ending):
            campaign = path.parent / path.name[: -len(ending)]
            return campaign if _is_campaign(campaign) else None
    return None


def _take_after(draft: Path, old: os.stat_result) -> None:
    """As far as we may: only root gives a file away, and a memory stick keeps no modes."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _claim(file: Path, path: Path) -> None:
    """Give a file a name that must be free, in one step where the file system can."""
    try:
        os.link(file, path)
    except OSError:  # Either the name is taken, or this is a memory stick with no hard links.
        path.touch(exist_ok=False)
        try:
            file.replace(path)
        except OSError:
            path.unlink()
            raise


def _sync(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
