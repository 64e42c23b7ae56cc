"""Where work is kept on this computer. The first screen uses it, so it imports nothing heavy."""

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import platformdirs
import yaml

from ontology.errors import InputError
from ontology.files import write_bytes
from resources import bundled_courses

WORK_ENDING = ".maptutor"


@dataclass(frozen=True)
class Offer:
    path: Path
    title: str
    description: str


def home() -> Path:
    return Path(os.environ.get("MAPTUTOR_HOME") or platformdirs.user_data_dir("MapTutor", False))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't be created ({error.strerror}).", folder) from error


def offers() -> list[Offer]:
    """The bundled courses. Each begins with its title and description, so little is parsed."""
    found = []
    for path in bundled_courses().values():
        with path.open("rb") as stream:
            events = yaml.parse(stream, Loader=yaml.CBaseLoader)
            scalars = (it.value for it in events if isinstance(it, yaml.ScalarEvent))
            _, title, _, description = islice(scalars, 4)
        found.append(Offer(path, title, description))
    return found


@dataclass(frozen=True)
class Person:
    """One student's folder on this computer. Name and id are blank until they are given."""

    folder: Path
    name: str = ""
    id: str = ""


def guest() -> Person:
    return Person(home() / "students" / "guest")


def people() -> list[Person]:
    files = sorted((home() / "students").glob("*/profile.json"))
    return [Person(it.parent, **json.loads(it.read_bytes())) for it in files]


def profile_folder(name: str, identifier: str) -> Path:
    """The folder of the student with this id, made if need be."""
    digest = zlib.crc32(identifier.casefold().encode())
    folder = home() / "students" / f"{file_name(identifier.casefold())}-{digest:08x}"
    make_folder(folder)
    write_bytes(folder / "profile.json", json.dumps({"name": name, "id": identifier}).encode())
    return folder


def preference(key: str) -> str:
    with suppress(OSError, ValueError):
        return str(json.loads((home() / "preferences.json").read_bytes()).get(key, ""))
    return ""


def set_preference(key: str, value: str) -> None:
    """A preference that can't be saved is not worth interrupting anyone for."""
    path, saved = home() / "preferences.json", {}
    with suppress(OSError, ValueError):
        saved = json.loads(path.read_bytes())
    with suppress(InputError):
        make_folder(home())
        write_bytes(path, json.dumps(saved | {key: value}).encode())


def recent_work(folder: Path) -> list[Path]:
    files = (it for it in folder.glob(f"*{WORK_ENDING}") if not it.name.startswith("."))
    return sorted(files, key=lambda it: it.stat().st_mtime, reverse=True)


def file_name(title: str) -> str:
    """The title as a name that every file system accepts."""
    name = re.sub(r'[\0-\x1f<>:"/\\|?*]+', " ", title)[:60].strip(" .") or "Untitled"
    return f"{name}_" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name, re.I) else name


def new_work_path(folder: Path, title: str) -> Path:
    name = file_name(title)
    paths: Iterator[Path] = (
        folder / f"{name}{f' {number}' if number > 1 else ''}{WORK_ENDING}" for number in count(1)
    )
    return next(path for path in paths if not path.exists())
