"""Files of each released format must open, whole, in every later version. Never regenerate them."""

import shutil
from pathlib import Path

import pytest

from tutor_app.store import exchange
from tutor_app.tutoring.opening import open_hand_in, open_pack
from tutor_app.tutoring.work import Work


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(Path(__file__).with_name("fixtures") / "1", tmp_path / "saved")


def assert_whole(session):
    verdicts = {str(words): session.verdict(key) for key, words in session.map.triples().items()}
    assert verdicts == {"penguins feed on fish": "correct", "Café birds visit hedge": "unknown"}
    assert {type(it.body).__name__ for it in session.history.events} == {
        *("Edited", "Posed", "Answered", "Hinted", "Asked", "Consented")
    }
    assert session.brief.assignment.title == "Week 1"


def test_student_work(saved):
    assert_whole(Work.open(saved / "work.maptutor").session)


def test_a_hand_in(saved):
    data = (saved / "work.mthandin").read_bytes()
    assert_whole(open_hand_in(exchange.load(exchange.HandIn, data, "")).session)


def test_a_pack(saved):
    pack = exchange.load(exchange.Pack, (saved / "week.mtpack").read_bytes(), "")
    assert len(open_pack(saved, pack).session.tutor.course.links) == 13


def test_a_class(saved, cli):
    report = cli("report", saved / "class.mtclass", "--json").json()
    (student,) = report["students"]
    assert (student["id"], student["mark"]["final"], report["missing"]) == ("007", 15, ["008"])
    assert report["verdicts"]["correct"] == 2  # one of them by a review decision


@pytest.mark.parametrize("kind", ["bkt", "pfa", "2pl", "ensemble"])
def test_a_model(saved, cli, kind):
    import polars as pl

    cli("predict", saved / f"{kind}.model", saved / "log.tsv", "-o", saved / "now.csv")
    now, then = pl.read_csv(saved / "now.csv"), pl.read_csv(saved / "predictions.csv")
    assert now["p_correct"].to_list() == pytest.approx(then[kind].to_list(), abs=1e-4)


def test_a_strategy_model(saved, cli):
    cli(
        "strategy",
        "predict",
        saved / "strategy.model",
        saved / "log.tsv",
        "-o",
        saved / "out.jsonl",
    )
    assert '"K0"' in (saved / "out.jsonl").read_text()
