import shutil
import subprocess
import sys

import pytest

import run


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The commands that the launcher would run on a Debian that lacks Prolog."""
    called = []
    monkeypatch.setattr(run, "VENV", str(tmp_path))
    monkeypatch.setattr(run, "call", lambda command: called.append(" ".join(command)) or True)
    monkeypatch.setattr(run, "missing_packages", lambda: [run.PROLOG])
    monkeypatch.setattr(run, "is_root", lambda: False)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    monkeypatch.delenv("CI", raising=False)
    return called


def test_a_second_start_installs_nothing(commands, monkeypatch):
    monkeypatch.setenv("CI", "true")
    run.set_up([], recheck_system=False)
    assert "apt-get install -y --no-install-recommends swi-prolog-nox" in commands[1]
    assert "requirements.lock" in commands[-2]
    assert commands[-1].endswith("tutor_app models")
    commands.clear()
    run.set_up([], recheck_system=False)
    assert commands == []


def test_it_installs_no_system_package_unasked(commands, capsys, monkeypatch):
    run.set_up_system()
    assert "sudo apt-get install" in capsys.readouterr().err
    monkeypatch.setattr(shutil, "which", lambda name: name == "pacman")
    run.set_up_system()
    assert "pacman -S" in capsys.readouterr().err
    assert commands == []


def test_teaching_needs_no_research_tools_and_the_rest_says_what_to_install(tmp_path):
    code = """
import os, sys
from tutor_app import extras
from tutor_app.cli.app import run_command
os.environ.pop("MAPTUTOR_LAUNCHER", None)
sys.modules.update(dict.fromkeys([*extras.RESEARCH_MODULES, "scipy", "joblib", "pandas"]))
for line in (
    "simulate photosynthesis -o c.db --students 3 --rounds 3",
    "convert photosynthesis -o m.cxl",
    "collect c.db m.cxl",
    "pack photosynthesis -o p.mtpack --class c.db",
    "report c.db -o r.html",
):
    assert run_command(line.split()) == 0, line
for line in ("fit bkt", "compare", "export --format csv", "strategy fit"):
    assert run_command(f"{line} c.db -o out.json".split()) == 1, line
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("[research]") == 4
