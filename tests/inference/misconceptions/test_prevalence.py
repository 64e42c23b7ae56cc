import pytest

from inference.misconceptions.prevalence import prevalence, tally


def test_certain_evidence_gives_the_beta_posterior():
    tallies = {
        it: tally(12, 0, 0.8, 0.02) if it < 9 else tally(0, 12, 0.8, 0.02) for it in range(30)
    }
    estimate = prevalence(tallies)
    # Beta(10, 22)
    assert estimate.share == pytest.approx(10 / 32, abs=0.002)
    assert estimate.interval == pytest.approx((0.167, 0.480), abs=0.004)
    assert estimate.probabilities[0] > 0.999 > 0.001 > estimate.probabilities[29]


def test_a_student_with_no_evidence_holds_it_as_often_as_the_class():
    estimate = prevalence({0: tally(0, 0, 0.8, 0.02), 1: tally(0, 9, 0.8, 0.02)})
    assert estimate.probabilities[0] == pytest.approx(estimate.share, abs=0.002)
