"""Where work is kept on this computer. The first screen uses it, so it imports nothing heavy."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import platformdirs
import yaml

from resources import bundled_courses

WORK_ENDING = ".maptutor"


@dataclass(frozen=True)
class Offer:
    path: Path
    title: str
    description: str


def home() -> Path:
    return Path(os.environ.get("MAPTUTOR_HOME") or platformdirs.user_data_dir("MapTutor", False))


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


def work_folder() -> Path:
    return home() / "work"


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
