import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from joblib import parallel_config

from inference.knowledge import fit, load
from inference.knowledge.ensemble import memory, selection, tallies
from inference.knowledge.ensemble import model as ensemble
from inference.knowledge.ensemble.library import LEARNERS
from inference.knowledge.ensemble.sources import Sources, trace
from inference.knowledge.ensemble.steps import Steps
from inference.knowledge.simulation import as_table, exam
from inference.logs import as_log
from inference.progress import Cancelled
from ontology.errors import InputError
from tests.inference.knowledge import test_interface as interface

QUICK = {"learners": "logistic", "folds": 1}


def rich_log(seed, students=40, first=0):
    """Every column that features use. Able students are also quick and need few hints."""
    random, shape = np.random.default_rng(seed), (students, 24)
    ability, step = random.normal(size=(students, 1)) * 1.5, random.integers(4, size=shape)
    correct = random.logistic(size=shape) < ability + step / 2 - 0.5
    problem = random.integers(5, size=shape)
    return as_table(
        correct,
        student=first + np.arange(students)[:, None],
        skill=random.choice(["a", "b", "c", "a~~b", "b~~c", ""], shape),
        item=step + 10 * problem,
        problem=problem,
        section=problem % 3,
        unit=problem % 2,
        time=1_600_000_000 + np.cumsum(random.choice([20, 900, 90_000], shape), axis=1),
        duration=random.lognormal(3 - correct, 0.5).round(1),
        hints=random.poisson(1, shape) * ~correct,
        errors=random.poisson(1, shape) * ~correct,
    )


TRAIN, NEW = rich_log(0), rich_log(1, 3, first=100)
LATER = rich_log(2, 3).with_columns(pl.col("time") + 10**7)


@pytest.fixture(scope="module")
def model():
    """Every member has a weight, so that a leak in any of them shows."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ensemble, "weights_for", lambda chances, *_: np.ones(len(chances)))
        return fit("ensemble", TRAIN, learners="all", folds=1)


def chances(model, table):
    return model.predict(table).p_correct


def features_of(model, table):
    log = as_log(table)
    unseen = np.full(len(log.encoded.student.names), -1)
    return Sources(**model.sources).examples(log, unseen, trace(model.bayesians, log))


@pytest.mark.parametrize(
    "check",
    [
        interface.test_no_prediction_moves_with_its_own_answer_or_a_later_one,
        interface.test_new_students_items_and_skills_get_sensible_predictions,
    ],
)
def test_what_holds_for_every_model(check, model, monkeypatch):
    monkeypatch.setattr(interface, "MODELS", [("ensemble", {})])
    monkeypatch.setattr(interface, "fitted", lambda _: model)
    check(0)


@settings(max_examples=6, deadline=None, database=None)
@given(st.sampled_from([NEW, LATER, TRAIN[:72]]), st.integers(0, 23), st.integers(3, 99))
def test_own_answer_duration_and_hints_and_all_later_rows_change_nothing(model, table, step, seed):
    place, other = pl.int_range(pl.len()) % 24, rich_log(seed, 3)
    own, later = ("correct", "duration", "hints", "errors"), ("skill", "item", "problem")
    changed = table.with_columns(
        pl.when(place >= step + (name in later)).then(other[name]).otherwise(name).alias(name)
        for name in (*own, *later)
    )
    kept = np.arange(72) % 24 <= step
    assert chances(model, changed)[kept] == pytest.approx(chances(model, table)[kept], abs=1e-12)
    assert chances(model, table.filter(kept)) == pytest.approx(
        chances(model, table)[kept], abs=1e-12
    )


def test_how_long_a_step_took_is_not_read_from_its_time(model):
    quick = NEW[:24].with_columns(time=1_600_000_000 + 5 * pl.int_range(24))
    slow = quick.with_columns(pl.col("time") + 300 * (pl.int_range(24) == 23))
    assert chances(model, slow) == pytest.approx(chances(model, quick), abs=1e-12)


def test_other_students_file_order_and_batches_change_nothing(model, monkeypatch):
    both = pl.concat([NEW, LATER])
    whole = chances(model, both)
    assert chances(model, NEW[24:48]) == pytest.approx(whole[24:48], abs=1e-12)
    assert chances(model, both.reverse())[::-1] == pytest.approx(whole, abs=1e-12)
    monkeypatch.setattr(ensemble, "STEPS_A_JOB", 50)
    assert chances(model, both) == pytest.approx(whole, abs=1e-12)


def test_later_steps_follow_on_from_the_training_log(model):
    alone = model.predict(LATER)
    assert "history of 3 students" in alone.notes[0]
    together = chances(model, pl.concat([TRAIN[:72], LATER]))
    assert alone.p_correct == pytest.approx(together[72:], abs=1e-12)
    assert chances(model, TRAIN[10:24]) == pytest.approx(together[10:24], abs=1e-12)


def test_without_times_the_first_step_tells_a_sequel_from_a_replay(monkeypatch):
    table = TRAIN.select("student", "correct", item=pl.int_range(pl.len()) % 24)
    early, late = table.filter(pl.col("item") < 16), table.filter(pl.col("item") >= 16)
    model = fit("ensemble", early, learners="")
    whole = chances(model, table)[(table["item"] >= 16).to_numpy()]
    assert chances(model, late) == pytest.approx(whole, abs=1e-12)
    forgetful = fit("ensemble", early, learners="", remember=False)
    assert forgetful.history is None
    assert np.ptp(chances(forgetful, late)[::8]) == 0 < np.ptp(whole[::8])
    monkeypatch.setattr(memory, "MOST_STEPS", 200)
    short = fit("ensemble", early, learners="")
    assert short.history["starts"][-1] <= 200
    assert (chances(short, early) == chances(model, early)).all()


def test_features_match_a_worked_example(model):
    table = NEW[:6].with_columns(
        skill=pl.Series(["a", "b", "a", "a", "b", "a"]),
        correct=pl.Series([1, 0, 0, 1, 1, 1]),
        time=pl.Series([0, 10, 20, 90_000, 90_010, 90_020]) + 18_500 * 86_400,
    )
    found = features_of(model, table)
    assert found.column("student: right of the last 3").tolist() == [0, 1, 1, 1, 1, 2]
    assert found.column("skill: right of the last 5").tolist() == [0, 0, 1, 1, 0, 2]
    assert np.expm1(found.column("day: steps so far")).round().tolist() == [0, 1, 2, 0, 1, 2]
    assert found.new_skill.tolist() == [True, True, False, False, False, False]
    wanted = {"unit: steps so far", "hardest: others' share right", "student: quick hints"}
    assert wanted | {"skill: z-score of duration", "skill: fit of bkt-individual"} < {*found.names}


def test_a_tally_leaves_out_the_students_own_group_and_the_held_ones():
    steps = Steps.of(as_log(as_table(np.array([[1], [1], [0], [1]]), skill="a")), [], [])
    group = np.array([0, 1, 2, -1])
    tally, keys = tallies.count(steps, group, 0.5)["skill"], steps.keys["skill"]
    assert tallies.look_up(tally, keys, group)["right"].tolist() == [2, 2, 3, 3]
    fewer = tallies.look_up(tallies.without(tally, np.array([1])), keys[:1], group[:1])
    assert (fewer["answers"], fewer["right"]) == (2, 1)


def test_selection_starts_with_the_best_model_and_then_covers_the_rest():
    correct, nan = np.array([1.0, 0, 1, 0]), np.nan
    library = np.array([[0.7, 0.3, 0.5, 0.5], [0.9, 0.1, nan, nan], [0.4, 0.6, 0.6, 0.4]])
    assert selection.initial(library, correct) == [1, 2]
    weights = selection.select(library, correct, [1, 2])
    assert weights[1] > 0.9
    assert selection.blend(library, weights) == pytest.approx([0.9, 0.1, 0.6, 0.4], abs=0.03)


def test_selection_blends_models_whose_errors_differ():
    random = np.random.default_rng(0)
    truth = random.uniform(0.3, 0.7, 4000)
    library = truth + random.normal(size=(3, 4000)) * [[0.15], [0.15], [0.9]]
    weights = selection.weights_for(library, random.random(4000) < truth, np.arange(4000), random)
    assert weights == pytest.approx([0.5, 0.5, 0], abs=0.12)


def test_every_member_learns_and_reports_new_skills_apart(model):
    members = {row["member"]: row for row in model.parameters()}
    assert {*LEARNERS, "bkt-individual-hardest"} < {*members}
    assert all(members[name]["rmse"] < 0.47 for name in LEARNERS if "new" not in name)
    assert members["forest-history"]["rmse_new_skill"] is None
    assert members["forest-new-skill"]["rmse_with_history"] is None
    assert members["forest-history"]["coverage"] + members["forest-new-skill"]["coverage"] == 1
    assert sum(row["importance"] for row in model.tables()["features"]) == pytest.approx(1)


def test_saving_keeps_every_member(model, tmp_path):
    model.save(tmp_path / "model")
    loaded = load(tmp_path / "model")
    assert loaded.summary() == model.summary()
    assert (chances(loaded, LATER) == chances(model, LATER)).all()


def test_a_fit_repeats_on_any_number_of_threads(tmp_path):
    chosen = {"learners": "lstm,boosted", "folds": 2}
    fit("ensemble", TRAIN[:360], **chosen).save(tmp_path / "threads")
    with parallel_config("sequential"):
        fit("ensemble", TRAIN[:360], **chosen).save(tmp_path / "in turn")
    assert (tmp_path / "threads").read_bytes() == (tmp_path / "in turn").read_bytes()


def test_on_a_class_of_thirty_it_beats_bkt_and_knows_its_own_error():
    random = np.random.default_rng(0)
    table = exam(random, 330, random.normal(size=30))
    model, new = fit("ensemble", table[:900], learners="boosted,logistic"), table[900:]

    def rmse(fitted):
        return np.mean((chances(fitted, new) - new["correct"].to_numpy()) ** 2) ** 0.5

    assert rmse(model) < rmse(fit("bkt-individual", table[:900]))
    assert model.parameters()[-1]["rmse"] == pytest.approx(rmse(model), abs=0.015)


def test_a_log_over_the_budget_is_sampled():
    model = fit("ensemble", TRAIN, budget=300, **QUICK)
    assert "sample of 280 responses" in model.warnings[-1]
    assert model.sources["tallies"]["skill"]["sums"][0].sum() == len(TRAIN)
    assert -0.75 < model.log_likelihood / len(TRAIN) < -0.4


def test_a_log_may_lack_columns_and_outcomes_that_training_had(model):
    bare = LATER.select("student", correct=pl.when(pl.int_range(72) % 2 == 0).then("correct"))
    assert ((chances(model, bare) > 0) & (chances(model, bare) < 1)).all()


@pytest.mark.parametrize("table", [TRAIN[:1], TRAIN[:24], TRAIN[:200].with_columns(correct=1)])
def test_too_little_data_is_said_and_survived(table):
    model = fit("ensemble", table, folds=1)
    assert "Too little data" in model.warnings[0]
    assert ((chances(model, NEW) > 0) & (chances(model, NEW) < 1)).all()


def test_bad_settings_are_explained_and_progress_can_cancel():
    with pytest.raises(InputError, match="some of: lstm,boosted"):
        fit("ensemble", TRAIN, learners="magic")

    def cancel(share, doing):
        if doing == "Training the library":
            raise Cancelled

    with pytest.raises(Cancelled):
        fit("ensemble", TRAIN, progress=cancel, **QUICK)
