"""The command that checks what MapTutor depends on. Whatever may crash is tried in a child."""

import os
import sys

import typer

from inference.progress import Progress
from ontology.errors import InputError

commands = typer.Typer()
_START_QT = (
    "from PySide6 import QtCore, QtWidgets; "
    "print(QtCore.qVersion(), 'on', QtWidgets.QApplication().platformName())"
)


def _qt() -> str:
    import subprocess

    from tutor_app.ui.app import has_screen

    environment = os.environ | ({} if has_screen() else {"QT_QPA_PLATFORM": "offscreen"})
    command = [sys.executable, "-c", _START_QT]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode:
        raise InputError(f"{done.stderr.strip()[-300:]} Run `python3 run.py setup`.")
    return done.stdout.strip() + ("" if has_screen() else " (there is no screen here)")


def _storage() -> str:
    from ontology.files import write_bytes
    from tutor_app.tutoring import shelf

    shelf.make_folder(shelf.home())
    write_bytes(trial := shelf.home() / ".trial", b"")
    trial.unlink()
    return str(shelf.home())


def _models() -> str:
    from inference.reading import downloads

    for file in downloads.FILES:
        if not downloads.is_sound(file, file.path):
            raise InputError(f"{file.path} is missing or damaged. Run `maptutor models`.")
    return str(downloads.models_folder())


def _prolog() -> str:
    from inference.misconceptions.prolog import version

    return version()


def _device(progress: Progress) -> str:
    from inference.strategy.device import best_device

    device = best_device()
    return "none found; models train on the CPU" if device.kind == "cpu" else str(device)


def _research() -> str:
    from tutor_app.extras import MISSING, has_research

    if not has_research():
        raise InputError(MISSING)
    return "installed"


def _gpu() -> str:
    from inference.worker import run_in_worker
    from tutor_app.extras import has_research

    return run_in_worker(_device) if has_research() else "not checked without the research tools"


@commands.command()
def doctor() -> None:
    """Check what MapTutor uses. Only Qt and the work folder are needed."""
    checks = {
        "Qt": _qt,
        "Work folder": _storage,
        "Language models": _models,
        "Prolog": _prolog,
        "Research": _research,
        "GPU": _gpu,
    }
    sound = True
    for name, check in checks.items():
        try:
            print(f"ok       {name}: {check()}")
        except InputError as error:
            print(f"MISSING  {name}: {error}")
            sound &= check not in (_qt, _storage)
    if not sound:
        raise typer.Exit(1)
