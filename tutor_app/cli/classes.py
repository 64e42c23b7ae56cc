"""Commands on a class file."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ontology.errors import InputError
from tutor_app.cli.output import (
    AsJson,
    CourseName,
    Output,
    note,
    print_json,
    print_table,
    progress_bar,
)

commands = typer.Typer()
ClassFile = Annotated[Path, typer.Argument(metavar="CLASS")]


@commands.command()
def collect(
    class_file: ClassFile,
    files: list[Path],
    course: Annotated[str | None, typer.Option(help="Needed for a new class.")] = None,
) -> None:
    """Create or add to a class file, from map files and folders."""
    from tutor_app.classroom.collect import Receipt, file_submissions, read_submissions
    from tutor_app.store.database import Store
    from tutor_app.tutoring.courses import load_course

    spec = load_course(course) if course else None
    receipt = Receipt()
    submissions = read_submissions(files, receipt)
    if submissions:
        if class_file.exists():
            store = Store.open(class_file, "class")
        elif spec:
            store = Store.create(class_file, "class", spec)
        else:
            raise InputError("doesn't exist yet. Give --course to create it.", class_file)
        with closing(store), store.transaction():
            store.set_course(spec or store.course())
            file_submissions(store, submissions, receipt)
    for line in (*receipt.notices, *receipt.refused):
        note(line)
    note(
        f"{len(receipt.added)} added, {len(receipt.unchanged)} unchanged, "
        f"{len(receipt.refused)} refused."
    )
    if not submissions:
        raise typer.Exit(1)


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
def report(
    class_file: ClassFile,
    as_json: AsJson = False,
    output: Annotated[Path | None, typer.Option("-o", "--output")] = None,
) -> None:
    """Report on a class."""
    from tutor_app.classroom.classroom import Classroom
    from tutor_app.classroom.report import build_report
    from tutor_app.classroom.report_files import write_report
    from tutor_app.store.database import Store

    with closing(Store.open(class_file, "class")) as store:
        result = build_report(Classroom(store))
    if output:
        write_report(result, output)
        note(f"Wrote {output}.")
    if as_json:
        print_json(result)
    elif not output:
        rows = ((it.name, len(it.links), f"{it.scores.recall:.0%}") for it in result.students)
        print_table(("student", "links", "recall"), rows)
