"""The ensemble's accuracy, time and memory.

python -m benchmarks.ensemble [accuracy] [scale]      both, if none is named
python -m benchmarks.ensemble forests other_logs      accuracy alone, so load doesn't matter
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from benchmarks.knowledge import process, write_simulated
from benchmarks.measure import SHARED, figure, main
from inference.knowledge import fit
from inference.knowledge.evaluation.folds import new_skill
from inference.knowledge.evaluation.metrics import Answers, score
from inference.logs import read_log

TRAIN, TEST = (SHARED / "logs/assistments09" / name for name in ("train.tsv", "test.tsv"))
OTHERS = (
    "spanish.tsv",
    "algebra05.tsv",
    "kdd-algebra06-head.txt",
    "assistments-skill-builder-head.csv",
    "datashop/geometry-transactions.txt",
)
SIZES = (200_000, 2_000_000, 20_000_000)


def command(*arguments):
    """Seconds on the clock and of CPU, and the peak memory in GB."""
    return process(sys.executable, "-m", "tutor_app", *arguments)


def report(name, log, chances):
    one = np.zeros(len(log), int)
    found = score(chances, Answers(log.encoded.correct, one, one, new_skill(log)), np.ones((1, 1)))
    print(f"{name:<58}", *(f"{key} {value[0]:.4f}" for key, value in found.items()), flush=True)


def accuracy():
    test = read_log(TEST)
    with TemporaryDirectory() as folder:
        model, output = Path(folder, "model"), Path(folder, "out.csv")
        for kind in ("bkt-individual", "pfa-item", "ensemble"):
            fitting = command("fit", kind, TRAIN, "-o", model)
            predicting = command("predict", model, TEST, "-o", output)
            report(f"assistments09, {kind}", test, pl.read_csv(output)["p_correct"].to_numpy())
        for name, value, unit in zip(
            ("time", "CPU", "memory"), fitting, ("s", "s", "GB"), strict=True
        ):
            figure(f"fit ensemble, assistments09: {name}", value, unit)
        figure("predict, its test file", predicting[0], "s")
        figure("the saved model", model.stat().st_size / 2**20, "MB")


def forests():
    """The library of the KDD Cup entry: random forests and Bayesian models."""
    test, model = read_log(TEST), fit("ensemble", TRAIN, learners="forest,forest-history")
    report("assistments09, forests and BKT", test, model.predict(test).p_correct)


def other_logs():
    def tried(name, log, held):
        fitted, test = log.take(~held), log.take(held)
        for kind in ("bkt-individual", "pfa-item", "ensemble"):
            report(f"{name}, {kind}", test, fit(kind, fitted).predict(test).p_correct)

    def ranked(log):
        student = log.encoded.student
        return np.random.default_rng(0).permutation(len(student.names))[student.codes]

    for name in OTHERS:
        log = read_log(SHARED / "logs" / name)
        tried(Path(name).stem, log, ranked(log) % 5 == 0)
    log = read_log(TRAIN)
    log = log.take(ranked(log) < 530)
    tried("30 students of assistments09", log, ranked(log) >= 30)


def scale():
    """On simulated logs. Prediction streams, so the largest is only fitted."""
    with TemporaryDirectory() as folder:
        log, model = Path(folder, "log.tsv"), Path(folder, "model")
        for rows in SIZES:
            write_simulated(log, rows, 500)
            runs = {"fit": command("fit", "ensemble", log, "-o", model)}
            if rows < SIZES[-1]:
                runs["predict"] = command("predict", model, log, "-o", Path(folder, "out.csv"))
            for name, (seconds, _, peak) in runs.items():
                figure(f"{name}, {rows:,} simulated rows: time", seconds, "s")
                figure(f"{name}, {rows:,} simulated rows: peak memory", peak, "GB")


if __name__ == "__main__":
    main(accuracy, scale, *(forests, other_logs) * (len(sys.argv) > 1))
