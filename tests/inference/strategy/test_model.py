from dataclasses import replace

import numpy as np
import polars as pl
import pytest
import torch

from inference.logs import as_log, read_log
from inference.progress import Cancelled
from inference.strategy.decoding import draw_strategies
from inference.strategy.device import Device, best_device
from inference.strategy.evaluation import audit, evaluate, split_log
from inference.strategy.explanation import explain
from inference.strategy.fitting import fit
from inference.strategy.model import StrategyModel
from inference.strategy.settings import Sampling
from inference.strategy.views import KEY, problem_views
from ontology.errors import InputError


def test_it_learns_habits_that_counting_cannot(school):
    result = evaluate(school.model, school.test)
    model, _, by_position, whole, back_off = result.scores
    assert model.paper > by_position.paper + 8
    assert model.longer > whole.longer + 8
    assert model.next_kc > back_off.next_kc
    assert result.calibration_error < 20
    assert set(school.model.report["answer_log_loss"]) == {"mastery_alone", "with_strategy"}


def test_a_view_cut_to_one_blank_row_gets_the_same_prediction(school):
    cut = school.test.originals().unique(school.steps.columns[:4], maintain_order=True)
    blank = cut.with_columns(pl.lit(None, pl.String).alias(it) for it in cut.columns[4:])
    predict = school.model.predictor.predict
    full = predict(problem_views(school.test))
    assert predict(problem_views(as_log(blank))) == full
    first = predict(problem_views(as_log(blank.head(10))))
    assert [it.strategy for it in first] == [it.strategy for it in full[:10]]


def test_drawn_chances_are_those_of_reading_the_same_strategies(school):
    it = school.model.neural
    case = it.situations(problem_views(school.test).head(1).drop("kcs"))
    objects, traits = it.memory.embedded(case.cases), case.traits(it.memory)
    context = it.network.context(it.device.put(objects).long(), it.device.put(traits))
    (drawn,) = draw_strategies(
        it.network, it.memory, case.neighbours, context, it.device, 64, it.calibration.temperature
    )
    read = it.chances(case.supposing(np.zeros(len(drawn), int), [one.tokens for one in drawn]))
    assert read == pytest.approx([one.chance for one in drawn], rel=0.02)
    assert sum(one.share for one in drawn) == 1


def test_strangers_get_a_strategy_too(school, log_of):
    log = log_of(("new", "unheard of", "kc1 mystery kc2"))
    (found,) = school.model.predictor.predict(problem_views(log))
    assert found.strategy and not found.sure
    assert evaluate(school.model, log).scores[0].next_kc < 100
    assert audit(school.model, log).groups[0].students == 1


def test_a_saved_model_predicts_the_same(school, tmp_path):
    school.model.save(tmp_path / "model")
    loaded, views = StrategyModel.load(tmp_path / "model"), problem_views(school.test)
    assert loaded.predictor.predict(views) == school.model.predictor.predict(views)
    assert StrategyModel.load(tmp_path / "model", Device()).method == "the LSTM on the CPU"


def test_an_interrupted_fit_resumes_to_the_same_model(school, tmp_path, monkeypatch):
    monkeypatch.setattr("inference.strategy.predictor.DRAWS", 4)
    settings = replace(school.settings, steps=20, members=1, sampler=Sampling.ADAPTIVE, max_gap=0.0)

    def interrupt(share, doing):
        if share > 0.5:
            raise Cancelled

    common = {"checkpoint": tmp_path / "checkpoint", "device": Device()}
    with pytest.raises(Cancelled):
        fit(school.train, settings, progress=interrupt, **common)
    resumed, straight = (
        fit(school.train, settings, **common),
        fit(school.train, settings, device=Device()),
    )
    assert resumed.report.pop("resumed_after_round") > 5
    assert resumed.report == straight.report
    assert "The bound of 0 points is NOT met" in resumed.notes[-1]
    assert (
        "resumed_after_round" not in fit(school.train, replace(settings, seed=1), **common).report
    )


@pytest.mark.filterwarnings("ignore:TF32")
def test_wide_batches_in_mixed_precision_train_and_decode(school):
    device = Device("cpu", torch.bfloat16, 2)
    with torch.backends.mkldnn.flags(enabled=False):
        model = fit(school.train, replace(school.settings, members=1), device=device)
        scores = evaluate(model, school.test).scores
    assert scores[0].longer > scores[3].longer


def test_a_gpu_is_used_when_there_is_one(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert str(best_device()) == "Apple's MPS"
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert best_device() == Device("cuda", torch.float16, 2)


def test_explain_ranks_the_students_own_habit_highly(school):
    student, section, problem, _ = problem_views(school.test).select(KEY).row(0)
    before = school.model.neural.network.vectors.clone()
    found = explain(school.model, student, problem)
    effects = {it.fact: it.effect for it in found.reasons}
    assert found.section == section
    assert effects[f"Attempted({student}, _)"] > 0
    assert list(map(abs, effects.values())) == sorted(map(abs, effects.values()), reverse=True)
    for kind in ("Followed", "InSection", "Mastered", "Linked"):
        assert any(effect for fact, effect in effects.items() if kind in fact), kind
    assert torch.equal(before, school.model.neural.network.vectors)
    with pytest.raises(InputError, match="Did you mean"):
        explain(school.model, student, problem + "x")


def test_audit_by_band_and_by_group(school):
    by_band = audit(school.model, school.test)
    assert [it.group for it in by_band.groups] == ["low mastery", "middle mastery", "high mastery"]
    given = audit(school.model, school.test, {"s0": "A", "s1": "A", "s2": "B"})
    one, other, rest = given.groups
    assert (one.students, other.students, rest.group) == (2, 1, "no group")
    assert given.gaps["paper"] == pytest.approx(abs(one.paper - other.paper))


def test_on_real_new_problems_it_beats_counting(school, shared, monkeypatch):
    monkeypatch.setattr("inference.strategy.predictor.DRAWS", 16)
    train, test = split_log(read_log(shared / "logs" / "kdd-algebra06-head.txt"))
    settings = replace(school.settings, steps=250, members=1, hidden=48, batch_tokens=256)
    model, _, by_position, whole, _ = evaluate(fit(train, settings), test).scores
    assert model.paper > by_position.paper and model.longer > whole.longer
