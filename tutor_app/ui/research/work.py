"""What the worker process does for the Research view. It imports no Qt, and returns plain data."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from inference import knowledge
from inference.knowledge.model import Model, Rows
from inference.knowledge.results import predictions_table, write_csv
from inference.knowledge.study import Study
from inference.logs import Log, LogOptions
from inference.progress import Progress, within
from tutor_app.classroom.research import open_log


class Fitted(NamedTuple):
    kind: str
    headline: str
    remarks: list[str]
    tables: dict[str, Rows]
    study: Study
    file: bytes  # the saved model


def _packed(model: Model[Any], log: Log, progress: Progress) -> Fitted:
    progress(0.95, "Drawing curves")
    with TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model"))
        file = path.read_bytes()
    prediction, tables = model.predict(log), model.tables()
    headline = (
        f"{knowledge.KINDS[model.kind].title}: log-likelihood {model.log_likelihood:,.1f} "
        f"on {model.responses:,}{' simulated' * model.simulated} training responses"
    )
    study = Study.of(log, prediction, tables)
    return Fitted(model.kind, headline, model.warnings + prediction.notes, tables, study, file)


def fit(
    path: Path, options: LogOptions, kind: str, settings: dict[str, Any], progress: Progress
) -> Fitted:
    progress(0, "Reading the log")
    log = open_log(path, options)
    model = knowledge.fit(kind, log, progress=within(progress, 0.05, 0.95), **settings)
    return _packed(model, log, progress)


def reopen(path: Path, options: LogOptions, model: Path, progress: Progress) -> Fitted:
    return _packed(knowledge.load(model), open_log(path, options), progress)


def predict(path: Path, options: LogOptions, file: bytes, output: Path, progress: Progress) -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "model").write_bytes(file)
        model = knowledge.load(Path(folder, "model"))
    log = open_log(path, options)
    progress(0.5, "Predicting")
    write_csv(predictions_table(log, model.predict(log)), output)


def run_net(
    path: Path, chain_users: bool, progress: Progress
) -> tuple[Rows, list[str], list[Path]]:
    from inference.knowledge.dbn.project import run_project

    outcome = run_project(path, chain_users=chain_users, progress=progress)
    return outcome.parameters, outcome.warnings, outcome.files
