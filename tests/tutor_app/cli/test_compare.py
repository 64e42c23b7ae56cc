import json

import numpy as np
import polars as pl
import pytest

from inference.knowledge.simulation import exam

QUICK = "--folds", 2, "--set", "ensemble.learners=forest", "--set", "ensemble.folds=1"


@pytest.fixture
def log(tmp_path):
    random = np.random.default_rng(0)
    exam(random, 30, random.normal(size=12)).write_csv(tmp_path / "log.csv")
    return tmp_path / "log.csv"


def test_compare_prints_saves_and_repeats(cli, log, tmp_path):
    saved, plot = tmp_path / "results.json", tmp_path / "calibration.svg"
    shown = cli("compare", log, *QUICK, "--seed", 7, "-o", saved, "--plot", plot).out
    for words in ("2 folds by student", "Calibration error", "new skill", "Weight", "Importance"):
        assert words in shown
    assert "rasch" in plot.read_text()
    first = json.loads(saved.read_text())
    assert [it["model"] for it in first["models"]] == [
        "baseline",
        "bkt",
        "pfa",
        "rasch",
        "ensemble",
    ]
    assert sum(it["weight"] for it in first["weights"]) == pytest.approx(1)
    assert first["settings"]["ensemble"]["seed"] == first["seed"] == 7
    assert first["versions"]["numpy"] == np.__version__
    again = cli("compare", log, "--repeat", saved, "--json")
    assert "Warning" not in again.err
    second = again.json()
    for model in first["models"] + second["models"]:
        del model["fit_seconds"]
    assert second == first


def test_repeating_on_other_data_is_pointed_out(cli, log, tmp_path):
    cli("compare", log, "--models", "pfa", "--by", "time", "-o", tmp_path / "results.json")
    pl.read_csv(log)[1:].write_csv(log)
    assert "other data" in cli("compare", log, "--repeat", tmp_path / "results.json").err


def test_fit_and_predict_with_the_ensemble(cli, log, tmp_path):
    model, output = tmp_path / "model", tmp_path / "out.csv"
    fitted = cli("fit", "ensemble", log, "-o", model, "--set", "learners=forest", "--json").json()
    cli("predict", model, log, "-o", output)
    table = pl.read_csv(output)
    found = (1 - (table["correct"] - table["p_correct"]).abs()).log().sum()
    assert found == pytest.approx(fitted["log_likelihood"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--models", "dkt"], "no model “dkt”"),
        (["--folds", 1], "between 2 and 100"),
        (["--set", "folds=2"], "MODEL.NAME=VALUE"),
        (["--set", "2pl.rounds=2"], "isn't compared"),
        (["--set", "bkt.depth=2"], "no setting “depth”"),
        (["-o", "out.txt"], "must end in .json"),
        (["--plot", "no/such/folder.png"], "doesn't exist"),
        (["--repeat", "LOG"], "not a file that"),
        (["--repeat", "LOG", "--seed", 1], "Leave those out"),
    ],
)
def test_mistakes_are_explained(cli, log, arguments, message):
    arguments = [log if it == "LOG" else it for it in arguments]
    assert message in cli("compare", log, *arguments, ok=False).err
