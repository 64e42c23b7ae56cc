"""Cross-validation of several models on the same folds."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from joblib import parallel_config

from inference import knowledge
from inference.knowledge.arrays import Flags, Floats
from inference.knowledge.evaluation.folds import Folds, new_skill, split
from inference.knowledge.evaluation.intervals import (
    bounded,
    from_folds,
    from_resamples,
    resamples,
)
from inference.knowledge.evaluation.metrics import Answers, reliability, score
from inference.knowledge.evaluation.plan import Plan
from inference.knowledge.evaluation.results import Comparison, Result, steps_hash, versions
from inference.knowledge.jobs import run_jobs
from inference.knowledge.model import Rows
from inference.logs import Log, as_log
from inference.logs.steps import counted
from inference.progress import Progress, silent, within
from ontology.errors import InputError

Clock = Callable[[], float]
# What is kept of the ensemble's tables: the column that names a row, and the one to average.
KEPT = {"members": ("member", "weight"), "features": ("feature", "importance")}


class Trial(NamedTuple):
    chances: Floats
    seconds: float
    tables: dict[str, Rows]
    converged: bool


def _trial(
    kind: str, settings: dict[str, Any], log: Log, folds: Folds, part: int, clock: Clock
) -> Trial | str:
    """One model on one fold, or why it can't be fitted. The job keeps to one thread."""
    with parallel_config("sequential"):
        start = clock()
        try:
            model = knowledge.fit(kind, log.take(folds.fitted(part)), **settings)
        except InputError as error:
            return str(error)
        seconds, shown = clock() - start, folds.shown(part)
        chances = model.predict(log.take(shown)).p_correct[folds.part[shown] == part]
    tables = model.tables() if kind == "ensemble" else {}
    return Trial(chances, seconds, tables, model.converged)


def _warm_up(kind: str, settings: dict[str, Any], log: Log) -> None:
    """Import and compile before the clock starts, so that the first fold isn't the slowest."""
    few = log.encoded.sequence[log.encoded.correct[log.encoded.sequence] >= 0][:40]
    with suppress(InputError):
        knowledge.fit(kind, log.take(few), **settings)


def _averaged(trials: list[Trial], table: str) -> Rows:
    """The mean over folds, in which a row that a fold lacks counts as 0."""
    (name, figure), totals = KEPT[table], dict[str, float]()
    for row in (row for trial in trials for row in trial.tables.get(table, [])):
        if row[figure] is not None:
            totals[row[name]] = totals.get(row[name], 0.0) + row[figure] / len(trials)
    return [{name: it, figure: totals[it]} for it in sorted(totals, key=lambda it: -totals[it])]


def _pooled(trials: list[Trial], folds: Folds, scored: Flags) -> Floats:
    chances = np.empty(len(scored))
    for part, trial in zip(folds.tested, trials, strict=True):
        chances[folds.part == part] = trial.chances
    return chances[scored]


def _result(
    trials: list[Trial], chances: Floats, scores: dict[str, Floats], answers: Answers
) -> Result:
    figures = {
        name: bounded(from_resamples(values), np.inf if name == "log_loss" else 1.0)
        for name, values in scores.items()
    }
    figures["fit_seconds"] = bounded(from_folds(np.array([it.seconds for it in trials])))
    return Result(
        figures,
        reliability(chances, answers.correct),
        _averaged(trials, "members"),
        _averaged(trials, "features"),
    )


def compare(
    data: object, plan: Plan, progress: Progress = silent, clock: Clock = time.perf_counter
) -> Comparison:
    """`data` is a Log, a log's path, or a table. Each model on each fold is a job."""
    log, random = as_log(data), np.random.default_rng(plan.seed)
    settings = {kind: plan.settings_for(kind) for kind in plan.kinds}
    folds, encoded = split(log, plan, random), log.encoded
    bare = Log(log.steps, name=log.name, class_file=log.class_file)
    for kind in plan.kinds:
        _warm_up(kind, settings[kind], bare)
    jobs = [
        (kind, settings[kind], bare, folds, it, clock) for kind in plan.kinds for it in folds.tested
    ]
    outcomes = iter(
        run_jobs(_trial, jobs, within(progress, 0, 0.95), "Fitting each model to each fold")
    )
    progress(0.95, "Scoring")
    scored = np.isin(folds.part, folds.tested) & (encoded.correct >= 0)
    students, student = np.unique(encoded.student.codes[scored], return_inverse=True)
    answers = Answers(encoded.correct[scored], student, folds.part[scored], new_skill(log)[scored])
    weights, results, scores, notes = resamples(len(students), random), {}, {}, []
    for kind in plan.kinds:
        own = [next(outcomes) for _ in folds.tested]
        trials = [it for it in own if isinstance(it, Trial)]
        if len(trials) < len(own):
            results[kind] = Result()
            notes.append(
                f"{kind} could not be fitted: {next(it for it in own if isinstance(it, str))}"
            )
            continue
        chances = _pooled(trials, folds, scored)
        scores[kind] = score(chances, answers, weights)
        results[kind] = _result(trials, chances, scores[kind], answers)
        if not all(it.converged for it in trials):
            notes.append(f"{kind} did not converge on every fold.")
    if scores:
        # The same draws of students score every model, so their differences are paired.
        best = min(scores.values(), key=lambda it: it["log_loss"][0])["log_loss"]
        for kind, own_scores in scores.items():
            results[kind].figures["log_loss_over_best"] = from_resamples(
                own_scores["log_loss"] - best
            )
    if len(folds.tested) < plan.folds:
        notes.append(f"The log has enough for only {len(folds.tested)} of {plan.folds} folds.")
    record = {
        "seed": plan.seed,
        "by": plan.by,
        "folds": plan.folds,
        "settings": settings,
        "data": {"name": log.name, "sha256": steps_hash(log), "responses": len(log)},
        "simulated": log.simulated,
        "versions": versions(),
    }
    scope = f"{counted(len(student), 'response')} of {counted(len(students), 'student')} scored"
    headline = f"{counted(len(folds.tested), 'fold')} {folds.wording}: {scope}"
    headline += " (simulated data)" * log.simulated
    return Comparison(headline, results, notes, record)
