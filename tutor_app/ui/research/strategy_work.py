"""What the worker process does for the Strategy tab. It imports no Qt, and returns plain data."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inference.logs import LogOptions
from inference.progress import Progress, within
from inference.strategy.settings import Settings
from tutor_app.classroom.research import open_log
from tutor_app.classroom.strategy_model import Sheet, course_links, packed, unpacked
from tutor_app.tutoring.shelf import make_folder

if TYPE_CHECKING:
    from inference.logs import Log
    from inference.strategy.model import StrategyModel


class Scored(NamedTuple):
    sheet: Sheet
    remarks: list[str]


class Fitted(NamedTuple):
    headline: str
    scores: Scored
    students: list[str]
    problems: list[tuple[str, str]]  # section and name
    ways: list[Counter[tuple[str, ...]]]  # each problem's training views, by strategy
    file: bytes
    split_seed: int | None  # set if the model has seen only the training part of the log


def _fitted(model: "StrategyModel", log: "Log", seed: int | None, progress: Progress) -> Fitted:
    from inference.strategy.evaluation import evaluate

    result, views = evaluate(model, log, progress), model.memory.views
    ways: dict[tuple[str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
    for section, problem, kcs in views.select("section", "problem", "kcs").iter_rows():
        ways[section, problem][tuple(kcs)] += 1
    students, problems = model.memory.names["student"], sorted(ways)
    scored = "this log" if seed is None else "the fifth of the log that it was not fitted on"
    headline = f"Predicting by {model.method}. Scored on {scored}."
    scores = Scored(result.table(), result.remarks())
    return Fitted(
        headline, scores, students, problems, [ways[it] for it in problems], packed(model), seed
    )


def fit(
    path: Path,
    options: LogOptions,
    settings: Settings,
    formulas: Path,
    group: str,
    checkpoint: Path,
    progress: Progress,
) -> Fitted:
    progress(0, "Reading the log")
    from inference.strategy import fitting
    from inference.strategy.evaluation import split_log
    from inference.strategy.groups import groups_in

    log = open_log(path, options)
    known = fitting.Background(formulas, course_links(log), groups_in(log, group) if group else {})
    train, test = split_log(log, settings.seed)
    make_folder(checkpoint.parent)
    part = within(progress, 0.02, 0.85)
    model = fitting.fit(train, settings, known, checkpoint=checkpoint, progress=part)
    fitted = _fitted(model, test, settings.seed, within(progress, 0.85, 1))
    checkpoint.unlink(missing_ok=True)
    return fitted


def reopen(path: Path, options: LogOptions, model: Path, progress: Progress) -> Fitted:
    from inference.strategy.model import StrategyModel

    return _fitted(StrategyModel.load(model), open_log(path, options), None, progress)


def audit(
    path: Path, options: LogOptions, fitted: Fitted, group: str, progress: Progress
) -> Scored:
    from inference.strategy import evaluation
    from inference.strategy.groups import groups_in

    log = open_log(path, options)
    groups = groups_in(log, group) if group else None
    if fitted.split_seed is not None:
        log = evaluation.split_log(log, fitted.split_seed)[1]
    result = evaluation.audit(unpacked(fitted.file), log, groups, progress)
    return Scored(result.table(), result.remarks())


def predict(path: Path, options: LogOptions, file: bytes, output: Path, progress: Progress) -> None:
    from inference.strategy.predictions import write_predictions
    from inference.strategy.views import problem_views

    views = problem_views(open_log(path, options))
    write_predictions(views, unpacked(file).predictor.predict(views, progress), output)
