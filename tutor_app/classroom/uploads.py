"""List the files in folders and zips, within limits. Nothing is unpacked to disk."""

import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from ontology.errors import InputError
from ontology.files import LARGEST_FILE, read_bytes

MOST_FILES, MOST_BYTES, DEEPEST = 50_000, 4 * 2**30, 3
# Text packs about tenfold; an archive made to exhaust memory packs a thousandfold.
MOST_RATIO, ANY_RATIO_BELOW = 200, 2**20
_CLUTTER = re.compile(r"\..*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|.*\.backups", re.IGNORECASE)
_ZIP_FAULTS = (BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Upload:
    """`parts` are the folders and zips above the file, then its name."""

    parts: tuple[str, ...]
    read: Callable[[], bytes]

    def __str__(self) -> str:
        return str(Path(*self.parts))


class Uploads:
    """Archives stay open until `stack` closes. Those that are refused are listed in `refused`."""

    def __init__(self, stack: ExitStack, refused: list[InputError]) -> None:
        self._stack, self._refused = stack, refused
        self._files = self._bytes = 0

    def under(self, paths: Sequence[Path]) -> list[Upload]:
        files = dict.fromkeys(it.resolve() for path in paths for it in self._walk(path))
        return [
            it
            for path in files
            for it in self._expand(Upload(path.parts, partial(read_bytes, path)), 0, path)
        ]

    def _walk(self, path: Path) -> Iterator[Path]:
        if not path.is_dir():
            yield path
            return
        for count, file in enumerate(sorted(path.rglob("*"))):
            if count > MOST_FILES:
                raise InputError(f"holds over {MOST_FILES:,} files. Choose a smaller folder.", path)
            if file.is_file() and not any(map(_CLUTTER.fullmatch, file.relative_to(path).parts)):
                yield file

    def _expand(self, upload: Upload, depth: int, path: Path | None = None) -> list[Upload]:
        if not upload.parts[-1].lower().endswith(".zip"):
            return [upload]
        try:
            if depth == DEEPEST:
                raise InputError(f"is nested in more than {DEEPEST} zips. Unpack it.", str(upload))
            archive = self._stack.enter_context(ZipFile(path or io.BytesIO(upload.read())))
            entries = self._entries(archive, upload)
        except InputError as error:
            self._refused.append(error)
            return []
        except _ZIP_FAULTS as error:
            self._refused.append(InputError(f"is not a readable zip ({error}).", str(upload)))
            return []
        return [found for entry in entries for found in self._expand(entry, depth + 1)]

    def _entries(self, archive: ZipFile, upload: Upload) -> list[Upload]:
        infos = [it for it in archive.infolist() if not it.is_dir()]
        size = sum(it.file_size for it in infos)
        if self._files + len(infos) > MOST_FILES or self._bytes + size > MOST_BYTES:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 2**30} GB"
            raise InputError(f"unpacks to over the limit of {limits}. Split it.", str(upload))
        self._files, self._bytes = self._files + len(infos), self._bytes + size
        entries = []
        for info in infos:
            parts = re.split(r"[/\\]", info.filename)
            entry = Upload(
                (*upload.parts, *filter(None, parts)), partial(_unpack, archive, info, upload)
            )
            if ".." in parts or not parts[0] or re.fullmatch(r"[A-Za-z]:", parts[0]):
                cause = "points outside the zip's folder, so it was not read."
                self._refused.append(InputError(cause, str(upload), info.filename))
            elif not any(_CLUTTER.fullmatch(part) for part in parts if part != "."):
                entries.append(entry)
        return entries


def _unpack(archive: ZipFile, info: ZipInfo, upload: Upload) -> bytes:
    if info.file_size > min(LARGEST_FILE, max(ANY_RATIO_BELOW, MOST_RATIO * info.compress_size)):
        limits = f"{LARGEST_FILE // 2**20} MB or {MOST_RATIO} times its packed size"
        raise InputError(f"unpacks to over the limit of {limits}.", str(upload), info.filename)
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size)
    except _ZIP_FAULTS as error:
        cause = f"can't be unpacked ({error}). Download the zip again."
        raise InputError(cause, str(upload), info.filename) from error
