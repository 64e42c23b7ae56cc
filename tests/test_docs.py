import re
import shlex
from pathlib import Path

import pytest
import typer

from ontology.checks import problems
from ontology.formats import course_yaml
from tutor_app.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text() for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [it for it in sorted(PAGES) if blocks(it, "sh")])
def test_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "maptutor"
        cli(*arguments)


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
