"""Writing fitted parameters into a course, for the live tutor to use."""

from pathlib import Path

from inference.knowledge.model import FEW_ANSWERS, Rows
from inference.logs.steps import counted
from ontology.course import Course
from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from ontology.formats import course_yaml
from ontology.spec import CourseSpec, Tracing

MASTERY = 0.95
# The tutor takes guessing from each question's form; with four options it is this.
USUAL_GUESS = 0.25


def read_course(path: Path) -> tuple[CourseSpec, bytes]:
    if path.suffix.lower() not in (".yaml", ".yml"):
        remedy = "Make one with: maptutor convert COURSE -o course.yaml"
        raise InputError(f"is not a course file of your own (.yaml). {remedy}", path)
    original = read_bytes(path)
    return course_yaml.read(original, str(path)), original


def _tracing(row: dict[str, float]) -> Tracing:
    """Kept off 0 and 1, from which no answer could move the tutor's belief."""
    slip = min(max(row["slip"], 0.01), 0.49)
    fastest = MASTERY * (1 - slip / (1 - max(row["guess"], USUAL_GUESS))) - 0.001
    return Tracing(
        prior=round(min(max(row["prior"], 0.01), 0.94), 3),
        learn=round(max(min(row["learn"], fastest), 0.001), 3),
        slip=round(slip, 3),
    )


def update_course(path: Path, skills: Rows) -> str:
    """Give each concept its skill's parameters, and say what was done. Comments are kept."""
    spec, original = read_course(path)
    course, named, updated = Course(spec), set(), {}
    for row in sorted(skills, key=lambda row: row["answers"]):
        if len(found := course.index.exact(row["skill"])) == 1:
            (number,) = found
            named.add(number)
            if row["answers"] >= FEW_ANSWERS and row["converged"]:
                concept = course.concepts[number].model_copy(update={"tracing": _tracing(row)})
                updated[course.labels[number]] = concept
    if not named:
        remedy = "Fit to a class that used it, or to a log whose skills are its concepts."
        raise InputError(f"has no concept named like any of the model's skills. {remedy}", path)
    if updated:
        changed = spec.model_copy(update={"concepts": spec.concepts | updated})
        write_bytes(path, course_yaml.write(changed, original))
    kept = len(named) - len(updated)
    why = f" Left {kept} unchanged, with under {FEW_ANSWERS} answers or no convergence."
    return f"Updated {counted(len(updated), 'concept')} in {path.name}.{why if kept else ''}"
