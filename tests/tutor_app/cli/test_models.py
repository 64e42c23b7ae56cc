import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from inference.knowledge.simulation import as_table, trace
from ontology.formats import course_yaml

COURSE = """\
# Week one
concepts:
  cell:
  nucleus:  # hard
  membrane:
links:
  - [nucleus, is_a_part_of, cell]
  - [membrane, is_a_part_of, cell]
"""


@pytest.fixture
def log(tmp_path):
    correct = trace(np.random.default_rng(0), (600, 8))
    skill = np.array(["Cell", "nucleus"] * 299 + ["membrane", "=1+1"])[:, None]
    table = as_table(correct, skill=skill, item=np.arange(8), note="007")
    table.sort("item", maintain_order=True).write_csv(path := tmp_path / "log.csv")
    return path


def test_fit_then_predict(cli, log, tmp_path):
    model, output = tmp_path / "model", tmp_path / "out.csv"
    fitted = cli(
        "fit", "bkt", log, "-o", model, "--json", "--fix", "guess=0.2", "--set", "rounds=99"
    )
    assert {row["guess"] for row in fitted.json()["parameters"]} == {0.2}
    assert "Too little data" in fitted.err
    assert "own training data" in cli("predict", model, log, "-o", output).err
    given, result = pl.read_csv(log, infer_schema=False), pl.read_csv(output, infer_schema=False)
    assert result.columns == [*given.columns, "p_correct", "p_known"]
    assert result.select(given.columns).equals(
        given.with_columns(pl.col("skill").replace("=1+1", "'=1+1"))
    )
    p, correct = result["p_correct"].cast(float).to_numpy(), result["correct"] == "1"
    assert np.log(np.where(correct, p, 1 - p)).sum() == pytest.approx(
        fitted.json()["log_likelihood"]
    )


def test_a_model_without_knowledge_has_no_p_known(cli, log, tmp_path):
    assert "gamma" in cli("fit", "pfa", log, "-o", tmp_path / "model").out
    cli("predict", tmp_path / "model", log, "-o", tmp_path / "out.csv")
    assert pl.read_csv(tmp_path / "out.csv").columns[-1] == "p_correct"


def test_parameters_go_back_into_a_course(cli, log, tmp_path):
    (course := tmp_path / "course.yaml").write_text(COURSE)
    said = cli("fit", "bkt", log, "-o", tmp_path / "model", "--course", course).err
    assert "Updated 2 concepts in course.yaml. Left 1 unchanged" in said
    concepts = course_yaml.read(course.read_bytes(), "").concepts
    assert concepts["cell"].tracing.learn == pytest.approx(0.2, abs=0.05)
    assert concepts["membrane"].tracing is None
    assert "# Week one" in course.read_text()
    assert "# hard" in course.read_text()


def test_mistakes_are_explained_and_lose_nothing(cli, log, tmp_path):
    before, model = log.read_bytes(), tmp_path / "model"
    assert "also an input" in cli("fit", "bkt", log, "-o", log, ok=False).err
    assert "guess=0.2" in cli("fit", "bkt", log, "-o", model, "--fix", "guess", ok=False).err
    assert (
        "needs the kind bkt" in cli("fit", "pfa", log, "-o", model, "--course", log, ok=False).err
    )
    assert "not a model" in cli("predict", log, log, "-o", model, ok=False).err
    assert log.read_bytes() == before
    assert not model.exists()


def test_dbn_runs_an_example(cli, tmp_path):
    result = cli("dbn", "eeg-kt", "-o", tmp_path / "eeg", "--json")
    assert "simulated" in result.err
    assert result.json()["parameters"][0]["skill"] == "skill_reading"
    assert "learn_high" in cli("dbn", tmp_path / "eeg/property.xml").out
    assert (
        (tmp_path / "eeg/param_table.xls").read_text().startswith("skill\tnum_users\tnum_cases\tll")
    )


def test_the_default_fit_loads_no_heavy_library(log, tmp_path):
    script = (
        "import sys; from tutor_app.cli.app import run_command; run_command(sys.argv[1:]); "
        "sys.exit(str({'sklearn', 'torch', 'pandas', 'joblib'} & set(sys.modules) or '') or 0)"
    )
    command = [sys.executable, "-c", script, "fit", "bkt", log, "-o", tmp_path / "model"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "model").exists()


def test_the_steps_are_not_written_over_the_skill_table(cli, tmp_path):
    (log := tmp_path / "log.csv").write_text("student,item,correct\na,q1,1\n")
    (table := tmp_path / "skills.csv").write_text("item,skill\nq1,add\n")
    assert "also an input" in cli("log", log, "--item-skills", table, "-o", table, ok=False).err
    assert table.read_text() == "item,skill\nq1,add\n"
