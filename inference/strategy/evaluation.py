"""A model beside the counting baselines, over a whole log or by group of students."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from inference.logs import Log
from inference.logs.steps import counted
from inference.progress import Progress, silent
from inference.strategy.groups import BANDS, NO_GROUP, bands
from inference.strategy.mastery import trace
from inference.strategy.measures import accuracy, calibration_error
from inference.strategy.model import StrategyModel
from inference.strategy.views import KEY, problem_views, split, with_strategies
from ontology.errors import InputError

TEST_SHARE = 0.2
FEW_STUDENTS = 5
MEASURES = ("Of true length", "Of longer length", "Next KC")
Rows = list[tuple[object, ...]]


@dataclass(frozen=True)
class Score:
    predictor: str
    paper: float | None = None
    longer: float | None = None
    next_kc: float | None = None  # of all KCs
    next_kc_per_view: float | None = None


@dataclass(frozen=True)
class Evaluation:
    views: int
    scores: list[Score]
    sure: float  # the percentage of views on which the model is sure
    right_when_sure: float | None
    calibration_error: float
    notes: list[str]

    def table(self) -> tuple[tuple[str, ...], Rows]:
        headings = ("Percent of positions right", *MEASURES, "Next KC, mean of views")
        return headings, [tuple(vars(it).values()) for it in self.scores]

    def remarks(self) -> list[str]:
        right = f", and exactly right on {self.right_when_sure:.0f}% of those" if self.sure else ""
        return [
            f"{counted(self.views, 'problem view')}. Sure of {self.sure:.0f}%{right}. "
            f"Stated probabilities are off by {self.calibration_error:.1f} points on average.",
            *self.notes,
        ]


@dataclass(frozen=True)
class GroupScore:
    group: str
    students: int
    views: int
    paper: float
    longer: float
    next_kc: float


@dataclass(frozen=True)
class Audit:
    groups: list[GroupScore]
    gaps: dict[str, float]  # the best group less the worst, by measure
    notes: list[str]

    def table(self) -> tuple[tuple[str, ...], Rows]:
        rows: Rows = [tuple(vars(it).values()) for it in self.groups]
        return ("Group", "Students", "Views", *MEASURES), [
            *rows,
            ("gap", "", "", *self.gaps.values()),
        ]

    def remarks(self) -> list[str]:
        return self.notes


def split_log(log: Log, seed: int = 0) -> tuple[Log, Log]:
    """Training and test parts, 80/20 by student and problem."""
    views = with_strategies(problem_views(log), log.name)
    parts = split(views, TEST_SHARE, np.random.default_rng(seed))
    if any(it.is_empty() for it in parts):
        raise InputError("has too few problem views to hold some out. Add more.", log.name)
    train, test = (log.take(it["steps"].explode().unique().sort().to_numpy()) for it in parts)
    return train, test


def _notes(model: StrategyModel, log: Log, views: pl.DataFrame) -> list[str]:
    notes = ["The data is simulated."] * (model.simulated or log.simulated) + model.notes
    if seen := len(views.join(model.memory.views, on=KEY, how="semi")):
        notes.append(f"The model was trained on {seen:,} of these views, so it does better there.")
    return notes


def evaluate(model: StrategyModel, log: Log, progress: Progress = silent) -> Evaluation:
    views = with_strategies(problem_views(log), log.name)
    truth, predictor, counts = views["kcs"].to_list(), model.predictor, model.counts

    def whole(strategies: list[list[str]]) -> tuple[float, float]:
        return accuracy(strategies, truth)[:2]

    def stepwise(guesses: list[list[str]]) -> tuple[float, float]:
        found = accuracy(guesses, truth)
        return found.pooled, found.paper

    predictions = predictor.predict(views, progress)
    strategies = [it.strategy for it in predictions]
    scores = [Score("model", *whole(strategies), *stepwise(predictor.next_kcs(views)))]
    if model.neural:
        aided = stepwise(predictor.next_kcs(views, earlier=True))
        scores.append(Score("model, given earlier views of the problem too", None, None, *aided))
    scores += [
        Score("counting: commonest KC per position", *whole(counts.commonest_by_position(views))),
        Score("counting: commonest whole strategy", *whole(counts.commonest_whole(views))),
        Score("counting: back-off on the last KCs", None, None, *stepwise(counts.next_kcs(views))),
    ]
    right = [guess == real for guess, real in zip(strategies, truth, strict=True)]
    sure = [was for it, was in zip(predictions, right, strict=True) if it.sure]
    return Evaluation(
        views=len(views),
        scores=scores,
        sure=100 * len(sure) / len(views),
        right_when_sure=100 * sum(sure) / len(sure) if sure else None,
        calibration_error=calibration_error([it.probability for it in predictions], right),
        notes=_notes(model, log, views),
    )


def mastery_bands(model: StrategyModel, log: Log) -> dict[str, str]:
    """A student whom the model lacks is placed by their answers in this log."""
    levels = model.levels
    if set(log.encoded.student.names) - set(levels) and (mastery := trace(log)):
        levels = mastery.of_students() | levels
    if not levels:
        raise InputError("has no outcomes to make mastery bands from. Supply groups.", log.name)
    return bands(levels, model.levels or levels)


def audit(
    model: StrategyModel,
    log: Log,
    groups: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> Audit:
    """By mastery band, unless `groups` gives each student's."""
    views = with_strategies(problem_views(log), log.name)
    groups = groups or mastery_bands(model, log)
    if not any(student in groups for student in views["student"].unique()):
        raise InputError("has none of the groups' students. Use the log's own ids.", log.name)
    strategies = [it.strategy for it in model.predictor.predict(views, progress)]
    table = views.with_columns(
        group=pl.Series([groups.get(it, NO_GROUP) for it in views["student"]]),
        whole=pl.Series(strategies),
        stepwise=pl.Series(model.predictor.next_kcs(views)),
    )
    scores = []
    for (name,), part in table.group_by("group"):
        truth = part["kcs"].to_list()
        whole, stepwise = (accuracy(part[it].to_list(), truth) for it in ("whole", "stepwise"))
        students = part["student"].n_unique()
        scores.append(GroupScore(str(name), students, len(part), *whole[:2], stepwise.pooled))
    scores.sort(key=lambda it: (BANDS.index(it.group) if it.group in BANDS else 3, it.group))
    named = [vars(it) for it in scores if it.group != NO_GROUP]
    gaps = {m: float(np.ptp([it[m] for it in named])) for m in ("paper", "longer", "next_kc")}
    notes = _notes(model, log, views)
    if small := [it.group for it in scores if it.students < FEW_STUDENTS]:
        notes.append(f"Under {FEW_STUDENTS} students, so read with care: {', '.join(small)}.")
    return Audit(scores, gaps, notes)
