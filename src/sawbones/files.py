"""Reading and writing whole files, so that a failure leaves nothing half done."""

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
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)
        draft.replace(path)
    except FileExistsError:
        raise Refusal(f"{path} already exists. Choose another name, or overwrite it.") from None
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
