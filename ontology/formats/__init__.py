"""Read and write maps and courses, choosing the format by the file's ending."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType

from ontology.concept_map import ConceptMap
from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from ontology.formats.limits import check_size
from ontology.formats.source import Source as Source
from ontology.merge import fully_placed, merge, title_box
from ontology.spec import CourseSpec

PACK_ENDING, PACK_START = ".mtpack", b'{"maptutor":"pack"'
_ELSEWHERE = {
    ".cmap": "is CmapTools' own file. Use File → Export Cmap As → CXL there.",
    **dict.fromkeys((".xls", ".ods", ".numbers"), "can't be read as it is. Save it as .xlsx."),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".pdf"), "is a picture. Use the map's own file."),
}
_KEEP_COURSES = (".yaml", ".yml", ".graphml", ".ttl")


def _module(name: str) -> ModuleType:
    """Formats load on first use, as some bring rdflib or matplotlib with them."""
    return import_module(f"{__name__}.{name}")


def _reader(module: str, function: str = "read") -> Callable[[bytes, str], Source]:
    return lambda data, name: getattr(_module(module), function)(data, name)


def _read_course(data: bytes, name: str) -> Source:
    return Source("", _module("course_yaml").read(data, name))


def _read_xml(data: bytes, name: str) -> Source:
    from ontology.formats.xml_tree import local_name, parse_xml

    endings = {"cmap": ".cxl", "graphml": ".graphml", "RDF": ".rdf", "Ontology": ".owl"}
    endings |= dict.fromkeys(("mxfile", "mxGraphModel", "svg"), ".drawio")
    if (root := local_name(parse_xml(data, name))) not in endings:
        raise InputError("is XML, but not CXL, draw.io, GraphML or OWL. Export it as one.", name)
    return READERS[endings[root]](data, name)


def _picture(kind: str) -> Callable[[Source], bytes]:
    return lambda source: _module("picture").write(source.as_map(), kind)


READERS: dict[str, Callable[[bytes, str], Source]] = {
    **dict.fromkeys((".yaml", ".yml"), _read_course),
    ".cxl": _reader("cxl"),
    ".txt": _reader("link_table", "read_propositions"),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), _reader("link_table")),
    **dict.fromkeys((".drawio", ".svg"), _reader("drawio")),
    ".graphml": _reader("graphml"),
    ".xml": _read_xml,
    **dict.fromkeys((".ttl", ".nt", ".n3", ".rdf", ".skos", ".owl", ".owx"), _reader("owl_skos")),
    ".obo": _reader("obo"),
}
WRITERS: dict[str, Callable[[Source], bytes]] = {
    **dict.fromkeys((".yaml", ".yml"), lambda it: _module("course_yaml").write(it.as_course())),
    ".cxl": lambda source: _module("cxl").write(placed(source)),
    ".csv": lambda source: _module("link_table").write(source.as_map()),
    ".tsv": lambda source: _module("link_table").write(source.as_map(), "\t"),
    ".xlsx": lambda source: _module("link_table").write_workbook(source.as_map()),
    ".graphml": lambda source: _module("graphml").write(source),
    ".ttl": lambda source: _module("turtle").write(source),
    **{f".{kind}": _picture(kind) for kind in ("svg", "png", "pdf")},
}


def stem(name: str) -> str:
    """The file's name without its endings; CmapTools exports NAME.cmap.cxl."""
    return re.sub(r"\.(cmap|drawio)$", "", PurePath(name).stem)


def parse(data: bytes, name: str) -> Source:
    ending = PurePath(name).suffix.lower()
    if ending == PACK_ENDING or data.startswith((PACK_START, BOM_UTF8 + PACK_START)):
        raise InputError("is an assignment pack. Packs open only in the student view.", name)
    if ending not in READERS:
        unknown = f"is not a map or course. MapTutor reads {', '.join(READERS)}."
        raise InputError(_ELSEWHERE.get(ending, unknown), name)
    if not data.strip():
        raise InputError("is empty. Save or export it again.", name)
    source = READERS[ending](data, name)
    check_size(name, len(source.content.concepts), len(source.content.links))
    source.title = source.title or stem(name)
    return source


def read(path: Path) -> Source:
    return parse(read_bytes(path), str(path))


def combine(sources: Sequence[Source], title: str) -> Source:
    if len(sources) == 1:
        return sources[0]
    return Source(title, merge([source.as_course() for source in sources], title))


def labels_left_out(sources: Sequence[Source], course: CourseSpec) -> str:
    """One line on labels that are not concepts of the course made of these sources, if any."""
    labels = [
        label
        for it in (source.content for source in sources)
        for label in (
            it.concepts if isinstance(it, CourseSpec) else (c.label for c in it.concepts.values())
        )
    ]
    titles = [
        title_box(source.content) for source in sources if isinstance(source.content, ConceptMap)
    ]
    gone = [label for label in dict.fromkeys(labels) if label not in course.concepts]
    notes = (
        _noted("Taken as a title, not a concept", [label for label in gone if label in titles]),
        _noted(
            "Joined to another spelling of the same label",
            [label for label in gone if label not in titles],
        ),
    )
    return " ".join(filter(None, notes))


def _noted(what: str, gone: Sequence[str]) -> str:
    if not gone:
        return ""
    shown = ", ".join(f"“{label:.40}”" for label in gone[:5]) + ", …" * (len(gone) > 5)
    return f"{what} ({len(gone)}): {shown}."


def placed(source: Source) -> ConceptMap:
    """The map with its own layout, or an automatic one if it has none."""
    return fully_placed(source.as_map())


def writer(path: Path) -> Callable[[Source], bytes]:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"can't be written. End its name in {', '.join(WRITERS)}.", path)
    return WRITERS[path.suffix.lower()]


def write(source: Source, path: Path) -> None:
    write_bytes(path, writer(path)(source))


def losses(source: Source, path: Path) -> str:
    """One line on what a file of this kind can't hold of the source; empty if it holds all."""
    ending, spec, lines = path.suffix.lower(), source.content, []
    if isinstance(spec, CourseSpec) and ending not in _KEEP_COURSES:
        held = {
            "aliases": any(it.aliases for it in spec.concepts.values()),
            "descriptions": any(it.description for it in spec.concepts.values()),
            "relation settings": spec.relations,
            "exceptions": spec.exceptions,
            "misconceptions": spec.misconceptions,
            "rulings": spec.rulings,
            "questions": spec.questions or spec.problems,
        }
        if lost := ", ".join(what for what, it in held.items() if it):
            lines.append(f"A {ending} file leaves out the course's {lost}; .yaml keeps them.")
    if ending in (".png", ".pdf"):
        drawn = source.as_map()
        words = [it.label for it in drawn.concepts.values()]
        words += [it.relation for it in drawn.links.values()]
        if missing := "".join(sorted(_module("picture").fonts_for(words)[1])):
            lines.append(f"No installed font has “{missing:.10}”. Install one, or write .svg.")
    return " ".join(lines)
