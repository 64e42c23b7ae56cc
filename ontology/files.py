"""Reading within a size limit, and writing so that no half-written file is left."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontology.errors import InputError

LARGEST_FILE = 100 * 2**20


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"can't be read ({error.strerror}). Check the path.", path) from error
    if len(data) > limit:
        raise InputError(f"is over the limit of {limit // 2**20} MB. Split it.", path)
    return data


def decode(data: bytes, name: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            "is not UTF-8 text. Save it again as UTF-8 (in Excel, “CSV UTF-8”).",
            name,
            f"line {line}",
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` if the block succeeds."""
    temporary = path.with_name(f".{os.urandom(4).hex()}{path.suffix}")
    try:
        temporary.touch(path.stat().st_mode if path.exists() else 0o666)
        yield temporary
        with temporary.open("rb+") as stream:
            os.fsync(stream.fileno())
        temporary.replace(path)
    except OSError as error:
        raise InputError(
            f"can't be written ({error.strerror}). Choose another place.", path
        ) from error
    finally:
        if temporary.exists():
            temporary.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data)
