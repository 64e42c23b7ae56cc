"""Packs and hand-ins: the two files that travel. Both are plain JSON, known by their content."""

import re
from typing import Annotated, Literal, TypeVar

from pydantic import Field, ValidationError

from ontology.checks import errors
from ontology.errors import InputError
from ontology.spec import CourseSpec, Label, Strict
from tutor_app.store.assignment import Brief
from tutor_app.store.events import Event

PACK_ENDING, HAND_IN_ENDING = ".mtpack", ".mthandin"
FORMAT = 2
MOST_EVENTS = 200_000
_HEAD = re.compile(rb'\W{0,20}maptutor"\s*:\s*"(pack|hand-in)"(?:\s*,\s*"format"\s*:\s*(\d{1,9}))?')


class Pack(Strict):
    maptutor: Literal["pack"]
    format: int
    brief: Brief
    course: CourseSpec


class Profile(Strict):
    """`id` is a student number or an e-mail address."""

    name: Label
    id: Label


class HandIn(Strict):
    """It carries the student's copy of the course, so that they can go on with it anywhere."""

    maptutor: Literal["hand-in"]
    format: int
    student: Profile
    brief: Brief
    course: CourseSpec
    events: Annotated[list[Event], Field(max_length=MOST_EVENTS)]


T = TypeVar("T", Pack, HandIn)


def kind_of(data: bytes) -> str:
    """pack or hand-in, whatever the file is called; otherwise empty."""
    found = _HEAD.match(data)
    return found[1].decode() if found else ""


def dump(content: Pack | HandIn) -> bytes:
    return content.model_dump_json(exclude_defaults=True).encode()


def load(model: type[T], data: bytes, name: str) -> T:
    wanted, found = "pack" if model is Pack else "hand-in", _HEAD.match(data)
    if not found or found[1].decode() != wanted:
        raise InputError(f"is not a MapTutor {wanted}.", name)
    if int(found[2] or 0) > FORMAT:
        raise InputError("was made by a newer MapTutor. Update MapTutor to open it.", name)
    try:
        content = model.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"is damaged ({first['msg']}). Ask for it again.", name, place) from error
    if faults := errors(content.course):
        raise InputError(f"is damaged ({faults[0].message}) Ask for it again.", name, "course")
    return content
