import re
import shlex
from itertools import product
from pathlib import Path
from random import Random

import pytest
import typer

from ontology.checks import problems
from ontology.formats import course_yaml
from tutor_app.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text() for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def write_logs(folder):
    """The files that the research pages take for granted."""
    rng, students = Random(0), [f"s{number}" for number in range(20)]
    rows = [
        (
            "Anon Student Id",
            "Problem Hierarchy",
            "Problem Name",
            "Step Name",
            "KC(Default)",
            "Correct First Attempt",
        )
    ]
    for student, problem, step in product(students, range(3), range(4)):
        rows.append(
            (student, "Unit 1", f"P{problem}", f"S{step}", f"K{step % 2}", rng.choice("011"))
        )
    for name in ("train.csv", "test.csv", "train.tsv", "test.tsv", "log.tsv", "answers.csv"):
        separator = "," if name.endswith("csv") else "\t"
        (folder / name).write_text("".join(separator.join(row) + "\n" for row in rows))
    groups = "".join(f"{it},{rng.choice('AB')}\n" for it in students)
    (folder / "schools.csv").write_text(f"student,group\n{groups}")


@pytest.mark.parametrize("page", [it for it in sorted(PAGES) if blocks(it, "sh")])
def test_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_logs(tmp_path)
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "maptutor"
        cli(*arguments)


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_logs(tmp_path)
    names = {"table": tmp_path / "train.csv"}
    exec(blocks("knowledge-models.md", "python")[0], names)
    assert names["model"].parameters()


def test_the_example_course_is_sound():
    assert problems(course_yaml.read(blocks("course-format.md", "yaml")[0].encode(), "")) == []


def test_every_command_is_documented():
    text = "\n".join(PAGES.values())
    assert [it for it in typer.main.get_command(app).commands if f"maptutor {it}" not in text] == []


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        folder = ROOT if page == "README.md" else ROOT / "docs"
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (folder / target).exists(), (page, target)
