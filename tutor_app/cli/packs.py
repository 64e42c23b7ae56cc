"""The command that makes what students receive."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from tutor_app.cli.output import CourseName, Output, note

commands = typer.Typer()
_TIMES = ["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S%z"]


@commands.command()
def pack(
    course: CourseName,
    output: Output,
    exam: Annotated[
        bool, typer.Option("--exam", help="Leave out every link, answer and hint.")
    ] = False,
    title: Annotated[
        str, typer.Option(help="A pack with the same title keeps students' work.")
    ] = "",
    focus: Annotated[str, typer.Option(help="The question that the map should answer.")] = "",
    topic: Annotated[list[str] | None, typer.Option(help="Repeat it for several.")] = None,
    cut_off: Annotated[datetime | None, typer.Option(formats=_TIMES, help="In local time.")] = None,
    points: Annotated[float | None, typer.Option(help="100 unless given.")] = None,
    weights: Annotated[
        tuple[float, float, float, float] | None,
        typer.Option(metavar="LINKS ACCURACY STRUCTURE QUESTIONS"),
    ] = None,
    expected_links: Annotated[int | None, typer.Option(help="Links for the full mark.")] = None,
    entry: Literal["free", "word_bank", "kit"] | None = None,
    class_file: Annotated[
        Path | None, typer.Option("--class", help="Record the assignment here.")
    ] = None,
) -> None:
    """Make a pack: one assignment for students to open."""
    from ontology.spec import validated
    from tutor_app.classroom.assignments import assignments_of, put_assignment, write_pack
    from tutor_app.classroom.classroom import Classroom
    from tutor_app.classroom.decisions import digest
    from tutor_app.classroom.strategies import next_steps
    from tutor_app.store.assignment import Assignment, Weights
    from tutor_app.store.database import Store
    from tutor_app.tutoring.courses import load_course

    spec = load_course(course)
    title = title or spec.title + " exam" * exam
    values = {
        "id": digest(spec.title, title, str(exam)),
        "title": title,
        "focus": focus,
        "topics": topic or (),
        "cut_off": cut_off and cut_off.astimezone(),
        "points": points,
        "weights": dict(zip(Weights.model_fields, weights or (), strict=False)),
        "expected_links": expected_links,
        "exam": exam,
        "entry": entry,
    }
    given = {key: value for key, value in values.items() if value not in (None, "", (), {})}
    usual = {"entry": "word_bank" if spec.settings.word_bank and not exam else "free"}
    if class_file:
        with closing(Store.open(class_file, "class")) as store:
            # What isn't given stays as the class has it.
            known = (
                it for it in assignments_of(store).values() if (it.title, it.exam) == (title, exam)
            )
            earlier = next(map(dict, known), {})
            assignment = validated(
                Assignment, usual | earlier | given | {"id": earlier.get("id", given["id"])}
            )
            write_pack(output, spec, assignment, next_steps(Classroom(store)))
            put_assignment(store, assignment)
    else:
        write_pack(output, spec, validated(Assignment, usual | given))
    holds = (
        "no link, answer or hint" if exam else "the answers, which a determined student can dig out"
    )
    note(f"Wrote {output}. It holds {holds}.")
