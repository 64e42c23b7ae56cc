"""Find the course that a user names."""

from pathlib import Path

from ontology import formats
from ontology.errors import InputError
from ontology.spec import CourseSpec
from resources import bundled_courses


def course_path(name: str | Path) -> Path:
    """The file of that name, or else the bundled course."""
    path, bundled = Path(name), bundled_courses()
    if not path.is_file() and str(name) in bundled:
        return bundled[str(name)]
    if not path.exists():
        raise InputError(f"is neither a file nor a bundled course ({', '.join(bundled)}).", name)
    return path


def load_course(name: str | Path) -> CourseSpec:
    path = course_path(name)
    course = formats.read(path).as_course()
    if not course.concepts:
        raise InputError("has no concepts, so it can't be a course.", path)
    return course
