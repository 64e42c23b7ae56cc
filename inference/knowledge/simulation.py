"""Simulated answers with known parameters, to see whether a model can recover them."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from inference.knowledge.arrays import Flags, Floats, logistic


def trace(
    random: np.random.Generator,
    shape: tuple[int, int],
    prior: ArrayLike = 0.3,
    learn: ArrayLike = 0.2,
    guess: ArrayLike = 0.2,
    slip: ArrayLike = 0.1,
    forget: ArrayLike = 0.0,
) -> Flags:
    """Outcomes of knowledge tracing, a row for each run. A rate may vary by run and by step.

    A step's learn and forget are those of the move into it.
    """
    start, up, lucky, careless, down = (
        np.broadcast_to(np.asarray(rate, float), shape)
        for rate in (prior, learn, guess, slip, forget)
    )
    correct, chance = np.empty(shape, bool), start[:, 0]
    for step in range(shape[1]):
        known = random.random(shape[0]) < chance
        right = np.where(known, 1 - careless[:, step], lucky[:, step])
        correct[:, step] = random.random(shape[0]) < right
        after = min(step + 1, shape[1] - 1)
        chance = np.where(known, 1 - down[:, after], up[:, after])
    return correct


def as_table(correct: Flags, **columns: ArrayLike) -> pl.DataFrame:
    """A log with a student for each row of outcomes, unless `student` is among the columns."""
    columns = {"student": np.arange(len(correct))[:, None]} | columns
    spread = {name: np.broadcast_to(it, correct.shape).ravel() for name, it in columns.items()}
    return pl.DataFrame(spread | {"correct": correct.ravel().astype(np.int8)})


def exam(
    random: np.random.Generator,
    students: int,
    difficulty: Floats,
    discrimination: Floats | float = 1.0,
    guessing: Floats | float = 0.0,
) -> pl.DataFrame:
    """Every student answers every item once, by item response theory."""
    knowing = logistic(discrimination * (random.standard_normal((students, 1)) - difficulty))
    correct = random.random(knowing.shape) < guessing + (1 - guessing) * knowing
    return as_table(correct, item=[f"q{item:03}" for item in range(len(difficulty))])


def _evidence(correct: Flags, skill: str, **columns: ArrayLike) -> pl.DataFrame:
    table = as_table(correct, skill=skill, **columns, knowledge="NULL")
    user = pl.format("sim{}", "student").alias("user")
    return table.select(user, pl.exclude("student", "correct"), pl.col("correct") + 1)


# By the sensor's reading: low, then high.
EEG_RATES = {
    "learn": (0.08, 0.3),
    "forget": (0.08, 0.02),
    "guess": (0.15, 0.3),
    "slip": (0.2, 0.05),
}
# Log-odds: the intercept, then a weight for each subskill.
SUBSKILLS = ("kc_add", "kc_carry", "kc_borrow")
LR_WEIGHTS = {
    "prior": (-0.5, 0.8, -0.5, -1.0),
    "learn": (-1.5, 0.7, -0.4, -0.8),
    "forget": (-3.5, 0, 0.5, 1.0),
}


def eeg_evidence(random: np.random.Generator, shape: tuple[int, int]) -> pl.DataFrame:
    """For the example eeg-kt. L0 is 0.3, and one reading in twenty is lost."""
    high = random.random(shape) < 0.55
    rates = {name: np.where(high, on, off) for name, (off, on) in EEG_RATES.items()}
    eeg = np.where(random.random(shape) < 0.05, "NULL", np.where(high, "2", "1"))
    return _evidence(trace(random, shape, **rates), "reading", eeg=eeg)


def subskill_evidence(random: np.random.Generator, shape: tuple[int, int]) -> pl.DataFrame:
    """For the example lr-dbn. Guess is 0.2 and slip 0.1."""
    uses = random.random((*shape, len(SUBSKILLS))) < 0.5
    rates = {name: logistic(first + uses @ rest) for name, (first, *rest) in LR_WEIGHTS.items()}
    columns = {name: uses[..., place] + 1 for place, name in enumerate(SUBSKILLS)}
    return _evidence(trace(random, shape, **rates), "arithmetic", **columns)
