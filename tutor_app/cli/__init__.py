"""The command line: a thin layer over the library."""

import gc
import sys

OWN_ENDINGS = (".mtpack", ".mthandin", ".mtclass", ".maptutor")


def main() -> None:
    # The window skips the command parser, whose import would delay its first paint.
    # A desktop passes the file that was double-clicked as the only argument.
    if len(sys.argv) == 1 or (len(sys.argv) == 2 and sys.argv[1].endswith(OWN_ENDINGS)):
        from pathlib import Path

        from tutor_app.ui.app import run

        sys.exit(run(*map(Path, sys.argv[1:])))
    # Importing numba and polars makes many objects and no garbage: collecting less often, and not
    # at exit, takes a quarter off a short command.
    gc.set_threshold(200_000)
    from tutor_app.cli.app import run_command

    code = run_command(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
