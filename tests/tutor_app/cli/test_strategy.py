import json

import numpy as np
import polars as pl
import pytest

from inference.strategy.simulation import simulated_steps


def write_log(path, students):
    steps = simulated_steps(students, 3, 9, np.random.default_rng(0))
    school = pl.col("Anon Student Id").str.slice(1).cast(int) % 2
    steps.with_columns(School=school).write_csv(path, separator="\t")
    return path


def test_fit_predict_explain_evaluate_and_audit(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("inference.strategy.predictor.DRAWS", 4)
    log, model, out = write_log(tmp_path / "log.txt", 11), tmp_path / "m", tmp_path / "out.jsonl"
    fitted = cli("strategy", "fit", log, "-o", model, "--steps", 20, "--sampler", "group", "--json")
    assert fitted.json()["method"].startswith("the LSTM on")
    assert not list(tmp_path.glob("*.checkpoint"))
    few = tmp_path / "few.txt"
    pl.read_csv(log, separator="\t").head(260).write_csv(few, separator="\t")
    cli("strategy", "predict", model, few, "-o", out)
    first = json.loads(out.read_text().splitlines()[0])
    assert list(first)[:6] == ["student", "section", "problem", "view", "strategy", "probability"]
    assert (first["student"], first["section"], first["view"]) == ("s0", "Section 0", 1)
    shown = cli("strategy", "explain", model, "--student", "s0", "--problem", first["problem"]).out
    assert first["strategy"][0] in shown and "other work" in shown
    scores = cli("strategy", "evaluate", model, few).out
    assert "commonest KC per position" in scores and "was trained on" in scores
    groups = cli("strategy", "audit", model, few, "--group", "school", "--json").json()["groups"]
    assert [it["group"] for it in groups] == ["0", "1"]


def test_with_little_data_it_counts_and_says_so(cli, tmp_path):
    log, model, groups = write_log(tmp_path / "log.txt", 3), tmp_path / "m", tmp_path / "groups.csv"
    assert "so this model counts" in cli("strategy", "fit", log, "-o", model).err
    assert "counting" in cli("strategy", "predict", model, log, "-o", tmp_path / "out").err
    assert cli("strategy", "evaluate", log, "--json").json()["scores"][0]["paper"] > 0
    asked = "--student", "s0", "--problem", "P0-1", "--json"
    assert cli("strategy", "explain", model, *asked).json()["prediction"]["strategy"]
    groups.write_text("Group;Student\nday;s0\nnight;s1\n")
    assert "night" in cli("strategy", "audit", model, log, "--groups", groups).out
    groups.write_text("student,group\ns0,day\ns0,night\n")
    refused = cli("strategy", "audit", model, log, "--groups", groups, ok=False)
    assert "more than one group" in refused.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fit plain.csv -o m", "no problem names"),
        ("fit log.txt -o log.txt", "one of the inputs"),
        ("fit log.txt -o nowhere/m", "folder that exists"),
        ("fit log.txt -o m --steps 0", "1 training step"),
        ("fit log.txt -o m --formulas plain.csv", "plain.csv, line 1"),
        ("predict log.txt plain.csv -o out", "not a model"),
    ],
)
def test_bad_input_is_explained(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_log(tmp_path / "log.txt", 2)
    (tmp_path / "plain.csv").write_text("student,skill,correct\na,b,1\n")
    assert message in cli("strategy", *arguments.split(), ok=False).err
