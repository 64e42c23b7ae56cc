import numpy as np
import polars as pl
import pytest

from inference.knowledge import fit
from inference.knowledge.bkt.likelihood import ANSWER, MOVE
from inference.knowledge.bkt.limits import allowed, limits_for, maximise
from inference.knowledge.bkt.settings import BKTSettings
from inference.knowledge.simulation import as_table, trace
from ontology.errors import InputError

PLANTED = {"prior": 0.3, "learn": 0.2, "guess": 0.2, "slip": 0.1}


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def table(random):
    return as_table(trace(random, (3000, 10), **PLANTED), skill="a")


def run(*answers, skill="a"):
    return as_table(np.array([answers]), skill=skill)


def fixed(**rates):
    return fit("bkt", run(0, 1), fixed=rates, constraint="sum")


def rates(row, names=PLANTED):
    return {name: row[name] for name in names}


def test_reference_trace():
    model = fixed(prior=0.5, learn=0.2, guess=0.14, slip=0.09)
    expected = [0.5, 0.275789, 0.769803, 0.964815, 0.995537]
    assert model.predict(run(0, 1, 1, 1, 1)).p_known == pytest.approx(expected, abs=1e-6)
    slow = fixed(prior=0.5, learn=0.2, guess=0.64, slip=0.03).predict(run(0, *[1] * 9))
    assert np.argmax(slow.p_known > 0.95) + 1 == 8


def test_belief_recovers_after_a_long_run():
    long = run(*[1] * 3000, *[0] * 3000)
    assert fixed(**PLANTED).predict(long).p_known[-1] < 0.3
    assert np.isfinite(fit("bkt", long).log_likelihood)


@pytest.mark.parametrize("method", ["em", "grid", "genetic"])
def test_every_method_recovers_planted_rates(table, method):
    model = fit("bkt", table, method=method)
    assert rates(model.parameters()[0]) == pytest.approx(PLANTED, abs=0.03)
    assert model.log_likelihood == pytest.approx(fit("bkt", table).log_likelihood, abs=0.3)
    assert model.converged
    assert not model.warnings


def test_the_shared_tree_gives_the_likelihood_of_the_predictions(random):
    table = as_table(trace(random, (60, 120)), skill=random.integers(3, size=(60, 120)))
    marked = pl.Series(random.random(len(table)) < 0.9)
    table = table.with_columns(pl.when(marked).then("correct"))
    model = fit("bkt-forget", table)
    p, correct = model.predict(table).p_correct, table["correct"].to_numpy()
    total = np.log(p[correct == 1]).sum() + np.log(1 - p[correct == 0]).sum()
    assert model.log_likelihood == pytest.approx(total)


@pytest.mark.parametrize("fixing", [{}, {"guess": 0.4}, {"slip": 0.3}, {"learn": 0.5}])
def test_the_m_step_beats_every_allowed_point(random, fixing):
    limits = limits_for(BKTSettings(fixed=fixing))
    low, high = limits.low[:, None], limits.high[:, None]
    rivals = random.uniform(low, high, (8, 100_000))
    rivals = rivals[:, allowed(rivals, limits)]
    free = [0, 2 * MOVE, 2 * ANSWER, 2 * ANSWER + 1]
    for _ in range(5):
        trials = random.uniform(1, 100, (8, 8))
        hits, best = trials * random.random((8, 8)), np.empty((8, 8))
        counts = np.stack([hits, trials], axis=1).reshape(16, 8)
        maximise(counts, limits, np.full((8, 8), 0.5), np.empty((8, 8)), best)

        def gain(points, hits=hits[free], misses=(trials - hits)[free]):
            return hits.T @ np.log(points[free]) + misses.T @ np.log(1 - points[free])

        assert allowed(best * (1 - 1e-9), limits).all()
        assert ((best >= low) & (best <= high)).all()
        assert (np.diag(gain(best)) >= gain(rivals).max(axis=1) - 1e-3).all()


@pytest.fixture
def awkward(random):
    """Skills with noise, with quick learning under a high slip, and with decline."""
    shape = (60, 8)
    runs = [random.random(shape) < 0.5 for _ in range(6)]
    runs += [trace(random, shape, 0.1, 0.7, 0.1, 0.45), trace(random, shape, 0.1, 0.3, 0.9, 0.8)]
    return pl.concat(as_table(it, skill=skill) for skill, it in enumerate(runs))


@pytest.mark.parametrize("kind", ["bkt", "bkt-forget", "bkt-individual"])
def test_wrong_answers_alone_never_reach_mastery(awkward, kind):
    wrong = as_table(np.zeros((8, 200)), skill=np.arange(8)[:, None], student="new")
    assert fit(kind, awkward).predict(wrong).p_known.max() < 0.95
    assert fit("bkt", awkward, constraint="sum").predict(wrong).p_known.max() > 0.95


@pytest.mark.parametrize("method", ["em", "grid", "genetic"])
@pytest.mark.parametrize(
    ("constraint", "guess", "slip"), [("sum", 1, 1), ("half", 0.5, 0.5), ("strict", 0.3, 0.1)]
)
def test_constraints_hold(awkward, method, constraint, guess, slip):
    for row in fit("bkt", awkward, constraint=constraint, method=method).parameters():
        assert row["guess"] < guess
        assert row["slip"] < slip
        assert row["guess"] + row["slip"] < 1


def test_fixed_values_and_priors(table):
    assert fit("bkt", table, fixed={"guess": 0.25}).parameters()[0]["guess"] == 0.25
    pulled = fit("bkt", table, priors={"slip": (0.3, 1e6)}).parameters()[0]
    assert pulled["slip"] == pytest.approx(0.3, abs=0.01)
    with pytest.raises(InputError, match="break the constraint"):
        fit("bkt", table, fixed={"guess": 0.7, "slip": 0.4})


def test_shrinking_steadies_skills_with_few_answers(random):
    skill = np.arange(400)[:, None] // 10
    table = as_table(trace(random, (400, 4), **PLANTED), skill=skill)

    def error(shrink):
        found = [list(rates(it).values()) for it in fit("bkt", table, shrink=shrink).parameters()]
        return np.abs(np.array(found) - list(PLANTED.values())).mean()

    assert error("yes") < 0.5 * error("no")


def test_forgetting(random):
    table = as_table(trace(random, (3000, 15), forget=0.08), skill="a")
    assert fit("bkt-forget", table).parameters()[0]["forget"] == pytest.approx(0.08, abs=0.015)
    assert fit("bkt", table).parameters()[0]["forget"] == 0


def test_guess_and_slip_per_item(random):
    item, guess, slip = random.integers(2, size=(4000, 10)), [0.1, 0.4], [0.2, 0.05]
    correct = trace(random, item.shape, guess=np.take(guess, item), slip=np.take(slip, item))
    rows = fit("bkt-item", as_table(correct, skill="a", item=item)).tables()["items"]
    assert [row["guess"] for row in rows] == pytest.approx(guess, abs=0.03)
    assert [row["slip"] for row in rows] == pytest.approx(slip, abs=0.03)


@pytest.mark.parametrize("by", ["item", "resource", "pair"])
def test_learning_rate_follows_the_step_before(random, by):
    now = random.integers(2, size=(5000, 8))
    before, learn = np.roll(now, 1, axis=1), [0.05, 0.35]
    if by == "pair":
        before, learn = 2 * before + now, [0.05, 0.35, 0.2, 0.1]
    column = {"resource" if by == "resource" else "item": now}
    table = as_table(trace(random, now.shape, learn=np.take(learn, before)), skill="a", **column)
    rows = fit("bkt", table, learn_by=by).tables()["learning"]
    assert [row["learn"] for row in rows] == pytest.approx(learn, abs=0.04)


def test_individual_rates_are_found_and_help_with_new_students(random):
    student, skill = np.divmod(np.arange(120 * 20)[:, None], 20)
    strong = student % 2 == 1
    own = {"prior": (0.15, 0.6), "learn": (0.08, 0.35), "guess": (0.1, 0.35), "slip": (0.25, 0.05)}
    chosen = {name: np.where(strong, high, low) for name, (low, high) in own.items()}
    table = as_table(trace(random, (len(student), 8), **chosen), student=student, skill=skill)
    train, test = table.filter(pl.col("student") < 80), table.filter(pl.col("student") >= 80)
    model = fit("bkt-individual", train)
    found = pl.DataFrame(model.tables()["students"]).cast({"student": int})
    means = found.group_by(strong=pl.col("student") % 2).mean().sort("strong")
    for name, planted in own.items():
        assert means[name].to_list() == pytest.approx(planted, abs=0.1)

    def error(model):
        return np.mean((model.predict(test).p_correct - test["correct"].to_numpy()) ** 2)

    assert error(model) < 0.95 * error(fit("bkt", train))


def test_steps_with_several_skills_or_none():
    table = pl.DataFrame(
        {
            "student": ["s"] * 5,
            "skill": ["a(1)+", "b.*", "a(1)+~~b.*", "b.*~~a(1)+", None],
            "correct": [1, 0, 1, 1, 0],
        }
    )

    def answers(several):
        return {
            it["skill"]: it["answers"] for it in fit("bkt", table, several=several).parameters()
        }

    assert answers("set") == {"a(1)+": 1, "b.*": 1, "a(1)+~~b.*": 2, "(no skill)": 1}
    assert answers("each") == {"a(1)+": 3, "b.*": 3, "(no skill)": 1}
    assert answers("hardest") == {"a(1)+": 1, "b.*": 3, "(no skill)": 1}


def test_a_fit_that_stops_early_says_so(table):
    model = fit("bkt", table, rounds=1)
    assert not model.converged
    assert "did not converge for 1 skill" in model.warnings[0]


def test_assistments_is_as_likely_as_under_pybkt_in_few_passes(shared):
    model = fit("bkt", shared / "logs/assistments09/train.tsv")
    assert model.log_likelihood > -123_840
    assert model.steps < 15 * model.responses
