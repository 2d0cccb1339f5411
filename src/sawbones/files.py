"""Reading and writing whole files, so that a failure leaves nothing half done."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from sawbones.errors import NotFound, Refusal


def read_file(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1) if path.stat().st_size <= most else None
    except FileNotFoundError:
        raise NotFound(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Choose another file.") from None
    if data is None or len(data) > most:
        raise Refusal(f"{path} is over the limit of {most // 2**20} MB. Use a smaller file.")
    return data


def write_file(path: Path, data: bytes, overwrite: bool = False, private: bool = False) -> None:
    """The file appears whole or not at all."""
    draft = path.parent / f".sawbones-{os.urandom(6).hex()}.part"
    try:
        # Replacing a file needs no right to it, so its being read-only would count for nothing.
        if overwrite and path.exists() and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            draft.replace(path)
        else:
            _claim(draft, path)
        _sync(path.parent)
    except FileExistsError:
        raise Refusal(
            f"{path} already exists. Choose another name, or overwrite it (--overwrite)."
        ) from None
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _claim(draft: Path, path: Path) -> None:
    """Give the draft a name that must be free, in one step where the file system can."""
    try:
        os.link(draft, path)
    except OSError:  # Either the name is taken, or this is a memory stick with no hard links.
        path.touch(exist_ok=False)
        draft.replace(path)


def _sync(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
