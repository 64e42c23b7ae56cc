#!/usr/bin/env python3
"""Set up what is missing, then run MapTutor.

python3 run.py [ARGS]              maptutor ARGS
python3 run.py test [ARGS]         the tests, with every extra
python3 run.py benchmark [NAME...] the benchmarks
python3 run.py app                 build the double-click app into dist/
python3 run.py setup [EXTRA...]    set up and stop
"""

from __future__ import annotations

import os
import sys
import zlib

ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
LOCK = os.path.join(ROOT, "requirements.lock")
EXTRAS = ("research", "cluster", "peers", "app", "dev")
TASKS = {
    "test": ["pytest", "-n", "2", "--dist", "worksteal"],
    "benchmark": ["benchmarks"],
    "app": ["tools.student_app"],
}

# Debian's package for each library that Qt loads.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
PROLOG = "swi-prolog-nox"
# For systems where we only print the command: the program, Qt's libraries and Prolog.
ADVICE = (
    (
        "dnf",
        "sudo dnf install mesa-libEGL mesa-libGL glib2 dbus-libs fontconfig libxkbcommon-x11 "
        "xcb-util-cursor xcb-util-wm xcb-util-keysyms pl",
    ),
    (
        "pacman",
        "sudo pacman -S libglvnd glib2 dbus fontconfig libxkbcommon-x11 xcb-util-cursor "
        "xcb-util-wm xcb-util-keysyms swi-prolog",
    ),
    ("winget", "winget install SWI-Prolog.SWI-Prolog"),
)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def call(command: list[str]) -> bool:
    """Run a set-up command, keeping standard output clear for MapTutor's own."""
    import subprocess

    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, stdout=sys.stderr, env=environment, check=False).returncode == 0


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def missing_packages() -> list[str]:
    import ctypes
    import shutil

    missing = [] if shutil.which("swipl") else [PROLOG]
    for library, package in QT_LIBRARIES.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def install_commands(missing: list[str]) -> list[list[str]]:
    import shutil

    if sys.platform == "linux" and shutil.which("apt-get"):
        apt = ["apt-get"] if is_root() else ["sudo", "apt-get"]
        if "libfontconfig1" in missing:
            missing = [*missing, "fonts-dejavu-core"]
        return [[*apt, "update"], [*apt, "install", "-y", "--no-install-recommends", *missing]]
    if missing == [PROLOG] and shutil.which("brew"):
        return [["brew", "install", "swi-prolog"]]
    return []


def set_up_system() -> None:
    """MapTutor starts without Prolog, so a refusal here is not the end."""
    import shutil

    missing = missing_packages()
    if not missing:
        return
    commands = install_commands(missing)
    line = " && ".join(" ".join(command) for command in commands)
    say(f"MapTutor needs system packages that are missing: {', '.join(missing)}.")
    agreed = is_root() or os.environ.get("CI", "").lower() not in ("", "0", "false")
    if commands and not agreed and sys.stdin.isatty():
        say(f"Run `{line}` now? [Y/n]")
        agreed = input().strip().lower() in ("", "y", "yes")
    if commands and agreed:
        # An unreachable extra source fails the update, though the install may still work.
        done = [call(command) for command in commands]
        if done[-1]:
            return
    advice = line or next((text for program, text in ADVICE if shutil.which(program)), "")
    say(f"To install them, run: {advice}" if advice else "See https://www.swi-prolog.org/download")


def set_up_python(extras: list[str]) -> None:
    import shutil

    if not os.path.exists(PYTHON) and not call([sys.executable, "-m", "venv", "--clear", VENV]):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Python's venv module is missing. Run: sudo apt-get install python3-venv")
    say("Installing MapTutor's Python packages into .venv. This happens once.")
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not call([*pip, "--constraint", LOCK, "--editable", project]):
        sys.exit("The packages could not be installed. Check the connection, then run this again.")


def set_up_models() -> None:
    """Without them links are matched by spelling, so a failure here is not the end."""
    os.makedirs(os.path.join(VENV, "maptutor-models"), exist_ok=True)
    say("Checking the language models, and downloading any that are missing (316 MB).")
    if not call([PYTHON, "-P", "-m", "tutor_app", "models"]):
        say("MapTutor will match links by spelling. To try again, run: python3 run.py models")


def set_up(extras: list[str], *, recheck_system: bool) -> None:
    """A stamp per extra records what it was installed from, so a second start only reads it."""
    checksum = zlib.crc32(ROOT.encode())
    for name in (LOCK, os.path.join(ROOT, "pyproject.toml")):
        with open(name, "rb") as stream:
            checksum = zlib.crc32(stream.read(), checksum)
    stamps = [os.path.join(VENV, f"ready-{name}-{checksum:08x}") for name in ("base", *extras)]
    ready = all(map(os.path.exists, (PYTHON, *stamps)))
    if recheck_system or not ready:
        set_up_system()
    if not ready:
        set_up_python(extras)
        for stamp in stamps:
            with open(stamp, "w"):
                pass
    if recheck_system or not ready:
        set_up_models()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("MapTutor needs Python 3.11 or later: https://www.python.org/downloads/")
    if arguments[:1] == ["setup"]:
        if unknown := set(arguments[1:]) - set(EXTRAS):
            sys.exit(f"There is no extra “{min(unknown)}”. Choose from {', '.join(EXTRAS)}.")
        set_up(arguments[1:], recheck_system=True)
        return
    if arguments and arguments[0] in TASKS:
        set_up(list(EXTRAS), recheck_system=True)
        os.chdir(ROOT)
        command = [PYTHON, "-m", *TASKS[arguments[0]], *arguments[1:]]
    else:
        set_up([], recheck_system=False)
        # -P keeps the user's folder off the import path.
        command = [PYTHON, "-P", "-m", "tutor_app", *arguments]
    os.environ["MAPTUTOR_LAUNCHER"] = os.path.join(ROOT, "run.py")
    if os.name == "nt":
        import subprocess

        sys.exit(subprocess.run(command, check=False).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
