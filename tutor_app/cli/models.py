"""Commands that fit and use knowledge models."""

import json
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from inference.knowledge import KINDS
from ontology.errors import InputError
from tutor_app.cli.log_options import (
    Columns,
    DateOrder,
    ItemSkills,
    KcModel,
    LogPath,
    load_log,
    log_options,
)
from tutor_app.cli.output import (
    AsJson,
    Output,
    check_output,
    note,
    print_json,
    print_table,
    progress_bar,
)
from tutor_app.extras import require_research

commands = typer.Typer()
ROWS_SHOWN, COLUMNS_SHOWN = 20, 10

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the jobs on this Dask scheduler.")
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Any other setting. Repeat as needed."),
]


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def parse_settings(assignments: list[str] | None) -> dict[str, Any]:
    """A value is read as JSON, or else as text."""
    settings = {}
    for assignment in assignments or []:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"Write --set {assignment} as NAME=VALUE, such as restarts=16.")
        try:
            value = json.loads(text)
        except ValueError:
            value = text
        settings[name.strip().replace("-", "_")] = value
    return settings


def on_cluster(address: str | None) -> AbstractContextManager[object]:
    """A fit on this machine is spared importing the cluster's code."""
    if not address:
        return nullcontext()
    from inference.knowledge import cluster

    return cluster.on_cluster(address)


def _show(rows: list[dict[str, Any]], log_likelihood: float) -> None:
    """A table with many columns is turned on its side."""
    wide = bool(rows) and len(rows[0]) > COLUMNS_SHOWN
    shown = rows[: COLUMNS_SHOWN - 1 if wide else ROWS_SHOWN]
    cells = [[f"{it:.3f}" if type(it) is float else it for it in row.values()] for row in shown]
    headings = list(rows[0]) if rows else []
    if wide:
        print_table([], zip(headings, *cells, strict=True))
    else:
        print_table(headings, cells)
    if len(rows) > len(shown):
        print(f"… and {len(rows) - len(shown):,} more; --json prints them all.")
    print(f"Log-likelihood on the training data: {log_likelihood:,.3f}")


@commands.command()
def fit(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=f"{', '.join(KINDS)}.")],
    log: LogPath,
    output: Output,
    as_json: AsJson = False,
    seed: Seed = 0,
    method: Annotated[str | None, _option("em|grid|genetic", "BKT: how to fit.")] = None,
    constraint: Annotated[
        str | None, _option("bounded|sum|half|strict", "BKT: what guess and slip may be.")
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="BKT: allow forgetting.")] = False,
    shrink: Annotated[
        bool,
        typer.Option("--shrink", help="BKT: draw skills together, which steadies a small log."),
    ] = False,
    guess_by: Annotated[str | None, _option("skill|item", "BKT: guess and slip per what.")] = None,
    learn_by: Annotated[
        str | None, _option("skill|item|resource|pair", "BKT: a learning rate per what.")
    ] = None,
    several: Annotated[
        str | None, _option("set|hardest|each", "BKT: how a step with several skills counts.")
    ] = None,
    fix: Annotated[list[str] | None, _option("NAME=VALUE", "BKT: such as guess=0.25.")] = None,
    prior: Annotated[
        list[str] | None, _option("NAME=VALUE:ANSWERS", "BKT: such as slip=0.1:20.")
    ] = None,
    course: Annotated[
        Path | None, _option("FILE", "BKT: write the parameters into this course file too.")
    ] = None,
    difficulty: Annotated[
        str | None, _option("skill|item|item_type", "PFA: a difficulty per what.")
    ] = None,
    assignments: Assignments = None,
    cluster: Cluster = None,
    column: Columns = None,
    item_skills: ItemSkills = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Fit a knowledge model to a log or a class."""
    options = log_options(column, item_skills, kc_model, date_order)
    from inference.knowledge import kinds
    from inference.knowledge.bkt.settings import parse_fixed, parse_priors

    given: dict[str, Any] = {
        "method": method,
        "constraint": constraint,
        "forget": forget,
        "shrink": shrink and "yes",
        "guess_by": guess_by,
        "learn_by": learn_by,
        "several": several,
        "fixed": parse_fixed(fix or []),
        "priors": parse_priors(prior or []),
        "difficulty": difficulty,
    }
    kind, settings = kind.lower(), {name: value for name, value in given.items() if value}
    settings |= {"seed": seed} | parse_settings(assignments)
    kinds.model_class(kind).settings_class.of(settings)
    check_output(output, log, item_skills, course)
    if course:
        from inference.knowledge.bkt.course import read_course, update_course

        if not kind.startswith("bkt"):
            raise InputError("The tutor uses knowledge tracing, so --course needs the kind bkt.")
        read_course(course)
        if kind != "bkt-individual":
            settings = {"several": "each", "shrink": "yes"} | settings
    steps = load_log(log, options)
    with on_cluster(cluster), progress_bar() as progress:
        model = kinds.fit(kind, steps, progress=progress, **settings)
    model.save(output)
    for warning in model.warnings:
        note(f"Warning: {warning}")
    if course:
        note(update_course(course, model.parameters()))
    if as_json:
        print_json(model.summary())
    else:
        _show(model.parameters(), model.log_likelihood)


@commands.command()
def predict(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A file that `fit` saved.")],
    log: LogPath,
    output: Output,
    column: Columns = None,
    item_skills: ItemSkills = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Predict each response of a log from the ones before it, and write them as CSV."""
    options = log_options(column, item_skills, kc_model, date_order)
    from inference.knowledge import load
    from inference.knowledge.results import predictions_table, write_csv

    check_output(output, model, log, item_skills)
    fitted, steps = load(model), load_log(log, options)
    prediction = fitted.predict(steps)
    write_csv(predictions_table(steps, prediction), output)
    for remark in prediction.notes + ["The model was fitted to simulated data."] * fitted.simulated:
        note(f"Note: {remark}")


@commands.command()
def dbn(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="PROPERTY.xml", help="A BNT-SM model, or the example lr-dbn or eeg-kt."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", help="A folder for the results, instead of the model's own."
        ),
    ] = None,
    as_json: AsJson = False,
    seed: Seed = 0,
    chain_users: Annotated[
        bool, typer.Option("--chain-users", help="Take all of a skill's rows as one sequence.")
    ] = False,
) -> None:
    """Fit a dynamic Bayes net from BNT-SM's files, and write its output files."""
    require_research()
    from inference.knowledge.dbn.examples import EXAMPLES, copy_example
    from inference.knowledge.dbn.project import run_project

    if str(file) in EXAMPLES and not file.is_file():
        file, output = copy_example(str(file), output or file), None
        note(f"The example, whose evidence is simulated, is now in {file.parent}.")
    with progress_bar() as progress:
        outcome = run_project(file, output, seed, chain_users, progress=progress)
    for warning in outcome.warnings:
        note(f"Warning: {warning}")
    note(f"Wrote {', '.join(map(str, outcome.files)) or 'nothing: the file names no outputs'}.")
    if as_json:
        print_json(vars(outcome))
    else:
        _show(outcome.parameters, outcome.log_likelihood)
