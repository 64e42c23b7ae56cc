"""A grades file that Canvas and Moodle import."""

import csv
import io
import json
import re
from pathlib import Path

from ontology.files import write_bytes
from ontology.formats.link_table import guarded
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.marks import keep_snapshot, marks
from tutor_app.classroom.roster import cell, entries_of
from tutor_app.store.assignment import Assignment
from tutor_app.tutoring.session import Clock, local_time

CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
MOODLE = ("First name", "Last name", "ID number", "Username", "Email address")
# Canvas takes a column with such a name for one of its own totals, and drops it.
_CANVAS_TOTAL = re.compile(
    r"(current|final) (score|points|grade)|override (score|grade|status)", re.I
)


def _column(title: str, headings: list[str], is_canvas: bool) -> str:
    """The gradebook's own heading for this assignment, if it has one."""
    pattern = re.compile(rf"(Assignment: )?{re.escape(title)}( \((\d+|Real)\))?", re.IGNORECASE)
    existing = next(filter(pattern.fullmatch, headings), None)
    return existing or (
        _CANVAS_TOTAL.sub(lambda it: it[0].replace(" ", "-"), title) if is_canvas else title
    )


def write_grades(
    classroom: Classroom, assignment: Assignment, path: Path, clock: Clock = local_time
) -> list[str]:
    """Write the file, keep a snapshot of it, and say who is not in it.

    A missing hand-in gets no row at all, because a blank cell would erase the LMS's grade.
    """
    roster, everyone = entries_of(classroom.store), marks(classroom, assignment)
    headings = list(next(iter(roster.values())).columns) if roster else []
    is_canvas = {"student", "id"} <= {it.casefold() for it in headings}
    sent = [it for it in everyone if it.final is not None and (it.student in roster or not roster)]
    identity = [it for it in MOODLE if it.casefold() in map(str.casefold, headings)]
    identity = list(CANVAS) if is_canvas else identity
    title = _column(
        assignment.title if assignment.id else classroom.tutor.course.title, headings, is_canvas
    )
    points = (
        json.loads(classroom.store.get("points_possible", "{}")).get(title) or assignment.points
    )
    feedback = f"Feedback: {title.removeprefix('Assignment: ')}"
    comments = not is_canvas and any(it.comment for it in sent)
    rows = [[*(identity or ("Student", "Student id")), title, *[feedback] * comments]]
    if is_canvas:
        rows.append(["    Points Possible", "", "", "", "", f"{points:g}"])
    for mark in sent:
        who = [cell(roster[mark.student].columns, it.casefold()) for it in identity]
        who = who or [classroom.name(mark.student), mark.student]
        rows.append(
            [
                *who,
                f"{(mark.final or 0) * points / assignment.points:.2f}",
                *[mark.comment] * comments,
            ]
        )
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    write_bytes(path, text.getvalue().encode())
    keep_snapshot(classroom.store, assignment, sent, clock())
    groups = {
        "No hand-in, so left out": [it for it in everyone if it.final is None],
        "Not on the roster, so left out": [
            it for it in everyone if it.final is not None and roster and it.student not in roster
        ],
        "Changed since the last export": [it for it in sent if it.changed],
    }
    lines = [f"Wrote {len(sent)} grades to {path}."]
    lines += [f"They are scaled to the gradebook's {points:g} points."] * (
        points != assignment.points
    )
    lines += ["Load a gradebook export as the roster, so that the LMS can match them."] * (
        not identity
    )
    return lines + [
        f"{what}: {', '.join(classroom.name(it.student) for it in group)}."
        for what, group in groups.items()
        if group
    ]
