import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from inference.reading import downloads

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
SHARED = Path(__file__).parents[2] / "shared" / "data"
MODELS = downloads.models_folder()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the user's own folder."""
    monkeypatch.setenv("MAPTUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MAPTUTOR_MODELS", str(tmp_path / "no-models"))
    return tmp_path / "home"


@pytest.fixture
def models(home, monkeypatch):
    """Tests match by spelling unless they ask for this. run.py fetches the models."""
    monkeypatch.setenv("MAPTUTOR_MODELS", str(MODELS))
    if not downloads.is_installed():
        assert not os.environ.get("CI"), "the language models were not fetched"
        pytest.skip("the language models are not installed")
    return MODELS


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the shared data is not here")
    return SHARED


@pytest.fixture
def cli(capsys):
    """Run `maptutor ARGS` in this process. It must succeed unless `ok=False`, then must fail."""
    from tutor_app.cli.app import run_command

    def run(*arguments, ok=True):
        capsys.readouterr()
        code = run_command([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert (code == 0) == ok, err
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return run


@pytest.fixture
def settle(qtbot):
    """Wait until a window's background tasks have ended."""
    from tutor_app.ui.tasks import Task

    def wait(widget):
        qtbot.waitUntil(lambda: not widget.window().findChildren(Task), timeout=120_000)

    return wait


@pytest.fixture
def course_file(tmp_path):
    from tests.samples import ANIMALS

    path = tmp_path / "animals.yaml"
    path.write_text(ANIMALS)
    return path
