"""A comparison's results, with what it takes to repeat them."""

import hashlib
import json
import platform
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

import polars as pl

from inference.knowledge.evaluation.intervals import Estimate
from inference.knowledge.evaluation.plan import Plan
from inference.knowledge.model import Rows
from inference.logs import Log
from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes

TITLES = {
    "auc": "AUC",
    "rmse": "RMSE",
    "log_loss": "Log-loss",
    "ece": "Calibration error",
    "fit_seconds": "Fit time (s)",
    "rmse_new_skill": "RMSE, new skill",
    "rmse_with_history": "RMSE, with history",
    "log_loss_over_best": "Log-loss over the best",
}
# Too many for one table on a screen.
TABLES = {"Accuracy": list(TITLES)[:5], "In detail": list(TITLES)[5:]}
PACKAGES = "maptutor numpy numba polars scipy lightgbm torch joblib"
ROWS_HASHED_AT_ONCE = 500_000


@dataclass(frozen=True)
class Result:
    figures: dict[str, Estimate] = field(default_factory=dict)
    calibration: Rows = field(default_factory=list)
    weights: Rows = field(default_factory=list)
    importance: Rows = field(default_factory=list)

    def figure(self, name: str) -> Estimate:
        return self.figures.get(name, Estimate(None))


@dataclass(frozen=True)
class Comparison:
    headline: str
    results: dict[str, Result]
    notes: list[str]
    record: dict[str, Any]  # the seed, folds, settings, versions and a hash of the data

    @property
    def ensemble(self) -> Result:
        return self.results.get("ensemble", Result())

    def table(self, title: str) -> tuple[list[str], list[list[str]]]:
        """Headings and cells. Brackets hold 95% intervals."""
        names = TABLES[title]
        cells = [
            [kind, *(result.figure(it).text(2 if it == "fit_seconds" else 3) for it in names)]
            for kind, result in self.results.items()
        ]
        return ["Model", *(TITLES[it] for it in names)], cells

    def as_json(self) -> dict[str, Any]:
        models = [
            {
                "model": kind,
                **{name: asdict(result.figure(name)) for name in TITLES},
                "calibration": result.calibration,
            }
            for kind, result in self.results.items()
        ]
        ensemble = {"weights": self.ensemble.weights, "importance": self.ensemble.importance}
        return {
            "summary": self.headline,
            "models": models,
            **ensemble,
            "notes": self.notes,
            **self.record,
        }

    def save(self, path: Path) -> None:
        write_bytes(path, json.dumps(self.as_json(), indent=2, allow_nan=False).encode())


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for package in PACKAGES.split():
        found[package] = next(
            (it.version for it in metadata.distributions(name=package)), "unknown"
        )
    return found


def steps_hash(log: Log) -> str:
    """SHA-256 of the log's digest, and of its other columns that models read."""
    digest = hashlib.sha256(log.digest.encode())
    others = log.steps.select(pl.exclude("student", "item", "skills", "order", "row"))
    for rows in others.iter_slices(ROWS_HASHED_AT_ONCE):
        digest.update(rows.write_csv().encode())
    return digest.hexdigest()


def plan_to_repeat(path: Path, log: Log) -> tuple[Plan, list[str]]:
    """The plan of some saved results, and the ways in which this run differs from theirs."""
    try:
        saved = json.loads(read_bytes(path))
        settings = {kind: dict(own) for kind, own in saved["settings"].items()}
        plan = Plan(saved["seed"], tuple(settings), saved["by"], saved["folds"], settings)
        same, then = saved["data"]["sha256"] == steps_hash(log), dict(saved["versions"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError("is not a file that `maptutor compare -o` saved.", path) from error
    changes = [
        f"The saved results used {name} {then.get(name)}, and this is {now}."
        for name, now in versions().items()
        if then.get(name) != now
    ]
    return plan, ["The saved results are of other data than this log."] * (not same) + changes
