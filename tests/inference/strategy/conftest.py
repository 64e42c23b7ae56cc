from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from inference.logs import as_log
from inference.strategy.evaluation import split_log
from inference.strategy.fitting import Background, fit
from inference.strategy.settings import Settings
from inference.strategy.simulation import simulated_steps


@pytest.fixture(scope="session")
def school():
    """A simulated log in two parts, and a small model of the first."""
    steps = simulated_steps(16, 4, 9, np.random.default_rng(0))
    train, test = split_log(as_log(steps))
    settings = Settings(steps=80, members=2, hidden=24, batch_tokens=192, rate=0.02)
    links = [(f"kc{one}", f"kc{other}") for one in range(12) for other in range(one)][::2]
    model = fit(train, settings, Background(links=links))
    return SimpleNamespace(steps=steps, train=train, test=test, settings=settings, model=model)


@pytest.fixture
def log_of():
    """A log from (student, problem, KCs), where KCs are spaced and a step's are joined by ~~."""

    def make(*views):
        rows = [(who, "S", what, kc, 1) for who, what, kcs in views for kc in kcs.split(" ")]
        headings = ["student", "section", "problem", "skill", "correct"]
        return as_log(pl.DataFrame(rows, headings, orient="row"))

    return make
