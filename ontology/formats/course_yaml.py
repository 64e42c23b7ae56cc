"""The course file. Every scalar is text, and every error has a line."""

from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import Any

import yaml
from pydantic import ValidationError

from ontology.checks import Place, errors
from ontology.errors import InputError
from ontology.files import decode
from ontology.formats.yaml_text import course_text
from ontology.spec import FORMAT, CourseSpec, tidy

DEEPEST = 20
MOST_EVENTS = 4_000_000


@dataclass
class Document:
    """A course file whose shape is right, though its content may not be."""

    spec: CourseSpec
    lines: dict[Place, int]

    def line(self, place: Place) -> str:
        return _line(self.lines, place)


def _line(lines: dict[Place, int], place: Place) -> str:
    while place and place not in lines:
        place = place[:-1]
    return f"line {lines.get(place, 1)}"


def _tree(text: str, name: str) -> tuple[Any, dict[Place, int]]:
    """Build from parser events, which carry lines and never expand an alias or a tag."""
    root: list[Any] = []
    lines: dict[Place, int] = {}
    open_nodes: list[tuple[Any, Place]] = [(root, ())]
    key: str | None = None
    for count, event in enumerate(yaml.parse(text, Loader=yaml.CBaseLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            open_nodes.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        line = event.start_mark.line + 1 if event.start_mark else 1
        parent, path = open_nodes[-1]
        scalar = event.value if isinstance(event, yaml.ScalarEvent) else None
        fault = ""
        if isinstance(event, yaml.AliasEvent):
            fault = "YAML aliases (*name) aren't supported. Write the value out, or quote it."
        elif len(open_nodes) > DEEPEST:
            fault = f"is nested more than {DEEPEST} deep. Check the brackets."
        elif count > MOST_EVENTS:
            fault = "the course is too long. Split it."
        elif parent is root and root:
            fault = "holds a second document. Remove the “---”."
        elif isinstance(parent, dict) and key is None:
            if scalar is None:
                fault = "a name can't be a list. Put it in quotes."
            elif (scalar := tidy(scalar)) in parent:
                fault = f"“{scalar}” is already on line {lines[*path, scalar]}. Merge the two."
            else:
                key, lines[*path, scalar] = scalar, line
                continue
        if fault:
            raise InputError(fault, name, f"line {line}")
        value: Any = scalar
        if scalar is None:
            value = {} if isinstance(event, yaml.MappingStartEvent) else []
        if key is None:
            place: Place = (*path, len(parent)) if parent is not root else ()
            parent.append(value)
            if len(place) <= 4:
                lines[place] = line
        else:
            place, parent[key], key = (*path, key), value, None
        if scalar is None:
            open_nodes.append((value, place))
    return (root[0] if root else None), lines


def parse(data: bytes, name: str) -> Document:
    try:
        tree, lines = _tree(decode(data, name), name)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InputError(
            f"is not valid YAML ({cause}). Indent with spaces, close each bracket, and quote "
            "text that holds a colon.",
            name,
            f"line {mark.line + 1}" if mark else "",
        ) from error
    if not isinstance(tree, dict):
        raise InputError("is not a course. It needs `concepts:` and `links:`.", name, "line 1")
    if str(tree.get("format")).isdecimal() and float(tree["format"]) > FORMAT:
        raise InputError("was made by a newer MapTutor. Update MapTutor to open it.", name)
    tree = {key: value for key, value in tree.items() if value != ""}
    if isinstance(listed := tree.get("concepts"), list) and all(type(it) is str for it in listed):
        tree["concepts"] = dict.fromkeys(listed, "")
    try:
        return Document(CourseSpec.model_validate(tree), lines)
    except ValidationError as error:
        first = error.errors()[0]
        place = tuple(first["loc"])
        raise InputError(_explain(place, first), name, _line(lines, place)) from error


def _explain(place: Place, error: Any) -> str:
    field = " → ".join(str(key) for key in place if isinstance(key, str) and key != "[key]")
    if error["type"] == "extra_forbidden":
        return f"{field}: there is no such key. Check its spelling and indentation."
    if {"links", "exceptions"} & {place[0], *place[2:3]} and error["type"] != "value_error":
        return "write a link as [source, relation, target], and quote a label that has a comma."
    if error["type"] == "missing":
        return f"{field} is missing. Add it."
    if error["type"] in ("model_type", "dict_type"):
        return f"{field}: expected `key: value` lines here."
    return f"{field}: {error['msg'].removeprefix('Value error, ')}."


def read(data: bytes, name: str) -> CourseSpec:
    document = parse(data, name)
    if found := errors(document.spec):
        more = f" (`maptutor check` lists {len(found) - 1} more.)" if len(found) > 1 else ""
        raise InputError(found[0].message + more, name, document.line(found[0].place))
    return document.spec


def write(spec: CourseSpec, original: bytes | None = None, name: str = "") -> bytes:
    """The course as a file. Given the file that it came from, only what changed is rewritten."""
    tree = _plain(spec)
    if original is None or not original.strip():
        return course_text(tree).encode()
    before = _plain(parse(original, name).spec)
    if original == course_text(before).encode():
        return course_text(tree).encode()
    from ontology.formats.yaml_edit import comments, edited

    text = decode(original, name).replace("\r\n", "\n")
    result = edited(text, before, tree)
    if not _reads_as(result, tree):
        # Syntax too rare to edit in place costs the layout, but never the content or a comment.
        result = "".join(f"{comment}\n" for comment in comments(text)) + course_text(tree)
    if b"\r\n" in original:
        result = result.replace("\n", "\r\n")
    return result.encode("utf-8-sig" if original.startswith(BOM_UTF8) else "utf-8")


def _plain(spec: CourseSpec) -> dict[str, Any]:
    return spec.model_dump(mode="json", exclude_defaults=True)


def _reads_as(text: str, tree: dict[str, Any]) -> bool:
    try:
        return _plain(parse(text.encode(), "").spec) == tree
    except InputError:
        return False
