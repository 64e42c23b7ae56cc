"""What holds for every model."""

from functools import cache

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.knowledge import KINDS, fit, load, storage
from inference.knowledge.bkt import fitting
from inference.knowledge.simulation import as_table, trace
from inference.progress import Cancelled
from ontology.errors import InputError

# The ensemble has these tests among its own.
PLAIN = [(kind, {}) for kind in KINDS if kind != "ensemble"]
VARIANTS = [
    ("bkt", {"several": "each"}),
    ("bkt", {"several": "hardest"}),
    ("bkt", {"learn_by": "pair", "guess_by": "item", "forget": True}),
    ("bkt", {"method": "genetic"}),
]
MODELS = PLAIN + VARIANTS
every_model = pytest.mark.parametrize("number", range(len(MODELS)), ids=map(str, MODELS))


def small_log(seed, students=30):
    random, shape = np.random.default_rng(seed), (students, 16)
    table = as_table(
        trace(random, shape),
        skill=random.choice(["a", "b", "c", "a~~b", ""], shape),
        item=random.integers(6, size=shape),
        time=random.permutation(students * 16).reshape(shape) + 1_600_000_000,
    )
    return table.sample(fraction=1, shuffle=True, seed=seed)


TRAIN, TEST = small_log(0), small_log(1, 4)


@cache
def fitted(number):
    kind, chosen = MODELS[number]
    return fit(kind, TRAIN, **chosen)


@every_model
@settings(max_examples=8, deadline=None, database=None)
@given(st.integers(0, len(TEST) - 1), st.integers(0, 2**32))
def test_no_prediction_moves_with_its_own_answer_or_a_later_one(number, row, seed):
    later = pl.col("time") >= TEST["time"][row]
    others = pl.Series(np.random.default_rng(seed).integers(3, size=len(TEST))).replace(2, None)
    changed = TEST.with_columns(correct=pl.when(later).then(others).otherwise("correct"))
    before, after = (fitted(number).predict(it).as_columns() for it in (TEST, changed))
    kept = (TEST["time"] <= TEST["time"][row]).to_numpy()
    for name, values in before.items():
        assert values[kept] == pytest.approx(after[name][kept], abs=1e-12)


@every_model
def test_new_students_items_and_skills_get_sensible_predictions(number):
    new = as_table(np.array([[1] * 6, [0] * 6]), skill="new", item="new", student=[["x"], ["y"]])
    prediction = fitted(number).predict(new)
    right, wrong = prediction.p_correct.reshape(2, 6)
    assert 0.2 < right[0] == wrong[0] < 0.8
    if MODELS[number][0] != "baseline":
        assert right[-1] > wrong[-1]
        assert "new to the model" in prediction.notes[0]


@every_model
def test_a_fit_repeats_and_survives_saving(number, tmp_path):
    kind, chosen = MODELS[number]
    fitted(number).save(tmp_path / "one")
    fit(kind, TRAIN, **chosen).save(tmp_path / "two")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    loaded = load(tmp_path / "one")
    assert loaded.summary() == fitted(number).summary()
    assert (loaded.predict(TEST).p_correct == fitted(number).predict(TEST).p_correct).all()


@pytest.mark.parametrize("kind", [kind for kind, _ in PLAIN])
def test_too_little_data_is_said_and_survived(kind):
    tiny = pl.DataFrame(
        {"student": ["s", "t"], "item": ["i", "j"], "skill": ["a", "b"], "correct": [1, None]}
    )
    model = fit(kind, tiny)
    assert "Too little data" in model.warnings[0]
    assert np.isfinite(model.log_likelihood)
    p = model.predict(tiny).p_correct
    assert ((p > 0) & (p < 1)).all()


def test_predict_recognises_its_training_data():
    model = fit("baseline", TRAIN)
    assert "This log is the model's own training data" in model.predict(TRAIN).notes[0]
    assert "This log is" in model.predict(TRAIN.filter(pl.col("student") < 5)).notes[0]
    longer = pl.concat([TRAIN, TEST.with_columns(pl.col("time") + 10_000)])
    assert "480 of these responses" in model.predict(longer).notes[0]
    assert not model.predict(small_log(2)).notes


def test_pandas_and_polars_agree():
    frame = pd.DataFrame(TRAIN.to_dict(as_series=False))
    assert fit("bkt", frame).summary() == fit("bkt", TRAIN).summary()


def test_batches_and_threads_change_nothing(monkeypatch):
    whole = fit("bkt", TRAIN).summary()
    monkeypatch.setattr(fitting, "VISITS_A_JOB", 50)
    monkeypatch.setattr(fitting, "VISITS_FOR_THREADS", 0)
    assert fit("bkt", TRAIN).summary() == whole


def test_a_chosen_backend_gets_even_small_jobs():
    class Elsewhere(joblib.parallel.ThreadingBackend):
        uses_threads, jobs = False, 0

        def submit(self, *arguments, **named):
            self.jobs += 1
            return super().submit(*arguments, **named)

    with joblib.parallel_config(backend := Elsewhere()):
        fit("bkt", TRAIN)
    assert backend.jobs


@pytest.mark.parametrize("kind", ["bkt", "bkt-individual", "pfa", "2pl"])
def test_progress_can_cancel(kind):
    def cancel(share, doing):
        assert 0 <= share <= 1
        raise Cancelled

    with pytest.raises(Cancelled):
        fit(kind, TRAIN, progress=cancel)


def test_files_that_are_not_models_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "model"
    with pytest.raises(InputError, match="can't be read"):
        load(path)
    fitted(0).save(path)
    good = path.read_bytes()
    for bad in (b"", b"student,correct\n", good[:-9], good[:-1] + b"?"):
        path.write_bytes(bad)
        with pytest.raises(InputError, match="damaged"):
            load(path)
    path.write_bytes(good)
    monkeypatch.setattr(storage, "FORMAT", 0)
    with pytest.raises(InputError, match="newer MapTutor"):
        load(path)


@pytest.mark.parametrize(
    ("kind", "chosen", "message"),
    [
        ("dkt", {}, "no model “dkt”"),
        ("pfa", {"forget": True}, "no setting “forget”"),
        ("bkt", {"method": "best"}, "one of: em, grid, genetic"),
        ("bkt", {"restarts": "many"}, "whole number"),
        ("bkt", {"fixed": {"guess": 2}}, "between 0 and 1"),
        ("bkt", {"learn_by": "resource"}, "has no resources"),
        ("bkt-item", {"method": "grid"}, "Use the method em"),
    ],
)
def test_bad_settings_are_explained(kind, chosen, message):
    with pytest.raises(InputError, match=message):
        fit(kind, TRAIN, **chosen)
