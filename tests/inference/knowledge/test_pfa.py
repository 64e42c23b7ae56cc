from collections import Counter

import numpy as np
import polars as pl
import pytest

from inference.knowledge import fit

PLANTED = {"a": (-0.5, 0.3, 0.05), "b": (0.4, 0.15, -0.1), "c": (-0.2, 0.2, -0.2)}
ITEMS = {"q1": "a", "q2": "b", "q3": "c", "q4": "a~~b", "q5": "b~~c", "q6": "a"}


def simulate(shape=float, extra=None, students=1500):
    random, rows = np.random.default_rng(0), []
    for student in range(students):
        seen = Counter()
        for item in random.choice(list(ITEMS), 12).tolist():
            skills, logit = ITEMS[item].split("~~"), (extra or {}).get(item, 0)
            for skill in skills:
                beta, gamma, rho = PLANTED[skill]
                logit += beta + gamma * shape(seen[skill, 1]) + rho * shape(seen[skill, 0])
            p = 1 / (1 + np.exp(-logit))
            correct = int(random.random() < p)
            seen.update((skill, correct) for skill in skills)
            rows.append((student, item, ITEMS[item], correct, p))
    return pl.DataFrame(rows, ["student", "item", "skill", "correct", "truth"], orient="row")


@pytest.mark.parametrize(("counts", "shape"), [("linear", float), ("log", np.log1p)])
def test_planted_weights_and_their_form_are_recovered(counts, shape):
    model = fit("pfa", simulate(shape, students=5000))
    assert model.settings.counts == counts
    for row in model.parameters():
        found = row["beta"], row["gamma"], row["rho"]
        assert found == pytest.approx(PLANTED[row["skill"]], abs=0.08)


@pytest.mark.parametrize("by", ["item", "item_type"])
def test_difficulty_per_item_or_type(by):
    table = simulate(extra={"q6": 1.0})
    table = table.with_columns(item_type=pl.col("item").replace_strict({"q6": "easy"}, default="-"))

    def error(difficulty):
        p = fit("pfa", table, difficulty=difficulty).predict(table).p_correct
        return np.abs(p - table["truth"].to_numpy()).mean()

    assert error(by) < 0.015 < 0.04 < error("skill")


def test_it_reaches_scikit_learns_optimum():
    from sklearn.linear_model import LogisticRegression

    table = simulate(students=200)
    features = []
    for skill in PLANTED:
        uses = pl.col("skill").str.contains(skill).cast(int)
        counts = (uses * (pl.col("correct") == outcome) for outcome in (1, 0))
        features += [uses, *(uses * (it.cum_sum().over("student") - it) for it in counts)]
    x = table.select(it.alias(str(place)) for place, it in enumerate(features)).to_numpy()
    peer = LogisticRegression(C=1e9, fit_intercept=False, tol=1e-9, max_iter=1000)
    expected = peer.fit(x, table["correct"]).predict_proba(x)[:, 1]
    model = fit("pfa", table, counts="linear", penalty=1e-6)
    assert model.predict(table).p_correct == pytest.approx(expected, abs=1e-3)
