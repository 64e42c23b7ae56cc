"""The strategy model's commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inference.strategy.settings import Sampling, Settings
from ontology.errors import InputError
from tutor_app.cli.log_options import Columns, DateOrder, KcModel, LogPath, load_log, log_options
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

if TYPE_CHECKING:
    from inference.logs import Log
    from inference.strategy.evaluation import Audit, Evaluation
    from inference.strategy.model import StrategyModel

commands = typer.Typer()
strategy = typer.Typer(help="Predict how a student will solve a problem.", no_args_is_help=True)
commands.add_typer(strategy, name="strategy")

ModelPath = Annotated[Path, typer.Argument(metavar="MODEL", help="A file from `strategy fit`.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Steps = Annotated[int | None, typer.Option(help="Batches to train on; by default, by log size.")]
GroupColumn = Annotated[
    str | None, typer.Option("--group", help="A column of the log, or of a class's roster.")
]
GroupFile = Annotated[
    Path | None, typer.Option("--groups", help="A table with the columns student and group.")
]


def _open(path: Path) -> "StrategyModel":
    require_research()
    from inference.strategy.model import StrategyModel

    model = StrategyModel.load(path)
    note(f"Predicting by {model.method}.")
    return model


def _groups(log: "Log", column: str | None, file: Path | None) -> dict[str, str]:
    from inference.strategy.groups import groups_in, read_groups

    if column and file:
        raise InputError("Give --group or --groups, not both.")
    return read_groups(file) if file else groups_in(log, column) if column else {}


def _print_rows(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    def shown(cell: object) -> object:
        return f"{cell:.1f}" if isinstance(cell, float) else "" if cell is None else cell

    print_table(headings, ([shown(cell) for cell in row] for row in rows))


def _show(result: "Evaluation | Audit", as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        _print_rows(*result.table())
        print(*result.remarks(), sep="\n")


@strategy.command()
def fit(
    log: LogPath,
    output: Output,
    sampler: Annotated[Sampling, typer.Option(help="How views are chosen.")] = Settings.sampler,
    steps: Steps = None,
    seed: Seed = 0,
    formulas: Annotated[Path | None, typer.Option(help="Your own Markov-logic formulas.")] = None,
    course: Annotated[str | None, typer.Option(help="A course whose concepts are KCs.")] = None,
    embeddings: Annotated[bool, typer.Option(help="Use Obj2Vec beside learned ids.")] = True,
    joint: Annotated[bool, typer.Option(help="Let mastery and strategy inform each other.")] = True,
    max_gap: Annotated[
        float | None, typer.Option(help="A bound on the gap between groups, in points.")
    ] = None,
    group: GroupColumn = None,
    groups: GroupFile = None,
    as_json: AsJson = False,
    column: Columns = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Fit the model. If it is interrupted, the same command goes on from where it was."""
    settings = Settings(sampler, steps, seed, embeddings, joint, max_gap)
    check_output(output, log, formulas, groups)
    if (group or groups) and max_gap is None:
        raise InputError("Groups are for a bound on the gap. Give --max-gap too.")
    data = load_log(log, log_options(column, None, kc_model, date_order))
    from inference.strategy import fitting
    from inference.strategy.checkpoint import beside
    from inference.strategy.formulas import DEFAULT_FORMULAS
    from tutor_app.classroom.strategy_model import course_links

    links = course_links(data, course)
    known = fitting.Background(formulas or DEFAULT_FORMULAS, links, _groups(data, group, groups))
    with progress_bar() as progress:
        model = fitting.fit(data, settings, known, checkpoint=beside(output), progress=progress)
    model.save(output)
    beside(output).unlink(missing_ok=True)
    if done := model.report.get("resumed_after_round"):
        note(f"Resumed after round {done}.")
    for line in (*model.notes, f"Fitted {model.method}. Wrote {output}."):
        note(line)
    if as_json:
        print_json(model.summary())


@strategy.command()
def predict(
    model: ModelPath,
    log: LogPath,
    output: Output,
    column: Columns = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Write a line of JSON for each problem view. The log's KCs and outcomes are not read."""
    check_output(output, model, log)
    fitted = _open(model)
    from inference.strategy.predictions import write_predictions
    from inference.strategy.views import problem_views

    views = problem_views(load_log(log, log_options(column, None, kc_model, date_order)))
    with progress_bar() as progress:
        predictions = fitted.predictor.predict(views, progress)
    write_predictions(views, predictions, output)
    unsure = sum(not it.sure for it in predictions)
    for line in (*fitted.notes, f"Wrote {output}: not sure of {unsure:,} of {len(views):,} views."):
        note(line)


@strategy.command()
def evaluate(
    files: Annotated[list[Path], typer.Argument(metavar="[MODEL] LOG")],
    steps: Steps = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    column: Columns = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Score a model beside counting. With no model, fit on 80% of the log and score the rest."""
    if len(files) > 2:
        raise InputError("Give a model and a log, or a log alone.")
    model = _open(files[0]) if len(files) == 2 else None
    log = load_log(files[-1], log_options(column, None, kc_model, date_order))
    from inference.strategy import evaluation, fitting
    from tutor_app.classroom.strategy_model import course_links

    with progress_bar() as progress:
        if not model:
            settings = Settings(steps=steps, seed=seed)
            train, log = evaluation.split_log(log, seed)
            known = fitting.Background(links=course_links(log))
            model = fitting.fit(train, settings, known, progress=progress)
            note(f"Fitted {model.method}.")
        result = evaluation.evaluate(model, log, progress)
    _show(result, as_json)


@strategy.command()
def explain(
    model: ModelPath,
    student: Annotated[str, typer.Option(help="The student's id in the log.")],
    problem: Annotated[str, typer.Option(help="The problem's name.")],
    section: Annotated[str | None, typer.Option(help="If the name alone is not enough.")] = None,
    view: Annotated[int, typer.Option(min=1, max=10**6, help="Which time they meet it.")] = 1,
    top: Annotated[int, typer.Option(min=1, help="How many facts to list.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Predict one strategy, and rank the facts that moved the prediction."""
    fitted = _open(model)
    from inference.strategy import explanation

    result = explanation.explain(fitted, student, problem, section, view)
    del result.reasons[top:]
    if as_json:
        print_json(vars(result) | {"prediction": result.prediction.to_json()})
        return
    print(result.headline(), *result.notes, "", sep="\n")
    _print_rows(*result.options())
    if result.reasons:
        print()
        _print_rows(*result.table())


@strategy.command()
def audit(
    model: ModelPath,
    log: LogPath,
    group: GroupColumn = None,
    groups: GroupFile = None,
    as_json: AsJson = False,
    column: Columns = None,
    kc_model: KcModel = None,
    date_order: DateOrder = None,
) -> None:
    """Give the accuracy for each mastery band, or for each of your own groups."""
    fitted = _open(model)
    from inference.strategy import evaluation

    data = load_log(log, log_options(column, None, kc_model, date_order))
    with progress_bar() as progress:
        result = evaluation.audit(fitted, data, _groups(data, group, groups), progress)
    _show(result, as_json)
