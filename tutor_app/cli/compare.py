"""The command that compares models."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
from tutor_app.cli.models import Cluster, Seed, on_cluster, parse_settings
from tutor_app.cli.output import AsJson, check_output, note, print_json, print_table, progress_bar

if TYPE_CHECKING:
    from inference.knowledge.evaluation.results import Comparison

commands = typer.Typer()
FEATURES_SHOWN = 12
PICTURES = (".png", ".svg", ".pdf")


class Split(StrEnum):
    STUDENT = "student"
    TIME = "time"


def _kinds(lists: list[str]) -> tuple[str, ...]:
    names = " ".join(lists).lower().replace(",", " ").split()
    return tuple(KINDS if "all" in names else names)


def _by_model(assignments: list[str] | None) -> dict[str, dict[str, Any]]:
    settings: dict[str, dict[str, Any]] = {}
    for assignment in assignments or []:
        kind, dot, _ = assignment.partition("=")[0].partition(".")
        if not dot:
            example = "such as ensemble.folds=3"
            raise InputError(f"Write --set {assignment} as MODEL.NAME=VALUE, {example}.")
        settings.setdefault(kind.lower(), {}).update(parse_settings([assignment[len(kind) + 1 :]]))
    return settings


def _check_outputs(output: Path | None, plot: Path | None, *inputs: Path | None) -> None:
    """Before the long work, so that a slip in a name doesn't waste it."""
    if plot and plot.suffix.lower() not in PICTURES:
        raise InputError(f"must end in one of: {', '.join(PICTURES)}.", plot)
    if output and output.suffix.lower() != ".json":
        raise InputError("must end in .json, the form in which results are saved.", output)
    for path in filter(None, (output, plot)):
        check_output(path, *inputs)


def _show(comparison: "Comparison") -> None:
    from inference.knowledge.evaluation.results import TABLES

    print(f"{comparison.headline}. Brackets hold 95% intervals.")
    for title in TABLES:
        print()
        print_table(*comparison.table(title))
    for headings, rows in (
        (("Ensemble member", "Weight"), comparison.ensemble.weights),
        (("Feature", "Importance"), comparison.ensemble.importance[:FEATURES_SHOWN]),
    ):
        if rows:
            print()
            print_table(headings, [(name, f"{it:.3f}") for name, it in map(dict.values, rows)])
    record = comparison.record
    print(f"\nSeed {record['seed']}; SHA-256 of the data: {record['data']['sha256']}")


@commands.command()
def compare(
    log: LogPath,
    models: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND,...",
            help="Kinds that `fit` knows, or all. The default is bkt,pfa,rasch,ensemble.",
        ),
    ] = None,
    by: Annotated[
        Split, typer.Option(help="Hold out whole students, or later steps.")
    ] = Split.STUDENT,
    folds: int = 5,
    seed: Seed = 0,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="MODEL.NAME=VALUE", help="A setting. Repeat as needed."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Save the results in this .json file.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Save the calibration plot as .png, .svg or .pdf.")
    ] = None,
    repeat: Annotated[
        Path | None,
        typer.Option(help="Take the models, folds, seed and settings from saved results."),
    ] = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
    column: Columns = None,
    item_skills: ItemSkills = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Cross-validate knowledge models and a constant baseline on a log or a class."""
    options = log_options(column, item_skills, kc_model, date_order)
    from inference.knowledge.evaluation import comparison
    from inference.knowledge.evaluation.plan import USUAL_MODELS, Plan
    from inference.knowledge.evaluation.results import plan_to_repeat

    _check_outputs(output, plot, log, item_skills)
    plan = Plan(seed, _kinds(models or [*USUAL_MODELS]), by.value, folds, _by_model(assignments))
    if repeat and plan != Plan():
        raise InputError("--repeat sets the models, folds, seed and settings. Leave those out.")
    steps = load_log(log, options)
    if repeat:
        plan, differences = plan_to_repeat(repeat, steps)
        for difference in differences:
            note(f"Warning: {difference}")
    with on_cluster(cluster), progress_bar() as progress:
        found = comparison.compare(steps, plan, progress)
    for remark in found.notes:
        note(f"Note: {remark}")
    if as_json:
        print_json(found.as_json())
    else:
        _show(found)
    if output:
        found.save(output)
    if plot:
        from inference.knowledge.evaluation.drawings import save_calibration_plot

        save_calibration_plot(found, plot)
