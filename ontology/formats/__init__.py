"""Read and write maps and courses, choosing the format by the file's ending."""

from collections.abc import Callable, Sequence
from pathlib import Path, PurePath

from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from ontology.formats import course_yaml, cxl, link_table
from ontology.formats.source import Source
from ontology.layout import arranged, needs_layout
from ontology.merge import merge


def _read_course(data: bytes, name: str) -> Source:
    return Source("", course_yaml.read(data, name))


READERS: dict[str, Callable[[bytes, str], Source]] = {
    ".yaml": _read_course,
    ".yml": _read_course,
    ".cxl": cxl.read,
    ".csv": link_table.read,
    ".tsv": link_table.read,
}
WRITERS: dict[str, Callable[[Source], bytes]] = {
    ".yaml": lambda source: course_yaml.write(source.as_course()),
    ".yml": lambda source: course_yaml.write(source.as_course()),
    ".cxl": lambda source: cxl.write(placed(source)),
    ".csv": lambda source: link_table.write(source.as_map()),
}


def stem(name: str) -> str:
    """The file's name without its endings; CmapTools exports NAME.cmap.cxl."""
    return PurePath(name).stem.removesuffix(".cmap")


def parse(data: bytes, name: str) -> Source:
    ending = PurePath(name).suffix.lower()
    if ending == ".cmap":
        raise InputError("is CmapTools' own file. Use File → Export Cmap As → CXL there.", name)
    if ending not in READERS:
        raise InputError(f"is not a map or course. MapTutor reads {', '.join(READERS)}.", name)
    source = READERS[ending](data, name)
    source.title = source.title or stem(name)
    return source


def read(path: Path) -> Source:
    return parse(read_bytes(path), str(path))


def combine(sources: Sequence[Source], title: str) -> Source:
    if len(sources) == 1:
        return sources[0]
    return Source(title, merge([source.as_course() for source in sources], title))


def placed(source: Source) -> ConceptMap:
    """The map with its own layout, or an automatic one if it has none."""
    drawn = source.as_map()
    if needs_layout(drawn):
        drawn.apply(arranged(drawn))
    return drawn


def write(source: Source, path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"can't be written. End its name in {', '.join(WRITERS)}.", path)
    write_bytes(path, WRITERS[path.suffix.lower()](source))
