"""The parts of a course that GraphML and Turtle have no words for, carried in them as JSON."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from ontology.checks import errors
from ontology.errors import InputError
from ontology.spec import CourseSpec


def details_of(model: BaseModel, *written: str) -> str:
    """The model without the fields that are written in the format's own way."""
    return model.model_dump_json(exclude_defaults=True, exclude=set(written))


def with_details(details: str, name: str, **fields: object) -> dict[str, Any]:
    try:
        return dict(json.loads(details or "{}"), **fields)
    except (ValueError, TypeError, RecursionError) as error:
        cause = "its MapTutor details are damaged. Export it again."
        raise InputError(cause, name, f"“{details:.30}…”") from error


def checked_course(tree: dict[str, Any], name: str) -> CourseSpec:
    try:
        spec = CourseSpec.model_validate(tree)
    except ValidationError as error:
        first = error.errors()[0]
        place = " → ".join(f"{key!s:.40}" for key in first["loc"])
        raise InputError(f"{first['msg']}. Correct it, or export again.", name, place) from error
    if found := errors(spec):
        raise InputError(found[0].message, name)
    return spec
