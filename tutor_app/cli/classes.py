"""Commands on a class file."""

from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inference.progress import Progress
from ontology.errors import InputError
from tutor_app.cli.language_models import explained
from tutor_app.cli.output import (
    AsJson,
    CourseName,
    Output,
    note,
    print_json,
    print_table,
    progress_bar,
)

if TYPE_CHECKING:
    from tutor_app.store.database import Store

commands = typer.Typer()
ClassFile = Annotated[Path, typer.Argument(metavar="CLASS")]
AssignmentName = Annotated[str | None, typer.Option("--assignment", help="Its title or id.")]


@commands.command()
def collect(
    class_file: ClassFile,
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...")] = None,
    course: Annotated[str | None, typer.Option(help="The course, or a new version of it.")] = None,
    roster: Annotated[Path | None, typer.Option(help="A gradebook export or class list.")] = None,
    assignment: AssignmentName = None,
) -> None:
    """Create or add to a class file from hand-ins, map files, folders and zips."""
    from tutor_app.classroom import collect as intake
    from tutor_app.classroom.assignments import find_assignment
    from tutor_app.classroom.decisions import update_course
    from tutor_app.classroom.enrolment import load_roster
    from tutor_app.classroom.roster import read_roster
    from tutor_app.store.database import Store
    from tutor_app.tutoring.courses import load_course

    spec, entries = load_course(course) if course else None, read_roster(roster) if roster else None
    for path in files or ():
        if not path.exists():
            raise InputError("there is no such file or folder. Nothing was changed.", path)
    opened: AbstractContextManager[Store]
    if class_file.exists():
        opened = closing(Store.open(class_file, "class"))
    elif spec:
        opened = Store.building(class_file, "class", spec)
    else:
        raise InputError("doesn't exist yet. Give --course to create it.", class_file)
    with opened as store, progress_bar() as progress:
        chosen = find_assignment(store, assignment).id if assignment else ""
        if entries:
            note(load_roster(store, entries))
        if files:
            receipt = intake.collect(store, files, chosen, progress)
            for line in (*receipt.details(), receipt.summary()):
                note(line)
            if not (receipt.seen or receipt.erased):
                raise InputError("Nothing could be collected.")
        for line in update_course(store, spec) if spec else ():
            note(line)
        _read(store, progress)


def _read(store: "Store", progress: Progress) -> None:
    from tutor_app.classroom.classroom import Classroom

    classroom = Classroom(store)
    classroom.read(progress)
    note(explained(classroom.unread_notice))


@commands.command()
def reread(class_file: ClassFile) -> None:
    """Read a class's words again with the installed reader. Marks may change; decisions stay."""
    from tutor_app.classroom.reading import forget_readings
    from tutor_app.store.database import Store

    with closing(Store.open(class_file, "class")) as store, progress_bar() as progress:
        forget_readings(store)
        _read(store, progress)


@commands.command()
def report(
    class_file: ClassFile,
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help=".html, .pdf, .xlsx, or .csv for grades.")
    ] = None,
    assignment: AssignmentName = None,
    feedback: Annotated[Path | None, typer.Option(help="A folder for a sheet per student.")] = None,
) -> None:
    """Report on a class: what to reteach, misconceptions, scores and marks."""
    from tutor_app.classroom import documents
    from tutor_app.classroom.assignments import find_assignment
    from tutor_app.classroom.classroom import Classroom
    from tutor_app.classroom.documents.class_report import coverage
    from tutor_app.classroom.report import build_report
    from tutor_app.figures import percent, shown
    from tutor_app.garbage import sparing_collection
    from tutor_app.store.database import Store

    if output:
        documents.check_ending(output)
    with (
        closing(Store.open(class_file, "class")) as store,
        progress_bar() as progress,
        sparing_collection(),
    ):
        classroom = Classroom(store, find_assignment(store, assignment).id if assignment else None)
        result = build_report(classroom, progress)
        for line in documents.write_report(classroom, result, output) if output else ():
            note(line)
        if feedback:
            note(documents.write_feedback(classroom, result, feedback, progress=progress))
    for line in result.notices:
        note(explained(line))
    if as_json:
        print_json(result)
    elif not (output or feedback):
        print(f"{result.title}: {len(result.students)} {'simulated ' * result.simulated}students.")
        print(coverage(result.verdicts), "\n\nWhat to reteach next:")
        for lesson in result.reteach[:10]:
            print(f"- {lesson.text}\n  {lesson.advice}")
            if lesson.finding:
                print(f"  Held by {', '.join(result.names[it] for it in lesson.students)}.")
        print("" if result.reteach else "Nothing stands out yet.\n")
        rows = (
            (
                it.name,
                len(it.links),
                percent(it.scores.precision),
                percent(it.scores.recall),
                it.mark and it.mark.final,
            )
            for it in result.students
        )
        print_table(
            ("student", "links", "precision", "recall", "mark"),
            ([*map(shown, row)] for row in rows),
        )


@commands.command()
def simulate(
    course: CourseName,
    output: Output,
    students: Annotated[int, typer.Option(min=1, max=5000)] = 30,
    rounds: Annotated[int, typer.Option(min=1, max=500, help="Questions per student.")] = 25,
    seed: int = 0,
) -> None:
    """Make a class of simulated students, which is marked as such wherever it is shown."""
    from tutor_app.classroom.simulation import simulate_class
    from tutor_app.tutoring.courses import load_course

    with progress_bar() as progress:
        simulate_class(output, load_course(course), students, rounds, seed, progress)
    note(f"Wrote {output}: {students} simulated students.")


@commands.command()
def erase(class_file: ClassFile, student: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Erase a student from the class file and its backups, for good."""
    from tutor_app.classroom.erasure import erase_student
    from tutor_app.store.database import Store

    with closing(Store.open(class_file, "class")) as store:
        erase_student(store, student)
    note("Erased. Later imports will leave this student out.")
