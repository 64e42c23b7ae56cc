"""The one home of pyswip. It is loaded only in a worker, as a bad library aborts Python."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from inference.progress import Progress, silent
from inference.worker import WorkerError, run_in_worker

LEARNER = Path(__file__).with_name("learner")
# The learner stops itself at its time limit. This long after that, it has hung.
GRACE_SECONDS = 20.0
REMEDY = (
    "Install SWI-Prolog 9 or later (swi-prolog-nox on Debian and Ubuntu, swi-prolog in Homebrew, "
    "or from swi-prolog.org), check that `swipl --version` runs, then try again."
)


class PrologError(WorkerError):
    """Prolog is missing, hung or died."""


def prolog_available() -> bool:
    """Whether SWI-Prolog seems to be installed, without starting it."""
    if os.environ.get("LIBSWIPL_PATH") or shutil.which("swipl"):
        return True
    if sys.platform == "win32":
        return Path(os.environ.get("PROGRAMFILES", ""), "swipl").is_dir()
    return Path("/Applications/SWI-Prolog.app").is_dir()


def solve(program: str, request: str, seconds: float, progress: Progress = silent) -> Any:
    """The reply of `program`:main/2 to a request, which is one term and is only ever read.

    A reply is nested lists of numbers, which is valid JSON. Text comes as character codes.
    """
    try:
        return run_in_worker(
            _solve, program, request, progress=progress, timeout=seconds + GRACE_SECONDS
        )
    except PrologError:
        raise
    except WorkerError as error:
        raise PrologError(f"Prolog failed. {error} If it happens again: {REMEDY}") from error


def version() -> str:
    """Start Prolog in a worker, and name it."""
    if not prolog_available():
        raise PrologError(f"Only mining misconceptions needs it. {REMEDY}")
    return run_in_worker(_version, timeout=GRACE_SECONDS)


def _version(progress: Progress) -> str:
    number = next(iter(_started().query("current_prolog_flag(version, V)")))["V"]
    return f"SWI-Prolog {number // 10_000}.{number // 100 % 100}.{number % 100}"


def _started() -> Any:
    try:
        from pyswip import Prolog
    except Exception as error:  # pyswip raises a bare Exception for an old library.
        raise PrologError(f"SWI-Prolog could not be started ({error}). {REMEDY}") from error
    return Prolog


def _solve(program: str, request: str, progress: Progress) -> Any:
    progress(0.1, "Searching for rules")
    prolog = _started()
    from pyswip.prolog import PrologError as QueryError

    query = (
        f"set_prolog_flag(optimise, true), use_module({quoted(str(LEARNER / program))}, []), "
        f"statistics(errors, 0), term_to_atom(_Request, {quoted(request)}), "
        f"{program}:main(_Request, _Reply), format(atom(Json), '~w', [_Reply])"
    )
    # Only Json may be bound on return: pyswip converts every variable's value, slowly.
    once = f"findall(Json, once(({query})), [Text])"
    try:
        answers = list(prolog.query(once))
    except QueryError as error:
        cause = str(error).rpartition("Returned: ")[2][:200]
        raise PrologError(f"Prolog stopped with {cause} If it happens again: {REMEDY}") from None
    if not answers:
        raise PrologError(f"The learner could not be run. Reinstall MapTutor, or: {REMEDY}")
    return json.loads(answers[0]["Text"])


def quoted(text: str) -> str:
    """The text as a quoted Prolog atom."""
    text = text.replace("\\", "\\\\").replace("'", "\\'")
    if not text.isprintable():
        text = "".join(it if it.isprintable() else f"\\x{ord(it):x}\\" for it in text)
    return f"'{text}'"
