import numpy as np
import polars as pl
import pytest

from inference.knowledge import fit
from inference.knowledge.irt.ability import GRID, POPULATION
from inference.knowledge.simulation import as_table, exam

DIFFICULTY, SLOPE = np.linspace(-1.5, 1.5, 12), np.tile([0.8, 1.3, 1.8], 4)


def column(model, name, table="items"):
    return np.array([row[name] for row in model.tables()[table]])


def test_lsat6_matches_r(shared):
    path = shared / "irt/lsat6.csv"
    assert fit("rasch", path).log_likelihood == pytest.approx(-2466.938, abs=0.001)
    model = fit("2pl", path)
    assert model.log_likelihood == pytest.approx(-2466.653, abs=0.001)
    slopes, difficulties = (
        [0.825, 0.723, 0.891, 0.689, 0.658],
        [-3.36, -1.37, -0.28, -1.866, -3.124],
    )
    assert column(model, "discrimination") == pytest.approx(slopes, abs=0.005)
    assert column(model, "difficulty") == pytest.approx(difficulties, abs=0.005)


@pytest.mark.parametrize(
    ("kind", "slope", "guess"), [("rasch", 1.4, 0), ("2pl", SLOPE, 0), ("3pl", SLOPE, 0.2)]
)
def test_planted_items_are_within_their_errors_despite_missing_answers(kind, slope, guess):
    table = exam(np.random.default_rng(0), 4000, DIFFICULTY, slope, guess)
    model = fit(kind, table.sample(fraction=0.8, seed=0))
    assert model.converged
    planted = {"difficulty": DIFFICULTY, "discrimination": slope}
    for name, values in (planted | {"guessing": guess} if guess else planted).items():
        errors = column(model, f"{name}_se")
        assert (np.abs(column(model, name) - values) < 3.5 * errors).all()
        assert np.median(errors) < 0.25


def test_standard_errors_are_those_of_the_likelihoods_curvature():
    table = exam(np.random.default_rng(1), 1500, DIFFICULTY[::3], SLOPE[:4])
    model = fit("2pl", table)
    patterns, counts = np.unique(
        table["correct"].to_numpy().reshape(-1, 4), axis=0, return_counts=True
    )

    def likelihood(point):
        p = 1 / (1 + np.exp(-point[:4, None] * (GRID - point[4:, None])))
        return counts @ np.log(np.where(patterns[..., None], p, 1 - p).prod(axis=1) @ POPULATION)

    peak = np.append(column(model, "discrimination"), column(model, "difficulty"))
    steps = 1e-3 * np.eye(8)
    signs = [(1, 1), (-1, -1), (1, -1), (-1, 1)]
    bend = [
        [sum(s * t * likelihood(peak + s * a + t * b) for s, t in signs) / 4e-6 for a in steps]
        for b in steps
    ]
    found = np.append(column(model, "discrimination_se"), column(model, "difficulty_se"))
    assert found == pytest.approx(np.sqrt(np.diag(np.linalg.inv(-np.array(bend)))), rel=0.03)
    assert model.log_likelihood == pytest.approx(likelihood(peak))


def test_ability_follows_each_answer():
    model = fit("2pl", exam(np.random.default_rng(0), 500, DIFFICULTY, SLOPE))
    answers = as_table(np.array([[1, 1, 0, 0, 1]]), item=["q003", "q004", "q005", "q006", "q007"])
    columns = model.predict(answers).columns
    assert columns["ability"][0] == pytest.approx(0)
    assert np.sign(np.diff(columns["ability"])).tolist() == [1, 1, -1, -1]
    assert (np.diff(columns["ability_se"]) < 0).all()


def test_rasch_likelihood_is_that_of_its_predictions():
    table = exam(np.random.default_rng(0), 300, DIFFICULTY[::2]).sample(fraction=0.9, seed=0)
    p = (model := fit("rasch", table)).predict(table).p_correct
    assert model.log_likelihood == pytest.approx(np.log(np.where(table["correct"], p, 1 - p)).sum())


def test_a_miskeyed_item_is_named():
    table = exam(np.random.default_rng(0), 600, DIFFICULTY, SLOPE)
    table = table.with_columns(pl.col("correct") ^ (pl.col("item") == "q005").cast(pl.Int8))
    assert "do worse (check the key) for 1 item: “q005”" in fit("2pl", table).warnings[0]
