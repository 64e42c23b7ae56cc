from itertools import product

import numpy as np
import polars as pl
import pytest

from inference.strategy.calibration import Calibration
from inference.strategy.consensus import PAPER_WEIGHT, consensus
from inference.strategy.counting import Counts
from inference.strategy.evidence import AFTER, FIRST_LEFT, MATCHES, evidence_along
from inference.strategy.fairness import Bound
from inference.strategy.finder import Finder
from inference.strategy.measures import accuracy, calibration_error
from inference.strategy.memory import Memory
from inference.strategy.neighbours import EARLIER
from inference.strategy.samplers import Adaptive, Clustered, NaiveGroup, Sampler
from inference.strategy.views import problem_views, shape, template


def test_kcs_are_unrolled_and_steps_without_one_dropped(log_of):
    views = problem_views(log_of(("ann", "P", "b~~a  c"), ("ann", "Q", "")))
    assert views["kcs"].to_list() == [["b", "a", "c"], []]


def test_templates_and_shapes():
    names = pl.DataFrame({"it": ["EG60 8.5x+2 = 5", "RATIO1-200", "BH1T20"]})
    assert names.select(template(pl.col("it")))["it"].to_list() == ["EG60", "RATIO1", "BH1T20"]
    assert names.select(shape(pl.col("it")))["it"][0] == "EG60 #x+# = #"


def test_only_the_second_measure_punishes_a_long_guess():
    assert accuracy(["abcd", "x"], ["ab", "xyzw"]) == pytest.approx((62.5, 37.5, 50))
    assert calibration_error([0.9, 0.9], [True, False]) == pytest.approx(40)


def test_consensus_is_the_best_of_all_sequences():
    random = np.random.default_rng(0)
    for _ in range(10):
        drawn = [random.integers(3, size=random.integers(1, 5)).tolist() for _ in range(5)]

        def worth(guess, drawn=drawn):
            found = accuracy([guess] * 5, drawn)
            return PAPER_WEIGHT * found.paper + (1 - PAPER_WEIGHT) * found.longer

        best = max(worth(it) for n in range(1, 5) for it in product(range(3), repeat=n))
        assert worth(consensus(drawn, [0.2] * 5)) == pytest.approx(best)


def test_counting_backs_off_from_the_problem_to_its_section(log_of):
    views = [("1", "P", "a b"), ("2", "P", "a b"), ("3", "P", "a c d")]
    counts = Counts(problem_views(log_of(*views, *((str(n), "Q", "e") for n in range(4)))))
    asked = problem_views(log_of(("9", "P", "a c z"), ("9", "new", "z")))
    assert counts.commonest_whole(asked) == [["a", "b"], ["e"]]
    assert counts.commonest_by_position(asked)[0] == ["a", "b", "d"]
    assert counts.commonest_by_position(problem_views(log_of(("9", "Q", "e"))))[0][1:] == ["b", "d"]
    assert counts.next_kcs(asked) == [["a", "b", "d"], ["e"]]
    assert counts.predict(asked)[0].top[0] == (["a", "b"], pytest.approx(2 / 5))


def test_a_view_is_no_evidence_for_itself(log_of):
    memory = Memory(problem_views(log_of(("ann", "P", "a secret"), ("bo", "P", "a b"))))
    neighbours = Finder(memory).find(memory.cases, earlier=True)
    evidence = evidence_along(memory, neighbours, memory.cases)
    assert "secret" not in memory.words(evidence.candidates[:4].ravel())
    assert memory.kcs[evidence.candidates[1, 0]] == "b"
    assert evidence.features[1, 0, [AFTER, FIRST_LEFT]].min() > 240
    assert not evidence.totals[:, EARLIER * MATCHES :].any()


def test_evidence_at_a_step_ignores_later_steps_and_later_views(school):
    predictor = school.model.predictor
    one = problem_views(school.test).filter(pl.col("kcs").list.len() > 5).head(1)
    later = one.with_columns(view=pl.col("view") + 1, order=pl.col("order") + 99)
    cut = one.with_columns(pl.col("kcs").list.head(3))
    whole = predictor.next_kcs(pl.concat([one, later]), earlier=True)[0]
    assert predictor.next_kcs(cut, earlier=True)[0] == whole[:3]


def test_each_sampler_draws_as_it_should():
    random, students = np.random.default_rng(0), np.repeat([0, 1], [900, 100]).astype(np.int32)
    same = np.zeros(1000, np.int32)
    plain = Sampler(1000)
    assert sorted(np.concatenate([plain.draw(250, random) for _ in range(4)])) == list(range(1000))

    def small_share(sampler):
        return np.mean([students[sampler.draw(300, random)].mean() for _ in range(30)])

    assert small_share(NaiveGroup(students, same)) == pytest.approx(0.3, abs=0.05)
    assert small_share(Clustered(students, same)) == pytest.approx(0.25, abs=0.02)
    adaptive = Adaptive(students, same)
    adaptive.observe(np.arange(1000), np.float32(1 + 3 * students))
    assert small_share(adaptive) > 0.5


def test_calibration_corrects_overconfidence():
    random = np.random.default_rng(0)
    true = random.uniform(0.05, 0.95, 4000)
    stated = true**2 / (true**2 + (1 - true) ** 2)
    found = Calibration.fit(1.0, stated, random.random(4000) < true)
    assert found.slope == pytest.approx(0.5, abs=0.06)
    assert found(np.array([0.9, 0.9])).sum() == pytest.approx(1)


def test_the_bound_weighs_up_only_a_group_that_trails_too_far(log_of):
    memory = Memory(problem_views(log_of(*((it, "P", "a b " * 30 + "a") for it in "xyz"))))
    cases, groups = memory.cases, {"x": "best", "y": "near", "z": "far"}
    guesses = np.roll(cases.tokens, -1)
    guesses[cases.starts[1]] = guesses[cases.starts[2] : cases.starts[2] + 20] = 0
    bound = Bound(5, groups, memory.names["student"], cases)
    bound.update(guesses)
    best, near, far = bound.weights(cases)
    assert best == near < far
    assert not bound.report(guesses)["met"]
