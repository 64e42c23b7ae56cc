"""Commands that take research data out of a class, and look into a log."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ontology.errors import InputError
from tutor_app.classroom.research.formats import Format
from tutor_app.cli.classes import ClassFile
from tutor_app.cli.log_options import Columns, DateOrder, ItemSkills, KcModel, LogPath, log_options
from tutor_app.cli.output import check_output, note, print_table, progress_bar
from tutor_app.extras import require_research

commands = typer.Typer()


@commands.command()
def consent(
    class_file: ClassFile,
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Every student now in the class.")
    ] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take back what you recorded.")] = False,
) -> None:
    """Record research consent that was obtained outside the app. With no ids, list it."""
    from tutor_app.classroom.research.consent import Consent, consents, headcount, record_consent
    from tutor_app.store.database import Store

    if everyone and ids:
        raise InputError("Give either --all or some ids, not both.")
    with closing(Store.open(class_file, "class")) as store:
        chosen = [it.id for it in store.students()] if everyone else ids or []
        record_consent(store, chosen, given=not remove)
        answers = consents(store)
    if not chosen:
        print_table(("student", "consent"), answers.items())
    for student in chosen:
        if answers[student] == (Consent.AGREED if remove else Consent.DECLINED):
            note(f"{student} {answers[student]} in the app, and their own answer stands.")
    note(f"{headcount(answers)}.")


def _confirm_free_text(class_file: Path, confirmed: bool) -> None:
    from tutor_app.classroom.research.dataset import gather
    from tutor_app.store.database import Store

    with closing(Store.open(class_file, "class")) as store:
        texts = gather(store).preview()
    for kind, text in texts:
        print(f"{kind}: {text!r}")
    if texts and not confirmed:
        question = f"Include these {len(texts):,} texts? Some may name people."
        typer.confirm(question, abort=True, err=True)


@commands.command()
def export(
    class_file: ClassFile,
    form: Annotated[Format, typer.Option("--format")],
    output: Annotated[
        Path, typer.Option("-o", "--output", help="A file, or a folder for csv and parquet.")
    ],
    roster_column: Annotated[
        list[str] | None, typer.Option(help="A roster column to attach. Repeat as needed.")
    ] = None,
    key_table: Annotated[
        Path | None, typer.Option(help="Also save who is behind each pseudonym, as CSV.")
    ] = None,
    free_text: Annotated[
        bool, typer.Option("--free-text", help="List the typed text, and ask to include it.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Include the free text unasked.")] = False,
) -> None:
    """Export the work of students who consented, under pseudonyms."""
    require_research()
    from tutor_app.classroom.research.export import export_class
    from tutor_app.classroom.research.keys import save_key_table
    from tutor_app.store.database import Store

    if key_table and key_table.resolve().is_relative_to(output.resolve()):
        raise InputError("would be shared along with the export. Save it elsewhere.", key_table)
    if free_text:
        _confirm_free_text(class_file, yes)
    with progress_bar() as progress:
        columns = roster_column or ()
        report = export_class(
            class_file, form, output, columns=columns, free_text=free_text, progress=progress
        )
    note(report)
    if key_table:
        with closing(Store.open(class_file, "class")) as store:
            note(save_key_table(store, key_table))


@commands.command()
def log(
    path: LogPath,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Write the steps as .csv or .parquet.")
    ] = None,
    column: Columns = None,
    item_skills: ItemSkills = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Say what a log or a class holds, as the models would read it."""
    options = log_options(column, item_skills, kc_model, date_order)
    from tutor_app.classroom.research import open_log
    from tutor_app.classroom.research.export import save_steps

    if output:
        check_output(output, path, item_skills)
    found = open_log(path, options)
    print(found.summary())
    if output:
        save_steps(found, output)
        note(f"Wrote {output}.")
