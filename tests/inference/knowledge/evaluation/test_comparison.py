import itertools

import numpy as np
import polars as pl
import pytest
from joblib import parallel_config
from sklearn import metrics as peer

from inference.knowledge.evaluation import intervals
from inference.knowledge.evaluation.comparison import compare
from inference.knowledge.evaluation.folds import new_skill, split
from inference.knowledge.evaluation.metrics import Answers, reliability, score
from inference.knowledge.evaluation.plan import Plan
from inference.knowledge.evaluation.results import steps_hash
from inference.knowledge.simulation import as_table, trace
from inference.logs import as_log
from ontology.errors import InputError

RANDOM = np.random.default_rng(0)
TABLE = as_table(
    trace(RANDOM, (40, 12)), skill="a", time=1_600_000_000 + RANDOM.permutation(480).reshape(40, 12)
)
PLAIN = TABLE.drop("time")


def test_figures_agree_with_scikit_learn_under_any_weights():
    random = np.random.default_rng(0)
    chance, student = random.uniform(0.05, 0.95, 500).round(1).clip(0.1, 0.9), np.arange(500) // 10
    correct, new = (random.random(500) < chance).astype(int), random.random(500) < 0.2
    weights = intervals.resamples(50, random)[:3]
    found = score(chance, Answers(correct, student, 0 * student, new), weights)
    for draw, counts in enumerate(weights[:, student]):
        expected = {
            "auc": peer.roc_auc_score(correct, chance, sample_weight=counts),
            "log_loss": peer.log_loss(correct, chance, sample_weight=counts),
            "rmse": peer.root_mean_squared_error(correct, chance, sample_weight=counts),
            "rmse_new_skill": peer.root_mean_squared_error(
                correct, chance, sample_weight=counts * new
            ),
        }
        assert {name: found[name][draw] for name in expected} == pytest.approx(expected)
    points = reliability(chance, correct)
    gaps = sum(abs(it["predicted"] - it["observed"]) * it["responses"] for it in points)
    assert found["ece"][0] == pytest.approx(gaps / 500)


def test_intervals_cover_the_truth_when_a_students_answers_go_together():
    random, student, covered = np.random.default_rng(0), np.arange(600) // 10, 0
    for _ in range(60):
        correct = (random.random(600) < random.beta(1, 1, 60)[student]).astype(int)
        answers = Answers(correct, student, 0 * student, student < 0)
        values = score(np.full(600, 0.7), answers, intervals.resamples(60, random))["log_loss"]
        found = intervals.from_resamples(values)
        covered += found.low < -np.log(0.7 * 0.3) / 2 < found.high
    assert 53 <= covered <= 59


def test_no_student_is_on_both_sides_of_a_fold():
    log = as_log(TABLE)
    folds, student = split(log, Plan(), RANDOM), log.encoded.student.codes
    assert sum(folds.shown(part).sum() for part in folds.tested) == len(log)
    for part in folds.tested:
        assert not {*student[folds.fitted(part)]} & {*student[folds.shown(part)]}


def test_by_time_only_the_past_is_fitted():
    folds, time = split(as_log(TABLE), Plan(by="time", folds=3), RANDOM), TABLE["time"].to_numpy()
    assert folds.tested == [1, 2, 3]
    for part in folds.tested:
        assert time[folds.fitted(part)].max() < time[folds.part == part].min()
    untimed = split(as_log(PLAIN), Plan(by="time", folds=3), RANDOM)
    assert untimed.part[:12].tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert new_skill(as_log(PLAIN)).sum() == 40


@pytest.mark.parametrize("by", ["student", "time"])
def test_the_true_model_beats_the_baseline_whose_auc_is_a_half(by):
    found = compare(PLAIN, Plan(models=("bkt",), by=by, folds=3), clock=lambda: 0.0).results
    assert found["baseline"].figure("auc").value == 0.5
    assert found["bkt"].figure("auc").low > 0.55
    assert found["baseline"].figure("log_loss_over_best").low > 0
    assert found["bkt"].figure("log_loss_over_best").value == 0


def test_fit_time_is_the_mean_over_folds():
    clock = itertools.accumulate([0, 1, 0, 2, 0, 3]).__next__
    with parallel_config("sequential"):
        found = compare(PLAIN, Plan(models=(), folds=3), clock=clock)
    seconds = found.results["baseline"].figure("fit_seconds")
    assert (seconds.value, seconds.low) == (2, 0)
    assert seconds.high == pytest.approx(2 + 4.303 / 3**0.5, abs=0.001)


def test_what_is_undefined_is_said_to_be():
    found = compare(PLAIN[:36].with_columns(correct=1), Plan(models=("bkt-item",)))
    _, (baseline, by_item) = found.table("Accuracy")
    assert baseline[1] == "undefined" != baseline[2]
    assert by_item[1:] == ["undefined"] * 5
    assert "bkt-item could not be fitted" in found.notes[0]
    assert "only 3 of 5 folds" in found.notes[1]
    assert found.as_json()["models"][0]["auc"] == {"value": None, "low": None, "high": None}
    one = compare(PLAIN[:12], Plan(models=(), by="time"))
    assert one.table("Accuracy")[1][0][2].endswith("(interval undefined)")
    with pytest.raises(InputError, match="Compare by time"):
        compare(PLAIN[:12], Plan())


def test_the_hash_covers_what_models_read():
    slow = TABLE.with_columns(duration=pl.lit(9.0))
    tables = TABLE, slow, slow.with_columns(duration=8.0), TABLE.with_columns(correct=1)
    assert len({steps_hash(as_log(it)) for it in tables}) == 4
    assert steps_hash(as_log(TABLE.with_columns(remark=1))) == steps_hash(as_log(TABLE))
